//! `primepath survey DIGITS`

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use primepath_algos::{Error, Limit, Space, Survey};

use super::answers::Format;
use super::exit::{Exit, Failure, with_advice};
use super::settings::{Settings, parse_lengths};
use crate::render::survey::{Columns, SurveyJson, write_text};
use crate::render::{json, messages, progress};
use crate::units::counted;

/// Describe the graph of all primes of one length, or tabulate several
///
/// Counts primes, edges and components. Up to 5 digits it adds distances, degrees and the radius.
/// A graph too large for --max-memory is taken in slabs, and if that cannot help, it is refused at
/// once. A diameter that reaches --timeout is given as bounds.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath survey 4 --farthest
  primepath survey 8 --list
  primepath survey 11 --max-memory 256M
  primepath survey 1..12 --base 3 --format csv")]
pub struct Args {
    /// The length of the primes, a list or a range: 4, 3,5 or 1..12
    #[arg(required = true, value_delimiter = ',', value_parser = parse_lengths)]
    digits: Vec<RangeInclusive<u32>>,
    /// Find the longest shortest ladder
    #[arg(long)]
    diameter: bool,
    /// Find the diameter and every pair that lies so far apart
    #[arg(long)]
    farthest: bool,
    /// Name the primes outside the largest component
    #[arg(long)]
    list: bool,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    fn survey(&self, space: Space) -> Survey {
        let (mut survey, has_lists) = (Survey::new(space), self.format != Format::Csv);
        if self.diameter || self.farthest {
            survey = survey.with_diameter();
        }
        if self.list && has_lists {
            survey = survey.with_list();
        }
        if self.farthest && has_lists {
            survey = survey.with_farthest_pairs();
        }
        survey
    }
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let spaces = settings.spaces(&args.digits)?;
    let (is_csv, wants_lists) = (args.format == Format::Csv, args.list || args.farthest);
    if is_csv && wants_lists {
        messages::note("CSV has no column for a list of primes; --format json has");
    }
    let is_table = is_csv || args.format == Format::Text && spaces.len() > 1 && !wants_lists;
    let columns = is_table.then(|| Columns::new(is_csv, args.diameter || args.farthest));

    let mut out = BufWriter::new(io::stdout().lock());
    for (index, &space) in spaces.iter().enumerate() {
        let stopped_by = |limit: Limit| {
            let length = format!("at {}: ", counted(space.digits(), "digit"));
            let place = if spaces.len() > 1 { &length } else { "" };
            Failure::Message(Exit::Limit, format!("{place}{}", with_advice(limit)))
        };
        let facts =
            match progress::watch(settings.options(), |options| args.survey(space).run(options)) {
                Err(Error::Limit(limit)) => return Err(stopped_by(limit)),
                other => other?,
            };
        let object = SurveyJson::new(space, &facts, args.farthest);
        let mut write = || {
            match &columns {
                Some(columns) if index == 0 => columns.write_heading(&mut out)?,
                None if index > 0 && args.format == Format::Text => writeln!(out)?,
                _ => {}
            }
            match &columns {
                Some(columns) => columns.write_row(&mut out, &object)?,
                None if args.format == Format::Json => json::write_line(&mut out, &object)?,
                None => write_text(&mut out, space, &facts)?,
            }
            out.flush()
        };
        // A closed pipe ends the table, but does not hide a limit.
        let written = write().map_err(Failure::from);
        match (written, facts.diameter.and_then(|diameter| diameter.stopped)) {
            (Ok(()) | Err(Failure::ClosedPipe), Some(limit)) => return Err(stopped_by(limit)),
            (written, _) => written?,
        }
    }
    Ok(Exit::Done)
}

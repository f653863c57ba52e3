//! `primepath draw FROM TO -o F.svg|F.html`

use std::path::{Path, PathBuf};

use primepath_api::draw::{Fault, Request, check_size, draw};
use primepath_report::text::shell_words;

use crate::exit::{Error, Exit, FLAGS};
use crate::output::{check_target, save};
use crate::roster::{Auto, Roster};
use crate::settings::{Ends, Settings, svg_path};
use crate::{interrupt, invocation, messages};

/// Draw what each solver explored, or replay it in a browser
///
/// A panel for each solver, with a dot for each prime: across by its steps from the start, and up
/// by its steps to the target. Up to 6 digits.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath draw 1033 8179 -o searches.svg
  primepath draw 11 97 --algo bfs,astar -o replay.html")]
pub struct Args {
    #[command(flatten)]
    ends: Ends,
    /// A picture (F.svg, or - for standard output), or a page that replays the searches (F.html)
    #[arg(short, long, value_name = "F", value_parser = output_path)]
    output: PathBuf,
    /// The solvers to draw, in the order of their panels
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    algo: Vec<String>,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    let query = args.ends.query(settings)?;
    check_size(&query)?;
    check_target(&args.output, &args.algo)?;
    let choice = roster.choose(&args.algo, settings)?;
    let solvers = choice.solvers_as_named(Auto::All);
    let request = Request { query, solvers: &solvers, limits: settings.limits() };
    let drawn = draw(&request, interrupt::listener())?;
    interrupt::check()?;
    let mut exit = Exit::Done;
    for fault in &drawn.faults {
        match fault {
            Fault::Wrong(bug) => exit = exit.max(Error::from(bug.clone()).report()),
            Fault::Stopped(note) => messages::note(note.in_words(&FLAGS)),
        }
    }
    messages::notes(&drawn.caveats);

    let contents =
        if is_page(&args.output) { drawn.html(&command(&args.output))? } else { drawn.svg()? };
    save(&args.output, &contents)?;
    Ok(exit)
}

/// This command, without the folders of our program and of the page. Those mean nothing to the
/// page's readers.
fn command(output: &Path) -> String {
    let typed_output = output.display().to_string();
    let mut words = Vec::new();
    for (index, word) in invocation::words().iter().enumerate() {
        let typed = word.display().to_string();
        if index == 0 {
            words.push(file_name(word.as_ref()));
        } else if let Some(flag) = typed.strip_suffix(&typed_output) {
            words.push(format!("{flag}{}", file_name(output)));
        } else {
            words.push(typed);
        }
    }
    shell_words(&words)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html"))
}

fn output_path(text: &str) -> Result<PathBuf, &'static str> {
    if is_page(text.as_ref()) {
        Ok(text.into())
    } else {
        svg_path(text).or(Err("end the name in .svg or .html"))
    }
}

//! `primepath batch [FILE]`

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::PathBuf;

use primepath_algos::unstable::Distances;
use primepath_algos::{Answer, CrossCheck, Query, Rules};

use super::answers::{Answers, Format};
use super::exit::{Exit, Failure, with_advice};
use super::roster::{self, Auto, Roster};
use super::settings::Settings;
use crate::input::cause;
use crate::input::lines::Lines;
use crate::input::pairs::{self, Sink};
use crate::render::{answer, messages, progress};

/// Answer many pairs, such as a judge's input
///
/// Reads pairs, one a line, with or without a count before them, or a table with columns `from` and `to`.
/// Prints one line for each: the
/// steps, `Impossible`, `Invalid` for a bad line, or `Unknown` at a limit.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath batch judge.in
  primepath batch --impossible -1 --path pairs.csv
  primepath gen --digits 12 | primepath batch --format json")]
pub struct Args {
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub answers: Answers,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Failure> {
    let (rules, answers) = (settings.rules()?, &args.answers);
    let lines = match args.file.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(path) => Lines::open(path)?,
        None => {
            if io::stdin().is_terminal() {
                messages::note("type two primes a line; Ctrl-D ends the input");
            }
            Lines::unnamed(io::stdin().lock())?
        }
    };
    // Only steps are kept, and they are found by the length as typed.
    let may_look_up = roster::is_auto(&answers.algo)
        && answers.format == Format::Text
        && !answers.path
        && rules.radix() == rules.base();
    let mut batch = Batch {
        answers,
        settings,
        roster,
        rules,
        kept: (1..)
            .map_while(|digits| Distances::new(rules.space(digits).ok().filter(|_| may_look_up)?))
            .collect(),
        out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
        exit: Exit::Done,
        has_warned_of_inexact: false,
    };
    answers.write_heading(&mut batch.out)?;
    let read = pairs::read(lines, rules, &mut batch);
    match read.and(batch.flush()) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(batch.exit),
        Err(failure) => Err(failure),
    }
}

struct Batch<'a> {
    answers: &'a Answers,
    settings: &'a Settings,
    roster: &'a Roster,
    rules: Rules,
    /// For each short length from 1 up, the searches made so far.
    kept: Vec<Distances>,
    out: BufWriter<StdoutLock<'static>>,
    exit: Exit,
    has_warned_of_inexact: bool,
}

impl Batch<'_> {
    /// Only two primes of one length with a ladder between them get an answer here.
    #[inline]
    fn look_up(&mut self, from: &[u8], to: &[u8]) -> Option<u32> {
        let distances =
            self.kept.get_mut(from.len().checked_sub(1)?).filter(|_| from.len() == to.len())?;
        let base = self.rules.base();
        // Quicker than `Rules::parse`, and numbers this short cannot overflow.
        let value = |text: &[u8]| {
            text.iter()
                .try_fold(0, |value, &byte| Some(value * base + char::from(byte).to_digit(base)?))
        };
        distances.steps(value(from)?.into(), value(to)?.into())
    }

    fn answer(&mut self, line: u64, ends: [&[u8]; 2]) -> Result<(), Failure> {
        let [from, to] = ends.map(String::from_utf8_lossy);
        match cause::query(self.rules, [&from, &to]) {
            Ok(query) => self.search(line, &query),
            Err(cause) => self.refuse(line, [&from, &to], &cause),
        }
    }

    fn search(&mut self, line: u64, query: &Query) -> Result<(), Failure> {
        if query.space().is_some_and(|space| !space.is_small()) {
            self.out.flush()?; // This may take a while.
        }
        let solvers = self.roster.choose(&self.answers.algo, Auto::Fastest(query));
        let options = self.settings.options_for(solvers.len());
        let check = progress::watch(options, |options| CrossCheck::run(&solvers, query, options))?;
        self.answers.write(&mut self.out, Some(line), query, &check)?;
        if let Some(doubt) = answer::doubt(&check)
            && !std::mem::replace(&mut self.has_warned_of_inexact, true)
        {
            messages::note(doubt);
        }
        match check.answer() {
            Answer::Stopped(limit) => self.complain(Exit::Limit, line, &with_advice(*limit)),
            Answer::Found(_) | Answer::Impossible(_) => Ok(()),
        }
    }

    fn refuse(&mut self, line: u64, typed: [&str; 2], cause: &str) -> Result<(), Failure> {
        self.answers.write_invalid(&mut self.out, line, self.rules, typed, cause)?;
        self.complain(Exit::BadInput, line, cause)
    }

    fn complain(&mut self, exit: Exit, line: u64, cause: &str) -> Result<(), Failure> {
        self.exit = self.exit.max(exit);
        let flushed = self.flush(); // On a terminal, the cause then stands beside its line.
        messages::error(format_args!("line {line}: {cause}"));
        flushed
    }
}

impl Sink for Batch<'_> {
    type Error = Failure;

    #[inline]
    fn pair(&mut self, line: u64, ends: [&[u8]; 2]) -> Result<(), Failure> {
        match self.look_up(ends[0], ends[1]) {
            Some(steps @ 0..=9) => Ok(self.out.write_all(&[b'0' + steps as u8, b'\n'])?),
            Some(steps) => Ok(writeln!(self.out, "{steps}")?),
            None => self.answer(line, ends),
        }
    }

    fn invalid(&mut self, line: u64, cause: &str) -> Result<(), Failure> {
        self.refuse(line, ["", ""], cause)
    }

    fn note(&mut self, note: &str) {
        messages::note(note);
    }

    fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.out.flush()?)
    }
}

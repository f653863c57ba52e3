//! How a run ends.

use std::fmt::Display;
use std::io;

use primepath_algos::{Bug, InputError, Limit, Verdict};
use primepath_api::{Limits, Note, Stop};
use primepath_report::vocabulary::Vocabulary;

use crate::input::ReadError;
use crate::{interrupt, machine, messages};

/// What the command calls the settings that advice names.
pub const FLAGS: Vocabulary = Vocabulary {
    timeout: "--timeout",
    max_memory: "--max-memory",
    digits_example: "--digits 4",
    declare_heuristic: "a Python file's heuristic(prime, target), and works on any two ints",
    choose_solver: |name| format!("--algo {name}"),
};

/// Ordered so that, where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    No,
    Limit,
    BadInput,
    Bug,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
            Self::Bug => 4,
        }
    }
}

/// What ends a command early.
#[derive(Debug)]
pub enum Error {
    Message(Exit, String),
    /// Whoever read our output has seen enough.
    ClosedPipe,
    /// Ctrl-C came while programs were running. See [`interrupt`].
    Interrupted,
}

impl Error {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::Message(Exit::BadInput, cause.to_string())
    }

    pub fn bug(complaint: impl Display) -> Self {
        Self::Message(
            Exit::Bug,
            format!("{complaint}\nThis is a bug in primepath; please report it."),
        )
    }

    pub fn report(self) -> Exit {
        match self {
            // Whatever failed after Ctrl-C may have failed because of it.
            Self::Message(exit, _) if interrupt::is_caught() => exit,
            Self::Message(exit, message) => {
                messages::error(message);
                exit
            }
            Self::ClosedPipe => Exit::Done,
            Self::Interrupted => Exit::Limit,
        }
    }
}

/// Prints what is wrong with some solvers, and gives the exit code for the worst of them.
pub fn report_wrong(bugs: Vec<Bug>) -> Exit {
    let mut exit = Exit::Done;
    for bug in bugs {
        exit = exit.max(Error::from(bug).report());
    }
    exit
}

/// The limit, and which flag raises it.
pub fn with_advice(limit: &Limit) -> String {
    let limits = Limits { machine_memory: machine::memory(), ..Limits::default() };
    Note::of_limit(limit, &limits).in_words(&FLAGS)
}

/// Only writing to stdout uses `?` on an I/O error.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::bad_input(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let exit =
            if matches!(error, ReadError::LongLadder) { Exit::Limit } else { Exit::BadInput };
        Self::Message(exit, error.to_string())
    }
}

impl From<Bug> for Error {
    fn from(bug: Bug) -> Self {
        if bug.is_built_in() {
            Self::bug(bug)
        } else if bug.verdict == Verdict::NotRun {
            Self::bad_input(bug)
        } else {
            Self::Message(Exit::Bug, bug.to_string())
        }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Message(Exit::Limit, with_advice(&limit))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Message(Exit::Limit, stop.note.in_words(&FLAGS))
    }
}

impl From<primepath_api::Error> for Error {
    fn from(error: primepath_api::Error) -> Self {
        match error {
            primepath_api::Error::BadInput(cause) => Self::Message(Exit::BadInput, cause),
            primepath_api::Error::NotFound(cause) => Self::Message(Exit::No, cause),
            primepath_api::Error::Stopped(stop) => stop.into(),
            primepath_api::Error::Bug(bug) => bug.into(),
        }
    }
}

impl From<primepath_algos::Error> for Error {
    fn from(error: primepath_algos::Error) -> Self {
        match error {
            primepath_algos::Error::Limit(limit) => limit.into(),
            primepath_algos::Error::Bug(bug) => bug.into(),
            other => Self::bad_input(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_4_2_3_1_wins() {
        let mut exits = [Exit::Limit, Exit::Bug, Exit::Done, Exit::BadInput, Exit::No];
        exits.sort();
        assert_eq!(exits.map(Exit::code), [0, 1, 3, 2, 4]);
    }
}

//! How a run ends.

use std::fmt::Display;
use std::io;

use primepath_algos::{Bug, Error, InputError, Limit};

use super::settings::MACHINE_MEMORY;
use crate::input::ReadError;
use crate::render::messages;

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
pub enum Failure {
    Message(Exit, String),
    /// Whoever read our output has seen enough.
    ClosedPipe,
}

impl Failure {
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
            Self::Message(exit, message) => {
                messages::error(message);
                exit
            }
            Self::ClosedPipe => Exit::Done,
        }
    }
}

/// Turns two deaths at a limit of the machine into ordinary exits.
pub fn catch_resource_signals() {
    #[cfg(unix)]
    {
        use std::sync::Arc;
        use std::sync::atomic::AtomicBool;

        use signal_hook::consts::{SIGABRT, SIGXFSZ};

        let always = Arc::new(AtomicBool::new(true));
        // A write past `ulimit -f` then fails like any other.
        _ = signal_hook::flag::register(SIGXFSZ, Arc::clone(&always));
        // Searches ask for their memory beforehand. If some other allocation fails, Rust says so and aborts.
        _ = signal_hook::flag::register_conditional_shutdown(
            SIGABRT,
            Exit::Limit.code().into(),
            always,
        );
    }
}

/// The limit, and which flag raises it.
pub fn with_advice(limit: Limit) -> String {
    match limit {
        Limit::Time { .. } => format!("{limit}; raise --timeout"),
        Limit::Memory { needed: Some(needed), .. } if needed > *MACHINE_MEMORY => {
            format!("{limit}; this machine does not have so much")
        }
        Limit::Memory { .. } => format!("{limit}; raise --max-memory"),
        Limit::Expansions { .. } => format!("{limit}; give --timeout to limit the time instead"),
        _ => limit.to_string(),
    }
}

/// Only writing to stdout uses `?` on an I/O error.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::bad_input(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let exit =
            if matches!(error, ReadError::LongLadder) { Exit::Limit } else { Exit::BadInput };
        Self::Message(exit, error.to_string())
    }
}

impl From<Bug> for Failure {
    fn from(bug: Bug) -> Self {
        if bug.is_built_in() {
            Self::bug(bug)
        } else {
            Self::Message(
                if bug.was_not_run() { Exit::BadInput } else { Exit::Bug },
                bug.to_string(),
            )
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Limit(limit) => Self::Message(Exit::Limit, with_advice(limit)),
            Error::Bug(bug) => bug.into(),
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

//! The results that a test of a solver or a solution can have.

use std::fmt;

/// What a test made of a solver, or of a judge's solution. It displays as words for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No fault was found.
    Pass,
    /// A wrong number of steps, or a ladder that is invalid or too long.
    WrongAnswer,
    /// An expansion that the [required search](crate::audit::Order) could not have made.
    WrongOrder,
    /// Work that the required search does not need: it repeats expansions, or does not stop.
    Wasteful,
    /// A heuristic that exceeds the true steps.
    Inadmissible,
    /// Output that cannot be read.
    BadFormat,
    /// A panic, or an end with no answer.
    Crash,
    /// It used up its time or its expansions.
    Timeout,
    /// It exceeded the limit on its memory.
    MemoryLimit,
    /// It exceeded the limit on its output.
    EndlessOutput,
    /// Its compiler refused it.
    CompileError,
    /// It could not be tested, which says nothing about whether it is right.
    #[default]
    NotRun,
}

impl Verdict {
    /// Its name in JSON and CSV.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong_answer",
            Self::WrongOrder => "wrong_order",
            Self::Wasteful => "wasteful",
            Self::Inadmissible => "inadmissible",
            Self::BadFormat => "bad_format",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory_limit",
            Self::EndlessOutput => "endless_output",
            Self::CompileError => "compile_error",
            Self::NotRun => "not_run",
        }
    }

    /// Whether it took all the time or memory that it could, so that another run is costly.
    pub const fn is_at_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit)
    }

    /// Whether it never got as far as a search.
    pub const fn never_ran(self) -> bool {
        matches!(self, Self::CompileError | Self::NotRun)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "Pass",
            Self::WrongAnswer => "Wrong answer",
            Self::WrongOrder => "Wrong order",
            Self::Wasteful => "Wasteful",
            Self::Inadmissible => "Inadmissible heuristic",
            Self::BadFormat => "Badly formatted output",
            Self::Crash => "Crash",
            Self::Timeout => "Time-out",
            Self::MemoryLimit => "Memory limit",
            Self::EndlessOutput => "Endless output",
            Self::CompileError => "Compile error",
            Self::NotRun => "Not run",
        })
    }
}

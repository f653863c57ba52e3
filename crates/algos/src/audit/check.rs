//! The questions that an audit asks.

use std::fmt;

/// One line of a [`Card`](super::Card). It displays as its name in JSON and CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// It loads, returns the right kind of value, and ends within its limits.
    Runs,
    /// Its declared heuristic never overestimates.
    Admissible,
    /// Where there is a ladder, it gives one, between the right ends.
    Valid,
    /// Its valid ladders are shortest, or within its bound.
    Shortest,
    /// It gives the one prime when the ends are equal. Any fault there counts against this alone.
    EqualEnds,
    /// It says so when there is no ladder. Any fault there counts against this alone.
    NoLadder,
    /// Its counts are complete.
    UsesExpand,
    /// Its declared heuristic falls by at most 1 in a step.
    Consistent,
    /// It takes each prime, the first time, in the [required order](super::Order).
    Order,
    /// It expands no prime again without cause.
    NoRepeats,
    /// It stops once it has its answer.
    Stops,
}

impl Check {
    /// In the order of the card. The first that fails gives the verdict.
    pub const ALL: [Self; 11] = [
        Self::Runs,
        Self::Admissible,
        Self::Valid,
        Self::Shortest,
        Self::EqualEnds,
        Self::NoLadder,
        Self::UsesExpand,
        Self::Consistent,
        Self::Order,
        Self::NoRepeats,
        Self::Stops,
    ];

    /// Its name in JSON and CSV.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Runs => "runs",
            Self::Admissible => "admissible",
            Self::Valid => "valid",
            Self::Shortest => "shortest",
            Self::EqualEnds => "equal_ends",
            Self::NoLadder => "no_ladder",
            Self::UsesExpand => "uses_expand",
            Self::Consistent => "consistent",
            Self::Order => "order",
            Self::NoRepeats => "no_repeats",
            Self::Stops => "stops",
        }
    }

    /// What it asks, for people.
    pub const fn question(self) -> &'static str {
        match self {
            Self::Runs => "Does it run, and end within its limits?",
            Self::Admissible => "Is its heuristic never too high?",
            Self::Valid => "Does it give a ladder between the right ends?",
            Self::Shortest => "Are its ladders as short as it promises?",
            Self::EqualEnds => "Does it give the one prime when the ends are equal?",
            Self::NoLadder => "Does it say so when there is no ladder?",
            Self::UsesExpand => "Does it get all its neighbours from expand?",
            Self::Consistent => "Does its heuristic fall by at most 1 in a step?",
            Self::Order => "Does it take primes in the required order?",
            Self::NoRepeats => "Does it avoid expanding a prime again without cause?",
            Self::Stops => "Does it stop once it has its answer?",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

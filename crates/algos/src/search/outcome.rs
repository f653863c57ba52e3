//! What a search gives its caller.

use std::fmt;
use std::time::Duration;

use primepath_core::Ladder;

use super::{Reason, Solver, Stats};
use crate::limits::Limit;

/// What one solver made of one query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The solver.
    pub solver: Solver,
    /// What it found.
    pub answer: Answer,
    /// What that took.
    pub stats: Stats,
    /// Why the counts in `stats` are too low, if they are. A [`Probe`](crate::Probe) finds more
    /// causes.
    pub incomplete: Option<Incomplete>,
    /// Whether it ended long after its last expansion. Only a search that is recorded can tell.
    pub has_stalled: bool,
}

impl Outcome {
    /// The time of the search, unless the solver is not timed or its counts are incomplete.
    pub fn time(&self) -> Option<Duration> {
        let is_fair = self.solver.capabilities().is_timed && self.incomplete.is_none();
        is_fair.then_some(self.stats.time)
    }
}

/// The three ways in which a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A ladder that has passed the verifier: a shortest one, unless the solver is inexact.
    Found(Ladder),
    /// No ladder exists, unless the reason is [`Reason::Unconfirmed`].
    Impossible(Reason),
    /// The search was cut short, so nothing is known.
    Stopped(Limit),
}

impl Answer {
    /// Whether a solver had to run. If not, the two ends alone show that there is no ladder.
    pub const fn needed_search(&self) -> bool {
        match self {
            Self::Impossible(reason) => reason.needed_search(),
            Self::Found(_) | Self::Stopped(_) => true,
        }
    }

    /// The ladder, if one was found.
    pub const fn ladder(&self) -> Option<&Ladder> {
        match self {
            Self::Found(ladder) => Some(ladder),
            Self::Impossible(_) | Self::Stopped(_) => None,
        }
    }

    /// The steps of the ladder, if one was found.
    pub fn steps(&self) -> Option<usize> {
        self.ladder().map(Ladder::steps)
    }

    /// Whether the search ran to its end.
    pub const fn is_finished(&self) -> bool {
        !matches!(self, Self::Stopped(_))
    }
}

/// Why a solver's counts are less than its work. It displays as a clause about the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incomplete {
    /// Its ladder has a step that `expand` did not show it in that search.
    UnseenStep,
    /// In the [`Probe`](crate::Probe), its ladder went through the hidden prime.
    UsedHiddenPrime,
    /// In the [`Probe`](crate::Probe), it crashed or gave no valid ladder.
    FoundNoWayRound,
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PROBE: &str = "in a separate trial, when one prime of its ladder was left out \
                             of every reply from expand";
        match self {
            Self::UnseenStep => write!(f, "it gave a step that expand had not shown it")?,
            Self::UsedHiddenPrime => write!(f, "{PROBE}, it still went through that prime")?,
            Self::FoundNoWayRound => write!(f, "{PROBE}, it failed to take the way round")?,
        }
        write!(f, ". A search must get its neighbours from expand, and anew for each pair")
    }
}

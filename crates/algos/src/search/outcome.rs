use std::time::Duration;

use primepath_core::Ladder;

use super::{Incomplete, Reason, Solver};
use crate::limits::Limit;

/// What one solver made of one query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The solver's [name](crate::Solver::name).
    pub solver: &'static str,
    /// What it found.
    pub answer: Answer,
    /// What that took.
    pub stats: Stats,
    /// Why the counts in `stats` are too low, if they are. A [`Probe`](crate::Probe) finds more causes.
    pub incomplete: Option<Incomplete>,
    pub(super) source: Solver,
}

impl Outcome {
    pub(super) const fn new(
        solver: &Solver,
        answer: Answer,
        stats: Stats,
        incomplete: Option<Incomplete>,
    ) -> Self {
        Self { solver: solver.name(), answer, stats, incomplete, source: *solver }
    }

    /// Whether the solver [promises a shortest ladder](Solver::is_exact).
    pub const fn is_exact(&self) -> bool {
        self.source.is_exact()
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
        !matches!(self, Self::Impossible(reason) if !reason.needed_search())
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

/// The work of one search. The counts are the same on every run, but not in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Primes whose neighbours were asked for.
    pub expanded: u64,
    /// Neighbours handed to the solver, new or not. `bae` makes only those that are due.
    pub generated: u64,
    /// Primality tests made during the search. A look-up in the sieve is one. `bae` strikes out
    /// the multiples of small primes beforehand, and those do not count.
    pub tested: u64,
    /// Primes held at the peak.
    pub stored: u64,
    /// The time of the search alone: no sieving, no preparing and no verifying.
    pub time: Duration,
    /// The time that it took to [prepare](crate::Prepared) what the search used. It is spent once
    /// for each graph, and every search there reports it.
    pub set_up: Duration,
}

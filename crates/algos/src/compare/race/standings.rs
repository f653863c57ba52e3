//! The figures of a race.

use primepath_core::Query;

use super::Work;
use crate::error::Bug;
use crate::limits::Limit;
use crate::search::{Incomplete, Solver};

/// What a [`Race`](crate::Race) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standings {
    /// One group of all the pairs, or [one for each ladder length](crate::Race::by_steps). There is
    /// none if no solver finished.
    pub groups: Vec<Group>,
    /// The solvers that finished every pair, and were not wrong.
    pub finishers: Vec<Solver>,
    /// The solvers that reached a limit. They have no scores: means over only the easy pairs would
    /// flatter them.
    pub stopped: Vec<(Solver, Limit)>,
    /// The solvers that were wrong, in [any set](crate::Race::run_sets). They have no scores.
    pub wrong: Vec<(Solver, Bug)>,
    /// The pair at which each of the `stopped` and the `wrong` solvers dropped out.
    pub last_pairs: Vec<(Solver, Query)>,
}

/// The scores on some of the pairs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// In a race by steps: the steps of these pairs, or `None` for those with no ladder.
    pub steps: Option<usize>,
    /// How many pairs.
    pub pairs: usize,
    /// How many of them have no ladder.
    pub no_ladder: usize,
    /// How many of those [needed no search](crate::search::Reason::needed_search), and so cost
    /// nothing.
    pub unsearched: usize,
    /// In a race [by work](crate::Race::by_work), the mean [`floor`](crate::floor()) of the pairs
    /// that have a ladder, unless working one out reached a limit.
    pub floor: Option<f64>,
    /// In the order of the solvers.
    pub scores: Vec<Score>,
}

/// One solver's means for a pair that has a ladder, or 0 if [none has](Group::has_ladders). The
/// counters are those of [`Stats`](crate::search::Stats).
///
/// A pair with no ladder can cost a thousand times as much, so [those are kept
/// apart](Self::no_ladder).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// The solver.
    pub solver: Solver,
    /// The time of the search alone.
    pub seconds: f64,
    /// Its standard deviation between rounds, if there were several.
    pub seconds_spread: Option<f64>,
    /// The time over that of the fastest solver: 1 for all, if no pair has a ladder.
    pub ratio: f64,
    /// Its standard deviation, from those of both times.
    pub ratio_spread: Option<f64>,
    /// The time that it took to [prepare](crate::Prepared) for the graph. This is not a mean.
    pub set_up_seconds: f64,
    /// Primes expanded.
    pub expanded: f64,
    /// Neighbours generated.
    pub generated: f64,
    /// Primality tests.
    pub tested: f64,
    /// Primes held at the peak.
    pub stored: f64,
    /// Steps over the fewest. `None` unless an exact solver finished too.
    pub extra_steps: Option<f64>,
    /// Why its counts were too low for some pair of the race. Then none of its figures can be
    /// compared, and its time is not the base of any ratio.
    pub incomplete: Option<Incomplete>,
    /// The spread of its expansions, in a race by work.
    pub work: Option<Work>,
    /// Its means for the pairs that have no ladder, if there are any.
    pub no_ladder: Option<NoLadder>,
}

/// One solver's means for a pair that has no ladder.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NoLadder {
    /// The time of the search alone.
    pub seconds: f64,
    /// Primes expanded.
    pub expanded: f64,
    /// The first pair that took the most expansions.
    pub worst: Query,
}

impl Group {
    /// Whether any of the pairs has a ladder.
    pub const fn has_ladders(&self) -> bool {
        self.no_ladder < self.pairs
    }

    /// Sets each score's time against the least time of a solver whose counts are complete.
    pub(super) fn set_ratios(&mut self) {
        let fair = self.scores.iter().filter(|score| score.incomplete.is_none());
        let Some(fastest) = fair.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).cloned() else {
            return;
        };
        if fastest.seconds == 0.0 {
            return;
        }
        for score in &mut self.scores {
            score.ratio = score.seconds / fastest.seconds;
            if score.ratio > 1.0
                && let Some(ours) = score.relative_spread()
                && let Some(theirs) = fastest.relative_spread()
            {
                score.ratio_spread = Some(ours.hypot(theirs) * score.ratio);
            }
        }
    }
}

impl Score {
    /// The standard deviation of the time, as a share of the time.
    fn relative_spread(&self) -> Option<f64> {
        Some(self.seconds_spread? / self.seconds)
    }
}

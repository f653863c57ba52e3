//! Solvers on the same pairs. [`series`] goes through the sets of pairs, [`runner`] has the solvers
//! take their [`turns`] at those of one set, and [`tally`] sums up.

mod pair_result;
mod progress;
mod runner;
mod series;
mod standings;
mod statistics;
mod tally;
mod turns;
mod work;

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};

use primepath_core::Query;

pub use self::pair_result::PairResult;
use self::series::{Scoring, Series};
pub use self::standings::{Group, NoLadder, Score, Standings};
pub use self::work::Work;
use crate::error::Bug;
use crate::limits::Options;
use crate::search::Solver;

/// Solvers taking turns on the same pairs, for several rounds.
///
/// Those that [race in parallel](crate::search::Capabilities::races_in_parallel) share the
/// [threads](Options::with_threads). The others run on the caller's thread, and never beside them.
///
/// ```
/// use primepath_algos::{Options, Race, RandomPairs, Rules, Solver};
///
/// let pairs = RandomPairs::new(Rules::DECIMAL.space(4)?, 1)?.take(20);
/// let standings = Race::new(Solver::all()).run(pairs, &Options::new())?;
/// for score in &standings.groups[0].scores {
///     println!("{} takes {:.1} times as long as the fastest", score.solver, score.ratio);
/// }
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Race<'a> {
    solvers: &'a [Solver],
    rounds: usize,
    by_steps: bool,
    by_work: bool,
    referee: Option<&'a Solver>,
}

impl<'a> Race<'a> {
    /// Three rounds, with all the pairs in one group.
    pub const fn new(solvers: &'a [Solver]) -> Self {
        Self { solvers, rounds: 3, by_steps: false, by_work: false, referee: None }
    }

    /// Runs all the pairs this often.
    pub const fn with_rounds(self, rounds: NonZeroUsize) -> Self {
        Self { rounds: rounds.get(), ..self }
    }

    /// Groups the pairs by the steps of a shortest ladder or, with no exact solver, of the best one
    /// found.
    pub const fn by_steps(self) -> Self {
        Self { by_steps: true, ..self }
    }

    /// Runs one round, finds each pair's [`floor`](crate::floor()), and gives each score its
    /// [`Work`]. The solvers take turns at every pair, so the times are rough.
    pub const fn by_work(self) -> Self {
        Self { by_work: true, ..self }
    }

    /// Has one more solver answer every pair, for the cross-check and the fewest steps. It gets no
    /// score.
    pub const fn with_referee(self, referee: &'a Solver) -> Self {
        Self { referee: Some(referee), ..self }
    }

    /// The most memory that [`run`](Self::run) keeps for each pair of a set, beside the pair
    /// itself.
    pub fn bytes_per_pair(self) -> u64 {
        let bytes = if self.by_work {
            // Each solver's count is kept in a list, which holds three times as much as it doubles.
            3 * size_of::<f64>() * self.solvers.len()
        } else if self.rounds > 1 {
            // The outcome of each solver that is not timed is kept in a map, for the later rounds.
            1024 * self.solvers.iter().filter(|solver| !solver.capabilities().is_timed).count()
        } else {
            0
        };
        bytes as u64
    }

    /// Runs the race. Each search has the whole of the limits, and a solver that reaches one drops
    /// out.
    ///
    /// # Errors
    /// As for [`CrossCheck::run`](crate::CrossCheck::run).
    pub fn run(
        self,
        pairs: impl Iterator<Item = Query> + Clone,
        options: &Options,
    ) -> Result<Standings, Bug> {
        let until_wrong =
            |_, result: &PairResult| if result.wrong.is_empty() { Continue(()) } else { Break(()) };
        let series = Series::new(self, options, Scoring::On)?;
        let standings = series.run([pairs], until_wrong).remove(0);
        match standings.wrong.first() {
            Some((_, bug)) => Err(bug.clone()),
            None => Ok(standings),
        }
    }

    /// Runs the race on each set of pairs in turn. A solver that reaches a limit sits out the rest
    /// of that set. One that is [wrong](Standings::wrong) in any set has no score in any, and the
    /// others finish.
    ///
    /// # Errors
    /// If a solver from outside shares its name.
    pub fn run_sets(
        self,
        sets: impl IntoIterator<Item = impl Iterator<Item = Query> + Clone>,
        options: &Options,
    ) -> Result<Vec<Standings>, Bug> {
        let series = Series::new(self, options, Scoring::On)?;
        Ok(series.run(sets, |_, _| Continue(())))
    }

    /// Like [`run_sets`](Self::run_sets), in one round and with no scores: it hands each
    /// [`PairResult`] to `observer` with the index of its set, until that breaks. So there may be
    /// any number of pairs.
    pub fn watch_sets(
        self,
        sets: impl IntoIterator<Item = impl Iterator<Item = Query> + Clone>,
        options: &Options,
        observer: impl FnMut(usize, &PairResult) -> ControlFlow<()>,
    ) -> Result<Vec<Standings>, Bug> {
        let series = Series::new(Self { rounds: 1, ..self }, options, Scoring::Off)?;
        Ok(series.run(sets, observer))
    }

    const fn rounds_to_run(self) -> usize {
        if self.by_work { 1 } else { self.rounds }
    }
}

//! Solvers on the same pairs: [`heats`] runs them, and [`tally`] sums up.

mod heats;
mod standings;
mod tally;
mod work;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use primepath_core::Query;

pub use self::heats::Heat;
use self::heats::Runner;
pub use self::standings::{Group, Score, Standings};
use self::tally::GroupTally;
pub use self::work::Work;
use super::{Bug, Solver};
use crate::limits::Options;

/// Solvers taking turns on the same pairs, for several rounds.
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
    keeps_going: bool,
    referee: Option<Solver>,
}

impl<'a> Race<'a> {
    /// Three rounds, with all the pairs in one group.
    pub const fn new(solvers: &'a [Solver]) -> Self {
        Self {
            solvers,
            rounds: 3,
            by_steps: false,
            by_work: false,
            keeps_going: false,
            referee: None,
        }
    }

    /// Runs all the pairs this often.
    pub const fn with_rounds(self, rounds: NonZeroUsize) -> Self {
        Self { rounds: rounds.get(), ..self }
    }

    /// Groups the pairs by the steps of a shortest ladder or, with no exact solver, of the best one found.
    pub const fn by_steps(self) -> Self {
        Self { by_steps: true, ..self }
    }

    /// Runs one round, finds each pair's [`floor`](crate::floor()), and gives each score its [`Work`].
    /// The solvers take turns at every pair, so the times are rough.
    pub const fn by_work(self) -> Self {
        Self { by_work: true, ..self }
    }

    /// Lists a wrong solver in [`Standings::wrong`] and lets the others finish, where
    /// [`run`](Self::run) would fail.
    pub const fn keep_going(self) -> Self {
        Self { keeps_going: true, ..self }
    }

    /// Has one more solver answer every pair, for the cross-check and the fewest steps. It gets no score.
    pub const fn with_referee(self, referee: Solver) -> Self {
        Self { referee: Some(referee), ..self }
    }

    /// Runs the race. Each search has the whole of the limits, and a solver that reaches one drops out.
    ///
    /// # Errors
    /// As for [`CrossCheck::run`](crate::CrossCheck::run).
    pub fn run(
        self,
        pairs: impl Iterator<Item = Query> + Clone,
        options: &Options,
    ) -> Result<Standings, Bug> {
        let mut runner = Runner::new(self, options)?;
        let mut tallies: BTreeMap<Option<usize>, GroupTally> = BTreeMap::new();
        let (mut stopped, mut wrong) = (Vec::new(), Vec::new());
        for round in 0..if self.by_work { 1 } else { self.rounds } {
            let mut pairs = pairs.clone();
            while !runner.finishers().is_empty()
                && let Some(heats) = runner.run_block(&mut pairs)
            {
                for heat in heats {
                    if let Some((_, bug)) = heat.wrong.first().filter(|_| !self.keeps_going) {
                        return Err(bug.clone());
                    }
                    stopped.extend(heat.stopped());
                    let check = heat.check.as_ref().filter(|_| self.by_steps);
                    let steps = check.and_then(|check| check.answer().steps());
                    tallies.entry(steps).or_default().add(round, &heat, self.by_work);
                    wrong.extend(heat.wrong);
                }
            }
        }
        let groups =
            tallies.iter().filter_map(|(&steps, tally)| tally.group(steps, &runner.finishers()));
        let mut standings = Standings { groups: groups.collect(), stopped, wrong };
        for (solver, why) in standings.incomplete() {
            standings.mark_incomplete(solver, why);
        }
        Ok(standings)
    }

    /// Runs one round as it is read, and gives a [`Heat`] for each pair. It keeps nothing, so there
    /// may be any number of pairs.
    ///
    /// # Errors
    /// If a solver from outside shares its name.
    pub fn heats(
        self,
        mut pairs: impl Iterator<Item = Query>,
        options: &'a Options,
    ) -> Result<impl Iterator<Item = Heat>, Bug> {
        let mut runner = Runner::new(Self { rounds: 1, ..self }, options)?;
        Ok(std::iter::from_fn(move || runner.run_block(&mut pairs)).flatten())
    }
}

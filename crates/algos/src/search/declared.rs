//! Adds to a trace the values of the heuristic that a solver from outside has declared.
//!
//! They are worked out after the search, so they take none of its time, and a heuristic that fails
//! does not spoil it.

use primepath_core::{Query, Space};
use rustc_hash::FxHashMap;

use super::trace::side_index;
use super::{Direction, Origin, Solver, Trace, Visit};
use crate::error::Error;
use crate::heuristic::HeuristicFn;
use crate::limits::Options;

/// The heuristic is asked about this many primes at a time, so that no message to a program is
/// very long.
const BATCH: usize = 4096;

/// What came of asking a declared heuristic about the primes of a trace.
#[derive(Clone, Debug, Default)]
pub(super) enum Declared {
    #[default]
    NotAsked,
    /// By direction, and then by prime.
    Values([FxHashMap<u64, f64>; 2]),
    /// A short sentence that says why there are none.
    Failed(String),
}

impl Solver {
    /// Whether its search is from outside, and it has [declared](Self::with_heuristic) a heuristic.
    pub const fn declares_a_heuristic(&self) -> bool {
        matches!(self.origin(), Origin::Outside { heuristic: Some(_) })
    }
}

impl Trace {
    /// If `solver` [declares a heuristic](Solver::declares_a_heuristic), asks that about each prime
    /// that its search of `query` has met, toward the goal of the side that met it.
    ///
    /// This fills in [`Expansion::estimate`](super::Expansion::estimate) and
    /// [`declared_estimate`](Self::declared_estimate), or else gives the trace a
    /// [`heuristic_fault`](Self::heuristic_fault).
    pub fn ask_declared_heuristic(&mut self, solver: &Solver, query: &Query, options: &Options) {
        let Origin::Outside { heuristic: Some(heuristic) } = solver.origin() else { return };
        let Some(space) = query.space() else { return };
        let (from, to) = query.ends();

        let mut by_side = [FxHashMap::default(), FxHashMap::default()];
        for (direction, goal) in [(Direction::Forward, to), (Direction::Backward, from)] {
            // The heuristic of a one-sided search may work toward one end only.
            if self.iter().all(|expansion| expansion.direction != direction) {
                continue;
            }
            match estimate_all(heuristic, space, &self.primes_met(direction), goal, options) {
                Ok(values) => by_side[side_index(direction)] = values,
                Err(error) => {
                    self.declared = Declared::Failed(fault_in_short(solver, &error));
                    return;
                }
            }
        }
        for expansion in &mut self.expansions {
            let values = &by_side[side_index(expansion.direction)];
            expansion.estimate = values.get(&expansion.prime).copied();
        }
        self.declared = Declared::Values(by_side);
    }

    /// Whether it has the values of a declared heuristic.
    pub const fn has_declared_estimates(&self) -> bool {
        matches!(self.declared, Declared::Values(_))
    }

    /// The declared heuristic's value at a prime that one side has met.
    pub fn declared_estimate(&self, prime: u64, direction: Direction) -> Option<f64> {
        let Declared::Values(by_side) = &self.declared else { return None };
        by_side[side_index(direction)].get(&prime).copied()
    }

    /// Why the declared heuristic gave no values, if it was asked.
    pub fn heuristic_fault(&self) -> Option<&str> {
        let Declared::Failed(fault) = &self.declared else { return None };
        Some(fault)
    }

    /// The primes that one side has found or expanded, from the smallest up.
    fn primes_met(&self, direction: Direction) -> Vec<u64> {
        let mut primes = Vec::new();
        for (&prime, by_side) in &self.known {
            let known = by_side[side_index(direction)];
            if known.visit != Visit::Untouched {
                primes.push(prime);
            }
        }
        primes.sort_unstable();
        primes
    }
}

fn estimate_all(
    heuristic: &HeuristicFn,
    space: Space,
    primes: &[u64],
    goal: u64,
    options: &Options,
) -> Result<FxHashMap<u64, f64>, Error> {
    let mut estimates = heuristic.toward(space, goal, options)?;
    let mut values = FxHashMap::default();
    for batch in primes.chunks(BATCH) {
        options.check_cancel()?;
        values.extend(batch.iter().copied().zip(estimates(batch)?));
    }
    Ok(values)
}

/// Only the first line is kept, since the rest is a traceback.
fn fault_in_short(solver: &Solver, error: &Error) -> String {
    let cause = match error {
        Error::Bug(bug) => format!("{solver} {}", bug.complaint),
        other => format!("the heuristic of {solver} did not finish: {other}"),
    };
    format!("no h is shown, since {}", cause.lines().next().unwrap_or_default())
}

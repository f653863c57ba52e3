//! Writes a [`Trace`] from the expansions that a meter sees.

use std::mem;
use std::ops::ControlFlow;

use primepath_core::Query;

use super::trace::{Direction, Expansion, Known, Trace, UNREACHED, Visit, side_index};
use super::{Policy, Solver};
use crate::limits::Limit;
use crate::limits::memory::{list_bytes, map_bytes};

/// What the allocator adds to the lists of one expansion.
const OVERHEAD_BYTES: u64 = 32;

pub(super) type Observer<'a> = &'a mut (dyn FnMut(&Expansion) -> ControlFlow<()> + Send);

/// Which of its ways to a prime a search remembers.
pub(crate) enum Keeps {
    Shortest,
    /// Until the prime is expanded, each way replaces the one before.
    Latest,
    /// None but the path to the prime that is expanded next.
    Path {
        path: Vec<u64>,
        bound: u32,
    },
}

pub(crate) struct Recorder<'a> {
    pub(super) trace: Trace,
    pub(super) keeps: Keeps,
    /// What a solver from outside does with a shorter way to an expanded prime is unknown, so for
    /// it this is `false`.
    reopens: bool,
    /// If there is one, it gets the expansions, and they are not kept.
    observer: Option<Observer<'a>>,
    /// By direction.
    pending: [Pending; 2],
    /// The size of the lists inside the expansions that are kept.
    kept_bytes: u64,
}

/// What one side's next [`Expansion`] will report, in the fields of the same names.
struct Pending {
    frontier: u64,
    found_late: Vec<u64>,
    updated: Vec<(u64, u32)>,
}

impl Pending {
    /// At first a side's frontier holds only its own end.
    const START: Self = Self { frontier: 1, found_late: Vec::new(), updated: Vec::new() };
}

impl<'a> Recorder<'a> {
    pub(super) fn new(solver: &Solver, query: &Query, observer: Option<Observer<'a>>) -> Self {
        let (from, to) = query.ends();
        let mut trace = Trace::default();
        trace.known_mut(from, Direction::Forward).steps = 0;
        trace.known_mut(to, Direction::Backward).steps = 0;
        let pending = [Pending::START; 2];
        let reopens = solver.policy().is_some_and(Policy::reopens);
        Self { trace, keeps: Keeps::Shortest, reopens, observer, pending, kept_bytes: 0 }
    }

    /// Records an expansion, or hands it to the observer. It fails if the observer breaks.
    pub(super) fn expand(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &[u64],
    ) -> Result<(), Limit> {
        let expansion = self.next_expansion(direction, prime, neighbours);
        if let Some(observer) = &mut self.observer {
            return match observer(&expansion) {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(()) => Err(Limit::Cancelled),
            };
        }
        let Expansion { found, found_late, updated, .. } = &expansion;
        let words = found.capacity() + found_late.capacity() + 2 * updated.capacity();
        self.kept_bytes += 8 * words as u64 + OVERHEAD_BYTES;
        self.trace.expansions.push(expansion);
        Ok(())
    }

    /// Notes more neighbours of a prime that was expanded before.
    pub(super) fn resume(&mut self, direction: Direction, prime: u64, neighbours: &[u64]) {
        let next_steps = self.trace.steps(prime, direction).saturating_add(1);
        let found = self.discover(direction, neighbours, next_steps);
        let pending = &mut self.pending[side_index(direction)];
        for next in found {
            pending.found_late.push(next);
            pending.updated.push((next, next_steps));
        }
    }

    /// An upper bound on the memory that the trace takes.
    pub(super) fn bytes(&self) -> u64 {
        let Trace { known, expansions, estimates, .. } = &self.trace;
        map_bytes::<(u64, [Known; 2])>(known.len())
            + list_bytes::<Expansion>(expansions.len())
            + map_bytes::<(u64, f64)>(estimates.len())
            + self.kept_bytes
    }

    fn next_expansion(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &[u64],
    ) -> Expansion {
        self.mark_expanded(direction, prime);
        let steps = self.trace.steps(prime, direction);
        let found = self.discover(direction, neighbours, steps.saturating_add(1));
        let pending = &mut self.pending[side_index(direction)];
        let mut expansion = Expansion {
            prime,
            direction,
            steps: (steps != UNREACHED).then_some(steps),
            found,
            found_late: mem::take(&mut pending.found_late),
            updated: mem::take(&mut pending.updated),
            frontier: pending.frontier,
            meets: None,
            bound: None,
            estimate: self.trace.estimate(prime),
        };
        if let Keeps::Path { path, bound } = &self.keeps {
            expansion = Expansion {
                steps: Some(path.len() as u32 - 1),
                found: neighbours.iter().copied().filter(|next| !path.contains(next)).collect(),
                updated: Vec::new(),
                frontier: 0,
                bound: Some(*bound),
                ..expansion
            };
        }
        let other_side = match direction {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        };
        let is_meeting = |&next: &u64| self.trace.steps(next, other_side) != UNREACHED;
        expansion.meets = expansion.found.iter().copied().find(is_meeting);
        expansion
    }

    fn mark_expanded(&mut self, direction: Direction, prime: u64) {
        let known = self.trace.known_mut(prime, direction);
        let is_unexpanded_end = known.visit == Visit::Untouched && known.steps == 0;
        if known.visit == Visit::Seen || is_unexpanded_end || known.is_reopened {
            self.pending[side_index(direction)].frontier -= 1;
        }
        known.is_reopened = false;
        known.visit = match direction {
            Direction::Forward => Visit::Forward,
            Direction::Backward => Visit::Backward,
        };
    }

    /// Notes that a side has reached `primes` in `steps` steps, and gives those that are new to
    /// it. A way to one of the others is noted as an update, if the search keeps that way.
    fn discover(&mut self, direction: Direction, primes: &[u64], steps: u32) -> Vec<u64> {
        let pending = &mut self.pending[side_index(direction)];
        let mut found = Vec::new();
        for &prime in primes {
            let known = self.trace.known_mut(prime, direction);
            let is_kept = match self.keeps {
                Keeps::Latest => known.visit <= Visit::Seen,
                Keeps::Shortest | Keeps::Path { .. } => steps < known.steps,
            };
            let is_own_end = known.steps == 0;
            if known.visit == Visit::Untouched && !is_own_end {
                known.visit = Visit::Seen;
                found.push(prime);
            } else if is_kept {
                pending.updated.push((prime, steps));
                if self.reopens && known.visit > Visit::Seen && !known.is_reopened {
                    known.is_reopened = true;
                    pending.frontier += 1;
                }
            }
            if is_kept {
                known.steps = steps;
            }
        }
        pending.frontier += found.len() as u64;
        found
    }
}

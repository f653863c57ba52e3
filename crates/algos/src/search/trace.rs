//! The record of a search. The meter writes it, so a solver needs no code for it.

use std::ops::ControlFlow;

use primepath_core::Query;
use rustc_hash::FxHashMap;

use crate::limits::Limit;
use crate::limits::memory::{list_bytes, map_bytes};

/// The most that a search did with a prime, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Visit {
    /// It was never found.
    Untouched,
    /// It was found, but its neighbours were not asked for.
    Seen,
    /// It was expanded by the search from the target.
    Backward,
    /// It was expanded by the search from the start.
    Forward,
}

/// Which end a search, or one side of it, starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the start toward the target.
    Forward,
    /// From the target toward the start.
    Backward,
}

/// One expansion of a prime.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The prime whose neighbours were asked for.
    pub prime: u64,
    /// The side that asked.
    pub direction: Direction,
    /// The fewest steps known then from that side's end. `None` if that side had not found it.
    pub steps: Option<u32>,
    /// The neighbours that this side had not seen before.
    pub found: Vec<u64>,
    /// What this side found since its last expansion by going back to earlier primes. Only `bae`,
    /// which expands a prime in parts, does that.
    pub found_late: Vec<u64>,
    /// The primes that this side has now found and not expanded.
    pub frontier: u64,
    /// The first of `found` that the other side knew: the goal, or a meeting.
    pub meets: Option<u64>,
}

/// What a search really explored, as recorded by [`Solver::trace`](crate::Solver::trace).
///
/// ```
/// use primepath_algos::{Options, Query, Rules, Solver};
///
/// let query = Query::new(Rules::DECIMAL, 3733, 8779)?;
/// let (_, trace) = Solver::named("astar").unwrap().trace(&query, &Options::new())?;
/// assert!(trace.iter().map(|expansion| expansion.prime).eq([3733, 3739, 3779]));
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// By direction.
    known: FxHashMap<u64, [Known; 2]>,
    expansions: Vec<Expansion>,
}

/// What one side knows of one prime.
#[derive(Clone, Copy, Debug)]
struct Known {
    steps: u32,
    visit: Visit,
}

const FAR: u32 = u32::MAX;
const UNKNOWN: [Known; 2] = [Known { steps: FAR, visit: Visit::Untouched }; 2];

impl Trace {
    /// The most that the search did with `prime`.
    pub fn visit(&self, prime: u64) -> Visit {
        self.known.get(&prime).map_or(Visit::Untouched, |[a, b]| a.visit.max(b.visit))
    }

    /// The expansions, in the order made.
    pub fn iter(&self) -> std::slice::Iter<'_, Expansion> {
        self.expansions.iter()
    }
}

impl<'a> IntoIterator for &'a Trace {
    type Item = &'a Expansion;
    type IntoIter = std::slice::Iter<'a, Expansion>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

pub(super) type Observer<'a> = &'a mut (dyn FnMut(&Expansion) -> ControlFlow<()> + Send);

pub(crate) struct Recorder<'a> {
    pub(super) trace: Trace,
    /// If there is one, it gets the expansions, and they are not kept.
    observer: Option<Observer<'a>>,
    frontiers: [u64; 2],
    late: [Vec<u64>; 2],
    kept_bytes: u64,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(query: &Query, observer: Option<Observer<'a>>) -> Self {
        let mut trace = Trace::default();
        for (side, end) in [query.from().value(), query.to().value()].into_iter().enumerate() {
            trace.known.entry(end).or_insert(UNKNOWN)[side].steps = 0;
        }
        Self { trace, observer, frontiers: [1, 1], late: Default::default(), kept_bytes: 0 }
    }

    pub fn expand(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &[u64],
    ) -> Result<(), Limit> {
        let (side, visit) = match direction {
            Direction::Forward => (0, Visit::Forward),
            Direction::Backward => (1, Visit::Backward),
        };
        let known = &mut self.trace.known.entry(prime).or_insert(UNKNOWN)[side];
        let (steps, before) = (known.steps, std::mem::replace(&mut known.visit, visit));
        self.frontiers[side] -=
            u64::from(before == Visit::Seen || before == Visit::Untouched && steps == 0);
        let found = self.find(side, steps, neighbours);
        let is_met = |next: &u64| self.trace.known[next][1 - side].steps != FAR;
        let expansion = Expansion {
            prime,
            direction,
            steps: (steps != FAR).then_some(steps),
            meets: found.iter().copied().find(is_met),
            found,
            found_late: std::mem::take(&mut self.late[side]),
            frontier: self.frontiers[side],
        };
        match &mut self.observer {
            Some(observer) => return observer(&expansion).continue_value().ok_or(Limit::Observer),
            None => {
                self.kept_bytes +=
                    8 * (expansion.found.capacity() + expansion.found_late.capacity()) as u64 + 32
            }
        }
        self.trace.expansions.push(expansion);
        Ok(())
    }

    /// Notes more neighbours of a prime that was expanded before.
    pub fn resume(&mut self, direction: Direction, prime: u64, neighbours: &[u64]) {
        let side = usize::from(direction == Direction::Backward);
        let steps = self.trace.known.get(&prime).map_or(FAR, |known| known[side].steps);
        let found = self.find(side, steps, neighbours);
        self.late[side].extend(found);
    }

    /// Gives the neighbours that are new.
    fn find(&mut self, side: usize, steps: u32, neighbours: &[u64]) -> Vec<u64> {
        let mut found = Vec::new();
        for &next in neighbours {
            let known = &mut self.trace.known.entry(next).or_insert(UNKNOWN)[side];
            if known.visit == Visit::Untouched && known.steps != 0 {
                known.visit = Visit::Seen;
                found.push(next);
            }
            known.steps = known.steps.min(steps.saturating_add(1));
        }
        self.frontiers[side] += found.len() as u64;
        found
    }

    pub(super) fn bytes(&self) -> u64 {
        let Trace { known, expansions } = &self.trace;
        map_bytes::<(u64, [Known; 2])>(known.len())
            + list_bytes::<Expansion>(expansions.len())
            + self.kept_bytes
    }
}

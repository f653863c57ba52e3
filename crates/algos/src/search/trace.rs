//! The record of a search. The meter writes it, so a solver needs no code for it.

use rustc_hash::FxHashMap;

use super::declared::Declared;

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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion {
    /// The prime whose neighbours were asked for.
    pub prime: u64,
    /// The side that asked.
    pub direction: Direction,
    /// The fewest steps known then from that side's end. `None` if that side had not found it.
    /// For a depth-first search, the steps of the path that led to it.
    pub steps: Option<u32>,
    /// The neighbours that this side had not seen before.
    pub found: Vec<u64>,
    /// What this side found since its last expansion by going back to earlier primes. Only a search
    /// that expands a prime in parts does that.
    pub found_late: Vec<u64>,
    /// The other primes whose steps this side has learnt since its last expansion, with those
    /// steps. They are those of `found_late`, and those reached by a shorter way than before (by
    /// any way, in a search that always goes by the latest).
    pub updated: Vec<(u64, u32)>,
    /// The primes that this side has now found and not expanded, or has
    /// [opened again](super::Policy::reopens).
    pub frontier: u64,
    /// The first of `found` that the other side knew: the goal, or a meeting.
    pub meets: Option<u64>,
    /// The bound on g + h in this pass, for a search that makes passes and remembers only its path.
    /// Then every neighbour off the path is `found`, and the `frontier` is 0.
    pub bound: Option<u32>,
    /// The prime's h, if the solver [hosts a heuristic](super::Origin::Hosted), or its declared
    /// one [has been asked](Trace::ask_declared_heuristic).
    pub estimate: Option<f64>,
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
    pub(super) known: FxHashMap<u64, [Known; 2]>,
    pub(super) expansions: Vec<Expansion>,
    pub(super) estimates: FxHashMap<u64, f64>,
    pub(super) declared: Declared,
}

/// What one side knows of one prime.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub steps: u32,
    pub visit: Visit,
    /// Whether it has been expanded, and is in the frontier again.
    pub is_reopened: bool,
}

/// The steps to a prime that a side has not reached.
pub(super) const UNREACHED: u32 = u32::MAX;
const UNKNOWN: Known = Known { steps: UNREACHED, visit: Visit::Untouched, is_reopened: false };

/// Where a side's entry lies in an array of two.
pub(super) const fn side_index(direction: Direction) -> usize {
    match direction {
        Direction::Forward => 0,
        Direction::Backward => 1,
    }
}

impl Trace {
    /// The most that the search did with `prime`.
    pub fn visit(&self, prime: u64) -> Visit {
        match self.known.get(&prime) {
            Some([forward, backward]) => forward.visit.max(backward.visit),
            None => Visit::Untouched,
        }
    }

    /// The h of a prime that it found, if the solver [hosts a heuristic](super::Origin::Hosted).
    pub fn estimate(&self, prime: u64) -> Option<f64> {
        self.estimates.get(&prime).copied()
    }

    /// The expansions, in the order made.
    pub fn iter(&self) -> std::slice::Iter<'_, Expansion> {
        self.expansions.iter()
    }

    /// Keeps only the first `count` expansions. What it knows of each prime stays as it is.
    pub fn truncate(&mut self, count: usize) {
        self.expansions.truncate(count);
        self.expansions.shrink_to_fit();
    }

    /// The steps to `prime` that one side knows, or [`UNREACHED`].
    pub(super) fn steps(&self, prime: u64, direction: Direction) -> u32 {
        self.known.get(&prime).map_or(UNREACHED, |known| known[side_index(direction)].steps)
    }

    pub(super) fn known_mut(&mut self, prime: u64, direction: Direction) -> &mut Known {
        &mut self.known.entry(prime).or_insert([UNKNOWN; 2])[side_index(direction)]
    }
}

impl<'a> IntoIterator for &'a Trace {
    type Item = &'a Expansion;
    type IntoIter = std::slice::Iter<'a, Expansion>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

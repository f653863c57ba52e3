//! The exact diameter, from searches that start at few of the primes.
//!
//! Call a prime a *suspect* while it might be the end of a longer ladder than the longest known, of
//! L steps. Such a ladder runs between two suspects. So if a search from v reaches every suspect
//! within e steps, it clears v, and every prime within L − e steps of v.
//!
//! Some of each round's sources are the most remote suspects. They clear little but themselves, but
//! with them gone e falls for all later searches. The rest are well-connected primes next to suspects
//! all over the graph, which clear the most.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use primepath_core::{Graph, Ladder, Query, Space};

use super::island::{Island, Islands};
use super::lattice::Lattice;
use super::wave::{LANES, Lanes, Wave};
use crate::budget::Budget;
use crate::{Bug, Error, Limit, Options, Solver};

/// How many of a round's sources are remote suspects.
const REMOTE_SOURCES: usize = 64;

/// The longest shortest ladder in any component.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diameter {
    /// The proved lower and upper bound, in steps. They are equal unless the search was stopped.
    pub bounds: (usize, usize),
    /// The limit that stopped the search.
    pub stopped: Option<Limit>,
    /// A shortest ladder as long as the lower bound, unless there are no primes.
    pub ladder: Option<Ladder>,
    /// Every pair of different primes that lies so far apart, smaller first and in order, if
    /// [asked for](super::Survey::with_farthest_pairs) and the search was not stopped.
    pub farthest_pairs: Option<Vec<(u64, u64)>>,
    /// The number of primes that were searched from.
    pub searches: u64,
}

impl Diameter {
    /// The diameter in steps, unless the search was stopped.
    pub fn exact(&self) -> Option<usize> {
        self.stopped.is_none().then_some(self.bounds.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    OnePair,
    /// Then a prime stays a suspect while it might end a ladder *as long as* the longest known.
    AllPairs,
}

/// An estimate from above, by the prime number theorem.
pub(super) fn bytes(lattice: &Lattice) -> u64 {
    let (space, last) = (lattice.space, lattice.space.last() as f64);
    let primes = (last - space.first() as f64) / (last.ln() - 1.1).max(1.0);
    let possible = lattice.words as f64 * lattice.offsets.len() as f64;
    let degree = f64::from(space.changes_per_number()) * (primes / possible).min(1.0);
    // The edges stand in the table and in the island. The rest is a dozen small items a prime.
    let per_prime = 2.0 * 4.0 * degree + (2 * size_of::<Lanes>()) as f64 + 64.0;
    (primes * per_prime) as u64
}

/// `largest` is the size of the largest component.
pub(super) fn find(
    space: Space,
    largest: u64,
    wanted: Wanted,
    budget: &Budget,
) -> Result<Diameter, Error> {
    let ceiling = largest.saturating_sub(1) as u32;
    let mut hunt = Hunt { wanted, longest: 0, pairs: BTreeSet::new(), ceiling, searches: 0 };
    let stopped = match Islands::new(space, || budget.check_time().is_ok()) {
        Some(islands) => hunt.clear_all(&islands, budget).err(),
        None => budget.check_time().err(),
    };
    let lone_prime = || Graph::new(space).primes().next().map(|prime| (prime, prime));
    let ends = hunt.pairs.first().copied().or_else(lone_prime);
    let high = stopped.map_or(0, |_| hunt.ceiling).max(hunt.longest);
    Ok(Diameter {
        bounds: (hunt.longest as usize, high as usize),
        stopped,
        ladder: ends.map(|ends| confirm(space, ends, hunt.longest)).transpose()?,
        farthest_pairs: (wanted == Wanted::AllPairs && stopped.is_none())
            .then(|| hunt.pairs.into_iter().collect()),
        searches: hunt.searches,
    })
}

/// Finds the ladder with a point-to-point solver, which checks the lower bound as well. That is
/// tiny beside the survey, and runs even when the time is up.
fn confirm(space: Space, (from, to): (u64, u64), steps: u32) -> Result<Ladder, Error> {
    let query = Query::in_space(space, from, to)?;
    let answer = Solver::fastest(&query)
        .solve(&query, &Options::new().with_threads(NonZeroUsize::MIN))?
        .answer;
    let ladder = answer.ladder().filter(|ladder| ladder.steps() == steps as usize).cloned();
    Ok(ladder.ok_or_else(|| {
        Bug::new(&query, format!("the survey says {steps} steps, and a solver does not"))
    })?)
}

struct Hunt {
    wanted: Wanted,
    longest: u32,
    /// Known pairs that lie `longest` apart.
    pairs: BTreeSet<(u64, u64)>,
    /// No two suspects of the current component lie further apart, nor, once stopped, of any other.
    ceiling: u32,
    searches: u64,
}

impl Hunt {
    /// The fewest steps that would be news.
    fn interesting(&self) -> u32 {
        (self.longest + u32::from(self.wanted == Wanted::OnePair)).max(1)
    }

    fn clear_all(&mut self, islands: &Islands, budget: &Budget) -> Result<(), Limit> {
        let most_steps = |rank: usize| islands.sizes().nth(rank).map_or(0, |size| size as u32 - 1);
        for (rank, size) in islands.sizes().enumerate() {
            if size as u32 > self.interesting() {
                let cleared = self.clear(&islands.island(rank), budget);
                cleared.inspect_err(|_| self.ceiling = self.ceiling.max(most_steps(rank + 1)))?;
            }
        }
        Ok(())
    }

    /// Searches until the island has no suspect left.
    fn clear(&mut self, island: &Island, budget: &Budget) -> Result<(), Limit> {
        self.ceiling = island.len() as u32 - 1;
        budget.check_time()?;
        let mut wave = Wave::new(island);
        let mut suspects: Vec<u32> = (0..island.len() as u32).collect();
        while !suspects.is_empty() {
            let sources = choose_sources(island, &wave, &suspects);
            let cleared = (island.len() - suspects.len()) as u64;
            wave.run(&sources, |_, _| {
                budget.tick("primes ruled out", cleared, Some(island.len() as u64))
            })?;
            self.record(island, &wave, &sources);
            self.clear_around(island, &mut wave, &sources);
            suspects.retain(|&node| wave.targets[node as usize].wanted);
        }
        Ok(())
    }

    fn record(&mut self, island: &Island, wave: &Wave, sources: &[u32]) {
        self.searches += sources.len() as u64;
        self.ceiling =
            wave.reach.iter().fold(self.ceiling, |ceiling, reach| ceiling.min(2 * reach));
        let farthest = wave.reach.iter().copied().max().unwrap_or(0);
        if farthest < self.interesting() {
            return;
        }
        if farthest > self.longest {
            self.longest = farthest;
            self.pairs.clear();
        }
        let most = if self.wanted == Wanted::AllPairs { usize::MAX } else { 1 };
        for (lane, node) in wave.last_arrivals().take(most) {
            let (a, b) = (island.prime(sources[lane]), island.prime(node));
            self.pairs.insert((a.min(b), a.max(b)));
        }
    }

    /// One search from all the sources, in which each joins at the distance of its own reach.
    fn clear_around(&self, island: &Island, wave: &mut Wave, sources: &[u32]) {
        let mut seen = vec![false; island.len()];
        let mut layer: Vec<u32> = Vec::new();
        for bound in 0..self.interesting() {
            let joining = sources.iter().zip(&wave.reach).filter(|(_, reach)| **reach == bound);
            let onward = layer.iter().flat_map(|&node| island.neighbours(node));
            layer = (onward.chain(joining.map(|(source, _)| source)).copied())
                .filter(|&node| !std::mem::replace(&mut seen[node as usize], true))
                .collect();
            layer.iter().for_each(|&node| wave.targets[node as usize].wanted = false);
        }
        sources.iter().for_each(|&source| wave.targets[source as usize].wanted = false);
    }
}

fn choose_sources(island: &Island, wave: &Wave, suspects: &[u32]) -> Vec<u32> {
    if suspects.len() <= LANES {
        return suspects.to_vec();
    }
    let mut sources = suspects.to_vec();
    sources.select_nth_unstable_by_key(REMOTE_SOURCES, |&node| {
        (Reverse(wave.targets[node as usize].remoteness), island.neighbours(node).len())
    });
    sources.truncate(REMOTE_SOURCES);

    let walks = |&&node: &&u32| -> usize {
        island.neighbours(node).iter().map(|&next| island.neighbours(next).len()).sum()
    };
    let spread = suspects.iter().step_by(suspects.len().div_ceil(LANES - REMOTE_SOURCES));
    sources.extend(
        spread.filter_map(|node| island.neighbours(*node).iter().chain([node]).max_by_key(walks)),
    );
    sources
}

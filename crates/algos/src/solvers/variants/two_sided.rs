//! What the published two-sided searches share. Each adds a priority, a choice of side and a rule for stopping.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::heuristic::Heuristic;
use crate::{Direction, Graph, Limit, Meter};

/// All that these searches go by. Open primes with the same three numbers are alike, so they are kept
/// together, and the least of anything is found by looking through a few dozen buckets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bucket {
    /// The steps from this side's end.
    pub g: u32,
    /// The heuristic toward the other end.
    pub h: u32,
    /// The heuristic back to this side's end.
    pub back: u32,
}

impl Bucket {
    pub fn f(self) -> u32 {
        self.g + self.h
    }
}

/// A search from each end, and the shortest ladder on which they have met.
pub struct TwoSided<'a> {
    graph: &'a Graph,
    /// These three are by direction.
    heuristics: [Box<dyn Fn(u64) -> u32>; 2],
    nodes: [FxHashMap<u64, Node>; 2],
    open: [BTreeMap<Bucket, BTreeSet<u64>>; 2],
    /// That ladder's steps, and the prime at which they met.
    best: Option<(u32, u64)>,
}

/// The best known way to a prime.
struct Node {
    bucket: Bucket,
    parent: Option<u64>,
}

impl<'a> TwoSided<'a> {
    pub fn new(heuristic: Heuristic, graph: &'a Graph, from: u64, to: u64) -> Self {
        let heuristics =
            [to, from].map(|goal| Box::new(heuristic.toward(graph.space(), goal)) as _);
        let (nodes, open, best) = Default::default();
        let mut search = Self { graph, heuristics, nodes, open, best };
        search.reach(0, from, 0, None);
        search.reach(1, to, 0, None);
        search
    }

    /// The buckets of a side's open primes, from the least g up.
    pub fn open(&self, side: Direction) -> impl Iterator<Item = Bucket> {
        self.open[side as usize].keys().copied()
    }

    /// Whether both sides have open primes. Once either has none, no shorter ladder is left to find.
    pub fn can_go_on(&self) -> bool {
        self.open.iter().all(|buckets| !buckets.is_empty())
    }

    /// Whether the sides have met on a ladder of at most so many steps.
    pub fn has_met_within(&self, steps: u32) -> bool {
        self.best.is_some_and(|(best, _)| best <= steps)
    }

    /// Expands the largest prime of an open bucket.
    pub fn expand(
        &mut self,
        side: Direction,
        bucket: Bucket,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let ours = side as usize;
        let prime = *self.open[ours][&bucket].last().expect("no open bucket is empty");
        self.close(ours, bucket, prime);
        for &next in meter.expand(self.graph, prime, side)?.iter() {
            self.reach(ours, next, bucket.g + 1, Some(prime));
        }
        meter.hold(self.nodes[0].len() + self.nodes[1].len())
    }

    /// Opens `prime`, unless this side knows a way to it that is as short.
    fn reach(&mut self, ours: usize, prime: u64, g: u32, parent: Option<u64>) {
        match self.nodes[ours].get(&prime) {
            Some(known) if known.bucket.g <= g => return,
            Some(known) => self.close(ours, known.bucket, prime),
            None => {}
        }
        let theirs = 1 - ours;
        let (h, back) = (self.heuristics[ours](prime), self.heuristics[theirs](prime));
        let bucket = Bucket { g, h, back };
        self.nodes[ours].insert(prime, Node { bucket, parent });
        self.open[ours].entry(bucket).or_default().insert(prime);
        if let Some(other) = self.nodes[theirs].get(&prime)
            && !self.has_met_within(g + other.bucket.g)
        {
            self.best = Some((g + other.bucket.g, prime));
        }
    }

    fn close(&mut self, ours: usize, bucket: Bucket, prime: u64) {
        let primes = self.open[ours].entry(bucket).or_default();
        primes.remove(&prime);
        if primes.is_empty() {
            self.open[ours].remove(&bucket);
        }
    }

    /// The shortest ladder on which the sides have met.
    pub fn ladder(&self) -> Option<Vec<u64>> {
        let (_, middle) = self.best?;
        let way_back =
            |side: usize| successors(Some(middle), move |it| self.nodes[side][it].parent);
        let mut ladder: Vec<u64> = way_back(0).collect();
        ladder.reverse();
        ladder.extend(way_back(1).skip(1));
        Some(ladder)
    }
}

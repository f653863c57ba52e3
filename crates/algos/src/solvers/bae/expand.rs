//! The inner loop: from some of a side's primes to the primes that they lead to.
//!
//! It changes nothing, so any number of threads can run it.

use multiversion::multiversion;
use primepath_core::Graph;
use rayon::prelude::*;

use super::cells::Cell;
use super::montgomery::LANES;
use super::moves::Moves;
use super::probable::{self, Arithmetic};
use super::residues::Residues;
use super::side::{Node, Side};
use super::slopes::SlopeTable;
use crate::heuristic::mod3::{Digits, digits};
use crate::search::Direction;

/// Jobs that one thread takes at a time.
pub(super) const CHUNK: usize = 48;

#[derive(Clone, Copy)]
pub(super) enum Primality {
    Probable(Arithmetic),
    Exact,
}

/// Try those steps from one prime that add exactly `rise` to its cell.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub prime: u64,
    pub position: u32,
    steps: u32,
    rise: Cell,
}

impl Job {
    pub fn new(side: &Side, position: u32, rise: Cell) -> Self {
        let Node { prime, steps, .. } = side.node(position);
        Self { prime, position, steps, rise }
    }

    /// A prime's first job stays within its cell, and also looks for its neighbours on the other side.
    pub fn is_first(&self) -> bool {
        self.rise == Cell::default()
    }
}

/// What some jobs found.
#[derive(Default)]
pub(super) struct Successors {
    pub primes: Vec<Node>,
    /// Neighbours, by their positions on this side and on the other.
    pub meetings: Vec<(u32, u32)>,
    pub tested: u64,
}

impl Successors {
    pub fn count(&self) -> u64 {
        (self.primes.len() + self.meetings.len()) as u64
    }
}

pub(super) struct Expander<'a> {
    pub graph: &'a Graph,
    primality: Primality,
    pub residues: &'static [Residues],
    to_start: SlopeTable,
    to_target: SlopeTable,
    /// h₀: the heuristic between the two ends.
    pub h0: u32,
}

impl<'a> Expander<'a> {
    pub fn new(graph: &'a Graph, primality: Primality, from: u64, to: u64) -> Self {
        let space = graph.space();
        let (to_start, to_target) = (SlopeTable::new(space, from), SlopeTable::new(space, to));
        let h0 = to_target.heuristic.at(from).h();
        let residues = Residues::of(space.rules());
        Self { graph, primality, residues, to_start, to_target, h0 }
    }

    /// Does `jobs` to fill `cell` of the side that faces `other`.
    pub fn expand(&self, jobs: &[Job], cell: Cell, other: &Side) -> Successors {
        let room = other.cells.max_detour() - cell.detour();
        let mut found = list_candidates(self, jobs, other, room);
        found.tested = found.primes.len() as u64;
        self.retain_primes(&mut found.primes, |node| node.prime);
        found
    }

    /// Keeps the candidates whose numbers pass the test.
    pub fn retain_primes<T: Copy>(&self, candidates: &mut Vec<T>, number: impl Fn(&T) -> u64) {
        match self.primality {
            Primality::Exact => {
                candidates.retain(|candidate| self.graph.contains(number(candidate)))
            }
            Primality::Probable(arithmetic) => retain_probable(arithmetic, candidates, number),
        }
    }

    /// The slopes of the heuristics to the end that a side starts from, and to the far one.
    #[inline(always)]
    pub fn tables(&self, direction: Direction) -> (&SlopeTable, &SlopeTable) {
        match direction {
            Direction::Forward => (&self.to_start, &self.to_target),
            Direction::Backward => (&self.to_target, &self.to_start),
        }
    }

    #[inline(always)]
    fn list_candidates_of(
        &self,
        other: &Side,
        room: i32,
        job: Job,
        digits: &Digits,
        found: &mut Successors,
    ) {
        let Job { prime, position, steps, .. } = job;
        let (to_far, to_own) = self.tables(other.direction);
        for residues in self.residues {
            let (band, struck) = (residues.band, residues.strike(self.graph.space(), prime));
            let own = to_own.slopes(band, prime, digits);
            let far = to_far.slopes(band, prime, digits);

            // A step adds 1 + (its change to h) to the f-error, and 1 − (its change to h′) to the g-error.
            let due = far
                .adding(job.rise.f_error as i32 - 1)
                .intersection(own.adding(1 - job.rise.g_error as i32));
            band.apply(due.difference(struck), prime, |prime, _| {
                found.primes.push(Node { prime, parent: position, steps: steps + 1 });
            });
            if job.is_first() {
                // Only a move that adds at most `room` to the detour can land on the other side.
                let mut near = Moves::default();
                for rise in [-1, 0, 1] {
                    near =
                        near.union(own.adding(rise).intersection(far.adding_at_most(room - rise)));
                }
                band.apply(
                    near.difference(struck),
                    prime,
                    #[inline(always)]
                    |candidate, _| {
                        if let Some(theirs) = other.position(candidate) {
                            found.meetings.push((position, theirs));
                        }
                    },
                );
            }
        }
    }
}

/// Does `work` on each chunk of `jobs`, on several threads if allowed, and keeps the order.
pub(super) fn in_chunks<J: Sync, T: Send>(
    jobs: &[J],
    chunk: usize,
    parallel: bool,
    work: impl Fn(&[J]) -> T + Sync + Send,
) -> Vec<T> {
    if parallel && jobs.len() > chunk {
        jobs.par_chunks(chunk).with_max_len(1).map(work).collect()
    } else {
        jobs.chunks(chunk).map(work).collect()
    }
}

/// The numbers that the jobs lead to, before their primality test, and the meetings.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn list_candidates(expander: &Expander<'_>, jobs: &[Job], other: &Side, room: i32) -> Successors {
    let mut found = Successors::default();
    found.primes.reserve(jobs.len() * 16);
    // Splitting numbers into digits is slow but overlaps well, so it is done together.
    let mut digits_by_job = Vec::with_capacity(jobs.len());
    for job in jobs {
        digits_by_job.push(digits(expander.graph.space(), job.prime));
    }
    for (&job, digits) in jobs.iter().zip(&digits_by_job) {
        expander.list_candidates_of(other, room, job, digits, &mut found);
    }
    found
}

fn retain_probable<T: Copy>(
    arithmetic: Arithmetic,
    candidates: &mut Vec<T>,
    number: impl Fn(&T) -> u64,
) {
    let mut kept = 0;
    for start in (0..candidates.len()).step_by(LANES) {
        let count = LANES.min(candidates.len() - start);
        let numbers = std::array::from_fn(|lane| number(&candidates[start + lane.min(count - 1)]));
        let passed = probable::test(arithmetic, numbers);
        for (lane, passed) in passed.into_iter().enumerate().take(count) {
            candidates[kept] = candidates[start + lane];
            kept += usize::from(passed);
        }
    }
    candidates.truncate(kept);
}

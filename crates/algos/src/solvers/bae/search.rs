//! The outer loop: fill one cell after another until a ladder is proved shortest.
//!
//! A cell is filled in batches. Threads share the expanding of one batch while the batch before it is
//! stored, in order. So neither the ladder nor the counters depend on the number of threads.

use std::cmp::Reverse;

use super::cells::Cell;
use super::corner::Corner;
use super::expand::{CHUNK, Expander, Job, Successors, in_chunks};
use super::meetings::Meetings;
use super::side::Side;
use crate::limits::{Limit, threads};
use crate::search::{Direction, Meter};

/// Bounds the memory in flight, and the time between two looks at the clock.
const MAX_BATCH: u32 = 8192;
/// Until a cell has this much work, waking another thread costs more than it saves.
const PARALLEL_WORK: usize = 2000;
/// Until the corner has this much work, filling it costs no more than a perimeter does.
const CORNER_WORK: usize = 150_000;

/// Whether the corner is worth a search of its own, by its work and the number of primes stored.
pub(crate) type CornerRule = fn(usize, usize) -> bool;

/// It pays only where the corner outweighs all the work so far: in base 10, but not in base 2.
pub(crate) const WHEN_COSTLY: CornerRule = |work, stored| work >= CORNER_WORK.max(2 * stored);

/// A prime's position, and what a step from it must add to its cell.
type Seed = (u32, Cell);

pub(super) struct Bae<'a> {
    expander: &'a Expander<'a>,
    /// The side that is growing. The two change places.
    side: Side,
    other: Side,
    /// No ladder has fewer steps than h₀ + slack.
    slack: u32,
    meetings: Meetings,
    /// What the search through the corner found, if it was the last thing done.
    corner: Option<Side>,
    corner_rule: CornerRule,
    parallel: bool,
}

impl<'a> Bae<'a> {
    pub fn new(
        expander: &'a Expander<'a>,
        from: u64,
        to: u64,
        meetings: Meetings,
        corner_rule: CornerRule,
    ) -> Self {
        let (side, other) =
            (Side::new(from, Direction::Forward), Side::new(to, Direction::Backward));
        Self {
            expander,
            side,
            other,
            slack: 0,
            meetings,
            corner: None,
            corner_rule,
            parallel: false,
        }
    }

    /// Searches until the meetings suffice, and gives them with the sides that they lie in.
    pub fn run(mut self, meter: &mut Meter) -> Result<(Meetings, Vec<Side>), Limit> {
        let options = meter.budget.options;
        while !self.is_proved() {
            self.corner = None;
            match self.choose_cell() {
                Some((work, _))
                    if work >= PARALLEL_WORK && !self.parallel && options.threads() > 1 =>
                {
                    return threads::in_pool(options, || {
                        Self { parallel: true, ..self }.run(meter)
                    });
                }
                Some((work, _)) if self.is_corner_due(work, meter) => {
                    let Self { expander, slack, parallel, .. } = self;
                    let corner =
                        Corner { expander, near: &self.side, far: &self.other, slack, parallel };
                    self.corner = Some(corner.search(&mut self.meetings, meter)?);
                    self.slack += 1;
                }
                Some((_, cell)) => self.fill(cell, meter)?,
                None if self.side.cells.is_exhausted() || self.other.cells.is_exhausted() => break,
                None => self.slack += 1,
            }
        }
        Ok((self.meetings, [self.side, self.other].into_iter().chain(self.corner).collect()))
    }

    fn is_proved(&self) -> bool {
        self.meetings.suffice_below(self.expander.h0 + self.slack)
    }

    /// Whether to search through the corner rather than fill it.
    fn is_corner_due(&self, work: usize, meter: &Meter) -> bool {
        (self.corner_rule)(work, self.side.len() + self.other.len())
            && self.side.cells.lacks_only_corner(&self.other.cells, self.slack)
            // A trace has no row for a prime that is expanded again.
            && !meter.is_traced()
    }

    /// Picks the cheapest missing cell of either side, and makes that side the growing one.
    fn choose_cell(&mut self) -> Option<(usize, Cell)> {
        let ours = self.side.cells.cheapest_missing(&self.other.cells, self.slack)?;
        let theirs = self.other.cells.cheapest_missing(&self.side.cells, self.slack)?;
        if ours.0 <= theirs.0 {
            return Some(ours);
        }
        std::mem::swap(&mut self.side, &mut self.other);
        Some(theirs)
    }

    /// The primes of earlier cells from which a step can enter `cell`, and what that step must add.
    fn seeds(&self, cell: Cell, meter: &mut Meter) -> Result<Vec<Seed>, Limit> {
        let sources = || self.side.cells.sources(cell);
        let count: usize = sources().map(|(_, primes)| primes.len()).sum();
        // Sorting takes a copy.
        self.hold(0, (2 * count * size_of::<Seed>()) as u64, meter)?;
        let mut seeds = Vec::with_capacity(count);
        seeds.extend(sources().flat_map(|(rise, primes)| primes.map(move |at| (at, rise))));
        // Primes that have come furthest are the likeliest to meet the other side.
        seeds.sort_by_key(|&(at, _)| Reverse(self.side.node(at).steps));
        Ok(seeds)
    }

    /// Finds the primes of `cell`, unless the best ladder is proved shortest on the way.
    fn fill(&mut self, cell: Cell, meter: &mut Meter) -> Result<(), Limit> {
        let seeds = self.seeds(cell, meter)?;
        let seed_bytes = size_of_val(&seeds[..]) as u64;
        let (mut seeds, mut first_new) = (seeds.into_iter(), self.side.cells.end());
        let mut chunks: Vec<Successors> = Vec::new();
        while !self.is_proved() {
            let end = (self.side.len() as u32).min(first_new + MAX_BATCH);
            let new = (first_new..end).map(|at| (at, Cell::default()));
            // Batches grow with the search: small ones notice a meeting sooner, large ones share better.
            let more_seeds =
                (self.side.len() / 32).clamp(8, 512).min(MAX_BATCH as usize - new.len());
            let batch = seeds.by_ref().take(more_seeds).chain(new);
            let jobs: Vec<Job> = batch.map(|(at, rise)| Job::new(&self.side, at, rise)).collect();
            first_new = end;
            if jobs.is_empty() && chunks.is_empty() {
                self.side.cells.fill(cell, end);
                break;
            }
            let waiting = chunks.iter().map(|found| found.primes.len()).sum();
            self.hold(waiting, seed_bytes, meter)?;
            chunks = self.store_and_expand(chunks, &jobs, cell);
            self.report(&jobs, &chunks, meter)?;
            for &(ours, theirs) in chunks.iter().flat_map(|found| &found.meetings) {
                let (ours, theirs) = (self.side.node(ours), self.other.node(theirs));
                self.meetings.add((&self.side, ours), (&self.other, theirs));
            }
        }
        self.hold(0, 0, meter)
    }

    /// Fails if the search, with so much more, would pass the memory limit.
    fn hold(&self, more_primes: usize, more_bytes: u64, meter: &mut Meter) -> Result<(), Limit> {
        let bytes = self.side.bytes_with(more_primes)
            + self.other.bytes_with(0)
            + self.meetings.bytes()
            + more_bytes;
        meter.hold_bytes(self.side.len() + self.other.len(), bytes)
    }

    fn store_and_expand(
        &mut self,
        chunks: Vec<Successors>,
        jobs: &[Job],
        cell: Cell,
    ) -> Vec<Successors> {
        let mut store = || chunks.iter().for_each(|found| self.side.insert(&found.primes));
        let expand = || {
            in_chunks(jobs, CHUNK, self.parallel, |jobs| {
                self.expander.expand(jobs, cell, &self.other)
            })
        };
        if self.parallel && jobs.len() > CHUNK {
            rayon::join(store, expand).1
        } else {
            store();
            expand()
        }
    }

    fn report(&self, jobs: &[Job], chunks: &[Successors], meter: &mut Meter) -> Result<(), Limit> {
        // A batch has its seeds first.
        let expanded = &jobs[jobs.partition_point(|job| !job.is_first())..];
        meter.budget.check_time()?;
        meter.stats.expanded += expanded.len() as u64;
        meter.stats.tested += chunks.iter().map(|found| found.tested).sum::<u64>();
        meter.check_limits()?;
        meter.stats.generated += chunks.iter().map(Successors::count).sum::<u64>();
        if !meter.is_traced() {
            return Ok(());
        }
        // Both lists are in the order of the jobs.
        let mut nodes = chunks.iter().flat_map(|found| &found.primes).peekable();
        let mut meetings = chunks.iter().flat_map(|found| &found.meetings).peekable();
        for job in jobs {
            let mut neighbours = Vec::new();
            while let Some(node) = nodes.next_if(|node| node.parent == job.position) {
                neighbours.push(node.prime);
            }
            while let Some(&(_, theirs)) = meetings.next_if(|meeting| meeting.0 == job.position) {
                neighbours.push(self.other.node(theirs).prime);
            }
            meter.record(|recorder| {
                if job.is_first() {
                    return recorder.expand(self.side.direction, job.prime, &neighbours);
                }
                recorder.resume(self.side.direction, job.prime, &neighbours);
                Ok(())
            })?;
        }
        Ok(())
    }
}

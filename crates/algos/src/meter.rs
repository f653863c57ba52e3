use primepath_core::{Graph, Neighbours};

use crate::budget::Budget;
use crate::trace::Direction;
use crate::{Limit, Options, Stats, Trace, Visit};

/// Expansions between two looks at the clock: a few milliseconds at most.
const TICK_INTERVAL: u64 = 128;

/// Anything that gives a prime's neighbours.
pub(crate) trait Source {
    fn neighbours(&self, prime: u64) -> Neighbours;

    /// The primality tests that one call of `neighbours` makes.
    fn tests(&self) -> u32;
}

impl Source for Graph {
    #[inline]
    fn neighbours(&self, prime: u64) -> Neighbours {
        Graph::neighbours(self, prime)
    }

    fn tests(&self) -> u32 {
        self.space().changes_per_number()
    }
}

/// The bookkeeping of one search: its counters, its limits and perhaps a trace.
///
/// The textbook solvers get their neighbours through [`expand`](Self::expand), so they all count in the
/// same way. `bae` finds its own, and reports to [`count`](Self::count).
pub(crate) struct Meter<'a> {
    pub budget: Budget<'a>,
    trace: Option<&'a mut Trace>,
    trace_bytes: u64,
    stats: Stats,
    /// The expansion at which to leave the fast path. Tracing sets it to the very next one, and so
    /// shares the clock's branch and costs nothing when off.
    checkpoint: u64,
}

impl<'a> Meter<'a> {
    pub fn start(options: &'a Options, trace: Option<&'a mut Trace>) -> Self {
        Self {
            budget: Budget::start(options),
            trace,
            trace_bytes: 0,
            stats: Stats::default(),
            checkpoint: 0,
        }
    }

    /// Gives the neighbours of `prime`, for the search that runs in `direction`.
    #[inline(always)]
    pub fn expand(
        &mut self,
        source: &impl Source,
        prime: u64,
        direction: Direction,
    ) -> Result<Neighbours, Limit> {
        if let Some(trace) = self.count(1, source.tests().into())? {
            trace.record(prime, direction.expansion());
            source.neighbours(prime).iter().for_each(|&next| trace.record(next, Visit::Seen));
        }
        Ok(source.neighbours(prime))
    }

    /// Counts work, and fails if the time is up. Gives the trace to record it in, if there is one.
    #[inline]
    pub fn count(&mut self, expanded: u64, tested: u64) -> Result<Option<&mut Trace>, Limit> {
        self.stats.expanded += expanded;
        self.stats.tested += tested;
        if self.stats.expanded < self.checkpoint { Ok(None) } else { self.at_checkpoint() }
    }

    #[cold]
    fn at_checkpoint(&mut self) -> Result<Option<&mut Trace>, Limit> {
        self.budget.tick("primes expanded", self.stats.expanded, None)?;
        match &self.trace {
            Some(trace) => self.trace_bytes = trace.bytes(),
            None => self.checkpoint = self.stats.expanded + TICK_INTERVAL,
        }
        Ok(self.trace.as_deref_mut())
    }

    /// Notes how many primes the solver holds, and fails if it may not take `bytes` for them.
    #[inline]
    pub fn hold(&mut self, primes: usize, bytes: u64) -> Result<(), Limit> {
        self.stats.stored = self.stats.stored.max(primes as u64);
        self.budget.check_memory(bytes + self.trace_bytes)
    }

    pub fn finish(self) -> Stats {
        Stats { time: self.budget.elapsed(), ..self.stats }
    }
}

use primepath_core::{Graph, Neighbours};

use super::trace::{Keeps, Recorder};
use super::{Direction, Stats, Trace};
use crate::limits::{Budget, Limit, Options, memory};

/// Expansions between two looks at the clock: a few milliseconds at most.
const TICK_INTERVAL: u64 = 128;

/// The bookkeeping of one search: its counters, its limits and perhaps a trace.
///
/// Once either method has failed, the answer is [`Stopped`](crate::Answer::Stopped), whatever the
/// search returns. A search that calls neither cannot be stopped.
pub struct Meter<'a> {
    pub(crate) budget: Budget<'a>,
    bytes_per_prime: usize,
    recorder: Option<Recorder<'a>>,
    trace_bytes: u64,
    pub(crate) stats: Stats,
    stopped: Option<Limit>,
    /// How a search in another process [failed](super::remote::fail).
    pub(super) complaint: Option<String>,
    /// The expansion at which to check the limits next.
    checkpoint: u64,
}

impl<'a> Meter<'a> {
    /// Gives the neighbours of `prime`, and counts that as one expansion in `direction`.
    ///
    /// # Errors
    /// If the time or the expansions are used up, or a trace has reached a limit.
    #[inline(always)]
    pub fn expand(
        &mut self,
        graph: &Graph,
        prime: u64,
        direction: Direction,
    ) -> Result<Neighbours, Limit> {
        self.count(1, graph.space().changes_per_number().into())?;
        let neighbours = graph.neighbours(prime);
        self.stats.generated += neighbours.len() as u64;
        if self.is_traced() {
            self.record(|recorder| recorder.expand(direction, prime, &neighbours))?;
        }
        Ok(neighbours)
    }

    /// Notes how many primes the search holds now. Call it after each expansion.
    ///
    /// # Errors
    /// If they would pass the memory limit, at the solver's
    /// [bytes for each](crate::Solver::with_bytes_per_prime).
    #[inline]
    pub fn hold(&mut self, primes: usize) -> Result<(), Limit> {
        self.hold_bytes(primes, memory::mixed_bytes(primes, self.bytes_per_prime))
    }

    pub(crate) fn start(
        options: &'a Options,
        bytes_per_prime: usize,
        recorder: Option<Recorder<'a>>,
    ) -> Self {
        Self {
            budget: Budget::start(options),
            bytes_per_prime,
            recorder,
            trace_bytes: 0,
            stats: Stats::default(),
            stopped: None,
            complaint: None,
            checkpoint: 0,
        }
    }

    /// [`hold`](Self::hold), for a search that knows its own size.
    #[inline]
    pub(crate) fn hold_bytes(&mut self, primes: usize, bytes: u64) -> Result<(), Limit> {
        self.stats.stored = self.stats.stored.max(primes as u64);
        self.budget.check_memory(bytes + self.trace_bytes).map_err(|limit| self.stop(limit))
    }

    pub(crate) const fn is_traced(&self) -> bool {
        self.recorder.is_some()
    }

    /// Tells the trace, if there is one, what the search remembers.
    pub(crate) fn describe(&mut self, keeps: impl FnOnce() -> Keeps) {
        if let Some(recorder) = &mut self.recorder {
            recorder.keeps = keeps();
        }
    }

    /// Counts work, and fails at the limit on time or on expansions.
    #[inline]
    pub(crate) fn count(&mut self, expanded: u64, tested: u64) -> Result<(), Limit> {
        self.stats.expanded += expanded;
        self.stats.tested += tested;
        if self.stats.expanded < self.checkpoint { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Limit> {
        let (expanded, limit) = (self.stats.expanded, self.budget.options.max_expansions);
        let ticked = self.budget.tick("primes expanded", expanded, None);
        let checked = if expanded > limit { Err(Limit::Expansions { limit }) } else { ticked };
        self.stopped.map_or(checked, Err).map_err(|limit| self.stop(limit))?;
        // An observer may be slow, so a traced search looks at the clock every time.
        if !self.is_traced() {
            self.checkpoint = (expanded + TICK_INTERVAL).min(limit.saturating_add(1));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn record(
        &mut self,
        write: impl FnOnce(&mut Recorder) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let written = write(recorder);
        self.trace_bytes = recorder.bytes();
        written.and(self.budget.check_memory(self.trace_bytes)).map_err(|limit| self.stop(limit))
    }

    #[cold]
    fn stop(&mut self, limit: Limit) -> Limit {
        *self.stopped.get_or_insert(limit)
    }

    /// Runs `work` with a meter of its own, while this one's clock stands still.
    pub(super) fn off_the_clock<T>(
        &mut self,
        work: impl FnOnce(Meter) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let before = self.budget.elapsed();
        let result = work(Meter::start(self.budget.options, self.bytes_per_prime, None));
        self.budget.set_elapsed(before);
        result.map_err(|limit| self.stop(limit))
    }

    /// The counters, the limit that was reached, if any, and the trace.
    pub(super) fn finish(self) -> (Stats, Option<Limit>, Option<Trace>) {
        (
            Stats { time: self.budget.elapsed(), ..self.stats },
            self.stopped,
            self.recorder.map(|recorder| recorder.trace),
        )
    }
}

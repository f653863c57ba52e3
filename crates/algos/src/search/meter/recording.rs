//! What a [`Meter`] tells the trace and the ledger. With no trace, the trace's part does nothing.

use primepath_core::Neighbours;

use super::Meter;
use crate::limits::Limit;
use crate::search::{Direction, Keeps};

impl Meter<'_> {
    pub(crate) const fn is_traced(&self) -> bool {
        self.recorder.is_some()
    }

    /// Shows an expansion to the ledger, which may hide a neighbour, and then to the trace.
    #[cold]
    pub(super) fn watch(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &mut Neighbours,
    ) -> Result<(), Limit> {
        if let Some(ledger) = &mut self.ledger {
            ledger.note(prime, neighbours);
        }
        self.record_expansion(direction, prime, neighbours)
    }

    /// Traces an expansion. Only a search that makes its own neighbours needs to call it.
    pub(crate) fn record_expansion(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &[u64],
    ) -> Result<(), Limit> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let recorded = recorder.expand(direction, prime, neighbours);
        // This comes second, so that a wait for the observer is not the search's last silence.
        if let Some(pace) = &mut self.pace {
            pace.tick();
        }
        recorded.map_err(|limit| self.stop(limit))?;
        self.check_trace_memory()
    }

    /// Traces more neighbours of a prime, for a search that expands a prime in parts.
    pub(crate) fn record_late_neighbours(
        &mut self,
        direction: Direction,
        prime: u64,
        neighbours: &[u64],
    ) -> Result<(), Limit> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        recorder.resume(direction, prime, neighbours);
        self.check_trace_memory()
    }

    /// Tells the trace which way to a prime the search remembers.
    pub(crate) fn describe(&mut self, keeps: impl FnOnce() -> Keeps) {
        if let Some(recorder) = &mut self.recorder {
            recorder.keeps = keeps();
        }
    }

    /// Tells the trace the values of a heuristic that it could not work out itself.
    pub(crate) fn note_estimates(&mut self, primes: &[u64], values: &[f64]) {
        if let Some(recorder) = &mut self.recorder {
            recorder.trace.estimates.extend(primes.iter().copied().zip(values.iter().copied()));
        }
    }

    fn check_trace_memory(&mut self) -> Result<(), Limit> {
        if let Some(recorder) = &self.recorder {
            self.trace_bytes = recorder.bytes();
        }
        self.budget.check_memory(self.trace_bytes).map_err(|limit| self.stop(limit))
    }
}

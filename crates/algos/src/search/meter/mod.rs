mod internal;
mod ledger;
mod stats;

use primepath_core::{Graph, Neighbours};

pub(crate) use self::ledger::Ledger;
pub use self::stats::Stats;
use super::trace::{Direction, Recorder};
use crate::limits::{Budget, Limit, Options, memory};

/// The bookkeeping of one search: its counters, its limits and perhaps a trace.
///
/// Once either method has failed, the answer is [`Stopped`](crate::Answer::Stopped), whatever the
/// search returns. A search that calls neither cannot be stopped.
pub struct Meter<'a> {
    pub(crate) budget: Budget<'a>,
    bytes_per_prime: usize,
    recorder: Option<Recorder<'a>>,
    trace_bytes: u64,
    /// Only a solver from outside has one.
    pub(super) ledger: Option<Ledger>,
    /// Whether there is a recorder or a ledger, so that one test serves for both.
    is_watched: bool,
    pub(crate) stats: Stats,
    stopped: Option<Limit>,
    /// The expansion at which to check the limits next.
    checkpoint: u64,
}

impl Meter<'_> {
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
        self.stats.expanded += 1;
        self.stats.tested += u64::from(graph.space().changes_per_number());
        self.check_limits()?;
        let mut neighbours = graph.neighbours(prime);
        self.stats.generated += neighbours.len() as u64;
        if self.is_watched {
            self.watch(direction, prime, &mut neighbours)?;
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

    /// The options of this search.
    pub const fn options(&self) -> &Options {
        self.budget.options
    }
}

//! The meter through which a search gets its neighbours.

mod checks;
mod ledger;
mod pace;
mod recording;
mod stats;

use primepath_core::{Graph, Neighbours};

pub(super) use self::ledger::Ledger;
use self::pace::Pace;
pub use self::stats::Stats;
use super::recorder::Recorder;
use super::{Direction, Trace};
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
    /// Only a recorded search has one, since it reads the clock at every expansion.
    pace: Option<Pace>,
    /// Only a solver from outside has one.
    ledger: Option<Ledger>,
    /// Whether there is a recorder or a ledger, so that one test serves for both.
    is_watched: bool,
    pub(crate) stats: Stats,
    /// The first limit that was reached.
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
    /// If they would exceed the memory limit, at the solver's
    /// [bytes for each](crate::Solver::with_bytes_per_prime).
    #[inline]
    pub fn hold(&mut self, primes: usize) -> Result<(), Limit> {
        self.hold_bytes(primes, memory::mixed_bytes(primes, self.bytes_per_prime))
    }

    /// The options of this search.
    pub const fn options(&self) -> &Options {
        self.budget.options
    }

    /// The prime that [`expand`](Self::expand) leaves out of every reply, as in a
    /// [probe](crate::Probe). It is for code that passes the replies on to a search and keeps
    /// copies of them, which are out of date when this changes.
    pub fn hidden_prime(&self) -> Option<u64> {
        self.ledger.as_ref()?.hidden
    }
}

/// What a meter holds at the end of its search.
pub(super) struct Readings {
    pub stats: Stats,
    /// The first limit that was reached, even if the search ignored it.
    pub stopped: Option<Limit>,
    pub trace: Option<Trace>,
    pub has_stalled: bool,
    /// The ledger, if there is one and it has every expansion.
    pub ledger: Option<Ledger>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(
        options: &'a Options,
        bytes_per_prime: usize,
        recorder: Option<Recorder<'a>>,
    ) -> Self {
        Self {
            budget: Budget::start(options),
            bytes_per_prime,
            is_watched: recorder.is_some(),
            pace: recorder.is_some().then(Pace::start),
            recorder,
            trace_bytes: 0,
            ledger: None,
            stats: Stats::default(),
            stopped: None,
            checkpoint: 0,
        }
    }

    /// Enters every expansion from now on in `ledger`.
    pub(super) fn set_ledger(&mut self, ledger: Ledger) {
        self.ledger = Some(ledger);
        self.is_watched = true;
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

    /// Stops the clock.
    pub(super) fn finish(self) -> Readings {
        let stats = Stats { time: self.budget.elapsed(), ..self.stats };
        Readings {
            stats,
            stopped: self.stopped,
            trace: self.recorder.map(|recorder| recorder.trace),
            has_stalled: self.pace.is_some_and(|pace| !pace.is_kept()),
            ledger: self.ledger.filter(|ledger| ledger.is_whole(stats.expanded)),
        }
    }
}

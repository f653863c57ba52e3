//! What the caller allows a search or a survey.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::Limit;
use super::threads::CORES;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;
type Cancel = Arc<dyn Fn() -> bool + Send + Sync>;

/// The limits of one search or survey, and who hears of its progress.
///
/// By default there is no time limit, memory is limited to [`DEFAULT_MAX_MEMORY`], and every core
/// is used where that pays. A search that holds only its path never reaches a limit on memory. So
/// until a limit on time or expansions is chosen, such a search is held to
/// [`MANY_EXPANSIONS`](Self::MANY_EXPANSIONS).
///
/// [`DEFAULT_MAX_MEMORY`]: Self::DEFAULT_MAX_MEMORY
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: u64,
    pub(crate) max_expansions: u64,
    /// The limit for a search that no limit on memory would end, until another is chosen.
    pub(crate) fallback_max_expansions: Option<u64>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) observer: Option<Observer>,
    pub(crate) cancel: Option<Cancel>,
    needs_fresh_state: bool,
    pub(crate) planned_pairs: Option<Arc<[(u64, u64)]>>,
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, for people to read: "primes expanded".
    pub unit: &'static str,
    /// The count so far.
    pub done: u64,
    /// The count at the end, if it is known.
    pub total: Option<u64>,
    /// The time since the computation began.
    pub elapsed: Duration,
    /// An estimate of the time left, where the work goes at an even pace.
    pub remaining: Option<Duration>,
}

/// Such as "7 of 500 searches".
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            Some(total) => write!(f, "{} of {total} {}", self.done, self.unit),
            None => write!(f, "{} {}", self.done, self.unit),
        }
    }
}

impl Options {
    /// 2 GiB.
    pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

    /// 10 million: a few seconds' work up to 6 digits, and a few minutes' at 19.
    pub const MANY_EXPANSIONS: u64 = 10_000_000;

    /// 10 seconds: a time for a search from outside, which may never end by itself.
    pub const PROGRAM_TIMEOUT: Duration = Duration::from_secs(10);

    /// The defaults.
    pub const fn new() -> Self {
        Self {
            timeout: None,
            max_memory: Self::DEFAULT_MAX_MEMORY,
            max_expansions: u64::MAX,
            fallback_max_expansions: Some(Self::MANY_EXPANSIONS),
            threads: None,
            observer: None,
            cancel: None,
            needs_fresh_state: false,
            planned_pairs: None,
        }
    }

    /// Stops with [`Limit::Time`] soon after `timeout`.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { fallback_max_expansions: None, ..self.with_default_timeout(timeout) }
    }

    /// The same for a time that the user did not choose, so a search that holds only its path keeps
    /// its limit on expansions.
    pub fn with_default_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops with [`Limit::Memory`] rather than hold more than `bytes`.
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Stops a search with [`Limit::Expansions`] if it expands more primes
    /// than this. Unlike a time limit, that gives the same result on every machine.
    pub fn with_max_expansions(self, expansions: u64) -> Self {
        Self { max_expansions: expansions, fallback_max_expansions: None, ..self }
    }

    /// Uses at most this many threads. No result depends on the number.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads.min(*CORES)), ..self }
    }

    /// Calls `observer` as the work goes on: often, and from any thread, so it should be quick.
    pub fn with_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Stops with [`Limit::Cancelled`] soon after `cancel` gives `true`. It too is called often,
    /// and from any thread. While a pool does the work, the caller's thread calls it as well, for
    /// an event that only that thread can see.
    pub fn with_cancel(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(cancel)), ..self }
    }

    /// Has a solver that [can keep state](crate::search::Capabilities::can_keep_state) forget it
    /// before it searches: a program gets a new process. The audit tries a failure again in this
    /// way.
    pub fn with_fresh_state(self) -> Self {
        Self { needs_fresh_state: true, planned_pairs: None, ..self }
    }

    /// Whether a solver must [forget its state](Self::with_fresh_state) before it searches.
    pub const fn needs_fresh_state(&self) -> bool {
        self.needs_fresh_state
    }

    /// The pairs that the caller is going through in this order, if it has said. A solver that
    /// keeps its state may work ahead on them while its earlier answers are checked.
    pub fn planned_pairs(&self) -> &[(u64, u64)] {
        self.planned_pairs.as_deref().unwrap_or_default()
    }

    /// The time limit, if there is one.
    pub const fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    pub(crate) fn check_cancel(&self) -> Result<(), Limit> {
        match &self.cancel {
            Some(cancel) if cancel() => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }

    /// For a search that is part of larger work, which reports its own progress.
    pub(crate) fn unobserved(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .field("max_expansions", &self.max_expansions)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::Limit;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The limits of one search or survey, and who hears of its progress.
///
/// By default there is no time limit, memory is limited to [`DEFAULT_MAX_MEMORY`], and every core
/// is used where that pays. No limit on memory stops `ida` or `iddfs`, so until a limit on time or
/// expansions is set, those two are held to [`MANY_EXPANSIONS`](Self::MANY_EXPANSIONS).
///
/// [`DEFAULT_MAX_MEMORY`]: Self::DEFAULT_MAX_MEMORY
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: u64,
    pub(crate) max_expansions: u64,
    pub(crate) max_deepening: Option<u64>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) observer: Option<Observer>,
    pub(crate) cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    reuses_processes: bool,
    pub(crate) upcoming: Option<Arc<[(u64, u64)]>>,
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

impl Options {
    /// 2 GiB.
    pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

    /// 10 million: a few seconds' work up to 6 digits, and a few minutes' at 19.
    pub const MANY_EXPANSIONS: u64 = 10_000_000;

    /// 5 seconds: a time for each of several solvers, so that the slow ones do not keep the rest waiting.
    pub const SHARED_TIMEOUT: Duration = Duration::from_secs(5);

    /// 10 seconds: a time for a search that may never end, as in somebody's program or in an audit.
    pub const PROGRAM_TIMEOUT: Duration = Duration::from_secs(10);

    /// The defaults.
    pub const fn new() -> Self {
        Self {
            timeout: None,
            max_memory: Self::DEFAULT_MAX_MEMORY,
            max_expansions: u64::MAX,
            max_deepening: Some(Self::MANY_EXPANSIONS),
            threads: None,
            observer: None,
            cancel: None,
            reuses_processes: false,
            upcoming: None,
        }
    }

    /// Stops with [`Limit::Time`] soon after `timeout`.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { max_deepening: None, ..self.with_default_timeout(timeout) }
    }

    /// The same for a time that the user did not choose, so that `ida` and `iddfs` keep their limit on expansions.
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
        Self { max_expansions: expansions, max_deepening: None, ..self }
    }

    /// Uses at most this many threads. No result depends on the number.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `observer` as the work goes on: often, and from any thread, so it should be quick.
    pub fn with_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Stops with [`Limit::Cancelled`] soon after `cancel` gives `true`. It too is called often, and from any thread.
    /// While a pool does the work, the caller's thread calls it as well, for an event that only that thread can see.
    pub fn with_cancel(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(cancel)), ..self }
    }

    /// Lets a solver [in another process](crate::Solver::in_another_process) keep that process between
    /// searches. That is far quicker, but what it remembers may lower its counts.
    pub fn with_reused_processes(self, reuses_processes: bool) -> Self {
        Self { reuses_processes, ..self }
    }

    /// Whether a process may be [kept](Self::with_reused_processes).
    pub const fn reuses_processes(&self) -> bool {
        self.reuses_processes
    }

    /// The pairs that an audit is searching in this order, if it knows them. A process that is kept may
    /// run ahead through them while its earlier answers are checked.
    pub fn upcoming(&self) -> &[(u64, u64)] {
        self.upcoming.as_deref().filter(|_| self.reuses_processes).unwrap_or_default()
    }

    /// The time limit, if there is one.
    pub const fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    pub(crate) fn check_cancel(&self) -> Result<(), Limit> {
        if self.cancel.as_ref().is_some_and(|cancel| cancel()) {
            Err(Limit::Cancelled)
        } else {
            Ok(())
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

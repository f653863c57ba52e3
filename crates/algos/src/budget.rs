use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Limit, Options, Progress};

/// A pool for each thread count up to the number of cores, started on first use.
static POOLS: LazyLock<Vec<OnceLock<Option<ThreadPool>>>> = LazyLock::new(|| {
    (0..available_parallelism().map_or(1, NonZeroUsize::get)).map(|_| OnceLock::new()).collect()
});

/// [`Options`] with the clock running. Any thread may consult it.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    options: &'a Options,
    started: Instant,
}

impl<'a> Budget<'a> {
    pub fn start(options: &'a Options) -> Self {
        Self { options, started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Reports progress, and fails if the time is up.
    pub fn tick(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<(), Limit> {
        if let Some(observer) = &self.options.observer {
            observer(&Progress { unit, done, total, elapsed: self.elapsed() });
        }
        self.check_time()
    }

    pub fn check_time(&self) -> Result<(), Limit> {
        match self.options.timeout {
            Some(limit) if self.elapsed() >= limit => Err(Limit::Time { limit }),
            _ => Ok(()),
        }
    }

    /// Fails if growing work may not hold `bytes`.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<(), Limit> {
        let limit = self.options.max_memory;
        if bytes <= limit { Ok(()) } else { Err(Limit::Memory { limit, needed: None }) }
    }

    /// Fails, saying what is needed, if work of a known size cannot have that much memory.
    pub fn reserve_memory(&self, needed: u64) -> Result<(), Limit> {
        let limit = self.options.max_memory;
        if needed > limit {
            return Err(Limit::Memory { limit, needed: Some(needed) });
        }
        // Asking now, without touching it, turns an abort later into an error.
        let mut trial: Vec<u8> = Vec::new();
        let granted =
            usize::try_from(needed).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
        std::hint::black_box(trial);
        if granted { Ok(()) } else { Err(Limit::Machine { needed }) }
    }

    pub fn threads(&self) -> usize {
        self.options.threads.map_or(POOLS.len(), |threads| threads.get().min(POOLS.len()))
    }

    /// Runs `work` where its parallel iterators get the allowed number of threads.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let threads = self.threads();
        let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match POOLS[threads - 1].get_or_init(start) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

//! Pools of threads, so that the caller's global pool is left alone.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Options;

/// A pool for each thread count up to the number of cores, started on first use.
static POOLS: LazyLock<Vec<OnceLock<Option<ThreadPool>>>> = LazyLock::new(|| {
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    (0..cores).map(|_| OnceLock::new()).collect()
});

impl Options {
    /// The most threads that are both allowed and useful.
    pub fn threads(&self) -> usize {
        self.threads.map_or(POOLS.len(), |threads| threads.get().min(POOLS.len()))
    }
}

/// Runs `work` where its parallel iterators get the allowed number of threads.
pub(crate) fn in_pool<T: Send>(options: &Options, work: impl FnOnce() -> T + Send) -> T {
    let threads = options.threads();
    let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
    match POOLS[threads - 1].get_or_init(start) {
        Some(pool) => pool.install(work),
        None => {
            // No thread can be had. Outside any pool rayon would try again and panic, so the
            // calling thread becomes a pool of one, for good.
            if rayon::current_thread_index().is_none() {
                std::mem::forget(
                    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build(),
                );
            }
            work()
        }
    }
}

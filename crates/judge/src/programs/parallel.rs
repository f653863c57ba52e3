//! Work on several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::lock;

/// Does `work` for each index below `count`, and hands each result to `take` once those before it have
/// been taken. It starts no more work after `take` has failed.
pub fn in_order<T: Send, E: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
    take: impl FnMut(usize, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (next, shared) = (AtomicUsize::new(0), Mutex::new((take, BTreeMap::new(), 0, Ok(()))));
    let worker = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            let done = work(index);
            let (take, early, due, result) = &mut *lock(&shared);
            early.insert(index, done);
            while result.is_ok()
                && let Some(done) = early.remove(due)
            {
                *result = take(*due, done);
                *due += 1;
            }
            if result.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            // If no thread can be had, this one does all the work.
            _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    std::mem::replace(&mut lock(&shared).3, Ok(()))
}

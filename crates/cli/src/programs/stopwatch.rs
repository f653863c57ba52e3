//! Decides when a run has had its time. Waiting for a core on a busy machine does not count.

use std::iter::successors;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Long enough for a program on a crowded machine to get a turn.
const INTERVAL: Duration = Duration::from_millis(500);
/// A program that has had less than this share of a core is taken to be asleep.
const LEAST_SHARE: f64 = 0.05;

pub struct Stopwatch {
    process: Pid,
    limit: Duration,
    started: Instant,
    next_look: Duration,
    /// The CPU time at the last look.
    pub cpu: Duration,
}

impl Stopwatch {
    pub fn start(process: u32, limit: Duration) -> Self {
        let (process, next_look) = (Pid::from_u32(process), limit - interval(limit));
        Self { process, limit, started: Instant::now(), next_look, cpu: Duration::ZERO }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the limit has passed on the clock, and the program has used that much CPU time or is asleep.
    pub fn is_up(&mut self) -> bool {
        let elapsed = self.elapsed();
        if elapsed < self.next_look {
            return false;
        }
        let before = std::mem::replace(&mut self.cpu, cpu_time(self.process));
        self.next_look = self.elapsed() + interval(self.limit);
        elapsed >= self.limit && (self.cpu >= self.limit || is_asleep(before, self.cpu, elapsed))
    }
}

/// From its CPU time at the last two looks.
fn is_asleep(before: Duration, now: Duration, elapsed: Duration) -> bool {
    now == before || now < elapsed.mul_f64(LEAST_SHARE)
}

fn interval(limit: Duration) -> Duration {
    INTERVAL.min(limit / 2)
}

/// Of a running process and its descendants, since a script may leave the work to a child.
fn cpu_time(root: Pid) -> Duration {
    let (mut system, cpu) = (System::new(), ProcessRefreshKind::nothing().with_cpu());
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, cpu.without_tasks());
    let mut milliseconds = 0;
    for (&id, process) in system.processes() {
        // Windows reuses the id of a dead parent, so the chain may be a circle.
        let mut ancestors = successors(Some(id), |&id| system.process(id)?.parent()).take(16);
        if ancestors.any(|id| id == root) {
            milliseconds += process.accumulated_cpu_time();
        }
    }
    Duration::from_millis(milliseconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_sleeps_count_as_sleep_and_a_crowded_machine_does_not() {
        let after_ten_seconds = |before, now| {
            let [before, now] = [before, now].map(Duration::from_millis);
            is_asleep(before, now, Duration::from_secs(10))
        };
        assert!(after_ten_seconds(3000, 3000), "blocked after some work");
        assert!(after_ten_seconds(190, 200), "a loop of short sleeps");
        assert!(!after_ten_seconds(1425, 1500), "one of thirteen on two cores");
    }
}

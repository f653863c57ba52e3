//! A running program with all its descendants: what they use, and the end of them all.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::io;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use self::system::Family;
use super::stopwatch::{Load, Overrun, Stopwatch};

/// The least time between two looks. A program can fill some tens of megabytes in it.
const LOOK_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub elapsed: Duration,
    pub cpu: Duration,
    pub peak_bytes: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed.max(other.elapsed),
            cpu: self.cpu.max(other.cpu),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }
}

pub struct Tree {
    pub child: Child,
    family: Family,
    max_memory: u64,
    stopwatch: Option<Stopwatch>,
    started: Instant,
    next_look: Instant,
    /// As of the last look.
    cpu: Duration,
    peak_bytes: u64,
}

impl Tree {
    /// `folder` is the program's `TMPDIR`, if it has one of its own.
    pub fn start(
        spawn: impl FnOnce() -> io::Result<Child>,
        folder: Option<&Path>,
        max_memory: u64,
    ) -> io::Result<Self> {
        let (child, family) = Family::start(spawn, folder)?;
        let (started, (stopwatch, cpu, peak_bytes)) = (Instant::now(), Default::default());
        let next_look = started + LOOK_INTERVAL;
        Ok(Self { child, family, max_memory, stopwatch, started, next_look, cpu, peak_bytes })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Gives it so much time from now on, or stops timing it.
    pub fn allow(&mut self, timeout: Option<Duration>) {
        self.stopwatch = timeout.map(|limit| Stopwatch::start(limit, self.cpu));
    }

    /// The limit that it has passed. It looks only now and then, so this may be asked often.
    pub fn overrun(&mut self) -> Option<Overrun> {
        let now = Instant::now();
        if now < self.next_look {
            return None;
        }
        let load: Load = self.family.load(self.max_memory);
        // A look takes longer on a machine with many processes, and should leave the core mostly free.
        self.next_look = Instant::now() + LOOK_INTERVAL.max(4 * now.elapsed());
        (self.cpu, self.peak_bytes) = (self.cpu.max(load.cpu), self.peak_bytes.max(load.bytes));
        if load.bytes > self.max_memory {
            return Some(Overrun::Memory);
        }
        self.stopwatch.as_mut()?.overrun(Load { cpu: self.cpu, ..load })
    }

    /// Leaves it unreaped, so that its use of time and memory can still be read.
    #[cfg(unix)]
    pub fn has_ended(&mut self) -> bool {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    #[cfg(not(unix))]
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Ends whatever still runs.
    pub fn end(mut self) -> io::Result<(ExitStatus, Usage)> {
        let elapsed = self.elapsed();
        // Each kill fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        let waited = self.child.wait4();
        self.family.end_the_rest();
        let ResUse { status, rusage } = waited?;
        // The system's figures lack the children that we killed, and ours lack the last moments.
        let cpu = self.cpu.max(rusage.utime + rusage.stime);
        let peak_bytes = self.peak_bytes.max(system::own_peak(rusage.maxrss, self.max_memory));
        Ok((status, Usage { elapsed, cpu, peak_bytes }))
    }
}

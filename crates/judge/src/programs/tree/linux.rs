//! A program's descendants, from `/proc`. We adopt the orphans, so that none can slip away.

use std::io;
use std::process::Child;
use std::time::Duration;

use procfs::process::{Process, Stat, all_processes};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

use crate::programs::stopwatch::Load;

pub struct Family {
    /// When the program started, in ticks, and then its id. A child of ours from before that is
    /// somebody else's, such as the `tee` of `primepath … > >(tee log)`.
    first: (u64, i32),
}

impl Family {
    pub fn start(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<(Child, Self)> {
        _ = set_child_subreaper(Some(getpid()));
        let mut child = spawn()?;
        match Process::new(child.id() as i32).and_then(|process| process.stat()) {
            Ok(stat) => Ok((child, Self { first: (stat.starttime, stat.pid) })),
            Err(error) => {
                _ = child.kill().and_then(|()| child.wait());
                Err(io::Error::other(format!("its use of time and memory cannot be read: {error}")))
            }
        }
    }

    pub fn load(&mut self, max_memory: u64) -> Load {
        let (mut members, mut others) = self.ours_and_others();
        let mut next = 0;
        while let Some(parent) = members.get(next).map(|member| member.pid) {
            members.extend(others.extract_if(.., |other| other.ppid == parent));
            next += 1;
        }
        // A parent's figures hold those of the children that it has waited for.
        let ticks = |it: &Stat| it.utime + it.stime + (it.cutime + it.cstime) as u64;
        let ticks: u64 = members.iter().map(ticks).sum();
        let mut bytes = members.iter().map(resident).sum();
        // Forked children share most of their pages. Counting those once is slow, so it is left until it matters.
        if bytes > max_memory && members.len() > 1 {
            bytes = members.iter().map(|it| share(it.pid).unwrap_or(0)).sum();
        }
        Load {
            cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
            bytes,
            is_runnable: members.iter().any(|member| member.state == 'R'),
        }
    }

    /// Call it once the program itself is reaped. Each orphan that is ended hands us its own children.
    pub fn end_the_rest(self) {
        let any = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while !matches!(waitid(WaitId::All, any), Err(Errno::CHILD)) {
            let orphans =
                self.ours_and_others().0.into_iter().filter_map(|it| Pid::from_raw(it.pid));
            let killed: Vec<Pid> =
                orphans.filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for orphan in killed {
                _ = waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }

    /// The processes from the program's start on: our own children, and the rest.
    fn ours_and_others(&self) -> (Vec<Stat>, Vec<Stat>) {
        let all = all_processes().into_iter().flatten().filter_map(|it| it.ok()?.stat().ok());
        let us = std::process::id() as i32;
        all.filter(|it| (it.starttime, it.pid) >= self.first).partition(|it| it.ppid == us)
    }
}

fn resident(process: &Stat) -> u64 {
    process.rss * procfs::page_size()
}

/// Its resident bytes, with each page divided among the processes that share it.
fn share(process: i32) -> Option<u64> {
    let rollup = Process::new(process).ok()?.smaps_rollup().ok()?.memory_map_rollup;
    rollup.0.first()?.extension.map.get("Pss").copied()
}

/// A child's peak starts at that of its parent, and ours must not put a program over its limit.
pub fn own_peak(reported: u64, max_memory: u64) -> u64 {
    let ours = || Some(Process::myself().ok()?.status().ok()?.vmhwm? * 1024);
    // The kernel counts pages in batches, so the two figures may differ by a little.
    let may_be_ours = || ours().is_none_or(|ours| reported <= ours + (1 << 20));
    if reported > max_memory && may_be_ours() { 0 } else { reported }
}

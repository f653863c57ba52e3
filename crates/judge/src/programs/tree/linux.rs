//! A program's descendants, from `/proc`. We adopt the orphans, so that none can slip away.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use procfs::process::{Process, Stat};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

use crate::programs::lock;
use crate::programs::stopwatch::Load;

/// The id and the folder of each program that is running. An orphan shows whose it is by its process
/// group, or by the `TMPDIR` that it inherited.
static RUNNING: Mutex<Vec<(i32, Option<PathBuf>)>> = Mutex::new(Vec::new());

pub struct Family {
    /// When the program started, in ticks, and then its id. A child of ours from before that is
    /// somebody else's, such as the `tee` of `primepath … > >(tee log)`.
    first: (u64, i32),
    /// The processes that were older than that at the last look, and need not be read again.
    older: HashSet<i32>,
}

impl Family {
    pub fn start(
        spawn: impl FnOnce() -> io::Result<Child>,
        folder: Option<&Path>,
    ) -> io::Result<(Child, Self)> {
        _ = set_child_subreaper(Some(getpid()));
        // Until it is listed, another family would take it for an orphan.
        let mut running = lock(&RUNNING);
        let mut child = spawn()?;
        match Process::new(child.id() as i32).and_then(|process| process.stat()) {
            Ok(stat) => {
                running.push((stat.pid, folder.map(Path::to_owned)));
                Ok((child, Self { first: (stat.starttime, stat.pid), older: HashSet::new() }))
            }
            Err(error) => {
                _ = child.kill().and_then(|()| child.wait());
                Err(io::Error::other(format!("its use of time and memory cannot be read: {error}")))
            }
        }
    }

    pub fn load(&mut self, max_memory: u64) -> Load {
        let Processes { ours: mut members, strays, mut others } = self.processes();
        // Nobody can be charged for these, so they may not run.
        strays.iter().for_each(|stray| _ = kill(stray));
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
    pub fn end_the_rest(mut self) {
        let any = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while !matches!(waitid(WaitId::All, any), Err(Errno::CHILD)) {
            let Processes { ours, strays, .. } = self.processes();
            let killed: Vec<Pid> = ours.iter().chain(&strays).filter_map(kill).collect();
            if killed.is_empty() {
                return;
            }
            for orphan in killed {
                _ = waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }

    fn processes(&mut self) -> Processes {
        let (running, us, root) = (lock(&RUNNING), std::process::id() as i32, self.first.1);
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all = HashSet::<i32>::from_iter(
            entries.filter_map(|it| it.file_name().to_str()?.parse().ok()),
        );
        self.older.retain(|id| all.contains(id));
        let mut processes = Processes::default();
        for id in &all - &self.older {
            let Ok(process) = Process::new(id).and_then(|it| it.stat()) else { continue };
            if (process.starttime, id) < self.first {
                self.older.insert(id);
                continue;
            } else if process.ppid != us {
                processes.others.push(process);
                continue;
            }
            match owners(&running, &process)[..] {
                [] if running.len() == 1 => processes.ours.push(process),
                [] => processes.strays.push(process),
                ref owners if owners.contains(&root) => processes.ours.push(process),
                _ => {}
            }
        }
        processes
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        lock(&RUNNING).retain(|&(root, _)| root != self.first.1);
    }
}

/// The processes from a program's start on.
#[derive(Default)]
struct Processes {
    /// Our children that are this program, or its orphans.
    ours: Vec<Stat>,
    /// Our children that have hidden whose they are, while several programs run.
    strays: Vec<Stat>,
    /// Those that are no children of ours.
    others: Vec<Stat>,
}

/// The running programs that a child of ours may belong to.
fn owners(running: &[(i32, Option<PathBuf>)], child: &Stat) -> Vec<i32> {
    if let Some(&(root, _)) =
        running.iter().find(|it| it.0 == child.pid).or(running.iter().find(|it| it.0 == child.pgrp))
    {
        return vec![root];
    }
    let environment = Process::new(child.pid).and_then(|it| it.environ()).unwrap_or_default();
    let Some(folder) = environment.get(OsStr::new("TMPDIR")).map(Path::new) else {
        return Vec::new();
    };
    running.iter().filter(|it| it.1.as_deref() == Some(folder)).map(|it| it.0).collect()
}

fn kill(process: &Stat) -> Option<Pid> {
    Pid::from_raw(process.pid).filter(|&id| kill_process(id, Signal::KILL).is_ok())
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

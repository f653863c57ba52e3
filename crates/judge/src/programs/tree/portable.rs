//! A program's descendants on Windows and macOS, as far as they are seen while they run.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::programs::stopwatch::Load;

pub struct Family {
    root: Pid,
    system: System,
    /// Each member by its id and its start, since ids are reused, with its last known CPU milliseconds.
    seen: HashMap<(Pid, u64), u64>,
}

impl Family {
    pub fn start(
        spawn: impl FnOnce() -> io::Result<Child>,
        _folder: Option<&Path>,
    ) -> io::Result<(Child, Self)> {
        let child = spawn()?;
        let root = Pid::from_u32(child.id());
        Ok((child, Self { root, system: System::new(), seen: HashMap::new() }))
    }

    pub fn load(&mut self, _max_memory: u64) -> Load {
        let members = refresh(&mut self.system, Some(self.root), &self.seen);
        self.seen.extend(members.iter().map(|&it| (key(it), it.accumulated_cpu_time())));
        Load {
            cpu: Duration::from_millis(self.seen.values().sum()),
            bytes: members.iter().map(|member| member.memory()).sum(),
            is_runnable: false,
        }
    }

    pub fn end_the_rest(mut self) {
        if self.seen.keys().any(|&(id, _)| id != self.root) {
            for member in refresh(&mut self.system, None, &self.seen) {
                member.kill();
            }
        }
    }
}

/// The root, the members that were seen before, and their descendants.
fn refresh<'a>(
    system: &'a mut System,
    root: Option<Pid>,
    seen: &HashMap<(Pid, u64), u64>,
) -> Vec<&'a Process> {
    let figures = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
    let is_known = |it: &&Process| Some(it.pid()) == root || seen.contains_key(&key(it));
    let (mut members, mut others): (Vec<_>, Vec<_>) =
        system.processes().values().partition(is_known);
    let mut next = 0;
    while let Some((id, start)) = members.get(next).copied().map(key) {
        // On Windows, an older process may name as its parent a dead one that had this id.
        members.extend(
            others.extract_if(.., |it| it.parent() == Some(id) && it.start_time() >= start),
        );
        next += 1;
    }
    members
}

fn key(process: &Process) -> (Pid, u64) {
    (process.pid(), process.start_time())
}

/// Here a child's peak is its own.
pub const fn own_peak(reported: u64, _max_memory: u64) -> u64 {
    reported
}

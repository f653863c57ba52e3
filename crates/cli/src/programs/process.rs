//! Runs a program once. It may hang, flood its output or leave children, and none of that outlasts us.
//!
//! Its three streams are nameless files, as at a judge, so that no thread has to serve them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use wait4::{ResUse, Wait4};

use super::language::OTHER_LANGUAGE;
use super::stopwatch::Stopwatch;
use super::{Halt, interrupt};

/// Far more than a hundred answers take.
pub const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// Anything that turns an input into an output.
pub trait Program {
    fn run(&self, input: &str, timeout: Duration) -> Result<Run, Halt>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
}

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

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }
}

/// A program and its arguments. No shell reads them.
pub struct Process {
    pub words: Vec<OsString>,
    /// Where it runs, if not where we do.
    pub folder: Option<PathBuf>,
}

impl Program for Process {
    fn run(&self, input: &str, timeout: Duration) -> Result<Run, Halt> {
        interrupt::check()?;
        let run = self.start_and_wait(input, timeout).map_err(|error| self.cannot_start(&error))?;
        interrupt::check().map(|()| run)
    }
}

impl Process {
    /// It gets a process group of its own, so that Ctrl-C reaches only us, and its children can be ended with it.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            // Its temporary files then go when the folder does, even if it is killed.
            command.current_dir(folder).envs(["TMPDIR", "TMP"].map(|name| (name, folder)));
        }
        #[cfg(unix)]
        {
            raise_stack_limit();
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        command
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> Halt {
        let program = self.words[0].to_string_lossy();
        let path = Path::new(&self.words[0]);
        let advice = if self.folder.is_some() {
            String::new()
        } else if path.is_file() && !is_executable(path) {
            format!("; it is not executable. If it is a source file: {OTHER_LANGUAGE}")
        } else if program.contains(' ') {
            "; no shell is used, so do not quote the command as a whole".to_owned()
        } else if path.is_file() && !program.contains('/') {
            format!("; did you mean ./{program}?")
        } else {
            String::new()
        };
        Halt::CannotRun(format!("cannot start {program}: {error}{advice}"))
    }

    fn start_and_wait(&self, input: &str, timeout: Duration) -> io::Result<Run> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = self.command();
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let mut child = command.spawn()?;
        let mut watch = Stopwatch::start(child.id(), timeout);
        let is_full = |file: &File| file.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT_BYTES);
        let cut_short = loop {
            if is_full(&stdout) {
                break Some(End::Flooded);
            } else if has_ended(&mut child) {
                break None;
            } else if watch.is_up() || interrupt::check().is_err() {
                break Some(End::TimedOut);
            } else if is_full(&stderr) {
                _ = stderr.set_len(MAX_OUTPUT_BYTES);
            }
            // Short at first, since most runs take a millisecond.
            std::thread::sleep(
                (watch.elapsed() / 8).clamp(Duration::from_micros(50), Duration::from_millis(10)),
            );
        };
        let elapsed = watch.elapsed();
        kill_with_children(&mut child);
        let ResUse { status, rusage } = child.wait4()?;
        // Children that we killed are in the stopwatch's figure alone.
        let cpu = watch.cpu.max(rusage.utime + rusage.stime);
        Ok(Run {
            end: cut_short.unwrap_or(End::Exited(status)),
            stdout: start_of(stdout)?,
            stderr: start_of(stderr)?,
            usage: Usage { elapsed, cpu, peak_bytes: rusage.maxrss },
        })
    }
}

/// Raises our own limit, which programs inherit.
#[cfg(unix)]
fn raise_stack_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    let wanted = super::language::STACK_BYTES.min(maximum.unwrap_or(u64::MAX));
    _ = setrlimit(Resource::Stack, Rlimit { current: current.map(|now| now.max(wanted)), maximum });
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| {
        file.is_file() && std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0
    });
    #[cfg(not(unix))]
    path.extension().is_some_and(|end| end == "exe")
}

fn start_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Leaves it unreaped, so that its use of time and memory can still be read.
#[cfg(unix)]
pub(super) fn has_ended(child: &mut Child) -> bool {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(WaitId::Pid(Pid::from_child(child)), options), Ok(None))
}

#[cfg(not(unix))]
pub(super) fn has_ended(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

/// Each call fails only if there is nothing left to end.
pub(super) fn kill_with_children(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
}

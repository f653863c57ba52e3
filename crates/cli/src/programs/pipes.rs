//! A program that keeps running, and the pipes to it.
//!
//! Reads and writes block, which is quickest. Another thread frees them by [ending](Pipes::end) the program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::process::{Process, has_ended, kill_with_children};
use super::{Halt, lock};

/// Room for the ladder of a depth-first search through millions of primes.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// A program has this long to end by itself, once its input has.
const GRACE: Duration = Duration::from_millis(200);
const MAX_STDERR_BYTES: u64 = 16 << 20;
const SHOWN_BYTES: u64 = 4096;
const SHOWN_LINES: usize = 12;

pub struct Pipes {
    child: Mutex<Option<Child>>,
    status: OnceLock<Option<ExitStatus>>,
    /// The length of its standard error before we ended it. What follows is about that, and no help.
    own_stderr: AtomicU64,
    stdin: Mutex<Option<ChildStdin>>,
    stdout: Mutex<BufReader<ChildStdout>>,
    stderr: File,
}

impl Pipes {
    pub fn start(process: &Process) -> Result<Self, Halt> {
        let stderr = tempfile::tempfile()?;
        let mut command = process.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        let mut child = command.spawn().map_err(|error| process.cannot_start(&error))?;
        let stdout = BufReader::new(child.stdout.take().expect("it was asked for"));
        let stdin = Mutex::new(child.stdin.take());
        let (status, own_stderr) = Default::default();
        Ok(Self {
            child: Mutex::new(Some(child)),
            status,
            own_stderr,
            stdin,
            stdout: stdout.into(),
            stderr,
        })
    }

    /// If the program has ended, the next read shows that.
    pub fn write(&self, line: &str) {
        if let Some(stdin) = &mut *lock(&self.stdin) {
            _ = stdin.write_all(line.as_bytes());
        }
    }

    /// The next line, which is empty only at the end of its output.
    pub fn read(&self) -> String {
        let mut line = Vec::new();
        _ = (&mut *lock(&self.stdout)).take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }

    /// Closes its input, and then ends it and its children. Gives its status if it ended by itself.
    pub fn end(&self) -> Option<ExitStatus> {
        *self.status.get_or_init(|| {
            let mut child = lock(&self.child).take()?;
            self.own_stderr.store(self.stderr_bytes(), Ordering::Relaxed);
            // A write that is blocked holds the lock, and only the kill frees it.
            drop(self.stdin.try_lock().map(|mut stdin| stdin.take()));
            let started = Instant::now();
            while !has_ended(&mut child) && started.elapsed() < GRACE {
                std::thread::sleep(Duration::from_millis(1));
            }
            let ended_by_itself = has_ended(&mut child);
            kill_with_children(&mut child);
            child.wait().ok().filter(|_| ended_by_itself)
        })
    }

    /// A child of its own may hold its output open, so the end of that is no sure sign.
    pub fn has_ended(&self) -> bool {
        lock(&self.child).as_mut().is_none_or(has_ended)
    }

    /// Keeps its standard error from filling the disk. Only the end of it is ever shown.
    pub fn trim_stderr(&self) -> io::Result<()> {
        let (mut file, length) = (&self.stderr, self.stderr_bytes());
        if length > MAX_STDERR_BYTES {
            let tail = self.stderr_before(length)?;
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(&tail)?;
        }
        Ok(())
    }

    fn stderr_bytes(&self) -> u64 {
        self.stderr.metadata().map_or(0, |file| file.len())
    }

    fn stderr_before(&self, end: u64) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (&self.stderr, Vec::new());
        let start = file.seek(io::SeekFrom::Start(end.saturating_sub(SHOWN_BYTES)))?;
        file.take(end - start).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The end of its standard error, to follow a message. Call it once the program has ended.
    pub fn last_words(&self) -> io::Result<String> {
        let bytes = self.stderr_before(self.own_stderr.load(Ordering::Relaxed))?;
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let mut shown =
            String::from(if lines.is_empty() { "" } else { "\nIts standard error ends:" });
        for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
            shown += &format!("\n  {line:.160}");
        }
        Ok(shown)
    }
}

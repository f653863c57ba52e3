//! The built binary: its output and its exit codes.

mod batch;
#[cfg(target_os = "linux")]
mod cards;
mod check;
#[cfg(target_os = "linux")]
mod class;
mod compare;
#[cfg(target_os = "linux")]
mod declared;
#[cfg(unix)]
mod docs;
#[cfg(target_os = "linux")]
mod fairness;
#[cfg(target_os = "linux")]
mod functions;
#[cfg(target_os = "linux")]
mod harm;
mod hobbyist;
#[cfg(target_os = "linux")]
mod judges;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod memory;
mod one_ladder;
mod outsiders;
mod pairs;
mod pictures;
#[cfg(target_os = "linux")]
mod programs;
#[cfg(target_os = "linux")]
mod quotas;
#[cfg(target_os = "linux")]
mod secrets;
mod snapshots;
#[cfg(target_os = "linux")]
mod sources;
#[allow(dead_code, reason = "a program of its own, listed here to be formatted and linted")]
mod student;
#[cfg(target_os = "linux")]
mod students;
mod tools;
mod trace;
mod verify;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

/// Two 19-digit primes that no solver joins within a few milliseconds.
const HARD_PAIR: &str = "7108355164067873843 5320607479120258639";

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn is(&self, code: i32, stdout: &str) -> &Self {
        assert_eq!((self.code, &*self.stdout), (code, stdout), "{}", self.stderr);
        self
    }

    #[track_caller]
    fn prints(&self, code: i32, part: &str) -> &Self {
        assert!(
            self.code == code && self.stdout.contains(part),
            "no {code} with {part:?}: {self:#?}"
        );
        self
    }

    #[track_caller]
    fn says(&self, part: &str) -> &Self {
        assert!(self.stderr.contains(part), "no {part:?}: {self:#?}");
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn spawn<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Child {
    start(Command::new(env!("CARGO_BIN_EXE_primepath")).args(arguments))
}

fn start(command: &mut Command) -> Child {
    command
        .env_remove("CLICOLOR_FORCE")
        .env_remove("RUST_BACKTRACE")
        .env_remove("PYTHONUNBUFFERED");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &[u8]) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A refusal may come before all the input is read.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Does `work` on the pipes of `child`. If that takes a minute, the child is waiting for something
/// endless, and the test fails.
fn by_deadline<T: Send>(child: &mut Child, work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let (sender, done) = mpsc::channel();
        scope.spawn(move || _ = sender.send(work()));
        let result = done.recv_timeout(Duration::from_secs(60));
        result.inspect_err(|_| child.kill().unwrap()).expect("it waited")
    })
}

fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(spawn(arguments.split_whitespace()), input.as_ref())
}

fn run(arguments: &str) -> Run {
    feed(arguments, "")
}

/// For a last argument, such as a path, that may hold spaces.
fn run_with(arguments: &str, last: impl AsRef<std::path::Path>) -> Run {
    finish(spawn(arguments.split_whitespace().chain(last.as_ref().to_str())), b"")
}

//! Starts a program so that it can write only in its folder, connect to nothing and signal nobody else.
//!
//! Reading is left alone, since toolchains live anywhere.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub use self::linux::{gaps, spawn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It runs none of the student's code, and must set the mode of the file that it writes.
    Compiler,
    Program,
}

/// What this system cannot keep a program from doing.
#[cfg(not(target_os = "linux"))]
pub fn gaps() -> Vec<&'static str> {
    vec![WRITE, CONNECT, SIGNAL]
}

#[cfg(not(target_os = "linux"))]
pub fn spawn(
    command: &mut std::process::Command,
    _folder: &std::path::Path,
    _role: Role,
) -> std::io::Result<std::process::Child> {
    command.spawn()
}

const WRITE: &str = "change your files";
const CONNECT: &str = "use the network";
const SIGNAL: &str = "end your other processes";

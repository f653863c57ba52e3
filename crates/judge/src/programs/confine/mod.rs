//! Starts a program so that it can write only in its folder, connect to nothing and signal nobody else.
//!
//! Reading is left alone, since toolchains live anywhere.

#[cfg(target_os = "linux")]
mod linux;
mod rights;

#[cfg(target_os = "linux")]
pub use self::linux::{gaps, spawn};
pub use self::rights::Role;

/// What this system cannot keep a program from doing.
#[cfg(not(target_os = "linux"))]
pub fn gaps() -> Vec<&'static str> {
    vec![rights::WRITE, rights::CONNECT, rights::SIGNAL]
}

#[cfg(not(target_os = "linux"))]
pub fn spawn(
    command: &mut std::process::Command,
    _folder: &std::path::Path,
    _role: Role,
) -> std::io::Result<std::process::Child> {
    command.spawn()
}

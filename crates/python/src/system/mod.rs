//! All that differs between a computer and the web page, where Pyodide runs the module.
//!
//! The two files define the same names, but only a computer has `run_command` and `save`.

#[cfg(target_os = "emscripten")]
mod browser;
#[cfg(not(target_os = "emscripten"))]
mod computer;

#[cfg(target_os = "emscripten")]
pub use self::browser::*;
#[cfg(not(target_os = "emscripten"))]
pub use self::computer::*;

//! Where results go: standard output, and files.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstream::AutoStream;

use super::exit::Failure;
use crate::render::file;

/// Colours stay in only where they are wanted.
pub type Stdout = BufWriter<AutoStream<StdoutLock<'static>>>;

/// Prints a result. A closed pipe is no failure here, so that the command goes on to write its
/// files and give its exit code.
pub fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    Ok(unless_closed(write(&mut out).and_then(|()| out.flush()))?)
}

pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Writes a file whole or not at all. `-` is standard output.
pub fn save(path: &Path, contents: &str) -> Result<(), Failure> {
    if path == Path::new("-") {
        return print(|out| out.write_all(contents.as_bytes()));
    }
    unless_closed(file::save(path, contents)).map_err(|error| {
        Failure::bad_input(format_args!("cannot write {}: {error}", path.display()))
    })
}

//! The source files that a word of the command line stands for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::exit::Failure;
use crate::programs::language::is_source;
use crate::programs::solvers::Source;
use crate::programs::source::files_in;
use crate::render::messages::printable;

const INEXACT: &str = ":inexact";

/// The source files under a folder, of which there is at least one.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let refusal = |cause: &dyn Display| {
        Failure::bad_input(format_args!("cannot use {}: {cause}", folder.display()))
    };
    match files_in(folder, is_source).map_err(|error| refusal(&error))? {
        files if files.is_empty() => {
            Err(refusal(&"it holds no .c, .cpp, .cc, .java, .py, .js or .rs file"))
        }
        files => Ok(files),
    }
}

/// Whether a word of `--algo` is a folder or has the ending of a source file.
pub fn is_program(word: &str) -> bool {
    path(word).is_dir() || is_source(path(word))
}

pub fn path(word: &str) -> &Path {
    Path::new(word.strip_suffix(INEXACT).unwrap_or(word))
}

/// Adds the files of such a word to `sources`, each once and with a name of its own.
pub fn add_programs(word: &str, sources: &mut Vec<Source>) -> Result<(), Failure> {
    let (path, is_exact) = (path(word), !word.ends_with(INEXACT));
    let files = match path.metadata() {
        Ok(file) if file.is_dir() => in_folder(path)?,
        Ok(_) => vec![path.to_owned()],
        Err(error) => {
            return Err(Failure::bad_input(format_args!(
                "cannot read {}: {error}",
                path.display()
            )));
        }
    };
    for path in files {
        if let Some(known) = sources.iter_mut().find(|known| known.path == path) {
            known.is_exact &= is_exact;
            continue;
        }
        let mut name =
            printable(&path.display().to_string()).replace('\n', "\\n").replace('\t', "\\t");
        // Two paths may look alike once they are made safe to show.
        while sources.iter().any(|other| other.name == name) {
            name += " (another)";
        }
        sources.push(Source { path, name, is_exact });
    }
    Ok(())
}

/// The word of `--algo` for this file alone, if that can be shown.
pub fn word(Source { path, name, is_exact }: &Source) -> Option<String> {
    (path.as_os_str() == name.as_str())
        .then(|| format!("{name}{}", if *is_exact { "" } else { INEXACT }))
}

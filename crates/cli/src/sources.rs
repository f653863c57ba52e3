//! The source files that the words of the command line stand for.

use std::fmt::Display;
use std::path::Path;

use primepath_judge::{Entrant, Source, Terms, confinement_gaps, folder, is_submission};
use primepath_report::check::one_line;

use crate::exit::Error;
use crate::messages;

const INEXACT: &str = ":inexact";

/// For each path, the file itself or the programs in that folder, of which there is at least one.
pub fn find(
    paths: &[&Path],
    function: Option<&str>,
    terms: Terms,
) -> Result<Vec<Vec<Source>>, Error> {
    let mut found = Vec::new();
    for path in paths {
        found.push(if path.is_dir() {
            in_folder(path, function)?
        } else {
            vec![folder::named(path, paths)]
        });
    }
    let is_class = paths.len() > 1 || paths.iter().any(|path| path.is_dir());
    if is_class && !terms.is_trusted && !confinement_gaps().is_empty() {
        let gaps = confinement_gaps().join(", and ");
        messages::note(format_args!("this system cannot confine the programs: they can {gaps}"));
    }
    Ok(found)
}

fn in_folder(path: &Path, function: Option<&str>) -> Result<Vec<Source>, Error> {
    let refusal = |cause: &dyn Display| {
        Error::bad_input(format_args!("cannot use {}: {cause}", path.display()))
    };
    let (sources, skipped) = folder::class(path, function).map_err(|error| refusal(&error))?;
    if sources.is_empty() {
        return Err(refusal(&"it holds no .c, .cpp, .cc, .java, .py, .js or .rs file"));
    } else if !skipped.is_empty() {
        let names: Vec<String> = skipped.iter().map(|file| file.display().to_string()).collect();
        messages::note(format_args!(
            "these are not programs, and get no row: {}",
            names.join(", ")
        ));
    }
    Ok(sources)
}

/// Whether a word of `--algo` is a folder or has the ending of a source file.
pub fn is_program(word: &str) -> bool {
    path(word).is_dir() || is_submission(path(word))
}

pub fn path(word: &str) -> &Path {
    Path::new(word.strip_suffix(INEXACT).unwrap_or(word))
}

/// The files of such words, each once and with a name of its own.
pub fn entrants(words: &[&str], terms: Terms) -> Result<Vec<Entrant>, Error> {
    let paths: Vec<&Path> = words.iter().map(|word| path(word)).collect();
    for path in &paths {
        path.metadata().map_err(|error| {
            Error::bad_input(format_args!("cannot read {}: {error}", path.display()))
        })?;
    }
    let mut entrants: Vec<Entrant> = Vec::new();
    for (word, sources) in words.iter().zip(find(&paths, None, terms)?) {
        let is_exact = !word.ends_with(INEXACT);
        for source in sources {
            if let Some(known) = entrants.iter_mut().find(|known| known.source.path == source.path)
            {
                known.is_exact &= is_exact;
                continue;
            }
            let mut name = one_line(&source.path.display().to_string());
            // Two paths may look alike once they are made safe to show.
            while entrants.iter().any(|other| other.name == name) {
                name += " (another)";
            }
            entrants.push(Entrant { source, name, is_exact });
        }
    }
    Ok(entrants)
}

/// The word of `--algo` for this file alone, if that can be shown.
pub fn word(Entrant { source, name, is_exact }: &Entrant) -> Option<String> {
    (source.path.as_os_str() == name.as_str())
        .then(|| format!("{name}{}", if *is_exact { "" } else { INEXACT }))
}

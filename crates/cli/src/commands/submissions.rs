//! What the words after `check` stand for: source files and folders, or one command.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::sources;
use crate::programs::language::is_source;
use crate::programs::process::{Process, is_executable};
use crate::render::messages;

pub enum Submission {
    Source(PathBuf),
    Command(Process),
}

impl Submission {
    pub fn name(&self) -> String {
        match self {
            Self::Source(path) => path.display().to_string(),
            Self::Command(process) => process.words.join(" ".as_ref()).display().to_string(),
        }
    }
}

/// At least one, and whether just one was asked for: a folder gets a table however few it holds.
pub fn find(words: &[OsString]) -> Result<(Vec<Submission>, bool), Failure> {
    if !are_sources(words) {
        let is_ours = |word: &&OsString| {
            word.as_encoded_bytes().starts_with(b"--")
                || is_executable(word.as_ref()) && word.as_encoded_bytes().starts_with(b"./")
        };
        if let Some(word) = words[1..].iter().find(is_ours).filter(|_| !follow_dashes(words)) {
            let (word, program) = (word.display(), words[0].display());
            messages::note(format_args!(
                "{word} and the other words after {program} go to that program; check's flags come before it"
            ));
        }
        return Ok((
            vec![Submission::Command(Process { words: words.to_vec(), folder: None })],
            true,
        ));
    }
    let mut sources = Vec::new();
    for path in words.iter().map(Path::new) {
        if path.is_dir() {
            sources.extend(sources::in_folder(path)?);
        } else if is_source(path) {
            sources.push(path.to_owned());
        } else {
            return Err(Failure::bad_input(format_args!(
                "cannot check {}: after a source file or a folder, every word must be one",
                path.display()
            )));
        }
    }
    let is_one = words.len() == 1 && !Path::new(&words[0]).is_dir();
    Ok((sources.into_iter().map(Submission::Source).collect(), is_one))
}

/// The first word decides.
pub fn are_sources(words: &[OsString]) -> bool {
    let first = Path::new(&words[0]);
    let is_script = || {
        let mut start = [0; 2];
        is_executable(first)
            && File::open(first).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"#!"
    };
    // `-- java Main` is a command even beside a folder called java.
    let may_be_on_path = follow_dashes(words)
        && first.file_name() == Some(first.as_os_str())
        && !words[0].as_encoded_bytes().ends_with(b"/");
    if may_be_on_path && !first.is_file() {
        false
    } else {
        first.is_dir() || is_source(first) && !is_script()
    }
}

/// clap does not say whether `--` came before them.
fn follow_dashes(words: &[OsString]) -> bool {
    Vec::from_iter(wild::args_os()).iter().rev().nth(words.len()).is_some_and(|word| word == "--")
}

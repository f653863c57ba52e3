//! A student's program with its helper files, and reading them as a judge receives them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::UTF_8;
use walkdir::{DirEntry, WalkDir};

use super::Error;
use super::kinds::why_not_built;
use super::language::Language;

/// What gets one row.
pub struct Source {
    /// The program, or what was handed in for one.
    pub path: PathBuf,
    /// The student's own modules and headers that it needs, each in the canonical path of its folder.
    pub helpers: Vec<PathBuf>,
    /// The files beside it that it asks for and does not get, since they may be another student's.
    pub withheld: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Code {
    pub language: Language,
    pub main: Text,
    pub helpers: Vec<Text>,
}

#[derive(Clone)]
pub struct Text {
    /// As [`located`].
    pub path: PathBuf,
    /// As UTF-8, like text that is pasted at a judge.
    pub text: String,
}

impl Code {
    pub fn read(Source { path, helpers, .. }: &Source) -> Result<Self, Error> {
        let read = |path: &PathBuf| {
            Text::read(path)
                .map_err(|it| Error::CannotRun(format!("cannot read {}: {it}", path.display())))
        };
        match Language::of(path).filter(|_| !path.is_dir()) {
            Some(language) => {
                let (main, helpers) = (read(path)?, helpers.iter().map(read));
                Ok(Self { language, main, helpers: helpers.collect::<Result<_, _>>()? })
            }
            None if path.exists() => Err(Error::CannotRun(why_not_built(path))),
            None => read(path).and(Err(Error::CannotRun(why_not_built(path)))),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        [&self.main].into_iter().chain(&self.helpers)
    }
}

impl Text {
    pub fn read(path: &Path) -> io::Result<Self> {
        // Reading a pipe or a device might never end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is no ordinary file"));
        }
        let text = UTF_8.decode(&fs::read(path)?).0.into_owned();
        Ok(Self { path: located(path), text })
    }
}

/// The file's own name in the canonical path of its folder, so that a link stays where it lies.
pub fn located(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file).with_file_name(".").canonicalize();
    folder.map_or(file.to_owned(), |folder| folder.join(file.file_name().unwrap_or_default()))
}

/// What is directly in `folder`.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    walk(folder, 1).map(|entry| Ok(entry?.into_path())).collect()
}

/// The files that can be found in `folder` and under it. Links to folders are not followed.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    walk(folder, usize::MAX).flatten().map(DirEntry::into_path).filter(|it| !it.is_dir()).collect()
}

/// In order, and without what is hidden or what tools have made.
fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    const MADE: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "CMakeFiles"];
    /// The marks of a virtual environment and of Cargo's `target`.
    const MARKS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];
    WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter().filter_entry(
        |entry| {
            let name = entry.file_name().to_string_lossy();
            let is_marked = || MARKS.iter().any(|mark| entry.path().join(mark).exists());
            !name.starts_with('.') && !MADE.contains(&&*name) && !is_marked()
        },
    )
}

//! A student's program with its helper files, and reading them as a judge receives them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};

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
    /// The bytes of a Python file that names another encoding, which Python reads for itself.
    pub declared: Option<Vec<u8>>,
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
        let bytes = fs::read(path)?;
        let text = UTF_8.decode(&bytes).0.into_owned();
        let names_other = |line: &str| {
            (line.contains("coding:") || line.contains("coding="))
                && !line.to_lowercase().contains("utf")
        };
        let is_declared = Language::of(path) == Some(Language::Python)
            && Encoding::for_bom(&bytes).is_none()
            && text.lines().take(2).any(names_other);
        Ok(Self { path: located(path), text, declared: is_declared.then_some(bytes) })
    }

    pub fn bytes(&self) -> &[u8] {
        self.declared.as_deref().unwrap_or(self.text.as_bytes())
    }
}

/// The file's own name in the canonical path of its folder, so that a link stays where it lies.
pub fn located(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file).with_file_name(".").canonicalize();
    folder.map_or(file.to_owned(), |folder| folder.join(file.file_name().unwrap_or_default()))
}

/// What is in `folder`, in order, but for what is hidden and what tools have made.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    const MADE: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "CMakeFiles"];
    /// The marks of a virtual environment and of Cargo's `target`.
    const MARKS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        let is_made = MADE.iter().any(|made| name == *made)
            || path.is_dir() && MARKS.iter().any(|mark| path.join(mark).exists());
        if !name.as_encoded_bytes().starts_with(b".") && !is_made {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// The files among the [`entries`] of `folder` and of those under it. Links to folders are not followed.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if !path.is_dir() {
            files.push(path);
        } else if !path.is_symlink() {
            files.extend(files_in(&path).unwrap_or_default());
        }
    }
    Ok(files)
}

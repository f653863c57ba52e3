//! Finding source files, and reading them as a judge receives them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};

use super::Halt;
use super::language::{Language, OTHER_LANGUAGE};

pub struct Code {
    pub language: Language,
    /// As UTF-8, like text that is pasted at a judge.
    pub text: String,
    /// The bytes of a Python file that names another encoding, which Python reads for itself.
    pub declared: Option<Vec<u8>>,
}

impl Code {
    pub fn read(path: &Path) -> Result<Self, Halt> {
        // Reading a pipe or a device might never end.
        let bytes = if path.is_file() || !path.exists() {
            fs::read(path)
        } else {
            Err(io::Error::other("it is no ordinary file"))
        };
        let bytes = bytes
            .map_err(|error| Halt::CannotRun(format!("cannot read {}: {error}", path.display())))?;
        let language = Language::of(path).ok_or(Halt::CannotRun(OTHER_LANGUAGE.into()))?;
        let text = UTF_8.decode(&bytes).0.into_owned();
        let names_other = |line: &str| {
            (line.contains("coding:") || line.contains("coding="))
                && !line.to_lowercase().contains("utf")
        };
        let is_declared = language == Language::Python
            && Encoding::for_bom(&bytes).is_none()
            && text.lines().take(2).any(names_other);
        Ok(Self { language, text, declared: is_declared.then_some(bytes) })
    }
}

/// The files under `folder` that `is_wanted` picks, in order. Hidden ones and links to folders are left out.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let (entry, path) = entry.map(|entry| (entry.file_type(), entry.path()))?;
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        } else if entry?.is_dir() {
            files.extend(files_in(&path, is_wanted)?);
        } else if is_wanted(&path) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

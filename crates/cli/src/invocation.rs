//! The words that started the command, with its own name first.

use std::ffi::OsString;
use std::sync::OnceLock;

static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

/// On Windows, the shell leaves `*.py` for the program to expand.
pub fn words() -> &'static [OsString] {
    WORDS.get_or_init(|| wild::args_os().collect())
}

/// Puts the command's name in place of the first words, which started an interpreter and its script.
pub fn skip(words: usize) {
    _ = WORDS.set(["primepath".into()].into_iter().chain(wild::args_os().skip(words)).collect());
}

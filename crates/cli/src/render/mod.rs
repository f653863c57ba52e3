//! Turning results into text and pictures.

pub mod json;
pub mod messages;
pub mod plot;
pub mod progress;
pub mod table;
pub mod units;

use std::fmt::Display;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use primepath_algos::Ladder;

use crate::exit::Failure;

/// "1 step", "3 steps".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The ladder with each changed digit marked. Write it to an `anstream`, which removes the marks
/// where they do not belong.
pub fn marked(ladder: &Ladder) -> String {
    const MARK: Style = AnsiColor::Cyan.on_default().bold().underline();
    let primes: Vec<String> = ladder.numerals().map(|prime| prime.to_string()).collect();
    let mut text = primes[0].clone();
    for (before, after) in primes.iter().zip(&primes[1..]) {
        let at = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
        text +=
            &format!(" -> {}{MARK}{}{MARK:#}{}", &after[..at], &after[at..=at], &after[at + 1..]);
    }
    text
}

pub fn save(path: &Path, contents: &str) -> Result<(), Failure> {
    std::fs::write(path, contents).map_err(|error| Failure::file("write", path, &error))
}

/// For clap: a picture saved under another format's name would not open.
pub fn svg_path(text: &str) -> Result<std::path::PathBuf, &'static str> {
    let path = std::path::PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => {
            Err("pictures are SVG, so end the name in .svg")
        }
        _ => Ok(path),
    }
}

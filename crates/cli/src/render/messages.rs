//! Errors and notes, on stderr. If that is closed there is nobody left to tell.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use primepath_algos::Solver;

pub fn error(message: impl Display) {
    tell(AnsiColor::Red.on_default().bold(), "error", message);
}

pub fn note(message: impl Display) {
    tell(Style::new().bold(), "note", message);
}

fn tell(style: Style, label: &str, message: impl Display) {
    _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

/// Keeps a table that shows both `bfs` and `dijkstra` from misleading.
pub fn explain_dijkstra(solvers: &[Solver]) {
    if ["bfs", "dijkstra"].iter().all(|&name| solvers.iter().any(|solver| solver.name() == name)) {
        note(
            "bfs expands less than dijkstra only because it stops on seeing the goal, not on popping it",
        );
    }
}

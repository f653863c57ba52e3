//! What a solution is given, and what it should give back.

use std::time::Duration;

use super::puzzle::{Case, Puzzle};

/// The judges promise no more, and solutions size their arrays by it.
pub const MOST_CASES: usize = 100;

/// How a solution is talked to.
#[derive(Clone, Copy)]
pub struct Protocol<'a> {
    pub puzzle: &'a Puzzle,
    /// One pair a run, and no count.
    pub single: bool,
    /// Whether a function returns the answers.
    pub is_function: bool,
    /// Whether an answer is a whole ladder, and not its steps.
    pub has_ladders: bool,
    pub impossible: &'a str,
    pub timeout: Duration,
}

impl Protocol<'_> {
    pub fn cases_per_run(&self) -> usize {
        if self.single { 1 } else { MOST_CASES }
    }

    pub fn written(&self, case: Case) -> String {
        format!("{} {}", self.puzzle.written(case.from), self.puzzle.written(case.to))
    }

    pub fn input(&self, cases: &[Case]) -> String {
        let count = if self.single { String::new() } else { format!("{}\n", cases.len()) };
        cases.iter().fold(count, |input, &case| input + &self.written(case) + "\n")
    }

    pub fn expected(&self, case: Case) -> String {
        case.steps.map_or(self.impossible.to_owned(), |steps| steps.to_string())
    }

    pub fn output(&self, cases: &[Case]) -> String {
        cases.iter().map(|&case| self.expected(case) + "\n").collect()
    }

    pub fn verb(&self) -> &'static str {
        if self.is_function { "returned" } else { "printed" }
    }
}

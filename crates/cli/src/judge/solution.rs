//! Somebody's solution, and the verdict on one run of it.

use std::time::Duration;

use super::puzzle::{Case, Puzzle};
use crate::programs::Halt;
use crate::programs::process::{End, MAX_OUTPUT_BYTES, Program, Run};
use crate::units::counted;

/// The judges promise no more, and solutions size their arrays by it.
pub const MOST_CASES: usize = 100;

/// How a solution is talked to.
#[derive(Clone, Copy)]
pub struct Protocol<'a> {
    pub puzzle: &'a Puzzle,
    /// One pair a run, and no count.
    pub single: bool,
    pub impossible: &'a str,
    pub timeout: Duration,
}

#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub program: &'a dyn Program,
    pub protocol: Protocol<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    WrongAnswer,
    BadFormat,
    Crash,
    Timeout,
    EndlessOutput,
    CompileError,
    NotRun,
}

/// One run, and what was made of it.
#[derive(Clone)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub run: Run,
    pub verdict: Verdict,
    pub detail: String,
    /// The first case that went wrong, where that can be told.
    pub culprit: Option<usize>,
}

/// A failure, and what is known of it.
pub struct Finding {
    /// The smallest failure.
    pub trial: Trial,
    /// What further runs showed, with no cause named.
    pub facts: Vec<String>,
    /// Causes that further runs bore out.
    pub hints: Vec<String>,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// The lines of its output, without the trailing white space that judges ignore.
    pub fn answers(&self) -> Vec<&str> {
        self.run.stdout.trim_end().lines().map(str::trim_end).collect()
    }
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

    fn mark(&self, trial: &Trial) -> (Verdict, Option<usize>, String) {
        let (cases, answers) = (&trial.cases, trial.answers());
        match trial.run.end {
            End::TimedOut => {
                return (
                    Verdict::Timeout,
                    None,
                    format!("it was stopped after {:?}", self.timeout),
                );
            }
            End::Flooded => {
                return (
                    Verdict::EndlessOutput,
                    None,
                    format!("it was stopped after {} MiB", MAX_OUTPUT_BYTES >> 20),
                );
            }
            End::Exited(status) if !status.success() => {
                return (Verdict::Crash, None, format!("it ended with {status}"));
            }
            End::Exited(_) => {}
        }
        for (index, &line) in answers.iter().enumerate() {
            let is_number = line.parse::<i128>().is_ok_and(|number| number.to_string() == line);
            // Where a number is due, a word such as `None` is a failed search and no slip of format.
            let is_word = (1..20).contains(&line.len()) && line.chars().all(char::is_alphabetic);
            let is_number_due = answers.len() == cases.len() && cases[index].steps.is_some();
            if !(line == self.impossible || is_number || is_word && is_number_due) {
                let (number, line, impossible) =
                    (index + 1, format!("{line:.60}"), self.impossible);
                let detail = format!(
                    "line {number}, {line:?}, is neither a plain number nor {impossible:?}"
                );
                return (Verdict::BadFormat, None, detail);
            }
        }
        if answers.len() != cases.len() {
            let (lines, cases) = (counted(answers.len(), "line"), counted(cases.len(), "case"));
            return (Verdict::BadFormat, None, format!("it printed {lines} for {cases}"));
        }
        for (index, (&case, answer)) in cases.iter().zip(answers).enumerate() {
            if answer != self.expected(case) {
                let detail = format!(
                    "for {} it printed {answer}, not {}",
                    self.written(case),
                    self.expected(case)
                );
                return (Verdict::WrongAnswer, Some(index), detail);
            }
        }
        (Verdict::Pass, None, String::new())
    }
}

impl Solution<'_> {
    pub fn try_on(&self, cases: &[Case]) -> Result<Trial, Halt> {
        let run = self.program.run(&self.protocol.input(cases), self.protocol.timeout)?;
        let trial = Trial {
            cases: cases.to_vec(),
            run,
            verdict: Verdict::Pass,
            detail: String::new(),
            culprit: None,
        };
        let (verdict, culprit, detail) = self.protocol.mark(&trial);
        Ok(Trial { verdict, culprit, detail, ..trial })
    }
}

//! The result of an audit: a mark for each check.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::check::Check;
use super::finding::{Finding, View};
use crate::plural::counted;
use crate::verdict::Verdict;

/// The result of one check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grade {
    /// It does not apply, or another fault kept it from being tried.
    #[default]
    Untested,
    /// Some case tried it, and none found a fault.
    Pass,
    /// It has a flaw that does not fail the solver.
    Warn,
    /// It has a fault of this kind.
    Fail(Verdict),
}

impl Grade {
    /// Its name in JSON and CSV.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Untested => "untested",
            Self::Pass => "pass",
            Self::Warn => "warn",
            Self::Fail(_) => "fail",
        }
    }

    /// Its name in a table for people, where a failure should catch the eye.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Fail(_) => "FAIL",
            _ => self.key(),
        }
    }
}

/// One line of a [`Card`].
#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// The result.
    pub grade: Grade,
    /// The first case that earned a warning or a failure. Any other grade may have a note.
    pub finding: Option<Finding>,
}

/// A solver's report card. Index it with a [`Check`].
///
/// `Debug` prints what `Display` does, so that `unwrap` in a test shows the card.
#[derive(Clone)]
#[non_exhaustive]
pub struct Card {
    /// The solver's name.
    pub solver: String,
    /// How many pairs it got right, and how many values of its heuristic were tried.
    pub cases: usize,
    /// In the order of [`Check::ALL`].
    marks: Vec<Mark>,
}

impl Card {
    /// That of the first check that failed. An audit that was cancelled is [`Verdict::NotRun`].
    pub fn verdict(&self) -> Verdict {
        for mark in &self.marks {
            if let Grade::Fail(verdict) = mark.grade {
                return verdict;
            }
        }
        Verdict::Pass
    }

    /// The checks that failed, in the card's order.
    pub fn failed(&self) -> Vec<Check> {
        Check::ALL.into_iter().filter(|&check| self.has_failed(check)).collect()
    }

    /// The counterexample of the first check that failed.
    pub fn counterexample(&self) -> Option<&Finding> {
        self[*self.failed().first()?].finding.as_ref()
    }

    /// The verdict, in one sentence.
    pub fn headline(&self) -> String {
        let failed: Vec<&str> = self.failed().into_iter().map(Check::key).collect();
        if !failed.is_empty() {
            return format!("{}: {} fails {}.", self.verdict(), self.solver, failed.join(", "));
        }
        let cases = counted(self.cases, "case");
        match self.marks.iter().filter(|mark| mark.grade == Grade::Warn).count() {
            0 => format!("No fault found in {cases}."),
            count => {
                format!("No fault found in {cases}, but it has {}.", counted(count, "warning"))
            }
        }
    }

    /// The headline, and a line for each check.
    pub fn overview(&self) -> String {
        let mut text = format!("{}\n", self.headline());
        for check in Check::ALL {
            text +=
                &format!("  {check:11}  {:8}  {}\n", self[check].grade.label(), check.question());
        }
        text
    }

    /// A check's finding as a paragraph, under its name and its result.
    pub fn detail(&self, check: Check) -> Option<String> {
        let Mark { grade, finding } = &self[check];
        let finding = finding.as_ref()?.to_string().replace('\n', "\n  ");
        Some(format!("{check} ({}): {finding}\n", grade.label()))
    }
}

/// How the checks fill it in. A grade only gets worse, and keeps the first case that earned it.
/// That is the smallest, as the cases go from small to large.
impl Card {
    pub(super) fn blank(solver: &str) -> Self {
        Self { solver: solver.to_owned(), cases: 0, marks: vec![Mark::default(); Check::ALL.len()] }
    }

    pub(super) fn has_failed(&self, check: Check) -> bool {
        matches!(self[check].grade, Grade::Fail(_))
    }

    pub(super) fn has_fault_of_old_state(&self) -> bool {
        let mut findings = self.marks.iter().filter_map(|mark| mark.finding.as_ref());
        findings.any(|finding| finding.view == View::NeedsEarlierSearches)
    }

    pub(super) fn pass(&mut self, check: Check) {
        if self[check].grade == Grade::Untested {
            self[check].grade = Grade::Pass;
        }
    }

    pub(super) fn note(&mut self, check: Check, finding: Finding) {
        self[check].finding.get_or_insert(finding);
    }

    pub(super) fn warn(&mut self, check: Check, finding: impl FnOnce() -> Finding) {
        if matches!(self[check].grade, Grade::Untested | Grade::Pass) {
            self[check] = Mark { grade: Grade::Warn, finding: Some(finding()) };
        }
    }

    pub(super) fn fail(
        &mut self,
        check: Check,
        verdict: Verdict,
        finding: impl FnOnce() -> Finding,
    ) {
        if !self.has_failed(check) {
            self[check] = Mark { grade: Grade::Fail(verdict), finding: Some(finding()) };
        }
    }

    /// Takes a grade back, since another fault has made it unfair.
    pub(super) fn withdraw(&mut self, check: Check, why: Option<Finding>) {
        self[check] = Mark { grade: Grade::Untested, finding: why };
    }

    /// Records that the solver cannot be built or tested. That outranks any fault found so far.
    pub(super) fn abort(&mut self, verdict: Verdict, finding: Finding) {
        self[Check::Runs] = Mark { grade: Grade::Fail(verdict), finding: Some(finding) };
    }

    pub(super) fn is_aborted(&self) -> bool {
        self.verdict().never_ran()
    }
}

impl Index<Check> for Card {
    type Output = Mark;

    fn index(&self, check: Check) -> &Mark {
        &self.marks[check as usize]
    }
}

impl IndexMut<Check> for Card {
    fn index_mut(&mut self, check: Check) -> &mut Mark {
        &mut self.marks[check as usize]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.overview())?;
        for detail in Check::ALL.into_iter().filter_map(|check| self.detail(check)) {
            write!(f, "\n{detail}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Card {}

//! The report of a solver's audit.

mod grid;
mod rerun;

use primepath_algos::Verdict;
use primepath_algos::audit::{Card, Check, Finding, Grade};
use serde::Serialize;
use serde_json::{Map, Value, json};

pub use self::grid::Grid;
pub use self::rerun::{Counterexample, Rerun, counterexamples};
use crate::check::{Report, out_of_memory};
use crate::table::{Format, Table};
use crate::vocabulary::Vocabulary;

/// What came of an audit.
pub struct Audited {
    /// The solver's card.
    pub card: Card,
    /// Whether it may have crashed only on a length that it was not written for.
    pub may_need_one_length: bool,
}

/// The keys that an audit adds to a [`Report`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct CardRecord {
    /// The file or subfolder that lies directly in the class's folder.
    student: Option<String>,
    /// For each check, its `result`, `input` and `detail`.
    checks: Map<String, Value>,
    #[serde(skip)]
    grades: Vec<(Check, Grade)>,
}

impl CardRecord {
    fn new(card: &Card, student: Option<String>) -> Self {
        let mut record = Self { student, ..Self::default() };
        for check in Check::ALL {
            let grade = card[check].grade;
            let finding = card[check].finding.as_ref();
            let mark = json!({
                "result": grade.key(),
                "input": finding.and_then(input),
                "detail": finding.map(Finding::to_string),
            });
            record.checks.insert(check.to_string(), mark);
            record.grades.push((check, grade));
        }
        record
    }

    /// Each check with its result.
    pub(crate) fn grades(&self) -> &[(Check, Grade)] {
        &self.grades
    }
}

/// The columns of the reports of audits, in JSON or CSV.
pub fn table(format: Format) -> Table {
    let blank = Report { card: Some(CardRecord::default()), ..Report::default() };
    Table::for_record(format, &blank).with_columns(Check::ALL.map(Check::key))
}

impl Audited {
    /// Its report, which says how to watch each failure if the solver can be rerun.
    pub fn report(
        mut self,
        student: Option<String>,
        vocabulary: &Vocabulary,
        rerun: Option<Rerun>,
    ) -> Report {
        self.add_advice(vocabulary);
        let card = self.card;
        let details = details(&card, rerun);
        let mut report = Report {
            solution: card.solver.clone(),
            verdict: card.verdict(),
            cases: card.cases,
            text: card.overview(),
            summary: details.concat(),
            card: Some(CardRecord::new(&card, student)),
            ..Report::default()
        };
        for detail in details {
            report.text += &format!("\n{detail}");
        }

        let mut hints = Vec::new();
        if let Some(finding) = card.counterexample() {
            report.input = input(finding);
            report.expected = finding.expected.clone();
            report.actual = Some(finding.actual.as_ref().unwrap_or(&finding.fact).clone());
            hints.clone_from(&finding.hints);
        } else {
            for check in Check::ALL {
                hints.extend(card[check].finding.as_ref().map(|note| format!("{check}: {note}")));
            }
        }
        report.hint = (!hints.is_empty()).then(|| hints.join("\n"));
        report
    }

    /// Adds the hints that name a setting of the front end.
    fn add_advice(&mut self, vocabulary: &Vocabulary) {
        for check in Check::ALL {
            let mark = &mut self.card[check];
            let Some(finding) = &mut mark.finding else { continue };
            let advice = match (check, mark.grade) {
                (_, Grade::Fail(Verdict::MemoryLimit)) => out_of_memory(vocabulary.max_memory),
                (Check::Runs, _) if self.may_need_one_length && finding.hints.is_empty() => {
                    format!(
                        "if it was written for one length of prime, say which, as in {}.",
                        vocabulary.digits_example
                    )
                }
                (Check::Admissible, Grade::Untested) => {
                    format!("a heuristic is tested if it is {}.", vocabulary.declare_heuristic)
                }
                _ => continue,
            };
            finding.hints.push(advice);
        }
    }
}

/// A paragraph for each finding. The failures come first.
fn details(card: &Card, rerun: Option<Rerun>) -> Vec<String> {
    let failed = card.failed();
    let mut details = Vec::new();
    for &check in &failed {
        let mut detail = card.detail(check).unwrap_or_default();
        if let Some(rerun) = rerun {
            detail += &rerun.how_to_watch(card, check);
        }
        details.push(detail);
    }
    for check in Check::ALL.into_iter().filter(|check| !failed.contains(check)) {
        details.extend(card.detail(check));
    }
    details
}

fn input(finding: &Finding) -> Option<String> {
    finding.query.map(|query| format!("{} {}", query.from(), query.to()))
}

//! What a test found, of a judge's solution or of a solver.

use primepath_algos::{Error, Verdict};
use serde::{Serialize, Serializer};

use crate::audit::CardRecord;
use crate::table::{Format, Table, fields};
use crate::text::{counted, megabytes, or_empty, printable, time};

/// The result of one test.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The name of what was tested.
    pub solution: String,
    /// What came of it.
    #[serde(serialize_with = "key")]
    pub verdict: Verdict,
    /// How many cases passed.
    pub cases: usize,
    /// The input that it failed on.
    pub input: Option<String>,
    /// A right answer to that.
    pub expected: Option<String>,
    /// Its own answer, or what kept it from running.
    pub actual: Option<String>,
    /// The likely causes, one on each line.
    pub hint: Option<String>,
    /// The most CPU time of any one run.
    pub cpu_seconds: Option<f64>,
    /// The most memory of any one run.
    pub peak_bytes: Option<u64>,
    /// The checks, if it is the report of an audit.
    #[serde(flatten)]
    pub card: Option<CardRecord>,
    /// All that there is to say, for people. It may hold a program's output, so make it
    /// [`printable`].
    #[serde(skip)]
    pub text: String,
    /// The part of that which goes below a table of several.
    #[serde(skip)]
    pub summary: String,
    /// What a student should know, whatever the verdict. The texts include these.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// What kept us from choosing more cases, which is no fault of the solution.
    #[serde(skip)]
    pub our_error: Option<Error>,
}

fn key<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.key())
}

impl Report {
    /// A table for the reports of the judge's solutions with these names.
    pub fn table(format: Format, names: &[String]) -> Table {
        if format != Format::Text {
            return Table::for_record(format, &Self::default());
        }
        let names: Vec<String> = names.iter().map(|name| one_line(name)).collect();
        let longest_verdict = Verdict::BadFormat.to_string();
        Table::new(format, ["solution", "verdict", "cases", "CPU", "memory"])
            .with_min_width("cases", 7)
            .with_min_width("CPU", 7)
            .with_min_width("memory", 7)
            .left_aligned("solution", names.iter().map(String::as_str))
            .left_aligned("verdict", [longest_verdict.as_str()])
    }

    /// Its row in JSON or CSV. Of each check, CSV has only the result.
    pub fn row(&self, table: &Table) -> String {
        let mut fields = fields(self);
        if table.format() == Format::Csv {
            for (check, grade) in self.card.iter().flat_map(CardRecord::grades) {
                fields.insert(check.to_string(), grade.key().into());
            }
        }
        table.row(&fields)
    }

    /// Its line in such a table for people.
    pub fn line(&self, table: &Table) -> String {
        table.line([
            one_line(&self.solution),
            self.verdict.to_string(),
            self.cases.to_string(),
            or_empty(self.cpu_seconds.map(time)),
            or_empty(self.peak_bytes.map(megabytes)),
        ])
    }

    /// The summary, under its name.
    pub fn remarks(&self) -> String {
        let lines: String = self.summary.lines().map(|line| format!("  {line}\n")).collect();
        if lines.is_empty() {
            lines
        } else {
            printable(&format!("\n{}\n{lines}", one_line(&self.solution)))
        }
    }
}

/// Says how many cases of each kind passed.
pub(crate) fn no_fault(kinds: &[(&str, usize)]) -> String {
    let total = counted(kinds.iter().map(|(_, count)| count).sum::<usize>(), "case");
    let lines: String = kinds.iter().map(|(kind, count)| format!("{count:>7}  {kind}\n")).collect();
    format!("No fault found in {total}{}\n{lines}", if kinds.is_empty() { "." } else { ":" })
}

/// A name as it is safe to show in a table.
pub fn one_line(name: &str) -> String {
    printable(name).replace('\n', "\\n").replace('\t', "\\t")
}

/// The hint for [`Verdict::MemoryLimit`]. `max_memory` is the setting that raises the limit.
pub fn out_of_memory(max_memory: &str) -> String {
    format!(
        "it takes too much memory. The usual causes are a search that does not mark each prime as \
         seen, and a loop that never stops adding to a list. If it needs so much, raise {max_memory}."
    )
}

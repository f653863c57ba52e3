//! The commands or calls that show a counterexample again.

use primepath_algos::Query;
use primepath_algos::audit::{Finding, View};

use crate::text::shell_words;

/// How the reader of a report would run its solver again.
#[derive(Clone, Copy)]
pub enum Rerun<'a> {
    /// In a shell.
    Command {
        /// The name that our own program was started by.
        program: &'a str,
        /// The solver, as `--algo` takes it.
        algo: &'a str,
    },
    /// In Python, with these arguments for the solver.
    Python(&'a str),
}

impl Rerun<'_> {
    /// Indented lines, or none if one search would not show the fault.
    pub(super) fn how_to_watch(self, finding: &Finding) -> String {
        let Some(query) = finding.query else { return String::new() };
        let line = |name| match self {
            Self::Command { program, algo } => command(program, name, algo, query, finding.view),
            Self::Python(solver) => python_call(name, solver, query, finding.view),
        };
        let lines = match finding.view {
            View::Nothing | View::NeedsEarlierSearches => return String::new(),
            View::EndlessTrace | View::Trace => vec![line("trace")],
            View::TraceAndPicture => vec![line("trace"), line("draw")],
        };
        format!("  To watch this search:\n    {}\n", lines.join("\n    "))
    }
}

fn command(program: &str, name: &str, algo: &str, query: Query, view: View) -> String {
    let rules = query.rules();
    let mut line = format!("{} {name} {} {}", shell_words(&[program]), query.from(), query.to());
    if rules.base() != 10 {
        line += &format!(" --base {}", rules.base());
    }
    if rules.writes_decimal() {
        line += " --decimal";
    }
    if rules.leading_zeros() {
        line += " --leading-zeros";
    }
    if view == View::EndlessTrace {
        line += " --timeout 1";
    }
    // Without the equals sign, a word that starts with a dash would be taken for a flag.
    line += if algo.starts_with('-') { " --algo=" } else { " --algo " };
    line += &shell_words(&[algo]);
    if name == "draw" {
        line += " -o search.html";
    }
    line
}

fn python_call(name: &str, solver: &str, query: Query, view: View) -> String {
    let (from, to) = query.ends();
    let base = query.rules().base();
    let mut arguments = format!("{from}, {to}, {solver}");
    if base != 10 {
        arguments += &format!(", base={base}");
    }
    if view == View::EndlessTrace {
        arguments += ", timeout=1";
    }
    format!("primepath.{name}({arguments})")
}

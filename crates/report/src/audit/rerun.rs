//! The commands or calls that show a counterexample again.

use primepath_algos::Query;
use primepath_algos::audit::{Card, Check, Grade, View};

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
    /// In Python, by the methods of the report.
    Python,
}

/// The pair of a failure or a warning, which can be searched again.
pub struct Counterexample {
    /// The check that it belongs to.
    pub check: Check,
    /// The pair.
    pub query: Query,
    /// What shows its search.
    pub view: View,
}

/// Those of the failures come first, and then those of the warnings.
pub fn counterexamples(card: &Card) -> Vec<Counterexample> {
    let warned = Check::ALL.into_iter().filter(|&check| card[check].grade == Grade::Warn);
    let mut found = Vec::new();
    for check in card.failed().into_iter().chain(warned) {
        let Some(finding) = &card[check].finding else { continue };
        // Such a pair has a ladder again, once the audit no longer hides one of its ends.
        let was_cut_off = check == Check::NoLadder && finding.view == View::Nothing;
        if let Some(query) = finding.query
            && !was_cut_off
        {
            found.push(Counterexample { check, query, view: finding.view });
        }
    }
    found
}

impl Rerun<'_> {
    /// Indented lines, or none if one search would not show the fault of this check.
    pub(super) fn how_to_watch(self, card: &Card, check: Check) -> String {
        let all = counterexamples(card);
        let Some(place) = all.iter().position(|it| it.check == check) else { return String::new() };
        let Counterexample { query, view, .. } = all[place];
        let names = match view {
            View::Nothing | View::NeedsEarlierSearches => return String::new(),
            View::EndlessTrace | View::Trace => vec!["trace"],
            View::TraceAndPicture => vec!["trace", "draw"],
        };
        match self {
            Self::Command { program, algo } => {
                let lines = names.iter().map(|name| command(program, name, algo, query, view));
                format!("  To watch this search:\n    {}\n", Vec::from_iter(lines).join("\n    "))
            }
            Self::Python => {
                // The methods take the first counterexample by default.
                let argument = if place == 0 { String::new() } else { format!("\"{check}\"") };
                let calls = Vec::from_iter(names.iter().map(|name| format!(".{name}({argument})")));
                format!("  To watch this search, call {} on this report.\n", calls.join(" or "))
            }
        }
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

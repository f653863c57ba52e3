//! A class's cards as one table for people: a row for each solver, and a column for each check.

use primepath_algos::audit::{Check, Grade};
use unicode_width::UnicodeWidthStr;

use crate::check::{Report, one_line};

/// Room for a result. A check's name needs two such columns, so the names take turns on two lines.
const COLUMN: usize = 6;
const FIRST_HEADING: &str = "solution";

/// Its widths are fixed beforehand, so each row can be printed when it is ready.
pub struct Grid {
    name_width: usize,
}

impl Grid {
    /// For the solvers with these names.
    pub fn new(names: &[String]) -> Self {
        let widths = names.iter().map(|name| one_line(name).width());
        Self { name_width: widths.fold(FIRST_HEADING.len(), usize::max) }
    }

    /// The lines above the rows. Each name begins above its column.
    pub fn heading(&self) -> String {
        let mut upper = self.first_cell("");
        let mut lower = self.first_cell(FIRST_HEADING) + &" ".repeat(COLUMN);
        for (index, check) in Check::ALL.into_iter().enumerate() {
            let line = if index % 2 == 0 { &mut upper } else { &mut lower };
            *line += &format!("{check:0$}", 2 * COLUMN);
        }
        format!("{}\n{lower}verdict\n", upper.trim_end())
    }

    /// The row of one audit.
    pub fn row(&self, report: &Report) -> String {
        let mut line = self.first_cell(&one_line(&report.solution));
        for &(_, grade) in report.card.iter().flat_map(|card| card.grades()) {
            let label = if grade == Grade::Untested { "-" } else { grade.label() };
            line += &format!("{label:COLUMN$}");
        }
        format!("{line}{}\n", report.verdict)
    }

    fn first_cell(&self, name: &str) -> String {
        format!("{name}{}  ", " ".repeat(self.name_width - name.width()))
    }
}

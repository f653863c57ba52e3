//! Runs a test on each of some solutions, and prints the verdicts as they come.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use primepath_algos::Verdict;
use primepath_algos::parallel::map_in_order;
use primepath_report::audit::Grid;
use primepath_report::check::Report;
use primepath_report::table::Table;
use primepath_report::text::printable;

use crate::exit::{Error, Exit};
use crate::output::{print, save};
use crate::progress::Queue;
use crate::{interrupt, messages};

/// Takes a few words on what a test is doing.
pub type ShowStatus = Arc<dyn Fn(&str) + Send + Sync>;

/// How the verdicts are given.
pub struct Verdicts<'a> {
    /// What is tested, in order.
    pub names: &'a [String],
    /// Whether just one was asked for. A folder gets a table, however few it holds.
    pub is_one: bool,
    pub layout: Layout,
    /// Where to write the failing input.
    pub save: Option<&'a Path>,
}

/// The form of the rows.
pub enum Layout {
    /// JSON or CSV.
    Records(Table),
    /// A judge's solutions, for people.
    Solutions(Table),
    /// Report cards, for people.
    Cards(Grid),
}

impl Verdicts<'_> {
    /// Runs `test` on the index of each name. A row is printed when it and those above it are
    /// ready, so it outlasts Ctrl-C. A test that fails with an error gets no row.
    pub fn test_each(
        &self,
        threads: usize,
        test: impl Fn(usize, ShowStatus) -> Result<Report, Error> + Sync,
    ) -> Result<Exit, Error> {
        if self.save.is_some() && !self.is_one {
            return Err(Error::bad_input(
                "--save takes one solution; --format csv gives the inputs of several",
            ));
        }
        match &self.layout {
            Layout::Records(table) => print_text(&table.heading())?,
            _ if self.is_one => {}
            Layout::Solutions(table) => print_text(&table.heading())?,
            Layout::Cards(grid) => print_text(&grid.heading())?,
        }
        let queue = Arc::new(Queue::new(self.names));
        let work = |index| {
            let queue = Arc::clone(&queue);
            test(index, Arc::new(move |doing| queue.show(index, doing)))
        };
        let mut remarks = String::new();
        let mut exit = Exit::Done;
        let ended = map_in_order(self.names.len(), threads, work, |index, report| {
            let _cleared_line = queue.finish_first();
            let report = report?;
            self.print(&report, &mut remarks)?;
            if interrupt::is_caught() {
                let count = self.names.len();
                messages::note(format_args!("interrupted at solution {} of {count}", index + 1));
                return Err(Error::Interrupted);
            }
            exit = exit.max(self.exit_for(report));
            Ok(())
        });
        if matches!(ended, Ok(()) | Err(Error::Interrupted)) {
            print_text(&remarks)?;
        }
        ended?;
        Ok(exit)
    }

    /// What does not fit in a table for people is added to `remarks`, to be printed below it.
    fn print(&self, report: &Report, remarks: &mut String) -> Result<(), Error> {
        match &self.layout {
            Layout::Records(table) => {
                print_text(&report.row(table))?;
                for warning in &report.warnings {
                    messages::note(format_args!("{}: {warning}", report.solution));
                }
            }
            _ if self.is_one => print_text(&printable(&report.text))?,
            Layout::Solutions(table) => {
                print_text(&report.line(table))?;
                *remarks += &report.remarks();
            }
            Layout::Cards(grid) => {
                print_text(&grid.row(report))?;
                *remarks += &report.remarks();
            }
        }
        if let Some(path) = self.save
            && let Some(input) = &report.input
        {
            save(path, &format!("{}\n", input.trim_end()))?;
        }
        Ok(())
    }

    /// Also prints the error, if the solution could not be tested.
    fn exit_for(&self, report: Report) -> Exit {
        if let Some(error) = report.our_error {
            return Error::from(error).report();
        }
        match report.verdict {
            Verdict::Pass => Exit::Done,
            Verdict::NotRun => {
                let mut cause = report.actual.unwrap_or_default();
                if !self.is_one {
                    cause = format!("{}: {cause}", report.solution);
                }
                Error::bad_input(cause).report()
            }
            _ => Exit::No,
        }
    }
}

fn print_text(text: &str) -> Result<(), Error> {
    print(|out| out.write_all(text.as_bytes()))
}

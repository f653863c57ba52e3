//! One pair's answer in words, and what each solver made of it.

use anstyle::{AnsiColor, Style};
use primepath_algos::search::{Incomplete, Reason};
use primepath_algos::{Answer, CrossCheck, Ladder, Outcome, Solver, Space};

use crate::table::{Format, Table};
use crate::text::{counted, or_empty, time};

/// The lines of the [`marked`] ladder and its steps, or of the word `impossible` and the reason.
pub fn in_full(answer: &Answer, impossible: &str) -> String {
    match answer {
        Answer::Found(ladder) => {
            format!("{}\n{}\n", marked(ladder), counted(ladder.steps(), "step"))
        }
        Answer::Impossible(reason @ Reason::Unconfirmed { .. }) => format!("{reason}\n"),
        Answer::Impossible(reason) => format!("{impossible}\n{reason}\n"),
        Answer::Stopped(_) => "Unknown\n".to_owned(),
    }
}

/// The ladder with each changed digit marked. Write it to an `anstream`, which removes the marks
/// where they do not belong.
pub fn marked(ladder: &Ladder) -> String {
    let space = ladder.space();
    let primes = ladder.primes();
    let mut text = space.numeral(primes[0]).to_string();
    for step in primes.windows(2) {
        text += &format!(" -> {}", marked_change(space, step[0], step[1]));
    }
    text
}

/// `after`, with the digit marked in which it differs from `before`. A decimal number in another
/// base has no such digit.
pub(crate) fn marked_change(space: Space, before: u64, after: u64) -> String {
    const MARK: Style = AnsiColor::Cyan.on_default().bold().underline();
    let old = space.numeral(before).to_string();
    let new = space.numeral(after).to_string();
    if space.rules().writes_decimal() {
        return new;
    }
    let at = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    format!("{}{MARK}{}{MARK:#}{}", &new[..at], &new[at..=at], &new[at + 1..])
}

/// A table of each solver's work.
pub fn work(check: &CrossCheck) -> String {
    let mut rows = Vec::new();
    for outcome in check.outcomes() {
        let Outcome { solver, answer, stats, .. } = outcome;
        let steps = match answer {
            Answer::Found(ladder) => ladder.steps().to_string(),
            Answer::Impossible(_) => "none".to_owned(),
            Answer::Stopped(_) => "stopped".to_owned(),
        };
        let mut row = vec![solver.to_string(), steps];
        if outcome.incomplete.is_some() {
            row.extend(["incomplete", "", ""].map(String::from));
        } else {
            row.extend([stats.expanded, stats.tested, stats.stored].map(|count| count.to_string()));
        }
        row.push(or_empty(outcome.time().map(|taken| time(taken.as_secs_f64()))));
        rows.push(row);
    }
    Table::new(Format::Text, ["solver", "steps", "expanded", "tested", "stored", "time"])
        .render(&rows, usize::MAX)
}

/// What the cross-check showed, with a line for each inexact solver whose ladder is longer.
pub fn verdict(check: &CrossCheck) -> String {
    if !check.answer().needed_search() {
        return "No search was needed.".to_owned();
    }
    let mut agreeing = Vec::new();
    let mut stopped = Vec::new();
    let mut longer = String::new();
    for Outcome { solver, answer, .. } in check.outcomes() {
        match (answer.steps(), check.answer().steps()) {
            (Some(steps), Some(fewest)) if steps > fewest => {
                longer += &format!("\n{solver} is inexact, and took {steps} steps.");
            }
            _ if answer.is_finished() => agreeing.push(solver.name()),
            _ => stopped.push(solver.name()),
        }
    }
    let names = agreeing.join(", ");
    let all = check.outcomes().len();
    let stopped = if stopped.is_empty() {
        String::new()
    } else {
        format!(" A limit stopped {}.", stopped.join(", "))
    };
    let summary = if agreeing.is_empty() {
        "No solver finished.".to_owned()
    } else if all == 1 {
        format!("{names} ran alone; --algo all cross-checks it.")
    } else if check.finished() == 1 {
        format!("Only {names} finished, so nothing was cross-checked.")
    } else if agreeing.len() == 1 {
        format!("The ladder is from {names}.{stopped}")
    } else if all == 2 {
        format!("Both solvers agree: {names}.")
    } else if agreeing.len() == all {
        format!("All {all} solvers agree: {names}.")
    } else if longer.is_empty() {
        format!("The solvers that finished agree: {names}.{stopped}")
    } else {
        format!("{} solvers agree: {names}.{stopped}", agreeing.len())
    };
    summary + &longer
}

/// The warning for the ladder of an inexact solver.
pub(crate) fn caveat(solver: &Solver) -> String {
    format!("{solver} is inexact, so its ladder may not be a shortest one")
}

pub(crate) fn incomplete(solver: &Solver, why: Incomplete) -> String {
    format!("the counts of {solver} are incomplete: {why}")
}

/// The warning for an answer that may not be a shortest one.
pub fn may_be_longer(check: &CrossCheck) -> Option<String> {
    if !check.may_be_longer() {
        return None;
    }
    let source = check.outcomes().iter().find(|outcome| outcome.answer == *check.answer())?;
    Some(caveat(&source.solver))
}

/// The warnings for the outcomes that have no figures.
pub fn miscounted(outcomes: &[Outcome]) -> impl Iterator<Item = String> {
    outcomes.iter().filter_map(|outcome| Some(incomplete(&outcome.solver, outcome.incomplete?)))
}

/// A note that keeps a table or picture with both `bfs` and `dijkstra` from misleading.
pub fn bfs_and_dijkstra<'a>(solvers: impl IntoIterator<Item = &'a Solver>) -> Option<&'static str> {
    let is_either =
        |solver: &&Solver| solver.is_built_in() && ["bfs", "dijkstra"].contains(&solver.name());
    let has_both = solvers.into_iter().filter(is_either).count() == 2;
    has_both.then_some("bfs stops on seeing the target; dijkstra must wait to pop it")
}

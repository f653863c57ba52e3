//! Whether a search gives a ladder where there is one, between the right ends.

use primepath_core::Ladder;

use super::passed_over::passed_over;
use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::history::History;
use crate::audit::run::{Ending, Run};
use crate::plural::counted;
use crate::verdict::Verdict;

pub fn observe(run: &Run, card: &mut Card) {
    match run.ending {
        Ending::Right | Ending::TooLong => card.pass(Check::Valid),
        Ending::Invalid => card.fail(Check::Valid, Verdict::WrongAnswer, || {
            run.failure(|| match &run.attempt.refused {
                Some(numbers) => near_miss(run, numbers),
                None => gave_up(run),
            })
        }),
        Ending::StillAtWork | Ending::Abandoned | Ending::Broken(_) => {}
    }
}

/// Names the small change that would make `numbers` a ladder between the ends, if one would.
fn near_miss(run: &Run, numbers: &[u64]) -> Option<String> {
    let (from, to) = run.case.query.ends();
    let reversed: Vec<u64> = numbers.iter().rev().copied().collect();
    let mut without_doubles = numbers.to_vec();
    without_doubles.dedup();
    let repairs = [
        (without_doubles, "its ladder has a prime twice in a row, as where two halves are joined."),
        (reversed.clone(), "its ladder is reversed: it runs from the target to the start."),
        ([&[from], numbers].concat(), "its ladder lacks the start."),
        ([numbers, &[to]].concat(), "its ladder lacks the target."),
        ([&[from], numbers, &[to]].concat(), "its ladder lacks both its ends."),
        ([&[from], &reversed[..]].concat(), "its ladder is reversed, and lacks the start."),
        ([&reversed[..], &[to]].concat(), "its ladder is reversed, and lacks the target."),
    ];
    for (primes, hint) in repairs {
        let ladder = Ladder::new(run.case.cases.space, primes);
        if ladder.is_ok_and(|ladder| ladder.ends() == (from, to)) {
            return Some(hint.to_owned());
        }
    }
    None
}

/// What the trace shows of a search that said there is no ladder.
fn gave_up(run: &Run) -> Option<String> {
    let history = History::two_sided(run);
    let is_two_sided = history.lesser_side() > 0;
    if let Some(index) = history.meeting {
        let event = if is_two_sided {
            "joined its two sides".to_owned()
        } else {
            format!("found {}", history.goal_name(run))
        };
        return Some(format!("it gave no ladder, though expansion {} had {event}.", index + 1));
    }
    if history.stray.is_some() {
        return None;
    }
    let mut hint = format!("it gave up after {}.", counted(run.expanded.len(), "expansion"));
    if !is_two_sided && let Some(fact) = passed_over(run, &history) {
        hint += &format!(" It {}", fact.text);
    }
    Some(hint)
}

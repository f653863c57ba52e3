//! Whether a search says so when there is no ladder.

use primepath_core::Numeral;

use super::runs::still_at_work;
use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::run::{Ending, Run};

const HINT: &str = "see what it does when its open list runs out, and when expand gives it no \
                    neighbours.";

pub fn observe(run: &Run, card: &mut Card) {
    // The ends alone may show that there is none, and then the solver is not called.
    if run.attempt.answer.as_ref().is_ok_and(|answer| !answer.needed_search()) {
        return;
    }
    if let Some(end) = run.case.cut_off {
        return observe_cut_off(run, end, card);
    }
    if let Some(verdict) = run.ending.fault() {
        card.fail(Check::NoLadder, verdict, || run.failure(|| Some(HINT.to_owned())));
    } else if run.ending == Ending::StillAtWork {
        card.warn(Check::NoLadder, || still_at_work(run));
    } else if run.ending == Ending::Right {
        card.pass(Check::NoLadder);
    }
}

/// A search may count on a ladder where every pair has one, so a fault here is only a warning.
fn observe_cut_off(run: &Run, end: Numeral, card: &mut Card) {
    let setting = format!("when expand shows no step to or from {end}");
    if run.attempt.ladder().is_some() {
        let fact = format!("{setting}, it finds a ladder all the same.");
        card.note(Check::NoLadder, Finding::note(fact));
    } else if run.ending == Ending::Right {
        card.pass(Check::NoLadder);
    } else if run.ending != Ending::Abandoned {
        let mut finding = run.outcome();
        finding.fact = format!("{setting}, there is no ladder, but {}", finding.fact);
        card.warn(Check::NoLadder, || finding.with_hint(Some(HINT.to_owned())));
    }
}

//! Whether a search says so when there is no ladder.

use super::runs::{hang, still_at_work};
use crate::audit::card::Card;
use crate::audit::cases::Kind;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::run::{Ending, Run};

pub fn observe(run: &Run, card: &mut Card) {
    // The ends alone may show that there is none, and then the solver is not called.
    if run.attempt.answer.as_ref().is_ok_and(|answer| !answer.needed_search()) {
        return;
    }
    if run.case.kind == Kind::CutOff {
        return observe_cut_off(run, card);
    }
    if let Some(verdict) = run.ending.fault() {
        card.fail(Check::NoLadder, verdict, || run.failure(|| hang(run)));
    } else if run.ending == Ending::StillAtWork {
        card.warn(Check::NoLadder, || still_at_work(run));
    } else if run.ending == Ending::Right {
        card.pass(Check::NoLadder);
    }
}

/// A search may count on a ladder where every pair has one, so a fault here is only a warning.
fn observe_cut_off(run: &Run, card: &mut Card) {
    let target = run.case.query.to();
    let setting = format!("with {target} left out of every reply from expand");
    if run.attempt.ladder().is_some() {
        let fact = format!("{setting}, it found a ladder there all the same.");
        card.note(Check::NoLadder, Finding::note(fact));
    } else if run.ending == Ending::Right {
        card.pass(Check::NoLadder);
    } else if run.ending != Ending::Abandoned {
        let mut finding = run.outcome();
        finding.fact = format!("{setting}, there is no ladder, but {}", finding.fact);
        card.warn(Check::NoLadder, || finding);
    }
}

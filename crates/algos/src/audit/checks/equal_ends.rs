//! Whether a search gives the one prime when the ends are equal.

use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::run::{Ending, Run};

const HINT: &str = "the two ends are equal, so the ladder is that one prime.";

pub fn observe(run: &Run, card: &mut Card) {
    if let Some(verdict) = run.ending.fault() {
        card.fail(Check::EqualEnds, verdict, || run.failure(|| Some(HINT.to_owned())));
    } else if run.ending == Ending::Right {
        card.pass(Check::EqualEnds);
    }
}

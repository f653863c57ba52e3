//! Whether a search ends, with the right kind of value.

use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::run::{Ending, Run};
use crate::limits::Limit;

use crate::search::Answer;

pub fn observe(run: &Run, card: &mut Card) {
    match run.ending {
        Ending::Right | Ending::TooLong | Ending::Invalid => card.pass(Check::Runs),
        Ending::StillAtWork => card.warn(Check::Runs, || still_at_work(run)),
        Ending::Abandoned => {}
        Ending::Broken(verdict) => card.fail(Check::Runs, verdict, || run.failure(|| hang(run))),
    }
}

pub fn still_at_work(run: &Run) -> Finding {
    let hint = "it was still expanding, and this case is hard, so it may only be slow.";
    run.outcome().with_hint(Some(hint.to_owned()))
}

/// Says so if it reached a limit long after its last expansion.
fn hang(run: &Run) -> Option<String> {
    let is_at_limit = matches!(
        run.attempt.answer,
        Ok(Answer::Stopped(Limit::Time { .. } | Limit::Memory { .. }))
    );
    if !is_at_limit || !run.attempt.has_stalled {
        return None;
    }
    Some(match run.expanded.len() {
        0 => "it was not seen to expand any prime in that time.".to_owned(),
        _ => "it had stopped expanding primes long before, so look for a loop that never calls \
              expand, such as the one that follows the parents back."
            .to_owned(),
    })
}

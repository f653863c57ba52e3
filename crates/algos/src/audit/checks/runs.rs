//! Whether a search ends, with the right kind of value.

use rustc_hash::FxHashSet;

use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::run::{Ending, Run};
use crate::limits::Limit;
use crate::plural::counted;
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

/// What the expansions show of a search that reached a limit.
fn hang(run: &Run) -> Option<String> {
    let Ok(Answer::Stopped(limit)) = &run.attempt.answer else { return None };
    let count = run.expanded.len();
    // The report of one that is stuck has its own cause.
    if run.attempt.has_stalled && !matches!(limit, Limit::Stuck { .. }) {
        return Some(match count {
            0 => "it was not seen to expand any prime in that time.".to_owned(),
            _ => {
                "it had stopped expanding primes long before, so look for a loop that never calls \
                  expand, such as the one that follows the parents back."
                    .to_owned()
            }
        });
    }
    let different = FxHashSet::from_iter(&run.expanded).len();
    (count > 2 * different).then(|| {
        format!(
            "its {count} expansions were of only {}, so look at how it marks those that it has \
             visited.",
            counted(different, "prime")
        )
    })
}

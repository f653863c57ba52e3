//! Whether a search expands a prime again without cause.

use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::history::{History, Occasion};
use crate::audit::run::Run;
use crate::verdict::Verdict;

/// The totals over all searches. The grade does not go by them: with other ties, the same mistake
/// wastes a very different share.
#[derive(Default)]
pub struct NoRepeats {
    expansions: usize,
    wasted: usize,
}

impl NoRepeats {
    pub fn observe(&mut self, run: &Run, history: &History, card: &mut Card) {
        self.expansions += history.expansions.len();
        // By side.
        let mut has_repeated_its_end = [false; 2];
        for (index, expansion) in history.expansions.iter().enumerate() {
            let finding = || repeat(run, history, index);
            match expansion.occasion {
                Occasion::First | Occasion::Reopened => continue,
                Occasion::Stale => card.warn(Check::NoRepeats, finding),
                Occasion::Repeat if expansion.g == 0 && !has_repeated_its_end[expansion.side] => {
                    has_repeated_its_end[expansion.side] = true;
                    card.warn(Check::NoRepeats, finding);
                }
                Occasion::Repeat => card.fail(Check::NoRepeats, Verdict::Wasteful, finding),
            }
            self.wasted += 1;
        }
        if history.expansions.len() > 1 {
            card.pass(Check::NoRepeats);
        }
    }

    pub fn finish(self, card: &mut Card) {
        if let Some(finding) = &mut card[Check::NoRepeats].finding {
            let Self { expansions, wasted } = self;
            let percent = 100.0 * wasted as f64 / expansions as f64;
            finding.fact += &format!(
                "\nRepeats were {wasted} of the {expansions} expansions that were judged, or \
                 {percent:.1}%."
            );
        }
    }
}

fn repeat(run: &Run, history: &History, index: usize) -> Finding {
    let prime = run.case.cases.numeral(history.expansions[index].prime);
    let fact = format!(
        "at expansion {} it took {prime} again, with no shorter way to it than before.",
        index + 1
    );
    run.conduct(&fact).with_hint(cause(run, history, index))
}

fn cause(run: &Run, history: &History, index: usize) -> Option<String> {
    let cases = run.case.cases;
    let expansion = &history.expansions[index];
    let prime = cases.numeral(expansion.prime);
    // A prime that was queued twice may also come twice in a row, but then not every prime does.
    if run.expanded.chunks_exact(2).all(|pair| pair[0] == pair[1]) {
        return Some("it calls expand twice in a row for each prime. Keep the first reply.".into());
    }
    if expansion.occasion == Occasion::Stale {
        return Some(format!(
            "it had found a longer way to {prime} and then a shorter one. Skip such a stale entry \
             of the open list when it comes out."
        ));
    }
    let neighbours = cases.table.neighbours(expansion.prime);
    let mut finders = Vec::new();
    for (number, earlier) in (1..).zip(&history.expansions[..index]) {
        if neighbours.contains(&earlier.prime) {
            finders.push(number);
        }
    }
    match finders[..] {
        [first, ..] if expansion.g == 0 => {
            let end = if expansion.prime == run.case.pair.0 { "start" } else { "target" };
            Some(format!(
                "{prime} is the {end}, and expansion {first} found it as a neighbour. Mark the \
                 {end} as seen before the search begins."
            ))
        }
        [first, second, ..] => Some(format!(
            "expansions {first} and {second} both found {prime}. Queue a prime again only for a \
             shorter way, or skip one that has been expanded."
        )),
        _ => None,
    }
}

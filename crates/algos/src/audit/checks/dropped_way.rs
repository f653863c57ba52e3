//! The commonest mistake in A\*: it keeps the first way to an open prime, and drops a shorter one.

use crate::audit::history::History;
use crate::audit::order::rounded;
use crate::audit::ranking::Ranking;
use crate::audit::run::Run;
use crate::plural::counted;

/// The search should have taken `missed` after `count` expansions, and did not. This names the
/// shorter way that it dropped, if that mistake explains its order up to there.
pub fn dropped_way(run: &Run, ranking: &Ranking, missed: u32, count: usize) -> Option<String> {
    let mistaken = History::keeping_first_ways(run);
    if ranking.for_history(&mistaken).first_breach().is_some_and(|breach| breach.index <= count) {
        return None;
    }
    let cases = run.case.cases;
    let kept_steps = mistaken.ways_to(missed, count).first()?.steps;

    // The way was to the missed prime, or to one before it.
    let history = ranking.history;
    let mut prime = missed;
    let mut ways = history.ways_to(prime, count);
    while let [only] = ways[..] {
        prime = history.expansions[only.found_by - 1].prime;
        ways = history.ways_to(prime, only.found_by);
    }
    let [longer, .., shorter] = ways[..] else { return None };
    if history.expansions[..shorter.found_by].iter().any(|expansion| expansion.prime == prime) {
        return None;
    }
    Some(format!(
        "expansion {} found a way to {} in {}, when that was already open at {}. The search went \
         on as if it had dropped this shorter way, or not moved the prime up in its queue. That \
         would leave {} with {} = {}.",
        shorter.found_by,
        cases.numeral(prime),
        counted(shorter.steps, "step"),
        longer.steps,
        cases.numeral(missed),
        ranking.order.letter(),
        rounded(ranking.priority(missed, kept_steps))
    ))
}

//! Whether a search's valid ladders are as short as it promises.
//!
//! Many mistakes give a long ladder, and a fact that is true of one can mislead about another. So a
//! hint blames the keeping of ways only if the order of the search was otherwise right.

use super::dropped_way::dropped_way;
use super::passed_over::passed_over;
use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::history::{Expanded, History};
use crate::audit::order::{Order, ROUNDING, rounded};
use crate::audit::ranking::Ranking;
use crate::audit::run::{Ending, Run};
use crate::plural::counted;
use crate::verdict::Verdict;

pub fn observe(run: &Run, card: &mut Card) {
    if run.ending == Ending::TooLong {
        card.fail(Check::Shortest, Verdict::WrongAnswer, || run.failure(|| cause(run)));
    } else if run.ending == Ending::Right && run.subject.solver.is_bounded() {
        card.pass(Check::Shortest);
    }
}

fn cause(run: &Run) -> Option<String> {
    if run.attempt.incomplete.is_some() {
        return None;
    }
    let ladder = run.case.cases.along(run.attempt.ladder()?);
    let both_sides = History::two_sided(run);
    if both_sides.lesser_side() > 0 {
        return first_meeting(run, &both_sides, &ladder);
    }
    let history = History::one_sided(run);
    if history.stray.is_some() {
        return None;
    }
    let astar = Ranking::new(run, &history, Order::AStar).ok()?;
    let may_be_bfs = match run.subject.order {
        Some(order) => order == Order::Bfs,
        None => !run.subject.has_known_heuristic(),
    };
    let is_in_order = is_kept(&astar)
        || is_kept(&astar.for_history(&History::keeping_first_ways(run)))
        || may_be_bfs && is_kept(&Ranking::by_steps(&history));
    if is_in_order && let Some(hint) = longer_way(run, &history, ladder.clone()) {
        return Some(hint);
    }

    let missed = passed_over(run, &history)?;
    let h = astar.h(missed.prime);
    if h > missed.steps_left as f64 + ROUNDING {
        let value = rounded(h);
        return Some(format!(
            "it {} Its heuristic gives {value} there, which is too high.",
            missed.text
        ));
    }
    let dropped = dropped_way(run, &astar, missed.prime, history.expansions.len());
    Some(dropped.unwrap_or(format!("it {}", missed.text)))
}

fn is_kept(ranking: &Ranking) -> bool {
    ranking.first_breach().is_none() && ranking.first_overrun().is_none()
}

/// Says so if the ladder has the step by which the two sides first touched.
fn first_meeting(run: &Run, history: &History, ladder: &[u32]) -> Option<String> {
    let index = history.meeting?;
    let last = &history.expansions[index];
    let place = ladder.iter().position(|&prime| prime == last.prime)?;
    let is_from_start = (last.side == 0) == (history.root == ladder[0]);
    let next = *ladder.get(if is_from_start { place + 1 } else { place.checked_sub(1)? })?;
    let is_of_other_side =
        |expansion: &Expanded| expansion.side != last.side && expansion.reached.contains(&next);
    if !history.expansions.iter().any(is_of_other_side) {
        return None;
    }
    Some(format!(
        "its two sides first met at {}, in expansion {}, and its ladder goes through that meeting. \
         A first meeting need not lie on a shortest ladder, unless each side goes breadth first \
         and finishes its layer before the other moves.",
        run.case.cases.numeral(next),
        index + 1
    ))
}

/// The first prime of the ladder to which the search knew a shorter way when it took that prime.
fn longer_way(run: &Run, history: &History, mut ladder: Vec<u32>) -> Option<String> {
    if ladder[0] != history.root {
        ladder.reverse();
    }
    for (steps, &prime) in ladder.iter().enumerate() {
        let taken = history.last_expansion_of(prime).unwrap_or(history.expansions.len());
        let ways = history.ways_to(prime, taken);
        let Some(best) = ways.last() else { continue };
        if best.steps as usize >= steps {
            continue;
        }
        let outcome = match ways.len() {
            // In a short search, a wrong order can look just the same.
            1 if run.subject.order.is_none() => "",
            1 => " A longer way that it found later took the place of this first one.",
            _ => " That prime was already open, and this shorter way was dropped.",
        };
        return Some(format!(
            "expansion {} found a way to {} in {}, but its ladder takes {steps}.{outcome}",
            best.found_by,
            run.case.cases.numeral(prime),
            counted(best.steps, "step")
        ));
    }
    None
}

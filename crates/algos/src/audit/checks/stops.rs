//! Whether a search from one end stops once it has its answer.

use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::ranking::Ranking;
use crate::audit::run::{Ending, Run};
use crate::plural::counted;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Stops {
    /// Whether some search took its goal from the open list and still went on, which no wrong order
    /// explains.
    went_past_goal: bool,
}

impl Stops {
    pub fn observe(&mut self, run: &Run, ranking: &Ranking, card: &mut Card) {
        // One that says there is no ladder never had an answer to stop at.
        if run.ending == Ending::Invalid && run.attempt.refused.is_none() {
            return;
        }
        let history = ranking.history;
        let Some(overrun) = ranking.first_overrun() else {
            if history.meeting.is_some() && history.stray.is_none() && run.ending.is_answer() {
                card.pass(Check::Stops);
            }
            return;
        };
        // To expand the goal last of all is not to go past it.
        let before_last = &history.expansions[..history.expansions.len() - 1];
        let goal_taken = before_last.iter().position(|it| it.prime == history.goal);
        self.went_past_goal |= goal_taken.is_some();

        card.fail(Check::Stops, Verdict::Wasteful, || {
            let goal = history.goal_name(run);
            let found = history.ways_to(history.goal, overrun.index);
            let found = found.last().expect("it has a priority");
            let fact = format!(
                "expansion {} found {goal}, but the search went on to worse primes: {}. {} \
                 followed that one.",
                found.found_by,
                ranking.describe(overrun, run.case.cases),
                counted(run.expanded.len() - overrun.index - 1, "more expansion"),
            );
            let hint = goal_taken.map(|index| {
                format!("expansion {} took {goal} itself, and the search still went on.", index + 1)
            });
            run.conduct(&fact).with_hint(hint)
        });
    }

    /// Call it once the order has its grade.
    pub fn finish(self, card: &mut Card) {
        if card.has_failed(Check::Stops) && card.has_failed(Check::Order) && !self.went_past_goal {
            let why = "its order is wrong, so there is no telling when it should have stopped.";
            card.withdraw(Check::Stops, Some(Finding::note(why)));
        }
    }
}

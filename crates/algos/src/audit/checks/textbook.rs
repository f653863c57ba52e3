//! The three checks that need a required [`Order`]. They share the history of each search.

use super::no_repeats::NoRepeats;
use super::order::OrderCheck;
use super::stops::Stops;
use super::two_sides::{self, TwoSides};
use crate::audit::card::Card;
use crate::audit::check::Check;
use crate::audit::history::History;
use crate::audit::order::Order;
use crate::audit::ranking::Ranking;
use crate::audit::run::{Ending, Run};
use crate::error::Error;
use crate::verdict::Verdict;

pub struct Textbook {
    like: Order,
    pub order: OrderCheck,
    no_repeats: NoRepeats,
    stops: Stops,
    two_sides: TwoSides,
}

impl Textbook {
    pub const CHECKS: [Check; 3] = [Check::Order, Check::NoRepeats, Check::Stops];

    pub fn new(like: Order) -> Self {
        Self {
            like,
            order: OrderCheck::default(),
            no_repeats: NoRepeats::default(),
            stops: Stops::default(),
            two_sides: TwoSides::default(),
        }
    }

    /// The random pairs to try in each graph, whatever the budget.
    pub fn least_random_pairs(&self) -> usize {
        if self.like == Order::Bidir { two_sides::PAIRS_TO_TRY } else { 1 }
    }

    /// Judges a search, however it ended. It fails if the declared heuristic does.
    pub fn observe(&mut self, run: &Run, card: &mut Card) -> Result<(), Error> {
        let is_two_sided = self.like == Order::Bidir;
        let history = if is_two_sided { History::two_sided(run) } else { History::one_sided(run) };
        let ranking = Ranking::new(run, &history, self.like)?;
        self.order.observe(run, &ranking, card);
        self.no_repeats.observe(run, &history, card);
        if is_two_sided {
            self.two_sides.observe(run, &history);
        } else if self.like == Order::AStar && !run.subject.has_known_heuristic() {
            // Its h may be as low as 0.
            self.stops.observe(run, &Ranking::by_steps(&history), card);
        } else {
            self.stops.observe(run, &ranking, card);
        }
        // A search is never abandoned without a fault to show for it.
        if run.ending == Ending::Abandoned && !is_wasteful(card) {
            let count = run.expanded.len();
            let fact = format!(
                "it was still going after {count} expansions, long after it had its answer."
            );
            card.fail(Check::Stops, Verdict::Wasteful, || run.conduct(&fact));
        }
        self.order.keep(run, history);
        Ok(())
    }

    pub fn finish(self, card: &mut Card) {
        self.order.finish(self.like, card);
        self.two_sides.finish(card);
        self.no_repeats.finish(card);
        self.stops.finish(card);
    }
}

pub fn is_wasteful(card: &Card) -> bool {
    card.has_failed(Check::NoRepeats) || card.has_failed(Check::Stops)
}

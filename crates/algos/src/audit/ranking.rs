//! Holds one search to the priorities of a textbook search.

use rustc_hash::FxHashMap;

use super::cases::Cases;
use super::history::{Expanded, History, Occasion};
use super::open_list::{Entry, OpenList};
use super::order::{Order, ROUNDING, rounded};
use super::run::Run;
use crate::error::Error;

/// The priority of each prime of one search.
pub struct Ranking<'a> {
    pub history: &'a History,
    pub order: Order,
    /// A prime that is not here has 0.
    h: FxHashMap<u32, f64>,
}

/// An expansion that took a prime while a better one was open.
#[derive(Clone, Copy)]
pub struct Breach {
    pub index: usize,
    pub taken: Entry,
    pub better: Entry,
}

impl<'a> Ranking<'a> {
    /// By g alone.
    pub fn by_steps(history: &'a History) -> Self {
        Self { history, order: Order::Bfs, h: FxHashMap::default() }
    }

    /// By the solver's declared heuristic, or else the Hamming distance, if `order` has an h.
    pub fn new(run: &Run, history: &'a History, order: Order) -> Result<Self, Error> {
        let mut h = FxHashMap::default();
        if order.is_informed() {
            let seen = history.seen();
            let values = run.subject.estimates(run.case.cases, history.goal, &seen)?;
            h.extend(seen.into_iter().zip(values));
        }
        Ok(Self { history, order, h })
    }

    /// The same priorities for another reading of the same search.
    pub fn for_history<'b>(&self, history: &'b History) -> Ranking<'b> {
        Ranking { history, order: self.order, h: self.h.clone() }
    }

    pub fn h(&self, prime: u32) -> f64 {
        self.h.get(&prime).copied().unwrap_or(0.0)
    }

    pub fn priority(&self, prime: u32, g: u32) -> f64 {
        self.order.priority(g, self.h(prime))
    }

    fn entry(&self, expansion: &Expanded) -> Entry {
        Entry { prime: expansion.prime, priority: self.priority(expansion.prime, expansion.g) }
    }

    /// The first expansion of a prime that is worse than the goal, once that has been found.
    pub fn first_overrun(&self) -> Option<Breach> {
        let prime = self.history.goal;
        let mut goal = Entry { prime, priority: f64::INFINITY };
        for (index, expansion) in self.history.expansions.iter().enumerate() {
            let taken = self.entry(expansion);
            if taken.priority > goal.priority + ROUNDING {
                return Some(Breach { index, taken, better: goal });
            }
            if expansion.reached.contains(&prime) {
                goal.priority = self.priority(prime, expansion.g + 1);
            }
        }
        None
    }

    /// The expansions before the search should have stopped. Only these have an order to keep.
    pub fn until_overrun(&self) -> &'a [Expanded] {
        let all = &self.history.expansions;
        &all[..self.first_overrun().map_or(all.len(), |overrun| overrun.index)]
    }

    /// The first expansion that takes a new prime out of turn.
    pub fn first_breach(&self) -> Option<Breach> {
        let mut open = OpenList::new(self.history);
        for (index, expansion) in self.until_overrun().iter().enumerate() {
            let taken = self.entry(expansion);
            if let Some(better) = open.take(expansion)
                && expansion.occasion == Occasion::First
                && taken.priority > better.priority + ROUNDING
            {
                return Some(Breach { index, taken, better });
            }
            open.add_reached(expansion, |prime, g| self.priority(prime, g));
        }
        None
    }

    pub fn describe(&self, breach: Breach, cases: &Cases) -> String {
        let letter = self.order.letter();
        format!(
            "at expansion {} it took {}, with {letter} = {}, while {} was open with {letter} = {}",
            breach.index + 1,
            cases.numeral(breach.taken.prime),
            rounded(breach.taken.priority),
            cases.numeral(breach.better.prime),
            rounded(breach.better.priority)
        )
    }
}

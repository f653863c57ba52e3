//! Uniform pairs by rejection sampling: draw any pair that differs in few enough digits, and keep it
//! if it lies just so many steps apart.

use primepath_core::{Graph, Query, Space};
use rand::{Rng, RngExt};

use crate::error::Error;
use crate::limits::{Limit, Options};
use crate::search::{Answer, Contour, Solver};

/// A pair that differs in nearly as many digits as there are steps is settled within so many expansions.
const GLANCE: u64 = 50;
/// The work, in expansions, that each pair which is found adds to the allowance. It is a second or less.
const WORK_FOR_A_PAIR: u64 = 200_000;
/// Long primes are worth at least twenty searches for a pair, however long those take.
const MOST_FOR_A_SEARCH: u64 = WORK_FOR_A_PAIR / 20;

#[derive(Debug)]
pub struct Rejection {
    space: Space,
    steps: u32,
    /// The work that it may still do.
    allowance: u64,
}

impl Rejection {
    pub fn new(space: Space, steps: usize) -> Self {
        let steps = steps.min(u16::MAX.into()) as u32;
        // A small graph has a better way to rare pairs.
        Self { space, steps, allowance: WORK_FOR_A_PAIR * if space.is_small() { 1 } else { 5 } }
    }

    /// Gives `None` if such pairs are too rare.
    pub fn draw(
        &mut self,
        generator: &mut impl Rng,
        options: &Options,
    ) -> Result<Option<Query>, Error> {
        let (space, graph) = (self.space, Graph::new(self.space));
        while self.allowance > 0 {
            let from = generator.random_range(space.first()..=space.last());
            if !graph.contains(from) {
                continue;
            }
            self.allowance = self.allowance.saturating_sub(2);
            options.check_cancel()?;
            if let Some(to) =
                nearby(space, from, self.steps, generator).filter(|&to| graph.contains(to))
                && let query = Query::in_space(space, from, to)?
                && self.is_so_far_apart(&graph, &query, options)?
            {
                self.allowance += WORK_FOR_A_PAIR / if space.is_small() { 8 } else { 1 };
                return Ok(Some(query));
            }
        }
        Ok(None)
    }

    fn is_so_far_apart(
        &mut self,
        graph: &Graph,
        query: &Query,
        options: &Options,
    ) -> Result<bool, Error> {
        let glance = options.unobserved().with_max_expansions(GLANCE);
        match Contour::find(graph, query.ends(), self.steps + 1, &glance) {
            Ok(Contour::Goal(steps)) => return Ok(steps == self.steps),
            Ok(Contour::Layers(_)) => return Ok(false),
            Err(Limit::Expansions { .. }) => {}
            Err(limit) => return Err(limit.into()),
        }
        let outcome = Solver::fastest(query).solve(query, options)?;
        let work = (GLANCE + outcome.stats.expanded).min(MOST_FOR_A_SEARCH);
        self.allowance = self.allowance.saturating_sub(work);
        match outcome.answer {
            Answer::Stopped(limit) => Err(limit.into()),
            answer => Ok(answer.steps() == Some(self.steps as usize)),
        }
    }
}

/// A number that differs from `number` in at most `most` digits, each with the same chance, or `None`.
///
/// It chooses `most` places, and a random digit for each. A number with fewer changes could come from
/// several choices, so only one counts: that whose unchanged places are the lowest.
fn nearby(space: Space, number: u64, most: u32, generator: &mut impl Rng) -> Option<u64> {
    let (mut left, mut has_skipped, mut result) = (most, false, 0);
    for (place, old) in (0..).zip(space.digits_of(number)) {
        let is_chosen = generator.random_range(0..space.digits() - place) < left;
        let new = if is_chosen { generator.random_range(0..space.base()) } else { old };
        if is_chosen && new == old && has_skipped {
            return None;
        }
        left -= u32::from(is_chosen);
        has_skipped |= !is_chosen;
        result += u64::from(new) * u64::from(space.base()).pow(place);
    }
    Some(result)
}

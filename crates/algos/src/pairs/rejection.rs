//! Uniform pairs by rejection sampling: draw any pair that differs in few enough digits, and keep it
//! if it lies just so many steps apart.

use primepath_core::{Graph, Query, Space};
use rand::{Rng, RngExt};

use crate::error::Error;
use crate::limits::{Limit, Options};
use crate::search::{Answer, Contour, Solver};

/// It gives up on a pair after so many draws and expansions, if it has also made so many searches.
const MOST_WORK: u64 = 100_000;
const LEAST_SEARCHES: u32 = 50;
/// A pair that differs in nearly as many digits as there are steps is settled within so many expansions.
const GLANCE: u64 = 50;

/// Gives `None` if such pairs are too rare.
pub fn draw(
    space: Space,
    steps: usize,
    generator: &mut impl Rng,
    options: &Options,
) -> Result<Option<Query>, Error> {
    let (graph, steps) = (Graph::new(space), steps.min(u16::MAX.into()) as u32);
    let glance = options.unobserved().with_max_expansions(GLANCE);
    let (mut draws, mut work, mut searches) = (0, 0, 0);
    while draws < MOST_WORK && (work < MOST_WORK || searches < LEAST_SEARCHES) {
        let from = generator.random_range(space.first()..=space.last());
        if !graph.contains(from) {
            continue;
        }
        draws += 1;
        options.check_cancel()?;
        let Some(to) = nearby(space, from, steps, generator).filter(|&to| graph.contains(to))
        else {
            continue;
        };
        let query = Query::in_space(space, from, to)?;
        let found = match Contour::find(&graph, (from, to), steps + 1, &glance) {
            Ok(Contour::Goal(found)) => Some(found as usize),
            Ok(Contour::Layers(_)) => None,
            Err(Limit::Expansions { .. }) => {
                let outcome = Solver::fastest(&query).solve(&query, options)?;
                if let Answer::Stopped(limit) = outcome.answer {
                    return Err(limit.into());
                }
                (work, searches) = (work + GLANCE + outcome.stats.expanded, searches + 1);
                outcome.answer.steps()
            }
            Err(limit) => return Err(limit.into()),
        };
        if found == Some(steps as usize) {
            return Ok(Some(query));
        }
    }
    Ok(None)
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

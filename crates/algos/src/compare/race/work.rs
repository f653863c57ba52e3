//! How a solver's work is spread over the pairs.

use primepath_core::Query;

use super::PairResult;
use super::statistics::{Mean, deviation, mean, quantile};
use crate::search::Stats;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// More about one solver's expansions on the pairs that have a ladder, from a race [by
/// work](crate::Race::by_work).
///
/// Quantiles are interpolated, as R and pandas do by default.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Work {
    /// The median over the pairs.
    pub median: f64,
    /// The 90th percentile.
    pub p90: f64,
    /// The most for any pair.
    pub max: u64,
    /// The first pair that took the most.
    pub worst: Query,
    /// Half the 95% confidence interval of the mean: 1.96 standard errors. It needs
    /// [`LEAST_PAIRS`](Self::LEAST_PAIRS) pairs.
    pub error: Option<f64>,
    /// The mean effective branching factor, over the ladders of a step or more: the b for which
    /// b + b² + … + b^steps is the number of neighbours generated.
    pub branching: Option<f64>,
    /// The mean expansions over the mean [floor](crate::compare::Group::floor).
    pub over_floor: Option<f64>,
    /// On how many pairs it expanded fewer primes than the floor.
    pub below_floor: usize,
}

impl Work {
    /// With fewer pairs there is no [interval](Self::error): the counts are so skewed that it would
    /// be too narrow.
    pub const LEAST_PAIRS: usize = 50;
}

/// The first pair that took the most expansions.
#[derive(Default)]
pub(super) struct WorstPair {
    pub query: Option<Query>,
    expanded: u64,
}

impl WorstPair {
    pub fn add(&mut self, query: Query, stats: &Stats) {
        if self.query.is_none() || stats.expanded > self.expanded {
            *self = Self { query: Some(query), expanded: stats.expanded };
        }
    }
}

/// What a [`Work`] is made from.
#[derive(Default)]
pub(super) struct WorkTally {
    expanded: Vec<f64>,
    worst: WorstPair,
    branching: Mean,
    below_floor: usize,
}

impl WorkTally {
    /// Adds a search that found a ladder of `steps`.
    pub fn add(&mut self, result: &PairResult, stats: &Stats, steps: usize) {
        self.expanded.push(stats.expanded as f64);
        self.worst.add(result.query, stats);
        if steps > 0 {
            self.branching.add(branching(stats.generated as f64, steps));
        }
        self.below_floor += usize::from(result.is_below_floor(stats));
    }

    /// Gives `None` if nothing was added.
    pub fn work(&self, floor: Option<f64>) -> Option<Work> {
        let worst = self.worst.query?;
        let mut sorted = self.expanded.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let pairs = sorted.len();
        let error = match deviation(&sorted) {
            Some(spread) if pairs >= Work::LEAST_PAIRS => {
                Some(Z_95 * spread / (pairs as f64).sqrt())
            }
            _ => None,
        };
        Some(Work {
            median: quantile(&sorted, 0.5),
            p90: quantile(&sorted, 0.9),
            max: self.worst.expanded,
            worst,
            error,
            branching: self.branching.value(),
            over_floor: floor.filter(|&floor| floor > 0.0).map(|floor| mean(&sorted) / floor),
            below_floor: self.below_floor,
        })
    }
}

/// Solves b + b² + … + b^steps = generated, by bisection. With only sums and products, it gives the
/// same digits on every machine.
fn branching(generated: f64, steps: usize) -> f64 {
    let mut low = 0.0;
    let mut high = generated;
    for _ in 0..f64::MANTISSA_DIGITS {
        let b = f64::midpoint(low, high);
        let mut nodes = 0.0;
        for _ in 0..steps {
            nodes = b * (nodes + 1.0);
        }
        if nodes < generated {
            low = b;
        } else {
            high = b;
        }
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branching_factor_fills_a_tree() {
        for (generated, steps, b) in [(14.0, 3, 2.0), (9.0, 1, 9.0), (5000.0, 5000, 1.0)] {
            assert!((branching(generated, steps) - b).abs() < 1e-9, "{generated}");
        }
    }
}

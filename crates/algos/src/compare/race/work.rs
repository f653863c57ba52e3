//! How a solver's work is spread over the pairs.

use primepath_core::Query;

use super::Heat;
use crate::search::Outcome;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// More about one solver's expansions, from a race [by work](crate::Race::by_work).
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
    /// Half the 95% confidence interval of the mean: 1.96 standard errors. It takes two pairs, and
    /// with under about 30 it is too narrow.
    pub error: Option<f64>,
    /// The mean effective branching factor, over the ladders of a step or more: the b for which
    /// b + b² + … + b^steps is the number of neighbours generated.
    pub branching: Option<f64>,
    /// The expansions on the pairs that have a ladder, over their [floor](crate::Group::floor).
    pub over_floor: Option<f64>,
}

/// What a [`Work`] is made from.
#[derive(Default)]
pub(super) struct WorkTally {
    expanded: Vec<u64>,
    worst: Option<(u64, Query)>,
    branching: Vec<f64>,
    on_ladders: Vec<f64>,
}

impl WorkTally {
    pub fn add(&mut self, heat: &Heat, Outcome { answer, stats, .. }: &Outcome) {
        self.expanded.push(stats.expanded);
        if self.worst.is_none_or(|(max, _)| stats.expanded > max) {
            self.worst = Some((stats.expanded, heat.query));
        }
        if let Some(steps) = answer.steps() {
            self.on_ladders.push(stats.expanded as f64);
            self.branching.extend((steps > 0).then(|| branching(stats.generated as f64, steps)));
        }
    }

    /// Gives `None` if nothing was added.
    pub fn work(&self, floor: Option<f64>) -> Option<Work> {
        let (max, worst) = self.worst?;
        let mut sorted: Vec<f64> = self.expanded.iter().map(|&count| count as f64).collect();
        sorted.sort_by(f64::total_cmp);
        let floor = floor.filter(|&floor| floor > 0.0);
        Some(Work {
            median: quantile(&sorted, 0.5),
            p90: quantile(&sorted, 0.9),
            max,
            worst,
            error: deviation(&sorted).map(|it| Z_95 * it / (sorted.len() as f64).sqrt()),
            branching: mean(&self.branching),
            over_floor: mean(&self.on_ladders).zip(floor).map(|(expanded, floor)| expanded / floor),
        })
    }
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The sample standard deviation, which takes two values.
pub(super) fn deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    Some((squares / (values.len() - 1) as f64).sqrt())
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    below + (above - below) * rank.fract()
}

/// Solves b + b² + … + b^steps = generated, by bisection. With only sums and products, it gives the
/// same digits on every machine.
fn branching(generated: f64, steps: usize) -> f64 {
    let (mut low, mut high) = (0.0, generated);
    for _ in 0..f64::MANTISSA_DIGITS {
        let b = f64::midpoint(low, high);
        let nodes = (0..steps).fold(0.0, |sum, _| b * (sum + 1.0));
        if nodes < generated { low = b } else { high = b }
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

    #[test]
    fn quantiles_are_interpolated() {
        assert_eq!([0.5, 0.75].map(|share| quantile(&[1.0, 2.0, 4.0, 8.0], share)), [3.0, 5.0]);
        assert_eq!(quantile(&[7.0], 0.9), 7.0);
    }
}

use std::collections::{HashMap, HashSet};

use primepath_algos::pairs::BySteps;
use primepath_algos::{Options, Query, Space};

use crate::oracle::Oracle;
use crate::{solve, space};

fn draw(space: Space, steps: usize, count: usize) -> (Vec<Query>, bool) {
    let options = Options::new();
    let mut pairs = BySteps::new(space, steps, 1, &options).unwrap();
    (pairs.by_ref().take(count).map(Result::unwrap).collect(), pairs.is_uniform())
}

#[test]
fn every_pair_so_far_apart_is_equally_likely() {
    for (space, steps) in [
        (space(10, 2, false), 2),
        (space(10, 3, false), 1),
        (space(4, 4, true), 2),
        (space(4, 4, true), 3),
    ] {
        let oracle = Oracle::new(space);
        let all = oracle.pairs().filter(|pair| pair.2 == Some(steps));
        let mut counts: HashMap<(u64, u64), f64> = all.map(|(a, b, _)| ((a, b), 0.0)).collect();
        for query in draw(space, steps, 30 * counts.len()).0 {
            *counts.get_mut(&query.ends()).unwrap() += 1.0;
        }
        // Pearson's χ² has a mean of its degrees of freedom, and twice that variance.
        let chi_squared: f64 = counts.values().map(|count| (count - 30.0).powi(2) / 30.0).sum();
        let freedom = (counts.len() - 1) as f64;
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{space:?} {steps}");
    }
}

#[test]
fn the_rarest_pairs_all_turn_up() {
    for space in [space(10, 4, false), space(2, 13, false)] {
        let oracle = Oracle::new(space);
        let most = oracle.pairs().filter_map(|pair| pair.2).max().unwrap();
        let all = oracle.pairs().filter(|pair| pair.2 == Some(most)).map(|(a, b, _)| (a, b));
        let drawn = draw(space, most, 100).0;
        assert_eq!(HashSet::<_>::from_iter(drawn.iter().map(Query::ends)), all.collect());
        assert!(draw(space, most + 1, 1).0.is_empty());
    }
}

#[test]
fn astar_takes_the_known_work_on_six_digits_and_six_steps() {
    let pairs = draw(space(10, 6, false), 6, 4000).0;
    let expanded: u64 = pairs.iter().map(|query| solve("astar", query).stats.expanded).sum();
    assert!((expanded as f64 / 4000.0 - 16.2).abs() < 0.5, "{expanded}");
}

#[test]
fn a_large_graph_says_whether_its_pairs_are_uniform() {
    for (space, is_uniform) in [(space(10, 8, false), true), (space(3, 20, false), false)] {
        let (pairs, claim) = draw(space, 4, 10);
        assert!(claim == is_uniform && pairs.len() == 10, "{space:?}");
        assert!(pairs.iter().all(|query| solve("bidir", query).answer.steps() == Some(4)));
    }
}

#[test]
fn one_unlucky_pair_does_not_end_the_uniform_ones() {
    // About one pair in a thousand lies so far apart.
    let (pairs, is_uniform) = draw(space(10, 7, false), 11, 8);
    assert!(is_uniform && HashSet::<Query>::from_iter(pairs).len() == 8);
}

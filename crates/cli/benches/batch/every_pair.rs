//! Every four-digit pair as one input, and what its answers must add up to.

use primepath_core::{Graph, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

const PRIMES: usize = 1061;
/// Unordered pairs at distance 1 to 8.
const PAIRS_BY_STEPS: [usize; 8] = [4107, 19_832, 73_836, 183_389, 221_667, 58_603, 892, 4];

pub fn every_pair() -> String {
    let graph = Graph::new(Rules::DECIMAL.space(4).unwrap());
    let mut lines: Vec<String> =
        graph.primes().flat_map(|a| graph.primes().map(move |b| format!("{a} {b}\n"))).collect();
    lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    lines.concat()
}

pub fn assert_answers(answers: &str) {
    let mut counts = [0; 9];
    answers.lines().for_each(|line| counts[line.parse::<usize>().unwrap()] += 1);
    assert_eq!((counts[0], &counts[1..]), (PRIMES, &PAIRS_BY_STEPS.map(|pairs| 2 * pairs)[..]));
}

//! The pairs to try, likeliest failures first. A stage is worked out only when a solution reaches it.

use std::collections::HashSet;
use std::sync::OnceLock;

use primepath_algos::{Error, InputError, Options, RandomPairs, Rules, Space, pairs};

use super::cover;
use super::mistakes::{self, Mistake};
use super::puzzle::{Pair, Puzzle};

const JUDGES_SAMPLE: [Pair; 3] = [(1033, 8179), (1373, 8017), (1033, 1033)];
const MOST_FARTHEST_PAIRS: usize = 40;
/// Above four digits there are too many primes to try each on a slow solution.
const MOST_PRIMES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Sample,
    Edges,
    Mistakes,
    Composites,
    NoLadder,
    Longest,
    Ends,
    Middles,
    Random,
}

impl Stage {
    pub const ALL: [Self; 9] = [
        Self::Sample,
        Self::Edges,
        Self::Mistakes,
        Self::Composites,
        Self::NoLadder,
        Self::Longest,
        Self::Ends,
        Self::Middles,
        Self::Random,
    ];
}

/// The pairs with which to test a judge's solution at one length.
pub struct Plan {
    pub(crate) puzzle: Puzzle,
    options: Options,
    seed: u64,
    random_pairs: usize,
    /// Kept for the next solution.
    stages: [OnceLock<Vec<Pair>>; Stage::ALL.len()],
}

impl Plan {
    /// `space` must [be small](Space::is_small).
    pub fn new(
        space: Space,
        random_pairs: usize,
        seed: u64,
        options: Options,
    ) -> Result<Self, InputError> {
        Ok(Self {
            puzzle: Puzzle::new(space)?,
            options,
            seed,
            random_pairs,
            stages: Default::default(),
        })
    }

    pub(crate) fn name(&self, stage: Stage) -> &'static str {
        let is_every_prime = self.puzzle.primes.len() <= MOST_PRIMES;
        match stage {
            Stage::Sample => "the judges' sample",
            Stage::Edges => "edge cases",
            Stage::Mistakes => "pairs that expose common mistakes",
            Stage::Composites => "pairs that expose any composite taken for a prime",
            Stage::NoLadder => "primes that are cut off",
            Stage::Longest => "the longest ladders",
            Stage::Ends if is_every_prime => "every prime as either end",
            Stage::Ends => "primes from all over as ends",
            Stage::Middles => "primes as the only way between two others",
            Stage::Random => "random pairs",
        }
    }

    pub(crate) fn pairs(&self, stage: Stage) -> Result<Box<dyn Iterator<Item = Pair> + '_>, Error> {
        if stage == Stage::Random {
            let random = RandomPairs::new(self.puzzle.space, self.seed)?.take(self.random_pairs);
            return Ok(Box::new(random.map(|query| query.ends())));
        }
        let kept = &self.stages[stage as usize];
        if kept.get().is_none() {
            _ = kept.set(self.choose(stage)?);
        }
        Ok(Box::new(kept.get().into_iter().flatten().copied()))
    }

    /// The pairs that catch the most mistakes, best first. With `steps`, only those that lie so far apart.
    pub fn strongest(&self, steps: Option<usize>) -> Result<Vec<(u64, u64)>, Error> {
        let mut pairs: Vec<Pair> = Vec::new();
        for stage in [Stage::Sample, Stage::Mistakes, Stage::Edges, Stage::NoLadder] {
            pairs.extend(self.pairs(stage)?);
        }
        pairs.extend(self.pairs(Stage::Longest)?.take(2));
        for stage in [Stage::Composites, Stage::Longest, Stage::Ends, Stage::Middles] {
            pairs.extend(self.pairs(stage)?);
        }
        let mut seen = HashSet::new();
        pairs.retain(|&pair| {
            seen.insert(pair) && (steps.is_none() || self.puzzle.case(pair).steps == steps)
        });
        Ok(pairs)
    }

    fn choose(&self, stage: Stage) -> Result<Vec<Pair>, Error> {
        let puzzle = &self.puzzle;
        let (first, last) = (puzzle.primes[0], puzzle.last_prime());
        Ok(match stage {
            Stage::Sample if Rules::DECIMAL.space(4) == Ok(puzzle.space) => JUDGES_SAMPLE.into(),
            Stage::Sample | Stage::Random => Vec::new(),
            Stage::Edges => {
                let beside = |prime: u64| Some((prime, *puzzle.graph.neighbours(prime).last()?));
                let far_and_near =
                    [(first, last)].into_iter().chain(beside(first)).chain(beside(last));
                // One pair comes twice running.
                [vec![(first, first), (last, last), (first, last)], both_ways(far_and_near)]
                    .concat()
            }
            Stage::Mistakes => both_ways(self.one_for_each_mistake()),
            Stage::Composites => cover::pairs(puzzle, self.seed),
            Stage::NoLadder => {
                let cut_off = pairs::cut_off(puzzle.space, &self.options)?.into_iter().take(3);
                cut_off.flat_map(|prime| [(prime, first), (first, prime), (prime, prime)]).collect()
            }
            Stage::Longest => pairs::farthest(puzzle.space, &self.options)?
                .into_iter()
                .take(MOST_FARTHEST_PAIRS)
                .collect(),
            Stage::Ends => {
                // Each is paired with one far from it in value.
                let ends = puzzle.spread(MOST_PRIMES);
                ends.clone().zip(ends.clone().cycle().skip(ends.count() / 3 + 1)).collect()
            }
            // A search that looks for its target before it tests for primes gets every end right.
            Stage::Middles => puzzle
                .spread(MOST_PRIMES)
                .filter_map(|prime| puzzle.joined_only_by(prime).pop())
                .zip([false, true].into_iter().cycle())
                .map(|((a, b), is_downward)| if is_downward { (b, a) } else { (a, b) })
                .collect(),
        })
    }

    fn one_for_each_mistake(&self) -> Vec<Pair> {
        let (puzzle, mut pairs) = (&self.puzzle, Vec::new());
        let last_factor = mistakes::factors(puzzle).pop();
        let mut common = Mistake::rules(puzzle, last_factor.as_slice());
        common.push(Mistake::MissingPrime(puzzle.last_prime()));
        common.extend(last_factor.map(|factor| Mistake::Composite(factor.pow(2))));
        for mistake in common {
            let mut cases = mistake.telling_cases(puzzle);
            cases.retain(|&case| mistake.is_sure_to_fail(puzzle, case));
            if !cases.is_empty() {
                pairs.push(cases[(self.seed % cases.len() as u64) as usize].pair());
            }
        }
        pairs
    }
}

fn both_ways(pairs: impl IntoIterator<Item = Pair>) -> Vec<Pair> {
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect()
}

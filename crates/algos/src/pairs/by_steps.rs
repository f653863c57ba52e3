use primepath_core::{Query, RandomPairs, Space};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::rejection::Rejection;
use super::{listing, stretches};
use crate::error::Error;
use crate::limits::Options;

/// Of pairs that are hard to find, so many are kept.
const KEPT: usize = 100_000;

/// Random pairs that lie a given number of steps apart. Once it has given one, it never ends.
///
/// Every such pair is equally likely in a [small](Space::is_small) graph. In a larger one, that holds
/// for as long as [`is_uniform`](Self::is_uniform) does.
#[derive(Debug)]
pub struct BySteps<'a> {
    space: Space,
    steps: usize,
    options: &'a Options,
    generator: Xoshiro256PlusPlus,
    random: RandomPairs,
    stage: Stage,
    kept: Vec<Query>,
    is_uniform: bool,
}

/// How the next pair is found. Each way gives place to a later one when it fails.
#[derive(Debug)]
enum Stage {
    Rejection(Rejection),
    Stretches,
    /// The kept pairs take turns, and so many have been given.
    Kept(usize),
}

impl<'a> BySteps<'a> {
    /// Each search for a pair has the limits in `options`.
    ///
    /// # Errors
    /// If the space has no primes.
    pub fn new(space: Space, steps: usize, seed: u64, options: &'a Options) -> Result<Self, Error> {
        let (generator, random) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), RandomPairs::new(space, seed)?);
        let stage = Stage::Rejection(Rejection::new(space, steps));
        Ok(Self { space, steps, options, generator, random, stage, kept: vec![], is_uniform: true })
    }

    /// Whether such pairs are so rare that it has begun to repeat them.
    pub const fn repeats(&self) -> bool {
        matches!(self.stage, Stage::Kept(given) if given > self.kept.len())
    }

    /// Whether all the pairs so far were drawn uniformly. If not, some are stretches of longer ladders,
    /// which are easier for A\* than uniform ones.
    pub const fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    fn find(&mut self) -> Result<Option<Query>, Error> {
        let Self { space, steps, options, .. } = *self;
        if let Stage::Rejection(rejection) = &mut self.stage {
            if let Some(pair) = rejection.draw(&mut self.generator, options)? {
                return Ok(Some(self.keep(pair)));
            } else if space.is_small() {
                self.kept = listing::sample(space, steps, KEPT, &mut self.generator, options)?;
            }
            self.stage = if space.is_small() { Stage::Kept(0) } else { Stage::Stretches };
        }
        if let Stage::Stretches = self.stage
            && let Some(pair) = stretches::draw(steps, &mut self.random, options)?
        {
            self.is_uniform = false;
            return Ok(Some(self.keep(pair)));
        }
        let given = if let Stage::Kept(given) = self.stage { given } else { self.kept.len() };
        self.stage = Stage::Kept(given + 1);
        Ok(given.checked_rem(self.kept.len()).map(|index| self.kept[index]))
    }

    fn keep(&mut self, pair: Query) -> Query {
        self.kept.extend((self.kept.len() < KEPT).then_some(pair));
        pair
    }
}

impl Iterator for BySteps<'_> {
    type Item = Result<Query, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find().transpose()
    }
}

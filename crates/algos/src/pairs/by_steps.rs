use primepath_core::{Graph, Query, RandomPairs, Space};

use super::rare::farthest;
use crate::error::Error;
use crate::limits::Options;
use crate::search::{Answer, Solver, reachable};

/// Up to here, searching around one end is quicker than solving a pair.
const NEAR: usize = 3;
/// So many found pairs are kept, to be repeated if no more turn up.
const KEPT: usize = 1000;

/// Random pairs that lie a given number of steps apart. Once it has given one, it never ends.
///
/// Any stretch of a shortest ladder is a shortest one, so a random pair that is too far apart serves too.
#[derive(Debug)]
pub struct BySteps<'a> {
    space: Space,
    steps: usize,
    options: &'a Options,
    random: RandomPairs,
    found: Vec<Query>,
    /// Set once random pairs have stopped giving any.
    repeated: Option<usize>,
}

impl<'a> BySteps<'a> {
    /// Each search for a pair has the limits in `options`.
    ///
    /// # Errors
    /// If the space has no primes.
    pub fn new(space: Space, steps: usize, seed: u64, options: &'a Options) -> Result<Self, Error> {
        let random = RandomPairs::new(space, seed)?;
        Ok(Self { space, steps, options, random, found: Vec::new(), repeated: None })
    }

    /// Whether such pairs are so rare that it has begun to repeat them.
    pub const fn repeats(&self) -> bool {
        self.repeated.is_some()
    }

    fn find(&mut self) -> Result<Option<Query>, Error> {
        if self.repeated.is_none() {
            for _ in 0..if self.space.is_small() { 20_000 } else { 200 } {
                let Some(query) = self.random.next() else { break };
                if let Some(pair) = self.within(&query)? {
                    self.found.extend((self.found.len() < KEPT).then_some(pair));
                    return Ok(Some(pair));
                }
            }
            // Random pairs miss the longest ladders, but in a small space the survey knows them.
            if self.space.is_small() {
                for (from, to) in farthest(self.space, self.options)?.into_iter().take(2 * KEPT) {
                    let pair = self.within(&Query::in_space(self.space, from, to)?)?;
                    self.found.extend(pair.filter(|pair| !self.found.contains(pair)));
                }
            }
        }
        let turn = *self.repeated.insert(self.repeated.map_or(0, |turn| turn + 1));
        Ok(turn.checked_rem(self.found.len()).map(|index| self.found[index]))
    }

    /// A pair that starts where `query` does.
    fn within(&self, query: &Query) -> Result<Option<Query>, Error> {
        self.options.check_cancel()?;
        let (from, to) = query.ends();
        let solve = || Solver::fastest(query).solve(query, self.options).map(|it| it.answer);
        let end = match (self.steps > NEAR).then(solve).transpose()? {
            Some(Answer::Found(ladder)) => ladder.primes().get(self.steps).copied(),
            Some(Answer::Stopped(limit)) => return Err(limit.into()),
            Some(Answer::Impossible(_)) | None => {
                let ends = layer(&Graph::new(self.space), from, self.steps);
                to.checked_rem(ends.len() as u64).map(|index| ends[index as usize])
            }
        };
        Ok(end.map(|end| Query::in_space(self.space, from, end)).transpose()?)
    }
}

impl Iterator for BySteps<'_> {
    type Item = Result<Query, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find().transpose()
    }
}

/// The primes that lie `steps` from `from`, among the thousand that are nearest to it.
pub fn layer(graph: &Graph, from: u64, steps: usize) -> Vec<u64> {
    let near = reachable(from, |prime| graph.neighbours(prime)).take(KEPT);
    let layer = near.skip_while(|&(_, far)| far < steps).take_while(|&(_, far)| far == steps);
    layer.map(|(prime, _)| prime).collect()
}

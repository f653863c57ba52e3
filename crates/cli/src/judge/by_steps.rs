//! Pairs that lie a given number of steps apart. Any stretch of a shortest ladder is a shortest
//! one, so a pair that is too far apart serves too.

use primepath_algos::unstable::reachable;
use primepath_algos::{Answer, Error, Graph, Options, Query, RandomPairs, Solver, Space};

use super::plan::farthest_pairs;
use super::puzzle::Pair;

/// Up to here, searching around one end is quicker than solving a pair.
const NEAR: usize = 3;
/// So many found pairs are kept, to be repeated if no more turn up.
const KEPT: usize = 1000;

pub struct PairsBySteps<'a> {
    space: Space,
    steps: usize,
    options: &'a Options,
    random: RandomPairs,
    found: Vec<Pair>,
    /// Set once random pairs have stopped giving any.
    pub repeated: Option<usize>,
}

impl<'a> PairsBySteps<'a> {
    pub fn new(space: Space, steps: usize, seed: u64, options: &'a Options) -> Result<Self, Error> {
        let random = RandomPairs::new(space, seed)?;
        Ok(Self { space, steps, options, random, found: Vec::new(), repeated: None })
    }

    /// Once it has given a pair, it always gives another. `go_on` is asked before each try.
    pub fn next<E: From<Error>>(
        &mut self,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<Option<Pair>, E> {
        if self.repeated.is_none() {
            for _ in 0..if self.space.is_small() { 20_000 } else { 200 } {
                go_on()?;
                let Some(query) = self.random.next() else { break };
                if let Some(pair) = self.within(&query)? {
                    self.found.extend((self.found.len() < KEPT).then_some(pair));
                    return Ok(Some(pair));
                }
            }
            self.add_longest()?;
        }
        let turn = *self.repeated.insert(self.repeated.map_or(0, |turn| turn + 1));
        Ok(turn.checked_rem(self.found.len()).map(|index| self.found[index]))
    }

    /// Random pairs miss the longest ladders, but in a small space the survey knows them.
    fn add_longest(&mut self) -> Result<(), Error> {
        if self.space.is_small() {
            for (a, b) in farthest_pairs(self.space, self.options)?.into_iter().take(KEPT) {
                for (from, to) in [(a, b), (b, a)] {
                    let pair = self.within(&Query::in_space(self.space, from, to)?)?;
                    self.found.extend(pair.filter(|pair| !self.found.contains(pair)));
                }
            }
        }
        Ok(())
    }

    /// A pair that starts where `query` does.
    fn within(&self, query: &Query) -> Result<Option<Pair>, Error> {
        let (from, to) = query.ends();
        if self.steps > NEAR {
            match Solver::fastest(query).solve(query, self.options)?.answer {
                Answer::Found(ladder) => {
                    return Ok(ladder.primes().get(self.steps).map(|&to| (from, to)));
                }
                Answer::Stopped(limit) => return Err(limit.into()),
                Answer::Impossible(_) => {}
            }
        }
        let ends = layer(&Graph::new(self.space), from, self.steps);
        Ok(to.checked_rem(ends.len() as u64).map(|index| (from, ends[index as usize])))
    }
}

/// The primes that lie `steps` from `from`, among the [`KEPT`] that are nearest to it.
pub fn layer(graph: &Graph, from: u64, steps: usize) -> Vec<u64> {
    let near = reachable(from, |prime| graph.neighbours(prime)).take(KEPT);
    let layer = near.skip_while(|&(_, far)| far < steps).take_while(|&(_, far)| far == steps);
    layer.map(|(prime, _)| prime).collect()
}

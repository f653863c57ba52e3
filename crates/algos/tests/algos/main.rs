//! The public behaviour of `primepath-algos`.

mod about;
mod audit;
mod by_steps;
mod contract;
mod differential;
mod floor;
mod ladders;
mod limits;
mod oracle;
mod probe;
mod race;
mod solvers;
mod survey;
mod table;
mod trace;
mod variants;

use primepath_algos::{Options, Outcome, Query, Rules, Solver, Space};
use primepath_core::RandomPairs;

fn space(base: u32, digits: u32, leading_zeros: bool) -> Space {
    Rules::new(base).unwrap().with_leading_zeros(leading_zeros).space(digits).unwrap()
}

fn decimal(from: u64, to: u64) -> Query {
    Query::new(Rules::DECIMAL, from, to).unwrap()
}

fn pairs(space: Space) -> RandomPairs {
    RandomPairs::new(space, 1).unwrap()
}

fn solve(solver: &str, query: &Query) -> Outcome {
    Solver::named(solver).unwrap().solve(query, &Options::new()).unwrap()
}

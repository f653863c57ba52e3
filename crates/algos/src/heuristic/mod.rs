//! Lower bounds on the steps to a goal.

mod function;
pub(crate) mod mod3;

use primepath_core::Space;

pub use self::function::{Estimates, HeuristicFn};
use self::mod3::Mod3;

/// A lower bound h on the steps from a prime to a goal. Each of these is consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// The digits that are still wrong.
    Hamming,
    /// That, and the steps that the residues mod 3 add to it.
    Mod3,
    /// Any prime but the goal is at least a step from it.
    Blind,
    /// Nothing is known, which makes A\* Dijkstra's algorithm.
    Zero,
}

impl Heuristic {
    /// The function h for one goal.
    pub fn toward(self, space: Space, goal: u64) -> impl Fn(u64) -> u32 {
        let mod3 = Mod3::new(space, goal);
        move |prime| match self {
            Self::Hamming => space.hamming(prime, goal),
            Self::Mod3 => mod3.at(prime).h(),
            Self::Blind => u32::from(prime != goal),
            Self::Zero => 0,
        }
    }

    pub(crate) fn estimates(self, space: Space, goal: u64) -> Estimates {
        let h = self.toward(space, goal);
        Box::new(move |primes| Ok(primes.iter().map(|&prime| h(prime).into()).collect()))
    }
}

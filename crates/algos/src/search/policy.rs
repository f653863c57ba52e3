use std::fmt;

use crate::heuristic::Heuristic;

/// How a built-in solver chooses the prime to expand, for a person who watches it. It displays as a
/// sentence, in which g is the steps so far.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Its h. For a solver that uses none, this is the Hamming distance.
    pub heuristic: Heuristic,
    rule: Rule,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    BestFirst(Priority, Ties),
    Other(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Priority {
    /// f = g + weight × h. With a weight of 1 this is A\*. With more, its ladder has at most
    /// weight × the fewest steps.
    ///
    /// I. Pohl, "Heuristic search viewed as path finding in a graph", 1970.
    Weighted(f64),
    /// f = h, however far the prime has come. Its ladder may have any length.
    ///
    /// J. E. Doran and D. Michie, "Experiments with the Graph Traverser program", 1966.
    Greedy,
}

/// Which of the primes with the least f goes first.
///
/// M. Asai and A. Fukunaga, "Tie-breaking strategies for cost-optimal best first search", 2017.
#[derive(Clone, Copy, Debug)]
pub enum Ties {
    /// The one with the greatest g, and then the largest prime.
    Deep,
    /// The one that entered the open list first.
    Fifo,
}

impl Policy {
    pub(crate) const fn new(heuristic: Heuristic, rule: &'static str) -> Self {
        Self { heuristic, rule: Rule::Other(rule) }
    }

    pub(crate) const fn best_first(heuristic: Heuristic, priority: Priority, ties: Ties) -> Self {
        Self { heuristic, rule: Rule::BestFirst(priority, ties) }
    }

    /// What h is multiplied by in the sum with g.
    pub const fn weight(&self) -> f64 {
        if let Rule::BestFirst(Priority::Weighted(weight), _) = self.rule { weight } else { 1.0 }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Other(rule) => return f.write_str(rule),
            Rule::BestFirst(Priority::Greedy, _) => write!(f, "Takes the least h, whatever g is")?,
            Rule::BestFirst(Priority::Weighted(1.0), _) => write!(f, "Takes the least g + h")?,
            Rule::BestFirst(Priority::Weighted(weight), _) => {
                write!(f, "Takes the least g + {weight}h")?
            }
        }
        let is_deep = matches!(self.rule, Rule::BestFirst(_, Ties::Deep));
        write!(f, ", and in a tie {}.", if is_deep { "the greatest g" } else { "the oldest" })
    }
}

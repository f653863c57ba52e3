//! Describes how a built-in solver chooses the prime to expand.

use std::fmt;

use crate::heuristic::Heuristic;

/// How a built-in solver chooses the prime to expand, for a person who watches it. It displays as a
/// sentence, in which g is the steps so far.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Its h, if it uses one.
    pub heuristic: Option<Heuristic>,
    /// The number that it goes by, if there is just one.
    pub priority: Option<Priority>,
    /// Whether it ends by taking its goal from the frontier, and not on seeing it.
    pub takes_goal: bool,
    /// Whether it expands two primes at a time, the first from the start and the second from the
    /// target.
    pub takes_pairs: bool,
    rule: Rule,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    BestFirst(Priority, Ties),
    Other(&'static str),
}

/// What a search ranks a prime by. Here g is the prime's steps from the end where its side began,
/// h is the heuristic toward the other end, and h′ is the heuristic back to its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    /// g
    Steps,
    /// g + weight × h. With a weight of 1 this is A\*'s f.
    Weighted(f64),
    /// h
    Greedy,
    /// max(g + h, 2g + 1), as in MM.
    Middle,
    /// g + h + (g − h′), as in BAE\*.
    WithError,
}

impl Priority {
    /// Its value for one prime, where `back` is h′.
    pub fn of(self, g: u32, h: f64, back: f64) -> f64 {
        let g = f64::from(g);
        match self {
            Self::Steps => g,
            Self::Weighted(weight) => g + weight * h,
            Self::Greedy => h,
            Self::Middle => (g + h).max(2.0 * g + 1.0),
            Self::WithError => g + h + (g - back),
        }
    }
}

impl fmt::Display for Priority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps => f.write_str("g"),
            Self::Weighted(1.0) => f.write_str("g + h"),
            Self::Weighted(weight) => write!(f, "g + {weight}h"),
            Self::Greedy => f.write_str("h"),
            Self::Middle => f.write_str("max(g + h, 2g + 1)"),
            Self::WithError => f.write_str("2g + h − h′"),
        }
    }
}

/// Which of the primes with the least priority goes first.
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
    pub(crate) const fn new(rule: &'static str) -> Self {
        Self {
            heuristic: None,
            priority: None,
            takes_goal: false,
            takes_pairs: false,
            rule: Rule::Other(rule),
        }
    }

    pub(crate) const fn best_first(priority: Priority, ties: Ties) -> Self {
        Self { rule: Rule::BestFirst(priority, ties), ..Self::new("").by(priority).taking_goal() }
    }

    /// Whether it opens an expanded prime again when it finds a shorter way there.
    pub const fn reopens(self) -> bool {
        matches!(self.rule, Rule::BestFirst(..))
    }

    pub(crate) const fn by(self, priority: Priority) -> Self {
        Self { priority: Some(priority), ..self }
    }

    pub(crate) const fn with(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    pub(crate) const fn taking_goal(self) -> Self {
        Self { takes_goal: true, ..self }
    }

    pub(crate) const fn taking_pairs(self) -> Self {
        Self { takes_pairs: true, ..self }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Other(rule) => f.write_str(rule),
            Rule::BestFirst(priority, Ties::Deep) => {
                write!(f, "Takes the least {priority}. Ties: greatest g, then largest prime.")
            }
            Rule::BestFirst(priority, Ties::Fifo) => {
                write!(f, "Takes the least {priority}. Ties: the oldest.")
            }
        }
    }
}

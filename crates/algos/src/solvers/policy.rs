use super::Heuristic;
use super::variants::{BestFirst, Priority, Ties};
use crate::search::Solver;

/// How a solver chooses the prime to expand, for a person who watches it.
pub struct Policy {
    /// The rule in a sentence, where g is the steps so far. A solver from outside has none.
    pub rule: Option<String>,
    /// Its h. For a solver that has none, or an unknown one, this is the Hamming distance.
    pub heuristic: Heuristic,
    /// What h is multiplied by in the sum with g.
    pub weight: f64,
}

impl Policy {
    /// The policy of `solver`.
    pub fn of(solver: &Solver) -> Self {
        use Heuristic::{Blind, Hamming, Mod3};
        const DEEPENS: &str = "Goes depth first, and turns back where g + h passes a bound.";

        let unknown = Self { rule: None, heuristic: Hamming, weight: 1.0 };
        let (rule, heuristic) = match solver.name() {
            _ if !solver.is_built_in() => return unknown,
            "bfs" => ("Takes the frontier’s oldest prime, and ignores h.", Hamming),
            "bidir" => ("Finishes a layer, then picks the smaller side; ignores h.", Hamming),
            "dijkstra" => ("Takes the least g until that is the target; ignores h.", Hamming),
            "bae" => ("Finds one group of primes at a time, from the cheaper end.", Mod3),
            "dfs" => ("Takes the prime that it saw last, and ignores g and h.", Hamming),
            "iddfs" => (DEEPENS, Blind),
            "ida" => (DEEPENS, Hamming),
            name if name == "greedy" || name.starts_with("astar") => {
                return BestFirst::named(name).map_or(unknown, Self::best_first);
            }
            _ => return unknown,
        };
        Self { rule: Some(rule.to_owned()), heuristic, weight: 1.0 }
    }

    fn best_first(BestFirst { priority, heuristic, ties }: BestFirst) -> Self {
        let (key, weight) = match priority {
            Priority::Greedy => ("h, whatever g is".to_owned(), 1.0),
            Priority::Weighted(1.0) => ("g + h".to_owned(), 1.0),
            Priority::Weighted(weight) => (format!("g + {weight}h"), weight),
        };
        let tie = match ties {
            Ties::Deep => "the greatest g",
            Ties::Fifo => "the oldest",
        };
        Self {
            rule: Some(format!("Takes the least {key}, and in a tie {tie}.")),
            heuristic,
            weight,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_solver_has_a_rule_and_no_outsider_borrows_one() {
        for solver in Solver::all().iter().chain(Solver::variants()) {
            assert!(Policy::of(solver).rule.is_some(), "{}", solver.name());
        }
        assert_eq!(Policy::of(&Solver::new("greedy", "", crate::solvers::bfs)).rule, None);
    }
}

//! The built-in searches. Each is a [`SearchFn`](crate::SearchFn), and runs through a [`Solver`].
//!
//! All find a shortest ladder, and the same one on every run. The four textbook ones use only what
//! this crate makes public, so each file is a pattern for a solver of your own. There are
//! also [variants](Solver::named), for experiments.

mod astar;
pub(crate) mod bae;
mod bfs;
mod bidir;
mod dijkstra;
mod variants;

use primepath_core::Query;

pub use self::astar::astar;
pub use self::bae::bae;
pub use self::bfs::bfs;
pub use self::bidir::bidir;
pub use self::dijkstra::dijkstra;
use self::variants::BestFirst;
pub use self::variants::NameError;
use crate::heuristic::Heuristic::Mod3;
use crate::search::Priority::Steps;
use crate::search::{Policy, Solver};

// Where the bytes for each prime come from: a prime's entries take 33 bytes in `bfs`, 40 in `bidir`
// (whose sides round up separately), 67 in `dijkstra` with petgraph's tables, and 41 in `astar`.
// The meter assumes that all of a solver's collections are copied at once as they grow. In fact
// they grow one at a time, so about three quarters of those figures covers the peak. `bae` reports
// its own size to the meter.
const BFS: Solver = Solver::built_in(
    "bfs",
    "breadth-first search",
    bfs,
    Policy::new("Takes the frontier’s oldest prime, which has the least g.").by(Steps),
)
.with_bytes_per_prime(25);
const BIDIR: Solver = Solver::built_in(
    "bidir",
    "breadth-first search from both ends",
    bidir,
    Policy::new("Finishes a layer, oldest first, then picks the smaller side. Ties: the start’s.")
        .by(Steps),
)
.with_bytes_per_prime(30);
const DIJKSTRA: Solver = Solver::built_in(
    "dijkstra",
    "Dijkstra's algorithm, from petgraph",
    dijkstra,
    Policy::new("Takes the least g, until that is the target. Ties: as its heap has them.")
        .by(Steps)
        .taking_goal(),
)
.with_bytes_per_prime(50);
const ASTAR: Solver =
    Solver::built_in("astar", "A* with the Hamming distance", astar, BestFirst::ASTAR.policy())
        .with_bytes_per_prime(32);
pub(crate) const BAE: Solver = Solver::built_in(
    "bae",
    "BAE*, a tuned A* from both ends",
    bae,
    Policy::new(
        "Finds one group of primes at a time, from the cheaper end. Ties: the same end again.",
    )
    .with(Mod3),
);

static SOLVERS: &[Solver] = &[BFS, BIDIR, DIJKSTRA, ASTAR, BAE];

impl Solver {
    /// The solvers that run by default: `bfs`, `bidir`, `dijkstra`, `astar` and `bae`. The list may
    /// grow.
    pub fn all() -> &'static [Self] {
        SOLVERS
    }

    /// The built-in solver of this name: one of [`all`](Self::all), one of the
    /// [`variants`](Self::variants), or one with settings, as `astar:KEY=VALUE[:KEY=VALUE…]`.
    /// `astar` takes every key, and `greedy`, `ida`, `mm`, `nbs` and `dibbs` take `h`.
    ///
    /// | Key | Values (the first is the default) |
    /// | --- | --- |
    /// | `weight` | `1`, or more. The ladder is [`within`](Self::within) that factor. |
    /// | `ties` | `deep` (most steps first), `fifo` (first in, first out) |
    /// | `h` | `hamming`, `mod3` (the heuristic of `bae`), `zero` |
    /// | `from` | `start`, `target` |
    ///
    /// ```
    /// # use primepath_algos::{Options, Query, Rules, Solver};
    /// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
    /// let outcome = Solver::named("astar:weight=2").unwrap().solve(&query, &Options::new())?;
    /// assert_eq!((outcome.answer.steps(), outcome.stats.expanded), (Some(7), 43));
    /// # Ok::<(), primepath_algos::Error>(())
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// The built-in solver that is usually quickest on queries of this base and length.
    pub fn fastest(query: &Query) -> Self {
        // Ends of different lengths need no search, so any solver will do.
        let Some(space) = query.space() else { return BAE };
        if space.base() == 2 || (space.base() == 4 && space.is_small()) {
            // With so few digits to choose from, ladders are far longer than a heuristic says.
            BIDIR
        } else if space.last() < 100_000 {
            // Up to five digits A* is done before `bae` has set itself up. At six they are close,
            // and only `bae` is quick to notice an isolated target.
            ASTAR
        } else {
            BAE
        }
    }
}

#[cfg(test)]
mod tests {
    use primepath_core::Rules;

    use super::*;
    use crate::{CrossCheck, Options, SearchFn};

    #[test]
    fn a_wrong_built_in_solver_is_this_crates_bug() {
        let query = Query::new(Rules::DECIMAL, 1033, 1039).unwrap();
        let outsider = Solver::new("outsider", "", bfs);
        let searches: [SearchFn; 2] = [|_, _, _, _| Ok(None), |_, _, _, _| Ok(Some(vec![]))];
        for search in searches {
            let solvers = [
                outsider.clone(),
                Solver::built_in("wrong", "", search, BestFirst::ASTAR.policy()),
            ];
            assert!(CrossCheck::run(&solvers, &query, &Options::new()).unwrap_err().is_built_in());
        }
    }
}

//! The solvers, and the one list of them.

mod astar;
mod bae;
pub(crate) mod bfs;
mod bidir;
mod dijkstra;
mod parents;

use primepath_core::{Graph, Query};

use crate::meter::Meter;
use crate::{Bug, Limit, Options, Outcome, Trace, driver};

/// The primes of a shortest ladder, `None` if there is none, or the limit that stopped the search.
pub(crate) type SearchResult = Result<Option<Vec<u64>>, Limit>;

/// A search from one prime of the graph to another, which may be the same.
pub(crate) type Search = fn(&Graph, u64, u64, &mut Meter) -> SearchResult;

const ASTAR: Solver = Solver::new("astar", "A* with the Hamming distance", astar::search);
const BAE: Solver = Solver::new("bae", "BAE*, tuned for long primes", bae::search);

static SOLVERS: &[Solver] = &[
    Solver::new("bfs", "breadth-first search", bfs::search),
    Solver::new("bidir", "breadth-first search from both ends", bidir::search),
    Solver::new("dijkstra", "Dijkstra's algorithm, from petgraph", dijkstra::search),
    ASTAR,
    BAE,
];

/// One search algorithm. Every solver finds a shortest ladder, and the same one on every run.
///
/// ```
/// use primepath_algos::{Options, Query, Rules, Solver};
///
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let astar = Solver::named("astar").expect("it is in the list");
/// assert_eq!(astar.solve(&query, &Options::new())?.answer.steps(), Some(6));
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    name: &'static str,
    summary: &'static str,
    pub(crate) search: Search,
}

impl Solver {
    pub(crate) const fn new(name: &'static str, summary: &'static str, search: Search) -> Self {
        Self { name, summary, search }
    }

    /// Every solver: `bfs`, `bidir`, `dijkstra`, `astar` and `bae`. The list may grow.
    pub fn all() -> &'static [Self] {
        SOLVERS
    }

    /// The solver of this name.
    pub fn named(name: &str) -> Option<Self> {
        SOLVERS.iter().find(|solver| solver.name == name).copied()
    }

    /// The solver that is usually quickest on queries of this length.
    pub fn fastest(query: &Query) -> Self {
        // Up to five digits A* is done before `bae` has set itself up. At six they are close, and
        // only `bae` is quick to notice an isolated target.
        if query.space().is_some_and(|space| space.last() < 100_000) { ASTAR } else { BAE }
    }

    /// Its short name, as on the command line.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it is, in a few words.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Searches, then verifies the ladder or explains why there is none.
    ///
    /// # Errors
    /// Only if the ladder fails the verifier. Reaching a limit is an [`Answer`](crate::Answer).
    pub fn solve(&self, query: &Query, options: &Options) -> Result<Outcome, Bug> {
        driver::run(self, query, options, None)
    }

    /// Like [`solve`](Self::solve), and also records what the search explored.
    pub fn trace(&self, query: &Query, options: &Options) -> Result<(Outcome, Trace), Bug> {
        let mut trace = Trace::default();
        Ok((driver::run(self, query, options, Some(&mut trace))?, trace))
    }
}

//! More textbook searches, for experiments. They run only when they are asked for by name.

mod best_first;
mod depth_first;

use std::str::FromStr;

pub(super) use self::best_first::{BestFirst, Priority, Ties};
use crate::search::{SearchFn, Solver};

const GREEDY: SearchFn = |graph, from, to, meter| BestFirst::GREEDY.search(graph, from, to, meter);

static VARIANTS: &[Solver] = &[
    Solver::new("dfs", "depth-first search", depth_first::dfs).inexact().built_in(),
    Solver::new("greedy", "greedy best-first search", GREEDY).inexact().built_in(),
    Solver::new("iddfs", "iterative deepening", depth_first::iddfs).built_in(),
    Solver::new("ida", "iterative-deepening A*", depth_first::ida).built_in(),
];

/// Why some text is not the [name of a solver](Solver::named). The message gives the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(String);

impl Solver {
    /// The variants that have no settings: `dfs`, `greedy`, `iddfs` and `ida`. The list may grow.
    pub fn variants() -> &'static [Self] {
        VARIANTS
    }
}

/// Like [`Solver::named`], but says what is wrong with a name.
impl FromStr for Solver {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let listed = || Self::all().iter().chain(VARIANTS);
        if name.starts_with("astar:") {
            let astar =
                BestFirst::named(name).map_err(|why| NameError(format!("{name}: {why}")))?;
            let solver = Self::from_closure(
                name,
                "A* with other settings",
                move |graph, from, to, meter| astar.search(graph, from, to, meter),
            );
            return Ok(solver.within(astar.bound()).built_in());
        }
        listed().find(|solver| solver.name() == name).copied().ok_or_else(|| {
            let names = listed().map(Self::name).collect::<Vec<&str>>().join(", ");
            NameError(format!("no solver is named {name:?}; there are {names} and astar:KEY=VALUE"))
        })
    }
}

//! More textbook searches, for experiments. They run only when they are asked for by name.

mod best_first;
mod depth_first;

use std::str::FromStr;

pub(super) use self::best_first::BestFirst;
use self::depth_first::{dfs, ida, iddfs};
use crate::heuristic::Heuristic::{Blind, Hamming};
use crate::search::{Policy, SearchFn, Solver};

const GREEDY: SearchFn = |graph, from, to, meter| BestFirst::GREEDY.search(graph, from, to, meter);
const DEEPENS: &str = "Goes depth first, and turns back where g + h passes a bound.";

static VARIANTS: &[Solver] = &[
    Solver::new("dfs", "depth-first search", dfs)
        .inexact()
        .built_in(Policy::new(Hamming, "Takes the prime that it saw last, and ignores g and h.")),
    Solver::new("greedy", "greedy best-first search", GREEDY)
        .inexact()
        .built_in(BestFirst::GREEDY.policy()),
    Solver::new("iddfs", "iterative deepening", iddfs).built_in(Policy::new(Blind, DEEPENS)),
    Solver::new("ida", "iterative-deepening A*", ida).built_in(Policy::new(Hamming, DEEPENS)),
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
        if let Some(settings) = name.strip_prefix("astar:") {
            let astar = BestFirst::astar_with(settings)
                .map_err(|why| NameError(format!("{name}: {why}")))?;
            let solver = Self::from_closure(
                name,
                "A* with other settings",
                move |graph, from, to, meter| astar.search(graph, from, to, meter),
            );
            return Ok(solver.within(astar.bound()).built_in(astar.policy()));
        }
        listed().find(|solver| solver.name() == name).cloned().ok_or_else(|| {
            let names = listed().map(Self::name).collect::<Vec<&str>>().join(", ");
            NameError(format!("no solver is named {name:?}; there are {names} and astar:KEY=VALUE"))
        })
    }
}

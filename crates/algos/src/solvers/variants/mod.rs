//! More textbook searches, for experiments. They run only when they are asked for by name.

mod best_first;
mod depth_first;

use std::str::FromStr;

use self::best_first::{BestFirst, Heuristic, Priority, Ties};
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
        if let Some(settings) = name.strip_prefix("astar:") {
            return astar_with(name, settings).map_err(|why| NameError(format!("{name}: {why}")));
        }
        listed().find(|solver| solver.name() == name).copied().ok_or_else(|| {
            let names = listed().map(Self::name).collect::<Vec<&str>>().join(", ");
            NameError(format!("no solver is named {name:?}; there are {names} and astar:KEY=VALUE"))
        })
    }
}

fn astar_with(name: &str, settings: &str) -> Result<Solver, String> {
    let (mut search, mut weight, mut keys) = (BestFirst::ASTAR, 1.0, Vec::new());
    for setting in settings.split(':') {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        match (key, value) {
            _ if keys.contains(&key) => return Err(format!("{key} is set twice")),
            ("weight", _) => match value.parse() {
                Ok(number @ 1.0..=f64::MAX) => weight = number,
                _ => return Err("weight is 1 or any greater number".to_owned()),
            },
            ("ties", "deep") => search.ties = Ties::Deep,
            ("ties", "fifo") => search.ties = Ties::Fifo,
            ("ties", _) => return Err("ties is deep or fifo".to_owned()),
            ("h", "hamming") => search.heuristic = Heuristic::Hamming,
            ("h", "mod3") => search.heuristic = Heuristic::Mod3,
            ("h", "zero") => search.heuristic = Heuristic::Zero,
            ("h", _) => return Err("h is hamming, mod3 or zero".to_owned()),
            _ => return Err(format!("there is no key {key:?}; the keys are weight, ties and h")),
        }
        keys.push(key);
    }
    // Past this, g only breaks ties in h anyway, and it must not be rounded away.
    search.priority = Priority::Weighted(f64::min(weight, 1e9));
    let solver =
        Solver::from_closure(name, "A* with other settings", move |graph, from, to, meter| {
            search.search(graph, from, to, meter)
        });
    Ok(solver.within(weight).built_in())
}

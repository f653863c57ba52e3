//! More searches, for experiments. They run only when they are asked for by name.

mod best_first;
mod depth_first;
mod dibbs;
mod hosting;
mod mm;
mod names;
mod nbs;
mod two_sided;

use std::sync::LazyLock;

pub(super) use self::best_first::BestFirst;
use self::depth_first::{dfs, iterative_deepening};
pub use self::names::NameError;
use crate::heuristic::Heuristic;
use crate::search::Priority::{Middle, Weighted, WithError};
use crate::search::{Origin, Policy, SearchResult, Solver};
use crate::{Direction, Graph, Meter};

type InformedFn = fn(Heuristic, &Graph, u64, u64, &mut Meter) -> SearchResult;

/// A search that takes any heuristic, as in `mm:h=mod3`.
#[derive(Clone, Copy)]
struct InformedSearch {
    name: &'static str,
    summary: &'static str,
    search: InformedFn,
    policy: Policy,
    is_exact: bool,
}

const GREEDY: InformedSearch = InformedSearch {
    name: "greedy",
    summary: "greedy best-first search",
    search: |heuristic, graph, from, to, meter| {
        BestFirst { heuristic, ..BestFirst::GREEDY }.search(None, graph, (from, to), meter)
    },
    policy: BestFirst::GREEDY.policy(),
    is_exact: false,
};
const IDA: InformedSearch = InformedSearch {
    name: "ida",
    summary: "iterative-deepening A*",
    search: iterative_deepening,
    policy: Policy::new(
        "Goes depth first, and turns back where g + h passes a bound. It changes the last digit \
         first, and tries digits from 0 up.",
    )
    .by(Weighted(1.0)),
    is_exact: true,
};
const MM: InformedSearch = InformedSearch {
    name: "mm",
    summary: "MM, which meets in the middle",
    search: mm::mm,
    policy: Policy::new("Takes the least max(g + h, 2g + 1) of either side. Ties: the start’s side, then greatest g, \
         least h, least h′, largest prime.").by(Middle),
    is_exact: true,
};
const NBS: InformedSearch = InformedSearch {
    name: "nbs",
    summary: "near-optimal bidirectional search",
    search: nbs::nbs,
    policy: Policy::new(
        "Expands both of the pair u, v with the least max(f(u), f(v), g(u) + 1 + g(v)), \
         where f = g + h. Ties, on each side: least g, least h, least h′, largest prime.",
    )
    .taking_pairs(),
    is_exact: true,
};
const DIBBS: InformedSearch = InformedSearch {
    name: "dibbs",
    summary: "BAE* with its bound rounded up, and no tuning",
    search: dibbs::dibbs,
    policy: Policy::new(
        "The sides take turns, and each takes its least 2g + h − h′, \
         where h′ is h toward its own end. Ties: greatest g, least h, largest prime.",
    )
    .by(WithError),
    is_exact: true,
};
const INFORMED: [InformedSearch; 5] = [GREEDY, IDA, MM, NBS, DIBBS];

impl InformedSearch {
    fn solver(self, name: &str, heuristic: Heuristic) -> Solver {
        let solver = Solver::from_closure(name, self.summary, move |graph, from, to, meter| {
            (self.search)(heuristic, graph, from, to, meter)
        });
        let solver = solver.with_origin(Origin::BuiltIn(self.policy.with(heuristic)));
        if self.is_exact { solver } else { solver.inexact() }
    }

    /// The solver that its plain name gives.
    fn with_hamming(self) -> Solver {
        self.solver(self.name, Heuristic::Hamming)
    }
}

impl BestFirst {
    fn solver(self, name: &str) -> Solver {
        let summary = match self.direction {
            Direction::Forward => "A* with other settings",
            Direction::Backward => "A* from the target",
        };
        let solver = Solver::from_closure(name, summary, move |graph, from, to, meter| {
            self.search(None, graph, (from, to), meter)
        });
        solver.within(self.bound()).with_origin(Origin::BuiltIn(self.policy()))
    }
}

impl Solver {
    /// The variants, with no settings: `dfs`, `greedy`, `iddfs`, `ida`, `mm`, `nbs` and `dibbs`.
    /// The list may grow.
    pub fn variants() -> &'static [Self] {
        static VARIANTS: LazyLock<[Solver; 7]> = LazyLock::new(|| {
            let policy = Policy::new("Takes the prime that it saw last.");
            let dfs = Solver::built_in("dfs", "depth-first search", dfs, policy).inexact();
            let iddfs = InformedSearch { summary: "iterative deepening", ..IDA };
            [
                dfs,
                GREEDY.with_hamming(),
                iddfs.solver("iddfs", Heuristic::Blind),
                IDA.with_hamming(),
                MM.with_hamming(),
                NBS.with_hamming(),
                DIBBS.with_hamming(),
            ]
        });
        &*VARIANTS
    }
}

use std::cell::{OnceCell, RefCell};
use std::vec;

use petgraph::algo::dijkstra::with_dynamic_goal;
use petgraph::visit::{Data, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable};
use rustc_hash::FxHashSet;

use crate::{Direction, Graph, Limit, Meter, Parents, SearchResult};

/// Dijkstra's algorithm, as petgraph implements it: expand the prime with the fewest steps so far.
///
/// Every step costs 1, so it goes by layers as [`bfs`](super::bfs()) does. But it knows that it has
/// a shortest way to the goal only on popping it, about a layer later, and it pays for a heap.
///
/// E. W. Dijkstra, "A note on two problems in connexion with graphs", 1959.
///
/// ```
/// # use primepath_algos::{Options, Query, Rules, Solver};
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let outcome = Solver::named("dijkstra").unwrap().solve(&query, &Options::new())?;
/// assert_eq!((outcome.answer.steps(), outcome.stats.expanded), (Some(6), 1035));
/// # Ok::<(), primepath_algos::Error>(())
/// ```
pub fn dijkstra(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let view = View { graph, meter: RefCell::new(meter), limit: OnceCell::new() };
    let mut parents = Parents::new(from);

    let is_goal = |&prime: &u64| prime == to || view.limit.get().is_some();
    // petgraph gives distances only, so the cost function records the parents. All costs are equal,
    // so the first way to a prime is never improved on.
    let cost = |(prime, next, ()): Edge| {
        if parents.discover(next, prime) {
            view.metered(|meter| meter.hold(parents.count()));
        }
        1_u32
    };
    with_dynamic_goal(&view, from, is_goal, cost);

    view.metered(|meter| meter.hold(parents.count()));
    match view.limit.into_inner() {
        Some(limit) => Err(limit.into()),
        None => Ok(parents.ladder_to(to)),
    }
}

/// The graph as petgraph sees it, with edges worked out on demand. Its traits take `&self` and
/// cannot fail, hence the cells.
struct View<'a, 'm> {
    graph: &'a Graph,
    meter: RefCell<&'a mut Meter<'m>>,
    limit: OnceCell<Limit>,
}

type Edge = (u64, u64, &'static ());

impl View<'_, '_> {
    /// Keeps a limit for the goal test to find.
    fn metered<T: Default>(&self, action: impl FnOnce(&mut Meter) -> Result<T, Limit>) -> T {
        match action(&mut self.meter.borrow_mut()) {
            Ok(value) => value,
            Err(limit) => {
                _ = self.limit.set(limit);
                T::default()
            }
        }
    }
}

impl IntoEdges for &View<'_, '_> {
    type Edges = vec::IntoIter<Edge>;

    fn edges(self, prime: u64) -> Self::Edges {
        let neighbours = self.metered(|meter| meter.expand(self.graph, prime, Direction::Forward));
        let edges: Vec<Edge> = neighbours.iter().map(|&next| (prime, next, &())).collect();
        edges.into_iter()
    }
}

// `IntoEdges` requires the rest. Of their methods, the search calls only `visit_map`.

impl GraphBase for View<'_, '_> {
    type NodeId = u64;
    type EdgeId = (u64, u64);
}

impl Data for View<'_, '_> {
    type NodeWeight = ();
    type EdgeWeight = ();
}

impl Visitable for View<'_, '_> {
    type Map = FxHashSet<u64>;

    fn visit_map(&self) -> Self::Map {
        Self::Map::default()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<'v> IntoNeighbors for &'v View<'_, '_> {
    type Neighbors = Box<dyn Iterator<Item = u64> + 'v>;

    fn neighbors(self, prime: u64) -> Self::Neighbors {
        Box::new(self.edges(prime).map(|(_, next, ())| next))
    }
}

impl<'v> IntoEdgeReferences for &'v View<'_, '_> {
    type EdgeRef = Edge;
    type EdgeReferences = Box<dyn Iterator<Item = Edge> + 'v>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.graph.primes().flat_map(move |prime| self.edges(prime)))
    }
}

//! Dijkstra's algorithm, as petgraph implements it, with every step costing 1.
//!
//! petgraph asks for a few traits and no particular graph type, so it runs on edges that are worked
//! out on demand. It gives distances only; the edge-cost closure records the parents.

use std::cell::{Cell, RefCell};
use std::vec;

use petgraph::algo::dijkstra::with_dynamic_goal;
use petgraph::visit::{Data, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable};
use primepath_core::Graph;
use rustc_hash::FxHashSet;

use super::SearchResult;
use super::parents::Parents;
use crate::Limit;
use crate::memory::{list_bytes, map_bytes};
use crate::meter::Meter;
use crate::trace::Direction;

pub(super) fn search(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let view = View { graph, meter: RefCell::new(meter), limit: Cell::new(None) };
    let mut parents = Parents::new(from);

    with_dynamic_goal(
        &view,
        from,
        |&prime| prime == to || view.limit.get().is_some(),
        |(prime, next, ())| {
            // All costs are equal, so the first way to a prime is never improved on.
            if parents.discover(next, prime) {
                view.metered(|meter| meter.hold(parents.len(), bytes(&parents)));
            }
            1_u32
        },
    );
    view.metered(|meter| meter.hold(parents.len(), 0));
    match view.limit.get() {
        Some(limit) => Err(limit),
        None => Ok(parents.contains(to).then(|| parents.ladder_to(to))),
    }
}

/// Ours and petgraph's: its scores, visited set and heap have at most an entry for each prime.
fn bytes(parents: &Parents) -> u64 {
    let len = parents.len();
    parents.bytes()
        + map_bytes::<(u64, u32)>(len)
        + map_bytes::<u64>(len)
        + list_bytes::<(u32, u64)>(len)
}

/// The graph as petgraph sees it. Its traits take `&self` and cannot fail, hence the cells.
struct View<'a, 'm> {
    graph: &'a Graph,
    meter: RefCell<&'a mut Meter<'m>>,
    limit: Cell<Option<Limit>>,
}

type Edge = (u64, u64, &'static ());

impl View<'_, '_> {
    /// Keeps a limit for the goal test to find.
    fn metered<T: Default>(&self, action: impl FnOnce(&mut Meter) -> Result<T, Limit>) -> T {
        let result = action(&mut self.meter.borrow_mut());
        result.inspect_err(|&limit| self.limit.set(Some(limit))).unwrap_or_default()
    }
}

impl IntoEdges for &View<'_, '_> {
    type Edges = vec::IntoIter<Edge>;

    fn edges(self, prime: u64) -> Self::Edges {
        let neighbours = self.metered(|meter| meter.expand(self.graph, prime, Direction::Forward));
        neighbours.iter().map(|&next| (prime, next, &())).collect::<Vec<Edge>>().into_iter()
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

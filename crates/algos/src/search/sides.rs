use primepath_core::{Graph, Neighbours};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Direction, INITIAL_CAPACITY, Meter};
use crate::limits::Limit;

/// Meters a search that only asks for neighbours, and says neither which side asks nor what it holds.
///
/// A prime belongs to the side that found it first, and the search is taken to hold all that it was told of.
pub struct Sides(FxHashMap<u64, (Direction, bool)>);

impl Sides {
    /// An end is no side's until it is expanded or found, so a one-sided search that expands its goal stays one-sided.
    pub fn new(from: u64, to: u64, meter: &mut Meter) -> Result<Self, Limit> {
        let mut sides = FxHashMap::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
        sides.extend([(to, (Direction::Backward, false)), (from, (Direction::Forward, false))]);
        meter.hold(sides.len())?;
        Ok(Self(sides))
    }

    /// Does both [`Meter::expand`] and [`Meter::hold`].
    pub fn expand(
        &mut self,
        graph: &Graph,
        prime: u64,
        meter: &mut Meter,
    ) -> Result<Neighbours, Limit> {
        let side = self.claim(prime, None);
        let neighbours = meter.expand(graph, prime, side)?;
        neighbours.iter().for_each(|&next| _ = self.claim(next, Some(side)));
        meter.hold(self.0.len())?;
        Ok(neighbours)
    }

    /// Settles the side of `prime`, as that of its `finder` if it has one.
    fn claim(&mut self, prime: u64, finder: Option<Direction>) -> Direction {
        let (side, is_settled) = self.0.entry(prime).or_insert((Direction::Forward, false));
        if !std::mem::replace(is_settled, true) {
            *side = finder.unwrap_or(*side);
        }
        *side
    }
}

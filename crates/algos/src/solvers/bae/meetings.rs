//! What the two sides' meetings add up to: the shortest ladder so far and, if asked, all its equals.

use primepath_core::Space;
use rustc_hash::FxHashMap;

use super::side::{Node, Side};
use crate::limits::memory::mixed_bytes;
use crate::limits::{Budget, Limit};
use crate::search::Direction;

/// Primes that lie on shortest ladders, each with its steps from the start.
pub(crate) type Depths = FxHashMap<u64, u32>;

pub(super) struct Meetings {
    pub shortest: Option<Vec<u64>>,
    /// The two primes of every meeting that gives a ladder as short, if all ladders are wanted.
    depths: Option<Depths>,
}

impl Meetings {
    pub fn new(wants_all: bool) -> Self {
        Self { shortest: None, depths: wants_all.then(Depths::default) }
    }

    /// Whether no more is needed, once every ladder of under `steps` steps has been met.
    pub fn suffice_below(&self, steps: u32) -> bool {
        // To have all the ladders of some length, that length must itself be done with.
        let most_primes = steps as usize + usize::from(self.depths.is_none());
        self.shortest.as_ref().is_some_and(|ladder| ladder.len() <= most_primes)
    }

    pub fn bytes(&self) -> u64 {
        self.depths.as_ref().map_or(0, bytes)
    }

    /// Takes two neighbours, one from each side.
    pub fn add(&mut self, ours: (&Side, Node), theirs: (&Side, Node)) {
        let ((forward, before), (backward, after)) = match ours.0.direction {
            Direction::Forward => (ours, theirs),
            Direction::Backward => (theirs, ours),
        };
        let primes = (before.steps + after.steps) as usize + 2;
        let fewest = self.shortest.as_ref().map_or(usize::MAX, Vec::len);
        if primes < fewest {
            let mut ladder: Vec<u64> = forward.way_back(before).collect();
            ladder.reverse();
            ladder.extend(backward.way_back(after));
            self.shortest = Some(ladder);
            self.depths.iter_mut().for_each(Depths::clear);
        }
        if let Some(depths) = self.depths.as_mut().filter(|_| primes <= fewest) {
            depths.extend([(before.prime, before.steps), (after.prime, before.steps + 1)]);
        }
    }

    /// Every prime of every shortest ladder. Each such ladder has a meeting, and from there on either
    /// way it lies in one of `sides`, one step nearer to that side's end each time.
    pub fn into_depths(
        self,
        space: Space,
        sides: &[Side],
        budget: &Budget,
    ) -> Result<Depths, Limit> {
        let steps = self.shortest.map_or(0, |ladder| ladder.len() as u32 - 1);
        let mut depths = self.depths.unwrap_or_default();
        let mut open: Vec<(u64, u32)> =
            depths.iter().map(|(&prime, &depth)| (prime, depth)).collect();
        let side_bytes: u64 = sides.iter().map(|side| side.bytes_with(0)).sum();
        while let Some((prime, depth)) = open.pop() {
            budget.check_time()?;
            budget.check_memory(side_bytes + bytes(&depths))?;
            space.for_each_change(prime, |change| {
                for side in sides {
                    let Some(at) = side.position(change.result) else { continue };
                    let (next, is_nearer) = match (side.direction, side.node(at).steps) {
                        (Direction::Forward, own) => (own, own + 1 == depth),
                        (Direction::Backward, own) => (depth + 1, depth + 1 + own == steps),
                    };
                    if is_nearer && depths.insert(change.result, next).is_none() {
                        open.push((change.result, next));
                    }
                }
            });
        }
        Ok(depths)
    }
}

/// In their map, and in the list of those still to be followed.
fn bytes(depths: &Depths) -> u64 {
    mixed_bytes(depths.len(), 2 * size_of::<(u64, u32)>())
}

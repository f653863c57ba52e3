//! Breadth-first search from both ends, until the two searches touch.
//!
//! A side always finishes its layer before the other may move. Then all meetings within a layer
//! give ladders of the same length, so the first is a shortest one. Changing sides after each prime
//! looks much the same, and is wrong: try 3119 to 6571.

use std::mem;

use primepath_core::Graph;

use super::SearchResult;
use super::parents::Parents;
use crate::memory::list_bytes;
use crate::meter::Meter;
use crate::trace::Direction;

struct Side {
    direction: Direction,
    parents: Parents,
    layer: Vec<u64>,
}

impl Side {
    fn new(end: u64, direction: Direction) -> Self {
        Self { direction, parents: Parents::new(end), layer: vec![end] }
    }

    fn bytes(&self) -> u64 {
        self.parents.bytes() + list_bytes::<u64>(self.parents.len())
    }
}

pub(super) fn search(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    if from == to {
        return Ok(Some(vec![from]));
    }
    let mut forward = Side::new(from, Direction::Forward);
    let mut backward = Side::new(to, Direction::Backward);

    while !forward.layer.is_empty() && !backward.layer.is_empty() {
        let (side, other) = if forward.layer.len() <= backward.layer.len() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        for prime in mem::take(&mut side.layer) {
            let mut meeting = None;
            for &next in meter.expand(graph, prime, side.direction)?.iter() {
                if side.parents.discover(next, prime) {
                    side.layer.push(next);
                    meeting = meeting.or(other.parents.contains(next).then_some(next));
                }
            }
            meter.hold(side.parents.len() + other.parents.len(), side.bytes() + other.bytes())?;
            if let Some(middle) = meeting {
                let mut ladder = forward.parents.ladder_to(middle);
                ladder.extend(backward.parents.ladder_to(middle).into_iter().rev().skip(1));
                return Ok(Some(ladder));
            }
        }
    }
    Ok(None)
}

//! The primes that one side has found.
//!
//! They stand in one vector in the order found, so a cell is a range and no queue is needed. A hash
//! table of positions finds a prime. Nearly all look-ups from the other side miss, so a small Bloom
//! filter, which fits the cache far longer than the table does, answers those first.

use std::iter::successors;

use hashbrown::HashTable;

use super::cells::Cells;
use crate::search::Direction;

const MIN_SLOTS: usize = 256;
const SLOTS_PER_FILTER_WORD: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub prime: u64,
    /// The position of the prime before it. The side's own end is at 0.
    pub parent: u32,
    pub steps: u32,
}

pub(super) struct Side {
    pub direction: Direction,
    pub cells: Cells,
    nodes: Vec<Node>,
    positions: HashTable<u32>,
    filter: Vec<u64>,
}

impl Side {
    pub fn new(end: u64, direction: Direction) -> Self {
        let mut side = Self {
            direction,
            nodes: Vec::new(),
            positions: HashTable::new(),
            filter: Vec::new(),
            cells: Cells::default(),
        };
        side.insert(&[Node { prime: end, parent: 0, steps: 0 }]);
        side
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn node(&self, position: u32) -> Node {
        self.nodes[position as usize]
    }

    /// The primes from `node`, whose parent is stored here, back to the side's own end.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = u64> {
        successors(Some(node), |node| (node.steps > 0).then(|| self.node(node.parent)))
            .map(|node| node.prime)
    }

    #[inline(always)]
    pub fn position(&self, prime: u64) -> Option<u32> {
        let hash = hash(prime);
        let (word, bits) = self.filter_bits(hash);
        if self.filter[word] & bits != bits {
            return None;
        }
        self.positions.find(hash, |&at| self.node(at).prime == prime).copied()
    }

    /// Adds those of `nodes` whose primes are not known yet.
    pub fn insert(&mut self, nodes: &[Node]) {
        self.reserve(nodes.len());
        for &node in nodes {
            if self.position(node.prime).is_none() {
                self.nodes.push(node);
                self.index(self.len() as u32 - 1);
            }
        }
    }

    /// The most that the side takes while, and after, it makes room for `extra` more primes.
    pub fn bytes_with(&self, extra: usize) -> u64 {
        let slots = self.slots_with(extra) as u64;
        if slots > u32::MAX.into() {
            return u64::MAX / 4; // Positions would not fit.
        }
        let index = size_of::<u32>() + 1 + size_of::<u64>() / SLOTS_PER_FILTER_WORD;
        slots * (size_of::<Node>() * 7 / 8 + index) as u64
    }

    fn reserve(&mut self, extra: usize) {
        let slots = self.slots_with(extra);
        if slots > self.filter.len() * SLOTS_PER_FILTER_WORD {
            // The old index goes first, which leaves room for the nodes to be copied.
            (self.positions, self.filter) = Default::default();
            self.nodes.reserve_exact(slots / 8 * 7 - self.len());
            self.positions = HashTable::with_capacity(slots / 8 * 7);
            self.filter = vec![0; slots / SLOTS_PER_FILTER_WORD];
            (0..self.len() as u32).for_each(|position| self.index(position));
        }
    }

    /// The table keeps an eighth of its slots free.
    fn slots_with(&self, extra: usize) -> usize {
        let current = (self.filter.len() * SLOTS_PER_FILTER_WORD).max(MIN_SLOTS);
        ((self.len() + extra) * 8).div_ceil(7).next_power_of_two().max(current)
    }

    #[inline]
    fn index(&mut self, position: u32) {
        let hashed = hash(self.node(position).prime);
        let (word, bits) = self.filter_bits(hashed);
        self.filter[word] |= bits;
        self.positions.insert_unique(hashed, position, |&at| hash(self.nodes[at as usize].prime));
    }

    #[inline(always)]
    fn filter_bits(&self, hash: u64) -> (usize, u64) {
        (hash as usize & (self.filter.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }
}

#[inline(always)]
fn hash(number: u64) -> u64 {
    let product = u128::from(number) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

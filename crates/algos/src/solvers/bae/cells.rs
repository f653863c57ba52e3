//! The order of the search, and the proof that it may stop.
//!
//! Let h₀ be the estimate between the two ends. A side files a prime that lies g steps from its own
//! end under two numbers:
//!
//! - *excess*: g + h(far end) − h₀, the steps wasted at least by any ladder through it;
//! - *lag*: g − h(own end), the wasted steps that the estimate back no longer sees.
//!
//! As h is consistent, a step adds 0, 1 or 2 to each. So if a [`Cell`] is filled only after all
//! those that are no greater in either number, every prime is first reached by a shortest way.
//!
//! Along a ladder of h₀ + W steps both numbers run from 0 to W, and a prime in cell (x, y) for one
//! side is in cell (W − y, W − x) for the other. Once every cell of that square has been filled by
//! one side or the other, such a ladder has a step from one side into the other, and has been seen.
//!
//! Plain BAE* fills cells in the order of excess + lag. But the cell (W, 0) outweighs all the rest,
//! and few ladders pass through it. Here the cheapest cell of the square goes first, so that a
//! ladder usually turns up before the dear ones are touched. That last one, the
//! [corner](super::corner), need not be filled at all.

use std::ops::Range;

/// The most that one step adds to the excess or the lag.
const MAX_RISE: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub excess: u32,
    pub lag: u32,
}

impl Cell {
    /// h(start) + h(target) − h₀ for its primes: the same from whichever side they are seen.
    pub fn detour(self) -> i32 {
        self.excess as i32 - self.lag as i32
    }
}

/// The cells that one side has filled, each with the positions of its primes.
#[derive(Default)]
pub(super) struct Cells {
    /// By excess and then by lag. No row is longer than the one before.
    rows: Vec<Vec<Range<u32>>>,
    /// Where the next cell starts.
    end: u32,
}

impl Cells {
    fn filled_in_row(&self, excess: u32) -> u32 {
        self.rows.get(excess as usize).map_or(0, |row| row.len() as u32)
    }

    fn is_filled(&self, cell: Cell) -> bool {
        cell.lag < self.filled_in_row(cell.excess)
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    /// Gives `cell` all the primes from the last cell up to `end`.
    pub fn fill(&mut self, cell: Cell, end: u32) {
        let positions = std::mem::replace(&mut self.end, end)..end;
        self.rows.resize_with(self.rows.len().max(cell.excess as usize + 1), Vec::new);
        self.rows[cell.excess as usize].push(positions);
    }

    /// No prime of this side has a greater [detour](Cell::detour). Its own end has 0.
    pub fn max_detour(&self) -> i32 {
        self.rows.len().saturating_sub(1) as i32
    }

    /// The primes from which one step can lead into `cell`, and what that step must add.
    pub fn sources(&self, cell: Cell) -> impl Iterator<Item = (Cell, Range<u32>)> {
        let rises = |limit: u32| 0..=limit.min(MAX_RISE);
        rises(cell.excess)
            .flat_map(move |excess| rises(cell.lag).map(move |lag| Cell { excess, lag }))
            .skip(1)
            .map(move |rise| {
                let row = &self.rows[(cell.excess - rise.excess) as usize];
                (rise, row[(cell.lag - rise.lag) as usize].clone())
            })
    }

    /// The cheapest cell that this side can fill and the proof for `waste` still lacks, with a guess
    /// at its work. The two sides give `None` together, when the square is covered: any gap in it has a
    /// corner that each of them can fill.
    pub fn cheapest_open(&self, other: &Self, waste: u32) -> Option<(usize, Cell)> {
        self.open(other, waste).map(|cell| (self.work(cell), cell)).min_by_key(|&(work, _)| work)
    }

    /// Whether the proof for `waste` lacks the cell (`waste`, 0) and no other.
    pub fn lacks_only_corner(&self, other: &Self, waste: u32) -> bool {
        let corner = [Cell { excess: waste, lag: 0 }];
        self.open(other, waste).eq(corner) && other.open(self, waste).eq(corner)
    }

    fn open(&self, other: &Self, waste: u32) -> impl Iterator<Item = Cell> {
        (0..=waste)
            .map(|excess| Cell { excess, lag: self.filled_in_row(excess) })
            .filter(move |cell| cell.lag <= waste)
            .filter(|cell| cell.excess == 0 || cell.lag < self.filled_in_row(cell.excess - 1))
            .filter(move |cell| {
                !other.is_filled(Cell { excess: waste - cell.lag, lag: waste - cell.excess })
            })
    }

    fn work(&self, cell: Cell) -> usize {
        // Most moves go to a digit of neither end, and add more excess than lag. The weight was tuned.
        let weight = |rise: Cell| if rise.excess > rise.lag { 24 } else { 1 };
        self.sources(cell).map(|(rise, primes)| weight(rise) * primes.len()).sum()
    }

    /// Whether every step from every prime has been tried.
    pub fn is_exhausted(&self) -> bool {
        !self.rows.is_empty()
            && (0..).zip(&self.rows).all(|(excess, row)| {
                (0..).zip(row).all(|(lag, primes)| {
                    primes.is_empty()
                        || self.is_filled(Cell { excess: excess + MAX_RISE, lag: lag + MAX_RISE })
                })
            })
    }
}

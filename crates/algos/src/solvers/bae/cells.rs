//! The order of the search, and the proof that it may stop. `docs/algorithms.md` has a diagram.
//!
//! As in A\*, a prime lies g steps from its side's own end, h is the heuristic to the far end, and
//! f = g + h. Let h₀ be the heuristic between the two ends, and h′ that back to the own end. A side
//! files each prime in a [`Cell`], by two amounts by which the heuristic has turned out too low:
//!
//! - its *f-error*, f − h₀: any ladder through the prime is at least so much longer than h₀;
//! - its *g-error*, g − h′: the way to the prime is so much longer than the heuristic says.
//!
//! As h is consistent, a step adds 0, 1 or 2 to each. So if a cell is filled only after all those
//! that are no greater in either error, every prime is first reached by a shortest way.
//!
//! A ladder of h₀ + S steps has the *slack* S. Along it both errors run from 0 to S, and a prime in
//! cell (x, y) for one side is in cell (S − y, S − x) for the other. Once every cell of that square has
//! been filled by one side or the other, such a ladder has a step from one side into the other, and
//! has been seen.
//!
//! Plain BAE* fills cells in the order of the sum of the errors. But the cell (S, 0) outweighs all the
//! rest, and few ladders pass through it. Here the cheapest cell of the square goes first, so that a
//! ladder usually turns up before the costly ones are touched. That last one, the
//! [corner](super::corner), need not be filled at all.

use std::ops::Range;

/// The most that one step adds to the f-error or the g-error.
const MAX_RISE: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub f_error: u32,
    pub g_error: u32,
}

impl Cell {
    /// h + h′ − h₀ for its primes: the same from whichever side they are seen.
    pub fn detour(self) -> i32 {
        self.f_error as i32 - self.g_error as i32
    }
}

/// The cells that one side has filled, each with the positions of its primes.
#[derive(Default)]
pub(super) struct Cells {
    /// By f-error and then by g-error. No row is longer than the one before.
    rows: Vec<Vec<Range<u32>>>,
    /// Where the next cell starts.
    end: u32,
}

impl Cells {
    fn filled_in_row(&self, f_error: u32) -> u32 {
        self.rows.get(f_error as usize).map_or(0, |row| row.len() as u32)
    }

    fn is_filled(&self, cell: Cell) -> bool {
        cell.g_error < self.filled_in_row(cell.f_error)
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    /// Gives `cell` all the primes from the last cell up to `end`.
    pub fn fill(&mut self, cell: Cell, end: u32) {
        let positions = std::mem::replace(&mut self.end, end)..end;
        self.rows.resize_with(self.rows.len().max(cell.f_error as usize + 1), Vec::new);
        self.rows[cell.f_error as usize].push(positions);
    }

    /// No prime of this side has a greater [detour](Cell::detour). Its own end has 0.
    pub fn max_detour(&self) -> i32 {
        self.rows.len().saturating_sub(1) as i32
    }

    /// The primes from which one step can lead into `cell`, and what that step must add.
    pub fn sources(&self, cell: Cell) -> impl Iterator<Item = (Cell, Range<u32>)> {
        let rises = |limit: u32| 0..=limit.min(MAX_RISE);
        rises(cell.f_error)
            .flat_map(move |f_error| {
                rises(cell.g_error).map(move |g_error| Cell { f_error, g_error })
            })
            .skip(1)
            .map(move |rise| {
                let row = &self.rows[(cell.f_error - rise.f_error) as usize];
                (rise, row[(cell.g_error - rise.g_error) as usize].clone())
            })
    }

    /// The cheapest cell that this side can fill and the proof for `slack` still lacks, with a guess
    /// at its work. The two sides give `None` together, when the square is covered: any gap in it has a
    /// corner that each of them can fill.
    pub fn cheapest_missing(&self, other: &Self, slack: u32) -> Option<(usize, Cell)> {
        self.missing(other, slack).map(|cell| (self.work(cell), cell)).min_by_key(|&(work, _)| work)
    }

    /// Whether the proof for `slack` lacks the cell (`slack`, 0) and no other.
    pub fn lacks_only_corner(&self, other: &Self, slack: u32) -> bool {
        let corner = [Cell { f_error: slack, g_error: 0 }];
        self.missing(other, slack).eq(corner) && other.missing(self, slack).eq(corner)
    }

    fn missing(&self, other: &Self, slack: u32) -> impl Iterator<Item = Cell> {
        (0..=slack)
            .map(|f_error| Cell { f_error, g_error: self.filled_in_row(f_error) })
            .filter(move |cell| cell.g_error <= slack)
            .filter(|cell| cell.f_error == 0 || cell.g_error < self.filled_in_row(cell.f_error - 1))
            .filter(move |cell| {
                !other.is_filled(Cell {
                    f_error: slack - cell.g_error,
                    g_error: slack - cell.f_error,
                })
            })
    }

    fn work(&self, cell: Cell) -> usize {
        // Most moves go to a digit of neither end, and add more f-error than g-error. The weight was tuned.
        let weight = |rise: Cell| if rise.f_error > rise.g_error { 24 } else { 1 };
        self.sources(cell).map(|(rise, primes)| weight(rise) * primes.len()).sum()
    }

    /// Whether every step from every prime has been tried.
    pub fn is_exhausted(&self) -> bool {
        !self.rows.is_empty()
            && (0..).zip(&self.rows).all(|(f_error, row)| {
                (0..).zip(row).all(|(g_error, primes)| {
                    primes.is_empty()
                        || self.is_filled(Cell {
                            f_error: f_error + MAX_RISE,
                            g_error: g_error + MAX_RISE,
                        })
                })
            })
    }
}

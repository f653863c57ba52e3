//! Grows a set of primes into their whole component, with no edge stored.
//!
//! The primes that differ only in one given digit form a *line*, and are all neighbours. So along
//! each axis in turn, every line that has a reached prime is reached entirely. This is done in place:
//! one sweep over the axes goes many steps, and a handful of sweeps cover a decimal graph.

use multiversion::multiversion;
use rayon::prelude::*;

use super::lattice::{self, Axis, Lattice};
use crate::limits::{Budget, Limit};

/// Axes that repeat within this many words are done together, block by block, in the cache.
const BLOCK_WORDS: usize = 1 << 14;
/// Words that are worked on at a time.
const TILE_WORDS: usize = 512;

/// Extends `reached`, a subset of `primes`, as far as it goes. Gives its size.
pub(super) fn flood(
    lattice: &Lattice,
    primes: &[u64],
    reached: &mut [u64],
    budget: &Budget,
) -> Result<u64, Limit> {
    let (inner, outer) = (Fold::all(lattice), lattice.outer());
    let (total, mut size) = (lattice::count(primes), 0);
    loop {
        sweep(&inner, &outer, primes, reached, || {
            budget.tick("primes connected", size, Some(total))
        })?;
        let grown = lattice::count(reached);
        if grown == size {
            return Ok(size);
        }
        size = grown;
    }
}

/// Moves the primes that lie exactly one step from `layer` out of `unseen`, and into `next`.
pub(super) fn step(
    lattice: &Lattice,
    layer: &[u64],
    unseen: &mut [u64],
    next: &mut [u64],
    scratch: &mut [u64],
    tick: impl Fn() -> Result<(), Limit>,
) -> Result<(), Limit> {
    next.fill(0);
    // Each axis starts from the layer again. In one sweep, the steps along them would add up.
    let mut along = |inner: &[Fold], outer: &[Axis]| {
        scratch.copy_from_slice(layer);
        sweep(inner, outer, unseen, scratch, &tick)?;
        (&mut *next, &mut *unseen, &*scratch).into_par_iter().for_each(|(next, unseen, found)| {
            *next |= found;
            *unseen &= !found;
        });
        tick()
    };
    Fold::all(lattice).into_iter().try_for_each(|fold| along(&[fold], &[]))?;
    lattice.outer().into_iter().try_for_each(|axis| along(&[], &[axis]))
}

/// Along each axis in turn, replaces `reached` by the `primes` of the lines that it touches.
fn sweep(
    inner: &[Fold],
    outer: &[Axis],
    primes: &[u64],
    reached: &mut [u64],
    tick: impl Fn() -> Result<(), Limit>,
) -> Result<(), Limit> {
    let (near, far) = outer.split_at(outer.partition_point(|axis| axis.period() <= BLOCK_WORDS));
    let period = near.last().map_or(1, |axis| axis.period());
    let block = BLOCK_WORDS / period * period;
    let blocks = reached.par_chunks_mut(block).zip(primes.par_chunks(block));
    blocks.for_each(|(reached, primes)| spread_in_block(inner, near, primes, reached));
    for &axis in far {
        tick()?;
        spread_far(axis, primes, reached);
    }
    Ok(())
}

/// How to OR a line within a word into its first bit, and back out again.
struct Fold {
    /// Each doubles the stretch covered, but for the last, which makes it exactly one line.
    shifts: Vec<usize>,
    first_bits: u64,
}

impl Fold {
    fn all(lattice: &Lattice) -> Vec<Self> {
        lattice.inner.iter().map(|&axis| Self::new(axis)).collect()
    }

    fn new(axis: Axis) -> Self {
        let covered = (0..).map(|power| 1 << power).take_while(|&covered| covered < axis.size);
        let shifts = covered.map(|covered: usize| covered.min(axis.size - covered) * axis.stride);
        Self { shifts: shifts.collect(), first_bits: axis.bits_below(1) }
    }

    #[inline(always)]
    fn spread(&self, primes: &[u64], reached: &mut [u64]) {
        for &shift in &self.shifts {
            reached.iter_mut().for_each(|word| *word |= *word >> shift);
        }
        reached.iter_mut().for_each(|word| *word &= self.first_bits);
        for &shift in &self.shifts {
            reached.iter_mut().for_each(|word| *word |= *word << shift);
        }
        reached.iter_mut().zip(primes).for_each(|(word, primes)| *word &= primes);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn spread_in_block(inner: &[Fold], near: &[Axis], primes: &[u64], reached: &mut [u64]) {
    if reached.iter().all(|&word| word == 0) {
        return;
    }
    for (reached, primes) in reached.chunks_mut(TILE_WORDS).zip(primes.chunks(TILE_WORDS)) {
        for fold in inner {
            fold.spread(primes, reached);
        }
    }
    let mut lines = vec![0; near.last().map_or(0, |axis| axis.stride)];
    for axis in near {
        for (reached, primes) in reached.chunks_mut(axis.period()).zip(primes.chunks(axis.period()))
        {
            if axis.stride == 1 {
                let line = reached.iter().fold(0, |line, word| line | word);
                reached.iter_mut().zip(primes).for_each(|(word, primes)| *word = line & primes);
                continue;
            }
            let lines = &mut lines[..axis.stride];
            lines.fill(0);
            for row in reached.chunks(axis.stride) {
                gather(lines, row);
            }
            for (row, primes) in reached.chunks_mut(axis.stride).zip(primes.chunks(axis.stride)) {
                scatter(lines, primes, row);
            }
        }
    }
}

/// The rows of a far axis are long, so threads share them out by columns.
fn spread_far(axis: Axis, primes: &[u64], reached: &mut [u64]) {
    let groups = reached.chunks_mut(axis.period()).zip(primes.chunks(axis.period()));
    let tiles = groups.flat_map(|(reached, primes)| {
        let rows = reached.chunks_mut(axis.stride).zip(primes.chunks(axis.stride));
        let mut rows: Vec<_> = rows
            .map(|(row, primes)| row.chunks_mut(8 * TILE_WORDS).zip(primes.chunks(8 * TILE_WORDS)))
            .collect();
        std::iter::from_fn(move || rows.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>())
    });
    tiles.par_bridge().for_each(spread_in_tile);
}

/// A tile has the same columns of every row: of the reached set, and of the primes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn spread_in_tile(tile: Vec<(&mut [u64], &[u64])>) {
    let mut lines = vec![0; tile[0].0.len()];
    for (row, _) in &tile {
        gather(&mut lines, row);
    }
    for (row, primes) in tile {
        scatter(&lines, primes, row);
    }
}

#[inline(always)]
fn gather(lines: &mut [u64], row: &[u64]) {
    for (line, word) in lines.iter_mut().zip(row) {
        *line |= word;
    }
}

#[inline(always)]
fn scatter(lines: &[u64], primes: &[u64], row: &mut [u64]) {
    for ((word, line), primes) in row.iter_mut().zip(lines).zip(primes) {
        *word = line & primes;
    }
}

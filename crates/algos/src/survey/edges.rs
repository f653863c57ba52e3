//! Counts edges without listing them: slide the set along an axis, and count where it meets itself.

use multiversion::multiversion;
use rayon::prelude::*;

use super::lattice::{Axis, Lattice};
use crate::limits::{Budget, Limit};

/// Words of one row that are taken together, so that all the rows of a tile fit the cache.
const TILE_WORDS: usize = 1024;

/// The edges along the digits that vary in `lattice`.
pub(super) fn count(lattice: &Lattice, primes: &[u64], budget: &Budget) -> Result<u64, Limit> {
    let mut slides = Vec::new();
    for axis in &lattice.inner {
        slides.extend((1..axis.size).map(|by| (by * axis.stride, axis.bits_below(axis.size - by))));
    }
    let mut edges = primes.par_chunks(TILE_WORDS).map(|tile| within_words(&slides, tile)).sum();
    for (place, axis) in (lattice.inner.len() as u64..).zip(lattice.outer()) {
        budget.tick("digits counted", place, Some(lattice.space.digits().into()))?;
        edges += across_words(axis, primes);
    }
    Ok(edges)
}

/// Each slide is a shift, and the bits that it keeps within their line.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn within_words(slides: &[(usize, u64)], words: &[u64]) -> u64 {
    let mut edges = 0;
    for &(shift, staying) in slides {
        for word in words {
            edges += u64::from((word & word >> shift & staying).count_ones());
        }
    }
    edges
}

/// The edges along one axis whose stride is in words.
pub(super) fn across_words(axis: Axis, primes: &[u64]) -> u64 {
    let groups = primes.par_chunks(axis.period());
    if axis.stride <= TILE_WORDS {
        return groups.map(|group| across_short_rows(axis, group)).sum();
    }
    let columns = || (0..axis.stride).into_par_iter().step_by(TILE_WORDS);
    groups.flat_map(|group| columns().map(move |column| across_tile(axis, group, column))).sum()
}

/// Short rows lie end to end, so one slide compares many of them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn across_short_rows(axis: Axis, group: &[u64]) -> u64 {
    let mut edges = 0;
    for by in 1..axis.size {
        edges += common(group, &group[by * axis.stride..]);
    }
    edges
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn across_tile(axis: Axis, group: &[u64], column: usize) -> u64 {
    let width = TILE_WORDS.min(axis.stride - column);
    let row = |digit: usize| &group[digit * axis.stride + column..][..width];
    let mut edges = 0;
    for high in 0..axis.size {
        for low in 0..high {
            edges += common(row(low), row(high));
        }
    }
    edges
}

#[inline(always)]
fn common(a: &[u64], b: &[u64]) -> u64 {
    let mut count = 0;
    for (a, b) in a.iter().zip(b) {
        count += u64::from((a & b).count_ones());
    }
    count
}

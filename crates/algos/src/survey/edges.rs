//! Counts edges without listing them: slide the set along an axis, and count where it meets itself.

use rayon::prelude::*;

use super::lattice::{Axis, Lattice};
use crate::Limit;
use crate::budget::Budget;
use crate::cpu::Cpu;

/// Words of one row that are taken together, so that all the rows of a tile fit the cache.
const TILE_WORDS: usize = 1024;

pub(super) fn count(lattice: &Lattice, primes: &[u64], budget: &Budget) -> Result<u64, Limit> {
    let (cpu, digits) = (Cpu::detect(), lattice.space.digits().into());
    let mut edges = within_words(cpu, &lattice.inner, primes);
    for (place, axis) in (lattice.inner.len() as u64..).zip(lattice.outer()) {
        budget.tick("digits counted", place, Some(digits))?;
        edges += across_words(cpu, axis, primes);
    }
    Ok(edges)
}

fn within_words(cpu: Cpu, axes: &[Axis], primes: &[u64]) -> u64 {
    let slides: Vec<(usize, u64)> = (axes.iter())
        .flat_map(|axis| {
            (1..axis.size).map(|by| (by * axis.stride, axis.bits_below(axis.size - by)))
        })
        .collect();
    let in_tile = |words: &[u64]| {
        cpu.run(
            #[inline(always)]
            || {
                let mut edges = 0;
                for &(shift, staying) in &slides {
                    for word in words {
                        edges += u64::from((word & word >> shift & staying).count_ones());
                    }
                }
                edges
            },
        )
    };
    primes.par_chunks(TILE_WORDS).map(in_tile).sum()
}

fn across_words(cpu: Cpu, axis: Axis, primes: &[u64]) -> u64 {
    let Axis { stride, size } = axis;
    if stride <= TILE_WORDS {
        // Short rows lie end to end, so one slide compares many of them.
        let in_group = |group: &[u64]| {
            cpu.run(
                #[inline(always)]
                || {
                    let mut edges = 0;
                    for by in 1..size {
                        edges += common(group, &group[by * stride..]);
                    }
                    edges
                },
            )
        };
        return primes.par_chunks(axis.period()).map(in_group).sum();
    }
    let in_tile = |group: &[u64], column: usize| {
        let row =
            |digit: usize| &group[digit * stride + column..][..TILE_WORDS.min(stride - column)];
        let pairs = (0..size).flat_map(|high| (0..high).map(move |low| (low, high)));
        pairs
            .map(|(low, high)| {
                cpu.run(
                    #[inline(always)]
                    || common(row(low), row(high)),
                )
            })
            .sum::<u64>()
    };
    let columns = || (0..stride).into_par_iter().step_by(TILE_WORDS);
    primes
        .par_chunks(axis.period())
        .flat_map(|group| columns().map(move |column| in_tile(group, column)))
        .sum()
}

#[inline(always)]
fn common(a: &[u64], b: &[u64]) -> u64 {
    let mut count = 0;
    for (a, b) in a.iter().zip(b) {
        count += u64::from((a & b).count_ones());
    }
    count
}

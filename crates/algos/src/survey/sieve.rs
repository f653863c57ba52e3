//! A segmented sieve of Eratosthenes that writes straight into the lattice.

use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering};

use multiversion::multiversion;
use primepath_core::Sieve;
use rayon::prelude::*;

use super::lattice::Lattice;
use crate::limits::{Budget, Limit};

/// 256 KiB, to stay in the second-level cache.
const SEGMENT_WORDS: usize = 1 << 15;

/// The multiples of q repeat every q words. Up to here, laying that pattern over whole words is
/// quicker than clearing them one by one.
const PATTERN_LIMIT: u64 = 400;

/// Finds the primes in any run of a lattice's words.
pub(super) struct SegmentedSieve<'a> {
    lattice: &'a Lattice,
    /// The small factors, each with its pattern.
    small: Vec<(u64, Vec<u64>)>,
    large: Vec<u64>,
}

impl<'a> SegmentedSieve<'a> {
    pub fn new(lattice: &'a Lattice) -> Self {
        let factors = Sieve::new(lattice.space.last().isqrt().max(2) as u32);
        let (small, large): (Vec<u64>, _) = factors.primes().partition(|&q| q <= PATTERN_LIMIT);
        let small = small.into_par_iter().map(|q| (q, pattern(lattice, q))).collect();
        Self { lattice, small, large }
    }

    /// Overwrites `set` with the primes of as many words, from `first_word` on.
    pub fn fill(&self, first_word: usize, set: &mut [u64], budget: &Budget) -> Result<(), Limit> {
        let (done, total) = (AtomicU64::new(0), set.len().div_ceil(SEGMENT_WORDS) as u64);
        set.par_chunks_mut(SEGMENT_WORDS).enumerate().try_for_each(|(index, segment)| {
            self.fill_segment(first_word + index * SEGMENT_WORDS, segment);
            budget.tick("segments sieved", done.fetch_add(1, Ordering::Relaxed), Some(total))
        })
    }

    fn fill_segment(&self, first_word: usize, segment: &mut [u64]) {
        let (lattice, space) = (self.lattice, self.lattice.space);
        let start = lattice.origin + first_word as u64 * lattice.span;
        let end = start + segment.len() as u64 * lattice.span;
        segment.fill(u64::MAX);
        for (_, pattern) in &self.small {
            overlay(segment, pattern, first_word);
        }
        strike(lattice, segment, start, &self.large);

        // The patterns struck out their own primes, and know nothing of 1 or of where the space starts.
        for &(prime, _) in self.small.iter().filter(|(prime, _)| (start..end).contains(prime)) {
            let (word, bit) = lattice.locate(prime);
            segment[word - first_word] |= bit;
        }
        for number in start..space.first().max(2) {
            segment[0] &= !lattice.locate(number).1;
        }
    }
}

/// The first words of the lattice without the multiples of `factor`: a whole number of periods, and
/// enough to be worth a vector loop.
fn pattern(lattice: &Lattice, factor: u64) -> Vec<u64> {
    let mut period = vec![u64::MAX >> (64 - lattice.offsets.len()); factor as usize];
    let first = lattice.origin.next_multiple_of(factor);
    for multiple in (0..lattice.span).map(|index| first + index * factor) {
        let (word, bit) = lattice.locate(multiple);
        period[word] &= !bit;
    }
    period.repeat(256_usize.div_ceil(period.len()))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn overlay(segment: &mut [u64], pattern: &[u64], first_word: usize) {
    let keep = |words: &mut [u64], pattern: &[u64]| {
        words.iter_mut().zip(pattern).for_each(|(word, kept)| *word &= kept);
    };
    let phase = first_word % pattern.len();
    let (head, rest) = segment.split_at_mut(segment.len().min(pattern.len() - phase));
    keep(head, &pattern[phase..]);
    for words in rest.chunks_mut(pattern.len()) {
        keep(words, pattern);
    }
}

/// Clears the multiples of `factors` in the segment that starts at the number `start`. Those that 2, 3
/// or 5 divide are left to the patterns.
fn strike(lattice: &Lattice, segment: &mut [u64], start: u64, factors: &[u64]) {
    /// The residues mod 30 that are coprime to it, and the gap after each.
    const SPOKES: [u64; 8] = [1, 7, 11, 13, 17, 19, 23, 29];
    const GAPS: [u64; 8] = [6, 4, 2, 4, 2, 4, 6, 2];

    let length = segment.len() as u64 * lattice.span;
    // Exact, since a segment covers at most 2^22 numbers and a word at most 2^7.
    let reciprocal = (1_u64 << 32).div_ceil(lattice.span);
    let next_spoke: [usize; 30] = from_fn(|at| SPOKES.partition_point(|&spoke| spoke < at as u64));
    for &factor in factors {
        let least = start.div_ceil(factor).max(factor);
        let mut spoke = next_spoke[(least % 30) as usize];
        let mut offset = (least / 30 * 30 + SPOKES[spoke]) * factor - start;
        while offset < length {
            let word = (offset * reciprocal) >> 32;
            segment[word as usize] &= !lattice.masks[(offset - word * lattice.span) as usize];
            offset += GAPS[spoke % 8] * factor;
            spoke += 1;
        }
    }
}

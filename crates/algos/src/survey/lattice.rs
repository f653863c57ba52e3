//! Sets of numbers as dense bit sets, laid out so that changing one digit is moving along one axis.
//!
//! A word holds all the numbers that share their high digits, and as many low digits as fit. Last
//! digits that no prime has get no bit. In base 10 a word covers 100 numbers with 40 bits.

use primepath_core::{Space, is_prime};
use rayon::prelude::*;

/// One digit. Its `size` values lie `stride` apart: in bits within a word, in words otherwise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub stride: usize,
    pub size: usize,
}

impl Axis {
    /// The distance after which the digit repeats.
    pub fn period(self) -> usize {
        self.stride * self.size
    }

    /// For an axis within a word: the bits at which its digit is one of the first `values`.
    pub fn bits_below(self, values: usize) -> u64 {
        (0..64).filter(|bit| bit / self.stride % self.size < values).map(|bit| 1 << bit).sum()
    }
}

/// All the numbers of a space, or a [slab](Self::slab) of them.
#[derive(Clone)]
pub(super) struct Lattice {
    pub space: Space,
    /// How many digits vary, from the last one up.
    digits: u32,
    /// The numbers that one word covers.
    pub span: u64,
    /// The number at the start of the first word.
    pub origin: u64,
    pub words: u64,
    /// The bit of each number in a word's span, or 0 if it has none.
    pub masks: Vec<u64>,
    /// The inverse of `masks`.
    pub offsets: Vec<u64>,
    /// The low digits.
    pub inner: Vec<Axis>,
}

impl Lattice {
    pub fn new(space: Space) -> Self {
        let base = u64::from(space.base());
        // A number whose last digit shares a prime factor with the base is prime only if it is that
        // factor.
        let factors: Vec<u64> = (2..=base).filter(|&p| base % p == 0 && is_prime(p)).collect();
        let may_end_in = |digit: u64| {
            factors.iter().all(|&p| !digit.is_multiple_of(p))
                || factors.iter().any(|&p| p % base == digit && space.contains(p))
        };
        let mut inner =
            vec![Axis { stride: 1, size: (0..base).filter(|&d| may_end_in(d)).count() }];
        while inner.len() < space.digits() as usize {
            let axis = Axis { stride: inner[inner.len() - 1].period(), size: base as usize };
            if axis.period() > 64 {
                break;
            }
            inner.push(axis);
        }
        let span = base.pow(inner.len() as u32);
        let offsets: Vec<u64> = (0..span).filter(|offset| may_end_in(offset % base)).collect();
        let mut masks = vec![0; span as usize];
        for (bit, &offset) in offsets.iter().enumerate() {
            masks[offset as usize] = 1 << bit;
        }
        let origin = space.first() / span * span;
        let words = (space.last() - origin) / span + 1;
        Self { space, digits: space.digits(), span, origin, words, masks, offsets, inner }
    }

    /// The numbers that share all but their last `digits`. Those must fill a word, and leave some.
    pub fn slab(&self, digits: u32, index: u64) -> Self {
        let numbers = u64::from(self.space.base()).pow(digits);
        let (origin, words) = (self.origin + index * numbers, numbers / self.span);
        Self { digits, origin, words, ..self.clone() }
    }

    /// The high digits that vary, lowest first.
    pub fn outer(&self) -> Vec<Axis> {
        let (base, low_digits) = (self.space.base(), self.inner.len() as u32);
        (low_digits..self.digits)
            .map(|place| Axis {
                stride: (base as usize).pow(place - low_digits),
                size: (base - self.space.lowest_digit(place)) as usize,
            })
            .collect()
    }

    /// Whether some word covers `number`.
    #[inline]
    pub fn covers(&self, number: u64) -> bool {
        number >= self.origin && number - self.origin < self.words * self.span
    }

    /// The word and the bit of a number that is covered.
    #[inline]
    pub fn locate(&self, number: u64) -> (usize, u64) {
        let index = number - self.origin;
        ((index / self.span) as usize, self.masks[(index % self.span) as usize])
    }

    /// The smallest number among the `bits` of a word.
    pub fn first_in(&self, word: usize, bits: u64) -> u64 {
        self.origin + word as u64 * self.span + self.offsets[bits.trailing_zeros() as usize]
    }

    /// The numbers of a set, in order.
    pub fn members(&self, set: &[u64]) -> impl Iterator<Item = u64> {
        set.iter().enumerate().flat_map(move |(word, &(mut bits))| {
            (0..bits.count_ones()).map(move |_| {
                let number = self.first_in(word, bits);
                bits &= bits - 1;
                number
            })
        })
    }

    /// About how many primes the space has, by the prime number theorem. It errs upward.
    pub fn expected_primes(&self) -> f64 {
        let last = self.space.last() as f64;
        (last - self.space.first() as f64) / (last.ln() - 1.1).max(1.0)
    }

    /// About what share of a whole lattice's bits are primes.
    pub fn density(&self) -> f64 {
        (self.expected_primes() / (self.words as f64 * self.offsets.len() as f64)).min(1.0)
    }
}

/// The size of a set.
pub(super) fn count(set: &[u64]) -> u64 {
    set.par_chunks(1 << 14)
        .map(|words| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>())
        .sum()
}

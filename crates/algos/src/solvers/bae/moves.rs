//! Sets of moves as bits.
//!
//! A *move* adds some amount, from −(base − 1) to base − 1, to the digit in one place. It adds the
//! same to every number, so a candidate is one addition away from its bit.

use std::hint::black_box;
use std::ops::Range;
use std::sync::OnceLock;

use primepath_core::Rules;

const WORDS: usize = 8;
const BITS: usize = WORDS * u64::BITS as usize;

/// Some of the moves of one [`Band`]. It fills a cache line, or two AVX2 registers.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Moves([u64; WORDS]);

/// As many places as have room for their moves in one set. Up to base 16, that is all of them.
pub(super) struct Band {
    places: Range<u32>,
    base: u32,
    /// What each move adds to a number, modulo 2^64.
    addends: [u64; BITS],
    /// The place of each move, and what it adds to the digit there.
    shifts: [(u8, i8); BITS],
}

impl Band {
    /// Bands that cover the longest numbers of the base. They are worked out once.
    pub fn all(rules: Rules) -> &'static [Self] {
        static BY_BASE: [OnceLock<Vec<Band>>; 37] = [const { OnceLock::new() }; 37];
        let (base, digits) = (rules.base(), rules.max_digits());
        BY_BASE[base as usize].get_or_init(|| {
            let per_band = BITS as u32 / (2 * base - 2);
            let firsts = (0..digits).step_by(per_band as usize);
            firsts.map(|first| Self::new(base, first..digits.min(first + per_band))).collect()
        })
    }

    fn new(base: u32, places: Range<u32>) -> Self {
        let mut band = Self { places, base, addends: [0; BITS], shifts: [(0, 0); BITS] };
        for place in band.places.clone() {
            for amount in 1..base {
                band.shifts[band.bit(place, 0, amount)] = (place as u8, amount as i8);
                band.shifts[band.bit(place, amount, 0)] = (place as u8, -(amount as i8));
            }
        }
        for (bit, addend) in band.exact_addends() {
            band.addends[bit] = addend as u64;
        }
        band
    }

    /// The places of this band that a number of this length has.
    #[inline(always)]
    pub fn places_below(&self, digits: u32) -> Range<u32> {
        self.places.start..digits.clamp(self.places.start, self.places.end)
    }

    /// The bit of every move, and what the move adds.
    pub fn exact_addends(&self) -> Vec<(usize, i128)> {
        let moves_at = |place: u32| {
            (1..self.base).flat_map(move |amount| {
                let addend = i128::from(self.base).pow(place) * i128::from(amount);
                [(self.bit(place, 0, amount), addend), (self.bit(place, amount, 0), -addend)]
            })
        };
        self.places.clone().flat_map(moves_at).collect()
    }

    /// The bit of the move that turns `old` into `new` at `place`.
    pub fn bit(&self, place: u32, old: u32, new: u32) -> usize {
        let falls = self.base - 1;
        ((place - self.places.start) * 2 * falls + falls + new - old - u32::from(new > old))
            as usize
    }

    /// Calls `visit` with the result of each of `moves` on `number`, and with the move's place and amount.
    #[inline(always)]
    pub fn apply(&self, moves: Moves, number: u64, mut visit: impl FnMut(u64, (u8, i8))) {
        // Keeps the set in vector registers up to here; the compiler would build it word by word.
        let words = &black_box(&moves).0;
        for (index, &(mut word)) in words.iter().enumerate() {
            while word != 0 {
                let bit = index * 64 + word.trailing_zeros() as usize;
                visit(number.wrapping_add(self.addends[bit]), self.shifts[bit]);
                word &= word - 1;
            }
        }
    }
}

impl Moves {
    pub fn insert_if(&mut self, condition: bool, bit: usize) {
        self.0[bit / 64] |= u64::from(condition) << (bit % 64);
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn difference(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

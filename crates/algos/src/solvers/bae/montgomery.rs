//! Powers of 2 modulo many odd numbers at once.
//!
//! A power is held in Montgomery form, x × 2^64 mod n, in which a product is reduced without dividing.

use std::hint::{black_box, select_unpredictable};

pub(super) const LANES: usize = 32;

pub(super) type Lanes = [u64; LANES];

/// Everything up to 18 decimal digits is below this.
pub(super) const NARROW_LIMIT: u64 = 1 << 60;

/// For each remaining bit of the exponent, squares the power, and doubles it if the bit is set.
#[inline(always)]
pub(super) fn raise(powers: &mut Lanes, numbers: &Lanes, inverses: &Lanes, bits: u32) {
    for bit in (1..bits + 1).rev() {
        for lane in 0..LANES {
            let (power, number) = (u128::from(powers[lane]), numbers[lane]);
            let square = reduce(power * power, number, inverses[lane]);
            let addend = select_unpredictable(number >> bit & 1 == 1, square, 0);
            powers[lane] = subtract(square, number - addend, number);
        }
    }
}

/// [`raise`] from 32-bit products alone, which the compiler turns into vector code.
///
/// It reduces as [`reduce`] does, half a word at a time. Only squares and ±1 are asked of a power, so
/// its sign is free: an absolute difference stands in for each correction by n.
#[inline(always)]
pub(super) fn raise_in_vectors(powers: &mut Lanes, numbers: &Lanes, inverses: &Lanes, bits: u32) {
    let (mut factors, mut middles) = ([0; LANES], [0; LANES]);
    for bit in (1..bits + 1).rev() {
        for lane in 0..LANES {
            let x = powers[lane];
            let (low, cross) = (times(x, x), times(x, x >> 32));
            factors[lane] = times(low, inverses[lane]);
            middles[lane] = (cross << 1).wrapping_add(low >> 32);
            powers[lane] = times(x >> 32, x >> 32) + ((cross + (low >> 33)) >> 31);
        }
        // Left to itself, the compiler fuses the three loops and widens these products.
        black_box(&mut factors);
        for lane in 0..LANES {
            let first = multiple(factors[lane], numbers[lane]);
            factors[lane] = times(middles[lane].wrapping_sub(first), inverses[lane]);
            middles[lane] = first;
        }
        black_box(&mut factors);
        for lane in 0..LANES {
            let (factor, n, first) = (factors[lane], numbers[lane], middles[lane]);
            let carry = (times(factor, n) + u64::from(first as u32)) >> 32;
            let square = powers[lane].abs_diff(times(factor, n >> 32) + (first >> 32) + carry);
            powers[lane] = if n >> bit & 1 == 1 { square.abs_diff(n - square) } else { square };
        }
    }
}

/// [`raise_in_vectors`] below [`NARROW_LIMIT`], in two thirds of the time.
///
/// It never compares: for x < 4n and n < 2^60, x² / 2^64 is below n. So adding n leaves a square
/// below 2n, and its double below 4n.
#[inline(always)]
pub(super) fn raise_in_narrow_vectors(
    powers: &mut Lanes,
    numbers: &Lanes,
    inverses: &Lanes,
    bits: u32,
) {
    /// Keeps the middle word from going negative.
    const BIAS: u64 = 1 << 29;
    let (mut factors, mut middles) = ([0; LANES], [0; LANES]);
    for bit in (1..bits + 1).rev() {
        for lane in 0..LANES {
            let (x, low) = (powers[lane], times(powers[lane], powers[lane]));
            factors[lane] = times(low, inverses[lane]);
            middles[lane] = 2 * times(x, x >> 32) + (low >> 32) + (BIAS << 32);
            powers[lane] = times(x >> 32, x >> 32) + numbers[lane];
        }
        black_box(&mut factors);
        for lane in 0..LANES {
            let middle = middles[lane] - multiple(factors[lane], numbers[lane]);
            factors[lane] = times(middle, inverses[lane]);
            powers[lane] += middle >> 32;
        }
        black_box(&mut factors);
        for lane in 0..LANES {
            let square = powers[lane] - BIAS - multiple(factors[lane], numbers[lane]);
            powers[lane] = square << (numbers[lane] >> bit & 1);
        }
    }
}

/// The product of the low halves.
#[inline(always)]
fn times(a: u64, b: u64) -> u64 {
    u64::from(a as u32) * u64::from(b as u32)
}

/// The low half of `factor` times `n`, over 2^32.
#[inline(always)]
fn multiple(factor: u64, n: u64) -> u64 {
    (times(factor, n) >> 32) + times(factor, n >> 32)
}

/// 1 / `odd` mod 2^64, by Newton's method: 5 right bits at first, and twice as many each round.
#[inline(always)]
pub(super) fn inverse(odd: u64) -> u64 {
    (0..4).fold(odd.wrapping_mul(3) ^ 2, |x, _| {
        x.wrapping_mul(2_u64.wrapping_sub(x.wrapping_mul(odd)))
    })
}

#[inline(always)]
fn subtract(a: u64, b: u64, modulus: u64) -> u64 {
    let (difference, borrowed) = a.overflowing_sub(b);
    select_unpredictable(borrowed, difference.wrapping_add(modulus), difference)
}

/// `value` / 2^64 mod `modulus`: takes off the multiple of the modulus that has the same low word.
#[inline(always)]
pub(super) fn reduce(value: u128, modulus: u64, inverse: u64) -> u64 {
    let multiple = u128::from((value as u64).wrapping_mul(inverse)) * u128::from(modulus);
    subtract((value >> 64) as u64, (multiple >> 64) as u64, modulus)
}

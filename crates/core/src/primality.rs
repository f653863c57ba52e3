use std::fmt;

use crate::Numeral;

/// An error message looks no further for a factor: the smallest can be as large as 2^32.
const FACTOR_SEARCH_LIMIT: u64 = 10_000;

/// Whether `number` is prime. Exact for every `u64`.
///
/// The test is the crate `machine-prime`'s. That exports a C symbol `is_prime`, so a program with a
/// symbol of that name of its own may fail to link.
#[inline]
pub fn is_prime(number: u64) -> bool {
    machine_prime::is_prime(number)
}

/// A number that should have been prime. Its message gives a factor and the nearest primes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotPrime(Numeral);

impl NotPrime {
    pub(crate) fn check(number: Numeral) -> Result<(), Self> {
        if is_prime(number.value()) { Ok(()) } else { Err(Self(number)) }
    }

    /// The offending number.
    pub const fn number(self) -> Numeral {
        self.0
    }
}

impl fmt::Display for NotPrime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.0.value();
        let written = |other: u64| self.0.sibling(other);
        write!(f, "{} is not prime", self.0)?;
        let mut factors = 2..=value.isqrt().min(FACTOR_SEARCH_LIMIT);
        if let Some(factor) = factors.find(|&factor| value.is_multiple_of(factor)) {
            write!(f, " ({} × {})", written(factor), written(value / factor))?;
        }
        let below = (2..value).rev().find(|&n| is_prime(n)).map(written);
        let above = (value..=u64::MAX).find(|&n| is_prime(n)).map(written);
        let above = above.filter(|above| above.is_supported());
        match (below, above) {
            (Some(below), Some(above)) => write!(f, "; the nearest primes are {below} and {above}"),
            (Some(only), None) | (None, Some(only)) => write!(f, "; the nearest prime is {only}"),
            (None, None) => Ok(()),
        }
    }
}

impl std::error::Error for NotPrime {}

//! The verifier. It uses neither the sieve nor the neighbour code, so that a fault there cannot
//! hide itself.

use std::fmt;

use crate::{NotPrime, Numeral, Rules, Space};

/// A list of primes that has passed the verifier. It need not be a shortest one.
///
/// It displays as `3733 -> 3739 -> 3779 -> 8779`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    space: Space,
    primes: Vec<u64>,
}

/// The first thing that keeps a list of numbers from being a ladder.
///
/// `step` is the step that leads to the bad number; the first number is at step 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum LadderError {
    /// There are no numbers.
    #[error("a ladder needs at least one prime")]
    Empty,
    /// A number is longer or shorter than the rest.
    #[error("{}: {number:#} has length {}, not {expected}", StepLabel(*step), number.digits())]
    #[non_exhaustive]
    Length { step: usize, number: Numeral, expected: u32 },
    /// A number starts with 0, and the rules forbid that.
    #[error("{}: {number} has a leading zero", StepLabel(*step))]
    #[non_exhaustive]
    LeadingZero { step: usize, number: Numeral },
    /// A step changes no digit, or several.
    #[error("{}: {from:#} -> {to:#} changes {changed} digits, not 1", StepLabel(*step))]
    #[non_exhaustive]
    Change { step: usize, from: Numeral, to: Numeral, changed: u32 },
    /// A number is not prime.
    #[error("{}: {cause}", StepLabel(*step))]
    #[non_exhaustive]
    NotPrime { step: usize, cause: NotPrime },
}

impl Ladder {
    /// Verifies that `primes` form a ladder in `space`.
    pub fn new(space: Space, primes: Vec<u64>) -> Result<Self, LadderError> {
        verify(space, primes.iter().map(|&prime| space.numeral(prime)))?;
        Ok(Self { space, primes })
    }

    /// Verifies numbers that [`Rules::parse`] has read. With leading zeros allowed, they are padded
    /// to the longest.
    pub fn from_numerals(rules: Rules, numbers: &[Numeral]) -> Result<Self, LadderError> {
        let first = numbers.first().ok_or(LadderError::Empty)?;
        let mut padding = 0;
        if rules.leading_zeros() {
            padding = numbers.iter().map(|number| number.digits()).max().unwrap_or(0);
        }
        let digits = first.digits().max(padding).min(rules.max_digits());
        let space = Space::new(rules, digits);
        let written = numbers.iter().map(|number| {
            let length = number.digits().max(padding);
            Numeral::new(number.value(), rules).padded(length)
        });
        verify(space, written)?;
        Ok(Self { space, primes: numbers.iter().map(|number| number.value()).collect() })
    }

    /// The numbers among which the ladder runs.
    pub const fn space(&self) -> Space {
        self.space
    }

    /// The primes, both ends included. There is at least one.
    pub fn primes(&self) -> &[u64] {
        &self.primes
    }

    /// The primes as they are written.
    pub fn numerals(&self) -> impl Iterator<Item = Numeral> {
        self.primes.iter().map(|&prime| self.space.numeral(prime))
    }

    /// The first and the last prime.
    pub fn ends(&self) -> (u64, u64) {
        (self.primes[0], self.primes[self.steps()])
    }

    /// The number of changes: one less than the number of primes.
    pub fn steps(&self) -> usize {
        self.primes.len() - 1
    }

    /// As it displays, but for a message: the middle of a long one is left out.
    pub fn abridged(&self) -> String {
        Self::abridge(self.space, &self.primes)
    }

    /// The same for numbers that may be no ladder.
    pub fn abridge(space: Space, numbers: &[u64]) -> String {
        const LONGEST_WHOLE: usize = 20;
        const AT_EACH_END: usize = 4;
        let write = |numbers: &[u64]| {
            let words: Vec<String> =
                numbers.iter().map(|&it| space.numeral(it).to_string()).collect();
            words.join(" -> ")
        };
        if numbers.len() <= LONGEST_WHOLE {
            return write(numbers);
        }
        let first = write(&numbers[..AT_EACH_END]);
        let last = write(&numbers[numbers.len() - AT_EACH_END..]);
        format!("{first} -> ({} more) -> {last}", numbers.len() - 2 * AT_EACH_END)
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (step, prime) in self.numerals().enumerate() {
            if step > 0 {
                f.write_str(" -> ")?;
            }
            write!(f, "{prime}")?;
        }
        Ok(())
    }
}

fn verify(space: Space, numbers: impl Iterator<Item = Numeral>) -> Result<(), LadderError> {
    let mut previous: Option<Numeral> = None;
    for (step, number) in numbers.enumerate() {
        if number.digits() != space.digits() {
            return Err(LadderError::Length { step, number, expected: space.digits() });
        }
        if !space.rules().leading_zeros() && number.has_leading_zero() {
            return Err(LadderError::LeadingZero { step, number });
        }
        if let Some(from) = previous {
            let changed = changed_digits(from.value(), number.value(), space.base().into());
            if changed != 1 {
                return Err(LadderError::Change { step, from, to: number, changed });
            }
        }
        NotPrime::check(number).map_err(|cause| LadderError::NotPrime { step, cause })?;
        previous = Some(number);
    }
    if previous.is_none() {
        return Err(LadderError::Empty);
    }
    Ok(())
}

fn changed_digits(mut a: u64, mut b: u64, base: u64) -> u32 {
    let mut changed = 0;
    while a != b {
        changed += u32::from(a % base != b % base);
        a /= base;
        b /= base;
    }
    changed
}

/// Says in a message where the fault is.
struct StepLabel(usize);

impl fmt::Display for StepLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("at the start"),
            step => write!(f, "step {step}"),
        }
    }
}

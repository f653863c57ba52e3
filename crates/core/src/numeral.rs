use std::fmt;

use crate::Rules;

/// A number as it is written: its value, its base and its length, leading zeros included.
///
/// It displays in its base, in lower case. [`Rules::parse`] and
/// [`Space::numeral`](crate::Space::numeral) make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeral {
    value: u64,
    base: u32,
    digits: u32,
}

impl Numeral {
    pub(crate) fn new(value: u64, base: u32) -> Self {
        let digits = match base {
            10 => value.checked_ilog10(),
            _ => value.checked_ilog(base.into()),
        };
        Self { value, base, digits: digits.map_or(1, |log| log + 1) }
    }

    /// A number that was read from so many digits.
    pub(crate) const fn typed(value: u64, base: u32, digits: u32) -> Self {
        Self { value, base, digits }
    }

    /// The same number, with zeros in front if it is shorter than `digits`.
    pub(crate) fn padded(self, digits: u32) -> Self {
        Self { digits: self.digits.max(digits), ..self }
    }

    /// Another number in the same base.
    pub(crate) fn sibling(self, value: u64) -> Self {
        Self::new(value, self.base)
    }

    /// Whether all numbers of this length fit in 64 bits.
    pub(crate) fn is_supported(self) -> bool {
        Rules::new(self.base).is_ok_and(|rules| self.digits <= rules.max_digits())
    }

    pub(crate) fn has_leading_zero(self) -> bool {
        self.sibling(self.value).digits < self.digits
    }

    /// The number itself.
    pub const fn value(self) -> u64 {
        self.value
    }

    /// How many digits it is written with.
    pub const fn digits(self) -> u32 {
        self.digits
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SYMBOLS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
        let mut buffer = [0; u64::BITS as usize];
        let text = &mut buffer[..self.digits as usize];
        let (mut rest, base) = (self.value, u64::from(self.base));
        for symbol in text.iter_mut().rev() {
            *symbol = SYMBOLS[(rest % base) as usize];
            rest /= base;
        }
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

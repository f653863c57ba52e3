/// The sieve of Eratosthenes, at one bit a number: `limit / 8` bytes.
///
/// ```
/// let sieve = primepath_core::Sieve::new(100);
/// assert_eq!(sieve.primes().count(), 25);
/// assert!(sieve.contains(97));
/// ```
#[derive(Clone, Debug)]
pub struct Sieve {
    words: Vec<u64>,
}

impl Sieve {
    /// Finds the primes up to and including `limit`.
    pub fn new(limit: u32) -> Self {
        const ODD_NUMBERS: u64 = 0xAAAA_AAAA_AAAA_AAAA;
        let limit = u64::from(limit);
        let mut sieve = Self { words: vec![ODD_NUMBERS; (limit / 64 + 1) as usize] };
        sieve.words[0] ^= 0b110; // 1 is not prime, and 2 is.
        sieve.words[(limit / 64) as usize] &= u64::MAX >> (63 - limit % 64);
        for factor in (3..=limit.isqrt()).step_by(2) {
            if sieve.contains(factor) {
                for multiple in (factor * factor..limit + 1).step_by(2 * factor as usize) {
                    sieve.words[(multiple / 64) as usize] &= !(1 << (multiple % 64));
                }
            }
        }
        sieve
    }

    /// Whether `number` is one of the primes found. Nothing above the limit is.
    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        let word = usize::try_from(number / 64).ok().and_then(|index| self.words.get(index));
        word.is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// The primes found, in order.
    pub fn primes(&self) -> impl Iterator<Item = u64> {
        (0_u64..).step_by(64).zip(&self.words).flat_map(|(start, &(mut word))| {
            (0..word.count_ones()).map(move |_| {
                let bit = word.trailing_zeros();
                word &= word - 1;
                start + u64::from(bit)
            })
        })
    }
}

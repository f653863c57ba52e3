use primepath_core::{InputError, RandomPairs, Sieve, is_prime};

use crate::space;

fn by_trial_division(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor))
}

#[test]
fn sieve_and_test_agree_with_trial_division() {
    let sieve = Sieve::new(100_000);
    for number in 0..=100_000 {
        assert_eq!(sieve.contains(number), by_trial_division(number), "{number}");
        assert_eq!(is_prime(number), by_trial_division(number), "{number}");
    }
}

#[test]
fn sieve_ends_exactly_at_its_limit() {
    for limit in 0..300 {
        let expected: Vec<u64> = (0..=u64::from(limit)).filter(|&n| by_trial_division(n)).collect();
        assert_eq!(Sieve::new(limit).primes().collect::<Vec<u64>>(), expected);
    }
}

#[test]
fn sieve_gives_the_published_counts() {
    for (limit, count) in [(1_000, 168), (10_000, 1229), (100_000, 9592), (1_000_000, 78_498)] {
        assert_eq!(Sieve::new(limit).primes().count(), count);
    }
}

/// The values come from a separate implementation of `SplitMix64` and xoshiro256++.
#[test]
fn a_seed_gives_the_same_pairs_in_every_release() {
    let pairs = |digits: u32| -> Vec<(u64, u64)> {
        let pairs = RandomPairs::new(space(10, digits, false), 1).unwrap();
        pairs.take(2).map(|query| query.ends()).collect()
    };
    assert_eq!(pairs(4), [(8311, 6343), (9337, 5099)]);
    assert_eq!(
        pairs(19),
        [(7825119475369565507, 1603697324107625797), (8190567027632482411, 8831013430856945749)]
    );
}

#[test]
fn random_pairs_refuse_a_length_without_primes() {
    let error = RandomPairs::new(space(2, 1, false), 1).unwrap_err();
    assert!(matches!(error, InputError::NoPrimes { .. }));
}

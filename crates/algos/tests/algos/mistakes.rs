use primepath_algos::unstable::{Mistake, Mistaken};

use crate::{solve, space};

#[test]
fn every_mistake_is_exposed_at_three_to_five_digits() {
    for digits in 3..=5 {
        for &mistake in Mistake::ALL {
            let mistaken = Mistaken::new(mistake, space(10, digits, false)).unwrap();
            let query = mistaken
                .exposing_pairs()
                .next()
                .unwrap_or_else(|| panic!("{mistaken} at {digits}"));
            let wrong = mistaken.steps(query.from().value(), query.to().value());
            assert_ne!(wrong, solve("bidir", &query).answer.steps());
        }
    }
}

#[test]
fn descriptions_fit_the_length() {
    let describe = |digits: u32| {
        Mistaken::new(Mistake::ShortSieve, space(10, digits, false)).unwrap().to_string()
    };
    assert_eq!(describe(4), "a sieve that stops short of 97, so that 9409 passes for prime");
    assert_eq!(describe(3), "a sieve that stops short of 31, so that 961 passes for prime");
}

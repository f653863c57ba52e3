use primepath_core::{Ladder, LadderError, Numeral, Rules};

use crate::space;

fn verify(rules: Rules, text: &str) -> Result<String, String> {
    let numbers: Vec<Numeral> = text.split(' ').map(|word| rules.parse(word).unwrap()).collect();
    let verdict = Ladder::from_numerals(rules, &numbers);
    verdict.map(|ladder| ladder.to_string()).map_err(|fault| fault.to_string())
}

#[test]
fn the_first_fault_is_named() {
    for (text, fault) in [
        ("3733 3779 3780", "step 1: 3733 -> 3779 changes 2 digits, not 1"),
        ("3733 3733", "step 1: 3733 -> 3733 changes 0 digits, not 1"),
        ("1373 0373", "step 1: 0373 has a leading zero"),
        ("1373 373", "step 1: 373 has length 3, not 4"),
        ("9 7", "at the start: 9 is not prime (3 × 3); the nearest primes are 7 and 11"),
    ] {
        assert_eq!(verify(Rules::DECIMAL, text), Err(fault.to_owned()));
    }
}

#[test]
fn leading_zeros_pass_when_allowed() {
    let rules = Rules::DECIMAL.with_leading_zeros(true);
    assert_eq!(verify(rules, "373 1373"), Ok("0373 -> 1373".to_owned()));
}

#[test]
fn values_outside_the_space_fail() {
    let ladder = |primes: &[u64]| Ladder::new(space(10, 4, false), primes.to_vec());
    assert_eq!(ladder(&[]), Err(LadderError::Empty));
    assert!(matches!(ladder(&[1373, 373]), Err(LadderError::LeadingZero { step: 1, .. })));
    assert!(matches!(ladder(&[1033, 21_033]), Err(LadderError::Length { step: 1, .. })));
    assert_eq!(ladder(&[1033]).unwrap().steps(), 0);
}

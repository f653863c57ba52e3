use primepath_core::{InputError, Query, Rules};

fn refusal(from: &str, to: &str) -> String {
    Query::parse(Rules::DECIMAL, from, to).unwrap_err().to_string()
}

#[test]
fn errors_name_the_cause() {
    assert_eq!(refusal("0997", "1033"), "0997 has a leading zero");
    assert_eq!(refusal("7", "1"), "1 is not prime; the nearest prime is 2");
    assert_eq!(refusal("", "7"), "a number needs at least one digit");
    assert_eq!(refusal("l033", "7"), r#""l033" is not a number in base 10: 'l' is not a digit"#);
    assert_eq!(
        refusal("7", "18446744073709551629"),
        "20 digits are too many: the limit is 19 digits in base 10"
    );
    assert!(refusal("1034", "1034").starts_with("1034 is not prime (2 × 517)"));
    assert!(refusal("8999999843999998651", "7").starts_with("8999999843999998651 is not prime; "));
    assert!(
        refusal("9999999999999999999", "7").ends_with("the nearest prime is 9999999999999999961")
    );
    assert!(refusal(&"x".repeat(10_000), "7").len() < 120);
}

#[test]
fn values_past_the_length_limit_are_refused_too() {
    let error = Query::new(Rules::DECIMAL, 18_446_744_073_709_551_557, 7).unwrap_err();
    assert!(matches!(error, InputError::TooLong { digits: 20, limit: 19, .. }));
    let error = Query::in_space(crate::space(10, 4, false), 100_003, 100_019).unwrap_err();
    assert!(matches!(error, InputError::TooLong { digits: 6, limit: 4, .. }));
}

#[test]
fn numbers_are_read_and_written_in_their_base() {
    let hex = Rules::new(16).unwrap();
    assert_eq!(hex.parse("FFffFFffFFffFFc5").unwrap().to_string(), "ffffffffffffffc5");
    let error = Query::parse(hex, "ffffffffffffffff", "b").unwrap_err().to_string();
    assert!(error.ends_with("(3 × 5555555555555555); the nearest prime is ffffffffffffffc5"));
    assert_eq!(Rules::new(37), Err(InputError::Base(37)));
}

#[test]
fn leading_zeros_pad_to_the_longer_end_as_typed() {
    let query = Query::parse(Rules::DECIMAL.with_leading_zeros(true), "7", "0173").unwrap();
    assert_eq!((query.from().to_string(), query.to().to_string()), ("0007".into(), "0173".into()));
    assert_eq!(Query::parse(Rules::DECIMAL, "7", "173").unwrap().space(), None);
}

#[test]
fn decimal_numerals_have_the_length_of_their_base() {
    let numeral = Rules::new(2).unwrap().with_decimal(true).parse("13").unwrap();
    assert_eq!([numeral.to_string(), numeral.in_base().to_string()], ["13", "1101"]);
    assert!(numeral.digits() == 4 && !Rules::DECIMAL.with_decimal(true).writes_decimal());
}

#[test]
fn a_single_prime_must_fit_its_space() {
    let space = crate::space(10, 2, false);
    assert_eq!(space.check_prime(13), Rules::DECIMAL.parse("13"));
    assert!([7, 15, 101].iter().all(|&number| space.check_prime(number).is_err()));
}

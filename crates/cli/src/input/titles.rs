//! Lines above the data that are only for people.

use primepath_algos::Rules;

use super::fields::{self, DELIMITERS, is_control, is_digit};

/// What R, pandas and databases write for a missing value.
const MISSING: [&str; 7] = ["na", "<na>", "n/a", "nan", "nil", "none", "null"];

/// Whether a line can be a title: it cannot be data, not even damaged data.
pub fn is_title(line: &str, rules: Rules) -> bool {
    let line = fields::without_comment(line);
    let is_prime = |field: &str| fields::is_prime(rules, field);
    let is_damaged = |field: &str| {
        let is_lettered_prime = !fields::is_decimal(field) && is_prime(field);
        is_lettered_prime
            || field.starts_with('#') && field.len() > 1
            || MISSING.contains(&&*field.to_lowercase())
    };
    // `l033` is a mistyped number, and `p1` a name.
    let is_like_number = |field: &str| {
        field.starts_with(is_digit) || field.split(|c| !is_digit(c)).any(|run| run.len() > 1)
    };
    // `Case 2` is a title, though 2 is prime.
    let is_half_a_pair = match fields::exactly(line) {
        Some([first, second]) if !line.contains(DELIMITERS) => {
            second.len() > 2 && is_prime(&second)
                || rules.parse(&first).and(rules.parse(&second)).is_ok()
        }
        _ => line
            .split(DELIMITERS)
            .skip(1)
            .filter_map(fields::exactly)
            .any(|[cell]| fields::is_decimal(&cell) || is_prime(&cell)),
    };
    !is_half_a_pair
        && !line.contains(is_control)
        && !fields::split(line).take(1).any(|field| is_like_number(&field))
        && !fields::split(line).take(2).any(|field| is_damaged(&field))
}

pub fn note(number: u64, line: &str) -> String {
    format!("line {number}: skipped the title {:?}", format!("{line:.60}"))
}

//! The public behaviour of `primepath-core`.

mod graph;
mod input;
mod ladder;
mod primes;

use primepath_core::{Rules, Space};

fn space(base: u32, digits: u32, leading_zeros: bool) -> Space {
    Rules::new(base).unwrap().with_leading_zeros(leading_zeros).space(digits).unwrap()
}

//! Quantities as people read them.

pub use primepath_algos::unstable::counted;

/// A time to three figures, in a unit that suits it.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or(units[2]);
    let value = seconds / scale;
    format!("{value:.*} {unit}", decimals(value))
}

/// The decimal places that show three figures of a value from 1 up.
pub fn decimals(value: f64) -> usize {
    usize::from(value < 100.0) + usize::from(value < 10.0)
}

//! Pairs that random ones would miss: those a given number of steps apart, the farthest, and those with no ladder.

mod by_steps;
mod rare;

pub use self::by_steps::{BySteps, layer};
pub use self::rare::{cut_off, farthest};

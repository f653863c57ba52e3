//! Solvers against each other: on one pair in a [`CrossCheck`], and on many in a [`Race`].
//!
//! The [`floor()`] is a lower bound on their work, and a [`Probe`] tests whether a solver's counts
//! are all of its work.

mod cross_check;
mod floor;
mod probe;
mod race;

pub use self::cross_check::CrossCheck;
pub use self::floor::floor;
pub use self::probe::Probe;
pub(crate) use self::probe::probe;
pub use self::race::{Group, NoLadder, PairResult, Race, Score, Standings, Work};

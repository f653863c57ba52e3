//! Finding the mistake in somebody's solution: test it as mutation testing would, and diagnose it
//! by experiment.
//!
//! | Files | Job |
//! | --- | --- |
//! | [`puzzle`], [`mistakes`] | The right answers, and those of a solution with one mistake. |
//! | [`plan`], [`cover`], [`by_steps`] | Which pairs to try. |
//! | [`solution`], [`ladders`] | The verdict on one run. |
//! | [`examine`] | All the runs of one solution. Start here. |
//! | [`shrink`], [`experiments`], [`replies`], [`diagnosis`] | After a failure: a small input, and its cause. |
//! | [`clues`] | Causes that show in the source or in an error message. |

pub mod by_steps;
pub mod clues;
mod cover;
mod diagnosis;
pub mod examine;
mod experiments;
mod ladders;
mod mistakes;
pub mod plan;
pub mod puzzle;
mod replies;
mod shrink;
pub mod solution;
#[cfg(test)]
mod tests;

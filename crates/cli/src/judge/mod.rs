//! Finding the mistake in somebody's solution: test it as mutation testing would, and diagnose it
//! by experiment.
//!
//! | Files | Job |
//! | --- | --- |
//! | [`puzzle`], [`mistakes`] | The right answers, and those of a solution with one mistake. |
//! | [`plan`], [`cover`], [`apart`] | Which pairs to try. |
//! | [`solution`] | The verdict on one run. |
//! | [`examine`] | All the runs of one solution. Start here. |
//! | [`shrink`], [`experiments`], [`replies`], [`diagnosis`] | After a failure: a small input, and its cause. |

pub mod apart;
mod cover;
mod diagnosis;
pub mod examine;
mod experiments;
mod mistakes;
pub mod plan;
pub mod puzzle;
mod replies;
mod shrink;
pub mod solution;
#[cfg(test)]
mod tests;

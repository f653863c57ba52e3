use std::fmt::Display;

use primepath_core::Query;

use super::Solver;

/// A wrong result that was caught before it reached the caller. Only a faulty solver should cause
/// one. The message names the solver and the pair.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Bug {
    pub(super) message: String,
    pub(super) built_in: bool,
    /// The search gave no answer at all.
    pub(super) is_crash: bool,
}

impl Bug {
    /// A fault of this crate.
    pub(crate) fn new(query: &Query, complaint: impl Display) -> Self {
        let message = format!("for {} and {}, {complaint}", query.from(), query.to());
        Self { message, built_in: true, is_crash: false }
    }

    pub(super) fn in_solver(solver: &Solver, query: &Query, complaint: impl Display) -> Self {
        Self { built_in: solver.is_built_in(), ..Self::new(query, complaint) }
    }

    /// Whether the fault lies in this crate, and not in a solver from outside.
    pub const fn is_built_in(&self) -> bool {
        self.built_in
    }
}

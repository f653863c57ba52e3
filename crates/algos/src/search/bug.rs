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
    pub(super) kind: BugKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BugKind {
    Wrong,
    /// The search gave no answer at all.
    Crash,
    /// A program could not be started, which says nothing about its search.
    NotRun,
}

impl Bug {
    /// A fault of this crate.
    pub(crate) fn new(query: &Query, complaint: impl Display) -> Self {
        let message = format!("for {} and {}, {complaint}", query.from(), query.to());
        Self { message, built_in: true, kind: BugKind::Wrong }
    }

    pub(super) fn in_solver(solver: &Solver, query: &Query, complaint: impl Display) -> Self {
        Self { built_in: solver.is_built_in(), ..Self::new(query, complaint) }
    }

    /// Whether the fault lies in this crate, and not in a solver from outside.
    pub const fn is_built_in(&self) -> bool {
        self.built_in
    }

    /// Whether the solver is a program that could not be run, and so was not wrong either.
    pub fn was_not_run(&self) -> bool {
        self.kind == BugKind::NotRun
    }
}

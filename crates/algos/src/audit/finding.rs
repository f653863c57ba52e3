//! What an audit has to say about one check.

use std::fmt;

use primepath_core::Query;

/// A counterexample, a warning or a note. It displays as its fact and its hints.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finding {
    /// The pair that shows it, if one does. For a heuristic it is a prime and the target.
    pub query: Option<Query>,
    /// What the solver did. It begins in lower case, and may have several lines.
    pub fact: String,
    /// The causes that its trace or its messages point to.
    pub hints: Vec<String>,
    /// A shortest ladder, or `none`. For a heuristic it is the fewest steps.
    pub expected: Option<String>,
    /// What the solver gave, where that is shorter than the `fact`.
    pub actual: Option<String>,
    /// What would show it again.
    pub view: View,
}

/// How a person can watch the search of a [`Finding`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// No one search would show it.
    #[default]
    Nothing,
    /// The fault needs the state that earlier searches left behind.
    NeedsEarlierSearches,
    /// The search may never end, so its trace needs a short time limit.
    EndlessTrace,
    /// The pair has no ladder, and so no picture.
    Trace,
    /// A trace or a picture shows it.
    TraceAndPicture,
}

impl Finding {
    /// One that belongs to no pair.
    pub(super) fn note(fact: impl Into<String>) -> Self {
        Self { fact: fact.into(), ..Self::default() }
    }

    /// One about a pair, whose search need not be watched.
    pub(super) fn at(query: Query, fact: impl Into<String>) -> Self {
        Self { query: Some(query), ..Self::note(fact) }
    }

    pub(super) fn with_hint(mut self, hint: Option<String>) -> Self {
        self.hints.extend(hint);
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fact)?;
        for hint in &self.hints {
            write!(f, "\nHint: {hint}")?;
        }
        Ok(())
    }
}

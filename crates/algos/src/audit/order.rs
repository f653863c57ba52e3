//! The textbook searches that an audit can require.

use std::fmt;

/// Floats that are nearer than this differ only by rounding.
pub const ROUNDING: f64 = 1e-9;

/// Without the noise in the last digits of a float.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.9}").parse().unwrap_or(value)
}

/// A search whose order an [`Audit`](crate::Audit::with_order) can require. It displays as its
/// name.
///
/// The first expansion of each prime must take one with the least priority on its side, where g is
/// the fewest steps known then. A search may start from either end, and break ties as it likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The least g.
    Bfs,
    /// The least g, from either end in any turns. Both sides must do a share of the work.
    Bidir,
    /// The least f = g + h.
    AStar,
    /// The least h.
    Greedy,
}

impl Order {
    /// Each order, by the name of the built-in solver that follows it.
    pub const NAMES: [(&str, Self); 4] = [
        ("bfs", Self::Bfs),
        ("bidir", Self::Bidir),
        ("astar", Self::AStar),
        ("greedy", Self::Greedy),
    ];

    /// The order with one of those [names](Self::NAMES).
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|&(other, _)| other == name).map(|(_, order)| order)
    }

    pub(super) const fn is_informed(self) -> bool {
        matches!(self, Self::AStar | Self::Greedy)
    }

    pub(super) fn priority(self, g: u32, h: f64) -> f64 {
        match self {
            Self::Bfs | Self::Bidir => g.into(),
            Self::AStar => f64::from(g) + h,
            Self::Greedy => h,
        }
    }

    /// The usual name of its priority.
    pub(super) const fn letter(self) -> char {
        match self {
            Self::Bfs | Self::Bidir => 'g',
            Self::AStar => 'f',
            Self::Greedy => 'h',
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bfs => "breadth-first search",
            Self::Bidir => "bidirectional breadth-first search",
            Self::AStar => "A*",
            Self::Greedy => "greedy search",
        })
    }
}

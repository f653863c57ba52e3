use std::fmt;
use std::time::Duration;

/// The limit that stopped some work. It says nothing about whether a ladder exists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time {
        /// The time allowed.
        limit: Duration,
    },
    /// Going on would take too much memory.
    Memory {
        /// The bytes allowed.
        limit: u64,
        /// The bytes that the whole job takes, if that is known beforehand.
        needed: Option<u64>,
        /// Why a [survey](crate::Survey) cannot save memory by working in slabs, if it cannot.
        why_not_slabs: Option<&'static str>,
    },
    /// The search expanded as many primes as it [may](crate::Options::with_max_expansions).
    Expansions {
        /// The expansions allowed.
        limit: u64,
    },
    /// The time ran out, and the search had stopped expanding primes well before.
    Stuck {
        /// What is known of the cause.
        report: String,
    },
    /// A diameter was asked for with base^digits > 2^32, which no limit allows.
    Diameter {
        /// The bytes that it would take.
        needed: u64,
    },
    /// The caller [cancelled](crate::Options::with_cancel) it, or stopped [watching](crate::Solver::watch).
    Cancelled,
    /// The limit allows the memory, but the machine does not have it.
    Machine {
        /// The bytes that the job takes.
        needed: u64,
    },
}

impl Limit {
    /// Work that grows as it goes has passed a limit of so many bytes.
    pub const fn memory(limit: u64) -> Self {
        Self::Memory { limit, needed: None, why_not_slabs: None }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time { limit } => write!(f, "the time limit of {limit:?} was reached"),
            Self::Expansions { limit } => write!(f, "the limit of {limit} expansions was reached"),
            Self::Diameter { needed } => write!(
                f,
                "this needs {} of memory, and the diameter goes only up to 9 digits (base^digits ≤ 2^32)",
                size(needed)
            ),
            Self::Stuck { ref report } => f.write_str(report),
            Self::Cancelled => write!(f, "it was cancelled"),
            Self::Machine { needed } => {
                write!(f, "this needs {} of memory, which this machine does not have", size(needed))
            }
            Self::Memory { limit, needed: None, .. } => {
                write!(f, "the memory limit of {} was reached", size(limit))
            }
            Self::Memory { limit, needed: Some(needed), why_not_slabs } => {
                if let Some(reason) = why_not_slabs {
                    write!(f, "working in slabs {reason}; without them ")?;
                }
                write!(f, "this needs {} of memory, and the limit is {}", size(needed), size(limit))
            }
        }
    }
}

impl std::error::Error for Limit {}

/// Rounds up, so that the amount which a message asks for is enough.
fn size(bytes: u64) -> String {
    let power = bytes.max(1).ilog2() / 10;
    let unit = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
    format!("{} {unit}", (bytes as f64 / 1024_f64.powi(power as i32) * 10.0).ceil() / 10.0)
}

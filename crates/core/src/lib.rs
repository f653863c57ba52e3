//! The Prime Path puzzle itself: its rules, its graph, and what counts as a ladder.
//!
//! A *ladder* is a list of primes of one length in which neighbours differ in exactly one digit.
//! This crate neither searches nor does I/O; the searches are in `primepath-algos`.
//!
//! ```
//! use primepath_core::{Graph, Ladder, Query, Rules};
//!
//! let query = Query::parse(Rules::DECIMAL, "3733", "8779")?;
//! let space = query.space().expect("both ends have four digits");
//! assert!(Graph::new(space).neighbours(3733).contains(&3739));
//!
//! let ladder = Ladder::new(space, vec![3733, 3739, 3779, 8779])?;
//! assert_eq!(ladder.steps(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod graph;
mod ladder;
mod numeral;
mod primality;
mod query;
mod random;
mod rules;
mod sieve;
mod space;

pub use error::InputError;
pub use graph::{Graph, Neighbours};
pub use ladder::{Ladder, LadderError};
pub use numeral::Numeral;
pub use primality::{NotPrime, is_prime};
pub use query::Query;
pub use random::RandomPairs;
pub use rules::Rules;
pub use sieve::Sieve;
pub use space::{Change, Space};

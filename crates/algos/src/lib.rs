//! Searches for shortest prime ladders, and surveys of the graph that they run in.
//!
//! If you just want the answer:
//!
//! ```
//! let ladder = primepath_algos::shortest_ladder(3733, 8779)?.expect("they are connected");
//! assert_eq!(ladder.primes(), [3733, 3739, 3779, 8779]);
//! # Ok::<(), primepath_algos::Error>(())
//! ```
//!
//! For another base, a particular [`Solver`], limits or counters, make a [`Query`]:
//!
//! ```
//! use std::time::Duration;
//! use primepath_algos::{Answer, Options, Query, Rules, Solver};
//!
//! let query = Query::parse(Rules::new(16)?, "fff1", "1003")?;
//! let options = Options::new().with_timeout(Duration::from_secs(5));
//! for solver in Solver::all() {
//!     let outcome = solver.solve(&query, &options)?;
//!     match outcome.answer {
//!         Answer::Found(ladder) => println!("{ladder} ({} expanded)", outcome.stats.expanded),
//!         Answer::Impossible(reason) => println!("no ladder: {reason}"),
//!         Answer::Stopped(limit) => println!("unknown: {limit}"),
//!     }
//! }
//! # Ok::<(), primepath_algos::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Check the solvers against each other | [`CrossCheck`] |
//! | See what a solver explored | [`Solver::trace`] |
//! | Find the components or the diameter of a whole graph | [`Survey`] |
//! | Count or list every shortest ladder | [`ShortestLadders`] |
//!
//! The types of `primepath-core` that these need are re-exported. Nothing here prints or exits.

mod budget;
mod cpu;
mod cross_check;
mod distances;
mod driver;
mod error;
mod estimate;
mod explain;
mod ladders;
mod memory;
mod meter;
mod mistakes;
mod options;
mod outcome;
mod solvers;
mod survey;
mod trace;

pub use cross_check::CrossCheck;
pub use driver::shortest_ladder;
pub use error::{Bug, Error, Limit};
pub use explain::Reason;
pub use ladders::ShortestLadders;
pub use options::{Options, Progress};
pub use outcome::{Answer, Outcome, Stats};
#[doc(no_inline)]
pub use primepath_core::{
    Fault, InputError, Ladder, NotPrime, Numeral, Query, RandomPairs, Rules, Space,
};
pub use solvers::Solver;
pub use survey::{Diameter, Facts, Profile, Survey};
pub use trace::{Trace, Visit};

/// For the `primepath` command. Any release may change it.
#[doc(hidden)]
pub mod unstable {
    pub use crate::distances::{Distances, Position};
    pub use crate::mistakes::{Mistake, Mistaken};
}

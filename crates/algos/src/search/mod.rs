//! What every solver gets, whoever wrote it.
//!
//! | File | Job |
//! | --- | --- |
//! | [`solver`], [`meter`] | The contract: a plain function, and its counters and limits. Start here. |
//! | [`driver`] | Calls a solver, and verifies what it returns. |
//! | [`outcome`], [`reason`], [`trace`], [`bug`] | What comes of that. |
//! | [`cross_check`], [`race`] | Several solvers on one pair, and on many. |
//! | [`audit`](mod@audit) | One solver on the cases that catch mistakes. |
//! | [`probe`] | Whether a solver's counts are all of its work. |
//! | [`remote`] | A solver that runs in another process. |
//! | [`floor`](mod@floor) | The least work that any search could do. |
//! | [`parents`], [`prepared`], [`reachable`](mod@reachable), [`table`], [`table_search`] | Parts that many searches need. |

mod audit;
mod bug;
mod cross_check;
pub(crate) mod driver;
mod floor;
mod meter;
mod outcome;
mod parents;
mod prepared;
mod probe;
mod race;
mod reachable;
mod reason;
pub mod remote;
mod solver;
mod table;
pub(crate) mod table_search;
mod trace;

pub use self::audit::{Audit, Counterexample, Passed, STACK_BYTES, audit};
pub use self::bug::Bug;
use self::bug::BugKind;
pub use self::cross_check::CrossCheck;
pub use self::driver::Attempt;
pub use self::floor::floor;
pub use self::meter::Meter;
pub use self::outcome::{Answer, Outcome, Stats};
pub use self::parents::{INITIAL_CAPACITY, Parents};
pub use self::prepared::Prepared;
pub use self::probe::{Incomplete, Probe};
pub use self::race::{Group, Heat, Race, Score, Standings, Work};
pub use self::reachable::reachable;
pub use self::reason::Reason;
pub use self::solver::{SearchFn, SearchResult, Solver};
pub use self::table::Table;
pub(crate) use self::trace::Keeps;
pub use self::trace::{Direction, Expansion, Trace, Visit};

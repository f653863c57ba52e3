//! What every solver gets, whoever wrote it.
//!
//! | File | Job |
//! | --- | --- |
//! | [`solver`], [`meter`] | The contract: a plain function, and its counters and limits. Start here. |
//! | [`driver`] | Calls a solver, and verifies what it returns. |
//! | [`outcome`], [`reason`], [`trace`] | What comes of that. |
//! | [`policy`] | How a built-in solver chooses, for a person who watches it. |
//! | [`parents`], [`prepared`], [`reachable`](mod@reachable), [`table`], [`table_search`] | Parts that many searches need. |

pub(crate) mod driver;
mod meter;
mod outcome;
mod parents;
mod policy;
mod prepared;
mod reachable;
mod reason;
mod solver;
mod table;
pub(crate) mod table_search;
mod trace;

pub use self::driver::Attempt;
pub(crate) use self::meter::Ledger;
pub use self::meter::{Meter, Stats};
pub use self::outcome::{Answer, Incomplete, Outcome};
pub use self::parents::{INITIAL_CAPACITY, Parents};
pub use self::policy::Policy;
pub(crate) use self::policy::{Priority, Ties};
pub use self::prepared::Prepared;
pub use self::reachable::reachable;
pub use self::reason::Reason;
pub use self::solver::{SearchFn, SearchResult, Solver};
pub use self::table::Table;
pub(crate) use self::trace::Keeps;
pub use self::trace::{Direction, Expansion, Trace, Visit};

//! What every solver gets, whoever wrote it.
//!
//! | File | Job |
//! | --- | --- |
//! | [`solver`], [`meter`] | The contract: a plain function, and its counters and limits. Start here. |
//! | [`driver`] | Calls a solver, and verifies what it returns. |
//! | [`outcome`], [`reason`], [`trace`] | What comes of that. |
//! | [`policy`] | How a built-in solver chooses, for a person who watches it. |
//! | [`contour`], [`lanes`], [`parents`], [`prepared`], [`reachable`](mod@reachable), [`sides`], [`table`], [`table_search`] | Parts that many searches need. |

mod contour;
pub(crate) mod driver;
mod lanes;
mod meter;
mod outcome;
mod parents;
mod policy;
mod prepared;
mod reachable;
mod reason;
mod sides;
mod solver;
mod table;
pub(crate) mod table_search;
mod trace;

pub(crate) use self::contour::Contour;
pub use self::driver::Attempt;
pub(crate) use self::lanes::{LANES, Lanes};
pub(crate) use self::meter::Ledger;
pub use self::meter::{Meter, Stats};
pub use self::outcome::{Answer, Incomplete, Outcome};
pub use self::parents::{INITIAL_CAPACITY, Parents};
pub(crate) use self::policy::Ties;
pub use self::policy::{Policy, Priority};
pub use self::prepared::Prepared;
pub use self::reachable::reachable;
pub use self::reason::Reason;
pub use self::sides::Sides;
pub use self::solver::{SearchFn, SearchResult, Solver};
pub use self::table::Table;
pub(crate) use self::trace::Keeps;
pub use self::trace::{Direction, Expansion, Trace, Visit};

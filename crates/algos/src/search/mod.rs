//! What every solver gets, whoever wrote it.
//!
//! | File | Job |
//! | --- | --- |
//! | `solver`, `meter` | The contract: a plain function, and its counters and limits |
//! | `origin`, `capabilities` | Who wrote a solver, and what it declares that it can do |
//! | `driver` | Calls a solver, and verifies what it returns |
//! | `outcome`, `reason`, `trace` | What comes of that |
//! | `recorder` | Writes the trace |
//! | `declared` | Adds a declared heuristic's values to a trace |
//! | `policy` | How a built-in solver chooses, for a person who watches it |
//! | `contour`, `parents`, `prepared`, `sides` | Parts that many searches need |

mod capabilities;
mod contour;
mod declared;
pub(crate) mod driver;
mod meter;
mod origin;
mod outcome;
mod parents;
mod policy;
mod prepared;
mod reason;
mod recorder;
mod sides;
mod solver;
mod trace;

pub use self::capabilities::Capabilities;
pub(crate) use self::contour::Contour;
pub use self::driver::Attempt;
pub use self::meter::{Meter, Stats};
pub use self::origin::Origin;
pub use self::outcome::{Answer, Incomplete, Outcome};
pub use self::parents::{INITIAL_CAPACITY, Parents};
pub(crate) use self::policy::Ties;
pub use self::policy::{Policy, Priority};
pub use self::prepared::Prepared;
pub use self::reason::Reason;
pub(crate) use self::recorder::Keeps;
pub use self::sides::Sides;
pub use self::solver::{SearchFn, SearchResult, Solver};
pub use self::trace::{Direction, Expansion, Trace, Visit};

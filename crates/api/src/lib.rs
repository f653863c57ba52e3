//! The one layer under every front end of primepath: a request in, records and notes out.
//!
//! The default limits, the checks of input, the choice of pairs, the referee and the notes are
//! decided here. A front end turns its arguments into a request, and shows what comes back. Nothing
//! here touches a file, a terminal or a process.
//!
//! | Module | Its request asks for |
//! | --- | --- |
//! | [`mod@solve`] | A shortest ladder for one pair |
//! | [`mod@check`] | The audit of one solver |
//! | [`mod@compare`] | A race on many pairs |
//! | [`mod@trace`] | The expansions of one search |
//! | [`mod@draw`] | A picture or a replay of several searches |
//!
//! ```
//! use primepath_algos::{Query, Rules, Solver};
//! use primepath_api::{Limits, Listener, solve};
//!
//! let request = solve::Request {
//!     query: Query::new(Rules::DECIMAL, 1033, 8179)?,
//!     solvers: Solver::all(),
//!     limits: Limits::default(),
//!     shows_counts: false,
//! };
//! let solved = solve(&request, Listener::default())?;
//! assert_eq!(solved.check.answer().steps(), Some(6));
//! # Ok::<(), primepath_api::Error>(())
//! ```

pub mod check;
pub mod compare;
pub mod draw;
mod error;
mod limits;
mod listener;
mod note;
mod referee;
mod rows;
pub mod solve;
pub mod trace;
mod unfinished;

pub use self::check::check;
pub use self::compare::compare;
pub use self::draw::draw;
pub use self::error::{Error, Stop, require_small};
pub use self::limits::Limits;
pub use self::listener::Listener;
pub use self::note::{Advice, Note};
pub use self::rows::RowSink;
pub use self::solve::solve;
pub use self::trace::trace;

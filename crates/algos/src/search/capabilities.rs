//! What a solver declares about the way it runs.

/// What a solver can and cannot do. A search that is a plain Rust function needs only the
/// [defaults](Self::DEFAULT).
///
/// ```
/// use primepath_algos::search::Capabilities;
/// use primepath_algos::{Solver, solvers};
///
/// let slow = Capabilities { is_slow: true, ..Capabilities::DEFAULT };
/// let solver = Solver::new("mine", "", solvers::bfs).with_capabilities(slow);
/// assert!(solver.capabilities().is_timed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Whether the time of a call measures its search. If not, its times are left out of results.
    pub is_timed: bool,
    /// Whether it holds itself to the [time limit](crate::Options::timeout), by a clock of its own.
    /// Its meter then ignores the time.
    pub enforces_timeout: bool,
    /// Whether it keeps state from one search to the next, and forgets it if the options
    /// [ask for that](crate::Options::with_fresh_state).
    pub can_keep_state: bool,
    /// Whether an expansion costs it tens of times what it costs a built-in search. Its audit is
    /// then shorter.
    pub is_slow: bool,
    /// Whether its audit must stay on the caller's thread. Nothing watches it there, so the solver
    /// must itself stop a search that no longer calls the meter.
    pub needs_callers_thread: bool,
    /// Whether its memory is measured, and not estimated from the primes that it holds. An audit's
    /// graphs are small, so there it is at fault if it reaches the limit.
    pub measures_memory: bool,
    /// Whether a [race](crate::Race) may run it on another thread, beside others that say so. It
    /// then gets up to 1,000 pairs in a row, and is [reset](crate::Solver::with_reset) after them.
    /// It is meant for a program, which is not timed.
    pub races_in_parallel: bool,
}

impl Capabilities {
    /// It is timed, and declares nothing else.
    pub const DEFAULT: Self = Self {
        is_timed: true,
        enforces_timeout: false,
        can_keep_state: false,
        is_slow: false,
        needs_callers_thread: false,
        measures_memory: false,
        races_in_parallel: false,
    };
}

impl Default for Capabilities {
    fn default() -> Self {
        Self::DEFAULT
    }
}

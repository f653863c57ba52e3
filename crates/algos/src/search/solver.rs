use std::fmt;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use primepath_core::{Graph, Query};

use super::meter::Ledger;
use super::trace::Recorder;
use super::{Attempt, Bug, BugKind, Expansion, Meter, Outcome, Trace, driver};
use crate::limits::{Limit, Options};

/// The primes of a ladder with both its ends, `None` if there is none, or the limit that stopped
/// the search.
pub type SearchResult = Result<Option<Vec<u64>>, Limit>;

/// A search from one prime of the graph to another, which may be the same one.
///
/// It gets neighbours from [`Meter::expand`], tells [`Meter::hold`] how many primes it keeps, and
/// passes their errors on with `?`.
pub type SearchFn = fn(&Graph, u64, u64, &mut Meter) -> SearchResult;

/// One search algorithm: a built-in one, or [your own](Self::new).
///
/// ```
/// use primepath_algos::{Options, Query, Rules, Solver};
///
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let astar = Solver::named("astar").expect("it is in the list");
/// assert_eq!(astar.solve(&query, &Options::new())?.answer.steps(), Some(6));
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    name: &'static str,
    summary: &'static str,
    /// The most steps that its ladder may have, as a multiple of the fewest.
    bound: f64,
    built_in: bool,
    /// Its search runs in [another process](super::remote).
    pub(super) remote: bool,
    pub(super) bytes_per_prime: usize,
    pub(super) search: Search,
}

type Closure = dyn Fn(&Graph, u64, u64, &mut Meter) -> SearchResult + Sync;

/// A `const fn` cannot make a function into a `&'static dyn Fn`, so there are two forms.
#[derive(Clone, Copy)]
pub(super) enum Search {
    Function(SearchFn),
    Closure(&'static Closure),
}

// The driver catches a closure's panic, and what state that leaves is the closure's own affair.
impl UnwindSafe for Search {}
impl RefUnwindSafe for Search {}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Solver {
    /// A solver that promises a shortest ladder. The [crate's front page](crate#your-own-solver)
    /// has an example.
    pub const fn new(name: &'static str, summary: &'static str, search: SearchFn) -> Self {
        Self::of(name, summary, Search::Function(search))
    }

    /// Like [`new`](Self::new), for a search with settings or state.
    ///
    /// The closure and the name are leaked, so that the solver stays `Copy`. Make it once, and not
    /// for each search, and do not count on the closure's being dropped.
    ///
    /// ```
    /// use primepath_algos::{Solver, solvers};
    ///
    /// let hybrids = [2, 3].map(|near| {
    ///     let name = format!("hybrid{near}");
    ///     Solver::from_closure(name, "bfs where the ends are alike", move |graph, from, to, meter| {
    ///         let is_near = graph.space().hamming(from, to) <= near;
    ///         (if is_near { solvers::bfs } else { solvers::astar })(graph, from, to, meter)
    ///     })
    /// });
    /// assert_eq!(hybrids[1].name(), "hybrid3");
    /// ```
    pub fn from_closure(
        name: impl Into<String>,
        summary: &'static str,
        search: impl Fn(&Graph, u64, u64, &mut Meter) -> SearchResult + Sync + 'static,
    ) -> Self {
        Self::of(name.into().leak(), summary, Search::Closure(Box::leak(Box::new(search))))
    }

    const fn of(name: &'static str, summary: &'static str, search: Search) -> Self {
        Self {
            name,
            summary,
            bound: 1.0,
            built_in: false,
            remote: false,
            bytes_per_prime: 64,
            search,
        }
    }

    /// Declares that its ladder may be longer than a shortest one. It must still be valid, and the
    /// solver must still be right about whether there is one.
    #[must_use]
    pub const fn inexact(self) -> Self {
        self.within(f64::INFINITY)
    }

    /// Declares that its ladder has at most `factor` × the fewest steps. Above 1 it is
    /// [inexact](Self::inexact), and the cross-check holds it to that bound.
    #[must_use]
    pub const fn within(self, factor: f64) -> Self {
        Self { bound: factor.max(1.0), ..self }
    }

    /// Declares the size of one prime's entries in all the solver's collections together. The
    /// default, 64, covers a map and a queue of a few numbers each. The memory limit adds the room
    /// that collections need to grow.
    #[must_use]
    pub const fn with_bytes_per_prime(self, bytes: usize) -> Self {
        Self { bytes_per_prime: bytes, ..self }
    }

    pub(crate) const fn built_in(self) -> Self {
        Self { built_in: true, ..self }
    }

    pub(super) const fn in_another_process(self) -> Self {
        Self { remote: true, ..self }
    }

    /// Its short name, as on the command line.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it is, in a few words.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether it promises a shortest ladder.
    pub const fn is_exact(&self) -> bool {
        self.bound == 1.0
    }

    /// Whether it comes with this crate.
    pub const fn is_built_in(&self) -> bool {
        self.built_in
    }

    /// Whether a ladder of `steps` breaks its promise, given that there is one of `fewer`.
    pub(super) fn is_too_long(&self, steps: usize, fewer: usize) -> bool {
        // 23 / 20 rounds to 1.15, but 1.15 × 20 rounds to less than 23.
        steps > fewer && steps as f64 / fewer as f64 > self.bound
    }

    /// Searches, then verifies the ladder or explains why there is none.
    ///
    /// # Errors
    /// If the search panics, or its ladder fails the verifier. Reaching a limit is an
    /// [`Answer`](crate::Answer).
    pub fn solve(&self, query: &Query, options: &Options) -> Result<Outcome, Bug> {
        self.run(query, options, None)
    }

    /// Like [`solve`](Self::solve), and also records what the search explored. The record counts
    /// toward the limits.
    pub fn trace(&self, query: &Query, options: &Options) -> Result<(Outcome, Trace), Bug> {
        let attempt = Attempt::traced(self, query, options);
        Ok((attempt.outcome(self)?, attempt.trace))
    }

    /// Like [`trace`](Self::trace), but hands each expansion to `observer` as it is made. If that
    /// breaks, the search stops with [`Limit::Observer`].
    pub fn watch(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(&Expansion) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, Bug> {
        self.run(query, options, Some(Recorder::new(query, Some(&mut observer))))
    }

    fn run<'a>(
        &self,
        query: &Query,
        options: &'a Options,
        recorder: Option<Recorder<'a>>,
    ) -> Result<Outcome, Bug> {
        let Attempt { answer, stats, incomplete, .. } =
            driver::run(self, query, options, recorder, Ledger::default());
        Ok(Outcome::new(self, answer?, stats, incomplete))
    }
}

/// Results are told apart by name, so a solver from outside may not share its own.
pub(super) fn check_names(solvers: &[Solver]) -> Result<(), Bug> {
    for solver in solvers.iter().filter(|solver| !solver.built_in) {
        if solvers.iter().filter(|other| other.name == solver.name).count() > 1 {
            let message = format!("two solvers are named {}; rename one", solver.name);
            return Err(Bug { message, built_in: false, kind: BugKind::Wrong });
        }
    }
    Ok(())
}

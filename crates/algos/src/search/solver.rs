//! A search with its name, and all that it declares about itself.

use std::sync::Arc;
use std::{fmt, thread};

use primepath_core::Graph;

use super::{Capabilities, Meter, Origin, Policy};
use crate::error::Error;
use crate::heuristic::HeuristicFn;

/// The primes of a ladder with both its ends, `None` if there is none, or what stopped the search:
/// a [`Limit`](crate::Limit) from its meter, or a [`Bug`](crate::Bug) of its own.
pub type SearchResult = Result<Option<Vec<u64>>, Error>;

/// A search from one prime of the graph to another, which may be the same one.
///
/// It gets neighbours from [`Meter::expand`], tells [`Meter::hold`] how many primes it keeps, and
/// passes their errors on with `?`.
pub type SearchFn = fn(&Graph, u64, u64, &mut Meter) -> SearchResult;

/// One search algorithm: a built-in one, or [your own](Self::new). It is cheap to clone. It
/// displays as its name, and solvers are equal if their names are.
///
/// ```
/// use primepath_algos::{Options, Query, Rules, Solver};
///
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let astar = Solver::named("astar").expect("it is in the list");
/// assert_eq!(astar.solve(&query, &Options::new())?.answer.steps(), Some(6));
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    search: Search,
    summary: &'static str,
    /// The most steps that its ladder may have, as a multiple of the fewest.
    bound: f64,
    origin: Origin,
    capabilities: Capabilities,
    pub(super) bytes_per_prime: usize,
    reset: Option<Arc<dyn Fn() + Send + Sync>>,
}

type Closure = dyn Fn(&Graph, u64, u64, &mut Meter) -> SearchResult + Send + Sync;

/// A search and its name. A `const fn` cannot make an `Arc`, so there are two forms.
#[derive(Clone)]
enum Search {
    Function(&'static str, SearchFn),
    Closure(Arc<str>, Arc<Closure>),
}

impl Solver {
    /// A solver that promises a shortest ladder. The [crate's front page](crate#your-own-solver)
    /// has an example.
    pub const fn new(name: &'static str, summary: &'static str, search: SearchFn) -> Self {
        let search = Search::Function(name, search);
        Self::with_defaults(search, summary, Origin::Outside { heuristic: None })
    }

    /// Like [`new`](Self::new), for one of this crate's searches.
    pub(crate) const fn built_in(
        name: &'static str,
        summary: &'static str,
        search: SearchFn,
        policy: Policy,
    ) -> Self {
        Self::with_defaults(Search::Function(name, search), summary, Origin::BuiltIn(policy))
    }

    /// Like [`new`](Self::new), for a search with settings or state.
    ///
    /// ```
    /// use primepath_algos::{Solver, solvers};
    ///
    /// let hybrids = [2, 3].map(|near| {
    ///     let name = format!("hybrid{near}");
    ///     Solver::from_closure(name, "bfs for like ends", move |graph, from, to, meter| {
    ///         if graph.space().hamming(from, to) <= near {
    ///             solvers::bfs(graph, from, to, meter)
    ///         } else {
    ///             solvers::astar(graph, from, to, meter)
    ///         }
    ///     })
    /// });
    /// assert_eq!(hybrids[1].name(), "hybrid3");
    /// ```
    pub fn from_closure(
        name: impl Into<String>,
        summary: &'static str,
        search: impl Fn(&Graph, u64, u64, &mut Meter) -> SearchResult + Send + Sync + 'static,
    ) -> Self {
        let search = Search::Closure(name.into().into(), Arc::new(search));
        Self::with_defaults(search, summary, Origin::Outside { heuristic: None })
    }

    const fn with_defaults(search: Search, summary: &'static str, origin: Origin) -> Self {
        Self {
            search,
            summary,
            bound: 1.0,
            origin,
            capabilities: Capabilities::DEFAULT,
            bytes_per_prime: 64,
            reset: None,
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
    pub const fn within(mut self, factor: f64) -> Self {
        self.bound = factor.max(1.0);
        self
    }

    /// Declares the size of one prime's entries in all the solver's collections together. The
    /// default, 64, covers a map and a queue of a few numbers each. The memory limit adds the room
    /// that collections need to grow.
    #[must_use]
    pub const fn with_bytes_per_prime(mut self, bytes: usize) -> Self {
        self.bytes_per_prime = bytes;
        self
    }

    /// Declares how it differs from a plain Rust function in the way it runs.
    #[must_use]
    pub const fn with_capabilities(mut self, capabilities: Capabilities) -> Self {
        self.capabilities = capabilities;
        self
    }

    /// Declares the heuristic that its search goes by, for
    /// [`Audit::with_order`](crate::Audit::with_order). A trace can
    /// [show its values](crate::search::Trace::ask_declared_heuristic).
    #[must_use]
    pub fn with_heuristic(self, heuristic: HeuristicFn) -> Self {
        let origin = match self.policy() {
            Some(policy) => Origin::Hosted { policy, heuristic },
            None => Origin::Outside { heuristic: Some(heuristic) },
        };
        self.with_origin(origin)
    }

    /// Declares how to free all that it keeps between searches, such as a program's process. A
    /// [`Race`](crate::Race) and a [`Probe`](crate::Probe) call `reset` after their searches, on
    /// the thread that made them. The solver may be asked to search again afterwards.
    #[must_use]
    pub fn with_reset(self, reset: impl Fn() + Send + Sync + 'static) -> Self {
        Self { reset: Some(Arc::new(reset)), ..self }
    }

    pub(crate) fn reset(&self) {
        if let Some(reset) = &self.reset {
            reset();
        }
    }

    pub(crate) fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// A thread to run solvers on. Its 64 MiB of stack hold a recursive search through a whole
    /// graph. If a search overflows that, Rust's message has this `name`.
    pub fn thread(name: &str) -> thread::Builder {
        thread::Builder::new().name(name.replace('\0', "")).stack_size(64 << 20)
    }

    /// Its short name, as on the command line.
    pub fn name(&self) -> &str {
        match &self.search {
            Search::Function(name, _) => name,
            Search::Closure(name, _) => name,
        }
    }

    /// What it is, in a few words.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether it promises a shortest ladder.
    pub const fn is_exact(&self) -> bool {
        self.bound == 1.0
    }

    /// Where its search and its heuristic come from.
    pub const fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What it has [declared](Self::with_capabilities) about the way it runs.
    pub const fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Whether its origin is [`Origin::BuiltIn`].
    pub const fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }

    /// Whether its origin is [`Origin::Hosted`].
    pub const fn is_hosted(&self) -> bool {
        matches!(self.origin, Origin::Hosted { .. })
    }

    /// How it chooses the prime to expand, if its search is built in.
    pub const fn policy(&self) -> Option<Policy> {
        match self.origin {
            Origin::BuiltIn(policy) | Origin::Hosted { policy, .. } => Some(policy),
            Origin::Outside { .. } => None,
        }
    }

    /// Its heuristic, if that is from outside.
    pub(crate) const fn heuristic(&self) -> Option<&HeuristicFn> {
        match &self.origin {
            Origin::BuiltIn(_) => None,
            Origin::Hosted { heuristic, .. } => Some(heuristic),
            Origin::Outside { heuristic } => heuristic.as_ref(),
        }
    }

    /// Whether it promises anything about the length of its ladder.
    pub(crate) const fn is_bounded(&self) -> bool {
        self.bound.is_finite()
    }

    /// Whether a ladder of `steps` breaks its promise, given that there is one of `fewer`.
    pub(crate) fn is_too_long(&self, steps: usize, fewer: usize) -> bool {
        // 23 / 20 rounds to 1.15, but 1.15 × 20 rounds to less than 23.
        steps > fewer && steps as f64 / fewer as f64 > self.bound
    }

    pub(super) fn search(
        &self,
        graph: &Graph,
        from: u64,
        to: u64,
        meter: &mut Meter,
    ) -> SearchResult {
        match &self.search {
            Search::Function(_, search) => search(graph, from, to, meter),
            Search::Closure(_, search) => search(graph, from, to, meter),
        }
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.name()).finish()
    }
}

//! Solvers in which a built-in best-first search, the *host*, uses the caller's heuristic.

use super::best_first::BestFirst;
use super::names::{NameError, parse_settings};
use crate::heuristic::HeuristicFn;
use crate::search::{Origin, Solver};

impl Solver {
    /// A\* with a heuristic of your own, which takes a prime and the target. It opens a prime
    /// again if it must, so `h` need only be admissible. Its [`audit`](crate::audit()) tests `h`
    /// itself.
    ///
    /// ```
    /// use primepath_algos::{Solver, Verdict, audit};
    ///
    /// let h = |prime: u64, target: u64| prime.abs_diff(target).min(2) as f64;
    /// let hopeful = Solver::astar("hopeful", h);
    /// let card = audit(hopeful).unwrap_err();
    /// assert_eq!(card.verdict(), Verdict::Inadmissible);
    /// assert_eq!(card.counterexample().unwrap().query.unwrap().ends(), (2, 5));
    /// ```
    pub fn astar(
        name: impl Into<String>,
        h: impl Fn(u64, u64) -> f64 + Send + Sync + 'static,
    ) -> Self {
        hosted_solver(BestFirst::ASTAR, name.into(), HeuristicFn::new(h))
    }

    /// The same for another `host`: `greedy`, or `astar` with any [settings](Self::named) but `h`.
    ///
    /// # Errors
    /// If the host is none of those.
    pub fn hosting(host: &str, name: impl Into<String>, h: HeuristicFn) -> Result<Self, NameError> {
        let search = parse_host(host).map_err(|why| NameError(format!("{host}: {why}")))?;
        Ok(hosted_solver(search, name.into(), h))
    }
}

fn parse_host(host: &str) -> Result<BestFirst, String> {
    match host.split_once(':') {
        None if host == "astar" => Ok(BestFirst::ASTAR),
        None if host == "greedy" => Ok(BestFirst::GREEDY),
        Some(("astar", settings)) => parse_settings(settings, &["weight", "ties", "from"]),
        _ => Err("only astar and greedy take a heuristic of your own".to_owned()),
    }
}

fn hosted_solver(search: BestFirst, name: String, h: HeuristicFn) -> Solver {
    let mut policy = search.policy();
    policy.heuristic = None;
    let origin = Origin::Hosted { policy, heuristic: h.clone() };
    let solver =
        Solver::from_closure(name, "a heuristic of your own", move |graph, from, to, meter| {
            search.search(Some(&h), graph, (from, to), meter)
        });
    solver.within(search.bound()).with_origin(origin)
}

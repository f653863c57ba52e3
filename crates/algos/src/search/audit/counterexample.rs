use std::fmt;
use std::ops::ControlFlow;

use primepath_core::{Ladder, Query};
use rustc_hash::FxHashSet;

use crate::limits::Options;
use crate::plural::counted;
use crate::search::{Answer, Bug, BugKind, Solver};

type Rerun = (Result<Answer, Bug>, FxHashSet<u64>);

/// The first case that a solver failed in an [`Audit`](crate::Audit).
///
/// `Debug` prints what `Display` does, so that `unwrap` in a test gives a readable report.
#[derive(Clone)]
#[non_exhaustive]
pub struct Counterexample {
    /// The solver.
    pub solver: Solver,
    /// How many cases it had passed.
    pub passed: usize,
    /// The pair.
    pub query: Query,
    /// A right answer, or `None` if there is no ladder.
    pub shortest: Option<Ladder>,
    /// What the solver gave: too long a ladder, a limit on an easy case, or a panic or the like.
    pub answer: Result<Answer, Bug>,
    /// A fact from its trace that shows where it went wrong.
    pub hint: Option<String>,
}

impl Counterexample {
    /// Searches the pair again, and gives the answer with the primes that were expanded.
    pub(in crate::search) fn search_again(&self, options: &Options) -> Rerun {
        let mut expanded = FxHashSet::default();
        let outcome = self.solver.watch(&self.query, options, |expansion| {
            expanded.insert(expansion.prime);
            ControlFlow::Continue(())
        });
        (outcome.map(|outcome| outcome.answer), expanded)
    }

    /// The hint says only what a second search shows, so it is true whatever the solver's fault is.
    pub(in crate::search) fn find_hint(&self, rerun: impl FnOnce() -> Rerun) -> Option<String> {
        let ladder = self.shortest.as_ref().filter(|_| self.is_wrong_answer())?;
        if ladder.steps() == 0 {
            return Some("The two ends are equal, so the ladder is that one prime.".to_owned());
        }
        let (answer, expanded) = rerun();
        if answer != self.answer {
            return Some(
                "Asked again, it answered differently: chance or old state is at work.".into(),
            );
        }
        Some(where_it_left(ladder, &expanded))
    }

    /// Whether the solver would have passed the case with `answer`.
    pub(in crate::search) fn accepts(&self, answer: &Answer) -> bool {
        match (answer.steps(), &self.shortest) {
            (Some(steps), Some(shortest)) => !self.solver.is_too_long(steps, shortest.steps()),
            (steps, shortest) => answer.is_finished() && steps.is_none() && shortest.is_none(),
        }
    }

    /// Whether it gave an answer, and did not panic or reach a limit.
    pub fn is_wrong_answer(&self) -> bool {
        self.answer.as_ref().map_or_else(|bug| bug.kind == BugKind::Wrong, Answer::is_finished)
    }
}

/// A search has been shown a step if it expanded either end of it.
fn where_it_left(ladder: &Ladder, expanded: &FxHashSet<u64>) -> String {
    let (primes, steps) = (ladder.primes(), ladder.steps());
    let is_unseen =
        |step: &usize| primes[*step..=*step + 1].iter().all(|it| !expanded.contains(it));
    // A search from the target alone is followed from there.
    let last_found = match (expanded.contains(&primes[0]), expanded.contains(&primes[steps])) {
        (true, _) => (0..steps).find(is_unseen),
        (false, true) => (0..steps).rfind(is_unseen).map(|step| step + 1),
        (false, false) => return "It expanded neither the start nor the target.".to_owned(),
    };
    let Some(from_start) = last_found else {
        return "It was shown every step of that shortest ladder, so it errs in putting steps together."
            .to_owned();
    };
    format!(
        "It found {} and never expanded it, though that prime lies on the shortest ladder, {} from \
         the start and {} from the target.",
        ladder.space().numeral(primes[from_start]),
        counted(from_start, "step"),
        steps - from_start
    )
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, from, to) = (self.solver.name(), self.query.from(), self.query.to());
        match &self.answer {
            Err(bug) => write!(f, "{bug}")?,
            Ok(Answer::Stopped(limit)) => {
                write!(f, "for {from} and {to}, {name} did not finish: {limit}")?;
            }
            Ok(Answer::Impossible(_)) => write!(f, "for {from} and {to}, {name} found no ladder")?,
            Ok(Answer::Found(ladder)) => {
                let steps = counted(ladder.steps(), "step");
                let promise = if self.solver.is_exact() { "the fewest" } else { "its bound" };
                write!(
                    f,
                    "for {from} and {to}, {name} took {steps}, which is more than {promise}"
                )?;
                write!(f, "\nIts ladder:        {ladder}")?;
            }
        }
        match &self.shortest {
            Some(ladder) => write!(f, "\nA shortest ladder: {ladder}")?,
            None => write!(f, "\nThere is no ladder.")?,
        }
        self.hint.as_ref().map_or(Ok(()), |hint| write!(f, "\n{hint}"))
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}

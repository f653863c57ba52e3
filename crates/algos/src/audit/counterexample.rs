use std::fmt;
use std::ops::ControlFlow;

use primepath_core::{Ladder, Query};
use rustc_hash::FxHashSet;

use crate::error::Bug;
use crate::limits::{Limit, Options};
use crate::plural::counted;
use crate::search::{Answer, Solver};
use crate::verdict::Verdict;

const RIGHT_AFRESH: &str = "It gets this pair right as its first search. So look for state that is not reset, \
                            for chance, or for a stray line that begins with expand, ladder or none.";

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
    /// Whether a fresh process gets the pair right, so that the failure needs the searches before it.
    pub is_right_afresh: bool,
}

impl Counterexample {
    /// What kind of failure it is. An audit that was cancelled is [`Verdict::NotRun`].
    pub const fn verdict(&self) -> Verdict {
        match &self.answer {
            Err(bug) => bug.verdict,
            Ok(Answer::Found(_) | Answer::Impossible(_)) => Verdict::WrongAnswer,
            Ok(Answer::Stopped(Limit::Memory { .. })) => Verdict::MemoryLimit,
            Ok(Answer::Stopped(Limit::Cancelled)) => Verdict::NotRun,
            Ok(Answer::Stopped(_)) => Verdict::Timeout,
        }
    }

    /// Searches the pair again. The hint says only what that shows, so it is true whatever the solver's fault is.
    pub(super) fn with_hint(mut self, options: &Options) -> Self {
        let (is_wrong, is_program) =
            (self.verdict() == Verdict::WrongAnswer, self.solver.is_in_another_process());
        if self.verdict().never_ran() || !is_wrong && !is_program {
            return self;
        }
        let (mut expanded, afresh) =
            (FxHashSet::default(), options.clone().with_reused_processes(false));
        let outcome = self.solver.watch(&self.query, &afresh, |expansion| {
            expanded.insert(expansion.prime);
            ControlFlow::Continue(())
        });
        let answer = outcome.map(|outcome| outcome.answer);
        self.is_right_afresh = is_program && answer.as_ref().is_ok_and(|it| self.accepts(it));
        self.hint = match self.shortest.as_ref().filter(|_| is_wrong) {
            _ if self.is_right_afresh => Some(RIGHT_AFRESH.to_owned()),
            Some(ladder) if ladder.steps() == 0 => {
                Some("The two ends are equal, so the ladder is that one prime.".to_owned())
            }
            Some(_) if answer != self.answer => Some(
                "Asked again, it answered differently: chance or old state is at work.".to_owned(),
            ),
            ladder => ladder.map(|ladder| where_it_left(ladder, &expanded)),
        };
        self
    }

    /// Whether the solver would have passed the case with `answer`.
    pub(super) fn accepts(&self, answer: &Answer) -> bool {
        match (answer.steps(), &self.shortest) {
            (Some(steps), Some(shortest)) => !self.solver.is_too_long(steps, shortest.steps()),
            (steps, shortest) => answer.is_finished() && steps.is_none() && shortest.is_none(),
        }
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

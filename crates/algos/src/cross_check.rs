use primepath_core::Query;

use crate::{Answer, Bug, Options, Outcome, Solver};

/// The outcomes of one or more solvers for one query, none of which contradicts another.
///
/// Solvers agree if they give the same number of steps, or all find no ladder. One that a limit
/// stopped has no opinion.
///
/// ```
/// use primepath_algos::{CrossCheck, Options, Query, Rules, Solver};
///
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let check = CrossCheck::run(Solver::all(), &query, &Options::new())?;
/// assert_eq!(check.answer().steps(), Some(6));
/// assert_eq!(check.finished(), Solver::all().len());
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CrossCheck {
    outcomes: Vec<Outcome>,
}

impl CrossCheck {
    /// Runs the solvers in turn, each with the whole of the limits in `options`.
    ///
    /// # Errors
    /// If they disagree, or a ladder fails the verifier. The message names the solvers and the pair.
    ///
    /// # Panics
    /// If `solvers` is empty.
    pub fn run(solvers: &[Solver], query: &Query, options: &Options) -> Result<Self, Bug> {
        let outcomes = solvers.iter().map(|solver| solver.solve(query, options));
        Self::of(query, outcomes.collect::<Result<Vec<Outcome>, Bug>>()?)
    }

    /// Checks outcomes that were obtained separately. It fails and panics like [`run`](Self::run).
    pub fn of(query: &Query, outcomes: Vec<Outcome>) -> Result<Self, Bug> {
        assert!(!outcomes.is_empty(), "a cross-check needs at least one solver");
        let check = Self { outcomes };
        let steps = check.answer().steps();
        if check.opinions().all(|outcome| outcome.answer.steps() == steps) {
            return Ok(check);
        }
        let opinions: Vec<String> = (check.opinions())
            .map(|outcome| match outcome.answer.steps() {
                Some(steps) => format!("{} says {steps}", outcome.solver),
                None => format!("{} says impossible", outcome.solver),
            })
            .collect();
        Err(Bug::new(query, format_args!("the solvers disagree: {}", opinions.join(", "))))
    }

    /// Every outcome, in the order of the solvers.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The answer of the first solver that finished. It is [`Answer::Stopped`] only if none did.
    pub fn answer(&self) -> &Answer {
        &self.opinions().next().unwrap_or(&self.outcomes[0]).answer
    }

    /// How many solvers finished. With fewer than two, nothing was cross-checked.
    pub fn finished(&self) -> usize {
        self.opinions().count()
    }

    fn opinions(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.answer.is_finished())
    }
}

#[cfg(test)]
mod tests {
    use primepath_core::Rules;

    use super::*;
    use crate::solvers::Search;

    fn complaint(search: Search) -> String {
        let solvers = [Solver::all()[0], Solver::new("wrong", "", search)];
        let query = Query::new(Rules::DECIMAL, 1033, 1039).unwrap();
        CrossCheck::run(&solvers, &query, &Options::new()).unwrap_err().to_string()
    }

    #[test]
    fn a_detour_is_caught() {
        assert_eq!(
            complaint(|_, from, to, _| Ok(Some(vec![from, 1031, to]))),
            "for 1033 and 1039, the solvers disagree: bfs says 1, wrong says 2"
        );
    }

    #[test]
    fn giving_up_is_caught() {
        assert!(complaint(|_, _, _, _| Ok(None)).ends_with("bfs says 1, wrong says impossible"));
    }

    #[test]
    fn a_composite_is_caught() {
        let complaint = complaint(|_, from, to, _| Ok(Some(vec![from, 1035, to])));
        assert!(complaint.contains("from wrong failed the verifier: step 1: 1035 is not prime"));
    }

    #[test]
    fn other_ends_are_caught() {
        let complaint = complaint(|_, from, _, _| Ok(Some(vec![from, 1031])));
        assert!(complaint.ends_with("wrong gave other ends: 1033 -> 1031"));
    }
}

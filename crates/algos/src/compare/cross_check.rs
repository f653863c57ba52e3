//! Checks the answers of several solvers for one pair against each other.

use primepath_core::{Ladder, Query};

use super::Probe;
use crate::error::Bug;
use crate::limits::Options;
use crate::search::{Answer, Outcome, Reason, Solver, driver};
use crate::verdict::Verdict;

/// The outcomes of one or more solvers for one query, none of which contradicts another.
///
/// Solvers agree if they give the same number of steps, or all find no ladder. One that a limit
/// stopped has no opinion, and an [inexact](Solver::inexact) one may give more steps, up to its
/// [bound](Solver::within).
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
    /// If they disagree, one [fails](Solver::solve), or one from outside shares its name.
    ///
    /// # Panics
    /// If `solvers` is empty.
    pub fn run(solvers: &[Solver], query: &Query, options: &Options) -> Result<Self, Bug> {
        check_names(solvers)?;
        let outcomes = solvers.iter().map(|solver| solver.solve(query, options));
        Self::of(query, outcomes.collect::<Result<Vec<Outcome>, Bug>>()?)
    }

    /// Checks outcomes that were obtained separately.
    ///
    /// # Errors
    /// If they disagree, or a ladder belongs to another query.
    ///
    /// # Panics
    /// If `outcomes` is empty.
    pub fn of(query: &Query, outcomes: Vec<Outcome>) -> Result<Self, Bug> {
        assert!(!outcomes.is_empty(), "a cross-check needs at least one solver");
        let check = Self { outcomes };
        for (outcome, ladder) in check.ladders() {
            if !driver::joins(ladder, query) {
                let complaint = format!("{} answered another query: {ladder}", outcome.solver);
                return Err(Bug::wrong_answer(query, complaint));
            }
        }
        let wrong: Vec<&Outcome> = check.refuted().collect();
        match check.shortest() {
            Some((witness, _)) if !wrong.is_empty() => Err(disagreement(query, witness, &wrong)),
            _ => Ok(check),
        }
    }

    /// Gives the cross-check of the outcomes that are not refuted, if there are any, and the
    /// solvers of the others, each with a [`Bug`] of its own.
    pub(super) fn without_refuted(
        query: &Query,
        outcomes: Vec<Outcome>,
    ) -> (Option<Self>, Vec<(Solver, Bug)>) {
        let mut check = Self { outcomes };
        let mut wrong = Vec::new();
        if let Some((witness, _)) = check.shortest() {
            for outcome in check.refuted() {
                wrong.push((outcome.solver.clone(), disagreement(query, witness, &[outcome])));
            }
        }
        check.outcomes.retain(|outcome| wrong.iter().all(|(solver, _)| *solver != outcome.solver));
        let check = if check.outcomes.is_empty() { None } else { Some(check) };
        (check, wrong)
    }

    /// Marks the outcomes whose counts `probe` finds [incomplete](Outcome::incomplete).
    pub fn probe(&mut self, query: &Query, probe: &mut Probe, options: &Options) {
        for outcome in &mut self.outcomes {
            probe.mark(query, outcome, options);
        }
    }

    /// Every outcome, in the order of the solvers.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The answer of the first exact solver that finished, or else the best of the inexact ones.
    /// It is [`Answer::Stopped`] only if none finished.
    pub fn answer(&self) -> &Answer {
        &self.best().answer
    }

    /// Whether the answer is a ladder that no exact solver has shown to be a shortest one.
    pub fn may_be_longer(&self) -> bool {
        self.answer().ladder().is_some() && !self.best().solver.is_exact()
    }

    /// How many solvers finished. With fewer than two, nothing was cross-checked.
    pub fn finished(&self) -> usize {
        self.finished_outcomes().count()
    }

    /// A confirmed answer goes before an unconfirmed one, then an exact solver before an inexact
    /// one, and then fewer steps before more.
    fn best(&self) -> &Outcome {
        let rank = |outcome: &&Outcome| {
            let is_unconfirmed =
                matches!(outcome.answer, Answer::Impossible(Reason::Unconfirmed { .. }));
            (is_unconfirmed, !outcome.solver.is_exact(), outcome.answer.steps())
        };
        self.finished_outcomes().min_by_key(rank).unwrap_or(&self.outcomes[0])
    }

    /// Every ladder has passed the verifier, so the shortest one proves who is wrong.
    fn refuted(&self) -> impl Iterator<Item = &Outcome> {
        let fewest = self.shortest().map(|(_, ladder)| ladder.steps());
        self.finished_outcomes().filter(move |outcome| match (outcome.answer.steps(), fewest) {
            (Some(steps), Some(fewest)) => outcome.solver.is_too_long(steps, fewest),
            (None, Some(_)) => true,
            (_, None) => false,
        })
    }

    fn finished_outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.answer.is_finished())
    }

    fn ladders(&self) -> impl Iterator<Item = (&Outcome, &Ladder)> {
        self.outcomes.iter().filter_map(|outcome| Some((outcome, outcome.answer.ladder()?)))
    }

    fn shortest(&self) -> Option<(&Outcome, &Ladder)> {
        self.ladders().min_by_key(|(_, ladder)| ladder.steps())
    }
}

fn disagreement(query: &Query, witness: &Outcome, wrong: &[&Outcome]) -> Bug {
    let names: Vec<&str> = wrong.iter().map(|outcome| outcome.solver.name()).collect();
    let mut complaint = format!("the solvers disagree, and {} must be wrong:", names.join(" and "));
    for Outcome { solver, answer, .. } in wrong.iter().chain([&witness]) {
        complaint += &match answer.ladder() {
            Some(ladder) => format!("\n  {solver} says {}: {}", ladder.steps(), ladder.abridged()),
            None => format!("\n  {solver} says impossible"),
        };
    }
    let built_in = wrong.iter().any(|outcome| outcome.solver.is_built_in());
    Bug { built_in, ..Bug::wrong_answer(query, complaint) }
}

/// Results are told apart by name, so a solver from outside may not share its own.
pub(super) fn check_names(solvers: &[Solver]) -> Result<(), Bug> {
    for solver in solvers.iter().filter(|solver| !solver.is_built_in()) {
        if solvers.iter().filter(|other| *other == solver).count() > 1 {
            return Err(Bug::new(
                Verdict::NotRun,
                format!("two solvers are named {solver}; rename one"),
            ));
        }
    }
    Ok(())
}

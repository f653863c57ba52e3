//! One case, and what the solver made of it.

use primepath_core::{Ladder, Numeral, Query};

use super::cases::{Cases, Kind, NEAR, Pair};
use super::check::Check;
use super::finding::{Finding, View};
use super::subject::Subject;
use crate::limits::Limit;
use crate::plural::counted;
use crate::search::{Answer, Attempt, Solver};
use crate::verdict::Verdict;

const RIGHT_AFRESH: &str = "it gets this pair right as its first search. So look for state that \
    is not reset, for chance or, with the line protocol, for a stray line that begins with expand, \
    ladder or none.";
const ANSWERS_DIFFER: &str =
    "asked again, it answered differently: chance or old state is at work.";

pub struct Case<'a> {
    pub cases: &'a Cases,
    pub kind: Kind,
    pub pair: Pair,
    pub query: Query,
    /// The end that `expand` hides, if it hides one.
    pub cut_off: Option<Numeral>,
    /// A right answer, or `None` if there is no ladder.
    pub shortest: Option<Ladder>,
}

impl<'a> Case<'a> {
    pub fn new(cases: &'a Cases, kind: Kind, pair: Pair) -> Self {
        let query = cases.query(pair);
        let cut_off = match kind {
            Kind::StartCutOff => Some(query.from()),
            Kind::TargetCutOff => Some(query.to()),
            _ => None,
        };
        let shortest = if cut_off.is_some() { None } else { cases.shortest(pair) };
        Self { cases, kind, pair, query, cut_off, shortest }
    }

    /// The check that a crash or a hang on this case counts against.
    pub fn check(&self) -> Check {
        match &self.shortest {
            None => Check::NoLadder,
            Some(ladder) if ladder.steps() == 0 => Check::EqualEnds,
            Some(_) => Check::Runs,
        }
    }

    /// Whether it has a ladder of a step or more.
    pub fn is_ordinary(&self) -> bool {
        self.check() == Check::Runs
    }

    /// Whether any sound search of this kind can finish it.
    pub fn is_easy_for(&self, solver: &Solver) -> bool {
        let Some(shortest) = &self.shortest else { return self.cases.is_isolated(self.pair.0) };
        // A depth-first search may cover a whole graph on the way to a near target.
        let can_wander = !solver.is_exact() && !self.cases.is_modest();
        shortest.steps() == 0
            || self.cases.has_few_primes()
            || shortest.steps() <= NEAR && !can_wander
    }
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Right,
    /// A valid ladder with more steps than the solver promises.
    TooLong,
    /// Numbers that are no ladder between the ends, or the wrong word on whether there is one.
    Invalid,
    /// It was still expanding when it reached a limit, on a case that is hard for sound searches.
    StillAtWork,
    /// The audit stopped it, as it was wasting its expansions.
    Abandoned,
    /// It crashed, hung, broke the protocol or could not be run.
    Broken(Verdict),
}

impl Ending {
    /// That of a search with no excuse for reaching a limit.
    pub fn of(solver: &Solver, case: &Case, attempt: &Attempt) -> Self {
        match (&attempt.answer, &case.shortest) {
            (Err(bug), _) if bug.verdict == Verdict::WrongAnswer => Self::Invalid,
            (Err(bug), _) => Self::Broken(bug.verdict),
            (Ok(Answer::Stopped(limit)), _) => Self::Broken(verdict_at(limit)),
            (Ok(Answer::Impossible(_)), None) => Self::Right,
            (Ok(Answer::Impossible(_)), Some(_)) | (Ok(Answer::Found(_)), None) => Self::Invalid,
            (Ok(Answer::Found(ladder)), Some(shortest)) => {
                let is_too_long = solver.is_too_long(ladder.steps(), shortest.steps());
                if is_too_long { Self::TooLong } else { Self::Right }
            }
        }
    }

    /// Whether the search came back with an answer, right or wrong.
    pub const fn is_answer(self) -> bool {
        matches!(self, Self::Right | Self::TooLong | Self::Invalid)
    }

    /// The verdict, if it is a fault.
    pub const fn fault(self) -> Option<Verdict> {
        match self {
            Self::TooLong | Self::Invalid => Some(Verdict::WrongAnswer),
            Self::Broken(verdict) => Some(verdict),
            Self::Right | Self::StillAtWork | Self::Abandoned => None,
        }
    }
}

/// The verdict on a solver that reached `limit` with no excuse.
pub const fn verdict_at(limit: &Limit) -> Verdict {
    match limit {
        Limit::Memory { .. } => Verdict::MemoryLimit,
        Limit::Cancelled => Verdict::NotRun,
        _ => Verdict::Timeout,
    }
}

/// One search, as the checks see it.
pub struct Run<'a> {
    pub subject: &'a Subject<'a>,
    pub case: Case<'a>,
    pub attempt: Attempt,
    /// The primes that it expanded, in order.
    pub expanded: Vec<u64>,
    /// Whether it took half its time limit or more.
    pub took_long: bool,
    pub ending: Ending,
}

impl Run<'_> {
    /// The finding of a wrong answer or a breakdown. The pair is searched again, and the `cause` is
    /// asked for only if the fault shows again.
    pub fn failure(&self, cause: impl FnOnce() -> Option<String>) -> Finding {
        let finding = self.outcome();
        let solver = self.subject.solver;
        let is_program = solver.capabilities().can_keep_state;
        let is_worth_a_retry = self.ending.is_answer() || is_program && !self.took_long;
        if !is_worth_a_retry {
            return finding.with_hint(cause());
        }
        let again = self.subject.search_afresh(&self.case);
        if is_program && Ending::of(solver, &self.case, &again) == Ending::Right {
            return Finding { view: View::NeedsEarlierSearches, ..finding }
                .with_hint(Some(RIGHT_AFRESH.into()));
        }
        if self.ending.is_answer() && again.answer != self.attempt.answer {
            return finding.with_hint(Some(ANSWERS_DIFFER.into()));
        }
        finding.with_hint(cause())
    }

    /// Says how the search ended, and what would have been right.
    pub fn outcome(&self) -> Finding {
        let mut hint = None;
        let actual;
        let mut fact = match &self.attempt.answer {
            Err(bug) => {
                actual = bug.to_string();
                hint = bug.hint.clone();
                format!("{}{}", bug.context, bug.complaint)
            }
            Ok(Answer::Stopped(limit)) => {
                actual = limit.to_string();
                self.about_pair(&format!("{} did not finish: {limit}", self.subject.solver))
            }
            Ok(Answer::Impossible(_)) => {
                actual = "none".to_owned();
                self.about_pair(&format!("{} found no ladder", self.subject.solver))
            }
            Ok(Answer::Found(ladder)) => {
                actual = ladder.abridged();
                self.too_long(ladder)
            }
        };
        match &self.case.shortest {
            Some(ladder) => fact += &format!("\nA shortest ladder: {ladder}"),
            None if self.case.cut_off.is_some() => {}
            None => fact += "\nThere is no ladder.",
        }
        Finding { actual: Some(actual), ..self.finding(fact) }.with_hint(hint)
    }

    /// The finding of something that the search did on its way.
    pub fn conduct(&self, fact: &str) -> Finding {
        self.finding(self.about_pair(fact))
    }

    fn finding(&self, fact: String) -> Finding {
        let shortest = self.case.shortest.as_ref();
        let view = match &self.attempt.answer {
            _ if self.case.cut_off.is_some() => View::Nothing,
            Ok(Answer::Stopped(_)) => View::EndlessTrace,
            _ if shortest.is_none() => View::Trace,
            _ => View::TraceAndPicture,
        };
        let expected = shortest.map_or("none".to_owned(), Ladder::to_string);
        Finding { expected: Some(expected), view, ..Finding::at(self.case.query, fact) }
    }

    fn too_long(&self, ladder: &Ladder) -> String {
        let solver = self.subject.solver;
        let steps = counted(ladder.steps(), "step");
        let promise = if solver.is_exact() { "the fewest" } else { "its bound" };
        self.about_pair(&format!(
            "{solver} took {steps}, which is more than {promise}\nIts ladder:        {}",
            ladder.abridged()
        ))
    }

    fn about_pair(&self, fact: &str) -> String {
        format!("for {} and {}, {fact}", self.case.query.from(), self.case.query.to())
    }
}

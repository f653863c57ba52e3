//! All the runs of one solution: the plan's cases until one fails, and then the search for its cause.

use std::time::Duration;

use primepath_algos::{Error, Rules};

use super::experiments::Experiments;
use super::plan::{Plan, Stage};
use super::puzzle::Case;
use super::shrink::shrink;
use super::solution::{Finding, MOST_CASES, Protocol, Solution, Trial, Verdict};
use super::{clues, diagnosis, ladders};
use crate::programs::process::Usage;
use crate::programs::{Halt, causes};
use crate::units::time;

const SEARCH: &str = "it is a search that asks for neighbours, and not a judge's solution. \
                      Test it with `check --algo FILE`.";

/// What was found out about one solution.
#[derive(Default)]
pub struct Report {
    /// The cases that passed, by stage.
    pub passed: Vec<(&'static str, usize)>,
    pub met_impossible_pair: bool,
    /// The most of any one run, before any experiments.
    pub usage: Option<Usage>,
    /// The most CPU time of any run that got through a full input.
    full_run: Duration,
    /// What a student should know before submitting it, whatever the verdict.
    pub warnings: Vec<String>,
    /// Why it was not built or not run, where that is known.
    pub cause: Option<String>,
    pub end: Ending,
}

#[derive(Default)]
pub enum Ending {
    #[default]
    Passed,
    Failed(Box<Finding>),
    Halted(Halt),
}

impl Report {
    pub fn cases(&self) -> usize {
        self.passed.iter().map(|(_, count)| count).sum()
    }

    pub fn verdict(&self) -> Verdict {
        match &self.end {
            Ending::Passed => Verdict::Pass,
            Ending::Failed(finding) => finding.trial.verdict,
            Ending::Halted(Halt::CompileError(_)) => Verdict::CompileError,
            Ending::Halted(_) => Verdict::NotRun,
        }
    }

    pub fn halted(halt: Halt) -> Self {
        let cause = match &halt {
            Halt::CompileError(errors) => clues::in_errors(errors),
            _ => None,
        };
        Self { cause, end: Ending::Halted(halt), ..Self::default() }
    }

    pub fn hints(&self) -> Vec<String> {
        match &self.end {
            Ending::Failed(finding) => finding.hints.clone(),
            Ending::Passed | Ending::Halted(_) => Vec::from_iter(self.cause.clone()),
        }
    }

    /// `allowance` is the judge's, for a full input of four-digit pairs.
    pub fn warn_if_slow(&mut self, plan: &Plan, allowance: Duration) {
        if Rules::DECIMAL.space(4) == Ok(plan.puzzle.space) && self.full_run > allowance {
            let cpu = time(self.full_run.as_secs_f64());
            self.warnings.push(format!(
                "{MOST_CASES} cases took {cpu} of CPU time, and Baekjoon allows {allowance:?}."
            ));
        }
    }

    fn add(&mut self, stage: &'static str, trial: &Trial) {
        let passed = if trial.passed() { trial.cases.len() } else { trial.culprit.unwrap_or(0) };
        match self.passed.last_mut() {
            Some((last, count)) if *last == stage => *count += passed,
            _ => self.passed.push((stage, passed)),
        }
        self.met_impossible_pair |= trial.cases.iter().any(|case| case.steps.is_none());
        self.usage = Some(trial.run.usage.max(self.usage.unwrap_or_default()));
        if trial.cases.len() == MOST_CASES && trial.run.succeeded() {
            self.full_run = self.full_run.max(trial.run.usage.cpu);
        }
    }
}

/// `on_progress` hears what is being done.
pub fn examine(plan: &Plan, mut solution: Solution, on_progress: impl Fn(String)) -> Report {
    let mut report = Report::default();
    report.end = match first_failure(plan, &mut solution, &mut report, &on_progress) {
        Ok(None) => Ending::Passed,
        Ok(Some(trial)) if report.passed.is_empty() && is_search(&solution, &trial) => {
            let halt = Halt::CannotRun("it is not a judge's solution".to_owned());
            return Report { cause: Some(SEARCH.to_owned()), ..Report::halted(halt) };
        }
        Ok(Some(trial)) => {
            on_progress("looking for the cause".to_owned());
            // An experiment that cannot be finished takes nothing away from the failure.
            let finding = explain(plan, &solution, &trial, report.cases() == 0);
            Ending::Failed(Box::new(finding.unwrap_or_else(|_| Finding::new(trial, None))))
        }
        Err(halt) => Ending::Halted(halt),
    };
    if solution.protocol.has_ladders {
        report.warnings.push("its answers are ladders, and were checked as such. The judges want only the number of steps.".to_owned());
    }
    report
}

fn is_search(solution: &Solution, first: &Trial) -> bool {
    !solution.protocol.is_function
        && !first.verdict.is_at_limit()
        && causes::is_search(solution.program).unwrap_or(false)
}

fn first_failure(
    plan: &Plan,
    solution: &mut Solution,
    report: &mut Report,
    on_progress: impl Fn(String),
) -> Result<Option<Trial>, Halt> {
    // One case alone goes first, so that a solution that always hangs is waited for only once.
    let opening = solution.open_with(first_cases(plan, 1)?[0])?;
    report.usage = Some(opening.run.usage);
    if !opening.passed() {
        return Ok(Some(opening));
    }
    for stage in Stage::ALL {
        let mut cases = plan.pairs(stage)?.map(|pair| plan.puzzle.case(pair)).peekable();
        while cases.peek().is_some() {
            on_progress(format!("{} passed; {}", report.cases(), plan.name(stage)));
            let cases: Vec<Case> = cases.by_ref().take(solution.protocol.cases_per_run()).collect();
            let trial = solution.try_on(&cases)?;
            report.add(plan.name(stage), &trial);
            if !trial.passed() {
                return Ok(Some(trial));
            }
        }
    }
    Ok(None)
}

/// From the stages that cost nothing to work out.
fn first_cases(plan: &Plan, count: usize) -> Result<Vec<Case>, Error> {
    let pairs = plan.pairs(Stage::Sample)?.chain(plan.pairs(Stage::Edges)?);
    Ok(pairs.take(count).map(|pair| plan.puzzle.case(pair)).collect())
}

fn explain(
    plan: &Plan,
    solution: &Solution,
    failed: &Trial,
    is_first: bool,
) -> Result<Finding, Halt> {
    let lab = Experiments { solution: *solution, probes: first_cases(plan, 10)? };
    let mut quick = *solution;
    if failed.verdict == Verdict::Timeout && failed.cases.len() > 1 {
        match lab.time_a_case(failed)? {
            Ok(too_slow) => return Ok(Finding::new(failed.clone(), Some(too_slow))),
            // It hangs on something, and need not be given the whole time to show that again.
            Err(enough) => quick.protocol = Protocol { timeout: enough, ..solution.protocol },
        }
    }
    let mut small = shrink(&quick, failed.clone())?;
    if small.verdict == Verdict::Timeout && quick.protocol.timeout < solution.protocol.timeout {
        small = Some(solution.try_on(&small.cases)?)
            .filter(|trial| !trial.passed())
            .unwrap_or(failed.clone());
    }

    if small.verdict == Verdict::MemoryLimit {
        return Ok(Finding::new(small, Some(causes::OUT_OF_MEMORY.to_owned())));
    }
    let mut hint = clues::in_errors(&small.run.stderr).filter(|_| small.verdict == Verdict::Crash);
    if hint.is_none() && is_first {
        hint = lab.other_form()?;
    }
    if hint.is_none() {
        hint = lab.randomness(&small, failed)?;
    }
    if hint.is_none() {
        hint = lab.output(&small)?;
    }
    if hint.is_some() {
        return Ok(Finding::new(small, hint));
    }
    let [case] = small.cases[..] else { return lab.cases_together(small) };
    if small.verdict == Verdict::WrongAnswer
        && let Some(fault) = ladders::fault(&solution.protocol, case, small.run.stdout.trim())
    {
        return Ok(Finding::new(small, Some(format!("its ladder is not valid: {fault}."))));
    }
    // A solution that answers nothing has no graph in mind, and one that finds no ladder where there
    // is none has the right one.
    let has_ladder = small.answers.concat().parse::<u8>().is_ok_and(|steps| steps > 0);
    let mut finding =
        if case.steps.is_none() && !has_ladder || is_first && !lab.answers_anything(&small)? {
            Finding::new(small, None)
        } else {
            diagnosis::diagnose(plan, solution, &quick, small)?
        };
    if finding.hints.is_empty() && finding.trial.is_silent() {
        finding.hints.push(lab.silence(finding.trial.cases[0])?);
    }
    Ok(finding)
}

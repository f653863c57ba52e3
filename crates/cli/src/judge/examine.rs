//! All the runs of one solution: the plan's cases until one fails, and then the search for its cause.

use primepath_algos::Error;

use super::diagnosis;
use super::experiments::Experiments;
use super::plan::{Plan, Stage};
use super::puzzle::Case;
use super::shrink::shrink;
use super::solution::{Finding, MOST_CASES, Protocol, Solution, Trial, Verdict};
use crate::programs::Halt;
use crate::programs::process::Usage;

/// What was found out about one solution.
#[derive(Default)]
pub struct Report {
    /// The cases that passed, by stage.
    pub passed: Vec<(&'static str, usize)>,
    pub met_impossible_pair: bool,
    /// The most of any one run, before any experiments.
    pub usage: Option<Usage>,
    /// The most of any run on a full input.
    pub full_run: Usage,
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

    fn add(&mut self, stage: &'static str, trial: &Trial) {
        let passed = if trial.passed() { trial.cases.len() } else { trial.culprit.unwrap_or(0) };
        match self.passed.last_mut() {
            Some((last, count)) if *last == stage => *count += passed,
            _ => self.passed.push((stage, passed)),
        }
        self.met_impossible_pair |= trial.cases.iter().any(|case| case.steps.is_none());
        self.usage = Some(trial.run.usage.max(self.usage.unwrap_or_default()));
        if trial.cases.len() == MOST_CASES {
            self.full_run = self.full_run.max(trial.run.usage);
        }
    }
}

/// `on_progress` hears what is being done.
pub fn examine(plan: &Plan, solution: &Solution, on_progress: impl Fn(String)) -> Report {
    let mut report = Report::default();
    report.end = match first_failure(plan, solution, &mut report, &on_progress) {
        Ok(None) => Ending::Passed,
        Ok(Some(trial)) => {
            on_progress("looking for the cause".to_owned());
            // An experiment that cannot be finished takes nothing away from the failure.
            let bare = || Finding { trial: trial.clone(), facts: Vec::new(), hints: Vec::new() };
            let mut finding =
                explain(plan, solution, &trial, report.cases() == 0).unwrap_or_else(|_| bare());
            take_silence_for_an_answer(&mut finding, solution, report.cases() > 0);
            Ending::Failed(Box::new(finding))
        }
        Err(halt) => Ending::Halted(halt),
    };
    report
}

fn first_failure(
    plan: &Plan,
    solution: &Solution,
    report: &mut Report,
    on_progress: impl Fn(String),
) -> Result<Option<Trial>, Halt> {
    // One case alone goes first, so that a solution that always hangs is waited for only once.
    let opening = solution.try_on(&first_cases(plan, 1)?)?;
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
    let hinted = |trial: &Trial, hint: String| {
        Ok(Finding { trial: trial.clone(), facts: Vec::new(), hints: vec![hint] })
    };
    let lab = Experiments { solution: *solution, probes: first_cases(plan, 10)? };
    let mut quick = *solution;
    if failed.verdict == Verdict::Timeout && failed.cases.len() > 1 {
        match lab.time_a_case(failed)? {
            Ok(too_slow) => return hinted(failed, too_slow),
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

    if is_first && let Some(hint) = lab.other_form()? {
        return hinted(&small, hint);
    }
    if let Some(hint) = lab.randomness(&small, failed)? {
        return hinted(&small, hint);
    }
    if let Some(hint) = lab.output(&small)? {
        return hinted(&small, hint);
    }
    if small.cases.len() > 1 {
        return lab.cases_together(small);
    }
    // A solution that answers nothing has no graph in mind, and one that finds no ladder where there
    // is none has the right one.
    let has_ladder = small.run.stdout.trim().parse::<u8>().is_ok_and(|steps| steps > 0);
    if small.cases[0].steps.is_none() && !has_ladder || is_first && !lab.answers_anything(&small)? {
        return Ok(Finding { trial: small, facts: Vec::new(), hints: Vec::new() });
    }
    diagnosis::diagnose(plan, solution, &quick, small)
}

/// Many solutions print nothing where they find no ladder. If others were answered,
/// the format is not the fault.
fn take_silence_for_an_answer(finding: &mut Finding, solution: &Solution, has_passed_some: bool) {
    let trial = &mut finding.trial;
    if let [case] = trial.cases[..]
        && trial.verdict == Verdict::BadFormat
        && trial.answers().is_empty()
        && (has_passed_some || !finding.facts.is_empty())
    {
        let (pair, expected) = (solution.protocol.written(case), solution.protocol.expected(case));
        (trial.verdict, trial.detail) =
            (Verdict::WrongAnswer, format!("for {pair} it printed nothing, not {expected}"));
    }
}

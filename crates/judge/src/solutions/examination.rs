//! What has been found out about one solution.

use std::time::Duration;

use primepath_algos::Rules;
use primepath_report::text::time;

use super::plan::Plan;
use super::protocol::MOST_CASES;
use super::solution::{Finding, Trial};
use crate::programs::Error;
use crate::programs::process::Usage;

pub struct Examination {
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
    /// Its failure, if it has one, or what kept it from being tested to the end.
    pub result: Result<Option<Finding>, Error>,
}

impl Examination {
    pub fn new(result: Result<Option<Finding>, Error>) -> Self {
        let (passed, met_impossible_pair, usage, full_run, warnings, cause) = Default::default();
        Self { passed, met_impossible_pair, usage, full_run, warnings, cause, result }
    }

    pub fn cases(&self) -> usize {
        self.passed.iter().map(|(_, count)| count).sum()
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

    pub fn add(&mut self, stage: &'static str, trial: &Trial) {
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

//! What a trace shows of a search that a limit stopped.

use std::collections::HashSet;

use primepath_algos::plural::counted;
use primepath_algos::{Limit, Outcome, Trace};

use crate::error::Stop;
use crate::limits::Limits;

/// A search goes round the same primes once it has made this many times the expansions that it
/// took to come to the last new one. A sound search repeats primes too, but keeps adding new ones.
const REPEAT_FACTOR: u64 = 10;

/// The primes that a search has expanded.
#[derive(Default)]
pub(crate) struct Expanded {
    count: u64,
    primes: HashSet<u64>,
    /// The count when the last new prime was expanded.
    count_at_last_new: u64,
}

impl Expanded {
    pub fn of(trace: &Trace) -> Self {
        let mut expanded = Self::default();
        for expansion in trace {
            expanded.add(expansion.prime);
        }
        expanded
    }

    pub fn add(&mut self, prime: u64) {
        self.count += 1;
        if self.primes.insert(prime) {
            self.count_at_last_new = self.count;
        }
    }

    /// The sentence that ends the trace.
    pub fn ending(&self, outcome: &Outcome, limit: &Limit) -> String {
        let cause = match limit {
            // Its report has several lines, and is in the note of the stop.
            Limit::Stuck { .. } => "the time limit was reached".to_owned(),
            _ => limit.to_string(),
        };
        let expansions = counted(self.count, "expansion");
        let work = match self.primes.len() {
            0 => "before any expansion".to_owned(),
            1 => format!("after {expansions} of 1 prime"),
            primes => format!("after {expansions} of {primes} different primes"),
        };
        match self.sign_of_a_loop(outcome) {
            Some(sign) => format!("The search did not finish: {cause} {work}; {sign}."),
            None => format!("The search did not finish: {cause} {work}."),
        }
    }

    /// A higher limit is advised only if the search shows no sign of an endless loop.
    pub fn stop(&self, outcome: &Outcome, limit: &Limit, limits: &Limits) -> Stop {
        let mut stop = Stop::new(limit.clone(), limits);
        if !stop.note.advice.is_empty()
            && let Some(sign) = self.sign_of_a_loop(outcome)
        {
            stop.note.text += &format!("; {sign}");
            stop.note.advice.clear();
        }
        stop
    }

    fn sign_of_a_loop(&self, outcome: &Outcome) -> Option<&'static str> {
        // Iterative deepening repeats primes by design, and every built-in search ends.
        if outcome.solver.is_built_in() {
            None
        } else if outcome.has_stalled {
            Some("it was not expanding primes, so look for a loop that never calls expand")
        } else if self.count > REPEAT_FACTOR * self.count_at_last_new {
            Some("it was going round the same primes, so look at how it marks them as visited")
        } else {
            None
        }
    }
}

//! What the cross-check has shown over all the races of one command.

use std::collections::BTreeMap;

use primepath_algos::{Bug, Limit, Solver};

use crate::commands::exit::{Exit, Failure, with_advice};
use crate::render::messages;
use crate::render::race::Label;

pub struct Checks<'a> {
    solvers: &'a [Solver],
    referee: Option<Solver>,
    /// The first counterexample for each solver that was wrong.
    pub wrong: BTreeMap<&'static str, Bug>,
    /// The fewest solvers that finished any one race.
    least_finishers: usize,
}

impl<'a> Checks<'a> {
    pub fn new(solvers: &'a [Solver], referee: Option<Solver>) -> Self {
        Self { solvers, referee, wrong: BTreeMap::new(), least_finishers: solvers.len() }
    }

    /// The solvers for the next race.
    pub fn not_wrong(&self) -> Vec<Solver> {
        let is_sound = |solver: &&Solver| !self.wrong.contains_key(solver.name());
        self.solvers.iter().filter(is_sound).copied().collect()
    }

    /// Ends a race, whose wrong solvers have been added, and names those that a limit stopped.
    pub fn end_race(&mut self, label: Label, stopped: &[(&str, Limit)]) {
        let mut finishers = self.not_wrong();
        for &(solver, limit) in stopped {
            finishers.retain(|finisher| finisher.name() != solver);
            messages::note(format_args!("{solver} at {label}: {}", with_advice(limit)));
        }
        self.least_finishers = self.least_finishers.min(finishers.len());
    }

    pub fn say_what_was_checked(&self) {
        if let Some(referee) = self.referee {
            let name = referee.name();
            return messages::note(format_args!("{name} ran too, to know the fewest steps"));
        }
        match (self.solvers, self.least_finishers) {
            ([_], 0) => {}
            ([solver], _) => messages::note(format_args!(
                "{} ran alone, so nothing was cross-checked",
                solver.name()
            )),
            (_, 0 | 1) => {
                messages::note("where fewer than two solvers finished, nothing was cross-checked")
            }
            _ => messages::note("the solvers that finished passed the cross-check"),
        }
    }

    /// Prints the counterexamples, and gives the exit code.
    pub fn conclude(self) -> Exit {
        let exit = if self.least_finishers == 0 { Exit::Limit } else { Exit::Done };
        self.wrong.into_values().map(|bug| Failure::from(bug).report()).fold(exit, Exit::max)
    }
}

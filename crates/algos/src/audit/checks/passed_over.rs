//! Where a search from one end left a shortest ladder.

use crate::audit::history::History;
use crate::audit::run::Run;
use crate::plural::counted;

/// A prime of a shortest ladder that the search reached by a shortest way, and did not go on from.
pub struct PassedOver {
    pub prime: u32,
    /// Its steps from the goal.
    pub steps_left: usize,
    /// A sentence whose subject, the search, is left out.
    pub text: String,
}

/// Gives the first such prime, or `None` if the search followed that ladder to its goal.
pub fn passed_over(run: &Run, history: &History) -> Option<PassedOver> {
    let cases = run.case.cases;
    let mut ladder = cases.along(run.case.shortest.as_ref()?);
    if ladder[0] != history.root {
        ladder.reverse();
    }
    if history.expansions.is_empty() {
        return None;
    }
    let fewest = ladder.len() - 1;
    for (steps, &prime) in ladder[..fewest].iter().enumerate() {
        let name = cases.numeral(prime);
        let steps_left = fewest - steps;
        let last_g = history.last_expansion_of(prime).map(|index| history.expansions[index].g);
        let text = match last_g {
            Some(g) if g as usize == steps => continue,
            Some(g) => format!(
                "expanded {name} at {g} steps, before it had found the way there in {steps}, and \
                 did not expand it again."
            ),
            None => format!(
                "reached {name} in {} and never expanded it, though that prime lies on the \
                 shortest ladder, {steps_left} from {}.",
                counted(steps, "step"),
                history.goal_name(run)
            ),
        };
        return Some(PassedOver { prime, steps_left, text });
    }
    None
}

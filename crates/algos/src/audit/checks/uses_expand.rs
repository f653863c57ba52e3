//! Whether a solver's counts are complete.

use crate::audit::card::Card;
use crate::audit::cases::Cases;
use crate::audit::check::Check;
use crate::audit::finding::{Finding, View};
use crate::audit::run::Run;
use crate::audit::subject::Subject;
use crate::search::{Incomplete, Origin};
use crate::verdict::Verdict;

#[derive(Default)]
pub struct UsesExpand {
    /// The first sign that some of its work is hidden.
    evidence: Option<Finding>,
    /// Whether it failed the probe by giving no ladder, which any faulty search might do.
    found_no_way_round: bool,
}

impl UsesExpand {
    pub const fn hides_work(&self) -> bool {
        self.evidence.is_some()
    }

    pub fn observe(&mut self, run: &Run, card: &mut Card) {
        if let Some(why) = run.attempt.incomplete {
            self.evidence.get_or_insert_with(|| Finding {
                // A trace starts with an empty cache.
                view: View::Nothing,
                ..run.conduct(&format!("{why}."))
            });
        } else if run.attempt.ladder().is_some() {
            card.pass(Check::UsesExpand);
        }
    }

    /// Call it after the cases of a graph, since a cache would remember what the probe hides.
    pub fn probe(&mut self, subject: &Subject, cases: &Cases, card: &Card) {
        if self.hides_work() || !matches!(subject.solver.origin(), Origin::Outside { .. }) {
            return;
        }
        subject.watch.begin_case(card, None, Check::Runs);
        match subject.probe(cases.space) {
            Some(Incomplete::FoundNoWayRound) => self.found_no_way_round = true,
            Some(why) => self.evidence = Some(Finding::note(format!("{why}."))),
            None => {}
        }
    }

    /// Gives whether the counts are complete.
    pub fn finish(mut self, subject: &Subject, card: &mut Card) -> bool {
        let has_other_cause = card.has_failed(Check::Runs) || card.has_failed(Check::Valid);
        if self.found_no_way_round && !has_other_cause {
            self.evidence.get_or_insert(Finding::note(format!("{}.", Incomplete::FoundNoWayRound)));
        }
        let Some(mut finding) = self.evidence else { return true };
        finding.fact = format!("its counts are incomplete: {}", finding.fact);
        match subject.order {
            Some(_) => card.fail(Check::UsesExpand, Verdict::WrongOrder, || finding),
            None => card.warn(Check::UsesExpand, || finding),
        }
        false
    }
}

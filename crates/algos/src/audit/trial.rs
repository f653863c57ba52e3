//! The one loop of an audit. It runs the cases, and shows each search to the checks.

use std::sync::Arc;

use primepath_core::Space;

use super::card::{Card, Grade};
use super::cases::{Cases, Kind, MOST_KINDS, Pair, Sample};
use super::check::Check;
use super::checks::heuristic::{self, Breakdown};
use super::checks::textbook::{Textbook, is_wasteful};
use super::checks::uses_expand::UsesExpand;
use super::checks::{equal_ends, no_ladder, runs, shortest, valid};
use super::finding::Finding;
use super::order::Order;
use super::run::{Case, Ending, Run};
use super::subject::Subject;
use super::watchdog::Stages;
use crate::limits::Limit;

/// In expansions, so that the same cases are tried on every machine.
#[derive(Clone, Copy)]
pub struct Budget {
    /// For all the pairs of a small graph.
    pub small_graph: u64,
    /// For each other kind of case in each graph.
    pub kind: u64,
}

pub struct Trial<'a> {
    subject: Subject<'a>,
    sample: Sample,
    budget: Budget,
    card: Card,
    total_stages: usize,
    uses_expand: UsesExpand,
    textbook: Option<Textbook>,
    /// Whether it has given any answer for an ordinary pair. If not, a fault on a special one would
    /// only be the same fault again.
    has_answered: bool,
    /// Whether it has broken down at a limit on an ordinary pair. Each further one might cost the
    /// whole limit again.
    has_hit_a_limit: bool,
}

impl<'a> Trial<'a> {
    pub fn new(subject: Subject<'a>, sample: Sample, budget: Budget) -> Self {
        Self {
            card: Card::blank(subject.solver.name()),
            total_stages: 0,
            uses_expand: UsesExpand::default(),
            textbook: subject.order.map(Textbook::new),
            has_answered: false,
            has_hit_a_limit: false,
            subject,
            sample,
            budget,
        }
    }

    pub fn run(mut self, spaces: &[Space]) -> Card {
        let graphs = spaces.iter().copied().map_while(Cases::of);
        // With an admissible heuristic, our own search is right.
        let is_hosted = self.subject.solver.is_hosted();
        let needs_searches = !is_hosted || self.subject.order.is_some();
        let heuristic_stages = if self.wants_heuristic() { spaces.len() } else { 0 };
        let search_stages = if needs_searches { spaces.len() * MOST_KINDS } else { 0 };
        self.total_stages = heuristic_stages + search_stages;

        for (index, cases) in graphs.clone().enumerate() {
            if !self.wants_heuristic() {
                break;
            }
            self.begin_stage(index);
            if let Err(breakdown) =
                heuristic::observe(&self.subject, &cases, self.sample, &mut self.card)
            {
                self.give_up_heuristic(&cases, breakdown);
            }
        }
        if !needs_searches || is_hosted && self.subject.has_broken_heuristic {
            if self.card.cases > 0 {
                self.card.pass(Check::Runs);
            }
            return self.card;
        }

        for (index, cases) in graphs.clone().enumerate() {
            self.try_graph(&cases, heuristic_stages + index * MOST_KINDS);
            if self.card.is_aborted() {
                return self.card;
            }
        }
        self.infer_heuristic();
        self.cut_ends_off(graphs);
        self.finish()
    }

    fn begin_stage(&self, index: usize) {
        self.subject.watch.set_stages(Stages { done: index, total: self.total_stages });
    }

    /// A file may hold several searches, and its heuristic says nothing of one that has no h.
    fn wants_heuristic(&self) -> bool {
        self.subject.has_known_heuristic()
            && self.subject.order.is_none_or(Order::is_informed)
            && !self.card.has_failed(Check::Admissible)
    }

    fn give_up_heuristic(&mut self, cases: &Cases, breakdown: Breakdown) {
        breakdown.report(&self.subject, cases, &mut self.card);
        self.subject.has_broken_heuristic = true;
    }

    fn try_graph(&mut self, cases: &Cases, first_stage: usize) {
        for (index, (kind, pairs)) in cases.kinds(self.sample).into_iter().enumerate() {
            self.begin_stage(first_stage + index);
            let budget = match kind {
                Kind::Every => self.budget.small_graph,
                Kind::Random if self.sample.size.is_some() => u64::MAX,
                _ => self.budget.kind,
            };
            self.try_pairs(cases, kind, &pairs, budget);
        }
        if self.has_answered && self.wants(Check::Runs) {
            self.uses_expand.probe(&self.subject, cases, &self.card);
        }
    }

    /// Tries the pairs in turn, until one gets no answer or the `budget` is spent.
    fn try_pairs(&mut self, cases: &Cases, kind: Kind, pairs: &[Pair], mut budget: u64) {
        let ends = pairs.iter().map(|&(from, to)| (cases.prime(from), cases.prime(to)));
        self.subject.limits.planned_pairs = (kind == Kind::Every).then(|| ends.collect());
        let least = match &self.textbook {
            Some(textbook) if kind == Kind::Random => textbook.least_random_pairs(),
            _ => 1,
        };
        for (index, &pair) in pairs.iter().enumerate() {
            if budget == 0 && index >= least {
                if kind == Kind::Every {
                    self.note_short_budget(cases, index, pairs.len());
                }
                return;
            }
            let case = Case::new(cases, kind, pair);
            if self.wants(case.check()) {
                let Some(work) = self.try_case(case) else { return };
                budget = budget.saturating_sub(1 + work);
            } else if kind != Kind::Random || case.is_ordinary() {
                // Only among random pairs is a special one followed by ordinary ones.
                return;
            }
        }
    }

    fn note_short_budget(&mut self, cases: &Cases, tried: usize, all: usize) {
        let digits = cases.space.digits();
        let fact = format!(
            "its budget of expansions lasted for {tried} of the {all} pairs of {digits} digits."
        );
        self.card.note(Check::Runs, Finding::note(fact));
    }

    /// Whether to try another case whose breakdown would count against `check`.
    fn wants(&self, check: Check) -> bool {
        if self.card.is_aborted() {
            false
        } else if check == Check::Runs {
            !self.has_hit_a_limit
        } else {
            self.has_answered && !self.card.has_failed(check)
        }
    }

    /// Gives the work that it took, if the search gave an answer.
    fn try_case(&mut self, case: Case) -> Option<u64> {
        let cases = case.cases;
        let card = &mut self.card;
        self.subject.watch.begin_case(card, Some(case.query), case.check());
        let run = self.subject.search(case, is_wasteful(card));
        if let Ending::Broken(verdict) = run.ending
            && verdict.never_ran()
        {
            card.abort(verdict, never_ran(&run));
            return None;
        }
        card.cases += usize::from(run.ending == Ending::Right);

        let mut heuristic_error = None;
        match run.case.check() {
            Check::EqualEnds => equal_ends::observe(&run, card),
            Check::NoLadder => no_ladder::observe(&run, card),
            _ => {
                self.has_answered |= run.ending.is_answer();
                if let Ending::Broken(verdict) = run.ending {
                    self.has_hit_a_limit |= verdict.is_at_limit() || run.took_long;
                }
                runs::observe(&run, card);
                valid::observe(&run, card);
                shortest::observe(&run, card);
                self.uses_expand.observe(&run, card);
                if let Some(textbook) = &mut self.textbook
                    && !self.uses_expand.hides_work()
                {
                    heuristic_error = textbook.observe(&run, card).err();
                }
            }
        }
        // A guess at the work that it hid.
        let hidden = if self.uses_expand.hides_work() { cases.primes() / 2 } else { 0 };
        let work = run.ending.is_answer().then_some((run.expanded.len() + hidden) as u64);
        if let Some(error) = heuristic_error {
            self.give_up_heuristic(cases, Breakdown { pair: run.case.pair, error });
        }
        work
    }

    /// Clears up the order of an A\* whose heuristic is neither declared nor the Hamming distance.
    fn infer_heuristic(&mut self) {
        let Some(textbook) = &self.textbook else { return };
        let Some((cases, sets)) = textbook.order.pairs_to_infer_from(self.sample.seed) else {
            return;
        };
        for (index, pairs) in sets.iter().enumerate() {
            if self.card.has_failed(Check::Order) || self.uses_expand.hides_work() {
                return;
            }
            let budget = if index == 0 { self.budget.kind * 2 } else { self.budget.kind / 4 };
            self.try_pairs(&cases, Kind::SameGoal, pairs, budget);
            if let Some(textbook) = &mut self.textbook {
                textbook.order.infer(&cases, &mut self.card);
            }
        }
    }

    /// Makes pairs with no ladder, if the graphs had none. All four-digit primes are connected.
    fn cut_ends_off(&mut self, graphs: impl Iterator<Item = Arc<Cases>>) {
        // A search that does not rely on `expand` would not notice.
        if self.card[Check::NoLadder].grade != Grade::Untested || self.uses_expand.hides_work() {
            return;
        }
        for cases in graphs {
            if let Some(pair) = cases.pair_to_cut_off() {
                self.try_pairs(&cases, Kind::TargetCutOff, &[pair], self.budget.kind);
                if self.card[Check::NoLadder].grade == Grade::Pass {
                    self.try_pairs(&cases, Kind::StartCutOff, &[pair], self.budget.kind);
                }
                return;
            }
        }
    }

    fn finish(self) -> Card {
        let Self { subject, mut card, uses_expand, textbook, .. } = self;
        if card.is_aborted() {
            return card;
        }
        let has_complete_counts = uses_expand.finish(&subject, &mut card);
        if !has_complete_counts || card.has_fault_of_old_state() {
            // Its expansions do not show what it would do by itself.
            for check in Textbook::CHECKS {
                card.withdraw(check, None);
            }
        } else if let Some(textbook) = textbook {
            textbook.finish(&mut card);
        }
        if subject.order.is_some_and(Order::is_informed) && !subject.has_known_heuristic() {
            card.note(Check::Admissible, Finding::note("it declares no heuristic."));
        }
        card
    }
}

/// Why the solver could not be built or tested. No pair is to blame for that.
fn never_ran(run: &Run) -> Finding {
    match &run.attempt.answer {
        Err(bug) => Finding::note(format!("it {}", bug.complaint)).with_hint(bug.hint.clone()),
        Ok(_) => Finding::note(Limit::Cancelled.to_string()),
    }
}

//! Whether a search takes each prime, the first time, in the required order.

use std::mem;
use std::sync::Arc;

use primepath_core::Space;

use super::dropped_way::dropped_way;
use super::inference;
use crate::audit::card::{Card, Grade};
use crate::audit::cases::{Cases, Kind, NEAR, Pair};
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::history::History;
use crate::audit::order::Order;
use crate::audit::ranking::Ranking;
use crate::audit::run::Run;
use crate::verdict::Verdict;

/// A heuristic is inferred at this length, or as near to it as can be. Shorter primes show too few
/// mistakes, and longer ones cost too much.
const BEST_DIGITS: u32 = 4;

const AS_BFS: &str = "that of breadth-first search on every pair";

#[derive(Default)]
pub struct OrderCheck {
    /// Whether some search went in an order that breadth-first search could not have taken.
    is_guided: bool,
    /// Whether some ladder was long enough for a heuristic to make a difference.
    has_long_ladder: bool,
    /// In each graph, the first search of an A\* with no declared heuristic that the Hamming
    /// distance does not explain.
    doubts: Vec<Doubt>,
    /// The searches from which its heuristic is being inferred.
    evidence: Vec<History>,
    has_inferred: bool,
}

struct Doubt {
    space: Space,
    pair: Pair,
    goal: u32,
    finding: Finding,
}

impl OrderCheck {
    pub fn observe(&mut self, run: &Run, ranking: &Ranking, card: &mut Card) {
        if card.has_failed(Check::Order) {
            return;
        }
        let history = ranking.history;
        self.has_long_ladder |= run.case.shortest.as_ref().is_some_and(|it| it.steps() >= NEAR);
        if ranking.order.is_informed() && !self.is_guided {
            self.is_guided = Ranking::by_steps(history).first_breach().is_some();
        }
        if history.expansions.len() > 1 {
            card.pass(Check::Order);
        }

        let space = run.case.cases.space;
        let is_a_guess = ranking.order == Order::AStar && !run.subject.has_known_heuristic();
        if !self.doubts.iter().any(|doubt| doubt.space == space)
            && let Some(finding) = breach(run, ranking)
        {
            if is_a_guess {
                self.doubts.push(Doubt { space, pair: run.case.pair, goal: history.goal, finding });
            } else {
                card.fail(Check::Order, Verdict::WrongOrder, || finding);
            }
        }
        if let Some(prime) = history.stray {
            card.fail(Check::Order, Verdict::WrongOrder, || stray(run, history, prime));
        }
    }

    /// Keeps a search for [`infer`](Self::infer), if it was made for that.
    pub fn keep(&mut self, run: &Run, history: History) {
        if run.case.kind == Kind::SameGoal {
            self.evidence.push(history);
        }
    }

    /// The graph and the sets of pairs that could clear up a doubt, if there is one. Search each
    /// set, and then call [`infer`](Self::infer).
    pub fn pairs_to_infer_from(&self, seed: u64) -> Option<(Arc<Cases>, Vec<Vec<Pair>>)> {
        // Breadth-first search is explained by h = 0.
        if !self.is_guided {
            return None;
        }
        let doubt = self.doubts.iter().min_by_key(|it| it.space.digits().abs_diff(BEST_DIGITS))?;
        let cases = Cases::of(doubt.space)?;
        let sets = inference::pairs_by_goal(&cases, doubt.pair, doubt.goal, seed);
        Some((cases, sets))
    }

    pub fn infer(&mut self, cases: &Cases, card: &mut Card) {
        let mut histories = mem::take(&mut self.evidence);
        let Some(goal) = histories.first().map(|history| history.goal) else { return };
        self.has_inferred = true;
        // A search may choose its direction for each pair.
        histories.retain(|history| history.goal == goal);
        if !inference::is_explained(cases, goal, &histories) {
            let goal = cases.numeral(goal);
            let reason = format!(
                "No other admissible heuristic would do: none explains all its searches toward {goal}."
            );
            self.confirm_doubt(&reason, card);
        }
    }

    pub fn finish(self, order: Order, card: &mut Card) {
        if card.has_failed(Check::Order) {
            return;
        }
        if self.doubts.is_empty() {
            let is_tried = self.has_long_ladder && card[Check::Order].grade == Grade::Pass;
            if order.is_informed() && is_tried && !self.is_guided {
                let fact = format!("its heuristic makes no difference: its order was {AS_BFS}.");
                card.warn(Check::Order, || Finding::note(fact));
            }
        } else if !self.is_guided {
            let reason =
                format!("Its order was {AS_BFS}. A heuristic as weak as that must be declared.");
            self.confirm_doubt(&reason, card);
        } else if self.has_inferred {
            let fact = "its heuristic is not the Hamming distance, but some admissible one explains \
                        its order.";
            card.note(Check::Order, Finding::note(fact));
        } else {
            let why = "its heuristic is not the Hamming distance, and another fault kept it from \
                       being inferred.";
            card.withdraw(Check::Order, Some(Finding::note(why)));
        }
    }

    fn confirm_doubt(&self, reason: &str, card: &mut Card) {
        let mut finding = self.doubts[0].finding.clone();
        finding.fact += &format!("\n{reason}");
        card.fail(Check::Order, Verdict::WrongOrder, || finding);
    }
}

fn breach(run: &Run, ranking: &Ranking) -> Option<Finding> {
    let breach = ranking.first_breach()?;
    let cases = run.case.cases;
    let order = ranking.order;
    let mut fact = format!("it did not go by {order}: {}.", ranking.describe(breach, cases));
    if order.is_informed() && run.subject.has_known_heuristic() {
        fact += " Here h is its own heuristic.";
    } else if order.is_informed() {
        fact += " Here h is the Hamming distance.";
    }
    let mut finding = run.conduct(&fact);
    if order == Order::AStar {
        finding.hints.extend(dropped_way(run, ranking, breach.better.prime, breach.index));
    }
    Some(finding)
}

fn stray(run: &Run, history: &History, prime: u32) -> Finding {
    let why = if prime == history.goal {
        "though it had begun at the other end"
    } else {
        "which was not open"
    };
    let number = history.expansions.len() + 1;
    run.conduct(&format!("at expansion {number} it took {}, {why}.", run.case.cases.numeral(prime)))
}

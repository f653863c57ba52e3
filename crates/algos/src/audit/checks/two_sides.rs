//! Whether a search from both ends uses both, and stops when they meet.
//!
//! Once the sides have met they cannot be told apart, so this goes by counts on the random pairs.

use primepath_core::Query;

use crate::audit::card::Card;
use crate::audit::cases::{Kind, NEAR};
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::history::History;
use crate::audit::run::Run;
use crate::limits::Options;
use crate::search::Solver;
use crate::verdict::Verdict;

/// The counts are judged only over at least so many pairs.
const LEAST_PAIRS: usize = 10;
/// A random pair may have equal ends or no ladder, and then it has no counts.
pub const PAIRS_TO_TRY: usize = LEAST_PAIRS + 2;
/// On those pairs the built-in `bfs` must make more than so many times the expansions of `bidir`.
const LEAST_SAVING: usize = 4;
/// The lesser side must make one in so many of the expansions before the meeting.
const LESSER_SHARE: usize = 10;

#[derive(Default)]
pub struct TwoSides {
    /// The most expansions that both sides have made on one pair, and the most steps of any pair.
    most_by_both: usize,
    most_steps: usize,
    /// Each of these is about the first pair that would show its fault.
    one_sided: Option<Finding>,
    lopsided: Option<Finding>,
    costly: Option<Finding>,
    random_pairs: usize,
    totals: Counts,
}

/// Expansions.
#[derive(Default)]
struct Counts {
    all: usize,
    before_meeting: usize,
    lesser_side: usize,
    by_bfs: usize,
    by_bidir: usize,
}

impl Counts {
    const fn is_lopsided(&self) -> bool {
        self.lesser_side * LESSER_SHARE < self.before_meeting
    }

    const fn is_costly(&self) -> bool {
        self.all >= self.by_bfs
    }
}

impl TwoSides {
    pub fn observe(&mut self, run: &Run, history: &History) {
        // A search that never met has no count to compare.
        if history.meeting.is_none() {
            return;
        }
        let steps = run.case.shortest.as_ref().map_or(0, |ladder| ladder.steps());
        self.most_by_both = self.most_by_both.max(history.lesser_side());
        self.most_steps = self.most_steps.max(steps);
        if steps >= NEAR && self.one_sided.is_none() {
            let fact = "it worked from one end only, here and on every other pair.";
            self.one_sided = Some(run.conduct(fact));
        }
        if run.case.kind == Kind::Random {
            self.count(run, history);
        }
    }

    fn count(&mut self, run: &Run, history: &History) {
        let counts = Counts {
            all: run.expanded.len(),
            before_meeting: history.expansions.len(),
            lesser_side: history.lesser_side(),
            by_bfs: expansions_by("bfs", &run.case.query),
            by_bidir: expansions_by("bidir", &run.case.query),
        };
        if counts.is_lopsided() && self.lopsided.is_none() {
            self.lopsided = Some(run.conduct(&format!(
                "one side made only {} of the {} expansions before the sides met.",
                counts.lesser_side, counts.before_meeting
            )));
        }
        if counts.is_costly() && self.costly.is_none() {
            self.costly = Some(run.conduct(&format!(
                "its sides met at expansion {}, but it made {} expansions. Breadth-first search \
                 from one end makes {}.",
                counts.before_meeting, counts.all, counts.by_bfs
            )));
        }
        self.random_pairs += 1;
        self.totals.all += counts.all;
        self.totals.before_meeting += counts.before_meeting;
        self.totals.lesser_side += counts.lesser_side;
        self.totals.by_bfs += counts.by_bfs;
        self.totals.by_bidir += counts.by_bidir;
    }

    pub fn finish(self, card: &mut Card) {
        let pairs = self.random_pairs;
        let can_tell =
            pairs >= LEAST_PAIRS && self.totals.by_bidir * LEAST_SAVING < self.totals.by_bfs;
        // A look at the far end is not yet a second side, but a short ladder may need no more.
        let has_two_sides = self.most_by_both > usize::from(self.most_steps > NEAR);
        if !has_two_sides && let Some(finding) = self.one_sided {
            card.fail(Check::Order, Verdict::WrongOrder, || finding);
        }
        if !can_tell {
            return;
        }
        let Counts { all, before_meeting, lesser_side, by_bfs, .. } = self.totals;
        if self.totals.is_lopsided()
            && let Some(mut finding) = self.lopsided
        {
            finding.fact += &format!(
                "\nOver {pairs} random pairs the lesser side made {lesser_side} of \
                 {before_meeting}, and it must make a tenth."
            );
            card.fail(Check::Order, Verdict::WrongOrder, || finding);
        }
        card.pass(Check::Stops);
        if self.totals.is_costly()
            && let Some(mut finding) = self.costly
        {
            finding.fact += &format!(
                "\nOver {pairs} random pairs it made {all}, and must make fewer than that \
                 search's {by_bfs}."
            );
            card.fail(Check::Stops, Verdict::Wasteful, || finding);
        }
    }
}

fn expansions_by(name: &str, query: &Query) -> usize {
    let solver = Solver::named(name).expect("it is built in");
    solver.solve(query, &Options::new()).map_or(0, |outcome| outcome.stats.expanded as usize)
}

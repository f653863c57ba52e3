//! Whether some admissible heuristic makes a search A\*, when its own cannot be seen.
//!
//! Each first expansion of u, while v was open, says that g(u) + h(u) ≤ g(v) + h(v). For searches
//! toward one goal these are difference constraints on h. Begin with the greatest admissible h, the
//! true steps, and lower it just enough wherever a constraint is broken. That ends either in a
//! solution, or in a negative value, which shows that there is none.
//!
//! The constraints hold for any A\* whose h depends only on the prime and the goal.

use crate::audit::cases::{Cases, Pair, Sample};
use crate::audit::history::{History, Occasion};
use crate::audit::open_list::OpenList;
use crate::audit::ranking::Ranking;
use crate::graph::adjacency_bfs::steps_from;

/// A dropped shorter way shows toward few goals, and only from many starts. So the goal where the
/// Hamming distance failed gets the most.
const STARTS_FOR_FIRST_GOAL: usize = 200;
const OTHER_GOALS: usize = 8;
const STARTS_FOR_OTHER_GOAL: usize = 30;

/// Sets of pairs whose searches share a goal. The first begins with `pair`, whose search went
/// toward `goal`.
pub fn pairs_by_goal(cases: &Cases, pair: Pair, goal: u32, seed: u64) -> Vec<Vec<Pair>> {
    // A search from the target heads for the start.
    let is_forward = goal == pair.1;
    let toward = |goal: u32, root: u32| if is_forward { (root, goal) } else { (goal, root) };
    let count = STARTS_FOR_FIRST_GOAL + OTHER_GOALS * STARTS_FOR_OTHER_GOAL;
    let random = cases.random(Sample { size: None, seed }, count);
    let (first, others) = random.split_at(STARTS_FOR_FIRST_GOAL);

    let mut sets = vec![vec![pair]];
    sets[0].extend(first.iter().map(|&(root, _)| toward(goal, root)));
    for chunk in others.chunks(STARTS_FOR_OTHER_GOAL) {
        let (_, goal) = chunk[0];
        sets.push(chunk.iter().map(|&(root, _)| toward(goal, root)).collect());
    }
    sets
}

/// Whether some admissible heuristic explains all these searches, which head for `goal`.
pub fn is_explained(cases: &Cases, goal: u32, histories: &[History]) -> bool {
    let mut h: Vec<f64> = steps_from(&cases.table, goal).into_iter().map(f64::from).collect();
    loop {
        let before = h.clone();
        for history in histories {
            if !lower(&mut h, history) {
                return false;
            }
        }
        if h == before {
            return true;
        }
    }
}

/// Lowers `h` where this search took a prime out of turn. Gives `false` if it would be negative.
fn lower(h: &mut [f64], history: &History) -> bool {
    let mut open = OpenList::new(history);
    for expansion in Ranking::by_steps(history).until_overrun() {
        if let Some(rival) = open.take(expansion)
            && expansion.occasion == Occasion::First
        {
            let most = rival.priority - f64::from(expansion.g);
            if most < 0.0 {
                return false;
            }
            let value = &mut h[expansion.prime as usize];
            *value = value.min(most);
        }
        open.add_reached(expansion, |prime, g| f64::from(g) + h[prime as usize]);
    }
    true
}

//! Searches as students write them, each with a choice of mistakes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::sync::LazyLock;

use primepath_algos::Direction::{Backward, Forward};
use primepath_algos::heuristic::HeuristicFn;
use primepath_algos::{Graph, Meter, Parents, SearchResult, Solver, Space};

use crate::space;

pub type Guess = fn(u64, u64) -> f64;

pub fn hamming(a: u64, b: u64) -> f64 {
    static SIX_DIGITS: LazyLock<Space> = LazyLock::new(|| space(10, 6, true));
    SIX_DIGITS.hamming(a, b).into()
}

/// Admissible, but not consistent.
pub fn patchy(prime: u64, target: u64) -> f64 {
    if prime % 4 == 1 { hamming(prime, target) } else { 0.0 }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Habit {
    Textbook,
    TestsGoalEarly,
    StartsAtTarget,
    ExpandsStaleEntries,
    LeavesStartUnmarked,
    QueuesEqualWays,
    ExpandsTwice,
    NeverLowers,
    NeverReopens,
    HasNoGoalTest,
    /// Its priority is h alone.
    Greedy,
    /// Its priority is that of the parent, plus 1, plus h.
    SumsPriorities,
    UsesParentsEstimate,
    /// Its heap goes by the ladder, as when the priority comes second in each entry.
    OrdersByLadder,
}

/// A\*, with a habit.
#[derive(Clone, Copy)]
pub struct AStar {
    pub h: Guess,
    pub habit: Habit,
    /// Ties are broken by a hash of this.
    pub seed: u64,
}

impl AStar {
    pub fn with(habit: Habit) -> Self {
        Self { h: hamming, habit, seed: 0 }
    }

    pub fn by(h: Guess) -> Self {
        Self { h, ..Self::with(Habit::Textbook) }
    }

    pub fn undeclared(self) -> Solver {
        Solver::from_closure("mine", "", move |graph, from, to, meter| {
            if self.habit != Habit::StartsAtTarget {
                return self.search(graph, from, to, meter);
            }
            let ladder = self.search(graph, to, from, meter)?;
            Ok(ladder.map(|ladder| ladder.into_iter().rev().collect()))
        })
    }

    pub fn declared(self) -> Solver {
        self.undeclared().with_heuristic(HeuristicFn::new(self.h))
    }

    fn search(self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let habit = self.habit;
        let mut steps = HashMap::new();
        if habit != Habit::LeavesStartUnmarked {
            steps.insert(from, 0);
        }
        let mut closed = HashSet::new();
        let mut best = None;
        let mut open = BinaryHeap::from([Reverse((0, 0, vec![from]))]);
        while let Some(Reverse((f, _, ladder))) = open.pop() {
            let g = ladder.len() - 1;
            let prime = ladder[g];
            if prime == to && best.is_none() {
                best = Some(ladder.clone());
                if habit != Habit::HasNoGoalTest {
                    break;
                }
            }
            let is_stale = steps.get(&prime).is_some_and(|&known| g > known);
            let is_closed = !closed.insert(prime);
            let is_skipped = match habit {
                Habit::ExpandsStaleEntries => false,
                Habit::NeverReopens | Habit::OrdersByLadder => is_closed,
                _ => is_stale,
            };
            if is_skipped {
                continue;
            }
            if habit == Habit::ExpandsTwice {
                meter.expand(graph, prime, Forward)?;
            }
            for &next in meter.expand(graph, prime, Forward)?.iter() {
                let longer = [&ladder[..], &[next]].concat();
                if next == to && habit == Habit::TestsGoalEarly {
                    return Ok(Some(longer));
                }
                let is_queued = match (steps.get(&next), habit) {
                    (None, _) => true,
                    (Some(_), Habit::OrdersByLadder) => !closed.contains(&next),
                    (Some(_), Habit::NeverLowers) => false,
                    (Some(&known), Habit::QueuesEqualWays) => g < known,
                    (Some(&known), _) => g + 1 < known,
                };
                if is_queued {
                    steps.insert(next, g + 1);
                    let f = self.priority(f64::from_bits(f), &longer, to);
                    let tie = (next + self.seed).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                    let tie = if habit == Habit::OrdersByLadder { 0 } else { tie };
                    open.push(Reverse((f.to_bits(), tie, longer)));
                }
            }
        }
        Ok(best)
    }

    fn priority(self, parents_priority: f64, ladder: &[u64], to: u64) -> f64 {
        let g = ladder.len() - 1;
        let h = (self.h)(ladder[g], to);
        match self.habit {
            Habit::Greedy => h,
            Habit::SumsPriorities => parents_priority + 1.0 + h,
            Habit::UsesParentsEstimate => g as f64 + (self.h)(ladder[g - 1], to),
            Habit::OrdersByLadder => 0.0,
            _ => g as f64 + h,
        }
    }
}

/// Breadth-first search. `push` adds to its queue, and `if_empty` is called when that runs out.
pub fn bfs_with(
    (graph, from, to, meter): (&Graph, u64, u64, &mut Meter),
    push: fn(&mut VecDeque<u64>, u64),
    if_empty: impl Fn(&mut VecDeque<u64>),
) -> SearchResult {
    let mut parents = Parents::new(from);
    let mut queue = VecDeque::from([from]);
    while !parents.contains(to) {
        if queue.is_empty() {
            if_empty(&mut queue);
        }
        let Some(prime) = queue.pop_front() else { break };
        for &next in meter.expand(graph, prime, Forward)?.iter() {
            if parents.discover(next, prime) {
                push(&mut queue, next);
            }
        }
    }
    Ok(parents.ladder_to(to))
}

/// When a search from both ends stops.
#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    First,
    /// Only when the side from the start has found the target.
    Never,
}

/// Changes sides after each prime. An `h` of 1 makes it two-sided A\*.
pub fn two_sided(h: u32, meeting: Meeting) -> Solver {
    Solver::from_closure("mine", "", move |graph, from, to, meter| {
        let ends = [from, to];
        let mut parents = ends.map(Parents::new);
        let mut open = ends.map(|end| BinaryHeap::from([Reverse((0, 0, 0, end))]));
        let mut middle = (from == to).then_some(from);
        let mut pushes = 0;
        for side in [0, 1].into_iter().cycle() {
            let (None, Some(Reverse((_, _, g, prime)))) = (middle, open[side].pop()) else { break };
            for &next in meter.expand(graph, prime, [Forward, Backward][side])?.iter() {
                if parents[side].discover(next, prime) {
                    let f = g + 1 + h * graph.space().hamming(next, ends[1 - side]);
                    pushes += 1;
                    open[side].push(Reverse((f, pushes, g + 1, next)));
                    let is_meeting = match meeting {
                        Meeting::First => parents[1 - side].contains(next),
                        Meeting::Never => next == to,
                    };
                    middle = middle.or(is_meeting.then_some(next));
                }
            }
        }
        Ok(middle.and_then(|middle| joined(middle, &parents)))
    })
}

fn joined(middle: u64, [forward, backward]: &[Parents; 2]) -> Option<Vec<u64>> {
    let mut ladder = forward.ladder_to(middle)?;
    ladder.extend(backward.ladder_to(middle)?.into_iter().rev().skip(1));
    Some(ladder)
}

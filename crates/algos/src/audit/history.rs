//! What a search knew at each of its expansions, worked out from the primes that it expanded.
//!
//! Primes are indices in the table of their graph. The *root* is the end at which the search began,
//! and the *goal* is the other.

use super::cases::Cases;
use super::run::Run;
use crate::graph::adjacency_bfs::UNREACHED;

pub struct History {
    /// How many primes the graph has.
    pub primes: usize,
    pub root: u32,
    pub goal: u32,
    /// They end before a `stray`. Those of a two-sided search end with the `meeting`, as its sides
    /// cannot be told apart after that.
    pub expansions: Vec<Expanded>,
    /// The index of the first expansion that found the goal, or a prime of the other side.
    pub meeting: Option<usize>,
    /// A prime that it expanded though it had not found it.
    pub stray: Option<u32>,
    /// Whether a shorter way to a prime replaces the one that it has.
    takes_shorter_ways: bool,
}

pub struct Expanded {
    pub prime: u32,
    /// 0 for the root's side, and 1 for the goal's.
    pub side: usize,
    /// The fewest steps to it that were known then.
    pub g: u32,
    pub occasion: Occasion,
    /// The neighbours to which this was the first way, or a shorter one.
    pub reached: Vec<u32>,
}

/// Why a prime might have been expanded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    First,
    /// A shorter way to it has been found since its last expansion.
    Reopened,
    /// It had been queued for a longer way too, and that entry was still in the open list.
    Stale,
    /// There was no cause.
    Repeat,
}

#[derive(Clone, Copy)]
struct Node {
    side: usize,
    g: u32,
    /// The ways to it that were shorter than any before, less its expansions.
    entries: u32,
    /// Its g at its last expansion.
    expanded_at: Option<u32>,
}

impl Node {
    const UNSEEN: Self = Self { side: 0, g: UNREACHED, entries: 0, expanded_at: None };

    fn expand(&mut self) -> Occasion {
        let occasion = match self.expanded_at {
            None => Occasion::First,
            Some(earlier) if self.g < earlier => Occasion::Reopened,
            Some(_) if self.entries > 0 => Occasion::Stale,
            Some(_) => Occasion::Repeat,
        };
        self.entries = self.entries.saturating_sub(1);
        self.expanded_at = Some(self.g);
        occasion
    }
}

impl History {
    /// Takes the search to work from one end. The goal is then found like any other prime.
    pub fn one_sided(run: &Run) -> Self {
        Self::empty(run).follow_one_side(run)
    }

    /// The same for a search that makes the mistake of keeping its first way to each prime.
    pub fn keeping_first_ways(run: &Run) -> Self {
        Self { takes_shorter_ways: false, ..Self::empty(run) }.follow_one_side(run)
    }

    fn follow_one_side(mut self, run: &Run) -> Self {
        let mut nodes = self.nodes();
        for &prime in &run.expanded {
            self.expand(run.case.cases, &mut nodes, prime);
            if self.stray.is_some() {
                break;
            }
        }
        self
    }

    /// Takes the search to work from both ends.
    pub fn two_sided(run: &Run) -> Self {
        let mut history = Self::empty(run);
        let mut nodes = history.nodes();
        nodes[history.goal as usize] = Node { side: 1, ..nodes[history.root as usize] };
        for &prime in &run.expanded {
            history.expand(run.case.cases, &mut nodes, prime);
            if history.stray.is_some() || history.meeting.is_some() {
                break;
            }
        }
        history
    }

    fn empty(run: &Run) -> Self {
        let cases = run.case.cases;
        let (from, to) = run.case.pair;
        let is_backward = run.expanded.first() == Some(&cases.prime(to));
        Self {
            primes: cases.primes(),
            root: if is_backward { to } else { from },
            goal: if is_backward { from } else { to },
            expansions: Vec::new(),
            meeting: None,
            stray: None,
            takes_shorter_ways: true,
        }
    }

    /// What is known of each prime before the first expansion.
    fn nodes(&self) -> Vec<Node> {
        let mut nodes = vec![Node::UNSEEN; self.primes];
        nodes[self.root as usize] = Node { g: 0, entries: 1, ..Node::UNSEEN };
        nodes
    }

    fn expand(&mut self, cases: &Cases, nodes: &mut [Node], prime: u64) {
        // A Rust solver can hand its meter any number.
        let Some(prime) = cases.table.index_of(prime) else { return };
        let Node { side, g, .. } = nodes[prime as usize];
        if g == UNREACHED {
            self.stray = Some(prime);
            return;
        }
        let occasion = nodes[prime as usize].expand();
        let mut reached = Vec::new();
        for &next in cases.table.neighbours(prime) {
            let node = &mut nodes[next as usize];
            let is_of_other_side = node.g != UNREACHED && node.side != side;
            if is_of_other_side || next == self.goal && side == 0 {
                self.meeting.get_or_insert(self.expansions.len());
            }
            let is_better = node.g == UNREACHED || self.takes_shorter_ways && g + 1 < node.g;
            if is_better && !is_of_other_side {
                *node = Node { side, g: g + 1, entries: node.entries + 1, ..*node };
                reached.push(next);
            }
        }
        self.expansions.push(Expanded { prime, side, g, occasion, reached });
    }

    /// How many expansions the side with fewer has made.
    pub fn lesser_side(&self) -> usize {
        let from_goal = self.expansions.iter().filter(|expansion| expansion.side == 1).count();
        from_goal.min(self.expansions.len() - from_goal)
    }

    /// The root, the goal, and each prime that the search found.
    pub fn seen(&self) -> Vec<u32> {
        let mut seen = vec![self.root, self.goal];
        for expansion in &self.expansions {
            seen.extend(&expansion.reached);
        }
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    /// The ways to `prime` that the first `count` expansions found, each shorter than the last.
    pub fn ways_to(&self, prime: u32, count: usize) -> Vec<Way> {
        let mut ways = Vec::new();
        for (index, expansion) in self.expansions[..count].iter().enumerate() {
            if expansion.reached.contains(&prime) {
                ways.push(Way { found_by: index + 1, steps: expansion.g + 1 });
            }
        }
        ways
    }

    /// The index of the last expansion of `prime`.
    pub fn last_expansion_of(&self, prime: u32) -> Option<usize> {
        self.expansions.iter().rposition(|expansion| expansion.prime == prime)
    }

    /// What the user calls the goal.
    pub fn goal_name(&self, run: &Run) -> &'static str {
        if self.goal == run.case.pair.1 { "the target" } else { "the start" }
    }
}

/// A way from the root to some prime.
#[derive(Clone, Copy)]
pub struct Way {
    /// The expansion that found it, counted from 1 as in a trace.
    pub found_by: usize,
    pub steps: u32,
}

//! All that a picture shows.

use primepath_algos::search::Attempt;
use primepath_algos::survey::Position;
use primepath_algos::{Graph, Query, Space};

use super::{replay, still};

/// Some searches of one pair, which has a ladder in a graph of up to 6 digits.
pub struct Scene {
    /// The pair.
    pub query: Query,
    /// Where each prime lies that the pair's ends can reach.
    pub positions: Vec<Position>,
    /// The lower bound on the expansions for this pair, if it is known.
    pub floor: Option<u64>,
    /// One for each solver.
    pub attempts: Vec<Attempt>,
}

/// The most bytes that drawing takes.
struct Cost {
    /// For each prime of the graph.
    per_prime: u64,
    /// For each of them in each panel.
    per_prime_in_panel: u64,
    /// For each expansion of a search beyond the number of primes.
    per_repeat: u64,
}

const HTML_COST: Cost = Cost { per_prime: 480, per_prime_in_panel: 64, per_repeat: 560 };
const SVG_COST: Cost = Cost { per_prime: 200, per_prime_in_panel: 16, per_repeat: 0 };

impl Scene {
    /// A page that replays the searches, and shows the `command` that made it.
    pub fn html(&self, command: &str) -> String {
        replay::html(self, command)
    }

    /// A panel for each search, as it ended.
    pub fn svg(&self) -> String {
        still::svg(self)
    }

    /// The most memory that [`html`](Self::html) takes.
    pub fn bytes_for_html(&self) -> u64 {
        self.bytes(&HTML_COST)
    }

    /// The most memory that [`svg`](Self::svg) takes.
    pub fn bytes_for_svg(&self) -> u64 {
        self.bytes(&SVG_COST)
    }

    pub(super) fn space(&self) -> Space {
        self.query.space().expect("the pair has a ladder")
    }

    fn bytes(&self, cost: &Cost) -> u64 {
        let primes = Graph::new(self.space()).primes().count() as u64;
        let mut bytes = primes * cost.per_prime;
        for attempt in &self.attempts {
            let repeats = (attempt.trace.iter().len() as u64).saturating_sub(primes);
            bytes += primes * cost.per_prime_in_panel + repeats * cost.per_repeat;
        }
        bytes
    }
}

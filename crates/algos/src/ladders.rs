//! Every shortest ladder between two primes.

use std::cmp::Reverse;

use primepath_core::{Graph, Ladder, Query, Space};
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::limits::memory::mixed_bytes;
use crate::limits::{Budget, Limit, Options};
use crate::search::{Bug, Meter, Reason, reason};
use crate::solvers::bae;

/// All the shortest ladders of a query, held as the steps that they are made of. So they can be
/// counted without listing them, and listed one at a time.
///
/// ```
/// use primepath_algos::{Options, Query, Rules, ShortestLadders};
///
/// let query = Query::new(Rules::DECIMAL, 1033, 8179)?;
/// let ladders = ShortestLadders::find(&query, &Options::new())?;
/// assert_eq!(ladders.count(), 7);
/// for ladder in ladders.iter() {
///     assert_eq!(ladder?.steps(), 6);
/// }
/// # Ok::<(), primepath_algos::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShortestLadders {
    query: Query,
    reason: Option<Reason>,
    /// The primes that lie on some shortest ladder.
    rungs: FxHashMap<u64, Rung>,
}

#[derive(Clone, Debug)]
struct Rung {
    /// The primes that can follow, in order.
    next: Vec<u64>,
    /// The ways from here to the target.
    ways: u128,
}

impl ShortestLadders {
    /// Finds them all. This takes more time and memory than finding one.
    ///
    /// # Errors
    /// [`Error::Limit`] if time or memory runs out.
    pub fn find(query: &Query, options: &Options) -> Result<Self, Error> {
        let none =
            |reason| Self { query: *query, reason: Some(reason), rungs: FxHashMap::default() };
        let graph = match reason::searchable(query) {
            Ok(space) => Graph::new(space),
            Err(reason) => return Ok(none(reason)),
        };
        let mut meter = Meter::start(options, 0, None);
        let depths = bae::rungs(&graph, query.from().value(), query.to().value(), &mut meter)?;
        if depths.is_empty() {
            return Ok(none(reason::after_search(&graph, query)));
        }
        Ok(Self {
            query: *query,
            reason: None,
            rungs: link(graph.space(), &depths, &meter.budget)?,
        })
    }

    /// How many there are.
    pub fn count(&self) -> u128 {
        self.rungs.get(&self.query.from().value()).map_or(0, |rung| rung.ways)
    }

    /// Why there are none, if so.
    pub const fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }

    /// Lists them in order of their primes. Each passes the verifier, or is a [`Bug`].
    pub fn iter(&self) -> impl Iterator<Item = Result<Ladder, Bug>> {
        (0..self.count()).filter_map(|rank| {
            let ladder = Ladder::new(self.query.space()?, self.primes_of(rank));
            Some(ladder.map_err(|fault| {
                Bug::new(&self.query, format!("a listed ladder failed the verifier: {fault}"))
            }))
        })
    }

    /// The ladder that has `rank` others before it.
    fn primes_of(&self, mut rank: u128) -> Vec<u64> {
        let follow = |prime: &u64| {
            for next in &self.rungs[prime].next {
                if rank < self.rungs[next].ways {
                    return Some(*next);
                }
                rank -= self.rungs[next].ways;
            }
            None
        };
        std::iter::successors(Some(self.query.from().value()), follow).collect()
    }
}

/// Joins the primes of the shortest ladders, from the target back, and counts the ways.
fn link(space: Space, depths: &bae::Rungs, budget: &Budget) -> Result<FxHashMap<u64, Rung>, Limit> {
    let mut primes: Vec<(u64, u32)> =
        depths.iter().map(|(&prime, &depth)| (prime, depth)).collect();
    primes.sort_unstable_by_key(|&(_, depth)| Reverse(depth));
    let mut rungs: FxHashMap<u64, Rung> = FxHashMap::default();
    let mut bytes =
        mixed_bytes(primes.len(), size_of::<(u64, Rung)>() + 2 * size_of::<(u64, u32)>());
    for (prime, depth) in primes {
        // The target comes first.
        let mut rung = Rung { next: Vec::new(), ways: rungs.is_empty().into() };
        space.for_each_change(prime, |change| {
            if depths.get(&change.result) == Some(&(depth + 1)) {
                rung.next.push(change.result);
                rung.ways = rung.ways.saturating_add(rungs[&change.result].ways);
            }
        });
        rung.next.sort_unstable();
        bytes += (rung.next.capacity() * size_of::<u64>()) as u64;
        budget.check_time()?;
        budget.check_memory(bytes)?;
        rungs.insert(prime, rung);
    }
    Ok(rungs)
}

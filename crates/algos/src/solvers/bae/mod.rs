//! BAE* (also called DIBBS): a search from both ends in which each side uses the
//! [estimates](crate::estimate) to both.
//!
//! It asks in turn whether there is a ladder that wastes 0, 1, 2, … steps over the estimate between
//! the ends, and keeps all its work from one question to the next. Ladders that waste more may turn
//! up earlier, so the first meeting is often not the answer.
//!
//! | File | Idea |
//! | --- | --- |
//! | [`cells`] | Which primes to find next, and when a ladder is proved shortest. Start here. |
//! | [`search`](mod@search) | The loop that fills cells, on several threads. |
//! | [`expand`] | The inner loop, which puts the next four together. |
//! | [`moves`] | A prime's possible steps are a bit set, so that they are sifted all at once. |
//! | [`slopes`] | A step's cell is known before its primality, so only steps that are due get tested. |
//! | [`residues`] | Most candidates have a small factor, and tables strike them out together. |
//! | [`probable`] | One cheap test for the rest, many at a time. |
//! | [`side`] | A compact store, with a filter that answers most look-ups. |

mod cells;
mod expand;
mod moves;
mod probable;
mod residues;
mod search;
mod side;
mod slopes;

use primepath_core::Graph;

use self::expand::{Expander, Primality};
use self::search::Search;
use super::SearchResult;
use crate::cpu::Cpu;
use crate::meter::Meter;

pub(super) fn search(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    if from == to {
        return Ok(Some(vec![from]));
    }
    let mut search = |primality: Primality| {
        let expander = Expander::new(Cpu::detect(), graph, primality, from, to);
        Search::new(&expander, from, to).run(meter)
    };
    // The quick test passes every prime and a very few composites, so it searches a slightly larger
    // graph. A shortest ladder there that holds only primes is a shortest one here, and no ladder
    // there means none here.
    if !graph.space().is_small() {
        let ladder = search(Primality::Probable)?;
        if ladder.iter().flatten().all(|&number| graph.contains(number)) {
            return Ok(ladder);
        }
    }
    search(Primality::Exact)
}

#[cfg(test)]
mod tests {
    use primepath_core::{Query, RandomPairs, Rules, is_prime};

    use super::*;
    use crate::{CrossCheck, Options, Solver};

    fn quick_search(cpu: Cpu, query: &Query) -> Vec<u64> {
        let graph = Graph::new(query.space().unwrap());
        let (from, to) = (query.from().value(), query.to().value());
        let expander = Expander::new(cpu, &graph, Primality::Probable, from, to);
        let ladder = Search::new(&expander, from, to).run(&mut Meter::start(&Options::new(), None));
        ladder.unwrap().unwrap()
    }

    #[test]
    fn the_portable_path_gives_the_same_ladders() {
        for digits in [7, 10, 13] {
            let pairs = RandomPairs::new(Rules::DECIMAL.space(digits).unwrap(), 1).unwrap();
            for query in pairs.take(10) {
                assert_eq!(
                    quick_search(Cpu::PORTABLE, &query),
                    quick_search(Cpu::detect(), &query)
                );
            }
        }
    }

    #[test]
    fn strong_pseudoprimes_fool_the_quick_search_but_not_the_solver() {
        let solvers = ["astar", "bae"].map(|name| Solver::named(name).unwrap());
        for pseudoprime in [
            25_326_001_u64,
            3_215_031_751,
            2_152_302_898_747,
            3_474_749_660_383,
            341_550_071_728_321,
            3_825_123_056_546_413_051,
        ] {
            let space = Rules::DECIMAL.space(pseudoprime.ilog10() + 1).unwrap();
            let around = Graph::new(space).neighbours(pseudoprime);
            let mut fooled = false;
            for &to in &around[1..] {
                let query = Query::in_space(space, around[0], to).unwrap();
                fooled |= !quick_search(Cpu::detect(), &query).into_iter().all(is_prime);
                assert_eq!(
                    CrossCheck::run(&solvers, &query, &Options::new()).unwrap().finished(),
                    2
                );
            }
            assert!(fooled, "{pseudoprime} tested nothing");
        }
    }
}

use primepath_algos::{Error, Ladder, Options, Query, ShortestLadders};

use crate::oracle::Oracle;
use crate::{decimal, pairs, space};

fn find(query: &Query) -> ShortestLadders {
    ShortestLadders::find(query, &Options::new()).unwrap()
}

#[test]
fn known_counts_and_listings() {
    for (from, to, steps, count) in [
        (1033, 1033, 0, 1),
        (2, 7, 1, 1),
        (3733, 8779, 3, 1),
        (1009, 9973, 5, 5),
        (1033, 8179, 6, 7),
        (1373, 8017, 7, 46),
        (1753, 4561, 7, 98),
        (2441, 9199, 8, 72),
        (88_259, 99_721, 10, 89),
        (1013, 1103, 3, 2),
        (23, 37, 3, 2),
        (315_097, 442_193, 7, 1),
        (3119, 9677, 5, 3),
        (315_097, 755_959, 6, 1),
    ] {
        let ladders = find(&decimal(from, to));
        let listed: Vec<Ladder> = ladders.iter().map(Result::unwrap).collect();
        assert_eq!((ladders.count(), listed.len() as u128), (count, count));
        assert!(listed.iter().all(|ladder| (ladder.ends(), ladder.steps()) == ((from, to), steps)));
        assert!(listed.is_sorted_by(|a, b| a.primes() < b.primes()));
    }
}

#[test]
fn counts_match_the_oracle_under_other_rules() {
    fn ways(oracle: &Oracle, from: usize, to: usize) -> u128 {
        let closer = |&&next: &&usize| oracle.steps[next][to] < oracle.steps[from][to];
        let onward =
            oracle.neighbours[from].iter().filter(closer).map(|&next| ways(oracle, next, to));
        u128::from(from == to) + onward.sum::<u128>()
    }
    for space in [space(10, 3, true), space(4, 6, false), space(2, 11, false), space(16, 3, false)]
    {
        let oracle = Oracle::new(space);
        let mut with_several = 0;
        for query in pairs(space).take(300) {
            let [from, to] = [query.from(), query.to()]
                .map(|end| oracle.primes.binary_search(&end.value()).unwrap());
            let ladders = find(&query);
            assert_eq!(ladders.count(), ways(&oracle, from, to), "{query:?}");
            assert_eq!(ladders.reason().is_some(), ladders.count() == 0);
            with_several += usize::from(ladders.count() > 1);
        }
        assert!(with_several >= 5, "{space:?} has only {with_several} telling pairs");
    }
}

#[test]
fn twelve_digits_give_the_same_count_both_ways() {
    for query in pairs(space(10, 12, false)).take(3) {
        let back = decimal(query.to().value(), query.from().value());
        let count = find(&query).count();
        assert!(count > 0 && count == find(&back).count(), "{query:?}");
    }
}

/// A search from one end, which shared only the heuristic with this one, gave these counts.
#[test]
#[ignore = "takes ten seconds; CI runs it"]
fn known_counts_at_nineteen_digits() {
    for (from, to, count) in [
        (7_098_007_068_521_557_631, 5_272_924_060_068_793_411, 1),
        (9_045_585_923_605_003_727, 8_083_530_832_921_433_119, 13),
        (6_501_976_513_675_145_317, 4_975_612_554_324_911_699, 1),
    ] {
        let ladders = find(&decimal(from, to));
        assert_eq!(ladders.iter().map(Result::unwrap).count(), count);
    }
}

#[test]
fn limits_apply_after_the_first_ladder_too() {
    let (query, options) = (decimal(440_497, 995_833), Options::new().with_max_memory(150_000));
    let first = primepath_algos::Solver::fastest(&query).solve(&query, &options).unwrap();
    assert!(first.answer.is_finished());
    assert!(matches!(ShortestLadders::find(&query, &options), Err(Error::Limit(_))));
}

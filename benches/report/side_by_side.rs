//! The close contests. Criterion times one rival and then the other, so a change in the machine's
//! load passes for a difference. Here they take turns many times.

use primepath_algos::{Options, Query, Solver};

use crate::measure::{heading, in_turns, time, timed};

const TURNS: usize = 41;

type Rival = Box<dyn Fn(&Query) -> Option<usize>>;

fn ours(name: &str) -> Rival {
    let (solver, options) = (Solver::named(name).unwrap(), Options::new());
    Box::new(move |query| solver.solve(query, &options).unwrap().answer.steps())
}

pub fn report() {
    println!(
        "Two rivals take {TURNS} turns each, alternately, on the same pairs. Times are medians, for one pair,
verifying included. The ratio is the first's time over the second's: the median of the turns, and the
range of their middle half. Below 1, the first is faster.
"
    );
    heading(&[
        "first",
        "second",
        "digits",
        "pairs",
        "first's time",
        "second's",
        "ratio",
        "middle half",
    ]);
    for name in peers::NAMES {
        for digits in [4, 6] {
            let pairs = peers::pairs(digits, if (name, digits) == ("bfs", 6) { 100 } else { 1000 });
            let peer: Rival = Box::new(move |query| peers::steps(name, query));
            contest(&format!("`{name}` | `pathfinding`'s"), &pairs, [ours(name), peer]);
        }
    }
    for (other, digits) in [("bidir", 4), ("bidir", 5), ("bae", 5), ("bae", 6), ("bae", 7)] {
        let rivals = [ours("astar"), ours(other)];
        contest(&format!("`astar` | `{other}`"), &peers::pairs(digits, 1000), rivals);
    }
}

fn contest(names: &str, pairs: &[Query], rivals: [Rival; 2]) {
    let [[_, first, _], [_, second, _], [low, ratio, high]] = in_turns(TURNS, || {
        let [(steps, first), (same_steps, second)] = rivals
            .each_ref()
            .map(|rival| timed(|| pairs.iter().map(rival).collect::<Vec<Option<usize>>>()));
        assert_eq!(steps, same_steps);
        [first, second, first / second]
    });
    let (digits, count) = (pairs[0].from().digits(), pairs.len());
    let [first, second] = [first, second].map(|seconds| time(seconds / count as f64));
    println!(
        "| {names} | {digits} | {count} | {first} | {second} | {ratio:.2} | {low:.2}–{high:.2} |"
    );
}

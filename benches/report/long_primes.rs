//! `bae` against `pathfinding`'s A*, pair by pair, at every length, and where the gain comes from.

use std::num::NonZeroUsize;

use primepath_algos::{Options, Outcome, Query, ShortestLadders, Solver};

use crate::measure::{heading, peak_megabytes, time, timed};

const PAIRS: usize = 100;

const COUNTED_PAIRS: usize = 10;

/// Sums over the pairs of one length.
#[derive(Default)]
struct Totals {
    digits: u32,
    pairs: u32,
    peer: Work,
    one_thread: Work,
    two_threads_seconds: f64,
}

#[derive(Default)]
struct Work {
    seconds: f64,
    expanded: f64,
    tested: f64,
}

impl Work {
    fn add(&mut self, seconds: f64, expanded: u64, tested: u64) {
        self.seconds += seconds;
        self.expanded += expanded as f64;
        self.tested += tested as f64;
    }
}

pub fn report() {
    // First, while the heap holds nothing of the peer's.
    nineteen_digits();
    let lengths: Vec<Totals> = (4..=19).map(race).collect();
    times(&lengths);
    factors(&lengths);
}

fn bae(query: &Query, threads: usize) -> (Outcome, f64) {
    let options = Options::new().with_threads(NonZeroUsize::new(threads).unwrap());
    let (outcome, seconds) =
        timed(|| Solver::named("bae").unwrap().solve(query, &options).unwrap());
    assert!(outcome.answer.is_finished());
    (outcome, seconds)
}

fn nineteen_digits() {
    let pairs = peers::pairs(19, PAIRS);
    let (mut times, peak) =
        peak_megabytes(|| pairs.iter().map(|query| bae(query, 2).1).collect::<Vec<f64>>());
    times.sort_by(f64::total_cmp);
    println!("## 19 digits\n\n`bae` with two threads on {PAIRS} pairs, in one process.\n");
    heading(&["median", "mean", "90th percentile", "slowest", "peak memory"]);
    let mean = times.iter().sum::<f64>() / PAIRS as f64;
    let figures = [times[PAIRS / 2], mean, times[PAIRS * 9 / 10 - 1], times[PAIRS - 1]].map(time);
    println!("| {} | {peak:.0} MB |", figures.join(" | "));

    let count = |query: &Query| ShortestLadders::find(query, &Options::new()).unwrap().count();
    let ((ladders, seconds), peak) =
        peak_megabytes(|| timed(|| pairs[..COUNTED_PAIRS].iter().map(count).sum::<u128>()));
    println!(
        "\nCounting all {ladders} shortest ladders of the first {COUNTED_PAIRS} pairs takes {} together, and {peak:.0} MB.",
        time(seconds)
    );
}

fn race(digits: u32) -> Totals {
    // On all the pairs, the peer would take an hour.
    let pairs = match digits {
        ..=16 => PAIRS,
        17 => 50,
        18 => 30,
        _ => 20,
    };
    let mut totals = Totals { digits, ..Totals::default() };
    for query in peers::pairs(digits, pairs) {
        let ((steps, expanded), seconds) = timed(|| peers::solve("astar", &query));
        let tests_each = u64::from(query.space().unwrap().changes_per_number());
        totals.peer.add(seconds, expanded, expanded * tests_each);
        // Whichever runs second finds a warm cache, so they take turns at it.
        for threads in if totals.pairs.is_multiple_of(2) { [1, 2] } else { [2, 1] } {
            let (Outcome { answer, stats, .. }, seconds) = bae(&query, threads);
            assert_eq!(answer.steps(), steps, "{query:?}");
            match threads {
                1 => totals.one_thread.add(seconds, stats.expanded, stats.tested),
                _ => totals.two_threads_seconds += seconds,
            }
        }
        totals.pairs += 1;
    }
    totals
}

fn times(lengths: &[Totals]) {
    println!(
        "
## Against the peer

Mean time for a pair. Each pair goes to `pathfinding`'s A* and to `bae` in turn, and their steps must agree.
Above 16 digits, a row covers only the first pairs.
"
    );
    heading(&["digits", "pairs", "peer", "`bae`, 1 thread", "`bae`, 2 threads"]);
    for Totals { digits, pairs, peer, one_thread, two_threads_seconds } in lengths {
        let sums = [peer.seconds, one_thread.seconds, *two_threads_seconds];
        let means = sums.map(|seconds| time(seconds / f64::from(*pairs)));
        println!("| {digits} | {pairs} | {} |", means.join(" | "));
    }
}

fn factors(lengths: &[Totals]) {
    println!(
        "
## Where the ratio comes from

Each factor is the peer's figure over `bae`'s, from the same runs, so above 1 it favours `bae`. The first
three multiply to the ratio with one thread. The time for a test is the whole search's time over its tests.
"
    );
    heading(&[
        "digits",
        "primes expanded",
        "tests for each",
        "time for each test",
        "ratio, 1 thread",
        "second core",
        "ratio, 2 threads",
    ]);
    for Totals { digits, peer, one_thread: bae, two_threads_seconds, .. } in lengths {
        let expanded = peer.expanded / bae.expanded;
        let tests_each = (peer.tested / peer.expanded) / (bae.tested / bae.expanded);
        let time_each = (peer.seconds / peer.tested) / (bae.seconds / bae.tested);
        let (one, core) = (peer.seconds / bae.seconds, bae.seconds / two_threads_seconds);
        let two = peer.seconds / two_threads_seconds;
        println!(
            "| {digits} | {expanded:.1} | {tests_each:.1} | {time_each:.3} | **{one:.1}** | {core:.2} | **{two:.1}** |"
        );
    }
}

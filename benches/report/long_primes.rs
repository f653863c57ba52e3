//! `bae` against `pathfinding`'s A*, pair by pair, at every length.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use primepath_algos::{Options, Query, RandomPairs, Rules, Solver};

use crate::measure::{heading, peak_megabytes, timed};
use crate::peers;
use crate::plot::{self, Chart};
use crate::units::time;

const SEED: u64 = 1;
const PAIRS: usize = 100;
const LENGTHS: std::ops::RangeInclusive<u32> = 4..=19;

/// The peer gets every pair up to this length. Above it, that would take hours.
const PEER_IN_FULL: u32 = 16;
const PEER_TIME: Duration = Duration::from_secs(120);
/// A textbook solver leaves the plot at the first length that takes it longer than this.
const TEXTBOOK_TIME: Duration = Duration::from_secs(15);

type Line = (String, Vec<(u32, f64)>);

fn pairs(digits: u32) -> Vec<Query> {
    RandomPairs::new(Rules::DECIMAL.space(digits).unwrap(), SEED).unwrap().take(PAIRS).collect()
}

fn bae(query: &Query, threads: usize) -> (Option<usize>, f64) {
    let options = Options::new().with_threads(NonZeroUsize::new(threads).unwrap());
    let (outcome, seconds) =
        timed(|| Solver::named("bae").unwrap().solve(query, &options).unwrap());
    assert!(outcome.answer.is_finished());
    (outcome.answer.steps(), seconds)
}

pub fn report(plot_path: &Path) {
    // First, while the heap holds nothing of the peer's.
    let (mut times, peak) =
        peak_megabytes(|| pairs(19).iter().map(|query| bae(query, 2).1).collect::<Vec<f64>>());
    times.sort_by(f64::total_cmp);
    println!(
        "## 19 digits\n\n`bae` with two threads on {PAIRS} pairs of seed {SEED}, in one process.\n"
    );
    heading(&["median", "mean", "90th percentile", "slowest", "peak memory"]);
    let mean = times.iter().sum::<f64>() / PAIRS as f64;
    let figures = [times[PAIRS / 2], mean, times[PAIRS * 9 / 10 - 1], times[PAIRS - 1]].map(time);
    println!("| {} | {peak:.0} MB |", figures.join(" | "));

    println!(
        "\n## Against the peer\n\nMean time for a pair. Each pair goes to the three in turn, and their steps must agree."
    );
    println!(
        "Above {PEER_IN_FULL} digits, a row covers the first pairs, as many as the peer finished in {PEER_TIME:?}.\n"
    );
    heading(&[
        "digits",
        "pairs",
        "peer",
        "`bae`, 1 thread",
        "`bae`, 2 threads",
        "ratio, 1 thread",
        "ratio, 2 threads",
    ]);
    let mut lines: [Line; 3] = ["pathfinding A*", "bae, 1 thread", "bae, 2 threads"]
        .map(|name| (name.to_owned(), Vec::new()));
    for digits in LENGTHS {
        race(digits, &mut lines);
    }

    let others = Solver::all().iter().filter(|solver| solver.name() != "bae");
    let mut lines: Vec<Line> = others.map(textbook_line).chain(lines).collect();
    lines.swap(4, 6); // The palette's strongest colour goes to `bae`, and black to the peer.
    let title = format!("Mean time for {PAIRS} random pairs");
    let chart = Chart { title, x_label: "digits", y_label: "milliseconds a pair", lines };
    std::fs::write(plot_path, plot::svg(&[chart])).unwrap();
}

fn race(digits: u32, lines: &mut [Line; 3]) {
    let mut peer_time_left = (digits > PEER_IN_FULL).then_some(PEER_TIME);
    let mut seconds: [Vec<f64>; 3] = Default::default();
    for query in pairs(digits) {
        let ((steps, one), (same_steps, two)) = (bae(&query, 1), bae(&query, 2));
        assert_eq!(steps, same_steps);
        seconds[1].push(one);
        seconds[2].push(two);
        if peer_time_left != Some(Duration::ZERO) {
            let deadline = peer_time_left.map(|left| Instant::now() + left);
            let (peer_steps, peer) = timed(|| peers::steps("astar", &query, deadline));
            peer_time_left =
                deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if peer_time_left != Some(Duration::ZERO) {
                assert_eq!(peer_steps, steps, "{query:?}");
                seconds[0].push(peer);
            }
        }
    }
    let mean = |seconds: &[f64]| seconds.iter().sum::<f64>() / seconds.len() as f64;
    for (line, seconds) in
        lines.iter_mut().zip(&seconds).filter(|(_, seconds)| seconds.len() == PAIRS)
    {
        line.1.push((digits, mean(seconds) * 1e3));
    }
    let shared = seconds[0].len();
    let [peer, one, two] = seconds.map(|seconds| mean(&seconds[..shared]));
    let times = [peer, one, two].map(time).join(" | ");
    println!("| {digits} | {shared} | {times} | {:.1} | {:.1} |", peer / one, peer / two);
}

fn textbook_line(solver: &Solver) -> Line {
    let point = |digits: u32| {
        let (pairs, started) = (pairs(digits), Instant::now());
        for query in &pairs {
            let options =
                Options::new().with_timeout(TEXTBOOK_TIME.checked_sub(started.elapsed())?);
            solver.solve(query, &options).unwrap().answer.is_finished().then_some(())?;
        }
        Some((digits, started.elapsed().as_secs_f64() * 1e3 / PAIRS as f64))
    };
    (solver.name().to_owned(), LENGTHS.map_while(point).collect())
}

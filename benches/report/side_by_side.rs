//! The close contests. Criterion times one rival and then the other, so a change in the machine's
//! load passes for a difference. Here they take turns many times.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use primepath_algos::{Options, Query, RandomPairs, Rules, Solver};

use crate::every_pair::{assert_answers, every_pair};
use crate::measure::{heading, peak_megabytes_of, timed};
use crate::peers;
use crate::units::time;

const TURNS: usize = 41;
const PAIRS: usize = 100;

pub fn report(binary: &Path) {
    println!(
        "The two rivals take {TURNS} turns each, alternately. Times are medians. The ratio is ours over theirs:"
    );
    println!(
        "the median of the turns, and the range of their middle half. Below 1, primepath is faster.\n"
    );
    heading(&["job", "primepath", "rival", "ratio", "middle half"]);
    for name in ["bfs", "bidir", "astar"] {
        for digits in [4, 6] {
            let pairs: Vec<Query> = RandomPairs::new(Rules::DECIMAL.space(digits).unwrap(), 1)
                .unwrap()
                .take(PAIRS)
                .collect();
            let (solver, options) = (Solver::named(name).unwrap(), Options::new());
            let ours = || {
                pairs
                    .iter()
                    .map(|query| solver.solve(query, &options).unwrap().answer.steps())
                    .collect::<Vec<_>>()
            };
            let theirs =
                || pairs.iter().map(|query| peers::steps(name, query, None)).collect::<Vec<_>>();
            assert_eq!(ours(), theirs());
            contest(
                &format!("`{name}` against `pathfinding`, {PAIRS} pairs of {digits} digits"),
                ours,
                theirs,
            );
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let (input, answers, words) =
        ["input", "answers", "words"].map(|name| folder.path().join(name)).into();
    fs::write(&input, every_pair()).unwrap();
    let run = |program: &Path, argument: &str, output: &Path| {
        let mut command = Command::new(program);
        command.env("LC_ALL", "C").arg(argument).arg(&input).stdout(File::create(output).unwrap());
        assert!(command.status().unwrap().success());
    };
    let job = "`batch` against `LC_ALL=C wc -w`, every four-digit pair";
    contest(job, || run(binary, "batch", &answers), || run(Path::new("wc"), "-w", &words));
    assert_answers(&fs::read_to_string(answers).unwrap());
    println!("\nOn those 1,125,721 pairs, `batch` peaks at {:.1} MB.", batch_megabytes(binary));
}

fn contest<T>(job: &str, ours: impl Fn() -> T, theirs: impl Fn() -> T) {
    let turns: Vec<(f64, f64)> = (0..TURNS).map(|_| (timed(&ours).1, timed(&theirs).1)).collect();
    let quartiles = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<f64> = turns.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| figures[TURNS * quarter / 4])
    };
    let (ours, theirs) = (time(quartiles(|turn| turn.0)[1]), time(quartiles(|turn| turn.1)[1]));
    let [low, ratio, high] = quartiles(|turn| turn.0 / turn.1);
    println!("| {job} | {ours} | {theirs} | {ratio:.2} | {low:.2}–{high:.2} |");
}

/// Holds the input open, so that the process is still there to be measured after its last answer.
fn batch_megabytes(binary: &Path) -> f64 {
    let mut child = Command::new(binary)
        .arg("batch")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout, pairs) =
        (child.stdin.take().unwrap(), child.stdout.take().unwrap(), every_pair());
    std::thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(pairs.as_bytes()).unwrap());
        BufReader::new(stdout).lines().nth(pairs.lines().count() - 1).unwrap().unwrap();
    });
    let peak = peak_megabytes_of(child.id());
    drop(stdin);
    child.wait().unwrap();
    peak
}

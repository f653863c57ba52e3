//! Makes a failure small: the fewest cases that still fail, and then the shortest pair.

use std::time::{Duration, Instant};

use primepath_algos::pairs::layer;

use super::mistakes::Mistake;
use super::puzzle::{Case, Puzzle};
use super::replies::Replies;
use super::solution::{Solution, Trial};
use crate::programs::Error;

/// Every try of a slow solution takes long, so shrinking cannot go on for ever.
const PATIENCE: Duration = Duration::from_secs(60);
/// The runs of the sweep for each number of steps. That is 4,000 pairs, as some bugs fail only one in 400.
const SWEEP_RUNS: usize = 80;
const SWEEP_STARTS: usize = 500;

/// Delta debugging: tries the case that went wrong alone, and then drops ever smaller stretches of cases.
pub fn shrink(solution: &Solution, mut failed: Trial) -> Result<Trial, Error> {
    if let Some(index) = failed.culprit.filter(|_| failed.cases.len() > 1) {
        let alone = solution.try_on(&failed.cases[index..=index])?;
        if !alone.passed() {
            return Ok(alone);
        }
    }
    let started = Instant::now();
    let (mut stretch, mut start, mut has_shrunk) = (failed.cases.len().div_ceil(2), 0, false);
    while failed.cases.len() > 1 && started.elapsed() < PATIENCE {
        let cases = &failed.cases;
        if start >= cases.len() {
            if stretch == 1 && !has_shrunk {
                break;
            }
            (stretch, start, has_shrunk) = (stretch.div_ceil(2), 0, false);
        }
        stretch = stretch.min(cases.len().div_ceil(2));
        let fewer = solution
            .try_on(&[&cases[..start], &cases[cases.len().min(start + stretch)..]].concat())?;
        if fewer.passed() {
            start += stretch;
        } else {
            (failed, has_shrunk) = (fewer, true);
        }
    }
    Ok(failed)
}

/// Asks about the parts of a right ladder, and about neighbours of the ends, for as long as that
/// gives a smaller case that is wrong for no `known` cause.
pub fn shrink_pair(
    puzzle: &Puzzle,
    replies: &mut Replies,
    mut case: Case,
    known: &[Mistake],
) -> Result<Case, Error> {
    loop {
        let (ladder, graph) = (puzzle.ladder(case.pair()), puzzle.graph);
        let mut pairs = Vec::new();
        for (index, &from) in ladder.iter().enumerate().take(12) {
            pairs.extend(ladder[index + 1..].iter().take(12).map(|&to| (from, to)));
        }
        if replies.is_too_small(case) {
            pairs.extend(graph.neighbours(case.from).iter().map(|&from| (from, case.to)));
            pairs.extend(graph.neighbours(case.to).iter().map(|&to| (case.from, to)));
        }
        let mut nearby: Vec<Case> = pairs.into_iter().map(|pair| puzzle.case(pair)).collect();
        replies.ask(&nearby)?;
        nearby.retain(|&near| {
            replies.is_unexplained(near, known) && replies.size(near) < replies.size(case)
        });
        match nearby.into_iter().min_by_key(|&near| replies.size(near)) {
            Some(smaller) => case = smaller,
            None => return Ok(case),
        }
    }
}

/// With no mistake to point the way, tries pairs of one step, and then of two, from all over the graph.
pub fn look_for_shorter(puzzle: &Puzzle, replies: &mut Replies) -> Result<(), Error> {
    let per_run = replies.cases_per_run();
    for steps in 1..=2 {
        let mut cases = Vec::new();
        for from in puzzle.spread(SWEEP_STARTS) {
            let ends = layer(&puzzle.graph, from, steps).into_iter();
            cases.extend(ends.map(|to| Case { steps: Some(steps), from, to }));
        }
        let stride = cases.len().div_ceil(SWEEP_RUNS * per_run).max(1);
        let sample: Vec<Case> = cases.into_iter().step_by(stride).collect();
        for run in sample.chunks(per_run) {
            if replies.wrong().any(|case| case.steps.is_some_and(|right| right <= steps)) {
                return Ok(());
            }
            replies.ask(run)?;
        }
    }
    Ok(())
}

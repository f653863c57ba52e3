//! The page that replays the searches: one file, from the sources beside this one and the solvers'
//! traces.
//!
//! `data.js` describes the data.

use std::collections::{BTreeMap, HashMap};

use primepath_algos::heuristic::Heuristic;
use primepath_algos::search::{Attempt, Expansion, Policy, Priority, Trace};
use primepath_algos::{Answer, Bug, Direction, Solver};
use serde::Serialize;
use serde_json::{Value, json};

use super::Scene;
use super::layout::{self, HEIGHT, Layout, Size, WIDTH};

const SCRIPTS: [&str; 9] = [
    include_str!("data.js"),
    include_str!("playback.js"),
    include_str!("words.js"),
    include_str!("plot.js"),
    include_str!("panel.js"),
    include_str!("scores.js"),
    include_str!("notebook.js"),
    include_str!("page.js"),
    include_str!("controls.js"),
];

/// The index of each prime in the page's list of primes.
struct Indices(HashMap<u64, usize>);

impl Indices {
    fn of(&self, prime: u64) -> Option<usize> {
        self.0.get(&prime).copied()
    }

    /// An outsider's solver may stray to primes that are not in the picture.
    fn all(&self, primes: &[u64]) -> Vec<usize> {
        primes.iter().filter_map(|&prime| self.of(prime)).collect()
    }
}

/// A page that replays the searches, and shows the `command` that made it.
pub fn html(scene: &Scene, command: &str) -> String {
    let layout = Layout::new(scene);
    let indices = Indices(layout.primes().zip(0..).collect());
    // The rows are not made into `Value`s, which would take ten times the memory.
    let rows: Vec<Vec<_>> = scene.attempts.iter().map(|attempt| rows(attempt, &indices)).collect();
    let data = (facts(scene, &layout, &indices, command), geometry(&layout), rows);
    let data = serde_json::to_string(&data).expect("every key is a string");
    // With no `<` in it, a solver's name cannot end the script element.
    let data = data.replace('<', "\\u003c");
    include_str!("page.html")
        .replacen("/* page.css */", include_str!("page.css"), 1)
        .replacen("/* scripts */", &SCRIPTS.join("\n"), 1)
        .replacen("/* data */", &data, 1)
}

fn facts(scene: &Scene, layout: &Layout, indices: &Indices, command: &str) -> Value {
    let (start, target) = scene.query.ends();
    let edges: Vec<Vec<usize>> = layout.edges().iter().map(|edge| indices.all(edge)).collect();
    let searches: Vec<Value> =
        scene.attempts.iter().map(|attempt| search(attempt, indices)).collect();
    json!({
        "title": layout::title(&scene.query),
        "command": command,
        "ends": indices.all(&[start, target]),
        "fewest": layout.steps,
        "floor": scene.floor,
        "heuristics": heuristics(scene, layout),
        "edges": edges,
        "searches": searches,
    })
}

/// For each heuristic by name, every prime's estimate towards the target, and towards the start.
fn heuristics(scene: &Scene, layout: &Layout) -> BTreeMap<String, [Value; 2]> {
    let (start, target) = scene.query.ends();
    let mut heuristics = BTreeMap::new();
    for attempt in &scene.attempts {
        let Some(name) = heuristic_name(attempt) else { continue };
        if heuristics.contains_key(&name) {
            continue;
        }
        let towards = |goal: u64, direction: Direction| -> Value {
            match built_in_heuristic(&attempt.solver) {
                Some(heuristic) => {
                    layout.primes().map(heuristic.toward(layout.space, goal)).collect()
                }
                None => layout
                    .primes()
                    .map(|prime| outside_estimate(&attempt.trace, prime, direction))
                    .collect(),
            }
        };
        let by_side = [towards(target, Direction::Forward), towards(start, Direction::Backward)];
        heuristics.insert(name, by_side);
    }
    heuristics
}

/// It is a string, since JSON has no infinity. A hosted heuristic was asked about only one goal,
/// and its values serve for both sides.
fn outside_estimate(trace: &Trace, prime: u64, direction: Direction) -> Option<String> {
    let estimate = trace.declared_estimate(prime, direction).or(trace.estimate(prime))?;
    Some(estimate.to_string())
}

fn built_in_heuristic(solver: &Solver) -> Option<Heuristic> {
    solver.policy()?.heuristic
}

fn heuristic_name(attempt: &Attempt) -> Option<String> {
    let solver = &attempt.solver;
    if let Some(heuristic) = built_in_heuristic(solver) {
        Some(format!("{heuristic:?}").to_lowercase())
    } else if solver.is_hosted() || attempt.trace.has_declared_estimates() {
        Some(format!("that of {solver}"))
    } else {
        None
    }
}

fn geometry(layout: &Layout) -> Value {
    let mut primes = Vec::new();
    let mut cells = Vec::new();
    for (cell_index, (&cell, primes_in_cell)) in layout.cells.iter().enumerate() {
        for (index, &prime) in primes_in_cell.iter().enumerate() {
            let name = layout.space.numeral(prime).to_string();
            let (x, y) = layout.point(cell, index);
            primes.push(json!([name, tenths(x), tenths(y), cell_index]));
        }
        let (x, y) = layout.centre(cell);
        let count = primes_in_cell.len();
        let dot_radius = tenths(layout.pitch(cell) * 0.45);
        cells.push(json!({
            "steps": [cell.column, cell.row],
            "count": count,
            "x": tenths(x),
            "y": tenths(y),
            "radius": layout.has_room_for(count).then_some(dot_radius),
        }));
    }
    let as_array = |size: Size| [size.width, size.height];
    let mut geometry = json!({
        "size": [WIDTH, HEIGHT],
        "cellSize": as_array(layout.cell_size()),
        "shadeSize": as_array(layout.content_size()),
        "labelSize": layout.label_size.map(as_array),
    });
    // `json!` would copy these long lists.
    geometry["primes"] = Value::Array(primes);
    geometry["cells"] = Value::Array(cells);
    geometry
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn search(attempt: &Attempt, indices: &Indices) -> Value {
    let solver = &attempt.solver;
    let policy = solver.policy();
    let shown = attempt.trace.iter().len();
    let limit = match &attempt.answer {
        // The expansion that reaches a limit is counted, and not traced.
        Ok(Answer::Stopped(limit)) if attempt.stats.expanded > shown as u64 + 1 => {
            Some(format!("{limit}. Only its first {shown} expansions are shown"))
        }
        Ok(Answer::Stopped(limit)) => Some(limit.to_string()),
        _ => None,
    };
    let stats = attempt.incomplete.is_none().then_some(attempt.stats);
    json!({
        "name": solver.name(),
        "title": layout::panel_title(solver),
        "rule": policy.map(|policy| policy.to_string()),
        "heuristic": heuristic_name(attempt),
        "heuristicFault": attempt.trace.heuristic_fault(),
        "priority": policy.and_then(|policy| policy.priority).map(priority),
        "isExact": solver.is_exact(),
        "takesGoal": policy.is_some_and(|policy| policy.takes_goal),
        "takesPairs": policy.is_some_and(|policy| policy.takes_pairs),
        "reopens": policy.is_some_and(Policy::reopens),
        "ladder": attempt.ladder().map(|ladder| indices.all(ladder.primes())),
        "limit": limit,
        "failure": attempt.answer.as_ref().err().map(first_and_last_lines),
        "refused": attempt.refused.as_ref().map(|primes| indices.all(primes)),
        "incomplete": attempt.incomplete.map(|why| why.to_string()),
        "tested": stats.map(|stats| stats.tested),
        "stored": stats.map(|stats| stats.stored),
    })
}

fn priority(priority: Priority) -> Value {
    match priority {
        Priority::Steps => json!(["steps"]),
        Priority::Weighted(weight) => json!(["weighted", weight]),
        Priority::Greedy => json!(["greedy"]),
        Priority::Middle => json!(["middle"]),
        Priority::WithError => json!(["withError"]),
    }
}

fn rows(attempt: &Attempt, indices: &Indices) -> Vec<impl Serialize + use<>> {
    attempt.trace.iter().filter_map(|expansion| row(expansion, indices)).collect()
}

/// A row is an array with no keys, since a page may have a million of them.
fn row(expansion: &Expansion, indices: &Indices) -> Option<impl Serialize + use<>> {
    let prime = indices.of(expansion.prime)?;
    let side = u8::from(expansion.direction == Direction::Backward);
    let found = indices.all(&expansion.found);
    let updated: Vec<(usize, u32)> = expansion
        .updated
        .iter()
        .filter_map(|&(prime, steps)| Some((indices.of(prime)?, steps)))
        .collect();
    let meets = expansion.meets.and_then(|prime| indices.of(prime));
    Some((prime, side, expansion.steps, found, updated, meets, expansion.bound))
}

/// The last line of a complaint has the ladder that was refused, or the exception.
fn first_and_last_lines(bug: &Bug) -> String {
    // Only the whole message names the solver.
    let mut bug = bug.clone();
    bug.hint = None;
    let message = bug.to_string();
    let lines: Vec<&str> = message.lines().map(str::trim).collect();
    match lines[..] {
        [] => String::new(),
        [only] => only.to_owned(),
        [first, .., last] => format!("{first}. {last}"),
    }
}

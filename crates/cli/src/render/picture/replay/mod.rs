//! The page that replays the searches: one file, from the sources beside this one and the solvers' traces.
//!
//! `record.js` describes the data.

use std::collections::HashMap;

use primepath_algos::{Direction, Expansion, Query};
use serde_json::{Value, json};

use super::layout::{self, Exploration, HEIGHT, Layout, WIDTH};

const SCRIPTS: [&str; 3] =
    [include_str!("record.js"), include_str!("panel.js"), include_str!("controls.js")];

pub fn html(query: &Query, layout: &Layout, explorations: &[Exploration]) -> String {
    // With no `<` in it, a solver's name cannot end the script element.
    let data = data(query, layout, explorations).replace('<', "\\u003c");
    include_str!("page.html")
        .replacen("/* page.css */", include_str!("page.css"), 1)
        .replacen("/* scripts */", &SCRIPTS.join("\n"), 1)
        .replacen("/* data */", &data, 1)
}

fn data(query: &Query, layout: &Layout, explorations: &[Exploration]) -> String {
    let (space, ends) = (layout.space, [query.from().value(), query.to().value()]);
    let indices: HashMap<u64, usize> = layout.cells.values().flatten().copied().zip(0..).collect();
    let cell_indices: HashMap<(u32, u32), usize> = layout.cells.keys().copied().zip(0..).collect();
    // An outsider's solver may stray to primes that are not in the picture.
    let all = |primes: &[u64]| -> Vec<usize> {
        primes.iter().filter_map(|prime| indices.get(prime).copied()).collect()
    };
    let tenths = |pixels: f64| (pixels * 10.0).round() / 10.0;

    let primes = layout.places().map(|(prime, (x, y), cell)| {
        let hamming = ends.map(|end| space.hamming(prime, end));
        (space.numeral(prime).to_string(), tenths(x), tenths(y), cell_indices[&cell], hamming)
    });
    let cells = layout.cells.iter().map(|(&cell, primes)| {
        let ((x, y), has_dots) = (layout.centre(cell), layout.has_room_for(primes.len()));
        let radius = has_dots.then(|| tenths(layout.pitch(cell) * 0.45));
        json!({"steps": cell, "x": tenths(x), "y": tenths(y), "radius": radius})
    });
    let row = |row: &Expansion| {
        let side = u8::from(row.direction == Direction::Backward);
        let meets = row.meets.and_then(|prime| indices.get(&prime));
        Some((
            indices.get(&row.prime)?,
            side,
            row.steps,
            all(&row.found),
            all(&row.found_late),
            meets,
        ))
    };
    let searches = explorations.iter().map(|exploration @ Exploration { attempt, .. }| {
        json!({
            "title": exploration.title(),
            "rows": attempt.trace.iter().filter_map(row).collect::<Vec<_>>(),
            "ladder": exploration.ladder().map(|ladder| all(ladder.primes())),
            "failed": exploration.has_failed(),
            "tested": attempt.stats.tested,
            "stored": attempt.stats.stored,
        })
    });
    let data = json!({
        "title": layout::title(query),
        "ends": all(&ends),
        "size": (WIDTH, HEIGHT),
        "cellSize": layout.cell_size(),
        "shadeSize": layout.content_size(),
        "labelSize": layout.label_size,
        "primes": primes.collect::<Vec<_>>(),
        "cells": cells.collect::<Vec<Value>>(),
        "edges": layout.edges().iter().map(|edge| all(edge)).collect::<Vec<_>>(),
        "searches": searches.collect::<Vec<Value>>(),
    });
    data.to_string()
}

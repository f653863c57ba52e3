//! One prime's surroundings, as text and as JSON.

use std::io::{self, Write};

use primepath_algos::{About, Space};
use serde::Serialize;

use crate::answer::marked_change;
use crate::text::{counted, written};

/// Writes its neighbours, with the changed digits [marked](crate::answer::marked), and its component.
pub fn write_text(out: &mut impl Write, space: Space, prime: u64, about: &About) -> io::Result<()> {
    let prime = space.numeral(prime);
    let digits = prime.in_base().to_string();
    if about.neighbours.is_empty() {
        writeln!(out, "{prime:#} has no neighbour.")?;
    } else {
        writeln!(out, "{prime:#} has {}:", counted(about.neighbours.len(), "neighbour"))?;
    }
    let width = written(space, &about.neighbours).iter().map(String::len).max().unwrap_or(0);
    for neighbour in about.neighbours.iter().map(|&next| space.numeral(next)) {
        // The dots mark the change where colour cannot.
        let mut change = String::new();
        for (old, new) in digits.chars().zip(neighbour.in_base().to_string().chars()) {
            change.push(if old == new { '.' } else { new });
        }
        let marked = marked_change(space, prime.value(), neighbour.value());
        writeln!(out, "  {marked:>width$}  {change}")?;
    }

    match (about.component_size, &about.component) {
        (Some(size), Some(primes)) => {
            let primes = written(space, primes).join(" ");
            writeln!(out, "Its component has {}: {primes}", counted(size, "prime"))?;
        }
        (Some(size), None) => writeln!(out, "Its component has {size} primes.")?,
        (None, _) => writeln!(out, "Its component has over {} primes.", About::MOST_SEARCHED)?,
    }
    if let Some(farthest) = &about.farthest {
        let primes = written(space, &farthest.primes).join(" ");
        writeln!(out, "Farthest from it, at {}: {primes}", counted(farthest.steps, "step"))?;
    }
    Ok(())
}

/// The same facts for programs.
pub fn record(space: Space, prime: u64, about: &About) -> impl Serialize {
    #[derive(Serialize)]
    struct Json {
        prime: String,
        base: u32,
        neighbours: Vec<String>,
        component_size: Option<u64>,
        component: Option<Vec<String>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        eccentricity: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        farthest: Option<Vec<String>>,
    }
    Json {
        prime: space.numeral(prime).to_string(),
        base: space.base(),
        neighbours: written(space, &about.neighbours),
        component_size: about.component_size,
        component: about.component.as_ref().map(|primes| written(space, primes)),
        eccentricity: about.farthest.as_ref().map(|farthest| farthest.steps),
        farthest: about.farthest.as_ref().map(|farthest| written(space, &farthest.primes)),
    }
}

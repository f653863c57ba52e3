//! A survey's facts, as text, as JSON and as a row of a table.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use primepath_algos::{Diameter, Facts, Profile, Space};
use serde::Serialize;

use super::json::{self, written};
use super::table::{TextTable, or_empty, write_csv_row};
use crate::units::counted;

pub fn write_text(out: &mut impl Write, space: Space, facts: &Facts) -> io::Result<()> {
    let mut fact = |name: &str, value: &dyn Display| writeln!(out, "{name:<15}{value}");
    fact("digits", &space.digits())?;
    fact("base", &space.base())?;
    fact("primes", &facts.primes)?;
    fact("edges", &facts.edges)?;
    fact("components", &facts.components())?;
    fact("largest", &facts.largest())?;
    fact("isolated", &facts.isolated())?;
    if let Some(profile) = &facts.profile {
        fact(
            "radius",
            &format_args!(
                "{} ({} at the centre)",
                profile.radius,
                counted(profile.centre, "prime")
            ),
        )?;
        if let Some(mean) = profile.mean_distance() {
            fact("mean distance", &format_args!("{mean:.3}"))?;
        }
    }
    if let Some(diameter @ Diameter { bounds: (low, high), .. }) = &facts.diameter {
        match diameter.exact() {
            Some(steps) => fact("diameter", &steps)?,
            None => fact("diameter", &format_args!("unknown: at least {low}, at most {high}"))?,
        }
        if let Some(ladder) = &diameter.ladder {
            fact("ladder", ladder)?;
        }
    }

    write_counts(out, ["size", "components"], facts.sizes.iter().rev())?;
    if let Some(profile) = &facts.profile {
        write_counts(out, ["steps", "pairs"], &profile.distances)?;
        write_counts(out, ["degree", "primes"], &profile.degrees)?;
    }
    if let Some(pairs) =
        facts.diameter.as_ref().and_then(|diameter| diameter.farthest_pairs.as_ref())
    {
        writeln!(out, "\n{}:", counted(pairs.len(), "farthest pair"))?;
        for &(a, b) in pairs {
            writeln!(out, "{}", written(space, &[a, b]).join(" "))?;
        }
    }
    if let Some(outside) = &facts.outside {
        writeln!(out, "\n{} outside the largest:", counted(outside.len(), "component"))?;
        for primes in outside {
            writeln!(out, "{}", written(space, primes).join(" "))?;
        }
    }
    Ok(())
}

fn write_counts<'a>(
    out: &mut impl Write,
    heading: [&str; 2],
    counts: impl IntoIterator<Item = (impl Display, &'a u64)>,
) -> io::Result<()> {
    let mut table = TextTable::new(heading);
    counts.into_iter().for_each(|(key, count)| table.push([key.to_string(), count.to_string()]));
    write!(out, "\n{}", table.text())
}

/// The JSON keys that hold one number, as the columns of a table with a row for each length.
pub struct Columns {
    keys: Vec<&'static str>,
    is_csv: bool,
}

impl Columns {
    /// Text leaves out what only the shortest lengths have.
    pub fn new(is_csv: bool, has_diameter: bool) -> Self {
        let mut keys =
            vec!["digits", "base", "primes", "edges", "components", "largest", "isolated"];
        if is_csv {
            keys.extend(["mean_distance", "radius", "centre"]);
        }
        keys.extend(has_diameter.then_some("diameter"));
        Self { keys, is_csv }
    }

    pub fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        self.write(out, &self.keys)
    }

    pub fn write_row(&self, out: &mut impl Write, facts: &SurveyJson) -> io::Result<()> {
        let object = serde_json::to_value(facts)?;
        let cells: Vec<String> =
            self.keys.iter().map(|&key| or_empty(object[key].as_number())).collect();
        self.write(out, &cells)
    }

    fn write(&self, out: &mut impl Write, cells: &[impl AsRef<str>]) -> io::Result<()> {
        if self.is_csv {
            return write_csv_row(out, cells);
        }
        // Rows are printed as they come, so the widths are fixed. These hold 12 digits' figures.
        let mut line = String::new();
        for (cell, width) in cells.iter().zip([6, 5, 12, 13, 11, 12, 9, 9]) {
            line += &format!("{:>width$} ", cell.as_ref());
        }
        writeln!(out, "{}", line.trim_end())
    }
}

#[derive(Serialize)]
pub struct SurveyJson<'a> {
    digits: u32,
    base: u32,
    primes: u64,
    edges: u64,
    components: u64,
    largest: u64,
    isolated: u64,
    sizes: &'a BTreeMap<u64, u64>,
    #[serde(flatten)]
    profile: Option<ProfileJson<'a>>,
    #[serde(flatten)]
    diameter: Option<DiameterJson>,
    /// Absent unless asked for, and null if the search was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest_pairs: Option<Option<Lists<'a, (u64, u64)>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outside: Option<Lists<'a, Vec<u64>>>,
}

#[derive(Serialize)]
struct ProfileJson<'a> {
    distances: &'a BTreeMap<usize, u64>,
    mean_distance: Option<f64>,
    degrees: &'a BTreeMap<usize, u64>,
    radius: usize,
    centre: u64,
}

#[derive(Serialize)]
struct DiameterJson {
    diameter: Option<usize>,
    diameter_bounds: (usize, usize),
    ladder: Option<Vec<String>>,
}

/// Written one list at a time: as strings, all of them could pass the memory limit.
struct Lists<'a, T>(Space, &'a [T]);

impl Serialize for Lists<'_, Vec<u64>> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|primes| written(self.0, primes)))
    }
}

impl Serialize for Lists<'_, (u64, u64)> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&(a, b)| written(self.0, &[a, b])))
    }
}

impl<'a> SurveyJson<'a> {
    pub fn new(space: Space, facts: &'a Facts, with_pairs: bool) -> Self {
        let pairs = facts.diameter.as_ref().and_then(|diameter| diameter.farthest_pairs.as_ref());
        Self {
            digits: space.digits(),
            base: space.base(),
            primes: facts.primes,
            edges: facts.edges,
            components: facts.components(),
            largest: facts.largest(),
            isolated: facts.isolated(),
            sizes: &facts.sizes,
            profile: facts.profile.as_ref().map(|profile: &Profile| ProfileJson {
                distances: &profile.distances,
                mean_distance: profile.mean_distance(),
                degrees: &profile.degrees,
                radius: profile.radius,
                centre: profile.centre,
            }),
            diameter: facts.diameter.as_ref().map(|diameter| DiameterJson {
                diameter: diameter.exact(),
                diameter_bounds: diameter.bounds,
                ladder: diameter.ladder.as_ref().map(json::primes),
            }),
            farthest_pairs: with_pairs.then_some(pairs.map(|pairs| Lists(space, pairs))),
            outside: facts.outside.as_deref().map(|outside| Lists(space, outside)),
        }
    }
}

//! The pairs of each race: random ones, those of a file, or so many at each number of steps.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter::Take;
use std::path::Path;

use primepath_algos::pairs::BySteps;
use primepath_algos::{Options, Query, RandomPairs, Rules, Space};
use primepath_report::race::Label;

use crate::exit::Error;
use crate::input::lines::Lines;
use crate::input::pairs::{self, Sink};
use crate::input::{ReadError, cause};
use crate::messages;

pub const NOT_UNIFORM: &str = "such pairs are too rare to draw uniformly, so these are stretches of \
                               longer ladders, which favours astar";

/// The pairs of one race.
pub struct Pairs {
    pub label: Label,
    listed: Vec<Query>,
    random: Option<Take<RandomPairs>>,
}

impl Pairs {
    pub fn iter(&self) -> impl Iterator<Item = Query> + Clone {
        self.listed.iter().copied().chain(self.random.clone().into_iter().flatten())
    }

    pub fn random(space: Space, count: usize, seed: u64) -> Result<Self, Error> {
        let label = Label::new(space.digits());
        let random = Some(RandomPairs::new(space, seed)?.take(count));
        Ok(Self { label, listed: Vec::new(), random })
    }

    /// The pairs of `gen --steps`, for each of `depths` at which it finds any.
    pub fn at_depths(
        space: Space,
        depths: &BTreeSet<usize>,
        count: usize,
        seed: u64,
        options: &Options,
    ) -> Result<Vec<Self>, Error> {
        let (digits, mut races) = (space.digits(), Vec::new());
        for &steps in depths {
            let mut by_steps = BySteps::new(space, steps, seed, options)?;
            let mut listed: Vec<Query> = by_steps.by_ref().take(count).collect::<Result<_, _>>()?;
            listed.shrink_to_fit();
            if listed.is_empty() {
                // A longer ladder would have had a stretch of this length.
                let missing: Vec<String> = depths.range(steps..).map(usize::to_string).collect();
                let missing = missing.join(", ");
                messages::note(format_args!(
                    "at {digits} digits, found no pair for --steps {missing}"
                ));
                break;
            }
            let label =
                Label { digits, steps: Some(steps), is_uniform: Some(by_steps.is_uniform()) };
            if !by_steps.is_uniform() {
                messages::note(format_args!("at {label}, {NOT_UNIFORM}"));
            }
            if by_steps.repeats() {
                let different = listed.iter().collect::<HashSet<&Query>>().len();
                messages::note(format_args!(
                    "at {label}, few pairs were found, so the {count} pairs repeat {different} different ones"
                ));
            }
            races.push(Self { label, listed, random: None });
        }
        Ok(races)
    }

    /// The pairs of a file, by the length of their start.
    pub fn read(path: &Path, rules: Rules) -> Result<Vec<Self>, Error> {
        let mut reader = Reader { rules, by_length: BTreeMap::new() };
        pairs::read(Lines::open(path)?, rules, &mut reader)?;
        if reader.by_length.is_empty() {
            return Err(Error::bad_input("the input has no pair to race on"));
        }
        let race = |(digits, listed)| Self { label: Label::new(digits), listed, random: None };
        Ok(reader.by_length.into_iter().map(race).collect())
    }
}

struct Reader {
    rules: Rules,
    by_length: BTreeMap<u32, Vec<Query>>,
}

impl Sink for Reader {
    type Error = ReadError;

    fn pair(&mut self, line: u64, ends: [&[u8]; 2]) -> Result<(), ReadError> {
        let [from, to] = ends.map(String::from_utf8_lossy);
        let query = cause::query(self.rules, [&from, &to])
            .map_err(|cause| ReadError::Line { line, cause })?;
        self.by_length.entry(query.from().digits()).or_default().push(query);
        Ok(())
    }

    fn invalid(&mut self, line: u64, cause: &str) -> Result<(), ReadError> {
        Err(ReadError::Line { line, cause: cause.to_owned() })
    }

    fn note(&mut self, note: &str) -> Result<(), ReadError> {
        messages::note(note);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ReadError> {
        Ok(())
    }
}

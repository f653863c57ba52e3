//! The pairs of a race: random ones, those of a list, or a sample at each number of steps.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter::Take;

use primepath_algos::pairs::BySteps;
use primepath_algos::{Options, Query, RandomPairs, Space};
use primepath_report::race::Label;

use crate::error::Error;
use crate::limits::Limits;

/// The note for pairs that were chosen by their steps, where that could not be done evenly.
pub const NOT_UNIFORM: &str = "such pairs are too rare to draw uniformly, so these are stretches of \
                               longer ladders, which favours astar";

/// Which pairs to race on. Each length has a race of its own.
pub enum Pairs {
    /// These, in this order.
    Listed(Vec<Query>),
    /// Some that are drawn at random.
    Random(Sample),
}

/// How to draw pairs at random.
pub struct Sample {
    /// Their graphs, in any order. One that is repeated counts once.
    pub spaces: Vec<Space>,
    /// If this has any numbers, there is a race for each, on pairs that lie that many steps apart.
    pub steps: BTreeSet<usize>,
    /// How many pairs each race has.
    pub count: usize,
    /// Chooses them.
    pub seed: u64,
}

impl Sample {
    fn distinct_spaces(&self) -> Vec<Space> {
        let mut spaces = self.spaces.clone();
        spaces.sort_by_key(|space| space.digits());
        spaces.dedup();
        spaces
    }
}

/// The pairs of one race. Random ones are drawn as they are needed, and so take no memory.
pub(super) struct PairSet {
    pub label: Label,
    listed: Vec<Query>,
    random: Option<Take<RandomPairs>>,
}

impl PairSet {
    pub fn iter(&self) -> impl Iterator<Item = Query> + Clone {
        // `flatten` hides the number of pairs, which a race needs for its progress.
        let count = self.random.as_ref().and_then(|random| random.size_hint().1).unwrap_or(0);
        let random = self.random.clone().into_iter().flatten().take(count);
        self.listed.iter().copied().chain(random)
    }
}

impl Pairs {
    pub(super) fn are_chosen_by_steps(&self) -> bool {
        matches!(self, Self::Random(sample) if !sample.steps.is_empty())
    }

    /// Whether any of them lies in a graph of up to 6 digits.
    pub(super) fn has_small_graph(&self) -> bool {
        match self {
            Self::Listed(queries) => queries.iter().filter_map(Query::space).any(Space::is_small),
            Self::Random(sample) => sample.spaces.iter().any(|space| space.is_small()),
        }
    }

    /// How many there are, in all the races together.
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Listed(queries) => queries.len(),
            Self::Random(sample) => {
                let races = sample.distinct_spaces().len() * sample.steps.len().max(1);
                sample.count.saturating_mul(races)
            }
        }
    }

    /// The pairs of each race, from the shortest length up. There is at least one race.
    pub(super) fn choose(
        &self,
        limits: &Limits,
        options: &Options,
        notes: &mut Vec<String>,
    ) -> Result<Vec<PairSet>, Error> {
        let sample = match self {
            Self::Listed(queries) => return by_length(queries),
            Self::Random(sample) => sample,
        };
        let mut sets = Vec::new();
        for space in sample.distinct_spaces() {
            if sample.steps.is_empty() {
                let random = Some(RandomPairs::new(space, sample.seed)?.take(sample.count));
                sets.push(PairSet {
                    label: Label::new(space.digits()),
                    listed: Vec::new(),
                    random,
                });
            } else {
                let found = by_steps(sample, space, options, notes);
                sets.extend(found.map_err(|error| Error::from_algos(error, limits))?);
            }
        }
        if sets.is_empty() {
            let causes = notes.join("; ");
            return Err(Error::NotFound(format!("there is no pair to race on: {causes}")));
        }
        Ok(sets)
    }
}

/// Groups pairs by the length of their start.
fn by_length(queries: &[Query]) -> Result<Vec<PairSet>, Error> {
    if queries.is_empty() {
        return Err(Error::BadInput("there is no pair to race on".to_owned()));
    }
    let mut groups: BTreeMap<u32, Vec<Query>> = BTreeMap::new();
    for query in queries {
        groups.entry(query.from().digits()).or_default().push(*query);
    }
    let mut sets = Vec::new();
    for (digits, listed) in groups {
        sets.push(PairSet { label: Label::new(digits), listed, random: None });
    }
    Ok(sets)
}

/// A set for each number of steps at which `space` has pairs that can be found.
fn by_steps(
    sample: &Sample,
    space: Space,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<PairSet>, primepath_algos::Error> {
    let digits = space.digits();
    let count = sample.count;
    let mut sets = Vec::new();
    for &steps in &sample.steps {
        let mut source = BySteps::new(space, steps, sample.seed, options)?;
        let mut listed: Vec<Query> = source.by_ref().take(count).collect::<Result<_, _>>()?;
        listed.shrink_to_fit();
        if listed.is_empty() {
            // There is no longer ladder either, since it would have a stretch of this length.
            let missing: Vec<String> = sample.steps.range(steps..).map(usize::to_string).collect();
            let missing = missing.join(", ");
            notes
                .push(format!("at {digits} digits, found no pair that lies {missing} steps apart"));
            break;
        }
        let label = Label { digits, steps: Some(steps), is_uniform: Some(source.is_uniform()) };
        if !source.is_uniform() {
            notes.push(format!("at {label}, {NOT_UNIFORM}"));
        }
        if source.repeats() {
            let different = listed.iter().collect::<HashSet<&Query>>().len();
            notes.push(format!(
                "at {label}, few pairs were found, so the {count} pairs repeat {different} \
                 different ones"
            ));
        }
        sets.push(PairSet { label, listed, random: None });
    }
    Ok(sets)
}

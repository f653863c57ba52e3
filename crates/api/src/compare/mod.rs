//! A race of several solvers on many pairs.

mod pairs;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use primepath_algos::compare::Standings;
use primepath_algos::{Bug, Limit, Options, Query, Race, Solver};
use primepath_report::race::{EachPair, EachPairSettings, Results};

use self::pairs::PairSet;
pub use self::pairs::{NOT_UNIFORM, Pairs, Sample};
use crate::error::{Error, Stop};
use crate::limits::Limits;
use crate::listener::Listener;
use crate::note::Note;
use crate::referee;
use crate::rows::RowSink;

/// What [`compare()`] is asked.
pub struct Request<'a> {
    /// The solvers to race.
    pub solvers: &'a [Solver],
    /// What they race on.
    pub pairs: Pairs,
    /// What they are ranked by.
    pub measure: Measure,
    /// Whether each length of ladder gets a row of its own.
    pub by_steps: bool,
    /// The limits for each search.
    pub limits: Limits,
}

/// What a race measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// The time of each search.
    Time {
        /// How often all the pairs are run.
        rounds: NonZeroUsize,
    },
    /// The expansions of each search, against the floor.
    Work,
}

/// The end of a race.
pub struct Compared<'a> {
    /// The standings at each length. They have no scores if the rows went to a sink.
    pub results: Results<'a>,
    /// What is wrong with each solver that was wrong or failed. The others finished without it.
    pub wrong: Vec<Bug>,
    /// A note for each solver and length at which it reached a limit.
    pub stopped: Vec<Note>,
    /// What a reader needs so as not to be misled.
    pub notes: Vec<String>,
}

/// Races the solvers. If there is a sink for `each_pair`, it gets a row for each pair and solver,
/// in place of the scores.
///
/// # Errors
/// If there are no pairs or too many, or two solvers have one name.
pub fn compare<'a>(
    request: &Request<'a>,
    listener: Listener,
    each_pair: Option<&mut dyn RowSink>,
) -> Result<Compared<'a>, Error> {
    let Request { solvers, pairs, limits, .. } = request;
    let by_work = request.measure == Measure::Work;
    let referee = request.referee();
    let race = request.race(referee.as_ref());
    request.check_memory(match &each_pair {
        Some(sink) => sink.bytes_per_row() * solvers.len() as u64,
        None => race.bytes_per_pair(),
    })?;

    let mut notes = Vec::new();
    let sets = pairs.choose(limits, &limits.options(), &mut notes)?;
    let options =
        if by_work { limits.options_for_counting(solvers) } else { limits.options_for(solvers) };
    let options = listener.listen_to(limits.with_threads_for_race(options, solvers));
    let standings = match each_pair {
        Some(sink) => request.write_each_pair(race, &sets, &options, sink, &mut notes)?,
        None => race.run_sets(sets.iter().map(PairSet::iter), &options)?,
    };

    // Every set lists the same solvers as wrong.
    let wrong = standings[0].wrong.iter().map(|(_, bug)| bug.clone()).collect();
    let results = Results {
        solvers,
        by_steps: request.by_steps || pairs.are_chosen_by_steps(),
        by_work,
        races: sets.iter().map(|set| set.label).zip(standings).collect(),
    };
    let mut stopped = Vec::new();
    for (label, standings) in &results.races {
        for (solver, limit) in &standings.stopped {
            stopped.push(Note::of_limit(limit, limits).about(format_args!("{solver} at {label}")));
        }
    }
    notes.extend(results.notes());
    notes.extend(results.what_was_checked(referee.as_ref()));
    Ok(Compared { results, wrong, stopped, notes })
}

impl<'a> Request<'a> {
    /// One more solver, if the fewest steps must be known and none of the request's can tell them.
    fn referee(&self) -> Option<Solver> {
        let shows_fewest_steps = self.measure == Measure::Work || self.pairs.are_chosen_by_steps();
        let is_needed_for_figures =
            shows_fewest_steps && !self.solvers.iter().any(referee::is_trusted);
        // An exact variant will not do here, since `ida` may reach its limit and drop out.
        let is_main = |solver: &Solver| solver.is_built_in() && Solver::all().contains(solver);
        let is_needed_for_claims = self.solvers.iter().any(referee::makes_a_claim)
            && !self.solvers.iter().any(is_main)
            && self.pairs.has_small_graph();
        if is_needed_for_figures || is_needed_for_claims {
            referee::beside(self.solvers)
        } else {
            None
        }
    }

    fn race<'b>(&self, referee: Option<&'b Solver>) -> Race<'b>
    where
        'a: 'b,
    {
        let mut race = match self.measure {
            Measure::Time { rounds } => Race::new(self.solvers).with_rounds(rounds),
            Measure::Work => Race::new(self.solvers).by_work(),
        };
        // Pairs that were chosen by their steps already have a race for each number.
        if self.by_steps && !self.pairs.are_chosen_by_steps() {
            race = race.by_steps();
        }
        if let Some(referee) = referee {
            race = race.with_referee(referee);
        }
        race
    }

    /// Refuses the request if the results of all its pairs would exceed the limit on memory.
    fn check_memory(&self, mut bytes_per_pair: u64) -> Result<(), Error> {
        if self.pairs.are_chosen_by_steps() {
            bytes_per_pair += size_of::<Query>() as u64;
        }
        let count = self.pairs.count();
        let needed = bytes_per_pair.saturating_mul(count as u64);
        let allowed = self.limits.search_memory();
        if needed <= allowed {
            return Ok(());
        }
        let limit = Limit::memory_needed(allowed, needed);
        let subject = format!("{count} pairs are too many");
        let note = Note::of_limit(&limit, &self.limits).about(subject);
        Err(Error::Stopped(Stop { limit, note }))
    }

    /// Runs the race with no scores, and writes a heading and then each pair's rows.
    fn write_each_pair(
        &self,
        race: Race,
        sets: &[PairSet],
        options: &Options,
        sink: &mut dyn RowSink,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Standings>, Bug> {
        let by_work = self.measure == Measure::Work;
        let widest = sets.last().and_then(|set| set.iter().next()?.space());
        let mut tables = Vec::new();
        for format in sink.formats() {
            let table = EachPair::new(EachPairSettings {
                format,
                solvers: self.solvers,
                by_work,
                label: sets[0].label,
                widest,
            });
            // A sink that breaks here will break again at the first row.
            _ = sink.write(format, &table.table.heading());
            tables.push((format, table));
        }
        let standings =
            race.watch_sets(sets.iter().map(PairSet::iter), options, |index, pair| {
                for (format, table) in &mut tables {
                    sink.write(*format, &table.rows(sets[index].label, pair))?;
                }
                ControlFlow::Continue(())
            })?;
        // The notes are the same in every format.
        if let Some((_, table)) = tables.first() {
            notes.extend(table.notes());
        }
        Ok(standings)
    }
}

//! The solvers on offer, and the one place that turns `--algo` into some of them.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use primepath_algos::solvers::NameError;
use primepath_algos::{Query, Solver};
use primepath_judge::{ProgramSpec, Programs, is_buildable};

use crate::entrants::{self, ProgramWord};
use crate::exit::Error;
use crate::progress::Status;
use crate::settings::Settings;
use crate::{interrupt, messages};

const AUTO: &str = "auto";
const ALL: &str = "all";
const PROGRAMS_HELP: &str = "a source file or a folder of them; add :inexact if its ladders may be \
    long, and :function=NAME for a Python function other than search";
const HEURISTICS_HELP: &str =
    "A* with the function heuristic of a Python file, or of each in a folder";
const ASTAR_HELP: &str = "A* with any of :weight=NUMBER, :ties=deep|fifo, :from=start|target and \
    :h=hamming|mod3|zero; greedy, ida, mm, nbs and dibbs take :h too";

/// The built-in solvers, and then those from outside.
pub struct Roster(Vec<Solver>);

/// What one `--algo` asks for.
pub struct Choice {
    /// The roster, and then the variants and programs that were named.
    candidates: Vec<Candidate>,
    has_auto: bool,
    pub programs: Programs,
}

struct Candidate {
    solver: Solver,
    /// The index of the first word that names it. With none, it runs only where `auto` chooses it.
    place: Option<usize>,
}

/// What `--algo auto` stands for in some command.
#[derive(Clone, Copy)]
pub enum Auto<'a> {
    All,
    Fastest(&'a Query),
    /// All where they take an instant, and otherwise the fastest.
    AllIfSmall(&'a Query),
}

impl Roster {
    pub fn new(extra_solvers: &[Solver]) -> Result<Self, Error> {
        let mut solvers = Solver::all().to_vec();
        for solver in extra_solvers {
            let name = solver.name();
            if let Some(fault) = name_fault(name, &solvers) {
                return Err(Error::bad_input(format!("rename the solver {name:?}: {fault}")));
            }
            solvers.push(solver.clone());
        }
        Ok(Self(solvers))
    }

    /// Gives every `--algo` in `command` its possible values.
    pub fn offer_in(&self, command: clap::Command) -> clap::Command {
        let mut values = vec![
            PossibleValue::new(AUTO).help("choose by the length"),
            PossibleValue::new(ALL).help("every solver but the variants, cross-checked"),
        ];
        let variants = Solver::variants().iter().filter(|variant| !self.has(variant.name()));
        for solver in self.0.iter().chain(variants) {
            values.push(PossibleValue::new(solver.to_string()).help(solver.summary()));
        }
        values.push(PossibleValue::new("astar:weight=2").help(ASTAR_HELP));
        values.push(PossibleValue::new("./solver.py").help(PROGRAMS_HELP));
        values.push(PossibleValue::new("astar:h=./mine.py").help(HEURISTICS_HELP));
        let offer = |argument: clap::Arg| match argument.get_id().as_str() {
            "algo" => argument.value_parser(Suggestions(values.clone())),
            _ => argument,
        };
        command.mut_args(offer).mut_subcommands(|command| command.mut_args(offer))
    }

    /// Builds any programs, and fails if one in a known language cannot be built.
    pub fn choose(&self, words: &[String], settings: &Settings) -> Result<Choice, Error> {
        let mut choice = self.choose_even_broken(words, settings)?;
        for (program, bug) in choice.programs.iter() {
            let Some(bug) = bug else { continue };
            let complaint = format!("{} {bug}", program.name);
            // A folder may hold files in other languages beside its solvers.
            choice.candidates.retain(|candidate| candidate.solver.name() != program.name);
            let has_others = choice.candidates.iter().any(|candidate| candidate.place.is_some());
            if is_buildable(&program.source.path) || !has_others {
                return Err(Error::bad_input(complaint));
            }
            messages::note(complaint);
        }
        Ok(choice)
    }

    /// For a command that goes on without the programs that cannot be built.
    pub fn choose_even_broken(
        &self,
        words: &[String],
        settings: &Settings,
    ) -> Result<Choice, Error> {
        let joined = [words.join(",")];
        let words = if is_one_path(&joined[0]) { &joined } else { words };

        let mut candidates = Vec::new();
        for solver in &self.0 {
            let place = words.iter().position(|word| word == ALL || word == solver.name());
            candidates.push(Candidate { solver: solver.clone(), place });
        }
        let mut program_words = Vec::new();
        let mut program_places = Vec::new();
        for (place, word) in words.iter().enumerate() {
            // A solver from outside is found here, and so hides a variant of the same name.
            let is_known = candidates.iter().any(|candidate| candidate.solver.name() == word);
            if is_known || word == AUTO || word == ALL {
                continue;
            }
            match word.parse() {
                Ok(solver) => candidates.push(Candidate { solver, place: Some(place) }),
                Err(error) => match ProgramWord::parse(word) {
                    Some(program_word) => {
                        program_words.push(program_word);
                        program_places.push(place);
                    }
                    None => return Err(self.refusal(word, error)),
                },
            }
        }
        let programs = build(&program_words, settings)?;
        for ((program, _), solver) in programs.iter().zip(programs.solvers()) {
            let index = program_words.iter().position(|word| word.names(program));
            candidates.push(Candidate { solver, place: index.map(|index| program_places[index]) });
        }
        Ok(Choice { candidates, has_auto: words.iter().any(|word| word == AUTO), programs })
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|solver| solver.name() == name)
    }

    fn refusal(&self, word: &str, error: NameError) -> Error {
        if word.split_once(':').is_some_and(|(name, _)| Solver::named(name).is_some()) {
            return Error::bad_input(error);
        }
        let outsiders = self.0.iter().filter(|solver| !solver.is_built_in()).map(Solver::name);
        let others: Vec<&str> = outsiders.chain([ALL, AUTO, "a source file or a folder"]).collect();
        Error::bad_input(format_args!("{error}; --algo also takes {}", others.join(", ")))
    }
}

/// Why a solver may not have this name beside the `others`, if it may not.
fn name_fault(name: &str, others: &[Solver]) -> Option<&'static str> {
    if others.iter().any(|other| other.name() == name) {
        Some("another solver has that name")
    } else if [AUTO, ALL].contains(&name) {
        Some("that word has a meaning of its own for --algo")
    } else if name.is_empty() || name.contains(|c: char| c == ',' || c.is_control()) {
        Some("--algo could not choose it by that name")
    } else {
        None
    }
}

/// Whether the whole of `--algo` names one file or folder, with all its commas in that path.
fn is_one_path(algo: &str) -> bool {
    let Some(word) = ProgramWord::parse(algo) else { return false };
    let commas_in_path = word.path.to_string_lossy().matches(',').count();
    word.path.exists() && commas_in_path == algo.matches(',').count()
}

fn build(words: &[ProgramWord], settings: &Settings) -> Result<Programs, Error> {
    if words.is_empty() {
        return Ok(Programs::default());
    }
    let sandbox = settings.sandbox();
    let specs = entrants::find(words, sandbox)?;
    let status = Status::new("building".to_owned());
    interrupt::catch();
    Programs::build(specs, sandbox, |name| status.show(name), interrupt::die_if_blocked)
        .map_err(Error::bad_input)
}

impl Choice {
    /// The word of `--algo` for this solver alone, if that can be shown.
    pub fn word(&self, solver: &Solver) -> Option<String> {
        match self.program(solver) {
            Some(program) => entrants::word(program),
            None => Some(solver.to_string()),
        }
    }

    /// Whose solver it is, if it came from a class's folder.
    pub fn student(&self, solver: &Solver) -> Option<String> {
        self.program(solver)?.student.clone()
    }

    fn program(&self, solver: &Solver) -> Option<&ProgramSpec> {
        let mut programs = self.programs.iter().map(|(program, _)| program);
        programs.find(|program| program.name == solver.name())
    }

    /// Each solver once, in the roster's order.
    pub fn solvers(&self, auto: Auto) -> Vec<Solver> {
        self.chosen(auto).map(|candidate| candidate.solver.clone()).collect()
    }

    /// The same in the order of their words. Those that only `auto` chooses come first.
    pub fn solvers_as_named(&self, auto: Auto) -> Vec<Solver> {
        let mut chosen: Vec<&Candidate> = self.chosen(auto).collect();
        chosen.sort_by_key(|candidate| candidate.place);
        chosen.into_iter().map(|candidate| candidate.solver.clone()).collect()
    }

    fn chosen(&self, auto: Auto) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(move |Candidate { solver, place }| {
            place.is_some() || self.has_auto && auto.chooses(solver)
        })
    }
}

impl Auto<'_> {
    fn chooses(self, solver: &Solver) -> bool {
        match self {
            Self::All => true,
            Self::AllIfSmall(query) if query.space().is_some_and(|space| space.is_small()) => true,
            Self::AllIfSmall(query) | Self::Fastest(query) => *solver == Solver::fastest(query),
        }
    }
}

/// Values for the help and the completions. It takes any word, and leaves the check to
/// [`Roster::choose`].
#[derive(Clone)]
struct Suggestions(Vec<PossibleValue>);

impl TypedValueParser for Suggestions {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}

/// Whether the choice was left to the command.
pub fn is_auto(names: &[String]) -> bool {
    names == [AUTO]
}

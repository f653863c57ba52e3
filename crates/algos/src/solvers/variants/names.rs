//! From `NAME[:KEY=VALUE…]` to a solver.

use std::str::FromStr;

use super::{BestFirst, INFORMED};
use crate::heuristic::Heuristic;
use crate::search::{Direction, Priority, Solver, Ties};

/// Why some text is not the [name of a solver](Solver::named). The message gives the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(super) String);

/// Like [`Solver::named`], but says what is wrong with a name.
impl FromStr for Solver {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let listed = || Self::all().iter().chain(Self::variants());
        let (stem, settings) = name.split_once(':').unzip();
        let Some(plain) = listed().find(|solver| solver.name() == stem.unwrap_or(name)) else {
            let names = listed().map(Self::name).collect::<Vec<&str>>().join(", ");
            let message =
                format!("no solver is named {name:?}; there are {names} and astar:KEY=VALUE");
            return Err(NameError(message));
        };
        let Some(settings) = settings else { return Ok(plain.clone()) };
        let solver = match INFORMED.iter().find(|variant| variant.name == plain.name()) {
            Some(variant) => read(settings, &["h"]).map(|it| variant.solver(name, it.heuristic)),
            None if plain.name() == "astar" => {
                read(settings, &["weight", "ties", "h", "from"]).map(|it| it.solver(name))
            }
            None => Err(format!("{plain} has no settings")),
        };
        solver.map_err(|why| NameError(format!("{name}: {why}")))
    }
}

/// A\* with these settings, if each has one of the `keys`.
pub(super) fn read(settings: &str, keys: &[&str]) -> Result<BestFirst, String> {
    let (mut search, mut seen) = (BestFirst::ASTAR, Vec::new());
    for setting in settings.split(':') {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        match (key, value) {
            _ if !keys.contains(&key) => {
                return Err(format!("there is no key {key:?}; it takes {}", keys.join(", ")));
            }
            _ if seen.contains(&key) => return Err(format!("{key} is set twice")),
            ("weight", _) => match value.parse() {
                // Past 10^9, g only breaks ties in h anyway, and it must not be rounded away.
                Ok(weight @ 1.0..=f64::MAX) => {
                    search.priority = Priority::Weighted(weight.min(1e9))
                }
                _ => return Err("weight is 1 or any greater number".to_owned()),
            },
            ("ties", "deep") => search.ties = Ties::Deep,
            ("ties", "fifo") => search.ties = Ties::Fifo,
            ("ties", _) => return Err("ties is deep or fifo".to_owned()),
            ("from", "start") => search.direction = Direction::Forward,
            ("from", "target") => search.direction = Direction::Backward,
            ("from", _) => return Err("from is start or target".to_owned()),
            ("h", "hamming") => search.heuristic = Heuristic::Hamming,
            ("h", "mod3") => search.heuristic = Heuristic::Mod3,
            ("h", "zero") => search.heuristic = Heuristic::Zero,
            _ => return Err("h is hamming, mod3 or zero".to_owned()),
        }
        seen.push(key);
    }
    Ok(search)
}

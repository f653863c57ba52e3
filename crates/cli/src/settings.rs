//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use primepath_algos::{InputError, Options, Query, Rules, Solver, Space};

/// Where several solvers run, the slow ones must not keep the rest waiting.
const SHARED_TIMEOUT: Duration = Duration::from_secs(5);

/// The rules and the limits.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules and limits", about = None, long_about = None)]
pub struct Settings {
    /// The base in which digits are changed, read and written: 2 to 36
    #[arg(long, global = true, default_value_t = 10, value_parser = value_parser!(u32).range(2..=36))]
    base: u32,
    /// Let numbers start with 0; the ends are padded to the longer
    #[arg(long, global = true)]
    leading_zeros: bool,
    /// Time for each search [default: none; 5 where several solvers run; 10 a run in `check`]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Memory for each search, such as 200M or 4G [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    /// The most threads to use [default: every core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Settings {
    pub fn rules(&self) -> Result<Rules, InputError> {
        Ok(Rules::new(self.base)?.with_leading_zeros(self.leading_zeros))
    }

    pub fn space(&self, digits: u32) -> Result<Space, InputError> {
        self.rules()?.space(digits)
    }

    /// The limits for one search or survey.
    pub fn options(&self) -> Options {
        self.options_for(1)
    }

    /// The limits for each of so many solvers.
    pub fn options_for(&self, solvers: usize) -> Options {
        let mut options = Options::new();
        if let Some(timeout) = self.timeout.or((solvers > 1).then_some(SHARED_TIMEOUT)) {
            options = options.with_timeout(timeout);
        }
        if let Some(bytes) = self.max_memory {
            options = options.with_max_memory(bytes);
        }
        if let Some(threads) = self.threads {
            options = options.with_threads(threads);
        }
        options
    }
}

/// Two primes, as typed.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Ends {
    /// The prime to start from
    from: String,
    /// The prime to reach
    to: String,
}

impl Ends {
    pub fn query(&self, settings: &Settings) -> Result<Query, InputError> {
        Query::parse(settings.rules()?, &self.from, &self.to)
    }
}

/// The value of `--algo`.
#[derive(Clone, Copy)]
pub enum Algo {
    Auto,
    All,
    One(Solver),
}

impl Algo {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let auto = PossibleValue::new("auto").help("choose by the length");
        let all = PossibleValue::new("all").help("every solver, cross-checked");
        let solvers = Solver::all()
            .iter()
            .map(|solver| PossibleValue::new(solver.name()).help(solver.summary()));
        PossibleValuesParser::new([auto, all].into_iter().chain(solvers)).map(|name| {
            match Solver::named(&name) {
                Some(solver) => Self::One(solver),
                None if name == "all" => Self::All,
                None => Self::Auto,
            }
        })
    }

    /// The solvers that were named. `None` leaves the choice to the command.
    pub fn solvers(&self) -> Option<&[Solver]> {
        match self {
            Self::Auto => None,
            Self::All => Some(Solver::all()),
            Self::One(solver) => Some(std::slice::from_ref(solver)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "table")]
    Text,
    Json,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T", "P", "E"].iter().position(|&known| known == prefix);
    (number.trim().parse::<f64>().ok().zip(power))
        .map(|(number, power)| (number * 1024_f64.powi(power as i32)) as u64)
        .filter(|&bytes| bytes > 0)
        .ok_or("give a size above 0, such as 200M or 1.5G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_multiples() {
        assert_eq!(parse_size("200M"), Ok(200 << 20));
        assert_eq!(parse_size("1.5gb"), Ok(3 << 29));
        assert_eq!(parse_size("13.7 GiB"), parse_size("13.7G"));
        assert_eq!(parse_size("4096"), Ok(4096));
        for bad in ["", "0", "-1G", "G", "12X", "1e3", "inf"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn seconds_are_positive_and_finite() {
        assert_eq!(parse_seconds("0.5"), Ok(Duration::from_millis(500)));
        for bad in ["0", "-1", "nan", "inf", "1e300", "soon"] {
            assert!(parse_seconds(bad).is_err(), "{bad}");
        }
    }
}

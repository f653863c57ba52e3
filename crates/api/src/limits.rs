//! The limits that a user sets, and the defaults for those that are left out.

use std::num::NonZeroUsize;
use std::time::Duration;

use primepath_algos::{Options, Solver};

/// The time for each of several solvers, so that the slow ones do not keep the rest waiting.
const SHARED_TIMEOUT: Duration = Duration::from_secs(5);
/// The memory for somebody's program or Python function.
const PROGRAM_MEMORY: u64 = 1 << 30;

/// What the user asked for. A limit that is `None` gets its default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The time for each search.
    pub timeout: Option<Duration>,
    /// The bytes for each search or program.
    pub max_memory: Option<u64>,
    /// The most threads to use.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that the machine has, if the front end knows. A small machine lowers the defaults.
    pub machine_memory: Option<u64>,
}

impl Limits {
    /// The bytes for a search. The default is 2 GiB, or three quarters of a smaller machine.
    pub fn search_memory(&self) -> u64 {
        self.max_memory.unwrap_or(Options::DEFAULT_MAX_MEMORY.min(self.usable_memory()))
    }

    /// The bytes for somebody's program. The default is 1 GiB, or half of a smaller machine.
    pub fn program_memory(&self) -> u64 {
        let half = self.machine_memory.unwrap_or(u64::MAX) / 2;
        self.max_memory.unwrap_or(PROGRAM_MEMORY.min(half))
    }

    /// The time for one search by somebody's program, which may never end by itself.
    pub fn program_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Options::PROGRAM_TIMEOUT)
    }

    /// How many programs may run at once, given that all of them may reach their limit together.
    pub fn programs_at_once(&self) -> usize {
        let that_fit = (self.usable_memory() / self.program_memory()).max(1);
        that_fit.min(self.options().threads() as u64) as usize
    }

    /// The options for one search or survey by built-in code. It has no default time.
    pub fn options(&self) -> Options {
        let mut options = Options::new().with_max_memory(self.search_memory());
        if let Some(timeout) = self.timeout {
            options = options.with_timeout(timeout);
        }
        if let Some(threads) = self.threads {
            options = options.with_threads(threads);
        }
        options
    }

    /// The options for each of some solvers that search the same pairs in turn.
    pub fn options_for(&self, solvers: &[Solver]) -> Options {
        let options = self.options();
        if has_program(solvers) {
            // A program takes one search at a time.
            let options = options.with_threads(NonZeroUsize::MIN);
            return options.with_default_timeout(self.program_timeout());
        }
        if self.timeout.is_none() && solvers.len() > 1 {
            return options.with_default_timeout(SHARED_TIMEOUT);
        }
        options
    }

    /// Gives a race a thread for each of its programs that may run at once.
    pub(crate) fn with_threads_for_race(&self, options: Options, solvers: &[Solver]) -> Options {
        if !solvers.iter().any(|solver| solver.capabilities().races_in_parallel) {
            return options;
        }
        options.with_threads(self.programs_at_once().try_into().expect("one always fits"))
    }

    /// The options for a race that counts work. By default it limits expansions, since a time limit
    /// would give other results on another machine.
    pub(crate) fn options_for_counting(&self, solvers: &[Solver]) -> Options {
        if self.timeout.is_some() {
            return self.options_for(solvers);
        }
        let options = if has_program(solvers) { self.options_for(solvers) } else { self.options() };
        options.with_max_expansions(Options::MANY_EXPANSIONS)
    }

    /// The rest of the machine's memory is left to the system.
    fn usable_memory(&self) -> u64 {
        self.machine_memory.unwrap_or(u64::MAX) / 4 * 3
    }
}

/// Whether any runs somebody's program or Python function.
fn has_program(solvers: &[Solver]) -> bool {
    solvers.iter().any(|solver| solver.capabilities().is_slow)
}

#[test]
fn the_default_memory_fits_a_small_machine() {
    let small = Limits { machine_memory: Some(256 << 20), ..Limits::default() };
    assert_eq!(small.search_memory(), 192 << 20);
    assert_eq!(small.program_memory(), 128 << 20);
    assert_eq!(small.programs_at_once(), 1);

    let large = Limits { machine_memory: Some(64 << 30), ..Limits::default() };
    assert_eq!(large.search_memory(), 2 << 30);
    assert_eq!(large.program_memory(), 1 << 30);
}

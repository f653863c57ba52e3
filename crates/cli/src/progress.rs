//! Progress on stderr. It appears only on a terminal, and leaves nothing behind.

use std::io::{IsTerminal, stderr};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use primepath_algos::Options;
use primepath_algos::limits::Progress;
use primepath_api::Listener;
use primepath_report::text::printable;

use crate::interrupt;

/// Anything quicker than this shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| stderr().is_terminal());

/// A line that says what is being done to something. It clears itself when dropped.
pub struct Status(ProgressBar);

impl Status {
    pub fn new(subject: String) -> Self {
        let line = styled(ProgressBar::no_length(), "{spinner} {prefix}: {wide_msg} [{elapsed}]");
        Self(line.with_prefix(printable(&subject)))
    }

    pub fn show(&self, doing: &str) {
        self.0.set_message(doing.to_owned());
        self.0.tick();
    }
}

/// The status of the first of some jobs that is not finished, while several may be under way.
pub struct Queue {
    names: Vec<String>,
    first: Mutex<FirstJob>,
}

#[derive(Default)]
struct FirstJob {
    index: usize,
    /// Its line, once it has said what it is doing.
    status: Option<Status>,
}

impl Queue {
    pub fn new(names: &[String]) -> Self {
        Self { names: names.to_vec(), first: Mutex::default() }
    }

    pub fn show(&self, index: usize, doing: &str) {
        let mut first = self.first_job();
        if index == first.index {
            let subject = || format!("{}/{} {}", index + 1, self.names.len(), self.names[index]);
            first.status.get_or_insert_with(|| Status::new(subject())).show(doing);
        }
    }

    /// Clears the line, which stays clear until the result is dropped.
    pub fn finish_first(&self) -> impl Sized {
        let mut first = self.first_job();
        first.index += 1;
        first.status = None;
        first
    }

    fn first_job(&self) -> MutexGuard<'_, FirstJob> {
        self.first.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Shows how a request is going, if it takes long. The line is cleared when the request ends.
pub fn listener() -> Listener {
    if !*ON_TERMINAL {
        return interrupt::listener();
    }
    let line = OnceLock::new();
    let show = move |progress: &Progress| {
        if progress.elapsed < PATIENCE {
            return;
        }
        let line = line.get_or_init(|| {
            styled(ProgressBar::no_length(), "{spinner} {msg} [{elapsed}]")
                .with_elapsed(progress.elapsed)
        });
        line.set_message(in_words(progress));
        line.tick();
    };
    Listener { on_progress: Some(Box::new(show)), ..interrupt::listener() }
}

/// Runs `work` under `options`, and shows how it is going if it takes long.
pub fn watch<T>(options: Options, work: impl FnOnce(&Options) -> T) -> T {
    work(&listener().listen_to(options))
}

fn in_words(progress: &Progress) -> String {
    let mut text = progress.to_string();
    if let Some(remaining) = progress.remaining {
        text += &format!(", about {} left", HumanDuration(remaining));
    }
    text
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

//! Progress on stderr. It appears only on a terminal, and leaves nothing behind.

use std::io::{IsTerminal, stderr};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use primepath_algos::Options;
use primepath_report::text::printable;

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
    first: Mutex<(usize, Option<Status>)>,
}

impl Queue {
    pub fn new(names: &[String]) -> Self {
        Self { names: names.to_vec(), first: Mutex::default() }
    }

    pub fn show(&self, index: usize, doing: &str) {
        let (first, status) = &mut *self.first.lock().unwrap_or_else(PoisonError::into_inner);
        if index == *first {
            let subject = || format!("{}/{} {}", index + 1, self.names.len(), self.names[index]);
            status.get_or_insert_with(|| Status::new(subject())).show(doing);
        }
    }

    /// Clears the line, which stays clear until the result is dropped.
    pub fn finish_first(&self) -> impl Sized {
        let mut first = self.first.lock().unwrap_or_else(PoisonError::into_inner);
        *first = (first.0 + 1, None);
        first
    }
}

/// Runs `work` under `options`, and shows how it is going if it takes long.
pub fn watch<T>(options: Options, work: impl FnOnce(&Options) -> T) -> T {
    if !*ON_TERMINAL {
        return work(&options);
    }
    let line: Arc<OnceLock<ProgressBar>> = Arc::default();
    work(&options.with_progress(move |progress| {
        if progress.elapsed >= PATIENCE {
            let line = line.get_or_init(|| {
                styled(ProgressBar::no_length(), "{spinner} {msg} [{elapsed}]")
                    .with_elapsed(progress.elapsed)
            });
            let total = progress.total.map_or(String::new(), |total| format!(" of {total}"));
            let left = (progress.remaining)
                .map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
            line.set_message(format!("{}{total} {}{left}", progress.done, progress.unit));
            line.tick();
        }
    }))
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

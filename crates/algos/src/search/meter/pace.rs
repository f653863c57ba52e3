//! Tells a search that is slow from one that has stopped expanding.

use std::time::{Duration, Instant};

/// A search has stopped if it has been silent for so many times its longest pause before.
const PAUSES: u32 = 4;
/// A shorter silence may be a busy machine, unless the whole search was short.
const USUAL_SILENCE: Duration = Duration::from_millis(500);
/// It can take this long just to end a program's process.
const SHORTEST_SILENCE: Duration = Duration::from_millis(250);

pub struct Pace {
    started: Instant,
    latest: Instant,
    longest_pause: Duration,
}

impl Pace {
    pub fn start() -> Self {
        let started = Instant::now();
        Self { started, latest: started, longest_pause: Duration::ZERO }
    }

    /// Notes an expansion.
    pub fn tick(&mut self) {
        let now = Instant::now();
        self.longest_pause = self.longest_pause.max(now - self.latest);
        self.latest = now;
    }

    /// Whether the search was still expanding until about now.
    pub fn is_kept(&self) -> bool {
        self.latest.elapsed() < allowed_silence(self.longest_pause, self.started.elapsed())
    }
}

fn allowed_silence(longest_pause: Duration, elapsed: Duration) -> Duration {
    let by_pace = USUAL_SILENCE.max(longest_pause * PAUSES);
    by_pace.min(elapsed / 2).max(SHORTEST_SILENCE)
}

#[test]
fn a_slow_pace_earns_a_longer_silence_but_never_half_the_search() {
    let allowed = |pause, elapsed| {
        allowed_silence(Duration::from_millis(pause), Duration::from_millis(elapsed)).as_millis()
    };
    assert_eq!(allowed(20, 10_000), 500);
    assert_eq!(allowed(1000, 10_000), 4000);
    assert_eq!(allowed(4000, 10_000), 5000);
    assert_eq!(allowed(20, 200), 250);
}

//! One search by a program, which asks us for each prime's neighbours. So the counts are ours.
//!
//! ```text
//! to it:    search 3733 8779
//! from it:  expand 3733
//! to it:    3739 3793 3433 3533 3833 1733 4733 6733 9733
//! from it:  ladder 3733 3739 3779 8779                     (or: none)
//! ```
//!
//! Our harness for a Python function writes primes in decimal, and has more messages:
//!
//! | Direction | Message | Means |
//! | --- | --- | --- |
//! | To it | A word for the graph, and pairs | Search each pair in turn |
//! | From it | `expanded P…` | It expanded these with neighbours that it kept, and needs no reply |
//! | To it | A target, and a line of primes | Give the heuristic at each prime |
//! | From it | `values HEX` | Those values, as big-endian floats |
//! | From it | `bad COMPLAINT`, `crash COMPLAINT` | The function broke its contract |
//! | From it | `raised NAME [early]` | It raised an exception; if early, while it was imported |
//!
//! The harness keeps the neighbours that it has been sent until the word for the graph changes.
//! That word includes the hidden prime, if there is one.

use std::time::{Duration, Instant};

use primepath_algos::search::Sides;
use primepath_algos::{Bug, Error, Graph, Limit, Meter, SearchResult, Verdict};

use super::lock;
use super::piped_process::LimitReached;
use super::pool::Lease;
use super::process::{MAX_OUTPUT_BYTES, Overrun, is_out_of_heap};
use super::requests::{Parser, ProgramMessage, ProtocolFault, Speaker};

/// A program that is asleep at the time limit is stuck if it has kept us waiting this long, or for
/// half of that limit.
const LONG_WAIT: Duration = Duration::from_secs(1);
/// A shorter wait never counts, since it may be the program's start, or a busy machine.
const SHORT_WAIT: Duration = Duration::from_millis(200);

/// The messages of one search, or of a heuristic for one target.
pub struct Conversation {
    pub pipes: Lease,
    pub graph: Graph,
    pub speaker: Speaker,
    pub timeout: Duration,
    pub max_memory: u64,
    pub started: Instant,
}

impl Conversation {
    pub fn search(&self, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let mut message = match self.speaker {
            Speaker::Program => format!("search {}\n", self.written(&[from, to])),
            Speaker::Harness(_) => self.opening_for_harness((from, to), meter),
        };
        let mut sides = Sides::new(from, to, meter)?;
        loop {
            message = match self.exchange(&message)? {
                ProgramMessage::Expand(prime) => {
                    let neighbours = sides.expand(&self.graph, prime, meter)?;
                    self.written(&neighbours) + "\n"
                }
                ProgramMessage::Expanded(primes) => {
                    for prime in primes {
                        sides.expand(&self.graph, prime, meter)?;
                    }
                    String::new()
                }
                ProgramMessage::Answer(ladder) => return Ok(ladder),
                ProgramMessage::Values(_) => return Err(self.out_of_turn()),
            };
        }
    }

    /// Our harness gets all the upcoming pairs with the first, and so never waits between two.
    fn opening_for_harness(&self, pair: (u64, u64), meter: &Meter) -> String {
        let mut ahead = lock(&self.pipes.ahead);
        let was_sent_ahead = ahead.pop().is_some();
        if was_sent_ahead {
            return String::new();
        }
        let mut primes = vec![pair.0, pair.1];
        let hidden = meter.hidden_prime();
        // A prime is hidden for one search only.
        let planned = if hidden.is_some() { &[] } else { meter.options().planned_pairs() };
        let later = planned.iter().skip_while(|&&other| other != pair).skip(1);
        for &(from, to) in later {
            primes.extend([from, to]);
            ahead.push((from, to));
        }
        ahead.reverse();
        let space = self.graph.space();
        let graph = format!("{}:{}:{}:{hidden:?}", space.base(), space.first(), space.last());
        format!("{graph} {}\n", self.written(&primes))
    }

    pub fn estimate(&self, primes: &[u64], target: u64) -> Result<Vec<f64>, Error> {
        if primes.is_empty() {
            return Ok(Vec::new());
        }
        match self.exchange(&format!("{target}\n{}\n", self.written(primes)))? {
            ProgramMessage::Values(values) => Ok(values),
            _ => Err(self.out_of_turn()),
        }
    }

    fn out_of_turn(&self) -> Error {
        self.failure(Verdict::BadFormat, "sent a message out of turn".to_owned())
    }

    fn written(&self, primes: &[u64]) -> String {
        let write = |&prime: &u64| match self.speaker {
            Speaker::Program => self.graph.space().numeral(prime).to_string(),
            Speaker::Harness(_) => prime.to_string(),
        };
        let words: Vec<String> = primes.iter().map(write).collect();
        words.join(" ")
    }

    /// Sends a message, and reads on until a line means something.
    fn exchange(&self, message: &str) -> Result<ProgramMessage, Error> {
        let sent = Instant::now();
        self.pipes.write(message);
        if self.was_stuck_since(sent) {
            let complaint = "flooded us with requests, and did not read the replies";
            return Err(self.failure(Verdict::EndlessOutput, complaint.to_owned()));
        }
        let mut last_ignored = String::new();
        let mut ignored_bytes = 0;
        loop {
            let line = self.pipes.read();
            let request = self.parse(&line)?;
            let is_stopped = self.pipes.stop().is_some();
            if let Some(request) = request {
                // Our harness runs ahead, so it may have exceeded the limit on a later pair.
                if is_stopped && self.speaker == Speaker::Program {
                    return Err(self.too_late(sent, Silence::UntilInputClosed, &last_ignored));
                }
                return Ok(request);
            }
            if line.is_empty() && is_stopped {
                return Err(self.too_late(sent, Silence::Unbroken, &last_ignored));
            }
            if line.is_empty() {
                return Err(self.ended(&last_ignored));
            }
            ignored_bytes += line.len() as u64;
            last_ignored = line;
            // A program that prints slowly runs out of time before it reaches the full limit.
            let max_bytes = if is_stopped { MAX_OUTPUT_BYTES / 16 } else { MAX_OUTPUT_BYTES };
            if ignored_bytes > max_bytes {
                let complaint = format!(
                    "flooded its output with {ignored_bytes} bytes of other lines{}",
                    last_line(&last_ignored)
                );
                return Err(self.failure(Verdict::EndlessOutput, complaint));
            }
        }
    }

    fn parse(&self, line: &str) -> Result<Option<ProgramMessage>, Error> {
        let parser = Parser { graph: &self.graph, speaker: self.speaker };
        parser.parse(line).map_err(|fault| match fault {
            ProtocolFault::Bug(verdict, complaint) => self.failure(verdict, complaint),
            ProtocolFault::OutOfMemory => Limit::memory(self.max_memory).into(),
        })
    }

    /// The error for a program whose output ended before its answer.
    fn ended(&self, ignored: &str) -> Error {
        let status = self.pipes.end();
        if is_out_of_heap(&self.pipes.stderr_tail()) {
            return Limit::memory(self.max_memory).into();
        }
        let how = match status {
            Some(status) if status.success() => "ended".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => "closed its output".to_owned(),
        };
        self.failure(Verdict::Crash, format!("{how} before it answered{}", last_line(ignored)))
    }

    /// Whether it was stopped asleep, long after we `sent` it a message.
    fn was_stuck_since(&self, sent: Instant) -> bool {
        let Some(LimitReached { overrun: Overrun::Asleep, at }) = self.pipes.stop() else {
            return false;
        };
        at.saturating_duration_since(sent) >= (self.timeout / 2).clamp(SHORT_WAIT, LONG_WAIT)
    }

    /// The error for a program that was stopped at a limit.
    fn too_late(&self, sent: Instant, silence: Silence, ignored: &str) -> Error {
        if let Some(LimitReached { overrun: Overrun::Memory, .. }) = self.pipes.stop() {
            return Limit::memory(self.max_memory).into();
        }
        if !self.was_stuck_since(sent) {
            return Limit::Time { limit: self.timeout }.into();
        }
        if ignored.starts_with("ladder") {
            let complaint = "gave a ladder that is not just primes with spaces between".to_owned();
            return self.failure(Verdict::BadFormat, complaint + &last_line(ignored));
        }
        let waited = format!("nothing came until the time limit of {:?}", self.timeout);
        let complaint = match (self.speaker, silence) {
            (Speaker::Harness(_), _) => format!("hangs: {waited}"),
            (Speaker::Program, Silence::UntilInputClosed) => format!(
                "seems to forget to flush its output, or to wait for the end of its input: \
                 {waited}, and a line came once its input was closed"
            ),
            (Speaker::Program, Silence::Unbroken) => {
                format!("hangs, or does not flush its output: {waited}{}", last_line(ignored))
            }
        };
        Limit::Stuck { report: format!("it {complaint}{}", self.pipes.stderr_excerpt()) }.into()
    }

    fn failure(&self, verdict: Verdict, complaint: String) -> Error {
        Bug::new(verdict, complaint + &self.pipes.stderr_excerpt()).into()
    }
}

/// How long a program that was stopped at a limit said nothing.
#[derive(Clone, Copy)]
enum Silence {
    Unbroken,
    /// Its input is closed at the limit. A program that was waiting for the reply to a line in its
    /// own buffer then ends, and so that line comes out after all.
    UntilInputClosed,
}

fn last_line(ignored: &str) -> String {
    match ignored.trim() {
        "" => String::new(),
        line => format!("\nIts last line was no request or answer, and was ignored: {line:.80}"),
    }
}

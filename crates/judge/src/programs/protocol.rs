//! One search by a program, which asks us for each prime's neighbours. So the counts are ours.
//!
//! ```text
//! to it:    search 3733 8779
//! from it:  expand 3733
//! to it:    3739 3793 3433 3533 3833 1733 4733 6733 9733
//! from it:  ladder 3733 3739 3779 8779                     (or: none)
//! ```

use std::collections::HashMap;
use std::time::{Duration, Instant};

use primepath_algos::{Bug, Direction, Error, Graph, Limit, Meter, SearchResult, Space, Verdict};

use super::pipes::Pipes;
use super::process::{MAX_OUTPUT_BYTES, Overrun, is_out_of_heap};

/// A program that is asleep at the time limit, and has kept us waiting this long or for half of that limit, is stuck.
const LONG_WAIT: Duration = Duration::from_secs(1);
/// Any shorter wait may be its start, or a busy machine.
const SHORT_WAIT: Duration = Duration::from_millis(200);

enum Request {
    Expand(u64),
    Answer(Option<Vec<u64>>),
}

pub struct Conversation<'a> {
    pub pipes: &'a Pipes,
    pub graph: &'a Graph,
    pub timeout: Duration,
    pub max_memory: u64,
}

impl Conversation<'_> {
    pub fn search(&self, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let space = self.graph.space();
        // The primes that it has been told of, each with the side that found it first.
        let mut sides = HashMap::from([(to, Direction::Backward), (from, Direction::Forward)]);
        let mut message = format!("search {}", written(space, &[from, to]));
        loop {
            meter.hold(sides.len())?;
            let prime = match self.exchange(&message)? {
                Request::Expand(prime) => prime,
                Request::Answer(ladder) => return Ok(ladder),
            };
            let side = sides.get(&prime).copied().unwrap_or(Direction::Forward);
            let neighbours = meter.expand(self.graph, prime, side)?;
            for &next in neighbours.iter() {
                sides.entry(next).or_insert(side);
            }
            message = written(space, &neighbours);
        }
    }

    /// Sends a message, and reads on until a line means something.
    fn exchange(&self, message: &str) -> Result<Request, Error> {
        let sent = Instant::now();
        self.pipes.write(message);
        if self.has_kept_us_since(sent) {
            let complaint = "flooded us with requests, and did not read the replies";
            return Err(self.failure(Verdict::EndlessOutput, complaint.to_owned()));
        }
        let (mut ignored, mut ignored_bytes) = (String::new(), 0);
        loop {
            let line = self.pipes.read();
            let request = self.parse(&line)?;
            let is_late = self.pipes.overrun().is_some();
            if request.is_none() && !line.is_empty() {
                ignored_bytes += line.len() as u64;
                ignored = line;
                // A slow printer may not reach the limit in its time.
                if ignored_bytes > if is_late { MAX_OUTPUT_BYTES / 16 } else { MAX_OUTPUT_BYTES } {
                    let complaint =
                        format!("flooded its output with {ignored_bytes} bytes of other lines");
                    return Err(
                        self.failure(Verdict::EndlessOutput, complaint + &last_line(&ignored))
                    );
                }
            } else if is_late {
                return Err(self.too_late(sent, request.is_some(), &ignored));
            } else {
                return request.ok_or_else(|| self.ended(&ignored));
            }
        }
    }

    fn ended(&self, ignored: &str) -> Error {
        let status = self.pipes.end();
        if is_out_of_heap(&self.pipes.errors()) {
            return Limit::memory(self.max_memory).into();
        }
        let how = match status {
            Some(status) if status.success() => "ended".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => "closed its output".to_owned(),
        };
        self.failure(Verdict::Crash, format!("{how} before it answered{}", last_line(ignored)))
    }

    /// Gives `None` for a line to ignore, such as a print for debugging.
    fn parse(&self, line: &str) -> Result<Option<Request>, Error> {
        let value = |word: &str| self.graph.space().rules().parse(word).ok().map(|it| it.value());
        Ok(match line.split_whitespace().collect::<Vec<&str>>()[..] {
            ["expand", word] => match value(word).filter(|&number| self.graph.contains(number)) {
                Some(prime) => Some(Request::Expand(prime)),
                None => {
                    let digits = self.graph.space().digits();
                    let complaint =
                        format!("asked about {word:.40}, which is not a {digits}-digit prime");
                    return Err(self.failure(Verdict::BadFormat, complaint));
                }
            },
            ["none"] => Some(Request::Answer(None)),
            ["ladder", ref words @ ..] => {
                let primes: Option<Vec<u64>> = words.iter().copied().map(value).collect();
                primes.map(|primes| Request::Answer(Some(primes)))
            }
            _ => None,
        })
    }

    fn has_kept_us_since(&self, since: Instant) -> bool {
        let Some((Overrun::Asleep, stopped)) = self.pipes.overrun() else { return false };
        stopped.saturating_duration_since(since) >= (self.timeout / 2).clamp(SHORT_WAIT, LONG_WAIT)
    }

    /// Its input was closed at the limit. That makes a program end which was waiting for a reply
    /// to a line in its own buffer, and so the line comes out after all.
    fn too_late(&self, sent: Instant, has_spoken: bool, ignored: &str) -> Error {
        if let Some((Overrun::Memory, _)) = self.pipes.overrun() {
            return Limit::memory(self.max_memory).into();
        } else if !self.has_kept_us_since(sent) {
            return Limit::Time { limit: self.timeout }.into();
        }
        if ignored.starts_with("ladder") {
            let complaint = "gave a ladder that is not just primes with spaces between".to_owned();
            return self.failure(Verdict::BadFormat, complaint + &last_line(ignored));
        }
        let silence = format!("nothing came until the time limit of {:?}", self.timeout);
        let complaint = if has_spoken {
            format!(
                "seems to forget to flush its output, or to wait for the end of its input: {silence}, \
                 and a line came once its input was closed"
            )
        } else {
            format!("hangs, or does not flush its output: {silence}{}", last_line(ignored))
        };
        Limit::Stuck { report: format!("it {complaint}{}", self.pipes.last_words()) }.into()
    }

    fn failure(&self, verdict: Verdict, complaint: String) -> Error {
        Bug::new(verdict, complaint + &self.pipes.last_words()).into()
    }
}

fn written(space: Space, primes: &[u64]) -> String {
    let numerals: Vec<String> = primes.iter().map(|&it| space.numeral(it).to_string()).collect();
    numerals.join(" ") + "\n"
}

fn last_line(ignored: &str) -> String {
    match ignored.trim() {
        "" => String::new(),
        line => format!("\nIts last line was no request or answer, and was ignored: {line:.80}"),
    }
}

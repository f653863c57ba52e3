//! Ladders as people and programs write them, primepath included.
//!
//! Every number becomes a prime of some ladder or a stated count of its steps, or else is an error.

use primepath_algos::{Ladder, Numeral, Rules};
use serde::Deserialize;

use super::fields::{self, ARROW, is_digit};
use super::header::{self, Header};
use super::lines::Lines;
use super::{ReadError, cause};

/// From the lines that primepath prints about a ladder. Their numbers count solvers or the steps of
/// other ladders, and in a large base their words are numbers too.
const REMARKS: [&str; 7] = [
    " agree: ",
    " is inexact, and took ",
    "A valid ladder of ",
    " ran alone; ",
    " finished, so nothing was ",
    "The ladder is from ",
    "No search was needed.",
];
const TABLES: [&str; 2] =
    ["solver steps expanded tested stored time", "# side prime steps hamming sum frontier found"];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

/// A ladder as it was written, or the part of one that stands on one line.
#[derive(Default)]
pub struct Written {
    pub line: u64,
    pub numbers: Vec<Numeral>,
    pub stated_steps: Vec<u64>,
    /// Whether its form shows that it does not continue the line before.
    starts_anew: bool,
    has_arrows: bool,
}

/// A table with a column of ladders, or of single primes.
struct Layout {
    header: Header,
    column: usize,
    has_whole_ladders: bool,
}

impl Layout {
    fn new(header: Header) -> Option<Self> {
        let first = header.names.first()?.as_str();
        // With spaces, "Prime path" is no header.
        if header.names.len() < 2 || header.delimiter == ' ' && !["step", "index"].contains(&first)
        {
            return None;
        }
        let ladders = header.column(&["ladder", "path"]);
        // R and pandas put a nameless index before one column.
        let after_index = (first.is_empty() && header.names.len() == 2).then_some(1);
        let column = ladders.or(header.column(&["prime"])).or(after_index)?;
        Some(Self { header, column, has_whole_ladders: ladders.is_some() })
    }
}

/// A row of a table, or a JSON object.
#[derive(Deserialize)]
struct Record {
    ladder: Option<Vec<String>>,
    steps: Option<u64>,
    from: Option<String>,
    to: Option<String>,
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    rules: Rules,
    most_numbers: usize,
    note: fn(String),
    columns: Option<Layout>,
    in_table: bool,
    /// The start of the next ladder, once it has been read.
    ahead: Option<Written>,
}

impl<'a> Reader<'a> {
    pub fn new(lines: Lines<'a>, rules: Rules, most_numbers: usize, note: fn(String)) -> Self {
        Self { lines, rules, most_numbers, note, columns: None, in_table: false, ahead: None }
    }

    /// The next ladder. One with a bad step ends on that line, so that no more input is waited for.
    pub fn next(&mut self) -> Result<Option<Written>, ReadError> {
        let mut ladder = Written::default();
        while let Some(part) = self.next_part(ladder.numbers.len())? {
            // `ladders` lists them with arrows and the same ends. Any other line continues the one before.
            let ends = |numbers: &[Numeral]| numbers.first().copied().zip(numbers.last().copied());
            let has_same_ends = part.has_arrows
                && part.numbers.len() > 1
                && ends(&part.numbers) == ends(&ladder.numbers);
            if ladder.numbers.is_empty() {
                ladder.line = part.line;
            } else if part.starts_anew || has_same_ends {
                self.ahead = Some(part);
                break;
            }
            let last = ladder.numbers.len().saturating_sub(1);
            ladder.numbers.extend(part.numbers);
            ladder.stated_steps.extend(&part.stated_steps);
            if ladder.numbers.len() + ladder.stated_steps.len() > self.most_numbers {
                return Err(ReadError::LongLadder);
            }
            let is_bad = || Ladder::from_numerals(self.rules, &ladder.numbers[last..]).is_err();
            if !ladder.numbers.is_empty() && (!part.stated_steps.is_empty() || is_bad()) {
                break;
            }
        }
        match (ladder.numbers.is_empty(), ladder.stated_steps.is_empty()) {
            (false, _) => Ok(Some(ladder)),
            (true, true) => Ok(None),
            (true, false) => Err(ReadError::Line {
                line: ladder.line,
                cause: "these steps have no ladder".to_owned(),
            }),
        }
    }

    /// The next line that has numbers. The ladder in hand has `so_far`.
    fn next_part(&mut self, so_far: usize) -> Result<Option<Written>, ReadError> {
        while self.ahead.is_none()
            && let Some((line, bytes)) = self.lines.next::<ReadError>(|| Ok(()))?
        {
            let text = anstream::adapter::strip_bytes(bytes).into_vec();
            let text =
                fields::decode(if bytes.contains(&0x1b) { &text } else { bytes }).into_owned();
            if !self.skips(line, &text, so_far) {
                let part =
                    self.parse(&text, so_far).map_err(|cause| ReadError::Line { line, cause })?;
                if part.numbers.is_empty() && part.stated_steps.is_empty() {
                    (self.note)(format!("line {line} has no ladder"));
                } else {
                    self.ahead = Some(Written { line, ..part });
                }
            }
        }
        Ok(self.ahead.take())
    }

    /// Takes in the lines that are no part of a ladder. Only blanks and comments may stand within one.
    fn skips(&mut self, line: u64, text: &str, so_far: usize) -> bool {
        // A table of primepath's own runs from its heading to a blank line.
        let is_heading = TABLES.iter().any(|names| text.split_whitespace().eq(names.split(' ')));
        self.in_table =
            so_far == 0 && (is_heading || self.in_table && text.contains(char::is_alphabetic));
        let mut fields =
            fields::split(text).filter(|field| !field.trim_matches(BRACKETS).is_empty());
        if self.in_table || fields.clone().next().is_none() {
            return true;
        }
        if so_far > 0 || text.contains(ARROW) || text.starts_with("{\"") {
            return false;
        }
        if REMARKS.iter().any(|remark| text.contains(remark)) {
            return true;
        }
        if let Some(Layout { header, .. }) = &mut self.columns {
            return header.row(text).cells == header.names;
        }
        if !header::is_title(text, self.rules) {
            return false;
        }
        // A title with a number in it would leave that unaccounted for.
        if fields
            .any(|field| field.split(|c| !is_digit(c)).any(|run| run.len() > 1 || run == field))
        {
            return false;
        }
        self.columns = Header::readings(text).find_map(Layout::new);
        if self.columns.is_none() && !text.ends_with('.') {
            (self.note)(header::title_note(line, text));
        }
        true
    }

    fn parse(&mut self, text: &str, so_far: usize) -> Result<Written, String> {
        if text.starts_with("{\"") {
            return self.record(serde_json::from_str(text).map_err(|error| error.to_string())?);
        }
        if let Some(Layout { header, column, has_whole_ladders }) = &mut self.columns {
            let cells = header.row(text).cells;
            let cell = |column: Option<usize>| {
                cells.get(column?).filter(|cell| !cell.trim().is_empty()).cloned()
            };
            if header.surplus(&cells).any(|cell| !cell.trim().is_empty()) {
                return Err("the row has more cells than its header".to_owned());
            }
            let [steps, from, to] =
                ["steps", "from", "to"].map(|name| cell(header.column(&[name])));
            let primes = cell(Some(*column)).unwrap_or_default();
            if *has_whole_ladders && (fields::split(&primes).count() != 1 || steps.is_some()) {
                let steps = steps.as_deref().map(count).transpose()?;
                return self.record(Record { ladder: Some(vec![primes]), steps, from, to });
            }
            let prime = cause::one_field(&primes, &header.names[*column])?;
            return self.part(&prime, None, false);
        }
        let text = fields::without_comment(text).trim();
        // `--path` puts the steps and a tab in front.
        if let Some((steps, rest)) = text.split_once('\t')
            && fields::is_decimal(steps)
            && (steps == "0"
                || rest.trim_start_matches([ARROW, ' ']).len() == rest.len()
                    && rest.contains(ARROW))
        {
            return self.part(rest, Some(count(steps)?), true);
        }
        // R starts each line with the position of its first number.
        if let Some((position, rest)) =
            text.strip_prefix('[').and_then(|text| text.split_once("] "))
            && (position == "1" || position.parse() == Ok(so_far + 1))
        {
            return self.part(rest, None, position == "1");
        }
        let text = match text.split_once(':') {
            Some((label, steps))
                if label.eq_ignore_ascii_case("steps") && fields::is_decimal(steps.trim()) =>
            {
                return self.part("", Some(count(steps)?), false);
            }
            Some((label, rest))
                if !label.contains(is_digit) && header::is_title(label, self.rules) =>
            {
                rest
            }
            _ => text.strip_prefix("ladder ").unwrap_or(text),
        };
        let ending = text.trim_end_matches(['.', ')']);
        let Some(rest) = ending.strip_suffix(" steps").or(ending.strip_suffix(" step")) else {
            return self.part(text, None, false);
        };
        let (rest, steps) = rest.rsplit_once([' ', '(', '\t']).unwrap_or(("", rest));
        self.part(rest.strip_suffix(" in").unwrap_or(rest), Some(count(steps)?), false)
    }

    fn record(&self, Record { ladder, steps, from, to }: Record) -> Result<Written, String> {
        let written = self.part(&ladder.unwrap_or_default().join(" "), steps, true)?;
        for (stated, end) in [(from, written.numbers.first()), (to, written.numbers.last())] {
            if let Some((stated, end)) = stated.zip(end)
                && self.rules.parse(stated.trim()).map(Numeral::value) != Ok(end.value())
            {
                return Err(format!("the ladder has the end {end}, and not {stated:.40}"));
            }
        }
        Ok(written)
    }

    fn part(&self, text: &str, steps: Option<u64>, starts_anew: bool) -> Result<Written, String> {
        let mut numbers = Vec::new();
        for field in fields::split(&text.replace(BRACKETS, " ")) {
            numbers.push(
                self.rules.parse(&field).map_err(|error| cause::of_numbers(&[&field], &error))?,
            );
        }
        Ok(Written {
            line: 0,
            numbers,
            stated_steps: Vec::from_iter(steps),
            starts_anew,
            has_arrows: text.contains(ARROW),
        })
    }
}

fn count(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("{:?} is not a number of steps", format!("{text:.40}")))
}

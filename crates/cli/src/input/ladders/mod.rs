//! Ladders as people and programs write them, primepath included.
//!
//! Every number becomes a prime of some ladder or a stated count of its steps, or else is an error.

mod part;
mod records;

use primepath_algos::{Ladder, Numeral, Rules};

use self::part::{BRACKETS, Form, Part};
use self::records::Table;
use super::fields::{self, ARROW, is_digit};
use super::header::Header;
use super::lines::Lines;
use super::{ReadError, titles};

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
/// How the headings of our tables begin.
const TABLES: [[&str; 4]; 2] =
    [["solver", "steps", "expanded", "tested"], ["#", "side", "prime", "steps"]];

/// A ladder as it was written.
#[derive(Default)]
pub struct Written {
    pub line: u64,
    pub numbers: Vec<Numeral>,
    pub stated_steps: Vec<u64>,
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    rules: Rules,
    most_numbers: usize,
    note: fn(String),
    table: Option<Table>,
    in_our_table: bool,
    /// The start of the next ladder, with its line, once it has been read.
    ahead: Option<(u64, Part)>,
}

impl<'a> Reader<'a> {
    pub fn new(lines: Lines<'a>, rules: Rules, most_numbers: usize, note: fn(String)) -> Self {
        Self { lines, rules, most_numbers, note, table: None, in_our_table: false, ahead: None }
    }

    /// The next ladder. One with a bad step ends on that line, so that no more input is waited for.
    pub fn next(&mut self) -> Result<Option<Written>, ReadError> {
        let (mut ladder, mut form) = (Written::default(), Form::Open);
        let (mut last_line, mut has_several, mut brackets, mut must_go_on) = (0, false, 0, false);
        while let Some((line, part)) = self.next_part(ladder.numbers.len())? {
            if ladder.numbers.is_empty() {
                ladder.line = line;
            } else if part.form == Form::Opening
                || !must_go_on && self.starts_another(line, &part, &ladder.numbers, form)
            {
                self.ahead = Some((line, part));
                break;
            }
            if !part.numbers.is_empty() {
                (last_line, form, has_several) =
                    (line, part.form, has_several || part.numbers.len() > 1);
            }
            brackets += part.brackets;
            must_go_on = part.ends_with_arrow || brackets > 0;
            let last = ladder.numbers.len().saturating_sub(1);
            ladder.numbers.extend(part.numbers);
            ladder.stated_steps.extend(part.stated_steps);
            if ladder.numbers.len() + ladder.stated_steps.len() > self.most_numbers {
                return Err(ReadError::LongLadder);
            }
            if !ladder.numbers.is_empty()
                && (part.stated_steps.is_some() || !self.is_ladder(&ladder.numbers[last..]))
            {
                break;
            }
        }
        if has_several && last_line > ladder.line {
            (self.note)(format!("joined lines {} to {last_line} into one ladder", ladder.line));
        }
        if ladder.numbers.is_empty() && !ladder.stated_steps.is_empty() {
            return Err(ReadError::Line {
                line: ladder.line,
                cause: "these steps have no ladder".to_owned(),
            });
        }
        Ok((!ladder.numbers.is_empty()).then_some(ladder))
    }

    /// Whether `part` is no continuation of `numbers`, whose last line had the form `before`.
    fn starts_another(&self, line: u64, part: &Part, numbers: &[Numeral], before: Form) -> bool {
        let (start, end) = (numbers[0], numbers[numbers.len() - 1]);
        let [first, _, ..] = part.numbers[..] else { return false };
        // A line that repeats the last prime is meant to go on from it.
        if first == start || first != end && part.form == Form::Headed {
            return true;
        }
        let is_apart = [before, part.form] == [Form::Bare; 2]
            && first != end
            && !self.is_ladder(&[end, first]);
        if is_apart {
            (self.note)(format!(
                "line {line} starts a new ladder, since {end} -> {first} is no step"
            ));
        }
        is_apart
    }

    fn is_ladder(&self, numbers: &[Numeral]) -> bool {
        Ladder::from_numerals(self.rules, numbers).is_ok()
    }

    /// The next line that has numbers. The ladder in hand has `so_far`.
    fn next_part(&mut self, so_far: usize) -> Result<Option<(u64, Part)>, ReadError> {
        while self.ahead.is_none()
            && let Some((line, bytes)) = self.lines.next::<ReadError>(|| Ok(()))?
        {
            let plain = anstream::adapter::strip_bytes(bytes).into_vec();
            let text =
                fields::decode(if bytes.contains(&0x1b) { &plain } else { bytes }).into_owned();
            if self.skips(line, &text, so_far) {
                continue;
            }
            let part = match &self.table {
                _ if text.starts_with("{\"") => records::read_json(self.rules, &text),
                Some(table) => table.read(self.rules, &text),
                None => Part::read(self.rules, &text, so_far),
            };
            let part = part.map_err(|cause| ReadError::Line { line, cause })?;
            if part.numbers.is_empty() && part.stated_steps.is_none() {
                (self.note)(format!("line {line} has no ladder"));
            } else {
                self.ahead = Some((line, part));
            }
        }
        Ok(self.ahead.take())
    }

    /// Takes in the lines that are no part of a ladder. Only blanks and comments may stand within one.
    fn skips(&mut self, line: u64, text: &str, so_far: usize) -> bool {
        // A table of primepath's own runs from its heading to a blank line.
        let is_heading = TABLES.iter().any(|names| text.split_whitespace().take(4).eq(*names));
        self.in_our_table =
            so_far == 0 && (is_heading || self.in_our_table && text.contains(char::is_alphabetic));
        let mut fields =
            fields::split(text).filter(|field| !field.trim_matches(BRACKETS).is_empty());
        if self.in_our_table || fields.clone().next().is_none() {
            return true;
        }
        if so_far > 0 || text.contains(ARROW) || text.starts_with("{\"") {
            return false;
        }
        if REMARKS.iter().any(|remark| text.contains(remark)) {
            return true;
        }
        if let Some(Table { header, .. }) = &self.table {
            return header.row(text).cells == header.names;
        }
        if !titles::is_title(text, self.rules) {
            return false;
        }
        // A title with a number in it would leave that unaccounted for.
        if fields
            .any(|field| field.split(|c| !is_digit(c)).any(|run| run.len() > 1 || run == field))
        {
            return false;
        }
        self.table = Header::readings(text).find_map(Table::new);
        if self.table.is_none() && !text.ends_with('.') {
            (self.note)(titles::note(line, text));
        }
        true
    }
}

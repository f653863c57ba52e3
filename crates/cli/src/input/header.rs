//! What may stand above the data: titles, and a header that names the columns.

use csv_core::ReadRecordResult;
use primepath_algos::Rules;

use super::fields::{self, ARROW, DELIMITERS, is_digit};

/// What R, pandas and databases write for a missing value.
const MISSING: [&str; 7] = ["na", "<na>", "n/a", "nan", "nil", "none", "null"];

/// Whether a line can be a title: it cannot be data, not even damaged data.
pub fn is_title(line: &str, rules: Rules) -> bool {
    let line = fields::without_comment(line);
    let is_prime = |field: &str| fields::is_prime(rules, field);
    let is_damaged = |field: &str| {
        let is_lettered_prime = !fields::is_decimal(field) && is_prime(field);
        is_lettered_prime
            || field.starts_with('#') && field.len() > 1
            || MISSING.contains(&&*field.to_lowercase())
    };
    // `l033` is a mistyped number, and `p1` a name.
    let is_like_number = |field: &str| {
        field.starts_with(is_digit) || field.split(|c| !is_digit(c)).any(|run| run.len() > 1)
    };
    // `Case 2` is a title, though 2 is prime.
    let is_half_a_pair = match fields::exactly(line) {
        Some([first, second]) if !line.contains(DELIMITERS) => {
            second.len() > 2 && is_prime(&second)
                || rules.parse(&first).and(rules.parse(&second)).is_ok()
        }
        _ => line
            .split(DELIMITERS)
            .skip(1)
            .filter_map(fields::exactly)
            .any(|[cell]| fields::is_decimal(&cell) || is_prime(&cell)),
    };
    !is_half_a_pair
        && !fields::split(line).take(1).any(|field| is_like_number(&field))
        && !fields::split(line).take(2).any(|field| is_damaged(&field))
}

pub fn title_note(number: u64, line: &str) -> String {
    let title = format!("{:.60}", line.trim_start_matches('\u{feff}'));
    format!("line {number}: skipped the title {title:?}")
}

/// The names of some columns, and how to split the rows below them.
pub struct Header {
    pub delimiter: char,
    /// In lower case, and without empty ones at the end.
    pub names: Vec<String>,
    /// The number of cells, with those empty ones.
    pub width: usize,
    parser: csv_core::Reader,
}

pub struct Row {
    pub cells: Vec<String>,
    /// Whether one more cell has opened a quote, and goes on in the next line.
    pub is_open: bool,
}

impl Header {
    /// Every way to take `line` for a header.
    pub fn readings(line: &str) -> impl Iterator<Item = Self> {
        let delimiters = DELIMITERS.into_iter().chain([' ']);
        delimiters.filter(|&delimiter| line.contains(delimiter)).map(|delimiter| {
            // R's `write.table` writes a quote within quotes as `\"`.
            let (is_spaced, mut parser) = (delimiter == ' ', csv_core::ReaderBuilder::new());
            parser.delimiter(delimiter as u8).escape(is_spaced.then_some(b'\\'));
            let mut header =
                Self { delimiter, names: Vec::new(), width: 0, parser: parser.build() };
            for cell in
                header.row(if is_spaced { fields::without_comment(line) } else { line }).cells
            {
                // numpy starts its header with a `#`, and a column may be called that.
                let words: Vec<_> = fields::split(cell.trim_start_matches('#')).collect();
                header.names.push(if cell == "#" { cell } else { words.join(" ").to_lowercase() });
            }
            header.width = header.names.len();
            while header.names.pop_if(|name| name.is_empty()).is_some() {}
            header
        })
    }

    /// The column of the first of `names` that there is.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted))
    }

    pub fn row(&mut self, line: &str) -> Row {
        // The parser sees a quote only at the very start of a cell.
        let line = line.trim_start_matches('\u{feff}');
        let pieces: Vec<&str> = match self.delimiter {
            ' ' => line.split_whitespace().filter(|word| !word.chars().eq([ARROW])).collect(),
            delimiter => line.split(delimiter).map(str::trim_start).collect(),
        };
        let input = pieces.join(&self.delimiter.to_string()) + "\n";
        let mut text = vec![0; input.len()];
        let mut ends = vec![0; pieces.len() + 1];
        self.parser.reset();
        let (result, _, _, count) = self.parser.read_record(input.as_bytes(), &mut text, &mut ends);
        let (mut cells, mut start) = (Vec::new(), 0);
        for &end in &ends[..count] {
            cells.push(String::from_utf8_lossy(&text[start..end]).into_owned());
            start = end;
        }
        Row { cells, is_open: result == ReadRecordResult::InputEmpty }
    }

    /// The cells past the last name, up to any comment.
    pub fn surplus<'a>(&self, cells: &'a [String]) -> impl Iterator<Item = &'a String> + use<'a> {
        cells.iter().skip(self.names.len()).take_while(|cell| !cell.starts_with('#'))
    }
}

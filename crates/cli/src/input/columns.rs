//! The two columns of a table that hold the ends, by its header.

use primepath_algos::{Query, Rules};

use super::header::{Header, Row};
use super::{cause, fields};

const FROM: [&str; 3] = ["from", "start", "source"];
const TO: [&str; 4] = ["to", "end", "target", "goal"];

pub struct Columns {
    header: Header,
    /// The header as it was written.
    text: String,
    rules: Rules,
    ends: [usize; 2],
    /// Whether there is no other column, so that any two fields of a row must be the ends.
    pub is_bare: bool,
    is_reversed: bool,
    /// R starts each row with a name that has no cell in the header. `None` until a row shows it.
    has_row_names: Option<bool>,
}

/// How much two cells look like a pair. Both must be of one length, or R's missing value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    None,
    Numbers,
    Primes,
}

impl Columns {
    pub fn find(line: &str, rules: Rules) -> Option<Self> {
        Header::readings(line).find_map(|header| {
            let ends = [header.column(&FROM)?, header.column(&TO)?];
            let named = header.names.iter().filter(|name| !name.is_empty()).count();
            let (is_bare, text) = (named == 2 && ends.contains(&0), line.to_lowercase());
            Some(Self {
                header,
                text,
                rules,
                ends,
                is_bare,
                is_reversed: ends[0] > ends[1],
                has_row_names: None,
            })
        })
    }

    /// Whether the line is written as a row of this table.
    pub fn has_row(&mut self, line: &str) -> bool {
        match self.header.delimiter {
            ' ' => self.is_full(line) || self.aligned(line).is_some(),
            delimiter => line.contains(delimiter),
        }
    }

    fn is_full(&mut self, line: &str) -> bool {
        self.header.row(line).cells.len() >= self.header.names.len()
    }

    /// Whether a line that seems a comment is a row: in a table, only a first `#` opens a comment.
    pub fn has_data(&mut self, line: &str) -> bool {
        let cells = self.header.row(line).cells;
        !line.trim_start().starts_with('#')
            && cells.iter().filter(|cell| cell.contains(char::is_alphanumeric)).count() > 1
    }

    /// A first row that is just a pair shows that the header may be a comment, or a mere sentence such
    /// as "steps from one prime to another". From then on, any two fields are a pair.
    pub fn see_first_row(&mut self, row: &str) {
        let pair = fields::up_to_remark(row);
        let Some([from, to]) = fields::exactly(pair) else { return };
        let is_sentence = self.header.delimiter == ' ' && from.len() == to.len();
        if (is_sentence || self.text.starts_with('#')) && !self.is_full(pair) {
            (self.is_bare, self.is_reversed) = (true, false);
        }
    }

    /// Whether a quoted cell of some other column goes on in the next line. An end never does.
    pub fn runs_on(&mut self, line: &str) -> bool {
        if self.is_bare || !line.contains('"') {
            return false;
        }
        let Row { cells, is_open } = self.header.row(line);
        let name = usize::from(self.starts_with_name(line, &cells) == Ok(true));
        is_open && !self.ends.map(|end| end + name).contains(&cells.len())
    }

    /// Whether a line has every cell, and numbers for the ends.
    pub fn is_whole_row(&mut self, line: &str) -> bool {
        self.is_full(line)
            && self.pick(line).is_ok_and(|ends| ends.iter().all(|end| fields::is_decimal(end)))
    }

    /// Two fields in the order of the line, as from and to.
    #[inline]
    pub fn in_order<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_reversed { [second, first] } else { [first, second] }
    }

    /// The two ends in a row, or why it does not fit the table.
    pub fn pick(&mut self, line: &str) -> Result<[String; 2], String> {
        if let Some(cells) = self.aligned(line) {
            return self.fields(cells);
        }
        let Row { cells, is_open } = self.header.row(line);
        let has_name = self.starts_with_name(line, &cells)?;
        let is_spaced = self.header.delimiter == ' ';
        let is_loose = self.is_bare || !is_spaced && !self.has_row(line);
        if is_loose && !has_name && fields::exactly::<2>(fields::up_to_remark(line)).is_some() {
            return Ok(self.in_order(cause::two_fields(line)?.map(String::from)));
        }
        if is_open {
            return Err("a quote is not closed".to_owned());
        }
        let (names, cells) = (self.header.names.len(), &cells[usize::from(has_name)..]);
        // With spaces or row names, a missing cell would move the others.
        let needed = if is_spaced || has_name { names } else { self.ends[0].max(self.ends[1]) + 1 };
        if cells.len() >= needed && !self.has_slid(cells) {
            self.fields(self.ends.map(|end| cells[end].as_str()))
        } else if self.is_bare && cause::has_separators(line) {
            Err(cause::SEPARATORS.to_owned())
        } else {
            let (count, delimiter) = (cells.len(), self.header.delimiter);
            let split = if has_name {
                "after its name".into()
            } else {
                format!("if split at {delimiter:?}")
            };
            Err(format!("the header has {names} cells, and this row has {count} {split}"))
        }
    }

    /// The words under the two names, in a table that R or pandas has printed. Its header is
    /// indented and its columns are aligned on the right, but any text may have spaces in it.
    fn aligned<'a>(&self, line: &'a str) -> Option<[&'a str; 2]> {
        let under = |end: usize| {
            let name = format!(" {} ", self.header.names[end]);
            let edge = format!("{} ", self.text).find(&name)? + name.len() - 1;
            let (head, tail) = line.split_at_checked(edge)?;
            let may_go_on = end + 1 < self.header.names.len() && tail.starts_with(' ');
            let is_edge = head.is_ascii() && (may_go_on || tail.trim().is_empty());
            head.rsplit(' ').next().filter(|word| is_edge && !word.is_empty())
        };
        let is_printed = self.header.delimiter == ' ' && self.text.starts_with(' ');
        is_printed.then(|| Some([under(self.ends[0])?, under(self.ends[1])?]))?
    }

    /// Whether the first cell is R's row name. The first row that shows it decides for the table.
    fn starts_with_name(&mut self, line: &str, cells: &[String]) -> Result<bool, &'static str> {
        if self.has_row_names == Some(false) || cells.len() < 2 {
            return Ok(false);
        }
        let (plain, named) = (self.fit(cells), self.fit(&cells[1..]));
        let has_spare = cells.len() > self.header.width;
        // R quotes the row's number, and not the number after it.
        let is_quoted = self.text.contains('"')
            && fields::is_decimal(&cells[0])
            && line.starts_with('"')
            && !line.contains(&format!("\"{}\"", cells[1]));
        if self.has_row_names.is_none() {
            if has_spare && (named > plain || is_quoted) && !self.has_slid(&cells[1..]) {
                self.has_row_names = Some(true);
            } else if has_spare && named == Fit::Primes && !cells[cells.len() - 1].is_empty() {
                return Err("the row has a cell too many, and a pair with or without its first");
            } else if plain == Fit::Primes {
                self.has_row_names = Some(false);
            }
        }
        // A plain pair may have been appended.
        Ok(self.has_row_names == Some(true) && (has_spare || is_quoted || plain < Fit::Primes))
    }

    fn fit(&self, cells: &[String]) -> Fit {
        match self.fields(self.ends.map(|end| cells.get(end).map_or("", String::as_str))) {
            Ok(ends) if ends.iter().any(|end| end == "NA") => Fit::Numbers,
            Ok([from, to]) if from.len() != to.len() => Fit::None,
            Ok([from, to]) if Query::parse(self.rules, &from, &to).is_ok() => Fit::Primes,
            Ok([from, to]) if self.rules.parse(&from).and(self.rules.parse(&to)).is_ok() => {
                Fit::Numbers
            }
            _ => Fit::None,
        }
    }

    /// A number past the last column shows that some cell was split, or that the row has slid.
    fn has_slid(&self, cells: &[String]) -> bool {
        let is_number =
            |cell: &String| fields::exactly(cell).is_some_and(|[field]| fields::is_decimal(&field));
        self.header.surplus(cells).any(is_number)
    }

    fn fields(&self, cells: [&str; 2]) -> Result<[String; 2], String> {
        let field = |end: usize| cause::one_field(cells[end], &self.header.names[self.ends[end]]);
        Ok([field(0)?, field(1)?])
    }
}

//! R may start each row with a name that has no cell in the header.

use super::fields;
use super::header::Header;

/// How much the two ends of a row look like a pair.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    None,
    /// Of one length, or with R's missing value.
    Numbers,
    Primes,
}

/// Whether a table has such names. The first row that shows it decides.
#[derive(Clone, Copy, PartialEq)]
pub enum RowNames {
    Unknown,
    Present,
    Absent,
}

impl RowNames {
    /// Learns from a row, and fails if that could be read either way. `fit` judges some cells as a whole row.
    pub fn see(
        &mut self,
        header: &Header,
        line: &str,
        cells: &[String],
        fit: impl Fn(&[String]) -> Fit,
    ) -> Result<(), &'static str> {
        let has_spare = cells.len() > header.width;
        if *self == Self::Present || *self == Self::Absent && !has_spare {
            return Ok(());
        }
        let (plain, is_unknown) = (fit(cells), *self == Self::Unknown);
        let has_number = cells.first().is_some_and(|first| fields::is_decimal(first));
        if has_spare {
            let named = fit(&cells[1..]);
            // R quotes the row's number, and not the number after it.
            let is_quoted = has_number
                && header.text.contains('"')
                && line.starts_with('"')
                && !line.contains(&format!("\"{}\"", cells[1]));
            if is_unknown && (named > plain || is_quoted) && !header.has_slid(&cells[1..]) {
                *self = Self::Present;
                return Ok(());
            } else if named == Fit::Primes
                && !cells[cells.len() - 1].is_empty()
                && (is_unknown || plain < named)
            {
                return Err("the row has a cell too many, and a pair with or without its first");
            }
        }
        // Between spaces, an empty cell shows only as one space more.
        let has_gap = header.delimiter == ' ' && line.split(' ').count() == header.width + 1;
        if is_unknown
            && (has_spare || has_gap)
            && has_number
            && plain == Fit::None
            && !header.has_slid(cells)
        {
            return Err("the row has a cell too many, and no pair with or without its first");
        }
        if plain == Fit::Primes {
            *self = Self::Absent;
        }
        Ok(())
    }
}

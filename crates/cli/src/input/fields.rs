//! Splits a line into fields, and says what is wrong with them.

use std::borrow::Cow;

/// What a spreadsheet writes for a failed formula. Taking one for a comment would shift the answers.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NAME?"];

/// A line as text: UTF-8 or, failing that, Latin-1.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| line.iter().map(|&byte| char::from(byte)).collect(), Cow::from)
}

fn is_separator(character: char) -> bool {
    // Quotes, and the marks that editors and web pages leave where nobody sees them.
    const IGNORED: [char; 9] = ['"', '\'', '“', '”', '‘', '’', '\u{feff}', '\u{200b}', '\u{1a}'];
    character.is_whitespace() || matches!(character, ',' | ';') || IGNORED.contains(&character)
}

/// What a spreadsheet shows, and may save, for two columns that are too narrow: `####;####`.
fn is_hashed_out(line: &str) -> bool {
    let cells = || line.split([',', ';', '\t']).filter(|cell| !cell.is_empty());
    cells().count() == 2
        && cells().all(|cell| cell.len() > 1 && cell.bytes().all(|byte| byte == b'#'))
}

fn without_comment(line: &str) -> &str {
    if is_hashed_out(line) {
        return line;
    }
    let is_comment =
        |&at: &usize| !SPREADSHEET_ERRORS.iter().any(|error| line[at..].starts_with(error));
    // Within a field, as in `10#33`, it is a typo and no comment.
    let starts_field = |&at: &usize| line[..at].chars().next_back().is_none_or(is_separator);
    let comment = line.match_indices('#').map(|(at, _)| at).filter(starts_field).find(is_comment);
    &line[..comment.unwrap_or(line.len())]
}

/// The fields that are not empty, with `1033.0` cut to `1033`.
pub fn split(line: &str) -> impl Iterator<Item = &str> + Clone {
    without_comment(line).split(is_separator).filter(|field| !field.is_empty()).map(|field| {
        match field.split_once('.') {
            Some((whole, zeros)) if !whole.is_empty() && zeros.bytes().all(|byte| byte == b'0') => {
                whole
            }
            _ => field,
        }
    })
}

/// The two fields of a line such as `1033 8179`, found much sooner than by [`split`].
#[inline]
pub fn plain_pair(line: &[u8]) -> Option<(&str, &str)> {
    let gap = line.iter().position(|byte| !byte.is_ascii_digit())?;
    let is_plain = gap > 0
        && gap + 1 < line.len()
        && matches!(line[gap], b' ' | b',' | b'\t' | b';')
        && line[gap + 1..].iter().all(u8::is_ascii_digit);
    let line = str::from_utf8(line).ok().filter(|_| is_plain)?;
    Some((&line[..gap], &line[gap + 1..]))
}

pub fn is_decimal(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a line that starts with this field can be a title: it is no number, not even a mistyped
/// one or a spreadsheet's failure to show one.
pub fn may_start_title(field: &str) -> bool {
    let digits = || field.chars().map(char::is_numeric);
    !field.starts_with(char::is_numeric)
        && !digits().zip(digits().skip(1)).any(|(a, b)| a && b)
        && !field.starts_with('#')
}

/// The usual causes of a line that is not two numbers, if one of them fits.
pub fn usual_cause(line: &str) -> Option<String> {
    let fields: Vec<&str> = split(line).take(16).collect();
    let is_rounded = |field: &&&str| {
        let parts = field.split_once(['e', 'E']);
        parts.is_some_and(|(head, tail)| {
            head.ends_with(char::is_numeric) && (tail.starts_with('+') || head.contains('.'))
        })
    };
    if let Some(field) = fields.iter().find(is_rounded).filter(|field| field.len() < 30) {
        return Some(format!(
            "{field} has lost digits in a spreadsheet; format the column as text and enter it again"
        ));
    }
    let is_lead = |field: &str| is_decimal(field) && field.len() <= 3;
    let is_group = |field: &str| is_decimal(field) && field.len() == 3;
    let has_groups =
        |parts: &[&str]| parts.windows(2).any(|pair| is_lead(pair[0]) && is_group(pair[1]));
    let dotted = |field: &&str| has_groups(&field.splitn(8, ['.', '_']).collect::<Vec<&str>>());
    // Three short numbers with spaces between are more likely three columns.
    let grouped = has_groups(&fields)
        && (fields.len() > 3 || fields.len() == 3 && fields.iter().any(|field| field.len() > 3));
    if grouped || fields.iter().any(dotted) {
        return Some(
            "the numbers seem to have thousands separators; write 1033, not 1,033".to_owned(),
        );
    }
    match fields.len() {
        1 => Some("there is one field, and a pair needs two".to_owned()),
        2 => None,
        3 => Some("there is a third column; a line holds just two primes".to_owned()),
        _ => {
            Some(format!("there are {} fields; a line holds just two primes", split(line).count()))
        }
    }
}

//! The programs that some paths stand for. In a folder, each file and each subfolder may be another student's.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::imports::helpers;
use super::kinds::{is_submission, is_test};
use super::language::Language;
use super::outline::Outline;
use super::source::{Source, entries, files_in, located};

/// A file that is named by itself. It gets the helpers beside it, but no other program, and none of
/// the `others` that are named with it: it may lie among the files of a whole class.
pub fn named(file: &Path, others: &[&Path]) -> Source {
    let is_other = |helper: &PathBuf| {
        others.iter().any(|other| {
            *other != file && other.file_name() == helper.file_name() && located(other) == *helper
        })
    };
    let is_program = |helper: &PathBuf| {
        Language::of(helper)
            .is_some_and(|language| Outline::read(helper, language).runs_when_imported())
    };
    let (withheld, helpers) =
        helpers(file, None).into_iter().partition(|it| is_other(it) || is_program(it));
    Source { path: file.to_owned(), helpers, withheld }
}

/// How the programs of a folder will be used.
#[derive(Clone, Copy)]
pub enum Use<'a> {
    /// Each is run.
    Whole,
    /// This function of each is called.
    Function(&'a str),
    /// Its function `search` is called, unless it speaks the line protocol.
    Search,
}

/// The programs in a folder, and the files directly in it that are none.
pub fn class(folder: &Path, used: Use) -> io::Result<(Vec<Source>, Vec<PathBuf>)> {
    let (top, mut sources, mut skipped) = (folder.canonicalize()?, Vec::new(), Vec::new());
    for path in entries(folder)? {
        if path.is_dir() {
            sources.extend(student(&path, used));
        } else if is_submission(&path) {
            let withheld = helpers(&path, Some(&top));
            sources.push(Source { path, helpers: Vec::new(), withheld });
        } else {
            skipped.push(path);
        }
    }
    Ok((sources, skipped))
}

/// At least one source, which is the folder itself if there is nothing else to show.
fn student(folder: &Path, used: Use) -> Vec<Source> {
    let top = folder.canonicalize().ok();
    let source = |path: PathBuf| Source {
        helpers: helpers(&path, top.as_deref()),
        path,
        withheld: Vec::new(),
    };
    let files = files_in(folder).into_iter().filter(|file| is_submission(file));
    let sources: Vec<Source> = files.map(source).collect();
    if sources.is_empty() {
        return vec![source(folder.to_owned())];
    }
    let outlines =
        || sources.iter().filter_map(|it| Some(Outline::read(&it.path, Language::of(&it.path)?)));
    let used = match used {
        Use::Search if outlines().any(|it| it.speaks_protocol()) => Use::Whole,
        Use::Search if !outlines().any(|it| it.defines("search")) => Use::Whole,
        used => used,
    };
    let imported: BTreeSet<&PathBuf> =
        sources.iter().filter(|it| !is_test(&it.path)).flat_map(|it| &it.helpers).collect();
    let mut ranks: Vec<Rank> = Vec::new();
    for source in &sources {
        ranks.push(rank(source, imported.contains(&located(&source.path)), used));
    }

    // Within each folder only the likeliest files count, as a folder of folders may hold several students.
    let has_row = |&(source, rank): &(&Source, &Rank)| {
        let home =
            if *rank == Rank::Helper { folder } else { source.path.parent().unwrap_or(folder) };
        let mut rivals = sources.iter().zip(&ranks).filter(|(it, _)| it.path.starts_with(home));
        let is_above =
            |it: &Source| it.path.parent().is_some_and(|parent| home.starts_with(parent));
        let mut above = sources.iter().zip(&ranks).filter(|(it, _)| is_above(it));
        rivals.all(|(_, other)| other <= rank) && above.all(|(_, other)| other <= rank)
    };
    let rows: Vec<bool> = sources.iter().zip(&ranks).map(|pair| has_row(&pair)).collect();
    sources
        .into_iter()
        .zip(rows)
        .filter_map(|(source, has_row)| has_row.then_some(source))
        .collect()
}

/// How likely a file is to be what the student meant to hand in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Helper,
    /// A test, or a source file that nothing uses and that does nothing by itself.
    Doubtful,
    Program,
}

fn rank(source: &Source, is_imported: bool, used: Use) -> Rank {
    let path = &source.path;
    let Some(language) = Language::of(path) else {
        // `hw.zip` beside `hw`, or `a.py.txt` beside `a.py`, has been dealt with.
        let is_spare = is_imported || is_test(path) || path.with_extension("").exists();
        return if is_spare { Rank::Helper } else { Rank::Program };
    };
    let outline = Outline::read(&source.path, language);
    let reads_input = || {
        outline.reads_input()
            || source.helpers.iter().any(|it| Outline::read(it, language).reads_input())
    };
    // Outside Python, a name that is not imported is taken to be defined.
    let may_define = |name: &str| {
        language != Language::Python && outline.has_word(name) && !outline.imports().has_word(name)
    };
    let is_program = match used {
        _ if is_test(path) && !outline.reads_input() => false,
        Use::Whole if is_imported => {
            outline.runs_when_imported() || outline.has_main() && outline.reads_input()
        }
        Use::Whole if language.is_script() => {
            outline.prints_when_imported() || outline.has_main() || reads_input()
        }
        Use::Whole => outline.has_main(),
        Use::Search => outline.defines("search") || may_define("search"),
        // A judge's function may be a method.
        Use::Function(name) => outline.has_word(&format!("def {name}")) || may_define(name),
    };
    if is_program {
        Rank::Program
    } else if is_imported {
        Rank::Helper
    } else {
        Rank::Doubtful
    }
}

//! The words of `--algo` that name a source file or a folder:
//! `[HOST:h=]PATH[:function=NAME][:inexact]`.

use std::path::Path;

use primepath_algos::Solver;
use primepath_judge::folder::RunAs;
use primepath_judge::{EntryPoint, ProgramSpec, SandboxSettings, is_submission};
use primepath_report::check::one_line;

use crate::exit::Error;
use crate::sources;

/// One such word, taken apart.
pub struct ProgramWord<'a> {
    pub path: &'a Path,
    entry_point: EntryPoint,
    is_exact: bool,
}

impl<'a> ProgramWord<'a> {
    /// Gives `None` unless it names a folder, or has the ending of a source file.
    pub fn parse(word: &'a str) -> Option<Self> {
        let mut entry_point = EntryPoint::default();
        let mut path = word;
        if let Some((host, rest)) = word.split_once(":h=")
            && host.split(':').next().and_then(Solver::named).is_some()
        {
            entry_point.host = Some(host.to_owned());
            path = rest;
        }
        let mut is_exact = true;
        // A path may have colons of its own, so the settings are taken from the end.
        while let Some((rest, setting)) = path.rsplit_once(':') {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            if key == "inexact" && value.is_empty() {
                is_exact = false;
            } else if key == "function" {
                entry_point.function = Some(value.to_owned());
            } else if ["weight", "ties", "from"].contains(&key)
                && let Some(host) = &mut entry_point.host
            {
                *host += &format!(":{setting}");
            } else {
                break;
            }
            path = rest;
        }
        let path = Path::new(path);
        (path.is_dir() || is_submission(path)).then_some(Self { path, entry_point, is_exact })
    }

    /// Whether `program` is its file, or one in its folder.
    pub fn names(&self, program: &ProgramSpec) -> bool {
        program.source.path.starts_with(self.path) && program.entry_point == self.entry_point
    }

    /// If this word names a folder, the entry directly in it that is or holds `source`.
    fn student(&self, source: &Path) -> Option<String> {
        let entry = source.strip_prefix(self.path).ok()?.iter().next()?;
        Some(one_line(&entry.to_string_lossy()))
    }

    fn run_as(&self) -> RunAs<'_> {
        if self.entry_point == EntryPoint::default() {
            RunAs::Search
        } else {
            RunAs::Function(self.entry_point.name())
        }
    }
}

/// The programs of such words, each once and with a name of its own.
pub fn find(words: &[ProgramWord], sandbox: SandboxSettings) -> Result<Vec<ProgramSpec>, Error> {
    let paths: Vec<&Path> = words.iter().map(|word| word.path).collect();
    for path in &paths {
        if let Err(error) = path.metadata() {
            return Err(Error::bad_input(format_args!("cannot read {}: {error}", path.display())));
        }
    }
    let sources_by_word = sources::find(&paths, |index| words[index].run_as(), sandbox)?;

    let mut programs: Vec<ProgramSpec> = Vec::new();
    for (word, sources) in words.iter().zip(sources_by_word) {
        for source in sources {
            let same = programs.iter_mut().find(|program| {
                program.source.path == source.path && program.entry_point == word.entry_point
            });
            if let Some(program) = same {
                program.is_exact &= word.is_exact;
                continue;
            }
            let mut name = one_line(&written(&source.path.to_string_lossy(), &word.entry_point));
            // Two paths may look alike once they are made safe to show.
            while programs.iter().any(|other| other.name == name) {
                name += " (another)";
            }
            programs.push(ProgramSpec {
                student: word.student(&source.path),
                source,
                entry_point: word.entry_point.clone(),
                name,
                is_exact: word.is_exact,
            });
        }
    }
    Ok(programs)
}

/// The word for this program alone. There is none if its path is not safe to show.
pub fn word(program: &ProgramSpec) -> Option<String> {
    let word = written(program.source.path.to_str()?, &program.entry_point);
    if word != program.name {
        return None;
    }
    Some(if program.is_exact { word } else { word + ":inexact" })
}

fn written(path: &str, entry_point: &EntryPoint) -> String {
    let mut word = match &entry_point.host {
        Some(host) => format!("{host}:h={path}"),
        None => path.to_owned(),
    };
    if let Some(name) = &entry_point.function {
        word += &format!(":function={name}");
    }
    word
}

//! Builds a source file as a judge would, in a folder of its own.
//!
//! The file is copied there under a fixed name, so that its own never reaches a compiler.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::Halt;
use super::process::{End, Process, Program};

const COMPILE_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
    Rust,
}

impl Language {
    fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "C" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "cpp" | "cc" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "js" => Some(Self::JavaScript),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// The name of the copy, and the command that compiles it or checks its syntax.
    fn recipe(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("solution.c", "gcc -O2 -DONLINE_JUDGE -o solution solution.c -lm"),
            Self::Cpp => ("solution.cpp", "g++ -O2 -DONLINE_JUDGE -o solution solution.cpp"),
            Self::Java => {
                ("Main.java", "javac -J-Duser.language=en -encoding UTF-8 -d classes Main.java")
            }
            Self::Python => ("solution.py", "python3 -m py_compile solution.py"),
            Self::JavaScript => ("solution.js", "node --check solution.js"),
            Self::Rust => {
                ("solution.rs", "rustc -O --edition 2021 -A warnings -o solution solution.rs")
            }
        }
    }
}

pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

pub fn takes_function(path: &Path) -> bool {
    matches!(Language::of(path), Some(Language::Python | Language::JavaScript))
}

/// The files under `folder` that `is_wanted` picks, in order. Hidden ones and links to folders are left out.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let (entry, path) = entry.map(|entry| (entry.file_type(), entry.path()))?;
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        } else if entry?.is_dir() {
            files.extend(files_in(&path, is_wanted)?);
        } else if is_wanted(&path) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// A folder that is deleted when this is dropped.
pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Result<Self, Halt> {
        Ok(Self(tempfile::Builder::new().prefix("primepath-").tempdir()?))
    }

    /// Gives the process that runs the solution, or that calls its `function` for each pair.
    pub fn build(&self, source: &Path, function: Option<&str>) -> Result<Process, Halt> {
        let language =
            Language::of(source).ok_or(Halt::CannotRun("it is no source file".into()))?;
        let harness = match (function, language) {
            (None, _) => None,
            (Some(_), Language::Python) => {
                Some(("python3 harness.py", include_str!("harness/harness.py")))
            }
            (Some(_), Language::JavaScript) => {
                Some(("node harness.js", include_str!("harness/harness.js")))
            }
            (Some(_), _) => {
                return Err(Halt::CannotRun("--function is for Python and JavaScript".into()));
            }
        };
        let (name, compile) = language.recipe();
        let mut text = read(source)?;
        // Python names its own encoding. The rest are told to expect UTF-8.
        if language != Language::Python || encoding_rs::Encoding::for_bom(&text).is_some() {
            text = encoding_rs::UTF_8.decode(&text).0.into_owned().into_bytes();
        }
        fs::write(self.path(name), text)?;
        if let Err(failure) = self.compile(compile) {
            // Only the compiler knows for sure what a public class needs its file to be called.
            let message = failure.to_string();
            let wanted = message
                .split_once("in a file named ")
                .and_then(|(_, rest)| rest.split_whitespace().next());
            let Some(wanted) =
                wanted.filter(|wanted| language == Language::Java && !wanted.contains(['/', '\\']))
            else {
                return Err(failure);
            };
            fs::rename(self.path(name), self.path(wanted))?;
            self.compile(&compile.replace(name, &format!("./{wanted}")))?;
        }
        Ok(match (language, harness.zip(function)) {
            (_, Some(((command, harness), function))) => {
                fs::write(self.path(&name.replace("solution", "harness")), harness)?;
                self.process(&format!("{command} {function}"))
            }
            (Language::Python, _) => self.process("python3 solution.py"),
            (Language::JavaScript, _) => self.process("node solution.js"),
            (Language::Java, _) => self.process(&format!(
                "java -Xss64m -DONLINE_JUDGE=true -cp classes {}",
                self.main_class()?
            )),
            (Language::C | Language::Cpp | Language::Rust, _) => {
                Process { words: vec![self.path("solution").into()], ..self.process("") }
            }
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn process(&self, words: &str) -> Process {
        Process {
            words: words.split(' ').map(OsString::from).collect(),
            folder: Some(self.0.path().to_owned()),
        }
    }

    fn compile(&self, command: &str) -> Result<(), Halt> {
        let run = self.process(command).run("", COMPILE_TIME)?;
        match run.end {
            _ if run.succeeded() => Ok(()),
            End::TimedOut => {
                Err(Halt::CompileError(format!("the compiler was stopped after {COMPILE_TIME:?}")))
            }
            End::Exited(_) | End::Flooded => Err(Halt::CompileError(run.stderr + &run.stdout)),
        }
    }

    /// The compiled class that has a `main`. Of several, the one called `Main` or else the first.
    fn main_class(&self) -> Result<String, Halt> {
        let (classes, mut names) = (self.path("classes"), Vec::new());
        for file in files_in(&classes, |_| true).unwrap_or_default() {
            // A class file lists a method's name, after its length, and its type.
            let contents = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            if contents.contains("\0\u{4}main") && contents.contains("([Ljava/lang/String;)V") {
                let path = file.strip_prefix(&classes).unwrap_or(&file).with_extension("");
                names.push(path.to_string_lossy().replace(['/', '\\'], "."));
            }
        }
        let main = names.into_iter().min_by_key(|name| name.rsplit('.').next() != Some("Main"));
        main.ok_or(Halt::CompileError("no class has a method `main(String[])`".to_owned()))
    }
}

fn read(source: &Path) -> Result<Vec<u8>, Halt> {
    // Reading a pipe or a device might never end.
    let text = if source.is_file() || !source.exists() {
        fs::read(source)
    } else {
        Err(io::Error::other("it is no ordinary file"))
    };
    text.map_err(|error| Halt::CannotRun(format!("cannot read {}: {error}", source.display())))
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(format!("cannot build in a temporary folder: {error}"))
    }
}

//! Builds a source file as a judge would, in a folder of its own.
//!
//! The file is copied there under a fixed name, so that its own never reaches a compiler.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, iter};

use tempfile::TempDir;

use super::Halt;
use super::language::Language;
use super::process::{End, Process, Program};
use super::source::{Code, files_in};

const COMPILE_TIME: Duration = Duration::from_secs(120);
const JAVA: &str = "-Xss512m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -cp classes";
/// In KiB. It must fit the real stack, and that of `node.exe` is fixed at 8 MiB.
const NODE_STACK: u32 = if cfg!(windows) { 7500 } else { 65536 };

/// For compilers that have no `bits/stdc++.h`, such as Apple's.
const HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex \
    cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector";

/// A folder that is deleted when this is dropped.
pub struct BuildFolder(TempDir);

pub struct Built {
    pub process: Process,
    /// The standard that built it, if the compiler's default did not.
    pub standard: Option<&'static str>,
    /// What the compiler said.
    pub messages: String,
}

impl BuildFolder {
    pub fn new() -> Result<Self, Halt> {
        Ok(Self(tempfile::Builder::new().prefix("primepath-").tempdir()?))
    }

    /// Gives the process that runs the solution, or that calls its `function` for each pair.
    pub fn build(&self, code: &Code, function: Option<&str>) -> Result<Built, Halt> {
        let (language, file) = (code.language, code.language.file_name());
        if function.is_some() && !language.is_script() {
            return Err(Halt::CannotRun("--function is for Python and JavaScript".into()));
        }
        let tool = self.find_tool(language)?;
        fs::write(self.path(file), code.declared.as_deref().unwrap_or(code.text.as_bytes()))?;
        self.add_support(language)?;
        let (standard, messages) =
            self.compile_somehow(tool, language).map_err(|halt| match halt {
                Halt::CompileError(errors) if errors.contains(char::REPLACEMENT_CHARACTER) => {
                    Halt::CompileError(format!(
                        "the file is not saved as UTF-8, so some characters became \u{fffd}:\n{errors}"
                    ))
                }
                other => other,
            })?;
        let script = function.map_or(file.to_owned(), |function| {
            format!("{} {function}", file.replace("solution", "harness"))
        });
        let process = match language {
            Language::Python => self.process(self.interpreter(tool)?, &format!("-X utf8 {script}")),
            Language::JavaScript => self
                .process(tool, &format!("--stack-size={NODE_STACK} --require ./linux.js {script}")),
            Language::Java => self.process("java", &format!("{JAVA} {}", self.main_class()?)),
            Language::C | Language::Cpp | Language::Rust => {
                self.process(self.path("solution.exe"), "")
            }
        };
        Ok(Built { process, standard, messages })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn process(&self, program: impl Into<OsString>, arguments: &str) -> Process {
        let arguments = arguments.split_whitespace().map(OsString::from);
        Process {
            words: iter::once(program.into()).chain(arguments).collect(),
            folder: Some(self.0.path().to_owned()),
        }
    }

    /// Windows and macOS have stubs that start, and only say what to install.
    fn find_tool(&self, language: Language) -> Result<&'static str, Halt> {
        let mut causes = Vec::new();
        for &tool in language.tools() {
            causes.push(match self.process(tool, language.probe()).run("", COMPILE_TIME) {
                Ok(run) if run.succeeded() => return Ok(tool),
                Ok(run) => {
                    format!("{tool} does not work: {:.300}", (run.stderr + &run.stdout).trim())
                }
                Err(Halt::CannotRun(cause)) => cause,
                Err(halt) => return Err(halt),
            });
        }
        Err(Halt::CannotRun(causes.join("; ")))
    }

    /// The Python behind a launcher such as `py`, whose own CPU time would say nothing.
    fn interpreter(&self, tool: &str) -> Result<String, Halt> {
        let ask = self.process(tool, "-I -X utf8 -c print(__import__('sys').executable)");
        let path = ask.run("", COMPILE_TIME)?.stdout.trim().to_owned();
        Ok(if fs::exists(&path).unwrap_or(false) { path } else { tool.to_owned() })
    }

    fn add_support(&self, language: Language) -> io::Result<()> {
        match language {
            Language::Cpp => {
                let includes = HEADERS.split(' ').map(|header| format!("#include <{header}>\n"));
                fs::create_dir_all(self.path("include/bits"))?;
                fs::write(self.path("include/bits/stdc++.h"), includes.collect::<String>())
            }
            Language::Python => {
                fs::write(self.path("harness.py"), include_str!("harness/harness.py"))
            }
            Language::JavaScript => {
                fs::write(self.path("linux.js"), include_str!("harness/linux.js"))?;
                fs::write(self.path("harness.js"), include_str!("harness/harness.js"))
            }
            Language::C | Language::Java | Language::Rust => Ok(()),
        }
    }

    /// Gives the standard that it took, if any, and the compiler's messages.
    fn compile_somehow(
        &self,
        tool: &str,
        language: Language,
    ) -> Result<(Option<&'static str>, String), Halt> {
        let file = language.file_name();
        let mut errors = match self.compile(tool, &language.compile(file))? {
            Ok(messages) => return Ok((None, messages)),
            Err(errors) => errors,
        };
        // Only the compiler knows for sure what a public class needs its file to be called.
        if let Some((_, rest)) = errors.split_once("in a file named ")
            && let Some(wanted) = rest.split_whitespace().next()
            && language == Language::Java
            && !wanted.contains(['/', '\\'])
        {
            fs::rename(self.path(file), self.path(wanted))?;
            let compiled = self.compile(tool, &language.compile(&format!("./{wanted}")))?;
            return Ok((None, compiled.map_err(Halt::CompileError)?));
        }
        let count = |errors: &str| errors.matches("error").count();
        for &standard in language.standards() {
            let flag = standard.replace('C', "-std=gnu");
            match self.compile(tool, &format!("{flag} {}", language.compile(file)))? {
                Ok(messages) => return Ok((Some(standard), messages)),
                // The standard with the fewest errors is likely the student's.
                Err(other) if other.contains(file) && count(&other) < count(&errors) => {
                    errors = other
                }
                Err(_) => {}
            }
        }
        Err(Halt::CompileError(errors))
    }

    /// The compiler's messages, as an error if it refused.
    fn compile(&self, tool: &str, arguments: &str) -> Result<Result<String, String>, Halt> {
        let run = self.process(tool, arguments).run("", COMPILE_TIME)?;
        if run.end == End::TimedOut {
            return Err(Halt::CompileError(format!(
                "the compiler was stopped after {COMPILE_TIME:?}"
            )));
        }
        let messages = format!("{}{}", run.stderr, run.stdout);
        Ok(if run.succeeded() { Ok(messages) } else { Err(messages) })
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

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(format!("cannot build in a temporary folder: {error}"))
    }
}

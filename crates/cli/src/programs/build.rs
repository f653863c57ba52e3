//! Builds a source file as a judge would, in a folder of its own.
//!
//! The file is copied there under a fixed name, so that its own never reaches a compiler. Its helpers
//! keep their names, and their places around it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use primepath_algos::Options;
use tempfile::TempDir;

use super::compile::{COMPILE_TIME, Compiled, compile};
use super::confine::Role;
use super::language::Language;
use super::process::{Home, Process, Program, stack_bytes};
use super::source::{Code, files_in};
use super::{Halt, Terms, causes};

/// For compilers that have no `bits/stdc++.h`, such as Apple's.
const HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex \
    cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector";

/// A folder that is deleted when this is dropped.
pub struct BuildFolder {
    pub(super) folder: TempDir,
    /// The folder that it mirrors: the nearest one that holds the program and all its helpers.
    original: PathBuf,
    pub(super) code: Code,
    terms: Terms,
}

pub struct Built {
    pub process: Process,
    /// The standard that built it, if the default did not.
    pub standard: Option<&'static str>,
    /// What the compiler said.
    pub messages: String,
    outside_path: Option<String>,
}

impl Built {
    /// A hint, if confinement is or may be why it failed with these messages.
    pub fn refusal(&self, messages: &str) -> Option<String> {
        let hint = causes::refusal(messages).or_else(|| self.outside_path.clone());
        hint.filter(|_| self.process.is_confined())
    }
}

impl BuildFolder {
    pub fn new(code: &Code, terms: Terms) -> Result<Self, Halt> {
        let holds_all = |folder: &&Path| code.helpers.iter().all(|it| it.path.starts_with(folder));
        let original = code.main.path.ancestors().skip(1).find(holds_all).unwrap_or("".as_ref());
        let folder = tempfile::Builder::new().prefix("primepath-").tempdir()?;
        Ok(Self { folder, original: original.to_owned(), code: code.clone(), terms })
    }

    /// Gives the process that runs the solution, or that calls its `function` for each pair.
    pub fn build(&self, function: Option<&str>) -> Result<Built, Halt> {
        let language = self.code.language;
        if function.is_some() && !language.is_script() {
            return Err(Halt::CannotRun("--function is for Python and JavaScript".into()));
        }
        fs::create_dir_all(self.path(""))?;
        let tool = self.find_tool()?;
        let mut file = self.copy_files()?;
        let Compiled { standard, messages } = compile(self, &tool, &mut file)?;
        let script = |ending: &str| match function {
            Some(name) => format!("primepath-harness.{ending} {file} {name}"),
            None => file.clone(),
        };
        let (program, arguments) = match language {
            Language::Python => (tool, format!("-X utf8 {}", script("py"))),
            Language::JavaScript => {
                let stack = node_stack(stack_bytes());
                (
                    tool,
                    format!("--stack-size={stack} --require ./primepath-linux.js {}", script("js")),
                )
            }
            Language::Java => {
                let flags = java_flags(self.terms.max_memory);
                ("java".into(), format!("{flags} -cp classes {}", self.main_class(&file)?))
            }
            Language::C | Language::Cpp | Language::Rust => {
                (self.path("solution.exe").into(), String::new())
            }
        };
        let process = self.process(&program, &arguments, Some(Role::Program));
        Ok(Built { process, standard, messages, outside_path: causes::outside_path(&self.code) })
    }

    /// Of a file beside the program.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.copy_of(&self.code.main.path)
            .with_file_name(".")
            .components()
            .collect::<PathBuf>()
            .join(name)
    }

    pub(super) fn copy_of(&self, file: &Path) -> PathBuf {
        let inside = file.strip_prefix(&self.original).expect("that folder holds them all");
        self.folder.path().join(inside)
    }

    /// A tool that is only asked about itself has no `role`.
    pub(super) fn process(&self, program: &OsStr, arguments: &str, role: Option<Role>) -> Process {
        let (build_folder, working_folder) = (self.folder.path().to_owned(), self.path(""));
        let confined_as = role.filter(|_| !self.terms.is_trusted);
        // A low limit is meant for the program, and not for its compiler.
        let least = if role == Some(Role::Program) { 0 } else { Options::DEFAULT_MAX_MEMORY };
        Process {
            words: iter::once(program)
                .chain(arguments.split_whitespace().map(OsStr::new))
                .map(OsString::from)
                .collect(),
            home: Some(Home { build_folder, working_folder, confined_as }),
            max_memory: self.terms.max_memory.max(least),
        }
    }

    /// Windows and macOS have stubs that start, and only say what to install.
    fn find_tool(&self) -> Result<OsString, Halt> {
        let (language, mut causes) = (self.code.language, Vec::new());
        for &tool in language.tools() {
            causes.push(
                match self.process(tool.as_ref(), language.probe(), None).run("", COMPILE_TIME) {
                    Ok(run) if run.succeeded() => {
                        // Python says where it is, behind a launcher such as `py` that would slow each start.
                        let path = Some(run.stdout.trim()).filter(|path| Path::new(path).is_file());
                        return Ok(path.unwrap_or(tool).into());
                    }
                    Ok(run) => {
                        format!("{tool} does not work: {:.300}", (run.stderr + &run.stdout).trim())
                    }
                    Err(Halt::CannotRun(cause)) => cause,
                    Err(halt) => return Err(halt),
                },
            );
        }
        Err(Halt::CannotRun(causes.join("; ")))
    }

    /// Gives the name of the program's copy.
    fn copy_files(&self) -> io::Result<String> {
        let write = |path: PathBuf, bytes: &[u8]| {
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes))
        };
        let add = |name: &str, text: &str| write(self.path(name), text.as_bytes());
        match self.code.language {
            Language::Cpp => {
                let includes = HEADERS.split(' ').map(|header| format!("#include <{header}>\n"));
                add("include/bits/stdc++.h", &includes.collect::<String>())?;
            }
            Language::Python => add("primepath-harness.py", include_str!("harness/harness.py"))?,
            Language::JavaScript => {
                add("primepath-linux.js", include_str!("harness/linux.js"))?;
                add("primepath-harness.js", include_str!("harness/harness.js"))?;
            }
            Language::C | Language::Java | Language::Rust => {}
        }
        for helper in &self.code.helpers {
            write(self.copy_of(&helper.path), helper.bytes())?;
        }
        // A judge runs it in a folder where `./dev/stdin` is the input.
        #[cfg(unix)]
        drop(std::os::unix::fs::symlink("/dev", self.path("dev")));
        let mut file = self.code.language.file_name().to_owned();
        while self.path(&file).exists() || self.path(&file).with_extension("").exists() {
            file = file.replace('.', "_.");
        }
        write(self.path(&file), self.code.main.bytes())?;
        Ok(file)
    }

    /// The class from `source` that has a `main`. Of several, the one called `Main` or else the first.
    fn main_class(&self, source: &str) -> Result<String, Halt> {
        let (classes, mut names) = (self.path("classes"), Vec::new());
        for file in files_in(&classes).unwrap_or_default() {
            // A class file lists the names of its source and its methods, each after its length, and their types.
            let contents = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            let lists = |name: &str| {
                contents.contains(&format!("\0{}{name}", char::from(name.len() as u8)))
            };
            if lists(source) && lists("main") && lists("([Ljava/lang/String;)V") {
                let path = file.strip_prefix(&classes).unwrap_or(&file).with_extension("");
                names.push(path.to_string_lossy().replace(['/', '\\'], "."));
            }
        }
        let main = names.into_iter().min_by_key(|name| name.rsplit('.').next() != Some("Main"));
        main.ok_or(Halt::CompileError("no class has a method `main(String[])`".to_owned()))
    }
}

/// In KiB: the judge's 64 MiB, or what fits the real stack with room for Node's own frames.
fn node_stack(stack_bytes: u64) -> u64 {
    (stack_bytes / 1024 / 10 * 9).min(65536)
}

/// By itself, Java sizes its heap by the machine, and lets garbage pile up past our limit.
fn java_flags(max_memory: u64) -> String {
    let heap = (max_memory >> 20).clamp(32, 1 << 16);
    format!(
        "-Xss512m -Xmx{heap}m -Xms{}m -Xmn{}m -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir=. \
         -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1",
        heap.min(1024) / 4,
        heap.min(1024) / 8
    )
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(format!("cannot build in a temporary folder: {error}"))
    }
}

#[test]
fn nodes_stack_fits_that_of_the_system() {
    const MACOS_KIB: u64 = 65520;
    assert!(node_stack(MACOS_KIB << 10) + 1024 < MACOS_KIB);
    assert_eq!(node_stack(super::language::STACK_BYTES), 65536);
}

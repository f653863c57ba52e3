//! Builds a source file as a judge would.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, io};

use super::build_folder::BuildFolder;
use super::compile::{COMPILE_TIME, Compiled, compile};
use super::confine::Role;
use super::language::Language;
use super::process::{Process, Program, stack_bytes};
use super::source::files_in;
use super::{Error, causes, lock};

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
    /// Gives the process that runs the solution, or that calls its `function` for each pair.
    pub fn build(&self, function: Option<&str>) -> Result<Built, Error> {
        let language = self.code.language;
        if function.is_some() && !language.is_script() {
            return Err(Error::CannotRun("--function is for Python and JavaScript".into()));
        }
        fs::create_dir_all(self.path(""))?;
        let tool = self.tool()?;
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

    /// A launcher such as `pyenv` takes longer than a short audit, so it is asked once for a whole class.
    fn tool(&self) -> Result<OsString, Error> {
        static FOUND: Mutex<Vec<(Language, OsString)>> = Mutex::new(Vec::new());
        let (mut found, language) = (lock(&FOUND), self.code.language);
        if let Some((_, tool)) = found.iter().find(|it| it.0 == language) {
            return Ok(tool.clone());
        }
        let tool = self.find_tool()?;
        found.push((language, tool.clone()));
        Ok(tool)
    }

    /// Windows and macOS have stubs that start, and only say what to install.
    fn find_tool(&self) -> Result<OsString, Error> {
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
                    Err(Error::CannotRun(cause)) => cause,
                    Err(error) => return Err(error),
                },
            );
        }
        Err(Error::CannotRun(causes.join("; ")))
    }

    /// The class from `source` that has a `main`. Of several, the one called `Main` or else the first.
    fn main_class(&self, source: &str) -> Result<String, Error> {
        let (classes, mut names) = (self.path("classes"), Vec::new());
        for file in files_in(&classes) {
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
        main.ok_or(Error::Compile("no class has a method `main(String[])`".to_owned()))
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

impl From<io::Error> for Error {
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

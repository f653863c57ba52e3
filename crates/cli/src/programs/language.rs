//! The languages, and how Baekjoon builds and times each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

/// What to say of any other file.
pub const OTHER_LANGUAGE: &str = "primepath builds only .c, .cpp, .cc, .cxx, .java, .py, .js and .rs files. \
     Build this one yourself, and give the command that runs it: primepath check -- COMMAND";

/// The endings of source files that primepath cannot build.
const OTHER_ENDINGS: &str = "c++ cjs clj cs dart erl ex f90 fs go groovy hs ipynb jl kt kts lua mjs ml nim pas php pl r rb scala swift ts vb zig";

/// Baekjoon's memory limit, all of which may be stack.
pub const STACK_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "C" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "js" => Some(Self::JavaScript),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// The language that this program interprets.
    pub fn run_by(program: &OsStr) -> Option<Self> {
        let name = Path::new(program).file_stem()?.to_str()?;
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "python" | "pypy" | "py" => Some(Self::Python),
            "node" | "nodejs" => Some(Self::JavaScript),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    pub fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    /// The CPU time that Baekjoon allows for an input.
    pub fn allowance(language: Option<Self>) -> Duration {
        Duration::from_secs(match language {
            Some(Self::Python | Self::JavaScript) => 8,
            Some(Self::Java) => 5,
            Some(Self::C | Self::Cpp | Self::Rust) | None => 2,
        })
    }

    /// The name of the copy that is built.
    pub(super) fn file_name(self) -> &'static str {
        match self {
            Self::C => "solution.c",
            Self::Cpp => "solution.cpp",
            Self::Java => "Main.java",
            Self::Python => "solution.py",
            Self::JavaScript => "solution.js",
            Self::Rust => "solution.rs",
        }
    }

    /// The names that its compiler or interpreter may have.
    pub(super) fn tools(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc"],
            Self::Cpp => &["g++"],
            Self::Java => &["javac"],
            Self::Python => &["python3", "python", "py"],
            Self::JavaScript => &["node"],
            Self::Rust => &["rustc"],
        }
    }

    /// Arguments with which a tool that works must succeed. Python 2 refuses `-X`.
    pub(super) fn probe(self) -> &'static str {
        match self {
            Self::Java => "-version",
            Self::Python => "-X utf8 -V",
            _ => "--version",
        }
    }

    /// The arguments that compile `file` to `solution.exe`, or check its syntax.
    pub(super) fn compile(self, file: &str) -> String {
        // Windows takes the size of the stack from the program's file.
        let stack = match self {
            _ if !cfg!(windows) => String::new(),
            Self::Rust if cfg!(target_env = "msvc") => format!("-Clink-arg=/STACK:{STACK_BYTES}"),
            Self::Rust => format!("-Clink-arg=-Wl,--stack,{STACK_BYTES}"),
            _ => format!("-Wl,--stack,{STACK_BYTES}"),
        };
        match self {
            Self::C | Self::Cpp => format!(
                "-O2 -DONLINE_JUDGE -DBOJ -Wreturn-type -idirafter include {stack} -o solution.exe {file} -lm"
            ),
            Self::Java => format!("-J-Duser.language=en -encoding UTF-8 -d classes {file}"),
            Self::Python => format!("-X utf8 -m py_compile {file}"),
            Self::JavaScript => format!("--check {file}"),
            Self::Rust => format!("-O --edition 2021 -A warnings {stack} -o solution.exe {file}"),
        }
    }

    /// What a student can choose at the judge, if the compiler's default does not build the file.
    pub(super) fn standards(self) -> &'static [&'static str] {
        match self {
            Self::C => &["C11", "C99"],
            Self::Cpp => &["C++20", "C++17", "C++14", "C++11"],
            _ => &[],
        }
    }
}

/// Whether it is a source file in any language.
pub fn is_source(path: &Path) -> bool {
    let is_other =
        |end: &OsStr| OTHER_ENDINGS.split(' ').any(|other| end.eq_ignore_ascii_case(other));
    Language::of(path).is_some() || path.extension().is_some_and(is_other)
}

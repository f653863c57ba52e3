//! A class's files, written out by each test.

use std::fs;

use serde_json::Value;

use crate::Run;
use crate::machine::shell;

/// A right solution for a judge, in a function `prime_path`, and the line that calls it.
pub const FUNCTION: &str = include_str!("../programs/solutions/function.py");
pub const MAIN: &str =
    "for _ in range(int(input())): print(prime_path(*map(int, input().split())))";
/// A right search that speaks the line protocol.
pub const SEARCHER: &str = include_str!("../programs/searcher.py");

pub struct Files(pub tempfile::TempDir);

impl Files {
    pub fn new(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name.as_ref());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.as_ref()).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, script: &str) -> Run {
        shell(self.0.path(), script)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn rows(&self, script: &str) -> Vec<Value> {
        crate::sources::rows(&self.run(&format!("{script} --format json")).stdout)
    }

    /// A line for each row of a `check`.
    pub fn verdicts(&self, script: &str) -> String {
        let line = |row: &Value| format!("{} {}\n", text(row, "solution"), text(row, "verdict"));
        self.rows(script).iter().map(line).collect()
    }
}

pub fn text<'a>(row: &'a Value, key: &str) -> &'a str {
    row[key].as_str().unwrap_or_default()
}

/// That search, with `line` at the top of its search.
pub fn search_with(line: &str) -> String {
    SEARCHER.replacen("    parents = {", &format!("    {line}\n    parents = {{"), 1)
}

//! What a source file asks for and what it offers, from the words in it. Nothing is parsed or run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::language::Language;
use super::source::{Text, entries, files_in, located};

/// Folders that C and C++ projects reach through a compiler's flags, and not by name.
const PROJECT_FOLDERS: [&str; 4] = ["src", "include", "inc", "lib"];

/// A file's code, without its comments.
pub struct Outline {
    language: Language,
    code: String,
}

impl Outline {
    pub fn of(text: &str, language: Language) -> Self {
        let mut code = String::new();
        let mut rest = text;
        while language != Language::Python
            && let Some((before, comment)) = rest.split_once("/*")
        {
            code += before;
            rest = comment.split_once("*/").map_or(comment, |(_, after)| after);
        }
        let mark = if language == Language::Python { "#" } else { "//" };
        let lines = (code + rest)
            .lines()
            .map(|line| line.split(mark).take(1).collect())
            .collect::<Vec<String>>();
        Self { language, code: lines.join("\n") }
    }

    /// A file that cannot be read is empty here. Building it gives the error.
    pub fn read(path: &Path, language: Language) -> Self {
        Self::of(&Text::read(path).map(|file| file.text).unwrap_or_default(), language)
    }

    pub fn has_word(&self, word: &str) -> bool {
        after_word(&self.code, word).next().is_some()
    }

    /// For a script: whether it has a part that runs only when it is not imported.
    pub fn has_main(&self) -> bool {
        if self.language.is_script() {
            ["__main__", "require.main"].iter().any(|word| self.has_word(word))
        } else {
            after_word(&self.code, "main").any(|rest| rest.trim_start().starts_with('('))
        }
    }

    pub fn reads_input(&self) -> bool {
        let signs = "input stdin cin scanf System.in fileinput readline readFileSync";
        signs.split(' ').any(|word| self.has_word(word)) || self.code.contains("open(0")
    }

    pub fn prints(&self) -> bool {
        ["print", "stdout", "console.log"].iter().any(|word| self.has_word(word))
    }

    /// The part of the code in which other files are named.
    pub fn imports(&self) -> Self {
        let import = |line: &str| -> Option<String> {
            let has_any = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
            let is_import =
                match (self.language, line.split_whitespace().collect::<Vec<&str>>().as_slice()) {
                    // What follows `import` here lies inside that module.
                    (Language::Python, ["from", module, ..]) if !module.ends_with('.') => {
                        return Some((*module).to_owned());
                    }
                    (Language::Python, _) => has_any(&["import", "sys.path"]),
                    (Language::JavaScript, _) => has_any(&["require", "import", "from "]),
                    (Language::C | Language::Cpp, _) => has_any(&["include"]) && has_any(&["\""]),
                    (Language::Rust, _) => has_any(&["mod ", "include!", "#[path"]),
                    // A class of the same package needs no import.
                    (Language::Java, _) => true,
                };
            is_import.then(|| line.to_owned())
        };
        let lines: Vec<String> = self.code.lines().filter_map(import).collect();
        Self { language: self.language, code: lines.join("\n") }
    }

    /// Whether it names this file or folder. A class that it declares itself is no other file's.
    fn names(&self, path: &Path) -> bool {
        let Some(stem) = path.file_stem().and_then(|stem| stem.to_str()) else { return false };
        let kinds = ["class", "interface", "enum", "record"];
        self.has_word(stem) && !kinds.iter().any(|kind| self.has_word(&format!("{kind} {stem}")))
    }

    fn leads_into(&self, folder: &Path) -> bool {
        let is_usual = PROJECT_FOLDERS.iter().any(|name| folder.ends_with(name));
        self.names(folder) || is_usual && self.language.has_headers() && !self.code.is_empty()
    }
}

/// What follows each place where `word` stands whole.
fn after_word<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let sides = code.match_indices(word).map(|(at, _)| (&code[..at], &code[at + word.len()..]));
    let whole = sides.filter(move |(a, b)| !a.ends_with(is_letter) && !b.starts_with(is_letter));
    whole.map(|(_, after)| after)
}

/// The files that `program` needs, directly or through others. They all lie under `top`, if that is given.
pub fn helpers(program: &Path, top: Option<&Path>) -> Vec<PathBuf> {
    let Some(language) = Language::of(program) else { return Vec::new() };
    let program = located(program);
    let (mut found, mut waiting) = (BTreeSet::new(), vec![program.clone()]);
    while let Some(file) = waiting.pop() {
        let imports = Outline::read(&file, language).imports();
        let mut needed = Vec::new();
        for start in
            BTreeSet::from([&file, &program].map(|file| file.parent())).into_iter().flatten()
        {
            for folder in folders_to_search(start, &imports, top) {
                add_named(folder, &imports, &mut needed);
                if language.has_headers() && Language::of(&file).is_none() {
                    add_users_of(&file, folder, language, &mut needed);
                }
            }
        }
        needed.retain(|other| *other != file && language.can_use(other));
        waiting.extend(needed.into_iter().filter(|other| found.insert(other.clone())));
    }
    // Only a script can be imported by its own helper.
    found.into_iter().filter(|file| *file != program || language.is_script()).collect()
}

/// `start`, and those above it that `..`, a package's name or a project's layout leads to.
fn folders_to_search<'a>(start: &'a Path, imports: &Outline, top: Option<&Path>) -> Vec<&'a Path> {
    let climbs = |line: &str| line.matches("..").count() + usize::from(line.contains("sys.path"));
    let paths = imports.code.lines().filter(|_| imports.language != Language::Java);
    let (most, mut folders) = (paths.map(climbs).max().unwrap_or(0), vec![start]);
    for (climbed, (folder, parent)) in start.ancestors().zip(start.ancestors().skip(1)).enumerate()
    {
        if Some(folder) == top || climbed >= most && !imports.leads_into(folder) {
            break;
        }
        folders.push(parent);
    }
    folders
}

fn add_named(folder: &Path, imports: &Outline, needed: &mut Vec<PathBuf>) {
    for path in entries(folder).unwrap_or_default() {
        if !path.is_dir() {
            needed.extend(imports.names(&path).then_some(path));
        } else if path.is_symlink() || !imports.leads_into(&path) {
            continue;
        } else if imports.language.links_helpers() {
            add_named(&path, imports, needed);
        } else {
            // A package is taken whole: a module that is not imported does no harm.
            needed.extend(files_in(&path).unwrap_or_default());
        }
    }
}

/// What a header declares may be defined in any file that includes it and is no program itself.
fn add_users_of(header: &Path, folder: &Path, language: Language, needed: &mut Vec<PathBuf>) {
    for path in entries(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|it| Language::of(it) == Some(language))
    {
        let outline = Outline::read(&path, language);
        needed.extend((outline.imports().names(header) && !outline.has_main()).then_some(path));
    }
}

//! What a front end calls its settings, so that advice can name them.

/// A flag of the command, or a keyword of the Python module, for each setting that advice names.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    /// The limit on time.
    pub timeout: &'static str,
    /// The limit on memory.
    pub max_memory: &'static str,
    /// How one asks for four digits only.
    pub digits_example: &'static str,
    /// How one declares the heuristic of a search. It follows "if it is".
    pub declare_heuristic: &'static str,
    /// How one asks for the solver of this name.
    pub choose_solver: fn(&str) -> String,
}

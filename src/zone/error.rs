use std::fmt;

/// What is wrong with a zone's file, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneError {
    pub file: String,
    pub line: Option<usize>,
    /// The key, object or layer.
    pub subject: Option<String>,
    pub cause: String,
}

impl ZoneError {
    pub fn new(file: &str, cause: impl ToString) -> Self {
        Self { file: file.into(), line: None, subject: None, cause: cause.to_string() }
    }

    pub(super) fn at_byte(self, text: &str, offset: usize) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self { line: Some(line), ..self }
    }

    pub(super) fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// The file, the line and the subject.
    pub fn place(&self) -> String {
        let file = if self.file.is_empty() { "The zone" } else { &self.file };
        let parts = [Some(file.into()), self.line.map(|line| format!("line {line}")), self.subject.clone()];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// For a file of a linked zone.
    pub(super) fn in_folder(self, folder: &str) -> Self {
        if folder.is_empty() { self } else { Self { file: format!("{folder}/{}", self.file), ..self } }
    }
}

impl fmt::Display for ZoneError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place(), self.cause)
    }
}

impl std::error::Error for ZoneError {}

/// "use one of: a, b, c"
pub fn one_of(choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let choices: Vec<String> = choices.into_iter().map(|choice| choice.as_ref().to_owned()).collect();
    format!("use one of: {}", choices.join(", "))
}

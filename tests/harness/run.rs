//! What a finished command printed, and assertions about it.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Run {
    /// `None` if a signal ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn with_input(command: &mut Command, input: &str) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        Self::of(command.stdin(file))
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0);
        self
    }

    /// Asserts a clean failure: status 1, no product, and a message that has each of `parts`.
    ///
    /// Give the wording and the `FILE:LINE` as separate parts, since the renderer lays them out.
    #[track_caller]
    pub fn fails_with(&self, parts: impl IntoIterator<Item = impl AsRef<str>>) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        for part in parts {
            self.says(part.as_ref());
        }
    }

    /// Asserts that standard output or standard error has `words`.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(has(&self.text(), words), "no `{words}` in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn omits(&self, words: &str) -> &Self {
        assert!(!self.text().contains(words), "`{words}` is in:\n{}", self.text());
        self
    }

    /// Standard output, as one path with `/`.
    pub fn path(&self) -> String {
        slashed(self.stdout.trim_end())
    }

    /// The objects that `--json` printed.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The JSON line of the case `name`; an empty name is for the solution as a whole.
    #[track_caller]
    pub fn case(&self, name: &str) -> Value {
        let line = self.lines().into_iter().find(|it| it["case"].as_str().unwrap_or("") == name);
        line.unwrap_or_else(|| panic!("no case `{name}` in {self:#?}"))
    }

    /// Asserts the verdict of the case `name`, and that its message has `words`.
    #[track_caller]
    pub fn gives(&self, name: &str, verdict: &str, words: &str) -> &Self {
        let line = self.case(name);
        let message = slashed(line["message"].as_str().unwrap_or(""));
        assert!(
            line["verdict"] == verdict && has(&message, words),
            "no {verdict} with `{words}`: {line:#}"
        );
        self
    }

    fn text(&self) -> String {
        slashed(&format!("{}{}", self.stdout, self.stderr))
    }
}

/// Whether `text` has `words`. A number at their end must be whole: `a.rs:1` is not in `a.rs:12`.
fn has(text: &str, words: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_whole = |end: usize| !(words.ends_with(is_digit) && text[end..].starts_with(is_digit));
    text.match_indices(words).any(|(start, _)| is_whole(start + words.len()))
}

/// `text` with paths as Unix writes them.
pub(super) fn slashed(text: &str) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

//! The product goes to standard output, and messages to standard error.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

/// Writes to standard output. A reader that has gone away is no error.
pub fn product(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a line to standard error. Its styles are dropped where colour is not wanted.
pub fn message(text: &str) {
    // With standard error gone, there is nowhere to report that it is.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub fn error(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(error) => message(&super::render::labelled(annotate_snippets::Level::ERROR, error)),
        None => labelled("error", AnsiColor::Red, &format!("{error:#}")),
    }
}

pub fn warning(text: &str) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn note(text: &str) {
    labelled("note", AnsiColor::Cyan, text);
}

fn labelled(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    message(&format!("{style}{label}{style:#}: {text}"));
}

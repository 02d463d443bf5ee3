//! Writes the product and reports to standard output, and messages to standard error.
//!
//! But for `relay`, no function here passes text on to a terminal as it is: it becomes a `Line` or
//! goes through `render`, and both of those spell out escape codes. Styles are dropped where colour
//! is not wanted.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use annotate_snippets::Level;
use indicatif::{ProgressBar, ProgressStyle};

use super::line::{CYAN, Line, paint};
use super::render;
use crate::support::error::{Error, Kind, OrFail, Result};

/// The last line of the terminal, which says what is going on. Any other output removes it.
static STATUS: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The key that ends what is typed.
pub const END_KEY: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// Whether standard input comes from a person.
pub fn is_typed() -> bool {
    io::stdin().is_terminal()
}

/// Writes what a command was asked to make. A reader that has gone away is no error.
pub fn product(text: &str) -> Result<()> {
    data(text).or_else(|error| if error.kind == Kind::Cancelled { Ok(()) } else { Err(error) })
}

/// Writes text for a program to read: byte for byte, unless standard output is a terminal.
pub fn data(text: &str) -> Result<()> {
    let escaped = io::stdout().is_terminal().then(|| render::printable(text));
    write_out(io::stdout(), escaped.as_deref().unwrap_or(text))
}

/// Writes lines for a person to read.
pub fn report(lines: impl IntoIterator<Item = Line>) -> Result<()> {
    let text: String =
        lines.into_iter().map(|it| it.as_str().trim_end().to_owned() + "\n").collect();
    write_out(anstream::stdout(), &text)
}

pub fn clear_screen() -> Result<()> {
    write_out(anstream::stdout(), if io::stdout().is_terminal() { "\x1b[2J\x1b[H" } else { "" })
}

/// When nobody reads standard output any more, there is no reason to go on.
fn write_out(mut stdout: impl Write, text: &str) -> Result<()> {
    clear_status();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            Err(Error::new(Kind::Cancelled, "standard output is closed"))
        }
        outcome => outcome.or_fail("cannot write to standard output"),
    }
}

pub fn message(line: impl Into<Line>) {
    write_err(line.into().as_str());
}

/// Passes on a line of the standard error of a program that has the terminal anyway.
pub fn relay(line: &str) {
    write_err(line);
}

pub fn note(text: &str) {
    message(paint(CYAN, "note") + ": " + text);
}

pub fn warning(warning: &Error) {
    write_err(&render::labelled(Level::WARNING, warning));
}

pub fn error(error: &Error) {
    write_err(&render::labelled(Level::ERROR, error));
}

fn write_err(text: &str) {
    clear_status();
    // With standard error gone, there is nowhere to report that it is.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Says what is going on, if standard error is a terminal.
pub fn status(text: &str) {
    if io::stderr().is_terminal() {
        let mut status = STATUS.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = status.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        bar.set_message(Line::from(text).as_str().to_owned());
    }
}

pub fn clear_status() {
    let status = STATUS.lock().unwrap_or_else(PoisonError::into_inner).take();
    status.inspect(ProgressBar::finish_and_clear);
}

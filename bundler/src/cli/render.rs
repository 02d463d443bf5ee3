//! Turns an error into text, laid out as rustc's are. This is the only place that does.
//!
//! ```text
//! error: unknown key `rusn`, expected `runs`
//!  --> tests/cases/a/problem.toml:3:1
//!   |
//! 3 | rusn = 4
//!   | ^^^^
//! ```

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::support::error::{Error, Note, Place};
use crate::support::paths::shown;

/// A quoted line that is longer than this is generated code or data, and loses its far parts.
const LONGEST_LINE: usize = 400;

/// `error` for a terminal: in colour, and under the label of `level`.
pub fn labelled(level: Level, error: &Error) -> String {
    render(&Renderer::styled(), level, error)
}

/// `error` with no colour, and with no label on its first line.
pub fn message(error: &Error) -> String {
    let level = if error.code.is_some() { Level::ERROR } else { Level::ERROR.no_name() };
    render(&Renderer::plain(), level, error)
}

fn render(renderer: &Renderer, level: Level, error: &Error) -> String {
    let mut title = level.primary_title(printable(&error.message));
    if let Some(code) = &error.code {
        title = title.id(&**code);
    }
    let mut groups = vec![Group::with_title(title).elements(quotations(&error.places))];
    let mut lines = Vec::new();
    for note in &error.notes {
        let (level, text, places) = match note {
            Note::Help(text, places) => (Level::HELP, printable(text), places),
            Note::Fact(text, places) => (Level::NOTE, printable(text), places),
            Note::Lines(text) => {
                lines.push(printable(text));
                continue;
            }
        };
        if places.is_empty() && !error.places.is_empty() {
            groups[0] = groups[0].clone().element(level.message(text));
        } else {
            groups.push(level.secondary_title(text).elements(quotations(places)));
        }
    }
    // In a quoted line the library replaces ASCII's control characters, but not the others.
    let own = renderer.clone().term_width(LONGEST_LINE).render(&groups);
    let own = own.replace(|it| matches!(it, '\u{80}'..='\u{9f}'), "\u{fffd}");
    let causes = error.causes.iter().map(|it| format!("\n{}", render(renderer, Level::ERROR, it)));
    [own].into_iter().chain(lines).chain(causes).collect::<Vec<_>>().join("\n")
}

/// The lines around `places`, a file at a time, with each place underlined.
fn quotations(places: &[Place]) -> impl Iterator<Item = Snippet<'_, Annotation<'_>>> {
    places.chunk_by(|left, right| left.file == right.file && left.text == right.text).map(
        |in_file| {
            let (text, path) = (&*in_file[0].text, shown(&in_file[0].file).display().to_string());
        }
}

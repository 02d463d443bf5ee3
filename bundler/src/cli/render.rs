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
            let annotations = in_file.iter().map(|place| {
                let is_first = std::ptr::eq(place, &raw const places[0]);
                let kind = if is_first { AnnotationKind::Primary } else { AnnotationKind::Context };
                kind.span(place.span.clone()).label(place.label.as_deref().map(printable))
            });
            let path = printable(&shown(&in_file[0].file).display().to_string());
            Snippet::source(&*in_file[0].text).path(path).annotations(annotations)
        },
    )
}
/// `text` with the characters that could steer a terminal spelt out, as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let spelt_out = |character: char| match character {
        '\n' | '\t' => character.to_string(),
        _ if character.is_control() => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    text.chars().map(spelt_out).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn an_error_quotes_its_whole_line_and_counts_columns_in_characters() {
        let text = format!("\nlet 가 = m; // {}\n", "long ".repeat(30).trim_end());
        let place = Place::between(Path::new("a.rs"), text.as_str(), (2, 9), (2, 10));
        let error = Error::compile("no `m`").at(place).help("define it");
        let quoted = format!("  |\n2 | {}\n  |          ^\n  |", text.trim());
        assert_eq!(
            message(&error),
            format!("no `m`\n --> a.rs:2:9\n{quoted}\n  = help: define it")
        );
    }

    #[test]
    fn no_part_of_an_error_can_steer_the_terminal() {
        let codes = "\x1b]0;title\x07\u{9b}2J\r";
        let place =
            Place { label: Some(codes.into()), ..Place::new(Path::new(codes), codes, 0..1) };
        let mut error = Error::input(codes).at(place.clone()).help(codes).lines(codes);
        error.notes.push(Note::Help(codes.into(), vec![place]));
        let text = message(&error.summed_up_as(codes));
        assert!(text.contains("title"));
        assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
    }

    /// A file can be saved between rustc's run and the quoting, so any span can meet any text.
    #[test]
    fn any_places_can_be_shown() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["\n", "\n", " ", "\t", "가", "fn f()", "\r", "\u{301}", &"x".repeat(300)];
        for _ in 0..2000 {
            let text: String =
                (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let mut offset = || random.usize(..text.len() + 3);
            let mut place = || Place::new(Path::new("a.rs"), text.as_str(), offset()..offset());
            let error = Error { places: vec![place(), place()], ..Error::compile("wrong") };
            assert!(message(&error).contains("a.rs:"), "{error:?}");
        }
    }
}

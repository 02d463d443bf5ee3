//! Turns rustc's messages, as `--error-format=json` gives them, into errors at the user's files.

use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::support::error::{Error, Kind, Note, Place};
use crate::support::inputs::Inputs;
use crate::support::text;

const MOST_ERRORS: usize = 8;
/// The errors about a compiled library that is damaged, or was made by another compiler.
const BAD_LIBRARY: [&str; 3] = ["E0460", "E0514", "E0786"];

/// Finds the place in the user's files that a span of rustc's stands for.
pub type Locate<'l> = dyn Fn(&DiagnosticSpan) -> Option<Place> + 'l;

pub fn parse(stderr: &str) -> Vec<Diagnostic> {
    stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

/// `span`, and then each macro call that it came out of.
pub fn with_callers(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|call| &call.span))
}

/// The `Locate` for a rustc that ran in `folder` on the user's own files.
pub fn in_files(folder: &Path, inputs: &Inputs) -> impl Fn(&DiagnosticSpan) -> Option<Place> {
    move |span| {
        let file = folder.join(&span.file_name);
        let (start, end) = ((span.line_start, span.column_start), (span.line_end, span.column_end));
        Some(Place::between(&file, text::read(inputs, &file).ok()?, start, end))
    }
}

/// The error for a run of rustc that failed, from what it wrote to standard error.
pub fn explain(message: String, stderr: &str, locate: &Locate) -> Error {
    let others: Vec<_> = stderr.lines().filter(|line| !line.starts_with('{')).collect();
    failure(message, &parse(stderr), locate).lines(&others.join("\n"))
}

/// An error that says `message`, and has the errors among `diagnostics` as its causes. It is a
/// compile error only if one of those is about the code.
pub fn failure(message: String, diagnostics: &[Diagnostic], locate: &Locate) -> Error {
    let errors = diagnostics.iter().filter(|it| {
        matches!(it.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            && !it.message.starts_with("aborting due to")
    });
    let errors: Vec<_> = errors.collect();
    // Without a library, and most of all without std, rustc goes on to find faults in sound code.
    let lacks_library = |it: &&Diagnostic| {
        BAD_LIBRARY.contains(&code_of(it)) || (code_of(it) == "E0463" && it.spans.is_empty())
    };
    let is_compile_error =
        errors.iter().any(|it| is_about_code(it)) && !errors.iter().any(lacks_library);
    let kind = if is_compile_error { Kind::Compile } else { Kind::Machine };
    let mut causes: Vec<_> =
        errors.iter().take(MOST_ERRORS).map(|it| convert(it, kind, locate)).collect();
    let hidden = errors.len() - causes.len();
    causes.extend((hidden > 0).then(|| Error::new(kind, format!("and {hidden} more errors"))));
    Error { causes, ..Error::new(kind, message) }
}

/// The warnings that a run of rustc wrote to standard error, and that have a place in the code.
pub fn warnings(stderr: &str, locate: &Locate) -> Vec<Error> {
    let all = parse(stderr).into_iter().filter(|it| it.level == DiagnosticLevel::Warning);
    let all = all.map(|warning| convert(&warning, Kind::Compile, locate));
    let mut warnings: Vec<_> = all.filter(|warning| !warning.places.is_empty()).collect();
    let hidden = warnings.split_off(MOST_ERRORS.min(warnings.len())).len();
    warnings.extend((hidden > 0).then(|| Error::compile(format!("and {hidden} more warnings"))));
    warnings
}

/// A full disk, a missing linker and a crash of rustc's have no place in the code.
fn is_about_code(error: &Diagnostic) -> bool {
    // The linker's complaint about an `extern` function has no place either, nor has "no `main`".
    let lacks_symbol = error.children.iter().any(|note| {
        ["undefined reference", "ndefined symbol", "unresolved external"]
            .iter()
            .any(|it| note.message.contains(it))
    });
    let has_place = !error.spans.is_empty() || lacks_symbol || code_of(error) == "E0601";
    has_place && error.level == DiagnosticLevel::Error
}

fn convert(diagnostic: &Diagnostic, kind: Kind, locate: &Locate) -> Error {
    let mut error = Error::new(kind, &diagnostic.message);
    // A lint has its name for a code, which rustc does not show.
    error.code = Some(code_of(diagnostic)).filter(|code| code.starts_with('E')).map(Box::from);
    error.places = places_of(diagnostic, locate);
    for child in &diagnostic.children {
        let note = if child.level == DiagnosticLevel::Help { Note::Help } else { Note::Fact };
        let places = edited(child, locate).unwrap_or_else(|| places_of(child, locate));
        error.notes.push(note(child.message.clone(), places));
    }
    if BAD_LIBRARY.contains(&code_of(diagnostic)) {
        return error.help("delete target/cpkit, and cpkit builds the libraries anew");
    }
    error
}

/// The primary place comes first. One in a macro's rules is followed by the macro's call.
fn places_of(diagnostic: &Diagnostic, locate: &Locate) -> Vec<Place> {
    let mut spans: Vec<_> = diagnostic.spans.iter().collect();
    spans.sort_by_key(|span| !span.is_primary);
    let mut places: Vec<Place> = Vec::new();
    for span in spans {
        let mut found = with_callers(span).filter_map(locate);
        let Some(place) = found.next() else { continue };
        let call = found.last().filter(|call| span.is_primary && call.span != place.span);
        places.push(Place { label: span.label.clone(), ..place });
        places.extend(
            call.map(|call| Place { label: Some("in this macro invocation".into()), ..call }),
        );
    }
    places
}

/// If `help` suggests edits, their places in the file as it would be after them.
fn edited(help: &Diagnostic, locate: &Locate) -> Option<Vec<Place>> {
    let edits =
        help.spans.iter().map(|span| Some((locate(span)?, span.suggested_replacement.as_ref()?)));
    let edits = edits.collect::<Option<Vec<_>>>()?;
    let (first, _) = edits.first()?;
    let (mut text, mut copied, mut spans) = (String::new(), 0, Vec::new());
    for (place, new) in &edits {
        // An edit that does not come after the last starts another choice, and only one is shown.
        if place.text != first.text
            || place.span.start < copied
            || (place.span == first.span && !spans.is_empty())
        {
            break;
        }
        text += &first.text[copied..place.span.start];
        spans.push(text.len()..text.len() + new.trim_end().len());
        (text, copied) = (text + new, place.span.end);
    }
    text += &first.text[copied..];
    Some(spans.into_iter().map(|span| Place::new(&first.file, text.as_str(), span)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn diagnostic(level: &str, code: Option<&str>, spans: &[Value], children: &[Value]) -> Value {
        let code = code.map(|code| json!({ "code": code }));
        json!({ "message": "undefined reference", "level": level, "code": code, "spans": spans, "children": children })
    }

    #[test]
    fn only_an_error_about_the_code_is_a_compile_error() {
        let span = [json!({
            "file_name": "a.rs", "is_primary": true, "text": [], "byte_start": 0, "byte_end": 0,
            "line_start": 1, "line_end": 1, "column_start": 1, "column_end": 1,
        })];
        let from_linker = [diagnostic("note", None, &[], &[])];
        for (diagnostic, kind) in [
            (diagnostic("error", Some("E0425"), &span, &[]), Kind::Compile),
            (diagnostic("error", Some("E0601"), &[], &[]), Kind::Compile),
            (diagnostic("error", None, &[], &from_linker), Kind::Compile),
            (diagnostic("error", None, &[], &[]), Kind::Machine),
            (diagnostic("error", Some("E0786"), &span, &[]), Kind::Machine),
            (diagnostic("error: internal compiler error", None, &span, &[]), Kind::Machine),
            (diagnostic("warning", None, &span, &[]), Kind::Machine),
            (json!("Segmentation fault"), Kind::Machine),
        ] {
            let error = explain(String::new(), &diagnostic.to_string(), &|_| None);
            assert_eq!(error.kind, kind, "{diagnostic}");
        }
        let in_code = diagnostic("error", Some("E0425"), &span, &[]);
        for (code, spans) in [("E0463", &[][..]), ("E0514", &span)] {
            let both = format!("{}\n{in_code}", diagnostic("error", Some(code), spans, &[]));
            assert_eq!(explain(String::new(), &both, &|_| None).kind, Kind::Machine);
        }
    }
}

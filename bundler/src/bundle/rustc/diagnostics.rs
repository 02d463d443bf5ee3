//! rustc's messages, as `--error-format=json` gives them.

use std::fmt::Write;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::bundle::print::source_map::{Location, Position, SourceMap};

/// The name under which rustc is given a bundle.
pub const BUNDLE_FILE: &str = "main.rs";
const MOST_ERRORS: usize = 8;

pub fn parse(stderr: &str) -> Vec<Diagnostic> {
    stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error && !diagnostic.message.starts_with("aborting due to")
}

/// `span`, and then each macro call that it came out of.
pub fn with_callers(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|call| &call.span))
}

/// Where a span of the bundle came from.
pub fn locate(span: &DiagnosticSpan, map: &SourceMap) -> Option<Location> {
    let (line, column) = (span.line_start.try_into().ok()?, span.column_start.try_into().ok()?);
    (span.file_name == BUNDLE_FILE).then(|| map.locate(Position(line, column))).flatten()
}

/// The errors in `stderr`, at the user's own files and lines.
pub fn explain(stderr: &str, map: &SourceMap) -> String {
    let errors: Vec<_> = parse(stderr).into_iter().filter(is_error).collect();
    let mut text: Vec<_> = errors.iter().take(MOST_ERRORS).map(|it| describe(it, map)).collect();
    if errors.len() > MOST_ERRORS {
        text.push(format!("and {} more errors", errors.len() - MOST_ERRORS));
    }
    text.extend(stderr.lines().filter(|line| !line.starts_with('{')).map(str::to_owned));
    text.join("\n")
}

fn describe(error: &Diagnostic, map: &SourceMap) -> String {
    let code = code_of(error);
    let code = if code.is_empty() { String::new() } else { format!("[{code}]") };
    let mut text = format!("error{code}: {}", error.message);
    let mut spans: Vec<_> = error.spans.iter().collect();
    spans.sort_by_key(|span| !span.is_primary);
    for span in spans {
        let places: Vec<_> =
            with_callers(span).filter_map(|it| Some((it, locate(it, map)?))).collect();
        let Some((innermost, place)) = places.first() else { continue };
        let _ = write!(text, "\n  --> {place}");
        quote(&mut text, innermost, span.label.as_deref().unwrap_or_default());
        if let Some((_, caller)) = places.last().filter(|(_, caller)| caller != place) {
            let _ = write!(text, "\n   = in the macro called at {caller}");
        }
    }
    for child in &error.children {
        let label = if child.level == DiagnosticLevel::Help { "help" } else { "note" };
        let _ = write!(text, "\n   = {label}: {}", child.message.replace('\n', "\n     "));
        let mut fixes = child.spans.iter().filter_map(|span| span.suggested_replacement.as_deref());
        if let Some(fix) = fixes.next().map(str::trim).filter(|fix| !fix.is_empty()) {
            let _ = write!(text, ": `{fix}`");
        }
    }
    text
}

/// Adds the span's first line, or the part of a long one around it, and underlines the span.
fn quote(text: &mut String, span: &DiagnosticSpan, label: &str) {
    const CONTEXT: usize = 70;
    let Some(line) = span.text.first() else { return };
    let letters: Vec<char> = line.text.chars().collect();
    let start = (line.highlight_start - 1).min(letters.len());
    let end = (line.highlight_end - 1).clamp(start, letters.len()).min(start + CONTEXT);
    let before: String = letters[start.saturating_sub(CONTEXT)..start].iter().collect();
    let before = before.trim_start();
    let rest: String = letters[start..].iter().take(end - start + CONTEXT / 2).collect();
    let (gap, marks) = (" ".repeat(before.chars().count()), "^".repeat((end - start).max(1)));
    let _ =
        write!(text, "\n   | {before}{rest}\n   | {gap}{}", format!("{marks} {label}").trim_end());
}

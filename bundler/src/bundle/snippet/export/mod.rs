//! Writes snippets in an editor's format, so that typing a name there expands to its code.
//!
//! Each editor gives some characters a meaning, as VS Code does `$1`, and those are escaped:
//!
//! ```text
//! ($x:expr) => { $x }           "body": ["(\\$x:expr) => { \\$x }"]
//! ```

#[cfg(test)]
mod tests;

use serde_json::json;

use super::{Entry, Snippet};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// JSON for VS Code, which LuaSnip reads too
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Vscode,
    Ultisnips,
    Neosnippet,
}

/// A file in which each entry's name expands to its snippet.
pub fn export(format: Format, snippets: &[(Entry, Snippet)]) -> String {
    let each = snippets.iter().map(|(entry, snippet)| (entry, snippet.text.as_str()));
    match format {
        Format::Vscode => format!("{:#}\n", each.map(vscode).collect::<serde_json::Value>()),
        Format::Ultisnips => each.map(ultisnips).collect::<Vec<_>>().join("\n"),
        Format::Neosnippet => each.map(neosnippet).collect::<Vec<_>>().join("\n"),
    }
}

fn vscode((entry, code): (&Entry, &str)) -> (String, serde_json::Value) {
    let body: Vec<_> =
        code.lines().map(|line| escaped(line, |rest| rest.starts_with(['\\', '$']))).collect();
    let snippet =
        json!({"scope": "rust", "prefix": entry.name, "description": entry.summary, "body": body});
    (entry.name.clone(), snippet)
}

fn ultisnips((entry, code): (&Entry, &str)) -> String {
    let line = |line: &str| {
        // Such a line, in a string literal say, would end the snippet.
        // So it gets a piece of Vim script before it, which expands to nothing.
        let guard = if line.trim_end() == "endsnippet" { "`!v ''`" } else { "" };
        format!("{guard}{}\n", escaped(line, |rest| rest.starts_with(['\\', '$', '`', '{'])))
    };
    let (summary, body) =
        (entry.summary.replace('"', "'"), code.lines().map(line).collect::<String>());
    // The option `b` expands a name only at the start of a line, and not where code uses it.
    format!("snippet {} \"{summary}\" b\n{body}endsnippet\n", entry.name)
}

fn neosnippet((entry, code): (&Entry, &str)) -> String {
    // neosnippet removes a backslash only before a backtick or a placeholder, so escape no more.
    let code = escaped(code, |rest| rest.starts_with('`') || is_placeholder(rest));
    // A line indented with a tab keeps its own indentation; with spaces, it is indented anew.
    let body: String = code.lines().flat_map(|line| ["\t", line, "\n"]).collect();
    format!("snippet {}\nabbr {}\noptions head\n{body}", entry.name, entry.summary)
}

/// Whether `text` starts with `$1`, `${1}` or `${1:...}`.
fn is_placeholder(text: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    match text.strip_prefix("${") {
        Some(inside) => {
            inside.starts_with(is_digit)
                && inside.trim_start_matches(is_digit).starts_with([':', '}'])
        }
        None => text.strip_prefix('$').is_some_and(|rest| rest.starts_with(is_digit)),
    }
}

/// `text` with a backslash before each place where the rest of it `is_special`.
fn escaped(text: &str, is_special: impl Fn(&str) -> bool) -> String {
    let mut result = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        if is_special(&text[offset..]) {
            result.push('\\');
        }
        result.push(character);
    }
    result
}

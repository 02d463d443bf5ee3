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

use super::{Description, Snippet};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// JSON for VS Code, which LuaSnip reads too
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Vscode,
    Ultisnips,
    Neosnippet,
}

/// A file in which each snippet's name expands to its code.
pub fn export(format: Format, snippets: &[(Description, Snippet)]) -> String {
    let each =
        snippets.iter().map(|(description, snippet)| (description, snippet.bundle.text.as_str()));
    match format {
        Format::Vscode => format!("{{\n{}\n}}\n", each.map(vscode).collect::<Vec<_>>().join(",\n")),
        Format::Ultisnips => each.map(ultisnips).collect::<Vec<_>>().join("\n"),
        Format::Neosnippet => each.map(neosnippet).collect::<Vec<_>>().join("\n"),
    }
}

/// One entry of the file's object, on one line.
fn vscode((description, code): (&Description, &str)) -> String {
    let body: Vec<_> = code.lines().map(|line| escaped(line, &['\\', '$'])).collect();
    let snippet = json!({"scope": "rust", "prefix": description.name, "description": description.summary, "body": body});
    format!("{}: {snippet}", json!(description.name))
}

fn ultisnips((description, code): (&Description, &str)) -> String {
    let line = |line: &str| {
        // Such a line, in a string literal say, would end the snippet.
        // So it gets a piece of Vim script before it, which expands to nothing.
        let guard = if line.trim_end() == "endsnippet" { "`!v ''`" } else { "" };
        format!("{guard}{}\n", escaped(line, &['\\', '$', '`', '{']))
    };
    let (summary, body) =
        (description.summary.replace('"', "'"), code.lines().map(line).collect::<String>());
    // The option `b` expands a name only at the start of a line, and not where code uses it.
    format!("snippet {} \"{summary}\" b\n{body}endsnippet\n", description.name)
}

fn neosnippet((description, code): (&Description, &str)) -> String {
    let code = escaped(code, &['\\', '$', '`']);
    // A line indented with a tab keeps its own indentation; with spaces, it is indented anew.
    let body: String = code.lines().flat_map(|line| ["\t", line, "\n"]).collect();
    format!("snippet {}\nabbr {}\noptions head\n{body}", description.name, description.summary)
}

/// `text` with a backslash before each of the `special` characters.
fn escaped(text: &str, special: &[char]) -> String {
    let backslash_for = |it| special.contains(&it).then_some('\\');
    text.chars().flat_map(|it| backslash_for(it).into_iter().chain([it])).collect()
}

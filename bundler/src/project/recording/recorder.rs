//! Logs each call of a procedural macro. This file is no part of cpkit's own program: it becomes a
//! module of the macro's crate, and so must be valid in every edition, and use only std.
//!
//! A call is one line of JSON, which `Call` describes.

extern crate proc_macro;

use self::proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use std::cell::Cell;
use std::fmt::Write as _;
use std::io::Write as _;

/// A name for this type that the crate's root can use in any edition.
pub type Stream = TokenStream;

thread_local!(static IS_IN_CALL: Cell<bool> = const { Cell::new(false) });

/// Ends the call even if the macro panics.
struct CallGuard;

impl Drop for CallGuard {
    fn drop(&mut self) {
        IS_IN_CALL.set(false);
    }
}

/// Runs `expand`, which is the macro's own code, and gives its output unchanged. `entry_point` is
/// the JSON that says which macro it is.
pub fn record(
    entry_point: &str,
    arguments: &TokenStream,
    input: &TokenStream,
    expand: impl FnOnce() -> TokenStream,
) -> TokenStream {
    // One macro's function may call another's, which is no call that the user wrote.
    let log = std::env::var_os("CPKIT_MACRO_LOG").filter(|_| !IS_IN_CALL.replace(true));
    let Some(log) = log else { return expand() };
    let _guard = CallGuard;
    let output = expand();

    let mut files = Vec::new();
    let site = Span::call_site();
    let [start, end] = [site.start(), site.end()].map(|it| position(it, 0, &mut files));
    let [arguments, input, written] = [arguments, input, &output].map(|stream| {
        let mut tokens = Vec::new();
        flatten(stream.clone(), true, &mut tokens, &mut files);
        tokens.join(",")
    });
    let files: Vec<_> = files.iter().map(|file| quoted(&absolute(file))).collect();
    let line = format!(
        "{{\"entry_point\":{entry_point},\"package\":{},\"files\":[{}],\"site\":[{start},{end}],\
         \"arguments\":[{arguments}],\"input\":[{input}],\"output\":[{written}]}}\n",
        quoted(env!("CARGO_MANIFEST_DIR")),
        files.join(","),
    );
    // A call that is missing from the log is refused later, at its own line.
    let file = std::fs::OpenOptions::new().append(true).create(true).open(log);
    let _ = file.and_then(|mut file| file.write_all(line.as_bytes()));
    output
}

/// rustc heeds an invisible group only in a stream that the macro has not taken apart. `is_intact`
/// says whether `stream` may be such a one.
fn flatten(
    stream: TokenStream,
    is_intact: bool,
    tokens: &mut Vec<String>,
    files: &mut Vec<String>,
) {
    let token = |text: &str, is_joint: bool, position: String| {
        format!("[{},{is_joint},{position}]", quoted(text))
    };
    let mut follows_bang = false;
    for tree in stream {
        let start = position(tree.span(), 0, files);
        if let TokenTree::Group(group) = &tree {
            let brackets = match group.delimiter() {
                Delimiter::Parenthesis => Some(("(", ")")),
                Delimiter::Brace => Some(("{", "}")),
                Delimiter::Bracket => Some(("[", "]")),
                Delimiter::None => Some(("«", "»")).filter(|_| is_intact),
            };
            // A group that the macro has built has one span for both of its brackets. Parsers
            // rebuild the brackets of a macro call too, but leave its input alone.
            let place = |span: Span| (span.line(), span.column());
            let is_original = place(group.span_open()) != place(group.span_close());
            let is_intact = brackets.is_some()
                && (is_original || follows_bang || group.delimiter() == Delimiter::None);
            tokens.extend(brackets.map(|(open, _)| token(open, false, start)));
            flatten(group.stream(), is_intact, tokens, files);
            let end = position(group.span_close().end(), 1, files);
            tokens.extend(brackets.map(|(_, close)| token(close, false, end)));
        } else {
            let is_joint = matches!(&tree, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
            tokens.push(token(&tree.to_string(), is_joint, start));
        }
        follows_bang = matches!(&tree, TokenTree::Punct(it) if it.as_char() == '!');
    }
}

/// The place that is `back` columns before the start of `span`.
fn position(span: Span, back: usize, files: &mut Vec<String>) -> String {
    let file = span.local_file().unwrap_or_default().display().to_string();
    let number = files.iter().position(|known| *known == file).unwrap_or_else(|| {
        files.push(file);
        files.len() - 1
    });
    format!("[{number},{},{}]", span.line(), span.column().saturating_sub(back))
}

fn absolute(file: &str) -> String {
    std::env::current_dir().unwrap_or_default().join(file).display().to_string()
}

fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        if letter < ' ' || letter == '"' || letter == '\\' {
            let _ = write!(json, "\\u{:04x}", u32::from(letter));
        } else {
            json.push(letter);
        }
    }
    json + "\""
}

//! Finds the line that describes each snippet: the first sentence of its documentation.
//!
//! ```text
//! /// Reads words. It is fast.          Reads words.
//! pub struct Input;
//! pub fn bare() {}                      function lib::bare
//! ```
//!
//! Loading drops a library's documentation, so each file's text is split into tokens once more.

use std::collections::BTreeMap;

use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::{FileId, ItemKind, Kind, Token, attributes_in, lex};

/// The line that stands for a whole file, which its own `//!` comment describes.
const WHOLE_FILE: u32 = 0;

/// The summaries in each file that has been looked at, by the line of what they describe.
#[derive(Default)]
pub struct Summaries(BTreeMap<FileId, BTreeMap<u32, String>>);

impl Summaries {
    /// The summary of `node`. If it has no documentation, that is its kind and its `path`.
    pub fn of(&mut self, index: &Index, node: NodeId, path: &[&str]) -> String {
        let (code, item) = (index.code_of(node), &index.nodes[node].item);
        let mut at = |file: FileId, line: u32| {
            let read = || summaries_in(index.program.sources.text(file));
            self.0.entry(file).or_insert_with(read).get(&line).cloned()
        };
        let documented = code.get(item.visibility.start).and_then(|&Token { origin, .. }| {
            let open = item.body.filter(|_| item.kind == ItemKind::Module);
            let own_file = open.map(|it| code[it + 1].origin.file).filter(|&it| it != origin.file);
            at(origin.file, origin.line).or_else(|| at(own_file?, WHOLE_FILE))
        });
        documented.unwrap_or_else(|| format!("{} {}", noun(item.kind), path.join("::")))
    }
}

/// The first sentence of each documentation comment in `text`, by the line of what it describes.
/// For a `///` that is the token after the attributes, and for a `//!` the `{` before them.
fn summaries_in(text: &str) -> BTreeMap<u32, String> {
    let Ok(lexed) = lex(text, FileId::default()) else { return BTreeMap::new() };
    let (code, mut found, mut start) = (&lexed.code, BTreeMap::new(), 0);
    while start < code.len() {
        let attributes = || attributes_in(code, start..code.len());
        let is_inner = attributes().next().is_some_and(|first| first.is_inner);
        let run: Vec<_> = attributes().take_while(|it| it.is_inner == is_inner).collect();
        let end = run.last().map_or(start + 1, |last| last.range.end);
        if let Some(sentence) = first_sentence(run.iter().map(|it| code[it.range.start])) {
            let subject = code.get(if is_inner { start.wrapping_sub(1) } else { end });
            found.entry(subject.map_or(WHOLE_FILE, |it| it.origin.line)).or_insert(sentence);
        }
        start = end;
    }
    found
}

/// The first sentence of the documentation comments among `tokens`.
fn first_sentence<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Option<String> {
    let comments = tokens.filter(|it| it.kind == Kind::Doc);
    let lines = comments.flat_map(|it| it.text[3..].trim_end_matches("*/").split('\n'));
    let lines = lines.map(|it| it.trim().trim_start_matches("* ")).skip_while(|it| it.is_empty());
    let paragraph = lines.take_while(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    paragraph.split_inclusive(". ").next().map(|it| it.trim_end().to_owned())
}

fn noun(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Module => "module",
        ItemKind::Function => "function",
        ItemKind::Constant => "constant",
        ItemKind::Struct | ItemKind::Enum | ItemKind::Alias => "type",
        ItemKind::Trait => "trait",
        ItemKind::MacroRules => "macro",
        _ => "item",
    }
}

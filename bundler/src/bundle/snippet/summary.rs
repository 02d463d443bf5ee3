//! The line about each snippet, from its documentation.

use std::collections::BTreeMap;

use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::{FileId, ItemKind, Kind, attributes_in, lex};

/// The documentation comments of each file, by the line of what they describe. Loading drops them.
#[derive(Default)]
pub struct Summaries(BTreeMap<FileId, BTreeMap<u32, String>>);

impl Summaries {
    pub fn of(&mut self, index: &Index, node: NodeId) -> Option<String> {
        let (code, item) = (index.code_of(node), &index.nodes[node].item);
        let sources = index.program.sources;
        let mut at = |file: FileId, line: u32| {
            self.0
                .entry(file)
                .or_insert_with(|| summaries_in(sources.text(file)))
                .get(&line)
                .cloned()
        };
        let origin = code.get(item.visibility.start)?.origin;
        let inside = item
            .body
            .filter(|_| item.kind == ItemKind::Module)
            .map(|open| code[open + 1].origin.file);
        at(origin.file, origin.line).or_else(|| at(inside.filter(|&file| file != origin.file)?, 0))
    }
}

/// The first sentence of each comment. The file's own is at line 0, and an inline module's at its `{`.
fn summaries_in(text: &str) -> BTreeMap<u32, String> {
    let Ok(lexed) = lex(text, FileId::default()) else { return BTreeMap::new() };
    let (code, mut found, mut start) = (&lexed.code, BTreeMap::new(), 0);
    while start < code.len() {
        let is_inner =
            attributes_in(code, start..code.len()).next().is_some_and(|first| first.is_inner);
        let run: Vec<_> = attributes_in(code, start..code.len())
            .take_while(|it| it.is_inner == is_inner)
            .collect();
        let end = run.last().map_or(start + 1, |last| last.range.end);
        let comments = run.iter().map(|it| code[it.range.start]).filter(|it| it.kind == Kind::Doc);
        let lines = comments
            .flat_map(|it| it.text[3..].trim_end_matches("*/").split('\n'))
            .map(|it| it.trim().trim_start_matches("* "));
        let paragraph = lines
            .skip_while(|it| it.is_empty())
            .take_while(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        let subject = if is_inner { start.wrapping_sub(1) } else { end };
        if let Some(sentence) = paragraph.split_inclusive(". ").next() {
            found
                .entry(code.get(subject).map_or(0, |it| it.origin.line))
                .or_insert(sentence.trim_end().to_owned());
        }
        start = end;
    }
    found
}

//! Finds what an item's documentation says: its first sentence, and whether it is hidden.
//!
//! ```text
//! /// Reads [`Word`]s. It is fast.          Reads [`Word`]s.       in plain text: Reads Words.
//! pub struct Input;
//! ```
//!
//! Loading drops a library's documentation, so each file's text is split into tokens once more.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::{Attribute, Code, FileId, ItemKind, Kind, Origin, attributes_in, lex};

#[derive(Clone, Default)]
pub struct Doc {
    /// In Markdown, as it was written.
    pub sentence: Option<String>,
    /// Whether it has `doc(hidden)`, even under a `cfg_attr`.
    pub is_hidden: bool,
}

/// The token that some attributes describe: the one after outer attributes, and the `{` before
/// inner ones. It is `None` for the inner attributes of a whole file.
type Subject = Option<Origin>;

/// The documentation in each file that has been looked at.
#[derive(Default)]
pub struct Docs(RefCell<BTreeMap<FileId, FxHashMap<Subject, Doc>>>);

impl Docs {
    pub fn of(&self, index: &Index, node: NodeId) -> Doc {
        let (code, item) = (index.code_of(node), &index.nodes[node].item);
        let mut files = self.0.borrow_mut();
        let mut find = |file: FileId, subject: Subject| {
            let read = || docs_in(index.program.sources.text(file), file);
            files.entry(file).or_insert_with(read).get(&subject).cloned().unwrap_or_default()
        };
        let Some(first) = code.get(item.visibility.start) else { return Doc::default() };
        let outer = find(first.origin.file, Some(first.origin));
        let inner = match item.body.filter(|_| item.kind == ItemKind::Module) {
            Some(open) if code[open + 1].origin.file != first.origin.file => {
                find(code[open + 1].origin.file, None)
            }
            Some(open) => find(first.origin.file, Some(code[open].origin)),
            None => return outer,
        };
        Doc {
            sentence: outer.sentence.or(inner.sentence),
            is_hidden: outer.is_hidden || inner.is_hidden,
        }
    }
}

/// `markdown` without its links and emphasis, and with `code_mark` on both sides of code.
pub fn plain_text(markdown: &str, code_mark: &str) -> String {
    // rustdoc takes [`Name`] for a link, though it has no address. `a[i]` and [0, n] are none.
    let to_item = |link: BrokenLink| {
        let is_name = link.reference.starts_with(|it: char| it == '`' || it.is_uppercase());
        let is_index =
            markdown[..link.span.start].ends_with(|it: char| it.is_alphanumeric() || it == ']');
        (is_name && !is_index && !link.reference.contains(", ")).then(|| ("".into(), "".into()))
    };
    let events = Parser::new_with_broken_link_callback(markdown, Options::empty(), Some(to_item));
    let texts = events.into_offset_iter().map(|(event, span)| match event {
        Event::Code(code) => format!("{code_mark}{code}{code_mark}"),
        // The `<T>` of `Vec<T>` passes for HTML.
        Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => text.into_string(),
        // So do the stars of `a*b*c` for emphasis.
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
            if markdown[..span.start].ends_with(|it: char| !it.is_whitespace()) =>
        {
            "*".into()
        }
        _ => String::new(),
    });
    texts.collect()
}

fn docs_in(text: &str, file: FileId) -> FxHashMap<Subject, Doc> {
    let Ok(lexed) = lex(text, file) else { return FxHashMap::default() };
    let (code, mut found, mut start) = (&lexed.code, FxHashMap::default(), 0);
    while start < code.len() {
        let attributes = || attributes_in(code, start..code.len());
        let is_inner = attributes().next().is_some_and(|first| first.is_inner);
        let run: Vec<_> = attributes().take_while(|it| it.is_inner == is_inner).collect();
        let end = run.last().map_or(start + 1, |last| last.range.end);
        if !run.is_empty() {
            let subject = code.get(if is_inner { start.wrapping_sub(1) } else { end });
            let is_hidden = (start..end).any(|at| code.spells(at, &["doc", "(", "hidden"]));
            let doc = Doc { sentence: first_sentence(code, &run), is_hidden };
            found.insert(subject.map(|it| it.origin), doc);
        }
        start = end;
    }
    found
}

/// The first sentence of the documentation comments among `attributes`.
fn first_sentence(code: &Code, attributes: &[Attribute]) -> Option<String> {
    let comments =
        attributes.iter().map(|it| code[it.range.start]).filter(|it| it.kind == Kind::Doc);
    let lines = comments.flat_map(|it| it.text[3..].trim_end_matches("*/").split('\n'));
    let lines = lines.map(|it| it.trim().trim_start_matches("* ")).skip_while(|it| it.is_empty());
    let is_prose = |line: &&str| !line.is_empty() && !line.starts_with("```");
    let paragraph = lines.take_while(is_prose).collect::<Vec<_>>().join(" ");
    let ends_sentence = |&at: &usize| {
        let is_in_code = paragraph[..at].matches('`').count() % 2 == 1;
        // This is how "e.g. a tree" goes on.
        !is_in_code && !paragraph[at + 2..].starts_with(char::is_lowercase)
    };
    let end = paragraph.match_indices(". ").map(|(at, _)| at).find(ends_sentence);
    let sentence = &paragraph[..end.map_or(paragraph.len(), |at| at + 1)];
    (!sentence.is_empty()).then(|| sentence.to_owned())
}

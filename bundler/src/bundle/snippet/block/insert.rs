//! Writes some parts of one snippet into the text of another, each beside its neighbours.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Key, Outline, Part};
use crate::bundle::syntax::PathRoot;
use crate::bundle::syntax::words::escaped;

/// The text of `block`, with each of the `added` parts of `new` after the nearest earlier one that
/// the block has.
pub fn with_parts(block: &Outline, new: &Outline, added: &BTreeSet<usize>) -> String {
    let in_block = |key: &Key| block.parts.iter().position(|it| it.key == *key);
    let mut insertions: BTreeMap<usize, String> = BTreeMap::new();
    for &id in
        added.iter().filter(|&&id| new.parts[id].parent.is_none_or(|it| !added.contains(&it)))
    {
        let parent = new.parts[id].parent;
        let container = parent.and_then(|it| in_block(&new.parts[it].key));
        // Leaves share their `use`, so a later leaf of this very one counts too.
        let is_earlier = |it: &&Part| {
            it.parent == parent && it.item.range.start <= new.parts[id].item.range.start
        };
        let mut earlier =
            new.parts.iter().filter(is_earlier).rev().filter_map(|it| in_block(&it.key));
        let previous = earlier
            .find(|&it| block.parts[it].parent == container)
            .map(|it| block.parts[it].item.range.end);
        let first =
            block.parts.iter().find(|it| it.parent == container).map(|it| it.item.range.start);
        let close = container.map(|it| block.parts[it].item.range.end - 1);
        let next_token = previous.or(first).or(close).unwrap_or(0);
        let mut offset = next_token.checked_sub(1).map_or(0, |last| block.lexed.bytes(last).end);
        // A comment at the end of a line stays with that line.
        let rest = block.text[offset..].split('\n').next().unwrap_or_default();
        offset += if offset > 0 && rest.trim_start().starts_with("//") { rest.len() } else { 0 };
        let text = text_of(new, id, added);
        let text = match offset {
            0 => format!("{}\n", text.trim_start()),
            _ if text.starts_with(char::is_whitespace) => text,
            _ => format!("\n{text}"),
        };
        insertions.entry(offset).or_default().push_str(&text);
    }
    let mut text = block.text.to_owned();
    for (offset, insertion) in insertions.into_iter().rev() {
        text.insert_str(offset, &insertion);
    }
    text
}

/// The part `id` of `new` with the spacing before it, and with the `added` parts inside it.
fn text_of(new: &Outline, id: usize, added: &BTreeSet<usize>) -> String {
    let (part, item) = (&new.parts[id], &new.parts[id].item);
    if let Some(leaf) = &part.leaf {
        let is_keyword = |name: &str| matches!(name, "crate" | "self" | "super" | "_");
        let word = |name: &str| if is_keyword(name) { name.to_owned() } else { escaped(name) };
        let root = (leaf.path.root == PathRoot::Global).then(String::new);
        let path = root.into_iter().chain(leaf.path.segments.iter().map(|it| word(it)));
        let path: Vec<_> = path.chain(leaf.is_glob.then(|| "*".to_owned())).collect();
        let alias = leaf.alias.map(|it| format!(" as {}", word(it))).unwrap_or_default();
        return format!(
            "{} {}{alias};",
            new.text_of(item.range.start..item.keyword + 1),
            path.join("::")
        );
    }
    let mut inside =
        (id..new.parts.len()).filter(|&it| new.parts[it].parent == Some(id)).peekable();
    let Some(first) = inside.peek().map(|&it| new.parts[it].item.range.start) else {
        return new.text_of(item.range.clone()).to_owned();
    };
    let inside: String =
        inside.filter(|it| added.contains(it)).map(|it| text_of(new, it, added)).collect();
    [new.text_of(item.range.start..first), &inside, new.text_of(item.range.end - 1..item.range.end)]
        .concat()
}

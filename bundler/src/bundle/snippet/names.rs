//! Gives each public item its shortest name, and finds the items that a user's names ask for.
//!
//! ```text
//! lib::io::Input            Input             also found as `io::Input` and `input`
//! lib::graph::search        graph::search     `search` is ambiguous
//! lib::text::search         text::search
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::items::{PublicItem, offered};
use crate::support::error::{Error, Result};
use crate::support::nearest::nearest;

/// Names each item by the shortest ending of its path that no other item's path has.
pub fn assign(items: &mut [PublicItem]) {
    let mut by_last_segment: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, item) in items.iter().enumerate() {
        for path in &item.paths {
            by_last_segment.entry(path[path.len() - 1]).or_default().push(position);
        }
    }
    for position in 0..items.len() {
        let (item, path) = (&items[position], &items[position].paths[0]);
        let namesakes = by_last_segment[item.own_name()].iter().map(|&it| &items[it]);
        let rivals: Vec<_> = namesakes.filter(|it| it.paths[0] != *path).collect();
        let mut endings = (0..path.len()).rev().map(|start| &path[start..]);
        let unique = endings.find(|ending| !rivals.iter().any(|it| has_ending(it, ending)));
        items[position].name = unique.unwrap_or(path).join("::");
    }
}

/// The items that `names` ask for, sorted and each once.
pub fn find_all<'i, 'a>(
    items: &'i [PublicItem<'a>],
    names: &[String],
) -> Result<Vec<&'i PublicItem<'a>>> {
    let mut found = BTreeMap::new();
    for name in names {
        found.extend(find(items, name)?.into_iter().map(|it| ((&it.name, it.node), it)));
    }
    Ok(found.into_values().collect())
}

/// The items that `name` asks for. A module and a function can have one path, and are both found.
fn find<'i, 'a>(items: &'i [PublicItem<'a>], name: &str) -> Result<Vec<&'i PublicItem<'a>>> {
    let bare = name.trim_end_matches('!').trim_start_matches("crate::").trim_start_matches("r#");
    let segments: Vec<_> = bare.split("::").collect();
    // The first of these ways to read the name that fits any item decides.
    let readings: [&dyn Fn(&PublicItem) -> bool; 4] = [
        &|it| it.name == bare,
        &|it| it.paths.iter().any(|path| path[1..] == segments),
        &|it| has_ending(it, &segments),
        &|it| it.name.eq_ignore_ascii_case(bare),
    ];
    let Some(fits) = readings.into_iter().find(|fits| items.iter().any(fits)) else {
        let help = match &nearest(bare, offered(items).map(|it| it.name.as_str()))[..] {
            [] => "`cpkit snippet --list` shows them all".to_owned(),
            near => format!("did you mean {}?", near.join(", ")),
        };
        return Err(Error::input(format!("no snippet is called `{name}`")).help(help));
    };
    let found: Vec<_> = items.iter().filter(|it| fits(it)).collect();
    let names: BTreeSet<_> = found.iter().map(|it| it.name.as_str()).collect();
    if names.len() > 1 {
        let names = Vec::from_iter(names).join(", ");
        return Err(Error::input(format!("`{name}` is ambiguous; it could be {names}")));
    }
    Ok(found)
}

fn has_ending(item: &PublicItem, segments: &[&str]) -> bool {
    item.paths.iter().any(|path| path.ends_with(segments))
}

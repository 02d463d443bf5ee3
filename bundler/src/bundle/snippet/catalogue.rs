//! The public items and modules of some libraries, and the names that ask for them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::{Result, bail};

use super::Entry;
use super::summary::Summaries;
use crate::bundle::resolve::{Index, ModuleId, NodeId};
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::is_in_prelude;
use crate::project::CrateId;
use crate::support::nearest::nearest;

pub struct Listed<'a> {
    pub name: String,
    pub krate: CrateId,
    /// The shortest public path to it, from its crate's root.
    pub path: Vec<&'a str>,
    /// The module that has each segment of the path.
    pub homes: Vec<ModuleId>,
    pub node: NodeId,
    /// The module that it is, if it is one.
    pub module: Option<ModuleId>,
    /// Every public path to it, each from the crate's name.
    spellings: Vec<Vec<&'a str>>,
    /// Whether it is only a guess at what a macro defines.
    pub is_guess: bool,
    /// Whether it is internal by its name, or exists only on some targets.
    is_hidden: bool,
    summary: String,
}

impl Listed<'_> {
    pub fn entry(&self) -> Entry {
        Entry { name: self.name.clone(), summary: self.summary.clone() }
    }

    fn answers_to(&self, segments: &[&str]) -> bool {
        self.spellings.iter().any(|spelling| spelling.ends_with(segments))
    }
}

pub struct Catalogue<'a>(Vec<Listed<'a>>);

impl<'a> Catalogue<'a> {
    pub fn new(index: &Index<'a>, libraries: &[CrateId]) -> Self {
        let mut all: Vec<Listed> = Vec::new();
        let mut places = BTreeMap::new();
        // Breadth first, so that the first path to an item is the shortest.
        let roots = libraries
            .iter()
            .map(|&krate| (krate, vec![index.crates[krate].root], Vec::new(), false));
        let mut queue: VecDeque<_> = roots.collect();
        let mut summaries = Summaries::default();
        while let Some((krate, homes, parents, is_parent_hidden)) = queue.pop_front() {
            for (name, node, is_hidden, is_guess) in public_names(index, homes[homes.len() - 1]) {
                let path = [&parents[..], &[name]].concat();
                let spelling = [&[index.program.krate(krate).name.as_str()], &path[..]].concat();
                // A function and a macro of one name are one import.
                let twin = all
                    .iter()
                    .rposition(|it| it.krate == krate && it.path == path && it.module.is_none());
                let module = index.module_of(crate::bundle::resolve::Meaning::Node(node));
                let key = (node, if index.nodes[node].survey().is_some() { name } else { "" });
                if let Some(known) = places.get(&key).copied().or(twin.filter(|_| module.is_none()))
                {
                    all[known].spellings.push(spelling);
                    continue;
                }
                places.insert(key, all.len());
                let is_hidden = is_hidden || is_parent_hidden;
                queue.extend(module.map(|inner| {
                    (krate, [&homes[..], &[inner]].concat(), path.clone(), is_hidden)
                }));
                let summary = summaries.of(index, node).unwrap_or_else(|| {
                    format!("{} {}", noun(index.kind(node)), spelling.join("::"))
                });
                let (name, homes, spellings) = (String::new(), homes.clone(), vec![spelling]);
                all.push(Listed {
                    name,
                    krate,
                    path,
                    homes,
                    node,
                    module,
                    spellings,
                    is_guess,
                    is_hidden,
                    summary,
                });
            }
        }
        all.sort_by(|left, right| left.spellings[0].cmp(&right.spellings[0]));
        let mut catalogue = Self(all);
        catalogue.shorten_names();
        catalogue
    }

    fn shorten_names(&mut self) {
        let mut by_last: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, listed) in self.0.iter().enumerate() {
            listed
                .spellings
                .iter()
                .for_each(|it| by_last.entry(it[it.len() - 1]).or_default().push(place));
        }
        for place in 0..self.0.len() {
            let full = self.0[place].spellings[0].clone();
            let rivals = by_last[full[full.len() - 1]].iter().map(|&it| &self.0[it]);
            let rivals: Vec<_> = rivals.filter(|it| it.spellings[0] != full).collect();
            let mut endings = (0..full.len()).rev().map(|start| &full[start..]);
            let name = endings
                .find(|ending| !rivals.iter().any(|it| it.answers_to(ending)))
                .unwrap_or(&full);
            self.0[place].name = name.join("::");
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Listed<'a>> {
        self.0.iter()
    }

    pub fn listed(&self) -> impl Iterator<Item = &Listed<'a>> {
        self.0.iter().filter(|it| !it.is_hidden && !it.is_guess)
    }

    /// `listed`, and for a module, all that is public in it, with the macros that it exports.
    pub fn with_contents<'c>(
        &'c self,
        index: &Index,
        listed: &'c Listed<'a>,
    ) -> Vec<&'c Listed<'a>> {
        let Some(module) = listed.module else { return vec![listed] };
        let own = &listed.spellings[0];
        let is_inside = |it: &&Listed| {
            it.spellings.iter().any(|path| path.len() > own.len() && path.starts_with(own))
                || (index.is_macro(it.node) && index.is_within(index.nodes[it.node].module, module))
        };
        [listed].into_iter().chain(self.listed().filter(is_inside)).collect()
    }

    /// What `names` ask for, sorted and each once.
    pub fn find_all(&self, names: &[String]) -> Result<Vec<&Listed<'a>>> {
        let mut found = Vec::new();
        for name in names {
            found.extend(self.find(name)?);
        }
        found.sort_by_key(|it| (&it.name, it.node));
        found.dedup_by_key(|it| (it.name.clone(), it.node));
        Ok(found)
    }

    fn find(&self, name: &str) -> Result<Vec<&Listed<'a>>> {
        let bare =
            name.trim_end_matches('!').trim_start_matches("crate::").trim_start_matches("r#");
        let segments: Vec<_> = bare.split("::").collect();
        let readings: [&dyn Fn(&Listed) -> bool; 4] = [
            &|it| it.name == bare,
            &|it| it.spellings.iter().any(|path| path[1..] == segments),
            &|it| it.answers_to(&segments),
            &|it| it.name.eq_ignore_ascii_case(bare),
        ];
        for reading in readings {
            let matches: Vec<_> = self.0.iter().filter(|it| reading(it)).collect();
            let names: BTreeSet<_> = matches.iter().map(|it| it.name.as_str()).collect();
            match names.len() {
                0 => {}
                1 => return Ok(matches),
                _ => {
                    bail!("`{name}` is ambiguous; it could be {}", Vec::from_iter(names).join(", "))
                }
            }
        }
        match nearest(bare, self.listed().map(|it| it.name.as_str()))[..] {
            [] => {
                bail!("no snippet is called `{name}`\nhelp: `cpkit snippet --list` shows them all")
            }
            ref near => {
                bail!("no snippet is called `{name}`\nhelp: did you mean {}?", near.join(", "))
            }
        }
    }
}

/// Each name that another crate can use in `module`, with its definition, and whether it is
/// hidden and whether a guess.
fn public_names<'a>(index: &Index<'a>, module: ModuleId) -> Vec<(&'a str, NodeId, bool, bool)> {
    let mut found = BTreeSet::new();
    for name in index.names_in(module) {
        let bindings = index.lookup(module, name);
        let is_own = |home| home == module || index.reexports(module, home);
        let has_definite = bindings.iter().any(|&(_, node)| index.nodes[node].survey().is_none());
        for (_, binding) in bindings
            .into_iter()
            .filter(|&(home, node)| is_own(home) && index.nodes[node].visible_in.is_none())
        {
            let is_import = matches!(index.kind(binding), ItemKind::Use | ItemKind::ExternCrate);
            if (!is_import && has_definite && index.nodes[binding].survey().is_some())
                || index.nodes[binding].leaf().is_some_and(|it| it.is_glob)
            {
                continue;
            }
            let targets = if is_import {
                index.targets(binding).iter().filter_map(|it| it.node()).collect()
            } else {
                vec![binding]
            };
            let is_guess = !is_import
                && index.nodes[binding].survey().is_some_and(|it| {
                    !it.macros.known.contains(&name)
                        && (is_in_prelude(name)
                            || !name.starts_with(char::is_uppercase)
                            || name.len() == 1)
                });
            let is_hidden = name.starts_with("__") || index.nodes[binding].is_conditional;
            found.extend(targets.into_iter().map(|target| (name, target, is_hidden, is_guess)));
        }
    }
    found.into_iter().collect()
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

//! Cuts items out of a library, with all that they need, to paste into a single file.
//!
//! A snippet is a bundle without a solution. Shaking starts from the items that were asked for,
//! and `use` lines stand where the solution would. This is `cpkit snippet one`:
//!
//! ```text
//! pub fn one() { two() }                use self::lib_one::one;
//! fn two() {}
//! pub fn three() {}                     pub mod lib_one {
//!                                           pub fn one() { two() }
//!                                           fn two() {}
//!                                       }
//! ```
//!
//! `items` lists what can be asked for, `names` finds it by what the user types, and `cut` and
//! `imports` make the snippet. `block` keeps snippets in a user's file, and `export` writes them
//! for an editor.

pub mod block;
mod cut;
pub mod export;
mod imports;
mod items;
mod names;
mod summary;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::print::Style;
use super::resolve::Index;
use super::{Bundle, Check, Compiler, Job, Make, drive};
use crate::project::edition::Edition;
use crate::project::settings::Profile;
use crate::project::{CargoCheck, Crate, CrateId, Graph, Project, SOLUTION, embedded};
use crate::support::cache::Cache;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use items::PublicItem;

/// What snippets are cut from: the project's own library crates, or the kit's if it has none.
pub struct Library<'p> {
    project: Option<&'p Project>,
    judge: Option<Profile>,
}

/// A line of `cpkit snippet --list`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The shortest name that means only this item.
    pub name: String,
    /// The first sentence of its documentation, or else its kind and path.
    pub summary: String,
}

#[derive(Clone, Debug)]
pub struct Snippet {
    /// The names asked for, as `Entry` spells them, sorted and each once.
    pub names: Vec<String>,
    pub text: String,
}

/// A library that has been loaded and resolved, from which any number of snippets can be cut.
struct Loaded<'l, 'a> {
    index: &'a Index<'a>,
    items: Vec<PublicItem<'a>>,
    make: &'l Make<'l, 'a>,
}

/// Whether rustc checks each snippet. An export has too many for that.
#[derive(Clone, Copy, PartialEq)]
enum Checking {
    On,
    Off,
}

impl<'p> Library<'p> {
    pub fn open(project: Option<&'p Project>, judge: Option<Profile>) -> Self {
        Self { project, judge }
    }

    pub fn list(&self) -> Result<Vec<Entry>> {
        self.load(Style::Readable, Checking::Off, |loaded| {
            Ok(items::listed(&loaded.items).map(|item| item.entry.clone()).collect())
        })
    }

    /// One snippet that holds all of `names`, in a module that other snippets will not clash with.
    pub fn cut(&self, names: &[String], style: Style) -> Result<Snippet> {
        self.load(style, Checking::On, |loaded| {
            cut::in_own_module(loaded, &names::find_all(&loaded.items, names)?)
        })
    }

    /// Like `cut`, but the module keeps the library's name, however many names are added later.
    pub fn cut_for_block(&self, names: &[String], style: Style) -> Result<Snippet> {
        self.load(style, Checking::On, |loaded| {
            cut::with_suffix(loaded, &names::find_all(&loaded.items, names)?, "")
        })
    }

    /// Every entry of the list, each as a snippet of its own.
    pub fn cut_each(&self, style: Style) -> Result<Vec<(Entry, Snippet)>> {
        self.load(style, Checking::Off, |loaded| {
            let each = items::listed(&loaded.items).map(|item @ PublicItem { entry, .. }| {
                let snippet = cut::in_own_module(loaded, &[item])
                    .map_err(|error| error.summed_up_as(format!("cannot cut `{}`", entry.name)))?;
                Ok((entry.clone(), snippet))
            });
            each.collect()
        })
    }

    fn load<T: Send>(
        &self,
        style: Style,
        checking: Checking,
        work: impl FnOnce(&Loaded) -> Result<T> + Send,
    ) -> Result<T> {
        let (judge, no_cache) = (self.judge.as_ref(), Cache::default());
        let own = self.project.map(|project| Graph::of_libraries(project, judge)).transpose()?;
        let (graph, cache, inputs, checking) = match self.project.zip(own) {
            Some((project, graph)) if !graph.crates[SOLUTION].dependencies.is_empty() => {
                (graph, &project.cache, project.inputs.clone(), checking)
            }
            // The kit's own snippets are checked before it is released, and so need no rustc.
            _ => (kit_graph(), &no_cache, Inputs::in_memory(embedded::LIBRARY), Checking::Off),
        };
        let run = |it: &Bundle| Compiler::new(self.judge.clone())?.check(it, cache, &inputs);
        let check = (checking == Checking::On).then_some(Check { flags: &[], run: &run });
        let libraries: Vec<_> = graph.crates[SOLUTION].dependencies.iter().map(|it| it.1).collect();
        let job = Job {
            edition: super::first_edition(&graph, judge),
            prover: None,
            always_proves: false,
            cargo: &CargoCheck::new(&graph, cache, judge),
            first_crates: &libraries,
            judge,
            style,
            check,
        };
        drive(&job, &inputs, |index, make| work(&Loaded::new(index, &libraries, make)))
    }
}

impl<'l, 'a> Loaded<'l, 'a> {
    fn new(index: &'a Index<'a>, libraries: &[CrateId], make: &'l Make<'l, 'a>) -> Self {
        let mut items = items::collect(index, libraries);
        names::assign(&mut items);
        Self { index, items, make }
    }
}

/// An empty solution that depends on the copy of the kit's library inside this program.
fn kit_graph() -> Graph {
    let mut user = Crate::without_package("main", Path::new("main.rs"), Edition::E2021);
    user.dependencies.push(("cpkit".to_owned(), 1.into()));
    let library = Crate::without_package("cpkit", Path::new("lib.rs"), Edition::E2021);
    let mut graph = Graph::default();
    graph.crates.extend([user, library]);
    graph
}

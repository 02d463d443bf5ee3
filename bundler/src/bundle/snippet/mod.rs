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
//! | Question | File |
//! |---|---|
//! | What can be asked for, and by which name? | `items`, `names`, `listing`, with `docs` |
//! | What does a user's file need? | `usage` |
//! | Which items, methods and traits come along? | `offer`, `select`, with `types` and `signatures` |
//! | How does that become text? | `cut`, with `imports` and `comments` |
//! | How is it kept in a user's file, or given to an editor? | `block`, `export` |

pub mod block;
mod comments;
mod cut;
mod docs;
pub mod export;
mod imports;
mod items;
mod listing;
mod names;
mod offer;
mod select;
mod signatures;
#[cfg(test)]
mod tests;
mod types;
mod usage;

use std::collections::BTreeSet;
use std::path::Path;

use super::local_rustc::LocalRustc;
use super::print::Style;
use super::resolve::Index;
use super::{Bundle, Check, Compiler, Job, Make, drive, size};
use crate::project::edition::Edition;
use crate::project::settings::Profile;
use crate::project::{CargoCheck, Crate, Graph, Project, SOLUTION, embedded};
use crate::support::cache::Cache;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use docs::Docs;
use items::PublicItem;
pub use listing::Description;
use types::Types;

/// What snippets are cut from: the project's own library crates, or the kit's if it has none.
pub struct Library<'p> {
    /// The project, if the libraries are its own.
    project: Option<&'p Project>,
    graph: Graph,
    inputs: Inputs,
    judge: Option<Profile>,
}

#[derive(Clone, Debug)]
pub struct Snippet {
    /// The names asked for, as the list spells them, sorted and each once.
    pub names: Vec<String>,
    /// The items that the file which it was cut for names.
    pub used: BTreeSet<String>,
    pub bundle: Bundle,
}

/// A library that has been loaded and resolved, from which any number of snippets can be cut.
struct Loaded<'l, 'a> {
    library: &'l Library<'l>,
    rustc: LocalRustc<'l>,
    index: &'a Index<'a>,
    items: Vec<PublicItem<'a>>,
    types: Types,
    docs: Docs,
    style: Style,
    make: &'l Make<'l, 'a>,
}

/// Whether rustc checks each snippet. An export has too many for that.
#[derive(Clone, Copy, PartialEq)]
enum Checking {
    On,
    Off,
}

impl<'p> Library<'p> {
    pub fn open(project: Option<&'p Project>, judge: Option<Profile>) -> Result<Self> {
        if let Some(own) = project {
            let graph = Graph::of_libraries(own, judge.as_ref())?;
            if !graph.crates[SOLUTION].dependencies.is_empty() {
                return Ok(Self { project, graph, inputs: own.inputs.clone(), judge });
            }
        }
        Ok(Self::in_memory(embedded::LIBRARY, judge))
    }

    /// A library called `cpkit` that consists of `files`, among which is `lib.rs`.
    fn in_memory(files: &[(&str, &str)], judge: Option<Profile>) -> Self {
        let mut user = Crate::without_package("main", Path::new("main.rs"), Edition::E2021);
        user.dependencies.push(("cpkit".to_owned(), 1.into()));
        let library = Crate::without_package("cpkit", Path::new("lib.rs"), Edition::E2021);
        let mut graph = Graph::default();
        graph.crates.extend([user, library]);
        Self { project: None, graph, inputs: Inputs::in_memory(files), judge }
    }

    pub fn is_the_kits(&self) -> bool {
        self.project.is_none()
    }

    pub fn list(&self) -> Result<Vec<Description>> {
        self.load(Style::Readable, Checking::Off, |loaded| {
            Ok(listing::listed(loaded).map(|item| listing::describe(loaded, item)).collect())
        })
    }

    /// One snippet that holds all of `names`, in a module that other snippets will not clash with.
    pub fn cut(&self, names: &[String], style: Style) -> Result<Snippet> {
        self.load(style, Checking::On, |loaded| {
            cut::in_own_module(loaded, &names::find_all(&loaded.items, names)?)
        })
    }

    /// A snippet with `names` and with all that `code` uses. Its module has the library's name.
    fn cut_for_code(&self, names: &[String], code: &str, style: Style) -> Result<Snippet> {
        self.load(style, Checking::On, |loaded| {
            cut::for_code(loaded, &names::find_all(&loaded.items, names)?, code)
        })
    }

    /// Every item of the list, each as a snippet of its own.
    pub fn cut_each(&self, style: Style) -> Result<Vec<(Description, Snippet)>> {
        self.load(style, Checking::Off, |loaded| {
            let each = listing::listed(loaded).map(|item| {
                let snippet = cut::in_own_module(loaded, &[item])
                    .map_err(|error| error.summed_up_as(format!("cannot cut `{}`", item.name)))?;
                Ok((listing::describe(loaded, item), snippet))
            });
            each.collect()
        })
    }

    /// A warning if `text`, which the user knows as `what`, is too large for the judge.
    pub fn size_warning(&self, what: &str, text: &str) -> Option<Error> {
        Some(Error::refusal(format!("{what} is {}", size::excess(self.judge.as_ref()?, text)?)))
    }

    /// Fails unless the judge's rustc accepts `bundle`.
    fn check(&self, bundle: &Bundle) -> Result<()> {
        let no_cache = Cache::default();
        let cache = self.project.map_or(&no_cache, |it| &it.cache);
        Compiler::new(self.judge.clone())?.check(bundle, cache, &self.inputs)
    }

    fn load<T: Send>(
        &self,
        style: Style,
        checking: Checking,
        work: impl FnOnce(&Loaded) -> Result<T> + Send,
    ) -> Result<T> {
        let (graph, judge, no_cache) = (&self.graph, self.judge.as_ref(), Cache::default());
        let cache = self.project.map_or(&no_cache, |it| &it.cache);
        let run = |bundle: &Bundle| self.check(bundle);
        // The kit's own snippets are checked before it is released, and need no check here.
        let is_checked = checking == Checking::On && !self.is_the_kits();
        let check = is_checked.then_some(Check { flags: &[], run: &run });
        let libraries: Vec<_> = graph.crates[SOLUTION].dependencies.iter().map(|it| it.1).collect();
        let job = Job {
            edition: super::first_edition(graph, judge),
            prover: None,
            always_proves: false,
            cargo: &CargoCheck::new(graph, cache, judge),
            first_crates: &libraries,
            judge,
            style,
            check,
        };
        drive(&job, &self.inputs, |index, make| {
            let docs = Docs::default();
            let mut items = items::collect(index, &docs, &libraries);
            names::assign(&mut items);
            let rustc = LocalRustc { cargo: job.cargo, judge, inputs: &self.inputs };
            work(&Loaded {
                library: self,
                rustc,
                index,
                items,
                types: Types::new(index),
                docs,
                style,
                make,
            })
        })
    }
}

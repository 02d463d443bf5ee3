//! Cuts items out of a library, with all that they need: a bundle with other roots.

pub mod block;
#[cfg(test)]
mod block_tests;
mod catalogue;
pub mod export;
#[cfg(test)]
mod export_tests;
mod imports;
mod summary;

use std::path::Path;

use super::resolve::{Index, NodeId};
use super::shake::{Roots, shake};
use super::syntax::Origin;
use super::{Bundle, Check, Compiler, Job, Make, Selection, drive};
use crate::project::edition::Edition;
use crate::project::settings::Profile;
use crate::project::{Crate, Graph, Project, SOLUTION, embedded};
use crate::support::cache::Cache;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use catalogue::{Catalogue, Listed};

/// The user's own libraries, or the kit's when there is no project or it has none.
pub struct Library<'p> {
    project: Option<&'p Project>,
    judge: Option<Profile>,
}

/// Something that can be cut.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The shortest name that means only this.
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

impl<'p> Library<'p> {
    pub fn open(project: Option<&'p Project>, judge: Option<Profile>) -> Self {
        Self { project, judge }
    }

    pub fn list(&self) -> Result<Vec<Entry>> {
        self.with_cutter(false, false, |cutter| {
            Ok(cutter.catalogue.listed().map(Listed::entry).collect())
        })
    }

    /// One snippet that holds all of `names`, in a module that other snippets will not clash with.
    pub fn cut(&self, names: &[String], minify: bool) -> Result<Snippet> {
        self.with_cutter(minify, true, |cutter| {
            let wanted = cutter.catalogue.find_all(names)?;
            cutter.cut(&wanted, &suffix_for(&wanted))
        })
    }

    /// Like `cut`, but the module keeps the library's name, however many names are added later.
    pub fn cut_for_block(&self, names: &[String], minify: bool) -> Result<Snippet> {
        self.with_cutter(minify, true, |cutter| cutter.cut(&cutter.catalogue.find_all(names)?, ""))
    }

    /// Every listed entry, each as a snippet of its own.
    pub fn cut_each(&self, minify: bool) -> Result<Vec<(Entry, Snippet)>> {
        self.with_cutter(minify, false, |cutter| {
            let each = cutter.catalogue.listed().map(|it| {
                let snippet = cutter.cut(&[it], &suffix_for(&[it]));
                Ok((
                    it.entry(),
                    snippet
                        .map_err(|error| error.summed_up_as(format!("cannot cut `{}`", it.name)))?,
                ))
            });
            each.collect()
        })
    }

    fn with_cutter<T: Send>(
        &self,
        minify: bool,
        is_checked: bool,
        work: impl FnOnce(&Cutter) -> Result<T> + Send,
    ) -> Result<T> {
        let (judge, no_cache) = (self.judge.as_ref(), Cache::default());
        let own = self.project.map(|project| Graph::of_libraries(project, judge)).transpose()?;
        let (graph, cache, inputs, is_checked) = match (self.project, own) {
            (Some(project), Some(graph)) if !graph.crates[SOLUTION].dependencies.is_empty() => {
                (graph, &project.cache, project.inputs.clone(), is_checked)
            }
            // The kit's own snippets are checked before it is released, and so need no rustc.
            _ => (embedded_graph(), &no_cache, Inputs::in_memory(embedded::LIBRARY), false),
        };
        let run =
            |bundle: &Bundle| Compiler::new(self.judge.clone())?.check(bundle, cache, &inputs);
        let check = is_checked.then_some(Check { flags: &[], run: &run });
        let libraries =
            Vec::from_iter(graph.crates[SOLUTION].dependencies.iter().map(|(_, id)| *id));
        let job = Job { graph: &graph, first_crates: &libraries, cache, judge, minify, check };
        drive(&job, &inputs, |index, make| {
            work(&Cutter { catalogue: Catalogue::new(index, &libraries), index, make })
        })
    }
}

fn embedded_graph() -> Graph {
    let mut user = Crate::without_package("main", Path::new("main.rs"), Edition::E2021);
    user.dependencies.push(("cpkit".to_owned(), 1.into()));
    let library = Crate::without_package("cpkit", Path::new("lib.rs"), Edition::E2021);
    let mut graph = Graph::default();
    graph.crates.extend([user, library]);
    graph
}

fn suffix_for(wanted: &[&Listed]) -> String {
    let first = wanted.first().map_or("", |first| &first.name);
    format!("_{}", first.replace("::", "_"))
}

struct Cutter<'c, 'a> {
    index: &'a Index<'a>,
    catalogue: Catalogue<'a>,
    make: &'c Make<'c, 'a>,
}

impl<'a> Cutter<'_, 'a> {
    fn cut(&self, wanted: &[&Listed<'a>], suffix: &str) -> Result<Snippet> {
        let index = self.index;
        let mut offered = imports::with_needs(index, &self.catalogue, wanted);
        let anonymous = wanted.iter().flat_map(|it| imports::anonymous_imports(index, it));
        let asked: Vec<NodeId> = offered.iter().map(|it| it.node).chain(anonymous).collect();
        let names_of = |offered: &[&Listed<'a>]| {
            Vec::from_iter(
                offered.iter().flat_map(|it| it.homes.iter().copied().zip(it.path.iter().copied())),
            )
        };
        // The public types and traits that come along can be named too.
        let liveness = shake(index, Roots::Names { names: &names_of(&offered), wanted: &asked })?;
        let listed = self.catalogue.listed();
        offered.extend(
            listed.filter(|it| index.nodes[it.node].is_type() && liveness.is_live[it.node]),
        );

        let glue = |text: &str| index.program.sources.glue(text, Origin::default());
        let bundle = (self.make)(&Selection {
            roots: Roots::Names { names: &names_of(&offered), wanted: &asked },
            suffix,
            add_imports: &|linked| {
                linked.solution = glue(&imports::write(index, linked, wanted, &offered)?);
                for library in &mut linked.libraries {
                    library.tokens[0].lead = "\n";
                    library.tokens.splice(0..0, glue("#[rustfmt::skip]"));
                }
                Ok(())
            },
        })?;
        Ok(Snippet { names: wanted.iter().map(|it| it.name.clone()).collect(), text: bundle.text })
    }
}

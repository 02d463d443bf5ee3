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

use anyhow::{Context, Result};
use bumpalo::Bump;

use crate::bundle::link::link;
use crate::bundle::load::{Program, Sources};
use crate::bundle::prepare::Preparer;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::rustc::Compiler;
use crate::bundle::shake::{Reach, Roots, shake};
use crate::bundle::syntax::Origin;
use crate::bundle::{Options, finish, on_large_stack};
use crate::project::edition::Edition;
use crate::project::embedded;
use crate::project::settings::Profile;
use crate::project::{Crate, Graph, Project, SOLUTION};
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
        // The size limit is on the whole file, which a snippet is not.
        Self { project, judge: judge.map(|judge| Profile { source_limit: None, ..judge }) }
    }

    pub fn list(&self) -> Result<Vec<Entry>> {
        self.with_cutter(|cutter| Ok(cutter.catalogue.listed().map(Listed::entry).collect()))
    }

    /// One snippet that holds all of `names`, in a module that other snippets will not clash with.
    pub fn cut(&self, names: &[String], minify: bool) -> Result<Snippet> {
        self.with_cutter(|cutter| {
            let wanted = cutter.catalogue.find_all(names)?;
            cutter.cut(&wanted, &suffix_for(&wanted), Options { minify, shake: true, check: true })
        })
    }

    /// Like `cut`, but the module keeps the library's name, however many names are added later.
    pub fn cut_for_block(&self, names: &[String], minify: bool) -> Result<Snippet> {
        self.with_cutter(|cutter| {
            cutter.cut(
                &cutter.catalogue.find_all(names)?,
                "",
                Options { minify, shake: true, check: true },
            )
        })
    }

    /// Every listed entry, each as a snippet of its own.
    pub fn cut_each(&self, minify: bool) -> Result<Vec<(Entry, Snippet)>> {
        self.with_cutter(|cutter| {
            let options = Options { minify, shake: true, check: false };
            let cut = |listed| cutter.cut(&[listed], &suffix_for(&[listed]), options);
            let each = cutter.catalogue.listed().map(|it| {
                Ok((it.entry(), cut(it).with_context(|| format!("cannot cut `{}`", it.name))?))
            });
            each.collect()
        })
    }

    fn with_cutter<T: Send>(&self, work: impl FnOnce(&Cutter) -> Result<T> + Send) -> Result<T> {
        on_large_stack(|| {
            let own = self
                .project
                .map(|project| Graph::of_libraries(project, self.judge.as_ref()))
                .transpose()?;
            let (graph, store) =
                match own.filter(|graph| !graph.crates[SOLUTION].dependencies.is_empty()) {
                    Some(own) => (own, Inputs::default()),
                    None => (embedded_graph(), Inputs::in_memory(embedded::LIBRARY)),
                };
            let edition = self
                .judge
                .as_ref()
                .and_then(|judge| judge.edition)
                .unwrap_or(graph.crates[SOLUTION].edition);
            let (arena, preparer) = (Bump::new(), Preparer::new(&graph, edition));
            let sources = Sources::new(&arena);
            let libraries: Vec<_> =
                graph.crates[SOLUTION].dependencies.iter().map(|(_, id)| *id).collect();
            let program = Program::load(&preparer, &sources, &store, &libraries)?;
            let index = Index::new(&program);
            // The kit's own snippets are checked before it is released, and so need no rustc.
            let compiler = graph.crates[libraries[0]]
                .package
                .is_some()
                .then(|| Compiler::new(self.judge.clone()))
                .transpose()?;
            work(&Cutter {
                catalogue: Catalogue::new(&index, &libraries),
                index: &index,
                preparer: &preparer,
                compiler,
            })
        })
    }
}

fn embedded_graph() -> Graph {
    let mut user = Crate::without_package("main", Path::new("main.rs"), Edition::E2021);
    user.dependencies.push(("cpkit".to_owned(), 1.into()));
    let library = Crate::without_package("cpkit", Path::new("lib.rs"), Edition::E2021);
    Graph { crates: index_vec::index_vec![user, library], ..Graph::default() }
}

fn suffix_for(wanted: &[&Listed]) -> String {
    let first = wanted.first().map_or("", |first| &first.name);
    format!("_{}", first.replace("::", "_"))
}

struct Cutter<'a> {
    index: &'a Index<'a>,
    preparer: &'a Preparer<'a>,
    compiler: Option<Compiler>,
    catalogue: Catalogue<'a>,
}

impl<'a> Cutter<'a> {
    fn cut(&self, wanted: &[&Listed<'a>], suffix: &str, options: Options) -> Result<Snippet> {
        let index = self.index;
        let mut offered = imports::with_needs(index, &self.catalogue, wanted);
        let anonymous = wanted.iter().flat_map(|it| imports::anonymous_imports(index, it));
        let asked: Vec<_> = offered.iter().map(|it| it.node).chain(anonymous).collect();
        // The public types and traits that come along can be named too.
        let reach = self.shake(&offered, &asked)?;
        offered.extend(
            self.catalogue
                .listed()
                .filter(|it| index.nodes[it.node].is_type() && reach.is_live[it.node]),
        );
        let reach = self.shake(&offered, &asked)?;

        let mut linked = link(index, &reach, suffix)?;
        let glue = |text: &str| index.program.sources.glue(text, Origin::default());
        linked.solution = glue(&imports::write(index, &linked, wanted, &offered)?);
        for library in &mut linked.libraries {
            library.tokens[0].lead = "\n";
            library.tokens.splice(0..0, glue("#[rustfmt::skip]"));
        }
        let bundle =
            finish(self.index, &reach, linked, self.preparer, self.compiler.as_ref(), options)?;
        Ok(Snippet { names: wanted.iter().map(|it| it.name.clone()).collect(), text: bundle.text })
    }

    fn shake(&self, offered: &[&Listed<'a>], wanted: &[NodeId]) -> Result<Reach<'a>> {
        let names: Vec<_> = offered
            .iter()
            .flat_map(|it| it.homes.iter().copied().zip(it.path.iter().copied()))
            .collect();
        Ok(shake(self.index, Roots::Names { names: &names, wanted })?)
    }
}

//! Has the bundler's stages make one snippet, with what it offers as the roots of shaking.

use super::comments::add_comments;
use super::imports::Imports;
use super::items::PublicItem;
use super::offer::Offer;
use super::usage::Usage;
use super::{Loaded, Snippet};
use crate::bundle::resolve::NodeId;
use crate::bundle::shake::Roots;
use crate::bundle::syntax::words::escaped;
use crate::bundle::syntax::{FileId, Origin, lex};
use crate::bundle::{Bundle, Contents, Style, trim};
use crate::project::SOLUTION;
use crate::support::error::{Error, Kind, Result};

/// A snippet whose module is named after its first item, as `cpkit_Input` is.
pub fn in_own_module<'a>(loaded: &Loaded<'_, 'a>, wanted: &[&PublicItem<'a>]) -> Result<Snippet> {
    let (first, usage) = (wanted.first().map_or("", |first| &first.name), &Usage::default());
    let plan = Plan::new(loaded, wanted, usage);
    Ok(plan.snippet(plan.make(&format!("_{}", first.replace("::", "_")), &[])?))
}

/// A snippet that also has what `code` uses, and whose module has the library's name.
pub fn for_code<'a>(
    loaded: &Loaded<'_, 'a>,
    wanted: &[&PublicItem<'a>],
    code: &str,
) -> Result<Snippet> {
    let usage = &Usage::of(code, loaded.index, &loaded.items, wanted)?;
    let plan = Plan::new(loaded, wanted, usage);
    // rustc can tell better than names can, but only once the code compiles, and for one build.
    let has_other_builds = code.contains("cfg") || code.contains("#[test]");
    let trimmed = (wanted.is_empty() && !has_other_builds && !plan.offer.nodes.is_empty())
        .then(|| plan.trimmed_for(code));
    match trimmed {
        Some(Ok(bundle)) => Ok(plan.snippet(bundle)),
        Some(Err(error)) if error.kind == Kind::Cancelled => Err(error),
        _ => Ok(plan.snippet(plan.make("", &[])?)),
    }
}

struct Plan<'p, 'a> {
    loaded: &'p Loaded<'p, 'a>,
    wanted: &'p [&'p PublicItem<'a>],
    usage: &'p Usage<'p, 'a>,
    offer: Offer<'p, 'a>,
    /// The items that are imported for the sake of `usage`.
    used: Vec<&'p PublicItem<'a>>,
}

impl<'p, 'a> Plan<'p, 'a> {
    fn new(
        loaded: &'p Loaded<'p, 'a>,
        wanted: &'p [&'p PublicItem<'a>],
        usage: &'p Usage<'p, 'a>,
    ) -> Self {
        let mut offer = Offer::default();
        offer.add_wanted(loaded, wanted);
        let used = offer.add_used(loaded, usage);
        Self { loaded, wanted, usage, offer, used }
    }

    fn imports(&self) -> Imports<'_, 'a> {
        let Self { loaded, wanted, usage, offer, used } = self;
        let (index, offered, globbed) = (loaded.index, &offer.items, &offer.globbed);
        Imports { index, wanted, used, offered, globbed, taken: &usage.taken }
    }

    /// `suffix` ends the name of each library's module.
    fn make(&self, suffix: &str, unneeded: &[NodeId]) -> Result<Bundle> {
        let Self { loaded, usage, offer, .. } = self;
        let glue = |text: &str| loaded.index.program.sources.glue(text, Origin::default());
        (loaded.make)(&Contents {
            roots: Roots::Names {
                names: &offer.names,
                wanted: &offer.nodes,
                methods: &usage.methods,
                unneeded,
            },
            suffix,
            add_imports: &|linked| {
                let modules: Vec<_> =
                    linked.libraries.iter().map(|it| (&*it.name, it.krate)).collect();
                linked.solution = glue(&self.imports().write(&modules)?);
                if loaded.style == Style::Readable {
                    add_comments(loaded, linked);
                }
                // Formatting the user's file must leave the snippet as it was cut.
                for library in &mut linked.libraries {
                    library.tokens[0].lead = "\n";
                    library.tokens.splice(0..0, glue("#[rustfmt::skip]"));
                }
                Ok(())
            },
        })
    }

    /// The snippet without the methods and the `impl`s that `code` turns out not to need.
    fn trimmed_for(&self, code: &str) -> Result<Bundle> {
        let (index, program) = (self.loaded.index, self.loaded.index.program);
        // To the trimmer, `code` is a solution, and the libraries are crates.
        let libraries =
            program.krate(SOLUTION).dependencies.iter().map(|(name, id)| (escaped(name), *id));
        let libraries: Vec<_> = libraries.collect();
        let modules: Vec<_> = libraries.iter().map(|(name, id)| (name.as_str(), *id)).collect();
        let mut text = format!("{}\n", code.trim_start_matches('\u{feff}'));
        text.extend(modules.iter().flat_map(|&(name, _)| ["extern crate ", name, ";"]));
        // With this attribute, the imports would count as pasted, and be shaken.
        text += &self.imports().write(&modules)?.replace("#[rustfmt::skip]", "");
        let lexed = lex(program.sources.intern(&text), FileId::default());
        let solution = lexed.map_err(|it| Error::compile(it.message))?.code.to_vec();

        let bundle = self.make("", &trim::unneeded_by(index, solution, self.loaded.rustc)?)?;
        self.loaded.library.check(&bundle).map(|()| bundle)
    }

    fn snippet(&self, bundle: Bundle) -> Snippet {
        let by_path = self
            .loaded
            .items
            .iter()
            .filter(|it| self.usage.nodes.contains(&it.node) && !it.is_guess);
        let used = self.used.iter().copied().chain(by_path).filter(|it| it.module.is_none());
        Snippet {
            names: self.wanted.iter().map(|it| it.name.clone()).collect(),
            used: used.map(|it| it.name.clone()).collect(),
            bundle,
        }
    }
}

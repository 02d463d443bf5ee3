//! Has the bundler's stages make one snippet, with what it offers as the roots of shaking.

use super::comments::add_comments;
use super::imports::Imports;
use super::items::PublicItem;
use super::offer::Offer;
use super::usage::Usage;
use super::{Loaded, Snippet};
use crate::bundle::shake::Roots;
use crate::bundle::syntax::Origin;
use crate::bundle::{Contents, Style};
use crate::support::error::Result;

/// A snippet whose module is named after its first item, as `cpkit_Input` is.
pub fn in_own_module<'a>(loaded: &Loaded<'_, 'a>, wanted: &[&PublicItem<'a>]) -> Result<Snippet> {
    let first = wanted.first().map_or("", |first| &first.name);
    make(loaded, wanted, &Usage::default(), &format!("_{}", first.replace("::", "_")))
}

/// A snippet that also has what `code` uses, and whose module has the library's name.
pub fn for_code<'a>(
    loaded: &Loaded<'_, 'a>,
    wanted: &[&PublicItem<'a>],
    code: &str,
) -> Result<Snippet> {
    make(loaded, wanted, &Usage::of(code, loaded.index, &loaded.items, wanted)?, "")
}

fn make<'a>(
    loaded: &Loaded<'_, 'a>,
    wanted: &[&PublicItem<'a>],
    usage: &Usage<'_, 'a>,
    suffix: &str,
) -> Result<Snippet> {
    let index = loaded.index;
    let mut offer = Offer::default();
    offer.add_wanted(loaded, wanted);
    let used = offer.add_used(loaded, usage);
    let Offer { items, globbed, .. } = &offer;
    let imports =
        Imports { index, wanted, used: &used, offered: items, globbed, taken: &usage.taken };

    let glue = |text: &str| index.program.sources.glue(text, Origin::default());
    let bundle = (loaded.make)(&Contents {
        roots: Roots::Names { names: &offer.names, wanted: &offer.nodes, methods: &usage.methods },
        suffix,
        add_imports: &|linked| {
            linked.solution = glue(&imports.write(linked)?);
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
    })?;
    let by_path = loaded.items.iter().filter(|it| usage.nodes.contains(&it.node) && !it.is_guess);
    let used = used.iter().copied().chain(by_path).filter(|it| it.module.is_none());
    Ok(Snippet {
        names: wanted.iter().map(|it| it.name.clone()).collect(),
        used: used.map(|it| it.name.clone()).collect(),
        bundle,
    })
}

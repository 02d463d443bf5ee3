//! Points paths that start at a crate to that crate's module.

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::resolve::{Extern, Index, Meaning, ModuleId, Scope};
use crate::bundle::syntax::words::escaped;
use crate::bundle::syntax::{ItemKind, Leaf, Path, Root, use_leaves};
use crate::project::edition::Edition;
use crate::project::{CrateId, Role, SOLUTION};

/// Whether `module` has a module or a type called `name`, which hides a crate's name. The import
/// whose path starts at the token `except` does not count.
pub fn binds_type(index: &Index, module: ModuleId, name: &str, except: Option<usize>) -> bool {
    index.lookup(module, name).into_iter().any(|(home, id)| {
        let node = &index.nodes[id];
        match node.leaf() {
            Some(leaf) if home == module && Some(leaf.path.first) == except => false,
            Some(leaf) => imports_type(index, leaf, index.targets(id)),
            None if node.survey().is_some() => {
                node.item.range.clone().any(|at| index.code_of(id).spells(at, &["mod", name]))
            }
            None => {
                node.is_type() || matches!(node.item.kind, ItemKind::Module | ItemKind::ExternCrate)
            }
        }
    })
}

fn imports_type(index: &Index, leaf: &Leaf, targets: &[Meaning]) -> bool {
    // `alloc::alloc::alloc` is a function, and `lazy_static::lazy_static` a macro.
    let repeats_its_module = matches!(leaf.path.segments[..], [.., outer, last] if outer == last && leaf.path.segments != ["alloc"; 2]);
    targets.iter().any(|&target| match target {
        Meaning::Node(node) => index.nodes[node].is_type() || index.kind(node) == ItemKind::Module,
        Meaning::Outside => !repeats_its_module && !leaf.is_glob,
        Meaning::Member | Meaning::ProcMacro(_) => false,
    })
}

impl<'a> Linker<'_, 'a> {
    /// Rewrites the start of `path`. Says whether its first segment is now another word.
    pub(super) fn path(
        &mut self,
        passage: &Passage<'a>,
        path: &Path<'a>,
        is_import: bool,
    ) -> Result<bool> {
        let start = path.range.start;
        let new = match path.root {
            Root::MacroCrate => (passage.krate != SOLUTION).then(|| self.root_path(passage.krate)),
            _ => self.new_start(passage, path, is_import)?,
        };
        let Some(new) = new else { return Ok(false) };
        if !is_import && self.keep_shape(passage, path, &new)? {
            return Ok(false);
        }
        if path.root == Root::MacroCrate {
            self.edits[passage.krate].replace(start..start + 2, &new);
            return Ok(false);
        }
        let edits = &mut self.edits[passage.krate];
        if path.root == Root::Global {
            edits.remove(start..start + 1);
        }
        edits.replace(path.first..path.first + 1, &new);
        Ok(new.rsplit("::").next() != Some(passage.code.text(path.first)))
    }

    /// A macro can see how a path in its input is written. So where it can be, the start of the
    /// path stays one word, which the module imports from `new`. Says whether it does.
    fn keep_shape(&mut self, passage: &Passage<'a>, path: &Path<'a>, new: &str) -> Result<bool> {
        let (code, start) = (passage.code, path.range.start);
        let is_crate_name = path.root == Root::Relative && path.segments[0] != "crate";
        let can_import = !passage.callees.is_empty()
            && !self.may_be_nested(passage)
            && code.back(start, 1) != "in";
        if passage.is_quoted && !passage.is_in_rules && !(is_crate_name && can_import) {
            let quoter = passage
                .callees
                .iter()
                .find(|(_, survey)| survey.quotes_input)
                .map_or("", |(name, _)| name);
            let message = format!("`{quoter}!` may print this path, which changes in a bundle");
            return Err(self.refuse(
                passage,
                start,
                &message,
                "import the item with `use`, and pass its bare name",
            ));
        }
        let name = if is_crate_name && can_import {
            code.text(start).to_owned()
        } else if can_import
            && path.root != Root::Global
            && passage.is_input_to(|it| it.matches_paths)
        {
            let alias =
                format!("__{}_root", new.trim_start_matches("crate::").trim_start_matches("r#"));
            self.edits[passage.krate]
                .replace(start..start + 1 + usize::from(path.root == Root::MacroCrate), &alias);
            alias
        } else {
            // A crate's bare name is left alone: it may as well be a variable's.
            return Ok(is_crate_name
                && path.segments.len() == 1
                && code.text(path.range.end) != "::");
        };
        for site in &passage.sites {
            let is_there =
                site.module == self.index.crates[SOLUTION].root && new == format!("crate::{name}");
            if !is_there && self.imported_crates.insert((site.module, name.clone())) {
                self.append(
                    site.module,
                    &[],
                    &format!("#[allow(unused_imports)] use {new} as {name};"),
                );
            }
        }
        Ok(true)
    }

    /// What takes the place of the first segment, and of any `::` before it.
    fn new_start(
        &self,
        passage: &Passage<'a>,
        path: &Path<'a>,
        is_import: bool,
    ) -> Result<Option<String>> {
        let (index, code) = (self.index, passage.code);
        let Some(&first) =
            path.segments.first().filter(|_| matches!(path.root, Root::Relative | Root::Global))
        else {
            return Ok(None);
        };
        let written = code.text(path.first);
        let (from, to) = (index.program.krate(passage.krate).edition, index.program.edition);
        match first {
            "self" | "super" => return Ok(None),
            "crate" => {
                let root = self.agreed(
                    passage,
                    path.first,
                    self.homes(passage).into_iter().map(|it| self.root_path(it)),
                )?;
                return Ok(root.filter(|root| root != "crate"));
            }
            _ => {}
        }
        if from == Edition::E2015 && (is_import || path.root == Root::Global) {
            let is_in_root = !index.lookup(index.crates[passage.krate].root, first).is_empty()
                || !matches!(first, "std" | "core");
            let has_moved = passage.krate != SOLUTION || to > from;
            return Ok((is_in_root && has_moved)
                .then(|| format!("{}::{written}", self.root_path(passage.krate))));
        }
        let is_alone = path.segments.len() < 2 && code.text(path.range.end) != "::";
        if !is_import && is_alone && !passage.is_input_to(|it| it.builds_paths) {
            return Ok(None);
        }
        let new = self.extern_start(passage, path)?;
        if new.is_none() && is_import && to == Edition::E2015 && path.root == Root::Relative {
            // In 2015 an import starts at the crate root, which has only `std`.
            return Ok(Some(if matches!(first, "std" | "core") {
                "std".to_owned()
            } else {
                format!("self::{written}")
            }));
        }
        Ok(new)
    }

    fn extern_start(&self, passage: &Passage<'a>, path: &Path<'a>) -> Result<Option<String>> {
        let (index, name) = (self.index, path.segments[0]);
        let is_relative = path.root == Root::Relative;
        let mut readings = Vec::new();
        let mut must_change = false;
        for site in &passage.sites {
            let home = index.modules[site.module].krate;
            let Some(&target) = index.crates[home].externs.get(name) else {
                readings.push(None);
                continue;
            };
            let may_be_nested = self.may_be_nested(passage);
            let is_hidden = is_relative
                && (binds_type(index, site.module, name, Some(path.first))
                    || self.block_binds(passage, path, site.module));
            let new = self.path_of_extern(home, name, target).filter(|_| !is_hidden);
            let is_beside_module =
                is_relative && !may_be_nested && site.module == index.crates[SOLUTION].root;
            must_change |= new.as_ref().is_some_and(|new| {
                !is_beside_module || *new != format!("crate::{}", escaped(name))
            });
            readings.push(new);
        }
        if must_change {
            Ok(self.agreed(passage, path.first, readings)?.flatten())
        } else {
            Ok(None)
        }
    }

    /// The path in the bundle for what `home` calls `name`; `None` when that name still serves.
    fn path_of_extern(&self, home: CrateId, name: &str, target: Extern) -> Option<String> {
        match target {
            Extern::Standard(_) if home == SOLUTION || matches!(name, "std" | "core") => None,
            // std has all that `alloc` has, under the same paths.
            Extern::Standard(real) => {
                Some(if real == "core" { "::core" } else { "::std" }.to_owned())
            }
            Extern::Crate(SOLUTION) => None,
            Extern::Crate(id) if self.modules[id].is_some() => Some(self.root_path(id)),
            Extern::Crate(id) => {
                let krate = self.index.program.krate(id);
                (krate.role == Role::Provided && krate.name != name)
                    .then(|| format!("::{}", krate.name))
            }
        }
    }

    /// Whether a block around `path` has a module or an import of the name that it starts with.
    fn block_binds(&self, passage: &Passage<'a>, path: &Path<'a>, module: ModuleId) -> bool {
        let (index, code, name) = (self.index, passage.code, path.segments[0]);
        let scope = Scope { module, author: passage.krate, may_be_nested: false };
        let item = &index.nodes[passage.node].item;
        let blocks = (item.keyword..path.first)
            .filter(|&at| code.text(at) == "{" && code.after(at) > path.first);
        let binds = |leaf: &Leaf<'a>| {
            let targets = index.follow(&leaf.path, scope, true, &mut Vec::new());
            let mut sources =
                targets.iter().filter_map(|&it| index.module_of(it)).filter(|_| leaf.is_glob);
            let is_other = leaf.path.first != path.first;
            is_other
                && (sources.any(|it| binds_type(index, it, name, None))
                    || (leaf.name() == Some(name) && imports_type(index, leaf, &targets)))
        };
        item.kind != ItemKind::Use
            && blocks.flat_map(|open| code.outermost(code.inside(open))).any(|at| {
                code.spells(at, &["mod", name])
                    || use_leaves(code, at, item.range.end)
                        .is_some_and(|(leaves, _)| leaves.iter().any(binds))
            })
    }

    pub(super) fn import(
        &mut self,
        passage: &Passage<'a>,
        keyword: usize,
        leaves: &[Leaf<'a>],
    ) -> Result<()> {
        let index = self.index;
        let scope =
            Scope { module: passage.sites[0].module, author: passage.krate, may_be_nested: false };
        let mut names_macro = false;
        for leaf in leaves {
            if self.path(passage, &leaf.path, true)?
                && leaf.path.segments.len() == 1
                && leaf.alias.is_none()
                && !leaf.is_glob
            {
                self.edits[passage.krate].insert(
                    leaf.path.range.end,
                    &format!(" as {}", passage.code.text(leaf.path.first)),
                );
            }
            let targets = index.follow(&leaf.path, scope, true, &mut Vec::new());
            names_macro |= !leaf.is_glob
                && targets.iter().filter_map(|it| it.node()).any(|it| index.is_macro(it));
        }
        // A macro that is no longer exported cannot be re-exported further than the crate.
        if names_macro && passage.code.back(keyword, 1) == "pub" {
            self.edits[passage.krate].insert(keyword, "(crate)");
        }
        Ok(())
    }

    /// The library that the `extern crate` at `keyword` names.
    pub(super) fn bundled_crate(&self, passage: &Passage<'a>, keyword: usize) -> Option<CrateId> {
        match self.index.extern_crate(*self.homes(passage).first()?, passage.code, keyword)? {
            Extern::Crate(id) => self.modules[id].as_ref().map(|_| id),
            Extern::Standard(_) => None,
        }
    }

    pub(super) fn extern_crate(&mut self, passage: &Passage<'a>, keyword: usize) -> usize {
        let code = passage.code;
        let alias = if code.text(keyword + 3) == "as" {
            String::new()
        } else {
            format!(" as {}", code.text(keyword + 2))
        };
        if let Some(krate) = self.bundled_crate(passage, keyword) {
            // It may have been there for its macros alone.
            let quiet =
                if passage.krate == SOLUTION && !matches!(code.back(keyword, 1), "pub" | ")") {
                    "#[allow(unused_imports)] "
                } else {
                    ""
                };
            let import = format!("{quiet}use {}{alias}", self.root_path(krate));
            self.edits[passage.krate].replace(keyword..keyword + 3, &import);
        } else if let Some(Extern::Crate(id)) =
            self.index.extern_crate(passage.krate, code, keyword)
        {
            let real = self.index.program.krate(id);
            if real.role == Role::Provided && real.name != code.text(keyword + 2) {
                self.edits[passage.krate]
                    .replace(keyword + 2..keyword + 3, &format!("{}{alias}", real.name));
            }
        }
        keyword + 3
    }
}

//! Lays a program out as files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::grow::SOLUTION;
use super::model::{Crate, CrateId, Dependency, Layout, ModuleId, Program};

type Files = BTreeMap<PathBuf, String>;

pub fn files(program: &Program) -> Files {
    let mut files = Files::new();
    for (id, owner) in program.crates.iter().enumerate() {
        let folder = Path::new(if owner.package == SOLUTION { "" } else { owner.package });
        let manifest_path = folder.join("Cargo.toml");
        let root = match (id + 1 == program.crates.len(), files.contains_key(&manifest_path)) {
            (false, _) => "src/lib.rs",
            (true, false) => "src/main.rs",
            (true, true) => "src/bin/solve/main.rs",
        };
        files.entry(manifest_path).or_insert_with(|| manifest(program, owner));
        files.insert(folder.join("data.txt"), format!("\"{}\"\\ {{}}\r\n\t가 \n", owner.package));
        let root = folder.join(root);
        let beside = root.parent().unwrap();
        let text = extern_crates(owner) + &module(program, owner.root, beside, beside, &mut files);
        files.insert(root, text);
    }
    files
}

fn manifest(program: &Program, owner: &Crate) -> String {
    let Crate { package, edition, .. } = owner;
    let is_top = *package == SOLUTION;
    let source = |on: CrateId| {
        let package = program.crates[on].package;
        format!("path = \"{}{package}\"", if is_top { "" } else { "../" })
    };
    let mut dependencies = Vec::new();
    for Dependency { on, key, default_features, extra_feature, .. } in &owner.dependencies {
        let (source, package) = (source(*on), program.crates[*on].package);
        let renamed =
            if key == package { String::new() } else { format!(", package = \"{package}\"") };
        let features = if *extra_feature { "\"extra\"" } else { "" };
        dependencies.push(format!(
            "{key} = {{ {source}{renamed}, default-features = {default_features}, features = [{features}] }}\n"
        ));
    }
    if let Some(on) = owner.optional {
        let (source, package) = (source(on), program.crates[on].package);
        dependencies
            .push(format!("optional = {{ {source}, package = \"{package}\", optional = true }}\n"));
    }
    let extra = if owner.optional.is_some() { "\"dep:optional\"" } else { "" };
    let workspace = if is_top {
        "\n[workspace]\n\n[profile.dev]\ndebug = false\nincremental = false\n"
    } else {
        ""
    };
    format!(
        "[package]\nname = \"{package}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n\n\
         [features]\ndefault = [\"fast\"]\nfast = []\nextra = [{extra}]\n\n\
         [lints.rust]\nwarnings = \"allow\"\n\n[dependencies]\n{}{workspace}",
        dependencies.concat()
    )
}

fn extern_crates(owner: &Crate) -> String {
    let declaration = |dependency: &Dependency| {
        let (name, declared) = (dependency.crate_name(), dependency.declared_as.as_ref()?);
        let attribute = if dependency.macro_use { "#[macro_use]\n" } else { "" };
        let alias = if *declared == name { String::new() } else { format!(" as {declared}") };
        Some(format!("{attribute}extern crate {name}{alias};\n"))
    };
    let optional =
        owner.optional.map(|_| "#[cfg(feature = \"extra\")]\nextern crate optional;\n".into());
    owner.dependencies.iter().filter_map(declaration).chain(optional).collect()
}

/// The text of a module whose children go in `folder`, and whose `#[path]`s start from `base`.
fn module(
    program: &Program,
    id: ModuleId,
    folder: &Path,
    base: &Path,
    files: &mut Files,
) -> String {
    let mut parts = vec![program.modules[id].opening.clone()];
    for (child_id, child) in
        program.modules.iter().enumerate().filter(|(_, it)| it.parent == Some(id))
    {
        let head = format!("{} mod {}", child.visibility.text, child.name);
        let own = folder.join(&child.name);
        let (attribute, file, children) = match child.layout {
            Layout::Inline => {
                parts.push(format!(
                    "{head} {{\n{}}}\n",
                    module(program, child_id, &own, &own, files)
                ));
                continue;
            }
            Layout::File => (String::new(), own.with_extension("rs"), own),
            Layout::Folder => (String::new(), own.join("mod.rs"), own),
            Layout::PathAttribute => {
                let moved = format!("moved-{child_id}");
                let children = base.join(&moved);
                (format!("#[path = \"{moved}/code.rs\"]\n"), children.join("code.rs"), children)
            }
        };
        let text = module(program, child_id, &children, file.parent().unwrap(), files);
        files.insert(file, text);
        parts.push(format!("{attribute}{head};\n"));
    }
    parts.concat() + &program.modules[id].items
}

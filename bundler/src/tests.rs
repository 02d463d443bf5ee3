//! The rules of the tool's layout, checked on its own source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use walkdir::WalkDir;

/// Each imports only those after it.
const FOLDERS: [&str; 6] = ["cli", "contest", "judge", "bundle", "project", "support"];

/// The names from the crate root down to a module or an item.
type ItemPath = Vec<String>;

/// Every path that one file imports or names, outside its tests.
#[derive(Default)]
struct Paths {
    named: Vec<ItemPath>,
    /// By the name that each gets.
    imported: BTreeMap<String, ItemPath>,
    prefix: ItemPath,
}

impl Paths {
    fn import(&mut self, last: String) {
        let path = [&self.prefix[..], std::slice::from_ref(&last)].concat();
        self.imported.insert(last, path.clone());
        self.named.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        visit::visit_use_path(self, path);
        self.prefix.pop();
    }

    fn visit_use_name(&mut self, leaf: &syn::UseName) {
        self.import(leaf.ident.to_string());
    }

    fn visit_use_rename(&mut self, leaf: &syn::UseRename) {
        self.import(leaf.ident.to_string());
    }

    fn visit_use_glob(&mut self, _: &syn::UseGlob) {
        self.import("*".to_owned());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.named.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

fn modules() -> BTreeMap<ItemPath, Paths> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let relative = file.strip_prefix(&source).unwrap().with_extension("");
        let names = relative.iter().map(|name| name.display().to_string());
        let module: ItemPath = names.filter(|name| name != "mod").collect();
        let is_code = |name: &String| !["tests", "testing", "templates"].contains(&name.as_str());
        if file.is_file()
            && file.extension().is_some_and(|it| it == "rs")
            && module.iter().all(is_code)
        {
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
            modules.insert(module, paths);
        }
    }
    modules
}

/// What `path` means in `module`, through any re-exports, if it is something of this crate's.
fn resolve(
    modules: &BTreeMap<ItemPath, Paths>,
    module: &[String],
    path: &[String],
) -> Option<ItemPath> {
    let supers = path.iter().take_while(|name| *name == "super").count();
    let whole = match path[0].as_str() {
        "crate" => path[1..].to_vec(),
        "self" => [module, &path[1..]].concat(),
        "super" => [&module[..module.len() - supers], &path[supers..]].concat(),
        _ if modules.contains_key(&[module, &path[..1]].concat()) => [module, path].concat(),
        _ => return None,
    };
    let (name, home) = whole.split_last()?;
    let import = modules
        .get(home)
        .and_then(|it| it.imported.get(name))
        .filter(|_| !modules.contains_key(&whole));
    import.and_then(|path| resolve(modules, home, path)).or(Some(whole))
}

/// Each pair of modules with one parent, of which something in the first imports the second.
fn imports_between_siblings() -> BTreeSet<(ItemPath, ItemPath)> {
    let (modules, mut pairs) = (modules(), BTreeSet::new());
    for (module, paths) in &modules {
        for target in paths.named.iter().filter_map(|path| resolve(&modules, module, path)) {
            let shared =
                module.iter().zip(&target).take_while(|(left, right)| left == right).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), target.get(..=shared))
                && modules.contains_key(to)
            {
                pairs.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    pairs
}

#[test]
fn each_folder_imports_only_those_after_it() {
    let rank = |module: &ItemPath| FOLDERS.iter().position(|it| *it == module[0]);
    let mut pairs = imports_between_siblings();
    pairs.retain(|(from, _)| from.len() == 1 && from[0] != "main");
    assert!(pairs.iter().any(|(from, to)| from[0] == "judge" && to[0] == "bundle"));
    pairs.retain(|(from, to)| rank(from).is_none_or(|own| Some(own) > rank(to)));
    assert!(pairs.is_empty(), "{pairs:?}");
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut pairs = imports_between_siblings();
    assert!(pairs.len() > 100);
    // A pair is on no circle if its second module imports nothing, or nothing imports its first.
    let mut before = BTreeSet::new();
    while before != pairs {
        before = pairs.clone();
        pairs.retain(|(from, to)| {
            before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from)
        });
    }
    assert!(pairs.is_empty(), "{pairs:?}");
}

#[test]
fn files_and_variables_are_read_through_the_inputs() {
    const READS: [[&str; 2]; 6] = [
        ["fs", "read"],
        ["fs", "read_to_string"],
        ["fs", "read_dir"],
        ["File", "open"],
        ["env", "var"],
        ["env", "var_os"],
    ];
    let exempt = [
        // The interface itself.
        "support",
        // These read the user's desktop, or what the run has just written.
        "cli::add",
        "cli::clipboard",
        "judge::attached",
        "judge::builder",
        "judge::process",
        "judge::run",
        "judge::saved",
        // These look for programs, and record the `PATH` or the version that they found.
        "project::cargo",
        "project::toolchain",
        // These run in cargo's wrapper, or in a procedural macro, and cargo records their inputs.
        "project::recording",
        "project::wrapper",
    ];
    let mut readers = Vec::new();
    for (module, paths) in modules() {
        let reads =
            |path: &ItemPath| READS.iter().any(|read| path.ends_with(&read.map(String::from)));
        readers.extend(paths.named.iter().any(reads).then(|| module.join("::")));
    }
    assert!(readers.contains(&"support::inputs".to_owned()));
    readers.retain(|module| !exempt.iter().any(|it| module.starts_with(it)));
    assert!(readers.is_empty(), "{readers:?}");
}

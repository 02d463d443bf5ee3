//! Writes a bundle to a file, unless that would lose a source or a setting.
//!
//! A bundle can look just like a solution, so its text cannot tell the two apart. cpkit keeps a
//! list of the files that it wrote, each with a digest. A file that still has that digest is an
//! earlier bundle, and may be replaced wherever it lies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::workspace::Project;
use crate::support::digest::Digest;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::{files, text};

impl Project {
    pub fn write_bundle(&self, path: &Path, bundle: &str) -> Result<()> {
        let (list, unrecorded) = (self.work_folder().join("written.json"), Inputs::default());
        let mut written: BTreeMap<PathBuf, Digest> =
            serde_json::from_slice(&unrecorded.read(&list).unwrap_or_default()).unwrap_or_default();
        let (old, listed) = (unrecorded.read(path).ok(), written.get(&canonical(path)));
        let earlier = old.as_ref().filter(|old| listed == Some(&Digest::of_bytes(old)));
        let is_replaced = earlier.map(|old| files::write_unless_changed(path, Some(old), bundle));
        if is_replaced.transpose()? != Some(true) {
            let is_own_work = |old: &Vec<u8>| {
                let is_rust = path.extension().is_some_and(|it| it == "rs");
                is_rust && old != bundle.as_bytes() && (listed.is_some() || is_handwritten(old))
            };
            if old.as_ref().is_some_and(is_own_work)
                || (path.is_file() && self.is_source(&canonical(path)))
            {
                let message =
                    format!("{} is a source or a setting, and would be lost", path.display());
                return Err(
                    Error::input(message).help("give -o another file, or delete this one first")
                );
            }
            files::write_atomically(path, bundle)?;
        }
        written.insert(canonical(path), Digest::of_bytes(bundle.as_bytes()));
        written.retain(|file, _| file.is_file());
        // Without the list, the next bundle is at worst refused.
        if let (Ok(json), Ok(())) =
            (serde_json::to_vec(&written), fs::create_dir_all(self.work_folder()))
        {
            let _ = files::write_atomically(&list, json);
        }
        Ok(())
    }

    /// Whether the file at the canonical `path` is code, data, a case or a setting. Much of a
    /// project is never read for one bundle, so all that lies among sources counts.
    fn is_source(&self, path: &Path) -> bool {
        let has_extension =
            |all: &[&str]| path.extension().is_some_and(|it| all.iter().any(|one| it == *one));
        let is_setting_or_case = has_extension(&["toml", "lock", "in", "out", "ans"])
            || path.ends_with("rust-toolchain")
            || self.settings().is_ok_and(|it| it.template.is_some_and(|it| canonical(&it) == path));

        let targets = self.members().iter().flat_map(|package| &package.targets);
        let roots: Vec<_> = targets.map(|target| canonical(target.src_path.as_ref())).collect();
        let is_package = |folder: &Path| folder.join("Cargo.toml").is_file();
        let holds_sources = |folder: &Path| {
            // A target at a package's top, such as `build.rs`, does not make all of that folder source.
            (roots.iter().any(|root| root.parent() == Some(folder)) && !is_package(folder))
                || (folder.ends_with("src") && folder.parent().is_some_and(is_package))
                || folder.join("problem.toml").is_file()
                || folder == canonical(&self.cases_root())
        };
        is_setting_or_case
            || self.inputs.has_read(path)
            || roots.iter().any(|root| root == path)
            || path.ancestors().skip(1).any(holds_sources)
            || self.rust_files().any(|file| file != path && mentions(&file, path))
    }

    /// Every Rust file of the workspace and of the folders that its members depend on.
    fn rust_files(&self) -> impl Iterator<Item = PathBuf> {
        let dependencies = self.members().iter().flat_map(|package| &package.dependencies);
        let others = dependencies.filter_map(|it| Some(it.path.as_ref()?.as_std_path()));
        let outside = others.filter(|folder| !folder.starts_with(self.root()));
        let entries = outside.chain([self.root()]).flat_map(|folder| {
            let is_built =
                |it: &walkdir::DirEntry| it.file_name() == ".git" || it.file_name() == "target";
            WalkDir::new(canonical(folder))
                .min_depth(1)
                .into_iter()
                .filter_entry(move |it| !is_built(it))
        });
        let files = entries.flatten().map(walkdir::DirEntry::into_path);
        files.filter(|file| file.extension().is_some_and(|it| it == "rs"))
    }
}

/// Whether `file` is a Rust program that `cpkit bundle > FILE` cannot have written: it has no
/// library's module, or has one from a snippet.
fn is_handwritten(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let has_library = text.contains("\n#[allow(warnings") && !text.contains("#[rustfmt::skip]");
    text.contains("fn ") && !has_library
}

/// Whether the Rust `file` could bring in `path`: as a module, or by a string, as `#[path]` and
/// `include_str!` do. A comment can pass for either, which at worst protects a file.
fn mentions(file: &Path, path: &Path) -> bool {
    let text = text::read(&Inputs::default(), file).unwrap_or_default();
    let module = if path.ends_with("mod.rs") { path.parent().unwrap_or(path) } else { path };
    let words: Vec<_> =
        text.split([' ', '\t', '\n', ';', '{', '}', ']']).filter(|it| !it.is_empty()).collect();
    let is_declared = words.windows(2).any(|pair| {
        pair[0] == "mod"
            && module.file_stem().is_some_and(|it| it == pair[1].trim_start_matches("r#"))
    });
    // A string may start from the file's folder, or follow `CARGO_MANIFEST_DIR` and a `/`.
    let is_quoted =
        text.split('"').filter(|it| Path::new(it).file_name() == path.file_name()).any(|quoted| {
            let folders =
                file.ancestors().skip(1).take(if quoted.starts_with('/') { usize::MAX } else { 1 });
            folders
                .into_iter()
                .any(|it| canonical(&it.join(quoted.trim_start_matches('/'))) == path)
        });
    is_quoted || (is_declared && file.parent().is_some_and(|folder| path.starts_with(folder)))
}

//! Finds the file of a `mod name;`, by rustc's rules.

use std::path::{Path, PathBuf};

use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::shown;

/// Where the modules declared at some place have their files.
#[derive(Clone, Debug)]
pub struct Folder {
    /// What a `#[path]` is relative to.
    base: PathBuf,
    /// In `a.rs`, though not in `a/mod.rs`, other modules are one folder further down.
    own_name: Option<String>,
}

impl Folder {
    /// The folder for a crate root, a `mod.rs`, an included file or one named by `#[path]`.
    pub fn beside(file: &Path) -> Self {
        Self { base: file.parent().unwrap_or(Path::new("")).to_owned(), own_name: None }
    }

    fn children(&self) -> PathBuf {
        self.own_name.as_ref().map_or_else(|| self.base.clone(), |name| self.base.join(name))
    }

    /// The folder inside `mod name { … }`, whose `#[path]` is `path`.
    pub fn inside(&self, name: &str, path: Option<&str>) -> Self {
        let base = path.map_or_else(|| self.children().join(name), |path| self.base.join(path));
        Self { base, own_name: None }
    }

    /// The file of `mod name;` and the folder inside it, or why there is none.
    pub fn find(
        &self,
        name: &str,
        path: Option<&str>,
        inputs: &Inputs,
    ) -> Result<(PathBuf, Self), String> {
        let show = |file: &Path| shown(file).display().to_string();
        let exists = |file: &Path| inputs.entry(file) != Entry::Missing;
        let like_mod_rs = |file: PathBuf| Ok((file.clone(), Self::beside(&file)));
        if let Some(file) = path.map(|path| self.base.join(path)) {
            if exists(&file) {
                return like_mod_rs(file);
            }
            return Err(format!("the module `{name}` has no file: {} does not exist", show(&file)));
        }
        let flat = self.children().join(format!("{name}.rs"));
        let nested = self.children().join(name).join("mod.rs");
        match (exists(&flat), exists(&nested)) {
            (true, false) => {
                Ok((flat, Self { base: self.children(), own_name: Some(name.to_owned()) }))
            }
            (false, true) => like_mod_rs(nested),
            (true, true) => Err(format!(
                "the module `{name}` has two files, {} and {}",
                show(&flat),
                show(&nested)
            )),
            (false, false) => Err(format!(
                "the module `{name}` has no file: neither {} nor {} exists",
                show(&flat),
                show(&nested)
            )),
        }
    }
}

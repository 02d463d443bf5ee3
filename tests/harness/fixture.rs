//! The format of `tests/fixtures`: a whole project in one text file.
//!
//! ```text
//! The first line says what the fixture guards.
//!
//! absent = ["spare"]
//!
//! --- src/main.rs
//! fn main() {
//!     println!("{}", mylib::ONE);
//! }
//!
//! --- lib/src/lib.rs
//! pub const ONE: u8 = 1;
//! pub fn spare() {}
//!
//! === stdout
//! 1
//! ```
//!
//! After the first line comes a [`Header`] in TOML, which may be empty. `--- PATH` starts a file,
//! and `=== TITLE` a text for the test itself. Blank lines at the end of either do not count.
//!
//! - `--- PATH (verbatim)` is a file whose layout is the point, so rustfmt has no say in it.
//! - `--- PATH (escaped)` may also hold `\r`, `\xNN` and `\\`, and a `\` removes a line's end.
//!
//! A fixture with `src/main.rs` and no `Cargo.toml` gets a package called `solution`. If it has
//! files in `lib/`, they are a dependency called `mylib`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

const TITLES: [&str; 4] = ["stdin", "stdout", "bundle", "minified bundle"];

pub struct Fixture {
    /// Where the fixture is kept.
    pub source: PathBuf,
    pub header: Header,
    pub files: Vec<File>,
    texts: BTreeMap<String, String>,
}

/// How the manifests are made, and what must hold of the bundle.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Header {
    /// The edition of `solution`, if it is not 2021.
    edition: Option<String>,
    /// The edition of `mylib`, if it is not 2021.
    library_edition: Option<String>,
    /// More dependencies of `solution`, as cargo takes them.
    dependencies: toml::Table,
    /// Names that must not be in the bundle.
    pub absent: Vec<String>,
    /// Pieces of text that must be in the bundle.
    pub present: Vec<String>,
    /// Whether the bundle must compile without a warning.
    pub no_warnings: bool,
    /// A bound on the minified bundle, which it must exceed with shaking off.
    pub max_minified_bytes: Option<usize>,
    /// Whether only the proof gets it right, by trimming, a rewrite, the unshaken bundle or a refusal.
    pub needs_proof: bool,
    /// Parts of the error, if the project must be refused.
    pub refusal: Vec<String>,
}

pub struct File {
    pub path: String,
    pub contents: Vec<u8>,
    /// Whether it is marked `(verbatim)` or `(escaped)`.
    pub is_verbatim: bool,
}

impl Fixture {
    pub fn folder() -> PathBuf {
        super::repository().join("tests/fixtures")
    }

    /// The name of each fixture, as `TOPIC/NAME`, in order.
    pub fn names() -> Vec<String> {
        let entries = walkdir::WalkDir::new(Self::folder()).min_depth(2).sort_by_file_name();
        let name = |entry: walkdir::DirEntry| {
            let path = entry.into_path();
            let relative = path.strip_prefix(Self::folder()).unwrap().to_str().unwrap();
            Some(super::run::slashed(relative.strip_suffix(".txt")?))
        };
        entries.into_iter().map(Result::unwrap).filter_map(name).collect()
    }

    #[track_caller]
    pub fn open(name: &str) -> Self {
        let source = Self::folder().join(format!("{name}.txt"));
        let text = std::fs::read_to_string(&source).expect(name);
        match Self::parse(&text) {
            Ok(fixture) => Self { source, ..fixture },
            Err(fault) => panic!("{}: {fault}", source.display()),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (purpose, rest) = text.split_once("\n\n").unwrap_or_default();
        if purpose.contains('\n') || !purpose.ends_with('.') || starts_section(purpose) {
            return Err("the first line must be a sentence on what the fixture guards".into());
        }
        let (header, sections) = split(rest);
        let header = toml::from_str(&header).map_err(|error| error.to_string())?;
        let mut fixture =
            Self { source: PathBuf::new(), header, files: Vec::new(), texts: BTreeMap::new() };
        for (line, body) in sections {
            match line.split_at(4) {
                ("--- ", label) => fixture.files.push(File::new(label, body)?),
                (_, title) if TITLES.contains(&title) => {
                    fixture.texts.insert(title.to_owned(), body);
                }
                _ => return Err(format!("`{line}` is none of {TITLES:?}")),
            }
        }
        fixture.add_manifests();
        Ok(fixture)
    }

    /// The section `=== title`.
    pub fn text(&self, title: &str) -> Option<&str> {
        self.texts.get(title).map(String::as_str)
    }

    /// The edition that the nearest manifest above `path` states.
    pub fn edition_of(&self, path: &str) -> &str {
        let stated_in = |folder: &Path| {
            let manifest = str::from_utf8(&self.file(folder.join("Cargo.toml"))?.contents).ok()?;
            manifest.lines().find_map(|line| line.strip_prefix("edition = \"")?.strip_suffix('"'))
        };
        Path::new(path).ancestors().find_map(stated_in).unwrap_or("2015")
    }

    fn file(&self, path: impl AsRef<Path>) -> Option<&File> {
        self.files.iter().find(|file| Path::new(&file.path) == path.as_ref())
    }

    fn add_manifests(&mut self) {
        let package = |name, edition: &Option<String>, rest: &str| {
            super::manifest(name, rest).replacen("2021", edition.as_deref().unwrap_or("2021"), 1)
        };
        let mut dependencies = self.header.dependencies.clone();
        if self.files.iter().any(|file| file.path.starts_with("lib/")) {
            dependencies.insert("mylib".into(), toml::toml!(path = "lib").into());
            self.add_if_missing(
                "lib/Cargo.toml",
                package("mylib", &self.header.library_edition, ""),
            );
        }
        if self.file("src/main.rs").is_some() {
            let rows: Vec<_> =
                dependencies.iter().map(|(name, source)| format!("{name} = {source}\n")).collect();
            let rest = format!("[workspace]\n[dependencies]\n{}", rows.concat());
            self.add_if_missing("Cargo.toml", package("solution", &self.header.edition, &rest));
        }
    }

    fn add_if_missing(&mut self, path: &str, text: String) {
        if self.file(path).is_none() {
            self.files.push(File { path: path.into(), contents: text.into(), is_verbatim: false });
        }
    }
}

impl File {
    fn new(label: &str, body: String) -> Result<Self, String> {
        let (path, contents) = match label.split_once(" (") {
            None => (label, body.into()),
            Some((path, "verbatim)")) => (path, body.into()),
            Some((path, "escaped)")) => {
                (path, unescape(&body).ok_or_else(|| format!("{path} has an unknown escape"))?)
            }
            Some(_) => return Err(format!("`{label}` is neither (verbatim) nor (escaped)")),
        };
        Ok(Self { path: path.to_owned(), contents, is_verbatim: path != label })
    }
}

fn starts_section(line: &str) -> bool {
    line.starts_with("--- ") || line.starts_with("=== ")
}

/// The text before the first section, and then the first line and the body of each section.
fn split(text: &str) -> (String, Vec<(&str, String)>) {
    let mut lines = text.lines().peekable();
    let mut sections = Vec::new();
    let mut first_line = Some("");
    while let Some(label) = first_line {
        let body: Vec<_> = std::iter::from_fn(|| lines.next_if(|it| !starts_section(it))).collect();
        let body = body.join("\n").trim_end_matches('\n').to_owned();
        sections.push((label, if body.is_empty() { body } else { body + "\n" }));
        first_line = lines.next();
    }
    (sections.remove(0).1, sections)
}

fn unescape(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, length) = match escape.chars().next()? {
            '\n' => (None, 1),
            'r' => (Some(b'\r'), 1),
            '\\' => (Some(b'\\'), 1),
            'x' => (Some(u8::from_str_radix(escape.get(1..3)?, 16).ok()?), 3),
            _ => return None,
        };
        bytes.extend(plain.bytes().chain(byte));
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}

//! Writes a page, and opens it.

use std::path::{Path, PathBuf};

use crate::cli::terminal;
use crate::support::error::{Error, OrFail, Result};
use crate::support::files;
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Every page has this near its start.
const SIGNATURE: &str = r#"<meta name="generator" content="cpkit">"#;

pub struct Destination {
    path: PathBuf,
    is_opened: bool,
}

impl Destination {
    /// The file that `-o` has `given`, or else the `usual` one, which is opened.
    pub fn new(given: Option<&Path>, usual: PathBuf) -> Result<Self> {
        let destination =
            Self { path: given.map_or(usual, Path::to_owned), is_opened: given.is_none() };
        destination.check().map(|()| destination)
    }

    /// Only an earlier page is replaced.
    fn check(&self) -> Result<()> {
        let start = self.path.is_file().then(|| Inputs::default().read_at_most(&self.path, 256));
        let start = start.transpose().or_fail(crate::support::text::cannot_read(&self.path))?;
        if start
            .is_some_and(|it| !it.is_empty() && !String::from_utf8_lossy(&it).contains(SIGNATURE))
        {
            let message =
                format!("{} is not a page of cpkit's, and would be lost", self.path.display());
            return Err(
                Error::input(message).help("give -o another file, or delete this one first")
            );
        }
        Ok(())
    }

    /// `contents` says what the page has, such as "12 frames".
    pub fn deliver(&self, page: &str, contents: &str) -> Result<()> {
        self.check()?;
        if !files::create(&self.path, page)? {
            files::write_atomically(&self.path, page)?;
        }
        terminal::note(&format!("{contents} in {}", shown(&self.path).display()));
        if self.is_opened
            && let Err(why) = opener::open_browser(&self.path)
        {
            let error = Error::machine(format!("cannot start a browser: {why}"));
            terminal::warning(&error.help("open the page yourself, or set BROWSER"));
        }
        Ok(())
    }
}

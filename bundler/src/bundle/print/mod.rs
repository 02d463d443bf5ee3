//! Turns linked tokens into text, with a map back to where each token came from.
//!
//! The solution comes first, with the spacing and the comments that its author gave it. Each
//! library follows without its comments, in one of two styles, and the licences' notices come last.
//!
//! ```text
//! the library's file        Style::Readable               Style::Minified
//! // Doubles.               pub mod lib {                 pub mod lib{pub fn f(x:u8)->u8{x*2}}
//! pub fn f(x: u8) -> u8 {   pub fn f(x: u8) -> u8 {
//!     x  *  2                   x * 2
//! }                         }
//!                           }
//! ```

mod minify;
mod needless;
mod readable;
mod shorten;
pub mod source_map;
#[cfg(test)]
mod tests;
mod writer;

use crate::bundle::link::Linked;
use crate::bundle::load::Sources;
use crate::support::error::Result;
use source_map::{Position, SourceMap};
use writer::{Writer, with_previous};

/// How the libraries are written. The solution is the same in both styles.
#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Serialize)]
pub enum Style {
    Readable,
    Minified,
}

pub struct Printed {
    pub text: String,
    pub map: SourceMap,
    /// Where each token starts in `text`: the solution's tokens, and then each library's.
    pub positions: Vec<Position>,
}

/// The text of a bundle. `notices` is the comment that ends it, and may be empty.
pub fn print<'a>(
    sources: &Sources<'a>,
    linked: &Linked<'a>,
    notices: &str,
    style: Style,
) -> Result<Printed> {
    let mut writer = Writer::new(SourceMap::new(sources.paths()));
    for (previous, token) in with_previous(&linked.solution) {
        writer.write(token.lead_after(previous));
        writer.write_token(token);
    }
    writer.write(&linked.tail);
    for library in &linked.libraries {
        writer.start_paragraph();
        match style {
            Style::Readable => readable::write(&mut writer, &library.tokens),
            Style::Minified => {
                minify::write(&mut writer, &shorten::with_short_names(library, linked, sources))?;
            }
        }
    }
    if !notices.is_empty() {
        writer.start_paragraph();
        writer.write(notices);
    }
    Ok(writer.finish())
}

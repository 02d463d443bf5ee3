//! Rust source as flat lists of tokens that keep their spacing, and readers for the few forms that
//! the bundler must understand.
//!
//! ```text
//! text       pub fn twice(x: u8) -> u8 { x * 2 }
//! tokens     pub  fn  twice  (  x  :  u8  )  ->  u8  {   x   *   2   }
//! position   0    1   2      3  4  5  6   7  8   9   10  11  12  13  14
//!
//! item_at(code, 0, 15)  →  a function called `twice`, with its keyword at 1 and its body at 10
//! ```
//!
//! A reader such as `item_at`, `path_at` or `use_at` takes a position, and tells where the parts of
//! that form are if one starts there. It builds no tree, and changes nothing.
//!
//! syn decides whether a file is Rust, and the tests hold the readers to syn's parse. All later
//! stages work on tokens, because the same forms must be found inside macros, where there is no
//! syntax tree, and because syn drops the comments and the spacing that a bundle keeps.

mod attribute;
mod cuts;
mod grammar;
mod item;
mod lex;
mod literal;
mod macros;
mod nesting;
pub mod pasted;
mod path;
#[cfg(test)]
mod tests;
mod token;
mod use_tree;
pub mod words;

pub use attribute::{Attribute, attribute_at, attributes_in};
pub use cuts::Cuts;
pub use grammar::{Grammar, configurable_extents};
pub use item::{ImplHeader, Item, ItemKind, item_at, items_in};
pub use item::{after_module_name, header_end, is_file_module, past_generics};
pub use lex::{Lexed, SyntaxError, check_length, lex};
pub use literal::{bytes_literal, format_captures, string_literal, string_value};
pub use macros::{MacroCall, Rule, macro_call_at, macro_rules_at, rules};
pub use nesting::check_nesting;
pub use path::{Path, PathRoot, is_metavariable, path_at};
pub use token::{Code, FileId, Kind, Origin, Token, glue};
pub use use_tree::{Leaf, Use, leaves_at, use_at};

//! Fast reading and writing. It serves batch and interactive problems alike.
//!
//! ```
//! use cpkit::io::{Input, Output};
//!
//! let mut input = Input::new("3\n10 20 30\n".as_bytes()); // in a solution, `Input::stdin()`
//! let count = input.read();
//! let values: Vec<u32> = input.vec(count);
//! Output::stdout().words(values.iter().rev());
//! ```

mod boards;
mod input;
mod integers;
mod output;
#[cfg(all(debug_assertions, unix, not(cpkit_bundle)))]
mod overtaking;
mod readable;
mod scanner;

pub use input::Input;
pub use output::Output;
pub use readable::Readable;

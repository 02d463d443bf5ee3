//! Chooses how to draw whatever `show!` is given.
//!
//! The macro calls `(&&&&&&&Shown(&board)).cpkit_draw()`. rustc looks for that method with one `&`
//! less at each try, so it takes the first of these traits whose bounds the board's type meets.

use std::any::type_name;
use std::cell::RefCell;
use std::fmt::{Arguments, Debug, Display, Write};
use std::sync::Arc;

use super::boards::{Board, Row};
use super::picture::{Kind, Picture, Plain};
use crate::hash::FastMap;

pub struct Shown<'a, B: ?Sized>(pub &'a B);

/// `Trait for Receiver where [bounds]: |board| pictures` is one way to draw.
macro_rules! ways {
    ($($(#[$doc:meta])* $way:ident for $receiver:ty where [$($bounds:tt)*]: |$board:pat_param| $pictures:expr;)*) => {
        $(
            $(#[$doc])*
            pub trait $way {
                fn cpkit_draw(&self) -> Vec<Picture>;
            }

            impl<B: ?Sized> $way for $receiver where $($bounds)* {
                fn cpkit_draw(&self) -> Vec<Picture> {
                    let $board = self.0;
                    $pictures
                }
            }
        )*

        pub mod traits {
            pub use super::{$($way as _),*};
        }
    };
}

ways! {
    /// A board of integers, `char` or `bool`.
    AsPlain for &&&&&&Shown<'_, B> where [B: Board, B::Cell: Plain]: |board| {
        let layers = board.layers(Plain::key).into_iter();
        layers.map(|rows| Picture::new(B::Cell::KIND, rows, Arc::from([]))).collect()
    };
    /// A board whose cells have `Display`.
    AsDisplay for &&&&&Shown<'_, B> where [B: Board, B::Cell: Display]: |board| {
        pictures(false, |key| board.layers(|cell| key(format_args!("{cell}"))))
    };
    /// A board whose cells have only `Debug`.
    AsDebug for &&&&Shown<'_, B> where [B: Board, B::Cell: Debug]: |board| {
        pictures(true, |key| board.layers(|cell| key(format_args!("{cell:?}"))))
    };
    /// Anything that prints itself.
    AsText for &&&Shown<'_, B> where [B: Display]: |board| {
        let is_string = ["str", "String"].iter().any(|it| type_name::<B>().ends_with(it));
        of_text(&board.to_string(), is_string)
    };
    /// A list, which is a board of one row.
    AsRow for &&Shown<'_, B> where [B: Row, B::Cell: Debug]: |list| {
        pictures(true, |key| vec![vec![list.cells(|cell| key(format_args!("{cell:?}")))]])
    };
    /// Any other value with `Debug`, which is one cell.
    AsValue for &Shown<'_, B> where [B: Debug]: |value| of_text(&format!("{value:?}"), false);
    /// Any other type compiles too, as it does under cargo.
    AsNothing for Shown<'_, B> where []: |_| of_text("it needs Debug to be drawn", false);
}

/// `keys` gives the layers' rows, with a number for each cell from the function that it is given.
fn pictures(
    is_debug: bool,
    keys: impl FnOnce(&dyn Fn(Arguments) -> u64) -> Vec<Vec<Vec<u64>>>,
) -> Vec<Picture> {
    // One buffer serves all the cells, as a board may have a million.
    let state = RefCell::new((String::new(), FastMap::<String, u64>::default()));
    let layers = keys(&|cell| {
        let (text, known) = &mut *state.borrow_mut();
        text.clear();
        _ = text.write_fmt(cell);
        let next = known.len() as u64;
        known.get(text).copied().unwrap_or_else(|| *known.entry(text.clone()).or_insert(next))
    });
    let known = state.into_inner().1;
    let mut texts = vec![String::new(); known.len()];
    for (text, key) in known {
        texts[key as usize] = if is_debug { tidied(&text).to_owned() } else { text };
    }
    let texts = Arc::from(texts);
    layers.into_iter().map(|rows| Picture::new(Kind::Text, rows, Arc::clone(&texts))).collect()
}

/// The lines of `text` are the rows. The cells are their words if that makes a table, and otherwise
/// their characters. But a single line, such as a number, is one cell unless it `is_string`.
fn of_text(text: &str, is_string: bool) -> Vec<Picture> {
    let words: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    // A maze whose floor is spaces has no digits, and has runs of walls.
    let has_cells = text.contains(|it: char| it.is_ascii_digit())
        || text.lines().all(|line| line.split(' ').all(|word| word.chars().count() == 1));
    let is_table =
        has_cells && words.iter().all(|row| row.len() > 1 && row.len() == words[0].len());
    pictures(false, |key| {
        let key = |cell: &dyn Display| key(format_args!("{cell}"));
        vec![if words.len() == 1 && !is_string {
            vec![vec![key(&text)]]
        } else if is_table {
            words.iter().map(|row| row.iter().map(|word| key(word)).collect()).collect()
        } else {
            text.lines().map(|line| line.chars().map(|cell| key(&cell)).collect()).collect()
        }]
    })
}

/// What `Debug` has printed, without the noise: `x` for `Some('x')`, and a dot for `None`.
pub(super) fn tidied(text: &str) -> &str {
    fn inside<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
        text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)).unwrap_or(text)
    }
    match inside(text, "Some(", ")") {
        "None" | "false" => ".",
        "true" => "#",
        text => inside(text, "'", "'"),
    }
}

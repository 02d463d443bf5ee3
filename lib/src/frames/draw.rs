//! Chooses how to draw whatever `show!` is given.
//!
//! The macro calls `(&&&&&Shown(&board)).cpkit_draw()`. rustc looks for that method with one `&`
//! less at each try, so it takes the first of these traits whose bounds the board's type meets.

use std::any::type_name;
use std::fmt::{Debug, Display};

use super::boards::{Board, Row};
use super::picture::{Picture, Plain};

pub struct Shown<'a, B: ?Sized>(pub &'a B);

/// A board of integers, `char` or `bool`.
pub trait AsPlain {
    fn cpkit_draw(&self) -> Vec<Picture>;
}

impl<B: Board + ?Sized> AsPlain for &&&&Shown<'_, B>
where
    B::Cell: Plain,
{
    fn cpkit_draw(&self) -> Vec<Picture> {
        let layers = self.0.layers(Plain::key).into_iter();
        layers.map(|rows| Picture::of_keys(B::Cell::KIND, rows)).collect()
    }
}

/// A board whose cells have `Display`.
pub trait AsDisplay {
    fn cpkit_draw(&self) -> Vec<Picture>;
}

impl<B: Board + ?Sized> AsDisplay for &&&Shown<'_, B>
where
    B::Cell: Display,
{
    fn cpkit_draw(&self) -> Vec<Picture> {
        pictures(self.0.layers(ToString::to_string))
    }
}

/// A board whose cells have only `Debug`.
pub trait AsDebug {
    fn cpkit_draw(&self) -> Vec<Picture>;
}

impl<B: Board + ?Sized> AsDebug for &&Shown<'_, B>
where
    B::Cell: Debug,
{
    fn cpkit_draw(&self) -> Vec<Picture> {
        pictures(self.0.layers(debug_text))
    }
}

/// Anything that prints itself. Its lines are the rows, and their words or characters the cells.
pub trait AsText {
    fn cpkit_draw(&self) -> Vec<Picture>;
}

impl<B: Display + ?Sized> AsText for &Shown<'_, B> {
    fn cpkit_draw(&self) -> Vec<Picture> {
        let text = self.0.to_string();
        let words = |line: &str| line.split_whitespace().map(String::from).collect::<Vec<_>>();
        let mut rows: Vec<_> = text.lines().map(words).collect();
        if rows.iter().any(|row| row.len() < 2 || row.len() != rows[0].len()) {
            rows = text.lines().map(|line| line.chars().map(String::from).collect()).collect();
        }
        pictures(vec![rows])
    }
}

/// A list, which is a board of one row.
pub trait AsRow {
    fn cpkit_draw(&self) -> Vec<Picture>;
}

impl<B: Row + ?Sized> AsRow for Shown<'_, B>
where
    B::Cell: Debug,
{
    fn cpkit_draw(&self) -> Vec<Picture> {
        pictures(vec![vec![self.0.cells(debug_text)]])
    }
}

fn pictures(layers: Vec<Vec<Vec<String>>>) -> Vec<Picture> {
    layers.into_iter().map(|rows| Picture::of_texts(rows.into_iter())).collect()
}

/// `Debug` without the noise: `x` for `Some('x')`, and a dot for `None`.
pub(super) fn debug_text<T: Debug>(cell: &T) -> String {
    fn inside<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
        text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)).unwrap_or(text)
    }
    let text = format!("{cell:?}");
    match (text.as_str(), type_name::<T>() == "bool") {
        ("None", _) | ("false", true) => ".",
        ("true", true) => "#",
        (text, _) => inside(inside(text, "Some(", ")"), "'", "'"),
    }
    .to_owned()
}

//! What `mark = …` and `path = …` take.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::board::{Compass, Direction, Pos, Pos3, Rect};

pub(super) struct Mark {
    pub name: String,
    /// Whether a line joins its points.
    pub is_path: bool,
    points: Vec<Point>,
}

/// A marked cell, which may be outside the board.
#[derive(Clone, Copy)]
pub struct Point {
    /// Without one, it is on every layer.
    layer: Option<i64>,
    /// Whether `col` counts on through the rows.
    is_index: bool,
    pub(super) row: i64,
    pub(super) col: i64,
    /// The step that the piece on it faces, or the origin for none.
    pub(super) heading: Pos,
}

impl Mark {
    pub fn new(name: String, is_path: bool, points: Option<Vec<Point>>) -> Self {
        let name = if points.is_some() { name } else { name + ", which is of no type for marks" };
        Self { name, is_path, points: points.unwrap_or_default() }
    }

    /// Gives each lone number the cell that has this index in reading order.
    pub fn place_indexes(&mut self, cols: usize) {
        for point in self.points.iter_mut().filter(|point| point.is_index && cols > 0) {
            (point.row, point.col) = (point.col / cols as i64, point.col % cols as i64);
        }
    }

    pub fn points_on(&self, layer: usize) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(move |point| point.layer.map_or(true, |it| it == layer as i64))
    }
}

/// A cell, a cell with a direction, or a collection of those.
pub trait Points {
    fn add_to(&self, points: &mut Vec<Point>);
}

/// Chooses by type, as `draw::Shown` does.
pub struct Marked<'a, P: ?Sized>(pub &'a P);

pub mod traits {
    pub use super::{AsNoPoints as _, AsPoints as _};
}

pub trait AsPoints {
    fn cpkit_points(&self) -> Option<Vec<Point>>;
}

impl<P: Points + ?Sized> AsPoints for &Marked<'_, P> {
    fn cpkit_points(&self) -> Option<Vec<Point>> {
        let mut points = Vec::new();
        self.0.add_to(&mut points);
        Some(points)
    }
}

/// Any other type compiles too, as it does under cargo.
pub trait AsNoPoints {
    fn cpkit_points(&self) -> Option<Vec<Point>> {
        None
    }
}

impl<P: ?Sized> AsNoPoints for Marked<'_, P> {}

const FIRST_CELL: Point =
    Point { layer: None, is_index: false, row: 0, col: 0, heading: Pos::ORIGIN };

pub trait Integer: Copy {
    fn widened(self) -> i64;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            fn widened(self) -> i64 {
                self as i64
            }
        }

        impl Points for $integer {
            fn add_to(&self, points: &mut Vec<Point>) {
                points.push(Point { is_index: true, col: self.widened(), ..FIRST_CELL });
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<Row: Integer, Col: Integer> Points for (Row, Col) {
    fn add_to(&self, points: &mut Vec<Point>) {
        points.push(Point { row: self.0.widened(), col: self.1.widened(), ..FIRST_CELL });
    }
}

impl Points for Pos {
    fn add_to(&self, points: &mut Vec<Point>) {
        (self.row, self.col).add_to(points);
    }
}

impl Points for Pos3 {
    fn add_to(&self, points: &mut Vec<Point>) {
        let [layer, row, col] = [self.layer, self.row, self.col].map(i64::from);
        points.push(Point { layer: Some(layer), row, col, ..FIRST_CELL });
    }
}

impl Points for Rect {
    fn add_to(&self, points: &mut Vec<Point>) {
        self.positions().for_each(|pos| pos.add_to(points));
    }
}

macro_rules! headings {
    ($($heading:ty),*) => {$(
        impl<P: Points> Points for (P, $heading) {
            fn add_to(&self, points: &mut Vec<Point>) {
                let start = points.len();
                self.0.add_to(points);
                points[start..].iter_mut().for_each(|point| point.heading = self.1.step());
            }
        }

        impl<Row: Integer, Col: Integer> Points for (Row, Col, $heading) {
            fn add_to(&self, points: &mut Vec<Point>) {
                ((self.0, self.1), self.2).add_to(points);
            }
        }
    )*};
}

headings!(Direction, Compass);

macro_rules! collections {
    ($([$($generics:tt)*] $collection:ty;)*) => {$(
        impl<P: Points, $($generics)*> Points for $collection {
            fn add_to(&self, points: &mut Vec<Point>) {
                self.iter().for_each(|cell| cell.add_to(points));
            }
        }
    )*};
}

collections! {
    [] [P];
    [const N: usize] [P; N];
    [] Vec<P>;
    [] VecDeque<P>;
    [] Option<P>;
    [] BTreeSet<P>;
    [S] HashSet<P, S>;
}

impl<P: Points + ?Sized> Points for &P {
    fn add_to(&self, points: &mut Vec<Point>) {
        (**self).add_to(points);
    }
}

impl<P: Points + ?Sized> Points for &mut P {
    fn add_to(&self, points: &mut Vec<Point>) {
        (**self).add_to(points);
    }
}

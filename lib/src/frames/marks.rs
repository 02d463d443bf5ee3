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
    pub(super) row: i64,
    pub(super) col: i64,
    /// The step that the piece on it faces, or the origin for none.
    pub(super) heading: Pos,
}

impl Mark {
    pub fn new(name: String, is_path: bool, cells: &(impl Points + ?Sized)) -> Self {
        let mut points = Vec::new();
        cells.add_to(&mut points);
        Self { name, is_path, points }
    }

    pub fn points_on(&self, layer: usize) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(move |point| point.layer.map_or(true, |it| it == layer as i64))
    }
}

/// A cell, a cell with a direction, or a collection of those.
pub trait Points {
    fn add_to(&self, points: &mut Vec<Point>);
}

macro_rules! pairs {
    ($($number:ty)*) => {$(
        impl Points for ($number, $number) {
            fn add_to(&self, points: &mut Vec<Point>) {
                let (row, col) = (self.0 as i64, self.1 as i64);
                points.push(Point { layer: None, row, col, heading: Pos::ORIGIN });
            }
        }
    )*};
}

pairs!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Points for Pos {
    fn add_to(&self, points: &mut Vec<Point>) {
        (self.row, self.col).add_to(points);
    }
}

impl Points for Pos3 {
    fn add_to(&self, points: &mut Vec<Point>) {
        let [layer, row, col] = [self.layer, self.row, self.col].map(i64::from);
        points.push(Point { layer: Some(layer), row, col, heading: Pos::ORIGIN });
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

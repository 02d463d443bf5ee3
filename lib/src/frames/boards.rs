//! The types that `show!` knows as boards: the library's, and any list of lists.

use std::cell::{Ref, RefMut};
use std::collections::VecDeque;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::{Arc, MutexGuard};

use super::picture::Reach;
use crate::board::{
    BitGrid, Die, Face, Grid, Grid3, PackedGrid, Polyomino, Pos, Pos3, Rect, Tiles,
};
use crate::game2048::Bitboard;
use crate::search::{Components, Components3, Costs, Costs3, Distances, Distances3};

/// Layers of rows of cells.
type Layers<T> = Vec<Vec<Vec<T>>>;

pub trait Board {
    type Cell;
    /// Its cells, each passed through `convert`.
    fn layers<T>(&self, convert: impl Fn(&Self::Cell) -> T) -> Layers<T>;
}

pub trait Row {
    type Cell;
    /// Its cells, each passed through `convert`.
    fn cells<T>(&self, convert: impl Fn(&Self::Cell) -> T) -> Vec<T>;
}

/// A list is a row, and a list of rows is a board.
macro_rules! lists {
    ($($list:ty $(, $length:ident)?;)*) => {$(
        impl<E $(, const $length: usize)?> Row for $list {
            type Cell = E;
            fn cells<T>(&self, convert: impl Fn(&E) -> T) -> Vec<T> {
                self.iter().map(convert).collect()
            }
        }

        impl<E: Row $(, const $length: usize)?> Board for $list {
            type Cell = E::Cell;
            fn layers<T>(&self, convert: impl Fn(&E::Cell) -> T) -> Layers<T> {
                vec![self.iter().map(|row| row.cells(&convert)).collect()]
            }
        }
    )*};
}

lists! { [E]; [E; N], N; Vec<E>; VecDeque<E>; }

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<E: Row + ?Sized> Row for $pointer {
            type Cell = E::Cell;
            fn cells<T>(&self, convert: impl Fn(&E::Cell) -> T) -> Vec<T> {
                (**self).cells(convert)
            }
        }

        impl<E: Board + ?Sized> Board for $pointer {
            type Cell = E::Cell;
            fn layers<T>(&self, convert: impl Fn(&E::Cell) -> T) -> Layers<T> {
                (**self).layers(convert)
            }
        }
    )*};
}

pointers!(&E, &mut E, Box<E>, Rc<E>, Arc<E>, Ref<'_, E>, RefMut<'_, E>, MutexGuard<'_, E>);

impl Row for str {
    type Cell = char;
    fn cells<T>(&self, convert: impl Fn(&char) -> T) -> Vec<T> {
        self.chars().map(|cell| convert(&cell)).collect()
    }
}

impl Row for String {
    type Cell = char;
    fn cells<T>(&self, convert: impl Fn(&char) -> T) -> Vec<T> {
        self.as_str().cells(convert)
    }
}

impl<E> Board for Grid<E> {
    type Cell = E;
    fn layers<T>(&self, convert: impl Fn(&E) -> T) -> Layers<T> {
        vec![(0..self.rows()).map(|row| self.row(row).cells(&convert)).collect()]
    }
}

impl<E> Board for Grid3<E> {
    type Cell = E;
    fn layers<T>(&self, convert: impl Fn(&E) -> T) -> Layers<T> {
        let [layers, rows, cols] = self.size();
        let row = |row: usize| self.cells()[row * cols..][..cols].cells(&convert);
        (0..layers).map(|layer| (layer * rows..(layer + 1) * rows).map(row).collect()).collect()
    }
}

/// `[generics] Type => Cell: |board| grid` draws a `Type` as that grid.
macro_rules! drawn_as {
    ($([$($generics:tt)*] $type:ty => $cell:ty: |$board:ident| $grid:expr;)*) => {$(
        impl<$($generics)*> Board for $type {
            type Cell = $cell;
            fn layers<T>(&self, convert: impl Fn(&$cell) -> T) -> Layers<T> {
                let $board = self;
                $grid.layers(convert)
            }
        }
    )*};
}

drawn_as! {
    [] Bitboard => u32: |board| board.tiles();
    [const N: usize] Tiles<N> => u64: |board| board.tiles();
    [] BitGrid => bool: |board| over(board.bounds(), |pos| !board.is_free(pos));
    [] Polyomino => bool: |piece| over(piece.bounds(), |pos| piece.cells().contains(&pos));
    [] Distances => Reach: |steps| over(steps.bounds(), |pos| Reach(steps.get(pos).map(u64::from)));
    [] Costs => Reach: |costs| over(costs.bounds(), |pos| Reach(costs.get(pos)));
    [] Components => Reach: |all| over(all.bounds(), |pos| Reach(all.label(pos).map(|it| it as u64)));
    [] PackedGrid => u8: |board| board.to_grid();
    [] Distances3 => Option<u32>: |steps| within(steps.grid(), |pos| steps.get(pos));
    [] Costs3 => Option<u64>: |costs| within(costs.grid(), |pos| costs.get(pos));
    [] Components3 => Option<usize>: |groups| within(groups.grid(), |pos| groups.label(pos));
    [E: Debug] Die<E> => String: |die| net(die);
}

fn over<T>(bounds: Rect, cell: impl Fn(Pos) -> T) -> Grid<T> {
    Grid::from_fn(bounds.rows, bounds.cols, cell)
}

fn within<E, T>(shape: &Grid3<E>, cell: impl Fn(Pos3) -> T) -> Grid3<T> {
    let [layers, rows, cols] = shape.size();
    Grid3::from_vec(layers, rows, cols, shape.positions().into_iter().map(cell).collect())
}

/// The die unfolded around its top face.
fn net<E: Debug>(die: &Die<E>) -> [Vec<String>; 3] {
    let face = |face| super::draw::tidied(&format!("{:?}", die[face])).to_owned();
    let middle = [Face::Left, Face::Top, Face::Right, Face::Bottom].map(face);
    [vec![String::new(), face(Face::Back)], middle.into(), vec![String::new(), face(Face::Front)]]
}

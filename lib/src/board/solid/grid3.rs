//! A stack of grids.

use super::{Face, Pos3};
use crate::board::Grid;
use std::{
    collections::VecDeque,
    fmt::{self, Debug, Formatter},
    ops::{Index, IndexMut},
};

/// A box of values in one vector, indexed by [`Pos3`], that checks all three coordinates.
///
/// Each side must fit in `i32`. Methods that name one cell take O(1) time, and the others
/// O(volume). `{:?}` prints each layer as a table.
///
/// # Panics
/// Indexing outside the box panics; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Grid3, Pos3};
/// let mut tower = Grid3::filled(2, 3, 4, 0);
/// tower[Pos3::new(1, 2, 3)] = 7;
/// assert_eq!(tower.cells().last(), Some(&7));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid3<T> {
    size: [usize; 3],
    cells: Vec<T>,
}

impl<T> Grid3<T> {
    /// The box whose cells, layer by layer in reading order, are `cells`.
    ///
    /// # Panics
    /// If there are not `layers * rows * cols` of them.
    ///
    /// ```
    /// # use cpkit::{board::{Grid3, Pos3}, io::Input};
    /// let tower = Grid3::from_vec(2, 1, 2, Input::new("S#\n\n.E".as_bytes()).vec::<char>(4));
    /// assert_eq!(tower[Pos3::new(1, 0, 1)], 'E');
    /// ```
    #[track_caller]
    pub fn from_vec(layers: usize, rows: usize, cols: usize, cells: Vec<T>) -> Self {
        let volume = layers.checked_mul(rows).and_then(|lines| lines.checked_mul(cols));
        let count = cells.len();
        assert!(volume == Some(count), "{count} cells do not make a {layers}x{rows}x{cols} grid");
        Self { size: [layers, rows, cols], cells }
    }

    /// The box with `value` in every cell.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid3::filled(2, 3, 4, 0).cells().len(), 24);
    /// ```
    pub fn filled(layers: usize, rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(layers, rows, cols, vec![value; layers * rows * cols])
    }

    /// The box with these layers, from the top down.
    ///
    /// # Panics
    /// If they differ in shape.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Grid3};
    /// assert_eq!(Grid3::from_layers(&["ab", "cd"].map(Grid::from_text)).size(), [2, 1, 2]);
    /// ```
    #[track_caller]
    pub fn from_layers(layers: &[Grid<T>]) -> Self
    where
        T: Clone,
    {
        let alike = layers.windows(2).all(|pair| pair[0].bounds() == pair[1].bounds());
        assert!(alike, "the layers differ in shape");
        let (rows, cols) = layers.first().map_or((0, 0), |top| (top.rows(), top.cols()));
        Self::from_vec(
            layers.len(),
            rows,
            cols,
            layers.iter().flat_map(Grid::cells).cloned().collect(),
        )
    }

    /// The numbers of layers, rows and columns. O(1).
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid3::filled(2, 3, 4, 0).size(), [2, 3, 4]);
    /// ```
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// All the cells, layer by layer in reading order. O(1).
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid3::filled(2, 1, 1, 'x').cells(), ['x', 'x']);
    /// ```
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cell at `pos`, or `None` outside the box.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// assert_eq!(Grid3::filled(2, 2, 2, 0).get(Pos3::new(0, 2, 0)), None);
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos3) -> Option<&T> {
        self.offset(pos).map(|offset| &self.cells[offset])
    }

    /// Every position, in the order of [`cells`](Self::cells). The box may change meanwhile.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// assert_eq!(Grid3::filled(2, 1, 2, 0).positions()[2], Pos3::new(1, 0, 0));
    /// ```
    pub fn positions(&self) -> Vec<Pos3> {
        (0..self.cells.len()).map(|offset| self.position(offset)).collect()
    }

    /// The first position in order that holds `value`.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// assert_eq!(Grid3::from_vec(3, 1, 1, vec![0, 1, 1]).find(1), Some(Pos3::new(1, 0, 0)));
    /// ```
    pub fn find(&self, value: T) -> Option<Pos3>
    where
        T: PartialEq,
    {
        self.cells.iter().position(|cell| *cell == value).map(|offset| self.position(offset))
    }

    /// The positions that hold `value`, in order.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// assert_eq!(Grid3::from_vec(2, 1, 1, vec![0, 1]).find_all(1), [Pos3::new(1, 0, 0)]);
    /// ```
    pub fn find_all(&self, value: T) -> Vec<Pos3>
    where
        T: PartialEq,
    {
        let offsets = (0..self.cells.len()).filter(|&offset| self.cells[offset] == value);
        offsets.map(|offset| self.position(offset)).collect()
    }

    /// The cells of the box that share a face with `pos`, in the order of [`Face::ALL`].
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// assert_eq!(Grid3::filled(2, 2, 2, 0).neighbours6(Pos3::new(0, 0, 0)).count(), 3);
    /// ```
    #[inline]
    pub fn neighbours6(&self, pos: Pos3) -> impl Iterator<Item = Pos3> + '_ {
        Face::ALL.map(|face| pos + face).into_iter().filter(|&near| self.offset(near).is_some())
    }

    /// The fewest steps from any of `sources` to each cell, entering only cells that are `open`.
    /// [`walk`](Self::walk) has other rules and other searches.
    ///
    /// # Panics
    /// If a source is outside the box.
    ///
    /// ```
    /// let shaft = cpkit::board::Grid3::from_vec(3, 1, 1, vec!['S', '.', '#']);
    /// let steps = shaft.distances(shaft.find_all('S'), |&cell| cell != '#');
    /// assert_eq!(steps.cells(), [Some(0), Some(1), None]);
    /// ```
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos3>,
        open: impl Fn(&T) -> bool,
    ) -> Grid3<Option<u32>> {
        let mut distances = self.filled_alike(None);
        let mut queue: VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
        queue.iter().for_each(|&(source, _)| distances[source] = Some(0));
        while let Some((pos, distance)) = queue.pop_front() {
            for near in self.neighbours6(pos) {
                if distances[near].is_none() && open(&self[near]) {
                    distances[near] = Some(distance + 1);
                    queue.push_back((near, distance + 1));
                }
            }
        }
        distances
    }

    /// The box of the same size with `value` in every cell.
    pub(crate) fn filled_alike<U: Clone>(&self, value: U) -> Grid3<U> {
        Grid3 { size: self.size, cells: vec![value; self.cells.len()] }
    }

    pub(crate) fn position(&self, offset: usize) -> Pos3 {
        let [_, rows, cols] = self.size;
        Pos3::new(
            (offset / cols / rows) as i32,
            (offset / cols % rows) as i32,
            (offset % cols) as i32,
        )
    }

    #[inline]
    fn offset(&self, pos: Pos3) -> Option<usize> {
        let [layers, rows, cols] = self.size;
        let (layer, row, col) = (pos.layer as usize, pos.row as usize, pos.col as usize);
        (layer < layers && row < rows && col < cols).then(|| (layer * rows + row) * cols + col)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn offset_inside(&self, pos: Pos3) -> usize {
        match self.offset(pos) {
            Some(offset) => offset,
            None => panic!("{pos:?} is outside the grid of size {:?}", self.size),
        }
    }
}

// With a second `Index`, programs that leave the index's type to inference would stop compiling.
impl<T> Index<Pos3> for Grid3<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos3) -> &T {
        &self.cells[self.offset_inside(pos)]
    }
}

impl<T> IndexMut<Pos3> for Grid3<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos3) -> &mut T {
        let offset = self.offset_inside(pos);
        &mut self.cells[offset]
    }
}

impl<T: Debug> Debug for Grid3<T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let [layers, rows, cols] = self.size;
        (0..layers).try_for_each(|layer| {
            let cells = self.cells[layer * rows * cols..][..rows * cols].iter().collect();
            writeln!(formatter, "layer {layer}: {:?}", Grid::from_vec(rows, cols, cells))
        })
    }
}

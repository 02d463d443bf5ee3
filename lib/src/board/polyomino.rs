//! Pieces made of cells, their orientations and their placements.

use super::{Grid, Pos, Positions, Rect, Symmetry};
use std::{collections::BTreeSet, ops::Add};

/// The shape of a piece: a set of cells, moved so that it touches row 0 and column 0.
///
/// Two pieces are equal if one slides onto the other. The cells need not be connected. Methods
/// take time linear in the area of the piece's box unless they say otherwise.
///
/// ```
/// # use cpkit::board::Polyomino;
/// assert_eq!(Polyomino::from_text("### #..").orientations().len(), 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyomino {
    cells: Vec<Pos>,
    mask: Grid<bool>,
}

impl Polyomino {
    /// The shape of `cells`, wherever they lie.
    ///
    /// # Panics
    /// If there are none.
    ///
    /// ```
    /// # use cpkit::board::{Polyomino, Pos};
    /// assert_eq!(Polyomino::new(&[Pos::new(5, 5), Pos::new(5, 4)]), Polyomino::from_text("##"));
    /// ```
    #[track_caller]
    pub fn new(cells: &[Pos]) -> Self {
        let bounds = Rect::enclosing(cells.iter().copied()).expect("a piece needs a cell");
        let mut mask = Grid::filled(bounds.rows, bounds.cols, false);
        cells.iter().for_each(|&cell| mask[cell - bounds.top_left] = true);
        Self::from_tight_mask(mask)
    }

    /// The shape of the cells that are `true`.
    ///
    /// # Panics
    /// If there are none.
    ///
    /// ```
    /// # use cpkit::{board::Polyomino, io::Input};
    /// let sheet = Input::new("0 1\n0 1".as_bytes()).grid(2, 2);
    /// assert_eq!(Polyomino::from_grid(&sheet), Polyomino::from_text("# #"));
    /// ```
    #[track_caller]
    pub fn from_grid(sheet: &Grid<bool>) -> Self {
        Self::new(&true_cells(sheet))
    }

    /// The shape of the `#` characters in rows that are separated by blanks.
    ///
    /// # Panics
    /// If there are none, or the rows differ in length.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Polyomino::from_text("### .#.").cells().len(), 4);
    /// ```
    #[track_caller]
    pub fn from_text(text: &str) -> Self {
        Self::new(&Grid::from_text(text).find_all('#'))
    }

    /// Every connected piece of `size` cells, in every orientation. There are about 4^size / size.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Polyomino::all_fixed(4).count(), 19);
    /// ```
    pub fn all_fixed(size: usize) -> impl Iterator<Item = Self> {
        let mut pieces = BTreeSet::new();
        if size > 0 {
            pieces.insert(Self::new(&[Pos::ORIGIN]));
        }
        for _ in 1..size {
            for Self { cells, .. } in std::mem::take(&mut pieces) {
                for extra in cells.iter().flat_map(|cell| cell.around(Pos::SIDES)) {
                    if !cells.contains(&extra) {
                        pieces.insert(Self::new(&[&cells[..], &[extra]].concat()));
                    }
                }
            }
        }
        pieces.into_iter()
    }

    /// The cells in reading order. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Polyomino, Pos};
    /// assert_eq!(Polyomino::from_text(".# ##").cells()[0], Pos::new(0, 1));
    /// ```
    #[inline]
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// The cells covered when the top left of the piece's box is at `place`. O(1) for each.
    ///
    /// ```
    /// # use cpkit::board::{Polyomino, Pos};
    /// assert!(Polyomino::from_text("##").at(Pos::new(3, 3)).eq([Pos::new(3, 3), Pos::new(3, 4)]));
    /// ```
    #[inline]
    pub fn at(&self, place: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.cells.iter().map(move |&cell| place + cell)
    }

    /// The piece's box. O(1).
    ///
    /// ```
    /// assert_eq!(cpkit::board::Polyomino::from_text("### .#.").bounds().area(), 6);
    /// ```
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.mask.bounds()
    }

    /// The piece turned or mirrored.
    ///
    /// ```
    /// # use cpkit::board::{Polyomino, Symmetry};
    /// let turned = Polyomino::from_text("## #.").transformed(Symmetry::TurnRight);
    /// assert_eq!(turned, Polyomino::from_text("## .#"));
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::from_tight_mask(self.mask.transformed(symmetry))
    }

    /// The piece after 0, 1, 2 and 3 quarter turns clockwise, equal ones included.
    ///
    /// ```
    /// # use cpkit::board::Polyomino;
    /// assert_eq!(Polyomino::from_text("##").turns().nth(1), Some(Polyomino::from_text("# #")));
    /// ```
    pub fn turns(&self) -> impl Iterator<Item = Self> + '_ {
        Symmetry::TURNS.into_iter().map(|turn| self.transformed(turn))
    }

    /// The different pieces that turning and mirroring give, in sorted order. The first is thus
    /// the same for all of them, and can stand for the shape.
    ///
    /// ```
    /// # use cpkit::board::Polyomino;
    /// let [s, z] = [".## ##.", "##. .##"].map(Polyomino::from_text);
    /// assert_eq!(s.orientations(), z.orientations());
    /// ```
    pub fn orientations(&self) -> Vec<Self> {
        let mut pieces = Symmetry::ALL.map(|symmetry| self.transformed(symmetry)).to_vec();
        pieces.sort();
        pieces.dedup();
        pieces
    }

    /// The places, in reading order, where the piece lies wholly inside `area`. O(1) for each.
    ///
    /// ```
    /// # use cpkit::board::{Polyomino, Pos, Rect};
    /// assert_eq!(Polyomino::from_text("###").placements(Rect::new(Pos::ORIGIN, 2, 4)).count(), 4);
    /// ```
    pub fn placements(&self, area: Rect) -> Positions {
        self.places_in(area).positions()
    }

    /// The grid that holds, at each of the piece's placements on `grid`, the sum under it. The sums
    /// must fit in `T`. It takes O(cells * area of the grid) time.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Polyomino};
    /// let paper = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(Polyomino::from_text("##").sums_over(&paper).cells(), [3, 5, 9, 11]);
    /// ```
    pub fn sums_over<T: Copy + Add<Output = T>>(&self, grid: &Grid<T>) -> Grid<T> {
        let places = self.places_in(grid.bounds());
        Grid::from_fn(places.rows, places.cols, |place| self.sums_from::<T, 1>(grid, place)[0])
    }

    /// The largest of [`sums_over`](Self::sums_over), or `None` if the piece does not fit. It tries
    /// many places at once, so the narrower `T` is, the faster.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Polyomino};
    /// assert_eq!(Polyomino::from_text("##").max_sum_over(&Grid::from_rows([[1, 2, 3]])), Some(5));
    /// ```
    pub fn max_sum_over<T: Copy + Ord + Add<Output = T>>(&self, grid: &Grid<T>) -> Option<T> {
        const RUN: usize = 64;
        let places = self.places_in(grid.bounds());
        if places.rows == 0 || places.cols < RUN {
            return self.sums_over(grid).cells().iter().copied().max();
        }
        let mut best = self.sums_from::<T, RUN>(grid, Pos::ORIGIN);
        for row in 0..places.rows {
            for col in (0..places.cols).step_by(RUN) {
                // The last run of a row overlaps the one before it.
                let sums = self.sums_from::<T, RUN>(grid, Pos::at(row, col.min(places.cols - RUN)));
                for index in 0..RUN {
                    best[index] = best[index].max(sums[index]);
                }
            }
        }
        best.into_iter().max()
    }

    /// The sums at `place` and the places to the right of it.
    #[inline(always)]
    fn sums_from<T: Copy + Add<Output = T>, const N: usize>(
        &self,
        grid: &Grid<T>,
        place: Pos,
    ) -> [T; N] {
        let run = |cell: Pos| -> &[T; N] {
            let first = cell.row as usize * grid.cols() + cell.col as usize;
            grid.cells()[first..first + N].try_into().expect("the run has N cells")
        };
        let mut sums = *run(place + self.cells[0]);
        for &cell in &self.cells[1..] {
            let values = run(place + cell);
            for index in 0..N {
                sums[index] = sums[index] + values[index];
            }
        }
        sums
    }

    pub(super) fn places_in(&self, area: Rect) -> Rect {
        let rows = (area.rows + 1).saturating_sub(self.mask.rows());
        Rect::new(area.top_left, rows, (area.cols + 1).saturating_sub(self.mask.cols()))
    }

    fn from_tight_mask(mask: Grid<bool>) -> Self {
        Self { cells: true_cells(&mask), mask }
    }
}

/// As `find_all(true)`, without a branch on each cell that the processor would guess wrong.
fn true_cells(mask: &Grid<bool>) -> Vec<Pos> {
    let (mut cells, mut count) = (vec![Pos::ORIGIN; mask.rows() * mask.cols()], 0);
    for (row, line) in mask.each_row().enumerate() {
        for (col, &covered) in line.iter().enumerate() {
            cells[count] = Pos::at(row, col);
            count += usize::from(covered);
        }
    }
    cells.truncate(count);
    cells
}

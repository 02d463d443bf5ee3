//! Flood fill and connected components.

use super::{Walk, rule::StepRule, spread::Marks};
use crate::board::Pos;
use std::borrow::Borrow;

impl<T, Open: Fn(&T) -> bool, Rule: StepRule, const N: usize> Walk<'_, T, Open, Rule, N> {
    /// The sources and all that they can reach, nearest first.
    ///
    /// ```
    /// let lab = cpkit::board::Grid::from_text("V.# .#.");
    /// assert_eq!(lab.walk(|&cell| cell == '.').flood(lab.find_all('V')).len(), 3);
    /// ```
    pub fn flood(&self, sources: impl IntoIterator<Item = impl Borrow<Pos>>) -> Vec<Pos> {
        let mut spread = self.start(sources);
        self.spread(&mut spread, 0, |_, _, _| Some(0));
        spread.cells()
    }

    /// The open cells in connected groups. They are numbered in the reading order of their first
    /// cells.
    ///
    /// If some steps go one way only, a group is what its first cell reaches of the cells left.
    ///
    /// ```
    /// let town = cpkit::board::Grid::from_text("##.# #..#");
    /// assert!(town.walk(|&cell| cell == '#').components().iter().map(<[_]>::len).eq([3, 2]));
    /// ```
    pub fn components(&self) -> Components {
        let (mut spread, mut starts) = (self.start(None::<Pos>), vec![0]);
        for pos in self.grid.positions() {
            if spread.is_fresh(pos) {
                let label = starts.len() - 1;
                spread.seed(pos, label as u32);
                self.spread(&mut spread, starts[label], |_, _, label| Some(label));
                starts.push(spread.queue.len());
            }
        }
        Components { cells: spread.cells(), labels: spread.marks, starts }
    }
}

/// The connected groups of a grid's cells, from [`Walk::components`].
///
/// It borrows nothing, so the grid may change while the groups are visited.
///
/// ```
/// let mut field = cpkit::board::Grid::from_text("RR.R");
/// let groups = field.walk(|&cell| cell == 'R').components();
/// for group in groups.iter().filter(|group| group.len() >= 2) {
///     field.fill(group, '.');
/// }
/// assert_eq!(field.joined(""), "...R");
/// ```
#[derive(Clone, Debug)]
pub struct Components {
    labels: Marks,
    /// Group `i` is `cells[starts[i]..starts[i + 1]]`.
    cells: Vec<Pos>,
    starts: Vec<usize>,
}

impl Components {
    #[cfg(cpkit_show)]
    pub(crate) fn bounds(&self) -> crate::board::Rect {
        self.labels.bounds()
    }

    /// The number of groups. O(1).
    ///
    /// ```
    /// let sea = cpkit::board::Grid::from_text("#.#");
    /// assert_eq!(sea.walk(|&cell| cell == '#').components().count(), 2);
    /// ```
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of the group that holds `pos`, if one does. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let islands = Grid::from_text("#.#").walk(|&cell| cell == '#').components();
    /// assert_eq!([0, 1, 2].map(|col| islands.label(Pos::new(0, col))), [Some(0), None, Some(1)]);
    /// ```
    #[inline]
    pub fn label(&self, pos: Pos) -> Option<usize> {
        self.labels.get(pos).map(|label| label as usize)
    }

    /// The cells of one group. They start with the first in reading order. O(1).
    ///
    /// # Panics
    /// If there is no such group.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let islands = Grid::from_text("#.#").walk(|&cell| cell == '#').components();
    /// assert_eq!(islands.group(1), [Pos::new(0, 2)]);
    /// ```
    #[inline]
    pub fn group(&self, label: usize) -> &[Pos] {
        &self.cells[self.starts[label]..self.starts[label + 1]]
    }

    /// The cells of each group in turn. O(1) for each group.
    ///
    /// ```
    /// let islands = cpkit::board::Grid::from_text("#.##").walk(|&cell| cell == '#').components();
    /// assert_eq!(islands.iter().map(|island| island.len()).max(), Some(2));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = &[Pos]> + '_ {
        (0..self.count()).map(|label| self.group(label))
    }
}

//! Flood fill and connected components in a box.

use super::Walk3;
use crate::board::{Grid3, Pos3};
use std::borrow::Borrow;

impl<T, Open: Fn(&T) -> bool, Rule: Fn(Pos3, Pos3) -> bool> Walk3<'_, T, Open, Rule> {
    /// The sources and every cell that can be reached from them, nearest first.
    ///
    /// ```
    /// let shaft = cpkit::board::Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
    /// assert_eq!(shaft.walk(|&cell| cell == '.').flood(shaft.find('S')).len(), 2);
    /// ```
    pub fn flood(&self, sources: impl IntoIterator<Item = impl Borrow<Pos3>>) -> Vec<Pos3> {
        let mut spread = self.start(sources);
        self.spread(&mut spread, 0, |_, _, _| Some(0));
        spread.queue
    }

    /// The open cells in connected groups, numbered in the order of their first cells.
    ///
    /// If some steps go one way only, a group is what its first cell reaches of the cells left.
    ///
    /// ```
    /// let rock = cpkit::board::Grid3::from_vec(2, 1, 2, vec![1, 0, 0, 1]);
    /// assert_eq!(rock.walk(|&ore| ore == 1).components().count(), 2);
    /// ```
    pub fn components(&self) -> Components3 {
        let (mut spread, mut starts) = (self.start(None::<Pos3>), vec![0]);
        for (offset, cell) in self.grid.cells().iter().enumerate() {
            if spread.marks.cells()[offset].is_none() && (self.open)(cell) {
                let label = starts.len() - 1;
                spread.seed(self.grid.position(offset), label as u32);
                self.spread(&mut spread, starts[label], |_, _, label| Some(label));
                starts.push(spread.queue.len());
            }
        }
        Components3 { labels: spread.marks, cells: spread.queue, starts }
    }
}

/// The connected groups of a box's cells, from [`Walk3::components`].
///
/// ```
/// let rock = cpkit::board::Grid3::filled(2, 2, 2, 1);
/// assert_eq!(rock.walk(|&ore| ore == 1).components().group(0).len(), 8);
/// ```
#[derive(Clone, Debug)]
pub struct Components3 {
    labels: Grid3<Option<u32>>,
    /// Group `i` is `cells[starts[i]..starts[i + 1]]`.
    cells: Vec<Pos3>,
    starts: Vec<usize>,
}

impl Components3 {
    #[cfg(cpkit_show)]
    pub(crate) fn grid(&self) -> &Grid3<Option<u32>> {
        &self.labels
    }

    /// The number of groups. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['.', '.', '#', '.']);
    /// let caves = shaft.walk(|&cell| cell == '.').components();
    /// assert_eq!(caves.count(), 2);
    /// ```
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of the group that holds `pos`, or `None` if it is in none. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['.', '.', '#', '.']);
    /// let caves = shaft.walk(|&cell| cell == '.').components();
    /// assert_eq!([2, 3].map(|layer| caves.label(Pos3::new(layer, 0, 0))), [None, Some(1)]);
    /// ```
    #[inline]
    pub fn label(&self, pos: Pos3) -> Option<usize> {
        self.labels.get(pos)?.map(|label| label as usize)
    }

    /// The cells of one group, starting with its least. O(1).
    ///
    /// # Panics
    /// If there is no such group.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['.', '.', '#', '.']);
    /// let caves = shaft.walk(|&cell| cell == '.').components();
    /// assert_eq!(caves.group(1), [Pos3::new(3, 0, 0)]);
    /// ```
    #[inline]
    pub fn group(&self, label: usize) -> &[Pos3] {
        &self.cells[self.starts[label]..self.starts[label + 1]]
    }

    /// The cells of each group in turn. O(1) for each group.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['.', '.', '#', '.']);
    /// let caves = shaft.walk(|&cell| cell == '.').components();
    /// assert!(caves.iter().map(|cave| cave.len()).eq([2, 1]));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = &[Pos3]> + '_ {
        (0..self.count()).map(|label| self.group(label))
    }
}

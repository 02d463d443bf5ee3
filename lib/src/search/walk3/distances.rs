//! Breadth-first search in a box.

use super::Walk3;
use crate::{
    board::{Grid3, Pos3},
    search::frontier::trace,
};
use std::{borrow::Borrow, ops::Index};

impl<T, Open: Fn(&T) -> bool, Rule: Fn(Pos3, Pos3) -> bool> Walk3<'_, T, Open, Rule> {
    /// The fewest steps from any of `sources` to each cell.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let steps = Grid3::filled(2, 3, 4, ()).walk(|_| true).distances([Pos3::default()]);
    /// assert_eq!(steps[Pos3::new(1, 2, 3)], 6);
    /// ```
    pub fn distances(&self, sources: impl IntoIterator<Item = impl Borrow<Pos3>>) -> Distances3 {
        let mut spread = self.start(sources);
        self.spread(&mut spread, 0, |_, _, distance| Some(distance + 1));
        let max = spread.queue.last().and_then(|&pos| spread.marks[pos]);
        Distances3 { steps: spread.marks, reached: spread.queue.len(), max }
    }

    /// The nearest position that `is_goal`, and the steps to it. Of equally near ones it takes the
    /// least. A source can be the goal.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let air = Grid3::filled(3, 3, 3, ());
    /// let way_out = air.walk(|_| true).nearest([Pos3::new(1, 1, 1)], |pos| pos.row != 1);
    /// assert_eq!(way_out, Some((Pos3::new(1, 0, 1), 1)));
    /// ```
    pub fn nearest(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos3>>,
        mut is_goal: impl FnMut(Pos3) -> bool,
    ) -> Option<(Pos3, u32)> {
        let mut nearest: Option<(Pos3, u32)> = None;
        self.spread(&mut self.start(sources), 0, |_, pos, distance| {
            match nearest {
                Some((_, least)) if least < distance => return None,
                Some((first, _)) if first < pos => {}
                _ if is_goal(pos) => nearest = Some((pos, distance)),
                _ => {}
            }
            Some(distance + 1)
        });
        nearest
    }

    /// A shortest path with both its ends. Of equal ones it takes that whose steps come first in
    /// the walk's order, which is that of `Face::ALL` unless [`by`](Self::by) gives another.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let (from, to) = (Pos3::new(0, 0, 0), Pos3::new(1, 0, 1));
    /// let path = Grid3::filled(2, 1, 2, ()).walk(|_| true).path(from, to);
    /// assert_eq!(path, Some(vec![from, Pos3::new(1, 0, 0), to]));
    /// ```
    pub fn path(&self, from: Pos3, to: Pos3) -> Option<Vec<Pos3>> {
        // Each cell is marked with the place in the queue of the cell that found it.
        let mut spread = self.start([from]);
        self.spread(&mut spread, 0, |place, pos, _| (pos != to).then_some(place as u32));
        spread.marks.get(to)?.as_ref()?;
        Some(trace(to, |pos| spread.marks[pos].map_or(pos, |place| spread.queue[place as usize])))
    }
}

/// The fewest steps to each cell of a box, from [`Walk3::distances`].
///
/// # Panics
/// `distances[pos]` panics if `pos` was not reached; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Grid3, Pos3};
/// let shaft = Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
/// let steps = shaft.walk(|&cell| cell == '.').distances(shaft.find('S'));
/// assert_eq!(steps[Pos3::new(1, 0, 0)], 1);
/// ```
#[derive(Clone, Debug)]
pub struct Distances3 {
    steps: Grid3<Option<u32>>,
    reached: usize,
    max: Option<u32>,
}

impl Distances3 {
    #[cfg(cpkit_show)]
    pub(crate) fn grid(&self) -> &Grid3<Option<u32>> {
        &self.steps
    }

    /// The distance of `pos`, or `None` if it was not reached or is outside the box. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
    /// let steps = shaft.walk(|&cell| cell == '.').distances(shaft.find('S'));
    /// assert_eq!(steps.get(Pos3::new(3, 0, 0)), None);
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos3) -> Option<u32> {
        *self.steps.get(pos)?
    }

    /// The number of cells reached, sources included. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
    /// let steps = shaft.walk(|&cell| cell == '.').distances(shaft.find('S'));
    /// assert_eq!(steps.reached(), 2);
    /// ```
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The distance of the farthest cell reached, or `None` if there was no source. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
    /// let steps = shaft.walk(|&cell| cell == '.').distances(shaft.find('S'));
    /// assert_eq!(steps.max(), Some(1));
    /// ```
    pub fn max(&self) -> Option<u32> {
        self.max
    }

    /// Each cell reached with its distance, layer by layer in reading order. O(volume).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let shaft = Grid3::from_vec(4, 1, 1, vec!['S', '.', '#', '.']);
    /// let steps = shaft.walk(|&cell| cell == '.').distances(shaft.find('S'));
    /// assert_eq!(steps.iter().last(), Some((Pos3::new(1, 0, 0), 1)));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Pos3, u32)> + '_ {
        let cells = self.steps.cells().iter().enumerate();
        cells.filter_map(|(offset, steps)| steps.map(|steps| (self.steps.position(offset), steps)))
    }
}

impl Index<Pos3> for Distances3 {
    type Output = u32;

    fn index(&self, pos: Pos3) -> &u32 {
        match self.steps.get(pos) {
            Some(Some(distance)) => distance,
            _ => panic!("{pos:?} was not reached"),
        }
    }
}

impl<P: Borrow<Pos3>> Index<&P> for Distances3 {
    type Output = u32;

    fn index(&self, pos: &P) -> &u32 {
        &self[*pos.borrow()]
    }
}

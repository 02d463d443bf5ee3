//! Breadth-first search on a grid.

use super::{Walk, rule::StepRule, spread::Marks};
use crate::{
    board::{Grid, Pos},
    search::frontier::trace,
};
use std::{borrow::Borrow, ops::Index};

impl<T, Open: Fn(&T) -> bool, Rule: StepRule, const N: usize> Walk<'_, T, Open, Rule, N> {
    /// The fewest steps from any of `sources` to each cell.
    ///
    /// ```
    /// let field = cpkit::board::Grid::from_text("F...F#.");
    /// let burns = field.walk(|&cell| cell == '.').distances(field.find_all('F'));
    /// assert_eq!(burns.to_grid(-1).cells(), [0, 1, 2, 1, 0, -1, -1]);
    /// ```
    pub fn distances(&self, sources: impl IntoIterator<Item = impl Borrow<Pos>>) -> Distances {
        let mut spread = self.start(sources);
        self.spread(&mut spread, 0, |_, _, distance| Some(distance + 1));
        let max = spread.queue.last().map(|&slot| spread.marks.of(slot));
        Distances { steps: spread.marks, reached: spread.queue.len(), max }
    }

    /// The nearest position that `is_goal`, and the steps to it. Of equally near ones it takes the
    /// first in reading order. A source can be the goal.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let sea = Grid::from_text("..S.f .f...");
    /// let meal = sea.walk(|_| true).nearest(sea.find('S'), |pos| sea[pos] == 'f');
    /// assert_eq!(meal, Some((Pos::new(0, 4), 2)));
    /// ```
    pub fn nearest(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<(Pos, u32)> {
        let mut nearest: Option<(Pos, u32)> = None;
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
    /// the walk's order, which is up, right, down, left unless [`by`](Self::by) gives another.
    ///
    /// ```
    /// # use cpkit::board::{Direction::*, Grid, Pos};
    /// let room = Grid::from_text("ab cd");
    /// let path = room.walk(|_| true).by([Down, Right]).path(Pos::ORIGIN, Pos::new(1, 1));
    /// assert_eq!(room.read_along(&path.unwrap()), ['a', 'c', 'd']);
    /// ```
    pub fn path(&self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        // Each cell is marked with the place in the queue of the cell that found it.
        let mut spread = self.start([from]);
        self.spread(&mut spread, 0, |place, pos, _| (pos != to).then_some(place as u32));
        let finder = |place: u32| spread.marks.pos(spread.queue[place as usize]);
        spread.marks.get(to)?;
        Some(trace(to, |pos| spread.marks.get(pos).map_or(pos, finder)))
    }
}

/// The fewest steps to each cell of a grid, from [`Walk::distances`].
///
/// # Panics
/// `distances[pos]` panics if `pos` was not reached; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Grid, Pos};
/// let steps = Grid::from_text("..#.").walk(|&cell| cell == '.').distances([Pos::ORIGIN]);
/// assert_eq!((steps[Pos::new(0, 1)], steps.reached(), steps.max()), (1, 2, Some(1)));
/// ```
#[derive(Clone, Debug)]
pub struct Distances {
    steps: Marks,
    reached: usize,
    max: Option<u32>,
}

impl Distances {
    #[cfg(cpkit_show)]
    pub(crate) fn bounds(&self) -> crate::board::Rect {
        self.steps.bounds()
    }

    /// The distance of `pos`, if it was reached. A cell outside the grid never is. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let steps = Grid::from_text(".#.").walk(|&cell| cell == '.').distances([Pos::ORIGIN]);
    /// assert_eq!((steps.get(Pos::ORIGIN), steps.get(Pos::new(0, 2))), (Some(0), None));
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.steps.get(pos)
    }

    /// The number of cells reached, sources included. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(2, 3, 0).walk(|_| true).distances([Pos::ORIGIN]).reached(), 6);
    /// ```
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The distance of the farthest cell reached. It is `None` if there was no source. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(2, 3, 0).walk(|_| true).distances([Pos::ORIGIN]).max(), Some(3));
    /// ```
    pub fn max(&self) -> Option<u32> {
        self.max
    }

    /// Each cell reached with its distance, in reading order. O(area).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let steps = Grid::filled(2, 2, 0).walk(|_| true).distances([Pos::ORIGIN]);
    /// assert_eq!(steps.iter().filter(|&(_, distance)| distance == 1).count(), 2);
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u32)> + '_ {
        self.steps.bounds().positions().filter_map(|pos| Some((pos, self.get(pos)?)))
    }

    /// The distances as a grid, with `unreached` where there is none. O(area).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let steps = Grid::from_text("..#").walk(|&cell| cell == '.').distances([Pos::ORIGIN]);
    /// assert_eq!(steps.to_grid(-1).to_string(), "0 1 -1");
    /// ```
    pub fn to_grid(&self, unreached: i64) -> Grid<i64> {
        let bounds = self.steps.bounds();
        Grid::from_fn(bounds.rows, bounds.cols, |pos| self.get(pos).map_or(unreached, i64::from))
    }
}

impl Index<Pos> for Distances {
    type Output = u32;

    fn index(&self, pos: Pos) -> &u32 {
        assert!(self.get(pos).is_some(), "{pos:?} was not reached");
        self.steps.at(pos)
    }
}

impl<P: Borrow<Pos>> Index<&P> for Distances {
    type Output = u32;

    fn index(&self, pos: &P) -> &u32 {
        &self[*pos.borrow()]
    }
}

//! Dijkstra's search, 0-1 search and bottleneck paths in a box.

use super::Walk3;
use crate::{
    board::{Grid3, Pos3},
    search::frontier::{Frontier, trace},
};
use std::{borrow::Borrow, ops::Index};

impl<T, Open: Fn(&T) -> bool, Rule: Fn(Pos3, Pos3) -> bool> Walk3<'_, T, Open, Rule> {
    /// The least cost from any of `sources` to each cell, where a step costs `price(from, to)`.
    /// It takes O(volume * steps * log volume) time. Paths that cost `u64::MAX` or more are left
    /// out.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let rock = Grid3::from_vec(2, 1, 2, vec![0, 9, 2, 3]);
    /// let work = rock.walk(|_| true).dijkstra([Pos3::default()], |_, to| rock[to]);
    /// assert_eq!(work[Pos3::new(1, 0, 1)], 5);
    /// ```
    pub fn dijkstra(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos3>>,
        price: impl FnMut(Pos3, Pos3) -> u64,
    ) -> Costs3 {
        self.cheapest(sources, price, u64::saturating_add, Frontier::any_cost())
    }

    /// [`dijkstra`](Self::dijkstra) where a path costs as much as its worst step.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let rock = Grid3::from_vec(2, 1, 2, vec![0, 9, 2, 3]);
    /// let hardest = rock.walk(|_| true).bottleneck([Pos3::default()], |_, to| rock[to]);
    /// assert_eq!(hardest[Pos3::new(1, 0, 1)], 3);
    /// ```
    pub fn bottleneck(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos3>>,
        price: impl FnMut(Pos3, Pos3) -> u64,
    ) -> Costs3 {
        self.cheapest(sources, price, u64::max, Frontier::any_cost())
    }

    /// The fewest steps that are `costly(from, to)` on the way from any of `sources` to each cell.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let rock = Grid3::from_vec(2, 1, 2, vec![0, 9, 2, 3]);
    /// let blasts = rock.walk(|_| true).zero_one_bfs([Pos3::default()], |_, to| rock[to] > 2);
    /// assert_eq!(blasts[Pos3::new(1, 0, 1)], 1);
    /// ```
    pub fn zero_one_bfs(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos3>>,
        mut costly: impl FnMut(Pos3, Pos3) -> bool,
    ) -> Costs3 {
        let price = |from, to| costly(from, to).into();
        self.cheapest(sources, price, u64::saturating_add, Frontier::zero_or_one())
    }

    /// A path that costs `cost` and takes one more step costs `extend(cost, price)`.
    fn cheapest(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos3>>,
        mut price: impl FnMut(Pos3, Pos3) -> u64,
        extend: impl Fn(u64, u64) -> u64,
        mut frontier: Frontier,
    ) -> Costs3 {
        let mut costs = self.grid.filled_alike(u64::MAX);
        let mut previous = self.grid.filled_alike(Pos3::default());
        for source in sources.into_iter().map(|source| *source.borrow()) {
            (costs[source], previous[source]) = (0, source);
            frontier.push(costs.offset_inside(source), 0, 0);
        }
        while let Some((cost, node)) = frontier.pop() {
            if cost > costs.cells()[node] {
                continue;
            }
            let from = costs.position(node);
            for to in self.targets(from) {
                if costs[to] > cost && self.allows(from, to) {
                    let total = extend(cost, price(from, to));
                    if total < costs[to] {
                        (costs[to], previous[to]) = (total, from);
                        frontier.push(costs.offset_inside(to), total, total - cost);
                    }
                }
            }
        }
        Costs3 { costs, previous }
    }
}

/// The cheapest way to each cell of a box.
///
/// [`Walk3::dijkstra`], [`Walk3::zero_one_bfs`] and [`Walk3::bottleneck`] make it.
///
/// # Panics
/// `costs[pos]` panics if `pos` was not reached; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Grid3, Pos3};
/// let costs = Grid3::filled(2, 2, 2, ()).walk(|_| true).dijkstra([Pos3::default()], |_, _| 10);
/// assert_eq!(costs[Pos3::new(1, 1, 1)], 30);
/// ```
#[derive(Clone, Debug)]
pub struct Costs3 {
    costs: Grid3<u64>,
    previous: Grid3<Pos3>,
}

impl Costs3 {
    #[cfg(cpkit_show)]
    pub(crate) fn grid(&self) -> &Grid3<u64> {
        &self.costs
    }

    /// The cost of `pos`, or `None` if it was not reached or is outside the box. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let rock = Grid3::from_vec(2, 1, 2, vec![0, 9, 2, 3]);
    /// let work = rock.walk(|_| true).dijkstra([Pos3::default()], |_, to| rock[to]);
    /// assert_eq!([1, 2].map(|col| work.get(Pos3::new(0, 0, col))), [Some(9), None]);
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos3) -> Option<u64> {
        self.costs.get(pos).copied().filter(|&cost| cost != u64::MAX)
    }

    /// A cheapest path from a source to `pos`, with both its ends, in time linear in its length.
    ///
    /// ```
    /// # use cpkit::board::{Grid3, Pos3};
    /// let rock = Grid3::from_vec(2, 1, 2, vec![0, 9, 2, 3]);
    /// let work = rock.walk(|_| true).dijkstra([Pos3::default()], |_, to| rock[to]);
    /// assert_eq!(work.path_to(Pos3::new(1, 0, 1)).unwrap()[1], Pos3::new(1, 0, 0));
    /// ```
    pub fn path_to(&self, pos: Pos3) -> Option<Vec<Pos3>> {
        self.get(pos).map(|_| trace(pos, |pos| self.previous[pos]))
    }
}

impl Index<Pos3> for Costs3 {
    type Output = u64;

    fn index(&self, pos: Pos3) -> &u64 {
        assert!(self.get(pos).is_some(), "{pos:?} was not reached");
        &self.costs[pos]
    }
}

impl<P: Borrow<Pos3>> Index<&P> for Costs3 {
    type Output = u64;

    fn index(&self, pos: &P) -> &u64 {
        &self[*pos.borrow()]
    }
}

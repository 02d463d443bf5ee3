//! Dijkstra's search, 0-1 search and bottleneck paths on a grid.

use super::{Walk, rule::StepRule};
use crate::{
    board::{Grid, Pos},
    search::frontier::{Frontier, trace},
};
use std::{borrow::Borrow, ops::Index};

impl<T, Open: Fn(&T) -> bool, Rule: StepRule, const N: usize> Walk<'_, T, Open, Rule, N> {
    /// The least cost from `sources` to each cell, at `price(from, to)` a step.
    /// It takes O(area * steps * log area) time. Paths that cost `u64::MAX` or more are left out.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let cave = Grid::from_rows([[0, 9], [2, 3]]);
    /// let losses = cave.walk(|_| true).dijkstra([Pos::ORIGIN], |_, to| cave[to]);
    /// assert_eq!(losses.get(Pos::new(1, 1)), Some(5));
    /// ```
    pub fn dijkstra(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        price: impl FnMut(Pos, Pos) -> u64,
    ) -> Costs {
        self.cheapest(sources, price, u64::saturating_add, Frontier::any_cost())
    }

    /// [`dijkstra`](Self::dijkstra) where a path costs as much as its worst step. A source takes
    /// no step, so its own cell does not count.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let hills = Grid::from_rows([[0, 6], [5, 4], [9, 5]]);
    /// let highest = hills.walk(|_| true).bottleneck([Pos::ORIGIN], |_, to| hills[to]);
    /// assert_eq!(highest[Pos::new(2, 1)], 5);
    /// ```
    pub fn bottleneck(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        price: impl FnMut(Pos, Pos) -> u64,
    ) -> Costs {
        self.cheapest(sources, price, u64::max, Frontier::any_cost())
    }

    /// The fewest `costly(from, to)` steps from `sources` to each cell.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let maze = Grid::from_text(".#. ##.");
    /// let walls_broken = maze.walk(|_| true).zero_one_bfs([Pos::ORIGIN], |_, to| maze[to] == '#');
    /// assert_eq!(walls_broken.get(Pos::new(1, 2)), Some(1));
    /// ```
    pub fn zero_one_bfs(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut costly: impl FnMut(Pos, Pos) -> bool,
    ) -> Costs {
        let price = |from, to| costly(from, to).into();
        self.cheapest(sources, price, u64::saturating_add, Frontier::zero_or_one())
    }

    /// A path that costs `cost` and takes one more step costs `extend(cost, price)`.
    fn cheapest(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut price: impl FnMut(Pos, Pos) -> u64,
        extend: impl Fn(u64, u64) -> u64,
        mut frontier: Frontier,
    ) -> Costs {
        let cols = self.grid.cols();
        let number = |pos: Pos| pos.row as usize * cols + pos.col as usize;
        let mut routes = self.grid.map(|_| Route { cost: u64::MAX, previous: Pos::ORIGIN });
        for source in sources.into_iter().map(|source| *source.borrow()) {
            routes[source] = Route { cost: 0, previous: source };
            frontier.push(number(source), 0, 0);
        }
        while let Some((cost, node)) = frontier.pop() {
            if cost > routes.cells()[node].cost {
                continue;
            }
            let from = Pos::at(node / cols, node % cols);
            for to in self.targets(from) {
                if routes[to].cost > cost
                    && (self.open)(&self.grid[to])
                    && self.rule.allows(from, to)
                {
                    let total = extend(cost, price(from, to));
                    if total < routes[to].cost {
                        routes[to] = Route { cost: total, previous: from };
                        frontier.push(number(to), total, total - cost);
                    }
                }
            }
        }
        Costs { routes }
    }

    /// The cells one step from `from`, whether they are open or not.
    #[inline]
    fn targets(&self, from: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.steps.iter().filter_map(move |&step| match self.grid.step(from, step) {
            None if self.wraps => Some(self.grid.wrap(from + step)),
            target => target,
        })
    }
}

#[derive(Clone, Debug)]
struct Route {
    cost: u64,
    previous: Pos,
}

/// The cheapest way to each cell of a grid.
///
/// [`Walk::dijkstra`], [`Walk::zero_one_bfs`] and [`Walk::bottleneck`] make it.
///
/// # Panics
/// `costs[pos]` panics if `pos` was not reached; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Grid, Pos};
/// let costs = Grid::filled(2, 2, ()).walk(|_| true).dijkstra([Pos::ORIGIN], |_, _| 10);
/// assert_eq!(costs[Pos::new(1, 1)], 20);
/// ```
#[derive(Clone, Debug)]
pub struct Costs {
    routes: Grid<Route>,
}

impl Costs {
    #[cfg(cpkit_show)]
    pub(crate) fn bounds(&self) -> crate::board::Rect {
        self.routes.bounds()
    }

    /// The cost of `pos`, if it was reached. A cell outside the grid never is. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let costs = Grid::from_text(".#").walk(|&c| c == '.').dijkstra([Pos::ORIGIN], |_, _| 1);
    /// assert_eq!((costs.get(Pos::ORIGIN), costs.get(Pos::new(0, 1))), (Some(0), None));
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u64> {
        self.routes.get(pos).map(|route| route.cost).filter(|&cost| cost != u64::MAX)
    }

    /// A cheapest path from a source to `pos`, with both its ends. It takes time linear in its
    /// length.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let cave = Grid::from_rows([[0, 9], [2, 3]]);
    /// let losses = cave.walk(|_| true).dijkstra([Pos::ORIGIN], |_, to| cave[to]);
    /// assert_eq!(cave.read_along(&losses.path_to(Pos::new(1, 1)).unwrap()), [0, 2, 3]);
    /// ```
    pub fn path_to(&self, pos: Pos) -> Option<Vec<Pos>> {
        self.get(pos).map(|_| trace(pos, |pos| self.routes[pos].previous))
    }
}

impl Index<Pos> for Costs {
    type Output = u64;

    fn index(&self, pos: Pos) -> &u64 {
        assert!(self.get(pos).is_some(), "{pos:?} was not reached");
        &self.routes[pos].cost
    }
}

impl<P: Borrow<Pos>> Index<&P> for Costs {
    type Output = u64;

    fn index(&self, pos: &P) -> &u64 {
        &self[*pos.borrow()]
    }
}

//! The breadth-first step that distances, paths, floods and components are made of.
//!
//! It works on one mark for each cell, inside a closed frame as wide as the longest step. A step is
//! then one addition and one comparison, with no coordinate to check.

use super::{Walk, rule::StepRule};
use crate::board::{Pos, Rect};
use std::{borrow::Borrow, mem::replace, num::NonZeroU32};

const FRESH: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;

/// A number for each cell that a search has reached.
#[derive(Clone, Debug)]
pub(super) struct Marks {
    slots: Vec<u32>,
    layout: Layout,
}

impl Marks {
    #[inline]
    pub(super) fn get(&self, pos: Pos) -> Option<u32> {
        let mark = self.bounds().contains(pos).then(|| self.of(self.layout.slot(pos)));
        mark.filter(|&mark| mark < CLOSED)
    }

    /// The mark of a cell that is inside the grid.
    pub(super) fn at(&self, pos: Pos) -> &u32 {
        &self.slots[self.layout.slot(pos) as usize]
    }

    #[inline]
    pub(super) fn of(&self, slot: u32) -> u32 {
        self.slots[slot as usize]
    }

    #[inline]
    pub(super) fn pos(&self, slot: u32) -> Pos {
        self.layout.pos(slot)
    }

    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        self.layout.bounds
    }
}

/// Where each cell's mark is. Rows follow each other with the frame between them.
#[derive(Clone, Copy, Debug)]
struct Layout {
    bounds: Rect,
    origin: u32,
    stride: NonZeroU32,
}

impl Layout {
    /// How far a step moves in the marks; one that goes backwards wraps round.
    #[inline]
    fn shift(self, step: Pos) -> u32 {
        (step.row as u32).wrapping_mul(self.stride.get()).wrapping_add(step.col as u32)
    }

    #[inline]
    fn slot(self, pos: Pos) -> u32 {
        self.origin + self.shift(pos)
    }

    #[inline]
    fn pos(self, slot: u32) -> Pos {
        let offset = slot.wrapping_sub(self.origin);
        Pos::new((offset / self.stride) as i32, (offset % self.stride) as i32)
    }
}

/// A search in progress.
pub(super) struct Spread<const N: usize> {
    pub(super) marks: Marks,
    /// The slots of the cells reached, in the order of discovery.
    pub(super) queue: Vec<u32>,
    shifts: [u32; N],
}

impl<const N: usize> Spread<N> {
    #[inline]
    pub(super) fn is_fresh(&self, pos: Pos) -> bool {
        self.marks.of(self.marks.layout.slot(pos)) == FRESH
    }

    /// Adds a cell, open or not, unless it has been reached.
    #[inline]
    pub(super) fn seed(&mut self, pos: Pos, mark: u32) {
        assert!(self.marks.bounds().contains(pos), "the source {pos:?} is outside the grid");
        let slot = self.marks.layout.slot(pos);
        if replace(&mut self.marks.slots[slot as usize], mark) >= CLOSED {
            self.queue.push(slot);
        }
    }

    pub(super) fn cells(&self) -> Vec<Pos> {
        self.queue.iter().map(|&slot| self.marks.pos(slot)).collect()
    }
}

impl<T, Open: Fn(&T) -> bool, Rule: StepRule, const N: usize> Walk<'_, T, Open, Rule, N> {
    /// The search that has reached only `sources`, and marked them 0.
    pub(super) fn start(&self, sources: impl IntoIterator<Item = impl Borrow<Pos>>) -> Spread<N> {
        let bounds @ Rect { rows, cols, .. } = self.grid.bounds();
        let size =
            |step: &Pos| (step.row.unsigned_abs() as usize, step.col.unsigned_abs() as usize);
        // A step as long as the grid never lands on it, and must not widen the frame.
        let usable =
            |step| if size(&step).0 < rows && size(&step).1 < cols { step } else { Pos::ORIGIN };
        let steps = self.steps.map(usable);
        let (tall, wide) = steps
            .iter()
            .map(size)
            .fold((0, 1), |most, step| (step.0.max(most.0), step.1.max(most.1)));

        let stride = cols + wide;
        let origin = tall * stride + wide;
        let length = 2 * origin + rows * stride;
        assert!(length < CLOSED as usize, "the grid is too large to search");
        let mut slots = Vec::with_capacity(length);
        for (row, cells) in self.grid.each_row().enumerate() {
            slots.resize(origin + row * stride, CLOSED);
            slots.extend(cells.iter().map(|cell| if (self.open)(cell) { FRESH } else { CLOSED }));
        }
        slots.resize(length, CLOSED);

        let stride = NonZeroU32::new(stride as u32).expect("the frame is at least 1 wide");
        let layout = Layout { bounds, origin: origin as u32, stride };
        let (marks, queue) = (Marks { slots, layout }, Vec::with_capacity(rows * cols));
        let mut spread = Spread { marks, queue, shifts: steps.map(|step| layout.shift(step)) };
        sources.into_iter().for_each(|source| spread.seed(*source.borrow(), 0));
        spread
    }

    /// Takes the cells of the queue in turn from its place `head` on, until there are no more or
    /// `visit(place, pos, mark)` gives `None`. Otherwise it gives the mark for the fresh cells one
    /// step on, which join the queue.
    #[inline(always)]
    pub(super) fn spread(
        &self,
        spread: &mut Spread<N>,
        mut head: usize,
        mut visit: impl FnMut(usize, Pos, u32) -> Option<u32>,
    ) {
        let (slots, layout, shifts) =
            (&mut spread.marks.slots[..], spread.marks.layout, spread.shifts);
        let mut queue = std::mem::take(&mut spread.queue);
        while let Some(&slot) = queue.get(head) {
            // Where no closure looks at positions, the compiler leaves out their divisions.
            let from = layout.pos(slot);
            let Some(mark) = visit(head, from, slots[slot as usize]) else { break };
            head += 1;
            let mut enter = |next: u32, to: Pos| {
                if slots[next as usize] == FRESH && self.rule.allows(from, to) {
                    slots[next as usize] = mark;
                    queue.push(next);
                }
            };
            if self.wraps {
                let targets = self.steps.iter().map(|&step| layout.bounds.wrap(from + step));
                targets.for_each(|to| enter(layout.slot(to), to));
            } else {
                (0..N)
                    .for_each(|way| enter(slot.wrapping_add(shifts[way]), from + self.steps[way]));
            }
        }
        spread.queue = queue;
    }
}

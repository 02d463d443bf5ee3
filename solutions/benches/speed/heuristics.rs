//! The searches of Harvest, on the library and as loops written by hand for that problem. Each
//! pair draws the same numbers and breaks ties alike, so it must give the same answer.

#[path = "../../src/bin/harvest.rs"]
#[allow(dead_code)]
mod harvest;

use crate::programs::medians;
use cpkit::prelude::*;
use std::{cmp::Reverse, hint::black_box, time::Instant};

const SIDE: usize = 30;
const MOVES: usize = 225;
const WIDTH: usize = 500;
const SPRINKLERS: usize = 16;
const STEPS: u64 = 500_000;

/// The milliseconds that `ours` and `by_hand` take.
fn times<T: PartialEq>(ours: impl Fn() -> T, by_hand: impl Fn() -> T) -> [f64; 2] {
    assert!(ours() == by_hand(), "the answers differ");
    medians(|index| {
        let start = Instant::now();
        black_box(if index == 0 { ours() } else { by_hand() });
        start.elapsed()
    })
}

fn field(seed: u64) -> Grid<u8> {
    let mut rng = Rng::new(seed);
    Grid::from_fn(SIDE, SIDE, |_| if rng.chance(0.4) { rng.between(1, 9) } else { 0 })
}

pub fn beam_times(seed: u64) -> [f64; 2] {
    let field = field(seed);
    let ours = || harvest::drive(black_box(&field), MOVES, WIDTH, Deadline::seconds(3600.0));
    times(ours, || drive(black_box(field.cells())))
}

pub fn annealing_times(seed: u64) -> [f64; 2] {
    let field = field(seed);
    let ours = || harvest::water(black_box(&field), SPRINKLERS, Deadline::steps(STEPS));
    times(ours, || water(black_box(&field)))
}

/// The deadline in a tight loop, which tries random places for one sprinkler. By hand, the clock is
/// read at every 128th try.
pub fn deadline_times(seed: u64) -> [f64; 2] {
    let framed = field(seed).padded(harvest::REACH, 0);
    let ours = || {
        let mut deadline = Deadline::seconds(black_box(3600.0));
        best_place(&framed, move |_| deadline.passed())
    };
    times(ours, || {
        let (start, limit) = (Instant::now(), black_box(3600.0));
        best_place(&framed, move |step| step % 128 == 0 && start.elapsed().as_secs_f64() > limit)
    })
}

/// The most that one sprinkler waters, in two million tries or until it `is_late`.
#[inline(never)]
fn best_place(framed: &Grid<u8>, mut is_late: impl FnMut(u32) -> bool) -> u32 {
    let centre = Pos::at(harvest::REACH, harvest::REACH);
    let near = Vec::from_iter(centre.diamond(harvest::REACH).map(|pos| framed.index_of(pos)));
    let (mut rng, mut best) = (Rng::new(1), 0);
    for step in 0..2_000_000 {
        if is_late(step) {
            break;
        }
        let cells = &framed.cells()[rng.below(SIDE) * framed.cols() + rng.below(SIDE)..];
        best = best.max(near.iter().map(|&offset| u32::from(cells[offset])).sum());
    }
    best
}

#[derive(Clone, Copy)]
struct Tractor {
    row: usize,
    col: usize,
    visited: [u32; 32],
    picked: u32,
    hash: u64,
}

/// A move, with all that is needed to rank it and to play it.
#[derive(Clone, Copy)]
struct Candidate {
    picked: u32,
    parent: u16,
    way: u8,
    row: u8,
    col: u8,
    hash: u64,
}

#[inline(never)]
fn drive(field: &[u8]) -> Vec<Direction> {
    let mut rng = Rng::new(1);
    let keys = Vec::from_iter(field.iter().map(|&crop| if crop == 0 { 0 } else { rng.next_u64() }));
    let mut start =
        Tractor { row: 0, col: 0, visited: [0; 32], picked: field[0].into(), hash: keys[0] };
    start.visited[0] = 1;
    let (mut tractors, mut next, mut candidates) = (vec![start], Vec::new(), Vec::new());
    let (mut seen, mut links) = (FastSet::default(), vec![[(0, 0); WIDTH]; MOVES]);
    for links in &mut links {
        for (parent, tractor) in (0..).zip(&tractors) {
            for (way, (down, right)) in (0..).zip([(!0, 0), (0, 1), (1, 0), (0, !0)]) {
                let (row, col) = (tractor.row.wrapping_add(down), tractor.col.wrapping_add(right));
                if row < SIDE && col < SIDE {
                    let (mut picked, mut hash) = (tractor.picked, tractor.hash);
                    if tractor.visited[row] >> col & 1 == 0 {
                        picked += u32::from(field[row * SIDE + col]);
                        hash ^= keys[row * SIDE + col];
                    }
                    let (row, col) = (row as u8, col as u8);
                    candidates.push(Candidate { picked, parent, way, row, col, hash });
                }
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.picked));
        for Candidate { picked, parent, way, row, col, hash } in candidates.drain(..) {
            let (row, col) = (usize::from(row), usize::from(col));
            if seen.insert(hash ^ (row * SIDE + col) as u64) {
                let mut visited = tractors[usize::from(parent)].visited;
                visited[row] |= 1 << col;
                links[next.len()] = (parent, way);
                next.push(Tractor { row, col, visited, picked, hash });
                if next.len() == WIDTH {
                    break;
                }
            }
        }
        std::mem::swap(&mut tractors, &mut next);
        next.clear();
        seen.clear();
    }
    let (mut place, mut route) = (0, vec![Direction::Up; MOVES]);
    for (direction, links) in route.iter_mut().zip(&links).rev() {
        let (parent, way) = links[place];
        (place, *direction) = (parent.into(), Direction::ALL[usize::from(way)]);
    }
    route
}

#[inline(never)]
fn water(crops: &Grid<u8>) -> Vec<Pos> {
    let places = crops.find_where(|&crop| crop > 0);
    let watered = Vec::from_iter(places.iter().map(|centre| {
        let near = centre.diamond(harvest::REACH).filter(|&pos| crops.get(pos) > Some(&0));
        Vec::from_iter(near.map(|pos| (crops.index_of(pos), i32::from(crops[pos]))))
    }));
    let mut wet = [0; SIDE * SIDE];
    let mut switch = |place: usize, change: i32| {
        let mut gain = 0;
        for &(cell, crop) in &watered[place] {
            gain += crop * (i32::from(wet[cell] + change > 0) - i32::from(wet[cell] > 0));
            wet[cell] += change;
        }
        gain
    };
    switch(0, SPRINKLERS as i32);

    let ([hot, cold], mut rng) = (harvest::TEMPERATURES, Rng::new(1));
    let (mut sprinklers, mut best) = ([0; SPRINKLERS], [0; SPRINKLERS]);
    let (mut score, mut best_score, mut temperature) = (0, 0, hot);
    for step in 0..STEPS {
        if step % (STEPS / 1024 + 1) == 0 {
            temperature = hot * (cold / hot).powf(step as f64 / STEPS as f64);
        }
        let moved = rng.below(SPRINKLERS);
        let (from, to) = (sprinklers[moved], rng.below(places.len()));
        let gain = switch(from, -1) + switch(to, 1);
        let exponent = f64::from(gain) / temperature;
        if gain >= 0 || (exponent > -20.0 && rng.unit() < exponent.exp()) {
            (sprinklers[moved], score) = (to, score + gain);
            if score > best_score {
                (best, best_score) = (sprinklers, score);
            }
        } else {
            switch(to, -1);
            switch(from, 1);
        }
    }
    best.map(|place| places[place]).to_vec()
}

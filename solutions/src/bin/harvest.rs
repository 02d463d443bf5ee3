//! Harvest, a scored problem of this kit's own: drive over a field, and water the way.
//!
//! A tractor starts at the top left and makes a given number of moves. It picks the crop of each
//! cell that it is on, once. A crop counts twice if it is within two steps of one of a few
//! sprinklers. `tests/cases/harvest/checker.rs` has the formats.
//!
//! A beam search finds a rich route. Annealing then moves the sprinklers about over that route.

use cpkit::prelude::*;

/// The routes that are kept after each move.
const WIDTH: usize = 200;
/// The changes that are tried on the sprinklers.
const STEPS: u64 = 20_000;
/// The temperatures at the first and the last of them.
pub const TEMPERATURES: [f64; 2] = [12.0, 1.0];

/// The steps from a sprinkler to the farthest cell that it waters.
pub const REACH: usize = 2;

fn main() {
    // The beam ends long before this, unless it is made very wide.
    let deadline = Deadline::seconds(1.5);
    let mut input = Input::stdin();
    let (side, moves, count) = input.read();
    let field = input.digit_grid(side, side);

    let route = drive(&field, moves, WIDTH, deadline);
    let (mut crops, mut trail) = (Grid::filled(side, side, 0), vec![Pos::ORIGIN]);
    crops[Pos::ORIGIN] = field[Pos::ORIGIN];
    for &direction in &route {
        let pos = trail[trail.len() - 1] + direction;
        crops[pos] = field[pos];
        trail.push(pos);
        show!(field, path = trail, mark = (pos, direction), "picked {}", crops.sum_as::<u32>());
    }
    let sprinklers = water(&crops, count, Deadline::steps(STEPS));
    show!(field, path = trail, mark = sprinklers, "the answer");

    let mut output = Output::stdout();
    output.line(String::from_iter(route.iter().map(|direction| direction.letter())));
    output.lines(sprinklers);
}

#[derive(Clone, Copy, Default)]
struct Tractor {
    pos: Pos,
    /// A bit for each cell that it has been on, row by row.
    visited: [u32; 32],
    picked: u32,
    /// The XOR of the keys of the crops picked, so that their order does not matter.
    hash: u64,
}

/// The worth of a crop, and its random key.
type Crop = (u32, u64);

impl Tractor {
    /// What `picked` and `hash` are after a move to `pos`.
    fn after(&self, pos: Pos, (worth, key): Crop) -> (u32, u64) {
        let is_new = self.visited[pos.row as usize] >> pos.col & 1 == 0;
        if is_new { (self.picked + worth, self.hash ^ key) } else { (self.picked, self.hash) }
    }

    fn enter(&mut self, pos: Pos, crops: &Grid<Crop>) {
        (self.picked, self.hash) = self.after(pos, crops[pos]);
        self.visited[pos.row as usize] |= 1 << pos.col;
        self.pos = pos;
    }
}

/// The route of `moves` moves with the most crops that a beam of `width` finds.
pub fn drive(field: &Grid<u8>, moves: usize, width: usize, deadline: Deadline) -> Vec<Direction> {
    let mut rng = Rng::new(1);
    let crops = field.map(|&worth| (worth.into(), if worth == 0 { 0 } else { rng.next_u64() }));
    let mut start = Tractor::default();
    start.enter(Pos::ORIGIN, &crops);

    let steps = |tractor: &Tractor, next: &mut Vec<_>| {
        for direction in Direction::ALL {
            let pos = tractor.pos + direction;
            if let Some(&crop) = crops.get(pos) {
                let (picked, hash) = tractor.after(pos, crop);
                next.push((direction, picked, hash ^ crops.index_of(pos) as u64));
            }
        }
    };
    let play = |tractor: &mut Tractor, &way: &Direction| tractor.enter(tractor.pos + way, &crops);
    beam(start, moves, width, deadline, steps, play).1
}

/// The places for `count` sprinklers that water the most `crops` that annealing finds.
pub fn water(crops: &Grid<u8>, count: usize, deadline: Deadline) -> Vec<Pos> {
    let places = crops.find_where(|&crop| crop > 0);
    if places.is_empty() {
        return vec![Pos::ORIGIN; count];
    }
    let watered = Vec::from_iter(places.iter().map(|centre| {
        let near = centre.diamond(REACH).filter(|&pos| crops.get(pos) > Some(&0));
        Vec::from_iter(near.map(|pos| (crops.index_of(pos), i32::from(crops[pos]))))
    }));
    // How many sprinklers reach each cell. Switching some on or off gives the change in the score.
    let mut wet = vec![0; crops.cells().len()];
    let mut switch = |place: usize, change: i32| {
        let mut gain = 0;
        for &(cell, crop) in &watered[place] {
            gain += crop * (i32::from(wet[cell] + change > 0) - i32::from(wet[cell] > 0));
            wet[cell] += change;
        }
        gain
    };
    switch(0, count as i32);

    // The state has each sprinkler's index in `places`.
    let start = vec![0; count];
    let cells = |chosen: &[usize]| Vec::from_iter(chosen.iter().map(|&place| places[place]));
    let (best, _) = anneal(start, TEMPERATURES, deadline, Rng::new(1), |chosen, annealer| {
        let moved = annealer.rng.below(count);
        let (from, to) = (chosen[moved], annealer.rng.below(places.len()));
        let gain = switch(from, -1) + switch(to, 1);
        if annealer.accepts(gain) {
            chosen[moved] = to;
            show!(crops, mark = cells(chosen), name = "sprinklers", "a move gains {gain}");
        } else {
            switch(to, -1);
            switch(from, 1);
        }
    });
    cells(&best)
}

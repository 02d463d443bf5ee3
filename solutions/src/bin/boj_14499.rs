//! BOJ 14499, Rolling the Die: the top face after each roll over a map of numbers.
//!
//! The die takes a cell's number onto its bottom face, and leaves a copy of that face on a zero.

use cpkit::{
    board::{Die, Direction::*, Face, Pos},
    io::{Input, Output},
    show,
};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (rows, cols, mut pos, commands): (usize, usize, Pos, u32) = input.read();
    let mut map = input.grid::<u8>(rows, cols);

    let mut die = Die::new([0; 6]);
    for _ in 0..commands {
        let heading = [Right, Left, Up, Down][input.read::<usize>() - 1];
        let Some(next) = map.step(pos, heading) else { continue };
        pos = next;
        die.roll(heading);
        match map[pos] {
            0 => map[pos] = die[Face::Bottom],
            number => (die[Face::Bottom], map[pos]) = (number, 0),
        }
        show!(map, mark = (pos, heading), die, "rolled {heading:?}");
        output.line(die[Face::Top]);
    }
}

//! BOJ 17144, Goodbye, Fine Dust: the dust left in a room with a purifier after some seconds.
//!
//! Each second the dust spreads from all cells at once. Then the wind shifts it along two rings,
//! each of which leaves the purifier to the right and ends in it.

use cpkit::{
    board::{Direction, Pos, Rect},
    io::Input,
    show,
};

const PURIFIER: i32 = -1;

fn main() {
    let mut input = Input::stdin();
    let (rows, cols, seconds): (usize, usize, u32) = input.read();
    let mut room = input.grid(rows, cols);

    let purifier = room.find_all(PURIFIER);
    let winds = [(purifier[0], 0), (purifier[1], rows - 1)].map(|(outlet, far_row)| {
        Rect::between(outlet, Pos::at(far_row, cols - 1)).ring_from(outlet, Direction::Right)
    });
    for second in 0..seconds {
        // The purifier gives nothing either, since -1 / 5 is 0.
        room.diffuse(|giver, taker| if taker == PURIFIER { 0 } else { giver / 5 });
        show!(room, "second {second}: the dust has spread");
        for wind in &winds {
            room.shift_along(&wind[1..], 0);
        }
        show!(room, path = winds[0], path = winds[1], "second {second}: the wind has blown");
    }
    println!("{}", room.sum() - 2 * PURIFIER);
}

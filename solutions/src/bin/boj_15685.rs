//! BOJ 15685, Dragon Curve: the unit squares whose four corners all lie on curves.
//!
//! Keep a curve as the list of its points. A generation appends the same points, last to first,
//! turned clockwise about the end.

use cpkit::{
    board::{Direction::*, Grid, Pos},
    io::Input,
};

fn main() {
    let mut input = Input::stdin();
    let mut on_curve = Grid::filled(101, 101, false);
    for _ in 0..input.read() {
        let (x, y, heading, generations): (i32, i32, usize, u32) = input.read();
        let start = Pos::new(y, x);
        let mut curve = vec![start, start + [Right, Up, Left, Down][heading]];
        for _ in 0..generations {
            let end = curve[curve.len() - 1];
            for index in (0..curve.len() - 1).rev() {
                curve.push(curve[index].turned_right_about(end));
            }
        }
        cpkit::show!(on_curve, path = curve, "a curve of {generations} generations");
        on_curve.fill(curve, true);
    }
    let squares = on_curve.bounds().windows(2, 2);
    println!("{}", squares.filter(|square| square.positions().all(|pos| on_curve[pos])).count());
}

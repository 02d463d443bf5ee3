//! Shows one board of each kind, or with an input, two frames whose arguments have an effect.

use cpkit::board::{BitGrid, Compass, Die, Grid, Grid3, Polyomino, Pos, Pos3, Tiles};
use cpkit::{game2048::Bitboard, show};

#[derive(Debug)]
enum Tile {
    Lava,
}

struct Secret;

fn main() {
    let mut maze = Grid::from_text(".# ..");
    if std::io::stdin().lines().next().is_some() {
        for step in 0..2 {
            maze[(step, 0)] = '\x1b';
            show!(maze, mark = ((1, 1), Compass::SouthWest), "step {step}{}", effect());
        }
        return;
    }
    let walk = maze.walk(|&cell| cell == '.');
    let mut lid = BitGrid::new(1, 2);
    lid.set(Pos::ORIGIN, true);
    show!(vec![vec![1.5, 2.0], vec![3.0]], name = "ragged", ["ab", "cd"], name = "strings");
    show!([[Tile::Lava]], name = "debug", [Some('x'), None], name = "list", "1 2\n3 4".to_owned());
    show!(&lid, Polyomino::from_text("#. ##"), name = "piece", Die::standard(), name = "die");
    show!(Bitboard(0x21), name = "bits", Tiles::<2>::new(&Grid::from_rows([[4]])), name = "tiles");
    show!(walk.distances([Pos::ORIGIN]), name = "steps", walk.components(), name = "groups");
    show!(Grid3::filled(2, 1, 1, 7), name = "box", mark = Pos3::new(1, 0, 0), name = "top");
    show!(Grid::filled(50, 1, 0), name = "tall", path = [(49, 0), (50, 0)], name = "off");
    let (shared, index) = (std::cell::RefCell::new(vec![[Some(true)]]), 1_usize);
    show!(
        shared.borrow(),
        [5, 6],
        mark = index,
        mark = "x",
        index + 41,
        Pos::ORIGIN,
        Secret,
        format!("{index}!")
    );
    match index {
        0 => show!(),
        _ => show!("#  #\n## #".to_owned(), name = "floor"),
    }
}

fn effect() -> &'static str {
    println!("evaluated");
    "!"
}

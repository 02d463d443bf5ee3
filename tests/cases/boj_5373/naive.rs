//! Keeps the cube as six faces of nine stickers, and turns it by a table of which go where.
//!
//! Each face is numbered row by row, as it is seen in this net:
//!
//! ```text
//!    U
//!  L F R B
//!    D
//! ```

use cpkit::io::Input;

const FACES: &str = "UDFBLR";
const COLOURS: [char; 6] = ['w', 'y', 'r', 'o', 'g', 'b'];

/// For each face, the four strips of its rim. A clockwise turn moves each strip onto the next.
const RIMS: [[(char, [usize; 3]); 4]; 6] = [
    [('F', [0, 1, 2]), ('L', [0, 1, 2]), ('B', [0, 1, 2]), ('R', [0, 1, 2])],
    [('F', [6, 7, 8]), ('R', [6, 7, 8]), ('B', [6, 7, 8]), ('L', [6, 7, 8])],
    [('U', [6, 7, 8]), ('R', [0, 3, 6]), ('D', [2, 1, 0]), ('L', [8, 5, 2])],
    [('U', [2, 1, 0]), ('L', [0, 3, 6]), ('D', [6, 7, 8]), ('R', [8, 5, 2])],
    [('U', [0, 3, 6]), ('F', [0, 3, 6]), ('D', [0, 3, 6]), ('B', [8, 5, 2])],
    [('U', [8, 5, 2]), ('B', [0, 3, 6]), ('D', [8, 5, 2]), ('F', [8, 5, 2])],
];

fn number(face: char) -> usize {
    FACES.find(face).unwrap()
}

fn turn_clockwise(cube: &mut [[char; 9]; 6], face: usize) {
    let before = *cube;
    cube[face] = [6, 3, 0, 7, 4, 1, 8, 5, 2].map(|sticker| before[face][sticker]);
    for side in 0..4 {
        let ((from, sources), (to, targets)) = (RIMS[face][side], RIMS[face][(side + 1) % 4]);
        for (source, target) in sources.into_iter().zip(targets) {
            cube[number(to)][target] = before[number(from)][source];
        }
    }
}

fn main() {
    let mut input = Input::stdin();
    for _ in 0..input.read::<usize>() {
        let mut cube = COLOURS.map(|colour| [colour; 9]);
        for _ in 0..input.read::<usize>() {
            let turn: String = input.read();
            let quarters = if turn.ends_with('+') { 1 } else { 3 };
            for _ in 0..quarters {
                turn_clockwise(&mut cube, number(turn.chars().next().unwrap()));
            }
        }
        for row in cube[number('U')].chunks(3) {
            println!("{}", row.iter().collect::<String>());
        }
    }
}

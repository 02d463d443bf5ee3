//! Keeps each curve as a list of headings. A generation adds them backwards, each turned once.

use cpkit::io::Input;

/// The steps in x and y for right, up, left and down.
const STEPS: [(i32, i32); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

fn main() {
    let mut input = Input::stdin();
    let mut drawn = [[false; 101]; 101];
    for _ in 0..input.read::<usize>() {
        let (mut x, mut y, heading, generation): (i32, i32, usize, u32) = input.read();
        let mut headings = vec![heading];
        for _ in 0..generation {
            for index in (0..headings.len()).rev() {
                headings.push((headings[index] + 1) % 4);
            }
        }
        drawn[y as usize][x as usize] = true;
        for heading in headings {
            x += STEPS[heading].0;
            y += STEPS[heading].1;
            drawn[y as usize][x as usize] = true;
        }
    }
    let mut squares = 0;
    for y in 0..100 {
        for x in 0..100 {
            if drawn[y][x] && drawn[y][x + 1] && drawn[y + 1][x] && drawn[y + 1][x + 1] {
                squares += 1;
            }
        }
    }
    println!("{squares}");
}

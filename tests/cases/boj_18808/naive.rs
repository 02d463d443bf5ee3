//! Tries each sticker in each turn at each place, cell by cell, and sticks it at the first fit.

use cpkit::io::Input;

type Sheet = Vec<Vec<u8>>;

/// Turned clockwise, the first column read upwards becomes the first row.
fn turned(sheet: &Sheet) -> Sheet {
    (0..sheet[0].len()).map(|col| sheet.iter().rev().map(|row| row[col]).collect()).collect()
}

/// The cells that `sheet` covers at the topmost and then leftmost place where it fits.
fn first_fit(lid: &Sheet, sheet: &Sheet) -> Option<Vec<(usize, usize)>> {
    let mut cells = Vec::new();
    for (row, line) in sheet.iter().enumerate() {
        cells.extend((0..line.len()).filter(|&col| line[col] == 1).map(|col| (row, col)));
    }
    let is_free = |row: usize, col: usize| lid.get(row).and_then(|line| line.get(col)) == Some(&0);
    for top in 0..lid.len() {
        for left in 0..lid[0].len() {
            if cells.iter().all(|&(row, col)| is_free(top + row, left + col)) {
                return Some(cells.iter().map(|&(row, col)| (top + row, left + col)).collect());
            }
        }
    }
    None
}

fn main() {
    let mut input = Input::stdin();
    let (rows, cols, stickers): (usize, usize, usize) = input.read();
    let mut lid = vec![vec![0; cols]; rows];
    for _ in 0..stickers {
        let (height, width): (usize, usize) = input.read();
        let mut sheet: Sheet = (0..height).map(|_| input.vec(width)).collect();
        for _ in 0..4 {
            if let Some(cells) = first_fit(&lid, &sheet) {
                cells.into_iter().for_each(|(row, col)| lid[row][col] = 1);
                break;
            }
            sheet = turned(&sheet);
        }
    }
    println!("{}", lid.iter().flatten().filter(|&&cell| cell == 1).count());
}

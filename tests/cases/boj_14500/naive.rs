//! Grows every set of four cells that are joined edge to edge, one neighbour at a time.

use cpkit::io::Input;

/// The largest sum of four joined cells that include `cells` and come no earlier than the first.
fn best(paper: &[Vec<u32>], cells: &mut Vec<(usize, usize)>) -> u32 {
    if cells.len() == 4 {
        return cells.iter().map(|&(row, col)| paper[row][col]).sum();
    }
    let mut largest = 0;
    for index in 0..cells.len() {
        let (row, col) = cells[index];
        let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for next in [(above, col), (row + 1, col), (row, left), (row, col + 1)] {
            let is_on_paper = next.0 < paper.len() && next.1 < paper[0].len();
            if is_on_paper && next > cells[0] && !cells.contains(&next) {
                cells.push(next);
                largest = largest.max(best(paper, cells));
                cells.pop();
            }
        }
    }
    largest
}

fn main() {
    let mut input = Input::stdin();
    let (rows, cols): (usize, usize) = input.read();
    let paper: Vec<Vec<u32>> = (0..rows).map(|_| input.vec(cols)).collect();
    let mut largest = 0;
    for row in 0..rows {
        for col in 0..cols {
            largest = largest.max(best(&paper, &mut vec![(row, col)]));
        }
    }
    println!("{largest}");
}

//! Runs of equal values.

/// Each run of equal neighbours among `values`, as its first value and its length.
///
/// It is lazy, and takes O(1) time for each value. A row, a column and a word all have runs.
///
/// ```
/// # use cpkit::board::{Grid, runs};
/// assert!(runs("aaba".chars()).eq([('a', 2), ('b', 1), ('a', 1)]));
///
/// let candies = Grid::from_text("CP CC CP");
/// assert_eq!(runs(candies.column(0)).map(|(_, length)| length).max(), Some(3));
/// ```
pub fn runs<T: PartialEq>(values: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, usize)> {
    let mut values = values.into_iter().peekable();
    std::iter::from_fn(move || {
        let (first, mut length) = (values.next()?, 1);
        while values.next_if_eq(&first).is_some() {
            length += 1;
        }
        Some((first, length))
    })
}

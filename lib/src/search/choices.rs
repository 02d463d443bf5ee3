//! Every way to choose: combinations, permutations, products and subsets.

/// Every way to take `count` of the `items`, in their order. There are n choose `count`.
///
/// ```
/// let pairs = cpkit::search::combinations(1..=3, 2);
/// assert!(pairs.eq([[1, 2], [1, 3], [2, 3]]));
/// ```
pub fn combinations<T: Clone>(items: impl IntoIterator<Item = T>, count: usize) -> Choices<T> {
    let items: Vec<T> = items.into_iter().collect();
    let first = (count <= items.len()).then(|| (0..count).collect());
    Choices::start(items, first, count, Order::Rising { gap: 1 })
}

/// Every way to take `count` of the `items`, in their order, where one may be taken many times.
///
/// ```
/// assert!(cpkit::search::multisets(1..=2, 2).eq([[1, 1], [1, 2], [2, 2]]));
/// ```
pub fn multisets<T: Clone>(items: impl IntoIterator<Item = T>, count: usize) -> Choices<T> {
    let items: Vec<T> = items.into_iter().collect();
    let first = (count == 0 || !items.is_empty()).then(|| vec![0; count]);
    Choices::start(items, first, count, Order::Rising { gap: 0 })
}

/// Every way to line up `count` of the `items`. Equal items count as different ones.
///
/// A step takes O(n) time at worst, and amortised O(1) when all n items are lined up.
///
/// ```
/// let words = cpkit::search::permutations("abc".chars(), 2).map(|word| String::from_iter(word));
/// assert!(words.eq(["ab", "ac", "ba", "bc", "ca", "cb"]));
/// ```
pub fn permutations<T: Clone>(items: impl IntoIterator<Item = T>, count: usize) -> Choices<T> {
    let items: Vec<T> = items.into_iter().collect();
    let first = (count <= items.len()).then(|| (0..items.len()).collect());
    Choices::start(items, first, count, Order::Arranged)
}

/// Every different order of the `items`, of which some may be equal. It takes O(n^2) time to start.
///
/// ```
/// let orders = cpkit::search::arrangements("++*".chars()).map(|order| String::from_iter(order));
/// assert!(orders.eq(["++*", "+*+", "*++"]));
/// ```
pub fn arrangements<T: Clone + PartialEq>(items: impl IntoIterator<Item = T>) -> Choices<T> {
    let items: Vec<T> = items.into_iter().collect();
    let first_equal =
        |at: usize| (0..at).find(|&earlier| items[earlier] == items[at]).unwrap_or(at);
    let mut first: Vec<usize> = (0..items.len()).map(first_equal).collect();
    first.sort_unstable();
    let count = items.len();
    Choices::start(items, Some(first), count, Order::Arranged)
}

/// Every list of `length` of the `items`, where one may come many times. There are n^`length`.
///
/// ```
/// # use cpkit::{board::Direction, search::sequences};
/// assert_eq!(sequences(Direction::ALL, 5).count(), 1024);
/// ```
pub fn sequences<T: Clone>(items: impl IntoIterator<Item = T>, length: usize) -> Choices<T> {
    product(vec![Vec::from_iter(items); length])
}

/// Every way to take one item from each of the `lists`.
///
/// ```
/// let sums = cpkit::search::product([vec![10, 20], vec![1, 2, 3]]).map(|pair| pair[0] + pair[1]);
/// assert!(sums.eq([11, 12, 13, 21, 22, 23]));
/// ```
pub fn product<T: Clone>(
    lists: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
) -> Choices<T> {
    let (mut items, mut starts) = (Vec::new(), vec![0]);
    for list in lists {
        items.extend(list);
        starts.push(items.len());
    }
    let count = starts.len() - 1;
    let first = starts.windows(2).map(|list| (list[0] < list[1]).then_some(list[0])).collect();
    Choices::start(items, first, count, Order::OneOfEach { starts })
}

/// Every one of the 2^n subsets of the `items`, each in their order, starting with the empty one.
///
/// ```
/// let sums = cpkit::search::subsets([1, 10]).map(|subset| subset.iter().sum::<i32>());
/// assert!(sums.eq([0, 1, 11, 10]));
/// ```
pub fn subsets<T: Clone>(items: impl IntoIterator<Item = T>) -> Choices<T> {
    Choices::start(items.into_iter().collect(), Some(Vec::new()), 0, Order::AnyLength)
}

#[derive(Clone, Debug)]
enum Order {
    /// Each index is at least `gap` above the one before.
    Rising {
        gap: usize,
    },
    /// The indices that are not chosen follow those that are, in rising order.
    Arranged,
    /// Index `i` is in `starts[i]..starts[i + 1]`.
    OneOfEach {
        starts: Vec<usize>,
    },
    AnyLength,
}

/// A series of choices, in dictionary order of the items' places.
///
/// As an iterator, it gives each choice in a new `Vec`. [`map`](Self::map),
/// [`for_each`](Self::for_each) and [`next_choice`](Self::next_choice) are faster: they lend a
/// slice, and clone only the items that change. A step takes time linear in the length of a choice
/// at worst.
///
/// ```
/// for pair in cpkit::search::combinations([5, 6, 7], 2) {
///     assert!(pair[0] < pair[1]);
/// }
///
/// let best = cpkit::search::combinations([5, 6, 7, 8, 9], 3)
///     .map(|cards| cards.iter().sum::<u32>())
///     .filter(|&sum| sum <= 21)
///     .max();
/// assert_eq!(best, Some(21));
/// ```
#[derive(Clone, Debug)]
#[must_use = "choices are made only when they are asked for"]
pub struct Choices<T> {
    items: Vec<T>,
    indices: Vec<usize>,
    chosen: Vec<T>,
    order: Order,
    started: bool,
    finished: bool,
}

impl<T: Clone> Choices<T> {
    /// The next choice, for a loop that may `break` or `return`.
    ///
    /// ```
    /// let mut pairs = cpkit::search::combinations([3, 4], 2);
    /// while let Some(&[one, other]) = pairs.next_choice() {
    ///     assert_eq!(one + other, 7);
    /// }
    /// ```
    pub fn next_choice(&mut self) -> Option<&[T]> {
        if std::mem::replace(&mut self.started, true) && !self.finished {
            self.finished = self.advance().is_none();
        }
        (!self.finished).then_some(&self.chosen)
    }

    /// The iterator over `convert(choice)` for each choice.
    ///
    /// ```
    /// assert!(cpkit::search::permutations(1..=2, 2).map(|p| 10 * p[0] + p[1]).eq([12, 21]));
    /// ```
    pub fn map<U>(mut self, mut convert: impl FnMut(&[T]) -> U) -> impl Iterator<Item = U> {
        std::iter::from_fn(move || self.next_choice().map(&mut convert))
    }

    /// Calls `visit` on each choice.
    ///
    /// ```
    /// let mut output = cpkit::io::Output::stdout();
    /// cpkit::search::combinations(1..=4, 2).for_each(|pair| output.words(pair));
    /// ```
    pub fn for_each(self, visit: impl FnMut(&[T])) {
        self.map(visit).for_each(drop);
    }

    fn start(items: Vec<T>, first: Option<Vec<usize>>, count: usize, order: Order) -> Self {
        let (finished, indices) = (first.is_none(), first.unwrap_or_default());
        let chosen = indices.iter().take(count).map(|&index| items[index].clone()).collect();
        Self { items, indices, chosen, order, started: false, finished }
    }

    fn advance(&mut self) -> Option<()> {
        let (indices, count, total) = (&mut self.indices, self.chosen.len(), self.items.len());
        let first_changed = match &self.order {
            Order::Rising { gap } => {
                let place =
                    (0..count).rfind(|&at| indices[at] + gap * (count - 1 - at) + 1 < total)?;
                indices[place] += 1;
                (place + 1..count).for_each(|at| indices[at] = indices[at - 1] + gap);
                place
            }
            Order::Arranged => {
                indices[count..].reverse();
                let place = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
                let larger = indices.iter().rposition(|&index| index > indices[place])?;
                indices.swap(place, larger);
                indices[place + 1..].reverse();
                place
            }
            Order::OneOfEach { starts } => {
                let place = (0..count).rfind(|&at| indices[at] + 1 < starts[at + 1])?;
                indices[place] += 1;
                indices[place + 1..].copy_from_slice(&starts[place + 1..count]);
                place
            }
            Order::AnyLength => {
                let mut next = indices.last().map_or(0, |last| last + 1);
                if next == total {
                    indices.pop();
                    next = indices.pop()? + 1;
                }
                self.chosen.truncate(indices.len());
                self.chosen.push(self.items[next].clone());
                indices.push(next);
                return Some(());
            }
        };
        for (item, &index) in self.chosen.iter_mut().zip(&*indices).skip(first_changed) {
            item.clone_from(&self.items[index]);
        }
        Some(())
    }
}

impl<T: Clone> Iterator for Choices<T> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        self.next_choice().map(<[T]>::to_vec)
    }
}

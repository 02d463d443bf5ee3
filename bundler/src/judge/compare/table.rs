//! Lays an output beside its answer, and counts the lines that differ.

use std::borrow::Cow;

use super::excerpt::Excerpt;
use super::{Comparison, Rule, lines, tokens};

/// Texts of up to this many lines are shown whole. Of longer ones, only some lines that differ are.
const WHOLE: usize = 20;
const MOST_DIFFERING: usize = 10;
/// A line of more bytes than this is cut down to the part around its difference.
const WIDTH: usize = 36;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// How many lines the longer text has.
    pub lines: usize,
    pub differing: usize,
    pub rows: Vec<Row>,
    /// Whether the rows leave out a line, or a part of one.
    pub is_cut: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub differs: bool,
    /// Each is `None` where its text has ended.
    pub expected: Option<Excerpt>,
    pub found: Option<Excerpt>,
}

impl Comparison {
    pub fn table(self, answer: &[u8], output: &[u8]) -> Table {
        let answer = self.laid_out_like(answer, output);
        let count = lines(&answer).count().max(lines(output).count());
        let mut table = Table { lines: count, is_cut: count > WHOLE, ..Table::default() };
        let (mut answer, mut output) = (lines(&answer), lines(output));
        for line in 1..=count {
            let pair = [answer.next(), output.next()];
            let [expected, found] = pair.map(Option::unwrap_or_default);
            let reach = if expected.len().max(found.len()) > WIDTH { WIDTH / 2 - 2 } else { WIDTH };
            let difference = self.difference_within(expected, found, reach);
            let differs =
                difference.is_some() || (self.rule == Rule::Lines && pair.contains(&None));
            table.differing += usize::from(differs);
            if count <= WHOLE || (differs && table.differing <= MOST_DIFFERING) {
                let marked = difference.map_or([None, None], |it| [it.expected, it.found]);
                let [expected, found] = [0, 1].map(|side| {
                    pair[side]
                        .map(|text| marked[side].clone().unwrap_or(Excerpt::start(text, WIDTH)))
                });
                table.rows.push(Row { line, differs, expected, found });
                table.is_cut |= reach < WIDTH;
            }
        }
        table
    }

    /// Where spacing is free and no word is missing, `answer` with the line ends of `output`.
    fn laid_out_like<'t>(self, answer: &'t [u8], output: &[u8]) -> Cow<'t, [u8]> {
        if self.rule == Rule::Lines || tokens(answer).count() != tokens(output).count() {
            return answer.into();
        }
        let (mut words, mut text) = (tokens(answer), Vec::new());
        for line in lines(output) {
            for (_, word) in words.by_ref().take(tokens(line).count()) {
                text.extend(word.iter().chain(b" "));
            }
            text.push(b'\n');
        }
        text.into()
    }
}

//! A copy of a board's cells, from which the next copy can be told apart quickly.

use std::borrow::Cow;
use std::collections::HashMap;

/// What the number that a picture holds for each cell stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Char,
    Bool,
    /// An index into the picture's `texts`.
    Text,
}

/// A type whose values fit in such a number, so that only changed cells need to be formatted.
pub trait Plain {
    const KIND: Kind;
    fn key(&self) -> u64;
}

macro_rules! plain {
    ($kind:ident: $($type:ty)*) => {$(
        impl Plain for $type {
            const KIND: Kind = Kind::$kind;
            #[inline]
            fn key(&self) -> u64 {
                *self as u64
            }
        }
    )*};
}

plain!(Signed: i8 i16 i32 i64 isize);
plain!(Unsigned: u8 u16 u32 u64 usize);
plain!(Char: char);
plain!(Bool: bool);

pub struct Picture {
    kind: Kind,
    /// They may differ in length.
    rows: Vec<Vec<u64>>,
    cols: usize,
    texts: Vec<String>,
}

impl Picture {
    pub(super) fn of_keys(kind: Kind, rows: Vec<Vec<u64>>) -> Self {
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self { kind, rows, cols, texts: Vec::new() }
    }

    pub(super) fn of_texts(rows: impl Iterator<Item = Vec<String>>) -> Self {
        let mut keys = HashMap::new();
        let mut key_of = |text| {
            let next = keys.len() as u64;
            *keys.entry(text).or_insert(next)
        };
        let rows = rows.map(|row| row.into_iter().map(&mut key_of).collect()).collect();
        let mut texts = vec![String::new(); keys.len()];
        keys.into_iter().for_each(|(text, key)| texts[key as usize] = text);
        Self { texts, ..Self::of_keys(Kind::Text, rows) }
    }

    /// Its rows and columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.cols)
    }

    /// Past the end of a short row, it is empty.
    pub(super) fn text(&self, row: usize, col: usize) -> Cow<'_, str> {
        let Some(&key) = self.rows[row].get(col) else { return "".into() };
        match self.kind {
            Kind::Signed => (key as i64).to_string().into(),
            Kind::Unsigned => key.to_string().into(),
            Kind::Char => String::from_iter(char::from_u32(key as u32)).into(),
            Kind::Bool => [".", "#"][key as usize].into(),
            Kind::Text => self.texts[key as usize].as_str().into(),
        }
    }

    /// The cells whose text differs in `before`, which has the same size, in reading order.
    pub(super) fn changes(&self, before: &Self) -> Vec<(usize, usize)> {
        let has_same_keys = self.kind == before.kind && self.kind != Kind::Text;
        let mut changes = Vec::new();
        for (row, (new, old)) in self.rows.iter().zip(&before.rows).enumerate() {
            let differs = |&col: &usize| match has_same_keys {
                true => new.get(col) != old.get(col),
                false => self.text(row, col) != before.text(row, col),
            };
            if !has_same_keys || new != old {
                changes.extend((0..self.cols).filter(differs).map(|col| (row, col)));
            }
        }
        changes
    }
}

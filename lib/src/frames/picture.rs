//! A copy of a board's cells, from which the next copy can be told apart quickly.

use std::borrow::Cow;
use std::sync::Arc;

/// What the number that a picture holds for each cell stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Char,
    Bool,
    Reach,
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

/// What a search has found for a cell, if it has come there.
pub struct Reach(pub Option<u64>);

impl Plain for Reach {
    const KIND: Kind = Kind::Reach;
    #[inline]
    fn key(&self) -> u64 {
        self.0.unwrap_or(u64::MAX)
    }
}

pub struct Picture {
    kind: Kind,
    /// They may differ in length.
    rows: Vec<Vec<u64>>,
    cols: usize,
    texts: Arc<[String]>,
}

impl Picture {
    pub(super) fn new(kind: Kind, rows: Vec<Vec<u64>>, texts: Arc<[String]>) -> Self {
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self { kind, rows, cols, texts }
    }

    /// Its rows and columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.cols)
    }

    /// Where there is no cell, it is empty.
    pub(super) fn text(&self, row: usize, col: usize) -> Cow<'_, str> {
        let Some(&key) = self.rows.get(row).and_then(|row| row.get(col)) else { return "".into() };
        match self.kind {
            Kind::Reach if key == u64::MAX => ".".into(),
            Kind::Signed => (key as i64).to_string().into(),
            Kind::Unsigned | Kind::Reach => key.to_string().into(),
            Kind::Char => String::from_iter(char::from_u32(key as u32)).into(),
            Kind::Bool => [".", "#"][key as usize].into(),
            Kind::Text => self.texts[key as usize].as_str().into(),
        }
    }

    /// The cells whose text differs in `before`, in reading order.
    pub(super) fn changes(&self, before: &Self) -> Vec<(usize, usize)> {
        let has_same_keys = self.kind == before.kind && self.texts == before.texts;
        let mut changes = Vec::new();
        for (row, new) in self.rows.iter().enumerate() {
            let old = before.rows.get(row).map_or(&[][..], |old| old);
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

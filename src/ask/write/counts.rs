//! The one row of a count.

use kernel::{Int, Winner};

use super::record::{Cell, heading, line};
use super::{Column, Key, Style};

const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

const TOTALS: [&str; 3] = ["sum", "min", "max"];

/// The number of starts for each winner, and the sum, the least and the greatest of some numbers.
pub struct Counts([Int; 3], [Option<Int>; 3]);

impl Default for Counts {
    fn default() -> Counts {
        Counts([Int::ZERO; 3], [Some(Int::ZERO), None, None])
    }
}

impl Counts {
    pub fn add(&mut self, winner: Winner, starts: &Int) {
        let count = &mut self.0[winner as usize];
        *count = &*count + starts;
    }

    /// Takes a value into the sum, the least or the greatest.
    pub fn total(&mut self, which: usize, value: Int) {
        let join = [|a: Int, b: Int| &a + &b, Int::min, Int::max][which];
        self.1[which] = self.1[which].take().into_iter().chain([value]).reduce(join);
    }

    pub fn include(&mut self, other: &Counts) {
        WINNERS.into_iter().zip(&other.0).for_each(|(winner, starts)| self.add(winner, starts));
        for (which, total) in other.1.iter().enumerate() {
            total.iter().for_each(|value| self.total(which, value.clone()));
        }
    }

    /// The row with its heading: the counts and the totals, as far as they are `wanted`.
    /// The error says what they leave out.
    pub fn row(self, style: Style, wanted: [bool; 4], error: Option<String>) -> String {
        let counts = WINNERS.iter().zip(self.0).map(|(it, count)| (it.to_string(), Some(count)));
        let totals = TOTALS.iter().zip(self.1).zip(&wanted[1..]).filter(|(_, wanted)| **wanted);
        let totals = totals.map(|((name, total), _)| (name.to_string(), total));
        let (mut columns, mut cells) = (Vec::new(), Vec::new());
        for (name, number) in counts.filter(|_| wanted[0]).chain(totals) {
            columns
                .push(Column { name, width: number.as_ref().map_or(4, |it| it.to_string().len()) });
            cells.push(match number {
                Some(number) => Cell::Key(Key::Number(number)),
                None if style == Style::Text => Cell::Text("none".to_string()),
                None => Cell::Null,
            });
        }
        columns.extend(error.is_some().then(|| super::Field::Error.column()));
        let cells = cells.into_iter().chain(error.map(Cell::Text)).map(Some);
        heading(style, &columns) + &line(style, &columns, cells)
    }
}

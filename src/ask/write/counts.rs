//! The one row of a count.

use kernel::{Int, Winner};

use super::record::{Cell, heading, line};
use super::{Column, Key, Style};

const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// The number of starts for each winner.
pub struct Counts([Int; 3]);

impl Default for Counts {
    fn default() -> Counts {
        Counts([Int::ZERO; 3])
    }
}

impl Counts {
    pub fn add(&mut self, winner: Winner, starts: &Int) {
        let count = &mut self.0[winner as usize];
        *count = &*count + starts;
    }

    pub fn include(&mut self, other: &Counts) {
        WINNERS.into_iter().zip(&other.0).for_each(|(winner, starts)| self.add(winner, starts));
    }

    /// The row with its heading. The error says what the counts leave out.
    pub fn row(self, style: Style, error: Option<String>) -> String {
        let column = |(winner, count): (&Winner, &Int)| Column {
            name: winner.to_string(),
            width: count.to_string().len(),
        };
        let mut columns: Vec<Column> = WINNERS.iter().zip(&self.0).map(column).collect();
        columns.extend(error.is_some().then(|| super::Field::Error.column()));
        let counts = self.0.into_iter().map(|count| Cell::Key(Key::Number(count)));
        let cells = counts.chain(error.map(Cell::Text)).map(Some);
        heading(style, &columns) + &line(style, &columns, cells)
    }
}

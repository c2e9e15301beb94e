//! The rows of a table, written one at a time as text, CSV or JSON Lines.

mod counts;
mod grid;
mod record;

use std::fmt;
use std::io::{self, Write};

use kernel::{Int, Winner};

use record::{Cell, line};

pub use counts::Counts;
pub use grid::{Axis, Grid};

/// How the rows of a table are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Columns that line up, or a grid for two ranged piles.
    #[default]
    Text,
    /// Comma-separated values, under a heading.
    Csv,
    /// One JSON object on each line.
    Jsonl,
}

/// What a table holds. It is known before any row is, so that rows can stream.
pub struct Layout {
    pub style: Style,
    /// The ranged names.
    pub keys: Vec<Column>,
    /// Whether there are starts, and so winners and openings.
    pub answers: bool,
    pub length: bool,
    /// Whether the starts may have a nim-sum.
    pub nim: bool,
    /// Whether the starts have a lead and totals.
    pub scores: bool,
    /// Whether a param is ranged, which adds periods and errors.
    pub sweeps: bool,
    pub grid: Option<Grid>,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    /// The room that its values need in text.
    pub width: usize,
}

/// The value of a ranged name.
#[derive(Clone)]
pub enum Key {
    Number(Int),
    List(Vec<Int>),
}

#[derive(Default)]
pub struct TableRow {
    /// The row of an error has no values for the piles.
    pub keys: Vec<Option<Key>>,
    pub answer: Option<Answer>,
    /// The period and the preperiod.
    pub repetition: Option<(usize, usize)>,
    pub error: Option<String>,
}

pub struct Answer {
    pub winner: Winner,
    pub openings: Vec<String>,
    /// Whether some openings are left out.
    pub more: bool,
    pub length: Option<u32>,
    pub nim: Option<Int>,
    pub lead: Option<Int>,
    pub totals: Option<[Int; 2]>,
}

#[derive(Clone, Copy)]
enum Field {
    Winner,
    Openings,
    More,
    Length,
    Nim,
    Lead,
    Totals,
    Period,
    Preperiod,
    Error,
}

impl Field {
    fn column(self) -> Column {
        let (name, width) = match self {
            Field::Winner => ("winner", 0),
            Field::Openings => ("openings", 0),
            Field::More => ("more", 0),
            Field::Length => ("length", 0),
            Field::Nim => ("nim", 0),
            Field::Lead => ("lead", 6),
            Field::Totals => ("totals", 11),
            Field::Period => ("period", 8),
            Field::Preperiod => ("preperiod", 0),
            Field::Error => ("error", 0),
        };
        Column { name: name.to_string(), width }
    }

    fn cell(self, row: &TableRow) -> Option<Cell<'_>> {
        let number = |value: usize| Cell::Key(Key::Number(value.into()));
        let answer = row.answer.as_ref();
        Some(match self {
            Field::Winner => Cell::Text(answer?.winner.to_string()),
            Field::Openings => Cell::Labels(&answer?.openings, answer?.more),
            Field::More => answer?.more.then_some(Cell::True)?,
            Field::Length => answer?.length.map_or(Cell::Null, |length| number(length as usize)),
            Field::Nim => Cell::Key(Key::Number(answer?.nim.clone()?)),
            Field::Lead => Cell::Key(Key::Number(answer?.lead.clone()?)),
            Field::Totals => Cell::Key(Key::List(answer?.totals.clone()?.into())),
            Field::Period => number(row.repetition?.0),
            Field::Preperiod => number(row.repetition?.1),
            Field::Error => Cell::Text(row.error.clone()?),
        })
    }
}

impl Layout {
    /// A ranged name that a script could not tell from a field.
    pub fn clash(&self) -> Option<String> {
        let mut fields = self.fields().into_iter().map(|field| field.column().name);
        fields.find(|name| self.style != Style::Text && self.keys.iter().any(|it| it.name == *name))
    }

    fn fields(&self) -> Vec<Field> {
        let (text, json) = (self.style == Style::Text, self.style == Style::Jsonl);
        let fields = [
            (Field::Winner, self.answers),
            (Field::Openings, self.answers && !text),
            (Field::More, self.answers && json),
            (Field::Length, self.length),
            (Field::Nim, self.nim),
            (Field::Lead, self.scores),
            (Field::Totals, self.scores),
            (Field::Period, self.sweeps),
            (Field::Preperiod, self.sweeps),
            // In text, what has no fixed width comes last.
            (Field::Openings, self.answers && text),
            (Field::Error, self.sweeps && !text),
        ];
        fields.into_iter().filter_map(|(field, wanted)| wanted.then_some(field)).collect()
    }
}

pub struct Writer<'a, W> {
    layout: &'a Layout,
    fields: Vec<Field>,
    columns: Vec<Column>,
    grid: Option<grid::Drawing<'a>>,
    output: W,
}

impl<'a, W: Write> Writer<'a, W> {
    /// Writes the heading.
    pub fn new(layout: &'a Layout, mut output: W) -> io::Result<Writer<'a, W>> {
        let fields = layout.fields();
        let mut columns = layout.keys.clone();
        columns.extend(fields.iter().map(|field| field.column()));
        let grid = layout.grid.as_ref().map(|grid| grid::Drawing::new(grid, layout.length));
        let heading = match &grid {
            Some(grid) => grid.heading(),
            None => record::heading(layout.style, &columns),
        };
        output.write_all(heading.as_bytes())?;
        Ok(Writer { layout, fields, columns, grid, output })
    }

    pub fn row(&mut self, row: &TableRow) -> io::Result<()> {
        let (style, keys) =
            (self.layout.style, row.keys.iter().map(|it| it.clone().map(Cell::Key)));
        let text = match (&mut self.grid, &row.error) {
            (Some(grid), _) => grid.add(row),
            (None, Some(error)) if style == Style::Text => {
                let error = Cell::Text(format!("no answer: {error}"));
                line(style, &self.columns, keys.chain([Some(error)]))
            }
            (None, _) => {
                line(style, &self.columns, keys.chain(self.fields.iter().map(|it| it.cell(row))))
            }
        };
        self.output.write_all(text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    pub fn finish(mut self) -> io::Result<()> {
        if let Some(grid) = &mut self.grid {
            self.output.write_all(grid.ending().as_bytes())?;
        }
        self.output.flush()
    }
}

impl Key {
    fn numbers(&self) -> &[Int] {
        match self {
            Key::Number(number) => std::slice::from_ref(number),
            Key::List(numbers) => numbers,
        }
    }
}

/// As a setting takes it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.numbers().iter().map(Int::to_string).collect();
        f.write_str(&numbers.join(","))
    }
}

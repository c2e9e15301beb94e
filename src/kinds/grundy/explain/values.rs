//! The tables of nim values: a plain list, or one period with the exceptions to it.

use std::collections::BTreeMap;

use kernel::kinds::grundy::{Facts, Repeats};

use crate::document::blocks::{Document, Text, Token, Topic, math, text};
use crate::english::words::{code, counted, numbers, omitted, strong};

/// The values in a row of a plain list, and the most that are printed unasked.
const ROW: usize = 10;
const VALUES: usize = 400;
/// The most values that are not broken into rows.
const SINGLE_ROW: usize = 16;
/// The longest period that is a row, and the most such rows that are printed unasked.
const WIDEST: usize = 40;
const ROWS: usize = 30;
/// The most exceptions that are listed unasked.
const EXCEPTIONS: usize = 100;

/// Values that end by repeating.
pub struct Pattern<'a> {
    early: &'a [u16],
    /// What a large heap is worth, by its remainder.
    pub cycle: Vec<u16>,
}

impl<'a> Pattern<'a> {
    pub fn new(facts: &'a Facts, Repeats { preperiod, period, .. }: Repeats) -> Pattern<'a> {
        let (early, rest) = facts.evidence.values.0.split_at(preperiod);
        let mut cycle = rest[..period].to_vec();
        cycle.rotate_right(preperiod % period);
        Pattern { early, cycle }
    }

    /// The heaps whose value is not that of their remainder, in order, with their values.
    pub fn exceptions(&self) -> impl Iterator<Item = (usize, u16)> {
        let pairs = self.early.iter().zip(self.cycle.iter().cycle()).enumerate();
        pairs.filter(|(_, (value, usual))| value != usual).map(|(heap, (value, _))| (heap, *value))
    }

    pub fn show(&self, document: &mut Document, all_cases: bool) {
        let period = self.cycle.len();
        if period == 1 && self.early.len() < SINGLE_ROW {
            let (from, usual) = (self.early.len(), self.cycle[0]);
            let words = text![format!("From heap {from} on, the value is always {usual}.")];
            if from == 0 {
                return document.paragraph(words);
            }
            return list(document, words, Index::Heap, &[self.early, &self.cycle].concat(), true);
        }
        if self.early.is_empty() && period <= SINGLE_ROW {
            let words = format!("These {period} values repeat for ever.");
            return list(document, words.into(), Index::Heap, &self.cycle, true);
        }
        if period > 1 && period <= WIDEST && self.early.len() <= ROWS * period {
            return self.in_rows(document);
        }
        if let [usual] = self.cycle[..] {
            document.paragraph(format!("Apart from exceptions, every heap has value {usual}."));
        } else {
            let words = format!(
                "Apart from exceptions, the value of a heap depends only on the remainder when its \
                 size is divided by {period}."
            );
            list(document, words.into(), Index::Remainder, &self.cycle, all_cases);
        }
        self.list_exceptions(document, if all_cases { usize::MAX } else { EXCEPTIONS });
    }

    fn in_rows(&self, document: &mut Document) {
        let period = self.cycle.len();
        let early_rows = self.early.len().div_ceil(period);
        let row = |index: usize| {
            let first = index * period;
            let cell = |(column, usual): (usize, &u16)| {
                let value = match self.early.get(first + column) {
                    Some(value) if value != usual => strong(value),
                    _ => math![usize::from(*usual)],
                };
                text![value, Topic::Heap(first + column)]
            };
            let name = match index == early_rows {
                true => {
                    text![math![first], ", ", math![first + period], ", ", math![Token::Ellipsis]]
                }
                false => math![first],
            };
            [name].into_iter().chain(self.cycle.iter().enumerate().map(cell)).collect()
        };
        let mut words = text![
            "Each row is one period; add the headings of the row and the column to get the size."
        ];
        words.sentence(match self.exceptions().count() {
            0 => "The row repeats for ever.".to_string(),
            1 => {
                "The last row repeats for ever, and the one exception to it is in bold.".to_string()
            }
            many => format!(
                "The last row repeats for ever, and the {many} exceptions to it are in bold."
            ),
        });
        document.paragraph(words);
        table(document, "Heap", "+", (0..=early_rows).map(row).collect());
    }

    fn list_exceptions(&self, document: &mut Document, most: usize) {
        let count = self.exceptions().count();
        if count == 0 {
            return document.paragraph("There are no exceptions.");
        }
        let (exceptions, last) = (counted(count, "exception"), self.early.len() - 1);
        let mut words =
            text![format!("The values have {exceptions} in all, the last at heap {last}.")];
        if count > most {
            let first = format!("Here are the first {most}; all were checked, and ");
            words.sentence(text![first, code("--all-cases"), " prints them all."]);
        }
        document.paragraph(words);
        let mut heaps: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
        for (heap, value) in self.exceptions().take(most) {
            heaps.entry(value).or_default().push(heap);
        }
        let item = |(value, heaps): (u16, Vec<usize>)| {
            text![format!("Value {value}: "), numbers(&heaps, "and"), "."]
        };
        document.list(heaps.into_iter().map(item).collect());
    }
}

/// What the values in a list belong to.
#[derive(Clone, Copy)]
pub enum Index {
    Heap,
    Remainder,
}

/// The values for 0, 1, 2 and so on, after the words: in a single row, or else in rows of ten.
pub fn list(
    document: &mut Document,
    mut words: Text,
    index: Index,
    values: &[u16],
    all_cases: bool,
) {
    let shown = if all_cases { values } else { &values[..values.len().min(VALUES)] };
    let (corner, what) = match index {
        Index::Heap => ("Heap", "size"),
        Index::Remainder => ("Remainder", "remainder"),
    };
    let cell = |at: usize| {
        let topic = Text::from_iter(matches!(index, Index::Heap).then_some(Topic::Heap(at)));
        shown.get(at).map_or(text![], |value| text![math![usize::from(*value)], topic])
    };
    if shown.len() <= SINGLE_ROW {
        document.paragraph(words);
        let row = [text!["Nim value"]].into_iter().chain((0..shown.len()).map(cell)).collect();
        return table(document, corner, "", vec![row]);
    }
    words.sentence(format!("Add the headings of the row and the column to get the {what}."));
    document.paragraph(words);
    let row =
        |first: usize| [math![first]].into_iter().chain((first..first + ROW).map(cell)).collect();
    table(document, corner, "+", (0..shown.len()).step_by(ROW).map(row).collect());
    if shown.len() < values.len() {
        document.paragraph(omitted(values.len() - shown.len(), "value"));
    }
}

/// The columns are numbered from 0, each after the sign.
fn table(document: &mut Document, corner: &str, sign: &str, rows: Vec<Vec<Text>>) {
    let width = rows.first().map_or(0, |row| row.len() - 1);
    let columns: Vec<String> = (0..width).map(|column| format!("{sign}{column}")).collect();
    let header: Vec<&str> = [corner].into_iter().chain(columns.iter().map(|it| &**it)).collect();
    document.table(&header, rows);
}

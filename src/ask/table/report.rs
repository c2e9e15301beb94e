//! Streams the rows of solved games, and keeps track of those without an answer.

use std::io::{self, BufWriter, Write};

use kernel::{Diagnostic, Failure, Game, Int, Limits, comma_separated};

use super::count::count;
use super::query::Query;
use super::ranges::Range;
use super::sheet::Sheet;
use super::starts::Starts;
use super::{Question, Solved, Tabulated};
use crate::api::{Error, Note};
use crate::ask::write::{Counts, Key, Layout, TableRow, Writer};
use crate::diagnostic::explain;
use crate::kinds::solved;
use crate::solve::Obstacle;

pub struct Report<'a> {
    layout: &'a Layout,
    ranges: &'a [Range],
    limits: &'a Limits,
    question: &'a Question,
    /// How many combinations of params were left without an answer.
    failures: u64,
    /// The first of those with the gravest failure.
    gravest: Option<(Vec<Int>, Failure)>,
    /// Whether a longer search might fill in some period.
    is_cut_short: bool,
}

/// Why the rows of a game were cut short.
enum Stop {
    Failed(Failure),
    Unwritten(io::Error),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Failed(failure)
    }
}

impl<'a> Report<'a> {
    pub fn new(
        layout: &'a Layout,
        ranges: &'a [Range],
        question: &'a Question,
        limits: &'a Limits,
    ) -> Report<'a> {
        Report { layout, ranges, question, limits, failures: 0, gravest: None, is_cut_short: false }
    }

    pub fn rows(
        mut self,
        sheets: impl Iterator<Item = Solved>,
        output: &mut dyn Write,
    ) -> io::Result<Tabulated> {
        self.stream(sheets, output)?;
        Ok(self.conclude())
    }

    pub fn counts(
        mut self,
        sheets: impl Iterator<Item = Solved>,
        output: &mut dyn Write,
    ) -> io::Result<Tabulated> {
        let mut total = Counts::default();
        for (params, sheet) in sheets {
            let counts = sheet.and_then(|sheet| match &sheet {
                Some(sheet @ Sheet { checked, starts: Some(starts), .. }) => {
                    let solved = solved(checked);
                    let mut answers = sheet.answers(&*solved, self.question.wanted, self.limits);
                    count(&mut answers, starts, &mut self.query(checked.game(), starts)?)
                }
                _ => Ok(Counts::default()),
            });
            match counts {
                Ok(counts) => total.include(&counts),
                Err(failure) => self.note(params, failure),
            }
        }
        let error = self.shortfall().map(|shortfall| format!("not counted: {shortfall}"));
        if self.is_whole() {
            output
                .write_all(total.row(self.layout.style, self.question.columns, error).as_bytes())?;
        }
        Ok(self.conclude())
    }

    fn stream(
        &mut self,
        sheets: impl Iterator<Item = Solved>,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let mut writer = Writer::new(self.layout, BufWriter::new(output))?;
        for (params, sheet) in sheets {
            self.is_cut_short |= matches!(&sheet, Ok(Some(sheet)) if sheet.is_cut_short);
            let written = sheet.map_err(Stop::Failed).and_then(|sheet| {
                sheet.map_or(Ok(()), |sheet| self.write_sheet(&params, &sheet, &mut writer))
            });
            match written {
                Ok(()) => {}
                Err(Stop::Unwritten(error)) => return Err(error),
                Err(Stop::Failed(failure)) => {
                    if self.layout.sweeps {
                        let keys = self.keys(&params, std::iter::empty());
                        writer.row(&TableRow {
                            keys,
                            error: Some(explain(&failure).message),
                            ..TableRow::default()
                        })?;
                    }
                    self.note(params, failure);
                }
            }
            writer.flush()?;
        }
        writer.finish()
    }

    fn write_sheet(
        &self,
        params: &[Int],
        sheet: &Sheet,
        writer: &mut Writer<impl Write>,
    ) -> Result<(), Stop> {
        let mut write = |keys, answer| {
            let row = TableRow { keys, answer, repetition: sheet.repetition, error: None };
            writer.row(&row).map_err(Stop::Unwritten)
        };
        let Some(starts) = &sheet.starts else {
            return write(self.keys(params, std::iter::empty()), None);
        };
        let (game, solved) = (sheet.checked.game(), solved(&sheet.checked));
        let mut answers = sheet.answers(&*solved, self.question.wanted, self.limits);
        let mut query = self.query(game, starts)?;
        for start in starts.admitted(game, self.limits) {
            let start = start?;
            let mut answer = answers.at(&start)?;
            if query.keeps(&start, &answer)? {
                if self.layout.grid.is_none() {
                    answers.add_openings(&start, &mut answer)?;
                }
                write(self.keys(params, starts.keys(&start.sizes)), Some(answer))?;
            }
        }
        Ok(())
    }

    fn query(&self, game: &Game, starts: &Starts) -> Result<Query, Failure> {
        Query::read(&self.question.texts, game, starts.sizes.len(), self.limits)
    }

    /// The values of params and piles, in the order of the ranges.
    fn keys(&self, params: &[Int], mut piles: impl Iterator<Item = Key>) -> Vec<Option<Key>> {
        let mut params = params.iter().cloned().map(Key::Number);
        let key = |range: &Range| if range.is_param { params.next() } else { piles.next() };
        self.ranges.iter().map(key).collect()
    }

    fn note(&mut self, params: Vec<Int>, failure: Failure) {
        self.failures += 1;
        if self.gravest.as_ref().is_none_or(|(_, it)| failure.exit_code() < it.exit_code()) {
            self.gravest = Some((params, failure));
        }
    }

    /// `K = 7 and 2 more`: the params that were left without an answer.
    fn shortfall(&self) -> Option<String> {
        let (params, _) = self.gravest.as_ref().filter(|_| self.layout.sweeps)?;
        let named = self.ranges.iter().filter(|range| range.is_param).zip(params);
        let first =
            comma_separated(named.map(|(range, value)| format!("{} = {value}", range.name)));
        Some(match self.failures - 1 {
            0 => first,
            others => format!("{first} and {others} more"),
        })
    }

    /// A sweep's failures are rows. Any other cuts the table short.
    fn is_whole(&self) -> bool {
        self.layout.sweeps || self.gravest.is_none()
    }

    fn conclude(self) -> Tabulated {
        let cut_short = self.is_cut_short.then(|| Obstacle::CutShort.reason());
        let periods = cut_short.map(|why| Note::because("some rows have no period", why));
        let answers = self.shortfall().map(|params| {
            Note::from(Diagnostic::new(format!("the table has no answer for {params}")))
        });
        Tabulated {
            is_whole: self.is_whole(),
            notes: periods.into_iter().chain(answers).collect(),
            error: self.gravest.map(|(_, failure)| Error::from(failure)),
        }
    }
}

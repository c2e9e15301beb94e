//! Tables that fit the page whatever they hold.
//!
//! Every column gets a fixed width, so one run of LaTeX is enough. A table that is too wide has
//! its cells wrapped, then is set smaller, and at last is cut into bands of columns.

use std::collections::HashSet;

use super::line::Line;
use crate::document::blocks::Text;

/// A word up to this width, in em, is never broken to make a column narrower.
const WIDEST_KEPT_WORD: f64 = 8.0;
/// A column of long cells is never narrower than this.
const NARROWEST_PROSE: f64 = 6.0;
/// A column of single letters or two-digit numbers is centred under its heading.
const WIDEST_CENTRED: f64 = 1.35;
/// A page cannot end inside a row, so a cell of more lines runs on in further rows.
const MOST_LINES: usize = 8;

struct Size {
    commands: &'static str,
    /// How many of its ems fit in one of the running text, at the least.
    scale: f64,
    /// The space on the two sides of a column together.
    padding: f64,
}

const NORMAL: Size = Size { commands: "\\tabcolsep=.55em", scale: 1.0, padding: 1.1 };
const SMALL: Size = Size { commands: "\\footnotesize\\tabcolsep=.35em", scale: 1.16, padding: 0.7 };

struct Column {
    /// The first is the heading.
    cells: Vec<Line>,
    alignment: &'static str,
    /// The width at which no cell wraps.
    natural: f64,
    least: f64,
}

impl Column {
    fn new(heading: &Text, cells: &[&Text]) -> Column {
        let is_figure = |character: char| character.is_ascii_digit() || character == '−';
        let is_numeric = cells.iter().all(|cell| cell.to_string().chars().all(is_figure));
        let cells: Vec<Line> = [heading].iter().chain(cells).map(|cell| Line::new(cell)).collect();
        let widest = |cells: &[Line], width: fn(&Line) -> f64| {
            // In whole tenths, as it is printed, and with room to spare.
            (cells.iter().map(width).fold(0.0, f64::max) * 10.0 + 0.5).ceil() / 10.0
        };
        let word = widest(&cells, Line::widest_word).min(WIDEST_KEPT_WORD);
        let least = word.max(widest(&cells[1..], Line::width).min(NARROWEST_PROSE));
        let alignment = match widest(&cells[1..], Line::width) {
            ..=WIDEST_CENTRED => "centering",
            _ if is_numeric => "raggedleft",
            _ => "raggedright",
        };
        Column { natural: widest(&cells, Line::width), least, alignment, cells }
    }
}

impl Size {
    /// What is left of the page for the columns to share, once each has its least width.
    fn slack(&self, columns: &[&Column], page: f64) -> f64 {
        page * self.scale - columns.iter().map(|column| column.least + self.padding).sum::<f64>()
    }

    /// The columns that lack least are served first, so that short cells stay on one line.
    fn widths(&self, columns: &[&Column], page: f64) -> Vec<f64> {
        let lack = |index: usize| columns[index].natural - columns[index].least;
        let mut order: Vec<usize> = (0..columns.len()).collect();
        order.sort_by(|left, right| lack(*left).total_cmp(&lack(*right)));
        let mut slack = self.slack(columns, page);
        let mut widths: Vec<f64> = columns.iter().map(|column| column.least).collect();
        for (served, index) in order.into_iter().enumerate() {
            let share = lack(index).min(slack / (columns.len() - served) as f64);
            widths[index] += share;
            slack -= share;
        }
        widths
    }
}

pub fn table(header: &[Text], rows: &[Vec<Text>], page: f64) -> String {
    let cells = |index: usize| rows.iter().map(|row| &row[index]).collect::<Vec<_>>();
    let columns = header.iter().enumerate().map(|(index, title)| Column::new(title, &cells(index)));
    let columns: Vec<Column> = columns.collect();
    let all: Vec<&Column> = columns.iter().collect();
    if let Some(size) = [NORMAL, SMALL].iter().find(|size| size.slack(&all, page) >= 0.0) {
        return longtable(&all, size, page);
    }
    // Every band repeats a column that tells the rows apart.
    let numbers;
    let firsts: HashSet<String> = rows.iter().map(|row| row[0].to_string()).collect();
    let (key, rest) = if firsts.len() == rows.len() {
        (all[0], &all[1..])
    } else {
        let texts: Vec<Text> = (1..=rows.len()).map(|row| row.to_string().into()).collect();
        numbers = Column::new(&"Row".into(), &texts.iter().collect::<Vec<_>>());
        (&numbers, &all[..])
    };
    let bands = bands(key, rest, page);
    bands.iter().map(|band| longtable(band, &SMALL, page)).collect::<Vec<_>>().join("\n")
}

/// As few bands as will fit, with the columns shared evenly.
fn bands<'a>(key: &'a Column, rest: &[&'a Column], page: f64) -> Vec<Vec<&'a Column>> {
    let fill = |most: usize| {
        let mut bands: Vec<Vec<&Column>> = Vec::new();
        for &column in rest {
            let has_room = |band: &[&Column]| {
                band.len() <= most && SMALL.slack(band, page) >= column.least + SMALL.padding
            };
            match bands.last_mut() {
                Some(band) if has_room(band) => band.push(column),
                _ => bands.push(vec![key, column]),
            }
        }
        bands
    };
    let fullest = fill(rest.len());
    let even = fill(rest.len().div_ceil(fullest.len()));
    if even.len() == fullest.len() { even } else { fullest }
}

fn longtable(columns: &[&Column], size: &Size, page: f64) -> String {
    let widths = size.widths(columns, page);
    let format = |(column, width): (&&Column, &f64)| {
        format!("  >{{\\{}\\arraybackslash}}p{{{width:.2}em}}\n", column.alignment)
    };
    let formats: String = columns.iter().zip(&widths).map(format).collect();
    let wraps = |(column, width): (&&Column, &f64)| {
        column.cells[1..].iter().any(|cell| cell.width() > *width)
    };
    let is_spaced = columns.iter().zip(&widths).any(wraps);
    let mut rows = Vec::new();
    for index in 0..columns[0].cells.len() {
        let mut parts = row_parts(columns, &widths, index);
        // Where cells wrap, only a space shows where a row begins.
        if is_spaced && index > 1 {
            parts[0].insert_str(0, "\\addlinespace\n");
        }
        rows.extend(parts);
    }
    let mut tex = format!("{{{}\n\\begin{{longtable}}{{\n{formats}}}\n\\toprule\n", size.commands);
    for (index, row) in rows.iter().enumerate() {
        tex.push_str(row);
        tex.push_str(match index {
            0 => " \\\\\n\\midrule\n\\endhead\n\\bottomrule\n\\endfoot\n",
            // No row is left alone on a page.
            _ if index + 1 < rows.len() && (index == 1 || index + 2 == rows.len()) => " \\\\*\n",
            _ => " \\\\\n",
        });
    }
    tex + "\\end{longtable}}\n"
}

/// The rows of TeX for one row of the table.
fn row_parts(columns: &[&Column], widths: &[f64], index: usize) -> Vec<String> {
    let parts = |(column, width): (&&Column, &f64)| {
        let parts = column.cells[index].parts(*width, MOST_LINES);
        parts.iter().map(|part| part.tex(*width)).collect()
    };
    let cells: Vec<Vec<String>> = columns.iter().zip(widths).map(parts).collect();
    let row = |part: usize| {
        let cells = cells.iter().map(|parts| parts.get(part).map_or("", String::as_str));
        cells.collect::<Vec<_>>().join(" & ")
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

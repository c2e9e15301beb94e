//! A small SVG builder. Every string that is given to it stays text.

use std::ops::{Add, Mul, Sub};

use crate::document::blocks::{Inline, Text};
use crate::document::markup::escape;

/// A phone's width, so that one unit is never much less than a pixel.
pub const WIDTH: f64 = 360.0;
pub const MARGIN: f64 = 8.0;
pub const LINE: f64 = 16.0;
/// The size at which a picture is shown where there is room.
const ZOOM: f64 = 1.5;
const STYLE: &str = include_str!("style.css");

#[derive(Clone, Copy)]
pub struct Point(pub f64, pub f64);

/// Shapes in the order of painting. No element has an id, so any two can share a page.
#[derive(Default)]
pub struct Canvas {
    body: String,
    /// Where the drawing ends, and the next line of text goes.
    pub bottom: f64,
}

impl Canvas {
    pub fn rect(&mut self, class: &str, corner: Point, size: Point) {
        let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(tenths);
        self.shape("rect", class, format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#));
    }

    pub fn ellipse(&mut self, class: &str, centre: Point, radii: Point) {
        let [x, y, across, down] = [centre.0, centre.1, radii.0, radii.1].map(tenths);
        self.shape("ellipse", class, format!(r#"cx="{x}" cy="{y}" rx="{across}" ry="{down}""#));
    }

    pub fn circle(&mut self, class: &str, centre: Point, radius: f64) {
        self.ellipse(class, centre, Point(radius, radius));
    }

    pub fn lines(&mut self, class: &str, segments: impl IntoIterator<Item = (Point, Point)>) {
        let path: String = segments.into_iter().map(|(from, to)| format!("M{from}L{to}")).collect();
        self.shape("path", class, format!(r#"d="{path}""#));
    }

    pub fn dots(&mut self, centres: impl IntoIterator<Item = Point>, diameter: f64) {
        let path: String = centres.into_iter().map(|centre| format!("M{centre}h0")).collect();
        self.shape("path", "dots", format!(r#"stroke-width="{}" d="{path}""#, tenths(diameter)));
    }

    /// A cubic curve, with a head at its last point.
    pub fn arrow(&mut self, [from, first, second, tip]: [Point; 4]) {
        let back = (second - tip).unit();
        let (neck, wing) = (tip + back * 7.0, back.normal() * 2.8);
        self.shape("path", "arrow", format!(r#"d="M{from}C{first} {second} {neck}""#));
        self.shape("path", "warm", format!(r#"d="M{tip}L{}L{}z""#, neck + wing, neck - wing));
    }

    /// One line, whose middle is at the height of `at`.
    pub fn text(&mut self, class: &str, at: Point, text: impl ToString) {
        let (x, y, text) = (tenths(at.0), tenths(at.1 + 4.0), escape(&text.to_string()));
        self.body += &format!("<text{} x=\"{x}\" y=\"{y}\">{text}</text>\n", classes(class));
    }

    /// Adds text below the drawing, wrapped between `left` and the right margin.
    pub fn paragraph(&mut self, class: &str, left: f64, text: &str) {
        let scale = match class {
            "heading" => 1.4,
            "bold" => 1.12,
            _ => 1.0,
        };
        for line in wrapped(text, (WIDTH - MARGIN - left) / scale) {
            self.text(&format!("start {class}"), Point(left, self.bottom + LINE / 2.0), line);
            self.bottom += LINE * scale;
        }
    }

    pub fn inline(self, title: &str) -> String {
        let height = (self.bottom + MARGIN).ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" role=\"img\" \
             viewBox=\"0 0 {WIDTH} {height}\" width=\"{}\" height=\"{}\">\n\
             <title>{}</title>\n<style>\n{STYLE}</style>\n{}</svg>\n",
            WIDTH * ZOOM,
            height * ZOOM,
            escape(title),
            self.body
        )
    }

    /// The picture on a background, between a heading and a caption.
    pub fn alone(mut self, title: &str, heading: &str, caption: &str) -> String {
        let mut top = Canvas { bottom: MARGIN + 2.0, ..Canvas::default() };
        top.paragraph("heading", MARGIN, &shortened(heading, 120));
        self.bottom += MARGIN;
        self.paragraph("soft", MARGIN, caption);
        let mut sheet = Canvas { bottom: top.bottom + self.bottom, ..Canvas::default() };
        sheet.rect("paper", Point(0.0, 0.0), Point(WIDTH, (sheet.bottom + MARGIN).ceil()));
        let shift = tenths(top.bottom);
        sheet.body +=
            &format!("{}<g transform=\"translate(0 {shift})\">\n{}</g>\n", top.body, self.body);
        sheet.inline(title)
    }

    fn shape(&mut self, element: &str, class: &str, attributes: String) {
        self.body += &format!("<{element}{} {attributes}/>\n", classes(class));
    }
}

/// The prefix keeps a page's own styles away from the picture.
fn classes(names: &str) -> String {
    let names: Vec<String> = names.split_whitespace().map(|name| format!("p-{name}")).collect();
    if names.is_empty() { String::new() } else { format!(" class=\"{}\"", names.join(" ")) }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// A generous guess at the width of a line, since the font is the reader's.
pub fn text_width(text: &str) -> f64 {
    let width = |character| match character {
        ' ' | '\u{a0}' | ',' | '.' | ':' | ';' | 'i' | 'j' | 'l' | '\'' => 3.8,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' => 4.9,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'.. => 12.0,
        'a'..='z' | '0'..='9' => 7.5,
        _ => 9.0,
    };
    text.chars().map(width).sum()
}

/// Without markup, and with each formula kept on one line.
pub fn plain(text: &Text) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Code(code) => format!("“{code}”"),
        Inline::Math(_) => inline.to_string().replace(' ', "\u{a0}"),
        _ => inline.to_string(),
    };
    text.0.iter().map(piece).collect()
}

pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_string();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// Breaks at spaces, and within a word only if it is longer than a line.
fn wrapped(text: &str, room: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            match text_width(&format!("{line} {word}")) > room {
                true => lines.push(std::mem::take(&mut line)),
                false => line.push(' '),
            }
        }
        for character in word.chars() {
            if text_width(&line) + text_width(&character.to_string()) > room + 1.0 {
                lines.push(std::mem::take(&mut line));
            }
            line.push(character);
        }
    }
    lines.push(line);
    lines
}

/// The least of 1, 2, 5, 10, 20, … at which labels of this width have room along an axis.
pub fn tick_step(unit: f64, label: f64) -> usize {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    steps.into_iter().find(|step| *step as f64 * unit >= label).unwrap_or(usize::MAX)
}

impl Point {
    /// The unit vector at this angle, clockwise from straight up.
    pub fn bearing(angle: f64) -> Point {
        Point(angle.sin(), -angle.cos())
    }

    pub fn length(self) -> f64 {
        self.0.hypot(self.1)
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(1e-9))
    }

    pub fn normal(self) -> Point {
        Point(-self.1, self.0)
    }
}

/// A curve between the rims of two discs, drawn towards `via`.
pub fn arc(from: Point, via: Point, to: Point, radius: f64) -> [Point; 4] {
    let rim = |centre: Point| centre + (via - centre).unit() * (radius + 1.0);
    let pulled = |end: Point| end + (via - end) * (2.0 / 3.0);
    [rim(from), pulled(rim(from)), pulled(rim(to)), rim(to)]
}

/// A curve from the rim of a disc back to it, on the side that the unit vector `side` points to.
pub fn self_loop(centre: Point, side: Point, radius: f64) -> [Point; 4] {
    let [out, back] = [0.5, -0.5].map(|spread| (side + side.normal() * spread).unit());
    let (near, far) = (radius + 1.0, radius + 27.0);
    [out * near, out * far, back * far, back * near].map(|offset| centre + offset)
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", tenths(self.0), tenths(self.1))
    }
}

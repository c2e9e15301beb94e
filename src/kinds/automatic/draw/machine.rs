//! The automaton that tells who wins, in rows by distance from its initial state.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use kernel::kinds::automatic::Facts;
use kernel::{Game, Winner};

use crate::document::blocks::text;
use crate::draw::picture::Picture;
use crate::draw::picture::canvas::{Canvas, MARGIN, Point, WIDTH, arc, self_loop, text_width};
use crate::english::words::result;
use crate::kinds::automatic::explain::Machine;

/// Beyond these, the automaton cannot be read.
const STATES: usize = 12;
const IN_A_ROW: usize = 4;
const ARROWS: usize = 24;
const LABEL_WIDTH: f64 = 130.0;
const NODE: f64 = 14.0;
const ROW: f64 = 76.0;
/// How far an arrow may be bent aside, and how far along it its label may stand; the best first.
const BENDS: [f64; 11] =
    [0.0, 30.0, -30.0, 60.0, -60.0, 100.0, -100.0, 150.0, -150.0, 210.0, -210.0];
const STOPS: [f64; 5] = [0.5, 0.38, 0.62, 0.28, 0.72];

pub fn of_starts(game: &Game, facts: &Facts) -> Option<Picture> {
    let (winner, machine) = super::telling(game, facts);
    if game.piles.is_empty() || !(1..=STATES).contains(&machine.live.len()) {
        return None;
    }
    let mut caption = text!["Write ", machine.input()];
    caption.push(match game.pile_slots() {
        1 => ", and follow the arrows digit by digit from the left.",
        _ => ", padded with zeros to one length, and follow the arrows from the left, a digit of each at a time.",
    });
    let wins = result(game, winner, false);
    caption.sentence(format!("If the path ends in a double circle, {wins}."));
    if facts.starts.are_all {
        let other = if winner == Winner::First { Winner::Second } else { Winner::First };
        let wins = result(game, other, false);
        let start = if game.assumptions.is_empty() { "start" } else { "permitted start" };
        caption.sentence(format!("From any other {start}, as when an arrow is missing, {wins}."));
    }
    Some(Picture {
        title: "The automaton that tells who wins".into(),
        canvas: draw(&machine)?,
        caption,
    })
}

fn draw(machine: &Machine) -> Option<Canvas> {
    let centres = lay_out(machine)?;
    let mut arrows = Vec::new();
    for &from in centres.keys() {
        arrows.extend(machine.arrows(from).into_iter().map(|(to, on)| (from, to, on.join(", "))));
    }
    if arrows.len() > ARROWS || arrows.iter().any(|(.., label)| text_width(label) > LABEL_WIDTH) {
        return None;
    }
    // Short arrows have the least choice, so they go first; loops fit in anywhere.
    arrows
        .sort_by_key(|(from, to, _)| (from == to, (centres[from] - centres[to]).length() as usize));
    let mut canvas = Canvas::default();
    let mut taken = Taken { nodes: centres.values().copied().collect(), ..Taken::default() };
    let entry =
        arc(centres[&0] - Point(0.0, 54.0), centres[&0] - Point(0.0, 27.0), centres[&0], NODE);
    canvas.arrow(entry);
    taken.add(entry, entry[0] - Point(0.0, 8.0), "start");
    for (from, to, label) in arrows {
        let choices = routes(centres[&from], centres[&to], from == to, &label).into_iter();
        let costs = choices.enumerate().map(|(rank, (curve, at))| {
            (taken.cost(curve, at, &label) + rank as f64 * 0.05, curve, at)
        });
        let (_, curve, at) = costs.min_by(|one, other| one.0.total_cmp(&other.0))?;
        canvas.arrow(curve);
        taken.add(curve, at, &label);
    }
    for (at, label) in &taken.labels {
        canvas.text("small halo", *at, label);
    }
    for (&state, &centre) in &centres {
        canvas.circle(if machine.accepts_in(state) { "ring" } else { "plain" }, centre, NODE);
        if machine.accepts_in(state) {
            canvas.circle("ring", centre, NODE - 3.5);
        }
        canvas.text("bold", centre, machine.state_name(state)?);
    }
    let ink = taken.trails.iter().chain(taken.labels.iter().map(|(at, _)| at));
    let lowest = ink.map(|at| at.1 + 6.0).chain(taken.nodes.iter().map(|at| at.1 + NODE));
    canvas.bottom = lowest.fold(0.0, f64::max);
    Some(canvas)
}

fn lay_out(machine: &Machine) -> Option<BTreeMap<usize, Point>> {
    let (mut centres, mut row, mut y) = (BTreeMap::new(), vec![0], MARGIN + 54.0);
    while !row.is_empty() {
        if row.len() > IN_A_ROW {
            return None;
        }
        let pitch = (300.0 / row.len() as f64).min(130.0);
        for (index, state) in row.iter().enumerate() {
            let offset = index as f64 - (row.len() - 1) as f64 / 2.0;
            centres.insert(*state, Point(WIDTH / 2.0 + offset * pitch, y));
        }
        let mut next = Vec::new();
        for to in row.iter().flat_map(|state| machine.arrows(*state).into_keys()) {
            if !centres.contains_key(&to) && !next.contains(&to) {
                next.push(to);
            }
        }
        (row, y) = (next, y + ROW);
    }
    Some(centres)
}

/// The ways to draw an arrow, each with a place for its label.
fn routes(from: Point, to: Point, is_loop: bool, label: &str) -> Vec<([Point; 4], Point)> {
    if is_loop {
        let route = |eighth: u8| {
            let side = Point::bearing(TAU * f64::from(eighth) / 8.0);
            let reach = Point(side.0 * (text_width(label) / 2.0 + 2.0), side.1 * 8.0);
            (self_loop(from, side, NODE), from + side * (NODE + 19.0) + reach)
        };
        return [2, 6, 4, 3, 5, 1, 7, 0].map(route).to_vec();
    }
    let (middle, aside) = ((from + to) * 0.5, (to - from).unit().normal());
    let curves = BENDS.map(|bend| arc(from, middle + aside * bend, to, NODE));
    curves.into_iter().flat_map(|curve| STOPS.map(|stop| (curve, along(curve, stop)))).collect()
}

fn along([a, b, c, d]: [Point; 4], t: f64) -> Point {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

fn trail(curve: [Point; 4]) -> impl Iterator<Item = Point> {
    (0..=24).map(move |step| along(curve, f64::from(step) / 24.0))
}

/// What is on the canvas already, for the next arrow to keep clear of.
#[derive(Default)]
struct Taken {
    nodes: Vec<Point>,
    trails: Vec<Point>,
    labels: Vec<(Point, String)>,
}

impl Taken {
    fn add(&mut self, curve: [Point; 4], at: Point, label: &str) {
        self.trails.extend(trail(curve));
        self.labels.push((at, label.to_string()));
    }

    fn cost(&self, curve: [Point; 4], at: Point, label: &str) -> f64 {
        let half = text_width(label) / 2.0;
        let near = |gap: Point, across: f64, down: f64| gap.0.abs() < across && gap.1.abs() < down;
        let is_outside =
            |at: Point, half: f64| at.0 < half + 2.0 || at.0 > WIDTH - half - 2.0 || at.1 < 6.0;
        let mut clashes = 100 * usize::from(is_outside(at, half));
        for point in trail(curve) {
            clashes += 100 * usize::from(is_outside(point, 0.0));
            clashes += 30
                * self.nodes.iter().filter(|node| (point - **node).length() < NODE + 0.5).count();
            clashes += self.trails.iter().filter(|other| (point - **other).length() < 6.0).count();
        }
        for (other, text) in &self.labels {
            let other_half = text_width(text) / 2.0;
            clashes += 60 * usize::from(near(at - *other, half + other_half + 6.0, 15.0));
            clashes += 6 * trail(curve)
                .filter(|point| near(*point - *other, other_half + 3.0, 9.0))
                .count();
        }
        clashes += 60
            * self.nodes.iter().filter(|node| near(at - **node, half + NODE, NODE + 7.0)).count();
        clashes +=
            6 * self.trails.iter().filter(|point| near(at - **point, half + 3.0, 9.0)).count();
        clashes as f64
    }
}

//! Guesses what falls as play goes on: a sum of small multiples of the piles and the memory.

use kernel::Game;
use kernel::game::Constant;

use super::points::Points;
use super::sample::{Sample, narrow};
use crate::solve::cube::shell;

const MOST_WEIGHTED: usize = 5;

/// A measure that every move lowers. With `rounds`, one that falls whenever a move from one of those
/// safe points is answered by a move to a point that is listed for where it led.
pub fn measure(
    game: &Game,
    sample: &Sample,
    rounds: Option<(&Points, &[Vec<usize>])>,
) -> Option<String> {
    let mut pairs = Vec::new();
    for (from, point) in sample.points.iter().enumerate() {
        for edge in &point.moves {
            match rounds {
                None => pairs.push((from, edge.to)),
                Some((safe, replies)) if safe.has(from) => {
                    pairs.extend(replies[edge.to].iter().map(|to| (from, *to)))
                }
                Some(_) => {}
            }
        }
    }
    let (names, piles) = (game.slot_names(), game.pile_slots());
    let slots = sample
        .points
        .iter()
        .map(|it| it.position.values.iter().map(narrow).collect::<Option<Vec<_>>>());
    let slots: Vec<Vec<i32>> = slots.collect::<Option<_>>()?;
    let total = Vec::from_iter((0..names.len()).map(|slot| i32::from(slot < piles)));
    let rising = Vec::from_iter((1..).take(names.len()));
    let falling = Vec::from_iter(rising.iter().rev().copied());
    // The digits 0, 1, 2, 3, 4, … of a shell stand for the weights 0, 1, −1, 2, 3, …
    let weight = |digit: &kernel::Int| match narrow(digit).unwrap_or(0) {
        2 => -1,
        digit @ 3.. => digit - 1,
        digit => digit,
    };
    let small =
        (1..=5).filter(|_| names.len() <= MOST_WEIGHTED).flat_map(|side| shell(names.len(), side));
    let all: Vec<Vec<i32>> = [total]
        .into_iter()
        .chain(small.map(|it| it.iter().map(weight).collect()))
        .chain([rising, falling])
        .collect();
    // A constant that the sample suggests may be too small for larger starts, so it comes last.
    let mut all = [false, true]
        .into_iter()
        .flat_map(|has_constant| all.iter().map(move |it| (it, has_constant)));
    all.find_map(|(weights, has_constant)| {
        let at = |point: usize| {
            weights.iter().zip(&slots[point]).map(|(a, b)| i64::from(a * b)).sum::<i64>()
        };
        pairs.iter().all(|(from, to)| at(*to) < at(*from)).then_some(())?;
        let least = pairs.iter().map(|(from, _)| at(*from)).min().unwrap_or(0);
        (has_constant == (least < 0)).then_some(())?;
        let term = |(weight, name): (&i32, &String)| {
            if weight.abs() == 1 { name.clone() } else { format!("{weight} * {name}") }
        };
        let side = |sign: i32| {
            weights.iter().zip(&names).filter(move |it| it.0.signum() == sign).map(term)
        };
        // No number is large enough for every value of a param, but the param itself may be.
        let is_enough = |param: &usize| {
            pairs.iter().all(|(from, _)| {
                let value = &sample.games[sample.points[*from].game].params[*param].value;
                matches!(value, Some(Constant::Number(it)) if *it >= (-at(*from)).into())
            })
        };
        let free = (0..game.params.len()).filter(|it| game.params[*it].value.is_none());
        let constant = (least < 0).then(|| match { free }.find(is_enough) {
            Some(param) => game.params[param].name.to_string(),
            None => (-least).to_string(),
        });
        let added = Vec::from_iter(side(1).chain(constant));
        let added = if added.is_empty() { "0".into() } else { added.join(" + ") };
        Some(Vec::from_iter([added].into_iter().chain(side(-1))).join(" - "))
    })
}

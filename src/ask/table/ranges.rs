//! The ranges of a table: what each one ranges, and every combination of their values.

use kernel::game::Constant;
use kernel::{Diagnostic, Failure, Game, Int, Limits, comma_separated};

use crate::read::{Setting, SettingName, constant};

/// The integers from `low` to `high`, of which there is at least one.
#[derive(Clone, PartialEq)]
pub struct Interval {
    pub low: Int,
    pub high: Int,
}

impl Interval {
    pub fn only(value: &Int) -> Interval {
        Interval { low: value.clone(), high: value.clone() }
    }

    pub fn count(&self) -> Int {
        &(&self.high - &self.low) + &Int::ONE
    }
}

/// A name, and the values that it runs through.
pub struct Range {
    /// A param, a pile, an array of piles or one of its elements, or the heaps.
    pub name: String,
    pub is_param: bool,
    pub values: Interval,
}

impl Range {
    pub fn read(setting: &Setting, game: &Game, limits: &Limits) -> Result<Range, Failure> {
        let refuse = |message: String, help: &str| Err(Diagnostic::new(message).help(help).into());
        let Setting { name, text: bounds, origin } = setting;
        let name = match name {
            SettingName::Named(name) => name.trim(),
            SettingName::OnlyPile => return refuse("a range needs a name".into(), "name the pile"),
        };
        let is_param = is_param(name, game)?;
        let (low, high) = bounds.split_once("..").unwrap_or((bounds, bounds));
        let (low, high) = (constant(low, origin, limits)?, constant(high, origin, limits)?);
        if high < low {
            let message = format!("the range {low}..{high} of `{name}` is empty");
            return refuse(message, "write the smaller bound first");
        }
        if !is_param && low.is_negative() {
            let message = format!("`{name}` would start at {low}, which is below 0");
            return refuse(message, "a start is a natural number");
        }
        Ok(Range { name: name.to_string(), is_param, values: Interval { low, high } })
    }
}

/// Tells a param from a pile, and refuses every other name.
fn is_param(name: &str, game: &Game) -> Result<bool, Failure> {
    let numbers = game.params.iter().filter(|it| matches!(it.value, Some(Constant::Number(_))));
    let params: Vec<&str> = numbers.map(|param| &*param.name).collect();
    let piles: Vec<&str> = game.piles.iter().chain(&game.heaps).map(|pile| &*pile.name).collect();
    let mut elements = game.piles.iter().flat_map(|pile| pile.slot_names());
    if params.contains(&name) || piles.contains(&name) || elements.any(|it| it == name) {
        return Ok(params.contains(&name));
    }
    let message = if game.params.iter().any(|param| *param.name == *name) {
        format!("`{name}` is a set, and only numbers can be ranged")
    } else if game.memory.iter().any(|memory| *memory.name == *name) {
        format!("`{name}` is memory, whose start only the rules give")
    } else {
        format!("the game has no param or pile `{}`", name.escape_debug())
    };
    let help = match comma_separated(params.iter().chain(&piles)) {
        names if names.is_empty() => "this game has nothing to range".to_string(),
        names => format!("you can range {names}"),
    };
    Err(Diagnostic::new(message).help(help).into())
}

/// One value from each interval, in every way. The last varies fastest.
pub fn combinations(intervals: Vec<Interval>) -> impl Iterator<Item = Vec<Int>> {
    let first = intervals.iter().map(|interval| interval.low.clone()).collect();
    std::iter::successors(Some(first), move |values: &Vec<Int>| {
        let place = values.iter().zip(&intervals).rposition(|(value, it)| *value < it.high)?;
        let mut next = values[..place].to_vec();
        next.push(&values[place] + &Int::ONE);
        next.extend(intervals[place + 1..].iter().map(|interval| interval.low.clone()));
        Some(next)
    })
}

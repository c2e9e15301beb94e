//! The choices and provisos of a move, and the words for the amounts that they allow.

use kernel::term::{Cond, Local, Node, Num, Set};
use kernel::{Game, Int};

use crate::document::blocks::{Text, math, text};
use crate::english::condition::property;
use crate::english::constants::{constant, constant_members};
use crate::english::formula::{membership, number, tokens};
use crate::english::idioms::phrase;
use crate::english::shape::is_choice;
use crate::english::words::{counted, numbers, series};

/// The fewest consecutive values of a choice that are put as a range.
const RANGE: usize = 4;

/// What has still to be said of a move. Words that cover a choice or a proviso strike it out.
pub struct Clauses<'g> {
    pub choices: Vec<(&'g Local, Set)>,
    pub provisos: Vec<&'g Cond>,
}

impl Clauses<'_> {
    /// Applies the provisos to the only choice, where that leaves a short list of constants.
    pub fn narrow(&mut self, game: &Game) {
        const SHORT: usize = 12;
        let [(variable, set)] = self.choices.as_mut_slice() else { return };
        self.provisos.retain(|proviso| {
            let narrowed = Set::Comprehension {
                value: Box::new(Num::Local((*variable).clone())),
                variable: (*variable).clone(),
                source: Box::new(set.clone()),
                filter: Some(Box::new((*proviso).clone())),
            };
            let is_short = constant_members(game, &narrowed)
                .is_some_and(|members| (1..=SHORT).contains(&members.len()));
            if is_short {
                *set = narrowed;
            }
            !is_short
        });
    }

    /// The stones that the only choice takes from the only pile or the heap: `1 to 5 stones`, or
    /// `any positive number of stones`. Nothing that is left to say then needs the choice's name.
    pub fn amount(&mut self, game: &Game) -> Option<Text> {
        let [(_, set)] = self.choices.as_slice() else { return None };
        let words = match self.provisos.as_slice() {
            [] if is_any_amount(set) => text!["any positive number of stones"],
            [] => amounts(game, set)?,
            [proviso] if is_any_amount(set) => {
                text!["a positive number of stones that is ", properties(game, proviso)?]
            }
            _ => return None,
        };
        self.choices.clear();
        self.provisos.clear();
        Some(words)
    }

    /// `any positive number k of stones`, where the only choice, which is taken, may be that.
    pub fn any_amount(&mut self) -> Option<Text> {
        let [(variable, set)] = self.choices.as_slice() else { return None };
        let words = text!["any positive number ", math![&*variable.name], " of stones"];
        is_any_amount(set).then(|| {
            self.choices.clear();
            words
        })
    }
}

fn is_any_amount(set: &Set) -> bool {
    matches!(set, Set::Range(low, high)
        if constant(low) == Some(&Int::ONE) && matches!(**high, Num::Variable(_, 0)))
}

/// `a prime or a perfect square`, for tests of the first choice.
fn properties(game: &Game, proviso: &Cond) -> Option<Text> {
    let tests = match proviso {
        Cond::Or(any) => any.as_slice(),
        single => std::slice::from_ref(single),
    };
    let kind = |test: &Cond| match test {
        Cond::In(value, set) if is_choice(value) => {
            let members = constant_members(game, set).filter(|members| !members.is_empty())?;
            Some(text![if members.len() > 1 { "one of " } else { "" }, numbers(&members, "and")])
        }
        _ => property(test)
            .filter(|(value, _)| is_choice(value) && !reads_choice_twice(test))
            .map(|(_, words)| words),
    };
    let kinds: Vec<Text> = tests.iter().map(kind).collect::<Option<_>>()?;
    let has_list = tests.iter().any(|test| matches!(test, Cond::In(..)));
    Some(if has_list { Text::join(kinds, ", or ") } else { series(kinds, "or") })
}

/// As in `is_power(k, k)`, whose words would name the choice.
fn reads_choice_twice(test: &Cond) -> bool {
    Node::Cond(test).children().into_iter().skip(1).any(|it| it.reads_local(|index| index == 0))
}

/// The least and the greatest of at least `fewest` ascending numbers that have no gap.
fn unbroken(members: &[Int], fewest: usize) -> Option<Text> {
    let (low, high) = (members.first()?, members.last()?);
    (members.len() >= fewest && &(high - low) + &Int::ONE == members.len().into())
        .then(|| text![math![low], " to ", math![high]])
}

/// `1 to 5 stones` or `1, 3 or 4 stones`.
fn amounts(game: &Game, set: &Set) -> Option<Text> {
    match constant_members(game, set)?.as_slice() {
        [] => None,
        [only] => Some(counted(only, "stone").into()),
        all => Some(text![unbroken(all, 3).unwrap_or_else(|| numbers(all, "or")), " stones"]),
    }
}

pub fn choice(game: &Game, variable: &Local, set: &Set) -> Text {
    let range = constant_members(game, set).and_then(|members| unbroken(&members, RANGE));
    let values = range.map_or_else(|| membership(game, set), |range| text!["from ", range]);
    text![math![&*variable.name], " is ", values]
}

/// `3 stones`, `k stones` or `as many stones as the largest digit of n`.
pub fn stones(amount: &Num) -> Text {
    match constant(amount) {
        Some(amount) => counted(amount, "stone").into(),
        None if phrase(amount).is_none() && tokens(amount).is_some() => {
            text![number(amount), " stones"]
        }
        None => text!["as many stones as ", number(amount)],
    }
}

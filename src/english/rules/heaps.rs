//! Moves on heaps: taking, clearing and splitting, known by their arithmetic.

use kernel::automata::formula::Linear;
use kernel::game::{Effect, Move};
use kernel::term::{Comparison, Cond, Num, Operator, Set};
use kernel::{Game, Int, continues_name};

use super::clauses::{Clauses, stones};
use crate::document::blocks::{Text, math, text};
use crate::english::constants::{constant, constant_members, is_positive};
use crate::english::formula::symbols;
use crate::english::shape::{can_be_played, is_choice};
use crate::english::words::{counted, series, spelled};

/// The words for a move of a familiar shape. They cover the clauses that they strike out.
pub fn familiar(game: &Game, rule: &Move, clauses: &mut Clauses) -> Option<Text> {
    let is_alone = game.moves.len() == 1;
    let amount_and_heap =
        |one: &Num, other: &Num| is_choice(one) && matches!(other, Num::Variable(..));
    if takes_from_a_heap(rule) {
        strike(clauses, Comparison::AtMost, amount_and_heap);
        let spares = strike(clauses, Comparison::Less, amount_and_heap);
        let amount = is_alone.then(|| clauses.amount(game)).flatten();
        let amount = amount
            .or_else(|| clauses.any_amount())
            .unwrap_or_else(|| first_choice(game, rule, clauses));
        let sparing = if spares { " without emptying it" } else { "" };
        return Some(match amount.to_string().contains(" that is ") {
            true => text!["take from one heap", sparing, " ", amount],
            false => text!["take ", amount, " from one heap", sparing],
        });
    }
    if let [Effect::Leave(sizes)] = rule.effects.as_slice()
        && matches!(sizes.as_slice(), [size] if constant(size).is_some_and(Int::is_zero))
    {
        let sized = strike(clauses, Comparison::Equal, amount_and_heap);
        let size = sized.then(|| text![" of ", first_choice(game, rule, clauses)]);
        return Some(text!["remove a whole heap", size.unwrap_or_default()]);
    }
    let Split { takes, may_be_empty, mut smaller_first } = Split::new(rule)?;
    let (part, _) = clauses.choices.pop()?;
    let first = choice(part.index);
    let parts = (Some(first.clone()), Some(rest(takes).plus(-1, &first)));
    let is_part = |one: &Num, other: &Num| (sum(one), sum(other)) == parts;
    let is_smaller = strike(clauses, Comparison::Less, is_part);
    let differ = is_smaller || strike(clauses, Comparison::Unequal, is_part);
    smaller_first |= is_smaller;
    let nothing = |(_, set): &(_, Set)| constant_members(game, set) == Some(vec![Int::ZERO]);
    let mut words = match takes {
        true if !nothing(&clauses.choices[0]) => {
            text!["take ", first_choice(game, rule, clauses), " from a heap and split the rest"]
        }
        _ => {
            if clauses.provisos.is_empty() {
                clauses.choices.clear();
            }
            text!["split a heap"]
        }
    };
    let sizes = if differ { " of different sizes" } else { "" };
    words.push(match may_be_empty {
        true => format!(" into two heaps{sizes}, which may be empty ("),
        false => format!(" into two non-empty heaps{sizes} ("),
    });
    let which = if smaller_first { "the smaller of size " } else { "one of size " };
    Some(text![words, which, math![&*part.name], ")"])
}

/// Whether the move has one choice, and takes just that from the heap.
pub fn takes_from_a_heap(rule: &Move) -> bool {
    let left = Vec::from_iter(rule.effects.iter().flat_map(Effect::results));
    rule.choices.len() == 1 && matches!(&left[..], [left] if sum(left) == Some(rest(true)))
}

/// `k stones`; or `3 stones`, where the choice has one value and nothing else names it.
fn first_choice(game: &Game, rule: &Move, clauses: &mut Clauses) -> Text {
    if let ([(_, set)], []) = (clauses.choices.as_slice(), clauses.provisos.as_slice())
        && let Some([only]) = constant_members(game, set).as_deref()
    {
        clauses.choices.clear();
        return counted(only, "stone").into();
    }
    stones(&Num::Local(rule.choices[0].0.clone()))
}

/// Strikes out any proviso that compares two fitting numbers in this way; whether there was one.
fn strike(clauses: &mut Clauses, wanted: Comparison, fits: impl Fn(&Num, &Num) -> bool) -> bool {
    let mirrored = match wanted {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        symmetric => symmetric,
    };
    let count = clauses.provisos.len();
    clauses.provisos.retain(|proviso| {
        let Cond::Compare(left, links) = proviso else { return true };
        let [(sign, right)] = links.as_slice() else { return true };
        !(*sign == wanted && fits(left, right) || *sign == mirrored && fits(right, left))
    });
    clauses.provisos.len() < count
}

/// A move whose last choice runs through every way to part what is left of the heap in two.
struct Split {
    /// Whether a first choice is taken from the heap beforehand.
    takes: bool,
    may_be_empty: bool,
    /// Whether the last choice stops halfway.
    smaller_first: bool,
}

impl Split {
    fn new(rule: &Move) -> Option<Split> {
        let [Effect::Leave(sizes)] = rule.effects.as_slice() else { return None };
        let ([one, other], (part, Set::Range(low, high))) =
            (sizes.as_slice(), rule.choices.last()?)
        else {
            return None;
        };
        let (takes, part) = (part.index == 1, choice(part.index));
        let (one, other, rest) = (sum(one)?, sum(other)?, rest(takes));
        let least = constant(low).filter(|low| low.is_zero() || **low == Int::ONE)?;
        let smaller_first = matches!(&**high, Num::Binary(Operator::Divide, whole, two, _)
            if sum(whole).as_ref() == Some(&rest) && constant(two) == Some(&Int::from(2)));
        let is_whole = sum(high) == Some(rest.plus(-1, &sum(low)?));
        let parts = (one == part || other == part) && one.plus(1, &other) == rest;
        (rule.choices.len() <= 2 && parts && (is_whole || smaller_first)).then_some(Split {
            takes,
            may_be_empty: least.is_zero(),
            smaller_first,
        })
    }
}

/// The variable of a choice. Variable 0 is the heap.
fn choice(index: usize) -> Linear {
    Linear::var(1 + index)
}

/// The heap, less the first choice if that is taken.
fn rest(takes: bool) -> Linear {
    Linear::var(0).plus(-i32::from(takes), &choice(0))
}

fn sum(value: &Num) -> Option<Linear> {
    match value {
        Num::Variable(..) => Some(Linear::var(0)),
        Num::Local(local) => Some(choice(local.index)),
        Num::Binary(operator, a, b, _) => sum(a)?.operate(*operator, &sum(b)?),
        _ => constant(value).cloned().map(Linear::constant),
    }
}

/// Any `leave`, literally.
pub fn replacement(sizes: &[Num]) -> Text {
    let heaps = match sizes.len() {
        1 => "one of size ".to_string(),
        count => format!("{} heaps, of sizes ", spelled(count)),
    };
    text!["replace a heap by ", heaps, series(sizes.iter().map(symbols), "and")]
}

/// What the words for these moves leave unsaid: the name of the heap, and the sizes below 1.
pub fn conventions(game: &Game, actions: &[Text]) -> Text {
    let Some(heaps) = &game.heaps else { return Text::default() };
    let names_heap = |action: &Text| {
        let is_break = |letter: char| !continues_name(letter);
        action.to_string().split(is_break).any(|word| word == &*heaps.name)
    };
    let mut words = Text::default();
    if actions.iter().any(names_heap) {
        words.push(text!["Here ", math![&*heaps.name], " is the size of the chosen heap."]);
    }
    let goes_without_saying = |rule: &Move| match rule.effects.as_slice() {
        _ if takes_from_a_heap(rule) => is_positive(game, &rule.choices[0].1),
        [Effect::Leave(sizes)] => {
            Split::new(rule).is_some()
                || sizes.iter().all(|size| constant(size).is_some_and(Int::is_zero))
        }
        _ => false,
    };
    if !game.moves.iter().filter(|rule| can_be_played(game, rule)).all(goes_without_saying) {
        words.sentence("Empty heaps are dropped, and no size may be negative.");
    }
    words
}

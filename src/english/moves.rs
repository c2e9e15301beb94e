//! A move told by what it does to the piles, where that says all there is to say about it.

use kernel::Label;
use kernel::game::{Effect, Target};
use kernel::term::{Num, Operator};

use super::constants::constant;
use super::formula::{element, number, tokens};
use super::idioms::phrase;
use super::shape::{Shape, can_be_played};
use super::words::{clauses, code};
use crate::document::blocks::{Text, Token, math, text};

/// `take 2 from h[1]`, for the rule with these values of its choices. If one move of the game has to
/// be called by its name, all are.
pub fn in_words(shape: &Shape, rule: usize, values: &[Num]) -> Option<Text> {
    effect(shape, rule, values).filter(|_| all_have_words(shape))
}

pub fn all_have_words(shape: &Shape) -> bool {
    shape.game.moves.iter().enumerate().all(|(index, rule)| {
        let choices = Vec::from_iter(rule.choices.iter().map(|(name, _)| Num::Local(name.clone())));
        !can_be_played(shape.game, rule) || effect(shape, index, &choices).is_some()
    })
}

fn effect(shape: &Shape, rule: usize, values: &[Num]) -> Option<Text> {
    let (game, rule) = (shape.game, &shape.game.moves[rule]);
    if shape.by_amount() {
        return Some(text!["take ", amount(&values[0])?]);
    }
    // Two moves that do the same to the piles may leave different memories.
    if !game.memory.is_empty() || game.heaps.is_some() || rule.effects.is_empty() {
        return None;
    }
    let chosen = |number| chosen(number, values);
    let (mut parts, mut last_verb) = (Vec::new(), "");
    for effect in &rule.effects {
        let Effect::Assign { target, operator, value, .. } = effect else { return None };
        let pile = match target {
            Target::Variable(name, _) => Token::from(&**name),
            Target::Element(array, index) => element(&array.name, chosen(index)?)?,
        };
        let (verb, link) = match (*operator)? {
            Operator::Subtract => ("take ", " from "),
            Operator::Add => ("add ", " to "),
            _ => return None,
        };
        if let Num::Binary(Operator::Subtract, whole, rest, _) = chosen(value)?
            && (verb, rule.effects.len()) == ("take ", 1)
            && tokens(whole).is_some_and(|whole| whole == [pile.clone()])
        {
            return Some(text!["make ", math![pile], " equal to ", amount(rest)?]);
        }
        let said = if std::mem::replace(&mut last_verb, verb) == verb { "" } else { verb };
        let is_all =
            verb == "take " && tokens(chosen(value)?).is_some_and(|it| it == [pile.clone()]);
        let amount = if is_all { text!["everything"] } else { amount(chosen(value)?)? };
        parts.push(text![said, amount, link, math![pile]]);
    }
    Some(clauses(parts))
}

/// The same for a move that is known in full.
pub fn deed_of(shape: &Shape, label: &Label) -> Option<Text> {
    in_words(shape, label.rule, &literals(label))
}

fn literals(label: &Label) -> Vec<Num> {
    label.values.iter().cloned().map(Num::from).collect()
}

/// The move as the theorem names it, and what it does unless the name holds just an amount.
pub fn glossed(shape: &Shape, label: &Label) -> Text {
    let picks_pile = |effect: &Effect| {
        matches!(effect, Effect::Assign { target: Target::Element(_, Num::Local(_)), .. })
    };
    let is_coded =
        label.values.len() > 1 || shape.game.moves[label.rule].effects.iter().any(picks_pile);
    let gloss = effect(shape, label.rule, &literals(label)).filter(|_| is_coded);
    let gloss = gloss.map(|in_words| text![" (", in_words, ")"]).unwrap_or_default();
    text![code(shape.game.label_text(label)), gloss]
}

/// The value of a choice or a constant.
fn chosen<'a>(number: &'a Num, values: &'a [Num]) -> Option<&'a Num> {
    match number {
        Num::Local(local) => values.get(local.index),
        _ => constant(number).map(|_| number),
    }
}

/// A number that can be said without code.
fn amount(value: &Num) -> Option<Text> {
    (tokens(value).is_some() || phrase(value).is_some()).then(|| number(value))
}

//! Says so when no move is ever legal, which is nearly always a slip in the rules.

use kernel::game::{Effect, Move};
use kernel::term::{Function, Num, Operator, Set};
use kernel::{Checked, Game, Int};

use super::constants::{constant, constant_members, decided, is_positive};
use super::words::code;
use crate::document::blocks::{Text, text};
use crate::kinds::solved;

/// Nothing unless it is established, by the text of every move or by the checked rules at every start.
pub fn warning(checked: &Checked) -> Option<Text> {
    let game = checked.game();
    let slips = Vec::from_iter(game.moves.iter().filter_map(|rule| slip(game, rule)));
    if slips.len() < game.moves.len() && !every_start_is_over(checked) {
        return None;
    }
    let mut warning = text!["No move is ever legal."];
    warning.sentence(match slips.into_iter().next() {
        Some(slip) => slip,
        None if game.moves.is_empty() => text!["The rules have no ", code("move"), " line."],
        None if game.endings.is_empty() => {
            text!["If that is not meant, look at the choices, conditions and effects of the moves."]
        }
        None => text!["If that is not meant, look at the ", code("end"), " rules and the moves."],
    });
    Some(warning)
}

/// Why this move is legal in no position, if its text shows that.
fn slip(game: &Game, rule: &Move) -> Option<Text> {
    let empty = |set: &&Set| constant_members(game, set).is_some_and(|members| members.is_empty());
    if let Some(set) = rule.choices.iter().map(|(_, set)| set).find(empty) {
        let advice = match set {
            Set::Range(low, high) => {
                text!["; did you mean ", code(Set::Range(high.clone(), low.clone())), "?"]
            }
            _ => text!["."],
        };
        return Some(text!["The set ", code(set), " is empty", advice]);
    }
    if let Some(guard) = rule.guard.as_ref().filter(|guard| decided(game, guard) == Some(false)) {
        return Some(text!["The condition ", code(guard), " never holds."]);
    }
    rule.effects.iter().find_map(|effect| {
        let Effect::Assign { target, operator: None, value, span } = effect else { return None };
        let Num::Call(Function::Negate, negated, _) = value else { return None };
        let is_negative = match &negated[0] {
            Num::Local(variable) => is_positive(game, &rule.choices[variable.index].1),
            amount => constant(amount).is_some_and(Int::is_positive),
        };
        let is_pile = game.heaps.is_some() || target.first_slot() < game.pile_slots();
        (is_pile && is_negative).then(|| {
            let (target, value) = (target.clone(), negated[0].clone());
            let operator = Some(Operator::Subtract);
            let meant = Effect::Assign { target, operator, value, span: *span };
            text![code(effect), " would leave a negative number; did you mean ", code(meant), "?"]
        })
    })
}

fn every_start_is_over(checked: &Checked) -> bool {
    checked.verdict().is_none_or(|verdict| verdict.opening.is_none())
        && solved(checked).is_over_at_once()
}

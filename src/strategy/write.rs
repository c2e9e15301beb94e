//! The solver's own strategy, as a `.strategy` file.

use std::fmt::Display;

use kernel::certificate::{Goal, Number};
use kernel::kinds::periodic::Evidence;
use kernel::kinds::periodic::certificate::{Class, Sizes, Strategy};
use kernel::{
    Checked, Diagnostic, Facts, Failure, Game, Player, Position, Referee, Step, Value, Winner,
    comma_separated,
};

/// With more lines than this, a strategy has no short form.
const MOST_LINES: usize = 60;

pub fn none(why: &str) -> Failure {
    Failure::unsolved(Diagnostic::new(format!("there is no strategy file to write: {why}")))
}

/// The lines may say less than the certificate, so the caller judges them before they are shown.
pub fn file(checked: &Checked, all_cases: bool) -> Result<String, Failure> {
    let winner = match checked.winner() {
        None => return Err(crate::emit::no_start("a strategy")),
        Some(Winner::Draw) => return Err(none("the start is drawn, and a strategy claims a win")),
        Some(winner) => winner,
    };
    let mut lines =
        Vec::from_iter(safe_conditions(checked).into_iter().map(|it| format!("safe if {it}")));
    if let Facts::Automatic(facts) = checked.facts() {
        let plays = facts.description.moves.iter().map(|play| {
            let condition = play.condition.as_ref().map(ToString::to_string);
            play_line(&checked.game().moves[play.rule].name, &play.values, condition)
        });
        lines.extend(plays);
    }
    if lines.is_empty() {
        return Err(none("no short description of the safe positions was found"));
    }
    if lines.len() > MOST_LINES && !all_cases {
        return Err(none(&format!("it would have {} lines; --all-cases writes them", lines.len())));
    }
    lines.extend(progress_lines(checked));
    Ok(format!("claim {winner} wins\n{}\n", lines.join("\n")))
}

/// Conditions that together hold at the positions which the winner leaves.
pub fn safe_conditions(checked: &Checked) -> Vec<String> {
    let game = checked.game();
    match checked.facts() {
        Facts::Periodic(facts) => {
            let Evidence::Strategy(strategy) = &facts.evidence else { return Vec::new() };
            let winning = strategy.classes.iter().filter(|class| class.goal == Goal::Win);
            winning.map(|class| class_condition(game, strategy, class)).collect()
        }
        Facts::Automatic(facts) => {
            facts.description.losing.iter().map(ToString::to_string).collect()
        }
        Facts::Finite(listing) => {
            let lost = (0..listing.marks.len())
                .filter(|row| listing.marks[*row].value() == Some(Value::Loss));
            let condition = |row| {
                let mut position = Position::default();
                listing
                    .row(game, row, &mut position)
                    .ok()
                    .map(|_| position_condition(game, &position))
            };
            lost.filter_map(condition).collect()
        }
        Facts::Grundy(_) => Vec::new(),
    }
}

/// Where play can go round, not every safe move makes progress, so the certificate's own are named.
fn progress_lines(checked: &Checked) -> Vec<String> {
    let game = checked.game();
    let Facts::Finite(listing) = checked.facts() else { return Vec::new() };
    let line = |row| {
        let mut position = Position::default();
        let label = listing.row(game, row, &mut position).ok()??;
        let mut stalls = false;
        let mut referee = Referee::new(game, &Default::default());
        let left = |step: Step| listing.find(step.next).map(|row| listing.marks[row]);
        let expanded = referee.expand(&position, |step| {
            stalls |= left(step).is_some_and(|mark| {
                mark.value() == Some(Value::Loss) && mark.rank >= listing.marks[row].rank
            });
        });
        let name = &game.moves[label.rule].name;
        (stalls || expanded.is_err())
            .then(|| play_line(name, &label.values, Some(position_condition(game, &position))))
    };
    (0..listing.marks.len()).filter_map(line).collect()
}

fn play_line(name: &str, values: &[impl Display], condition: Option<String>) -> String {
    let condition = condition.map(|condition| format!("if {condition}"));
    let words = [format!("play {name}"), comma_separated(values)].into_iter().chain(condition);
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

fn position_condition(game: &Game, position: &Position) -> String {
    let names = game.slot_names();
    let values =
        names.iter().zip(&position.values).map(|(name, value)| format!("{name} == {value}"));
    Vec::from_iter(values.chain(game.is_partisan().then(|| format!("turn == {}", position.turn))))
        .join(" and ")
}

fn class_condition(game: &Game, strategy: &Strategy, class: &Class) -> String {
    let (pile, period) = (&game.piles[0].name, strategy.period);
    let mut parts = vec![match class.sizes {
        Sizes::Only(size) => format!("{pile} == {size}"),
        Sizes::Residue { from, .. } if period == 1 => format!("{pile} >= {from}"),
        Sizes::Residue { residue, from } if residue == from => {
            format!("{pile} % {period} == {residue}")
        }
        Sizes::Residue { residue, from } => {
            format!("{pile} % {period} == {residue} and {pile} >= {from}")
        }
    }];
    let number = |number: &Number| match number {
        Number::Plain(value) => value.to_string(),
        Number::Digits(digits) => digits.clone(),
    };
    parts.extend(class.memory.iter().map(|condition| match condition.values.as_slice() {
        [only] => format!("{} == {}", condition.name, number(only)),
        values => {
            format!("{} in {{{}}}", condition.name, comma_separated(values.iter().map(number)))
        }
    }));
    parts.extend(class.turn.map(|side| format!("turn == {}", Player::from(side))));
    parts.join(" and ")
}

//! The legal move that a typed line means, or the reason why there is none.

use kernel::term::Set;
use kernel::{Error, Game, Int, Label, Limits, Position, Referee, Result, begins_name};

use super::menu::{evaluator, heaps};
use crate::read::constant;

/// The most moves that are offered when a line fits several.
const MOST_OFFERED: usize = 5;

/// The only legal move that the line can mean, or a sentence on why there is none.
pub fn legal_move(
    game: &Game,
    position: &Position,
    line: &str,
    limits: &Limits,
) -> std::result::Result<Label, String> {
    let (mut legal, mut objections) = (Vec::new(), Vec::new());
    for label in readings(game, position, line, limits)? {
        match objection(game, position, &label, limits).unwrap_or_else(|it| Some(brief(&it))) {
            None => legal.push(label),
            Some(why) => {
                objections.push(format!("`{}` is not legal: {why}", game.label_text(&label)))
            }
        }
    }
    if legal.len() > 1 {
        let offered =
            legal.iter().take(MOST_OFFERED).map(|it| format!("`{}`", game.label_text(it)));
        let offered: Vec<_> = offered.collect();
        return Err(format!("That fits several moves, such as {}", offered.join(" or ")));
    }
    objections.truncate(MOST_OFFERED);
    legal.pop().ok_or_else(|| objections.join(".\n"))
}

/// The labels, legal or not, that the line can stand for. There is at least one.
fn readings(
    game: &Game,
    position: &Position,
    line: &str,
    limits: &Limits,
) -> std::result::Result<Vec<Label>, String> {
    let words: Vec<_> = line.split([' ', '\t', ',', '`']).filter(|it| !it.is_empty()).collect();
    let (rules, words) = match words.split_first() {
        Some((name, rest)) if name.starts_with(begins_name) => (rules_called(game, name)?, rest),
        _ => ((0..game.moves.len()).collect(), words.as_slice()),
    };
    let number = |word: &&str| {
        constant(word, "the move", limits).map_err(|error| match *error {
            Error::Limit(_) => format!("That number is too large: {}", brief(&error)),
            _ => format!("`{word:.40}` is not a number"),
        })
    };
    let (words, heap) = match words {
        [values @ .., from, heap] if game.heaps.is_some() && from.eq_ignore_ascii_case("from") => {
            (values, Some(number(heap)?))
        }
        _ => (words, None),
    };
    let values = words.iter().map(number).collect::<std::result::Result<Vec<Int>, _>>()?;
    let places = heap.map_or_else(|| heaps(game, position), |size| vec![Some(size)]);
    let fitting = rules.iter().filter(|rule| game.moves[**rule].choices.len() == values.len());
    let mut labels = Vec::new();
    for &rule in fitting.filter(|_| !line.chars().all(|it| " \t,`".contains(it))) {
        let on = |heap: &Option<Int>| Label { rule, values: values.clone(), heap: heap.clone() };
        labels.extend(places.iter().map(on));
    }
    if labels.is_empty() {
        return Err(format!("A move is written {}", forms(game, rules)));
    }
    Ok(labels)
}

/// Case is ignored, unless the name is exactly that of a move.
fn rules_called(game: &Game, name: &str) -> std::result::Result<Vec<usize>, String> {
    let all = 0..game.moves.len();
    if let Some(rule) = all.clone().find(|rule| *game.moves[*rule].name == *name) {
        return Ok(vec![rule]);
    }
    let alike = |rule: &usize| game.moves[*rule].name.to_lowercase() == name.to_lowercase();
    let rules: Vec<_> = all.clone().filter(alike).collect();
    if rules.is_empty() {
        let forms = forms(game, all.collect());
        return Err(format!("`{name:.40}` is no move or command; a move is written {forms}"));
    }
    Ok(rules)
}

/// `` `take k` or `pass` ``.
fn forms(game: &Game, rules: Vec<usize>) -> String {
    let form = |rule: usize| {
        let rule = &game.moves[rule];
        let mut words = vec![&*rule.name];
        words.extend(rule.choices.iter().map(|(variable, _)| &*variable.name));
        words.extend(game.heaps.iter().flat_map(|heaps| ["from", &*heaps.name]));
        format!("`{}`", words.join(" "))
    };
    rules.into_iter().map(form).collect::<Vec<_>>().join(" or ")
}

/// Why the referee refuses the move, if it does.
fn objection(
    game: &Game,
    position: &Position,
    label: &Label,
    limits: &Limits,
) -> Result<Option<String>> {
    if Referee::new(game, limits).play(position, label)?.is_some() {
        return Ok(None);
    }
    if let Some(size) = label.heap.as_ref().filter(|size| !position.values.contains(size)) {
        return Ok(Some(format!("there is no heap of {size}")));
    }
    let rule = &game.moves[label.rule];
    let mut evaluator = evaluator(game, position, label, limits);
    evaluator.locals.clear();
    for ((variable, set), value) in rule.choices.iter().zip(&label.values) {
        if !evaluator.contains(set, value)? {
            let set = match set {
                Set::Range(low, high) => {
                    format!("{}..{}", evaluator.number(low)?, evaluator.number(high)?)
                }
                Set::Named(_, definition) => definition.to_string(),
                _ => set.to_string(),
            };
            return Ok(Some(format!("{} must be in {set}", variable.name)));
        }
        evaluator.locals.push(value.clone());
    }
    Ok(Some(match &rule.guard {
        Some(guard) if !evaluator.truth(guard)? => format!("it needs `{guard}`"),
        _ => "it takes more than there is".to_string(),
    }))
}

fn brief(error: &Error) -> String {
    crate::diagnostic::explain(&Box::new(error.clone()).into()).message
}

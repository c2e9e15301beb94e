//! What the phrases of a proof for one pile mean: lists, conditions, moves and amounts.

use std::collections::BTreeSet;

use crate::common::model::Position;
use crate::student::markdown::fit;

/// A position, and what a player recalls of the play that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scene {
    pub position: Position,
    pub last_take: Option<i64>,
    pub played: BTreeSet<String>,
    /// Whether the player to move, and the waiting one, have taken an odd number.
    pub odd_hauls: [bool; 2],
}

pub type Condition = Box<dyn Fn(&Scene) -> bool>;

/// `a`, `a or b`, `a, b or c`.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(", ").flat_map(|part| part.split(" or "))
}

pub fn number(text: &str) -> i64 {
    text.parse().unwrap_or_else(|_| panic!("not a number: {text:?}"))
}

/// `0, 3 or 7`, or `2, 4, 6, …, 40`.
pub fn numbers(list: &str) -> Vec<i64> {
    let (mut all, mut items) = (Vec::new(), items(list));
    while let Some(item) = items.next() {
        match (item, all.as_slice()) {
            ("…", &[.., before, last]) => {
                let run = last..=number(items.next().unwrap());
                all.extend(run.step_by((last - before) as usize).skip(1));
            }
            _ => all.push(number(item)),
        }
    }
    all
}

/// `modulus` is that of a congruence which names none.
pub fn condition(text: &str, modulus: Option<i64>) -> Condition {
    let text = text.replace("the last move, if any, did", "the last move did");
    let all = |alternative: &str| {
        let mut parts = Vec::<String>::new();
        for part in alternative.split(", ").flat_map(|part| part.split(" and ")) {
            match parts.last_mut() {
                Some(list)
                    if part
                        .starts_with(|it: char| it.is_ascii_digit() || it == '…' || it == '-') =>
                {
                    *list += &format!(", {part}");
                }
                _ => parts.push(part.into()),
            }
        }
        Vec::from_iter(parts.iter().map(|part| test(part, modulus)))
    };
    let any = Vec::from_iter(text.split("; or ").flat_map(|it| it.split(", or when ")).map(all));
    Box::new(move |scene| any.iter().any(|tests| tests.iter().all(|test| test(scene))))
}

fn test(text: &str, modulus: Option<i64>) -> Condition {
    let gaps = |pattern| fit(text, pattern);
    if text == "no move has been made" {
        return Box::new(|scene| scene.last_take.is_none());
    }
    for (pattern, wanted) in
        [("the last move took {}", true), ("the last move did not take {}", false)]
    {
        if let Some(list) = gaps(pattern).map(|gaps| numbers(gaps[0])) {
            return Box::new(move |it| it.last_take.is_some_and(|it| list.contains(&it)) == wanted);
        }
    }
    for (pattern, wanted) in [("`{}` has been played", true), ("`{}` has not been played", false)] {
        if let Some(name) = gaps(pattern).map(|gaps| gaps[0].to_string()) {
            return Box::new(move |scene| scene.played.contains(&name) == wanted);
        }
    }
    if let Some(&[who, parity]) = gaps("the {} has taken an {} number").as_deref() {
        let (who, odd) = (usize::from(who == "waiting player"), parity == "odd");
        return Box::new(move |scene| scene.odd_hauls[who] == odd);
    }
    if let Some(first) = gaps("the {} player is to move").map(|gaps| gaps[0] == "first") {
        return Box::new(move |scene| scene.position.first_to_move == first);
    }
    let (name, predicate) = text.split_once(' ').unwrap_or_else(|| panic!("unknown: {text:?}"));
    let holds =
        property(predicate, modulus).unwrap_or_else(|| panic!("unknown condition: {text:?}"));
    let memory = (name != "n").then(|| number(&name[1..]) as usize);
    Box::new(move |it| holds(memory.map_or(it.position.size, |index| it.position.memory[index])))
}

/// What is said of a number.
fn property(text: &str, modulus: Option<i64>) -> Option<Box<dyn Fn(i64) -> bool>> {
    let text = text.replace("is even", "≡ 0 (mod 2)").replace("is odd", "≡ 1 (mod 2)");
    let text = text.replace("is not ", "≠ ").replace("is ", "= ");
    let (sign, rest) = text.split_once(' ')?;
    let (list, modulus) = match fit(rest, "{} (mod {})") {
        Some(gaps) => (numbers(gaps[0]), Some(number(gaps[1]))),
        None => (numbers(rest), modulus),
    };
    let wanted = matches!(sign, "=" | "≡");
    Some(match (sign, modulus) {
        ("≥", _) => Box::new(move |value| value >= list[0]),
        ("=" | "≠", _) => Box::new(move |value| list.contains(&value) == wanted),
        ("≡" | "≢", Some(modulus)) => {
            Box::new(move |it| list.contains(&it.rem_euclid(modulus)) == wanted)
        }
        _ => return None,
    })
}

/// A legal move, and where it leads.
#[derive(Debug)]
pub struct Step {
    pub label: String,
    pub taken: i64,
    pub next: Scene,
}

/// Some moves, as a cell or a sentence names them.
#[derive(Debug)]
pub enum Moves {
    Any,
    Labels(Vec<String>),
    /// Of the move with this name, if one is given.
    Amounts(Option<String>, Vec<i64>),
}

impl Moves {
    /// `2 or 3`, `` `take 2` or `pass 0` ``, `k = 1, 2 or 3`, or `` `take` k = 1, 2 or 3 ``.
    pub fn read(text: &str) -> Moves {
        match text.split_once("k = ") {
            Some((name, list)) => Moves::Amounts(code(name.trim()), numbers(list)),
            None if text.starts_with('`') => Moves::Labels(items(text).filter_map(code).collect()),
            None => Moves::Amounts(None, numbers(text)),
        }
    }

    /// One move, such as `take 3`, `` `pass 0` ``, `take 4 − k` or `` `grab` 4 − k ``.
    pub fn order(text: &str, k: i64) -> Moves {
        match (code(text), text.split_once(' ')) {
            (Some(label), _) => Moves::Labels(vec![label]),
            (None, Some((name, rest))) => Moves::Amounts(code(name), vec![amount(rest, 0, k)]),
            (None, None) => panic!("unknown move: {text:?}"),
        }
    }

    pub fn include(&self, step: &Step) -> bool {
        match self {
            Moves::Any => true,
            Moves::Labels(labels) => labels.contains(&step.label),
            Moves::Amounts(name, amounts) => {
                amounts.contains(&step.taken)
                    && name
                        .as_ref()
                        .is_none_or(|name| step.label == format!("{name} {}", step.taken))
            }
        }
    }
}

fn code(text: &str) -> Option<String> {
    Some(text.strip_prefix('`')?.strip_suffix('`')?.into())
}

/// `3`, `n − 2` or `4 − k`.
pub fn amount(text: &str, n: i64, k: i64) -> i64 {
    let term = |text| match text {
        "n" => n,
        "k" => k,
        _ => number(text),
    };
    text.split(" − ").map(term).reduce(|whole, part| whole - part).unwrap()
}

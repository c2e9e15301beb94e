//! What calls up each of the kernel's lemmas, and its reason in words. `lemmas.txt` has both.

use std::sync::LazyLock;

use kernel::Limits;
use kernel::kinds::argument::lemmas::Lemma;
use kernel::kinds::argument::logic::Op;
use kernel::term::{Cond, Num, Set};

pub struct Entry {
    pub lemma: &'static Lemma,
    /// It is called up where all patterns of one list fit.
    pub triggers: Vec<Vec<Pattern>>,
    pub reason: Reason,
}

/// How a proof tells of a lemma that it uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It goes without saying.
    Silent,
    /// What it gives is said, and needs no reason.
    Plain,
    /// What it gives is said, and this clause follows.
    Since(&'static str),
    /// This sentence stands for all its uses in a step.
    Rule(&'static str),
}

/// A number in a pattern is the slot of one of the lemma's variables.
pub enum Pattern {
    Occurs(Op, Vec<Num>),
    Own,
    Varying(usize),
    Modulus(usize),
    Small(usize),
    Total(usize),
    Is(usize, Num),
}

pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines =
        include_str!("lemmas.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    lines.map(|line| read(line).expect("the tests read every entry")).collect()
});

fn read(line: &'static str) -> Option<Entry> {
    let [name, triggers, reason] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
        return None;
    };
    let lemma = Lemma::named(name)?;
    let reason = match reason {
        "-" => Reason::Silent,
        "" => Reason::Plain,
        _ if reason.ends_with('.') => Reason::Rule(reason),
        _ => Reason::Since(reason),
    };
    let list = |list: &str| list.split(';').map(|it| pattern(lemma, it.trim())).collect();
    Some(Entry {
        lemma,
        triggers: triggers.split("/or/").map(list).collect::<Option<_>>()?,
        reason,
    })
}

fn pattern(lemma: &Lemma, text: &str) -> Option<Pattern> {
    let slot = |name: &str| lemma.variables.iter().position(|it| *it == name);
    let number = |text: &str| lemma.scope.read_number(text, &Limits::default()).ok();
    if let Some((name, term)) = text.split_once(" := ") {
        return Some(Pattern::Is(slot(name)?, number(term)?));
    }
    match text.split_once(' ') {
        Some(("varying", name)) => return slot(name).map(Pattern::Varying),
        Some(("modulus", name)) => return slot(name).map(Pattern::Modulus),
        Some(("small", name)) => return slot(name).map(Pattern::Small),
        Some(("total", name)) => return slot(name).map(Pattern::Total),
        None if text == "own" => return Some(Pattern::Own),
        _ => {}
    }
    let of_digits = |set: Box<Set>| match *set {
        Set::Call(_, arguments, _) => Some(arguments),
        _ => None,
    };
    Some(match number(text) {
        Some(Num::Binary(operator, a, b, _)) => Pattern::Occurs(Op::Binary(operator), vec![*a, *b]),
        Some(Num::Call(function, arguments, _)) => Pattern::Occurs(Op::Call(function), arguments),
        Some(Num::Fold(fold, set, _)) => Pattern::Occurs(Op::OfDigits(fold), of_digits(set)?),
        _ => match lemma.scope.read_condition(text, &Limits::default()).ok()? {
            Cond::Test(test, arguments, _) => Pattern::Occurs(Op::Test(test), arguments),
            Cond::In(digit, set) => {
                Pattern::Occurs(Op::IsDigit, [vec![*digit], of_digits(set)?].concat())
            }
            _ => return None,
        },
    })
}

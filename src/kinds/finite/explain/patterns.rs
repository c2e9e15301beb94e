//! What the safe positions have in common, and replies that one sentence gives. Each is tried on
//! every position or case before it is said.

use std::collections::BTreeMap;

use kernel::{Int, Label, Position};

use super::notation::Notation;
use super::plan::{Case, Cases, SafePositions};
use crate::document::blocks::{Text, Token, math, text};
use crate::english::shape::Shape;
use crate::english::words::{code, series};

/// The fewest safe positions of which a common property is more than chance.
const TELLING: usize = 4;
/// The most pairs of a move and its reply that are named in a sentence.
const PAIRS: usize = 8;

/// A remark on several piles or heaps. It does not say that every such position is safe.
pub fn shared_property(plan: &SafePositions, notation: &Notation) -> Option<Text> {
    let has_heaps = plan.game.heaps.is_some();
    if !plan.is_whole() || plan.count < TELLING || !has_heaps && !notation.is_several_piles() {
        return None;
    }
    let sizes = |at: &Position| if has_heaps { at.values.clone() } else { notation.numbers(at) };
    let all: Vec<Vec<Int>> = plan.safe.iter().map(|safe| sizes(&safe.position)).collect();
    let always = |holds: &dyn Fn(&[Int]) -> bool| all.iter().all(|sizes| holds(sizes));
    let have_parity = |parity: Int| {
        always(&|sizes| sizes.iter().all(|it| it.remainder(&2.into()).as_ref() == Some(&parity)))
    };
    let nim_sum = |sizes: &[Int]| sizes.iter().try_fold(Int::ZERO, |sum, size| sum.xor(size));
    let property = if !has_heaps && always(&|sizes| sizes.iter().all(|it| *it == sizes[0])) {
        "the numbers are equal"
    } else if have_parity(Int::ZERO) {
        "every number is even"
    } else if have_parity(Int::ONE) {
        "every number is odd"
    } else if always(&|sizes| nim_sum(sizes) == Some(Int::ZERO)) {
        "the nim-sum is 0: added in binary without carrying, the numbers give 0"
    } else {
        return None;
    };
    Some(text!["In each of them ", property, "."])
}

/// A sentence that gives the reply in every case that has one.
pub fn rule(
    shape: &Shape,
    plan: &SafePositions,
    notation: &Notation,
    cases: &Cases,
) -> Option<Text> {
    by_move(shape, cases, false)
        .or_else(|| by_piles(plan, notation, cases))
        .or_else(|| by_move(shape, cases, true))
}

/// A rule that looks only at the opponent's move. With `may_list`, it may name each move.
fn by_move(shape: &Shape, cases: &Cases, may_list: bool) -> Option<Text> {
    let mut replies = BTreeMap::new();
    for case in &cases.list {
        let Some((reply, _)) = &case.reply else { continue };
        if *replies.entry(&case.played).or_insert(reply) != reply {
            return None;
        }
    }
    let (played, reply) = replies.first_key_value().filter(|_| replies.len() > 1)?;
    if replies.iter().all(|(played, reply)| played == reply) {
        return Some(text!["We repeat the move that the opponent has just made."]);
    }
    let sum = |one: &Label, other: &Label| match (&one.values[..], &other.values[..]) {
        ([a], [b]) if one.heap.is_none() && [one.rule, other.rule] == [played.rule; 2] => {
            Some(a + b)
        }
        _ => None,
    };
    let total: Option<Int> = sum(played, reply);
    if let Some(total) = total.filter(|total| {
        replies.iter().all(|(played, reply)| sum(played, reply).as_ref() == Some(total))
    }) {
        let rule = &shape.game.moves[played.rule];
        let choice = &*rule.choices[0].0.name;
        let (theirs, ours) = (math![choice], math![&total, Token::Minus, choice]);
        return Some(if shape.by_amount() {
            text!["If the opponent takes ", theirs, ", we take ", ours, "."]
        } else {
            let played = code(format!("{} {choice}", rule.name));
            text!["If the opponent plays ", played, ", we answer with ", ours, "."]
        });
    }
    let label = |label| code(shape.game.label_text(label));
    let pairs = replies.iter().map(|(it, to)| text![label(it), " with ", label(to)]);
    (may_list && replies.len() <= PAIRS && cases.list.len() >= 2 * replies.len())
        .then(|| text!["We answer ", series(pairs, "and"), "."])
}

/// A rule that says which piles to leave.
fn by_piles(plan: &SafePositions, notation: &Notation, cases: &Cases) -> Option<Text> {
    let numbers = |case: &Case| {
        let (from, (_, left)) = (&plan.safe[case.from].position, case.reply.as_ref()?);
        Some([from, &case.faced, left].map(|at| notation.numbers(at)))
    };
    let rounds: Vec<[Vec<Int>; 3]> = cases.list.iter().filter_map(numbers).collect();
    if !notation.is_several_piles() || rounds.len() < TELLING {
        return None;
    }
    let mirrors = |[from, faced, left]: &[Vec<Int>; 3]| {
        (0..2).all(|pile| &left[pile] - &faced[pile] == &faced[1 - pile] - &from[1 - pile])
    };
    if let [one, other] = notation.slots[..]
        && rounds.iter().all(mirrors)
    {
        let (one, other) = (notation.name(one), notation.name(other));
        return Some(text![
            "We mirror the move: we change ",
            &one,
            " by as much as the opponent has changed ",
            &other,
            ", and the other way round."
        ]);
    }
    let levels =
        |[_, faced, left]: &[Vec<Int>; 3]| left.iter().all(|size| Some(size) == faced.iter().min());
    let names = series(notation.slots.iter().map(|slot| notation.name(*slot)), "and");
    let which = if notation.slots.len() == 2 { "smaller" } else { "smallest" };
    let rule = text!["We make ", names, format!(" equal to the {which} of them.")];
    rounds.iter().all(levels).then_some(rule)
}

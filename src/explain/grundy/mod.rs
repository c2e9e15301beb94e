//! The summary and the proof for independent heaps, by nim values up to the largest heap.

use super::document::{Document, Text, math, text};
use super::finite::{REPLAY, referee, scope};
use super::words::{code, counted, emphasis, omitted, player, subject};
use crate::check::grundy::Facts;
use crate::check::{Checked, Verdict};
use crate::rules::{Game, Int, Player, comma_separated};

/// The values in a row of the table, and the most that are printed unasked.
const ROW: usize = 10;
const VALUES: usize = 300;
/// The most heaps that are added up in print.
const HEAPS: usize = 12;

pub fn summary(checked: &Checked, facts: &Facts) -> Vec<Text> {
    let heaps = checked.verdict().map_or(&[][..], |verdict| &verdict.start.values);
    let sum = nim_sum(facts, heaps);
    let values = match heaps.len() {
        0 => None,
        1 => Some(format!("The heap has nim value {sum}")),
        2..=HEAPS => {
            let values = comma_separated(heaps.iter().filter_map(|heap| facts.nim_value(heap)));
            Some(format!("The heaps have nim values {values}, with nim-sum {sum}"))
        }
        _ => Some(format!("The heaps' nim values have nim-sum {sum}")),
    };
    let rule = "; the player to move loses exactly when that is 0.";
    let scope = match checked.verdict() {
        Some(_) => scope(checked),
        None => "Larger heaps are not settled.",
    };
    let checked = format!("{scope} Checked: the nim values of heaps up to {}.", largest(facts));
    values.map(|values| text![values, rule]).into_iter().chain([checked.into()]).collect()
}

/// What holds without a start.
pub fn theorem(facts: &Facts) -> Text {
    text![format!(
        "When no heap is larger than {}, the player to move loses exactly when the nim values \
         below have nim-sum 0. Larger heaps are not settled.",
        largest(facts)
    )]
}

pub fn argue(document: &mut Document, checked: &Checked, facts: &Facts, all_cases: bool) {
    document.heading("Nim values");
    document.paragraph(text![
        "The ",
        emphasis("nim-sum"),
        " of some numbers is their sum in binary without carries. The ",
        emphasis("nim value"),
        " of a heap is the least of 0, 1, 2, … that no move from it leaves, where a move that \
         leaves several heaps counts as the nim-sum of their values, and one that leaves none as \
         0. By the Sprague–Grundy theorem, the player to move loses exactly when the values of \
         all the heaps have nim-sum 0: from 0 every move changes the nim-sum, and from any other \
         nim-sum some move makes it 0."
    ]);
    document.paragraph(
        "A move leaves only heaps smaller than the one it was made on, so the game ends, and the \
         values can be worked out in order of size. Add the row and the column to get the size.",
    );
    values(document, &facts.evidence.values.0, all_cases);
    if let Some(verdict) = checked.verdict() {
        document.heading("The start");
        start(document, checked.game(), facts, verdict, all_cases);
    }
}

fn values(document: &mut Document, values: &[u16], all_cases: bool) {
    let shown = if all_cases { values } else { &values[..values.len().min(VALUES)] };
    let width = ROW.min(shown.len());
    let row = |(index, row): (usize, &[u16])| {
        let cell = |at: usize| row.get(at).map_or(text![], |value| math![usize::from(*value)]);
        [math![index * ROW]].into_iter().chain((0..width).map(cell)).collect()
    };
    let columns: Vec<String> = (0..width).map(|column| format!("+{column}")).collect();
    let header: Vec<&str> = ["Heap"].into_iter().chain(columns.iter().map(|it| &**it)).collect();
    document.table(&header, shown.chunks(ROW).enumerate().map(row).collect());
    if shown.len() < values.len() {
        document.paragraph(omitted(values.len() - shown.len(), "value"));
    }
}

fn start(document: &mut Document, game: &Game, facts: &Facts, verdict: &Verdict, all: bool) {
    let heaps = &verdict.start.values;
    let sum = nim_sum(facts, heaps);
    let mut words = match heaps.as_slice() {
        [only] => text![format!("A heap of {only} has nim value {sum}.")],
        _ => text![format!("The start has nim-sum {sum}.")],
    };
    if heaps.len() > 1 && (all || heaps.len() <= HEAPS) {
        let values = heaps.iter().filter_map(|it| Some((math![it], facts.nim_value(it)?)));
        let rows: Vec<(Text, u16)> = values.chain([(text!["nim-sum"], sum)]).collect();
        let width = rows.iter().map(|row| format!("{:b}", row.1).len()).max().unwrap_or(1);
        let row = |(name, value): (Text, u16)| {
            vec![name, math![usize::from(value)], code(format!("{value:0width$b}"))]
        };
        document.table(&["Heap", "Nim value", "In binary"], rows.into_iter().map(row).collect());
    }
    let Some(label) = &verdict.opening else {
        let second = player(game, Player::Second);
        words.sentence(format!("So {second} wins, by bringing the nim-sum back to 0 every time."));
        return document.paragraph(words);
    };
    let left = referee(game).play(&verdict.start, label).expect(REPLAY).expect(REPLAY);
    let played = code(game.label_text(label));
    words.sentence(text![subject(game, Player::First), " plays ", played, ", which leaves "]);
    let values = comma_separated(left.values.iter().filter_map(|heap| facts.nim_value(heap)));
    words.push(match left.values.len() {
        0 => return document.paragraph(text![words, "no heaps, and wins at once."]),
        1 => format!("{}, with nim value 0.", game.position_text(&left)),
        2..=HEAPS => {
            format!("{}, with nim values {values} and nim-sum 0.", game.position_text(&left))
        }
        count => format!("{} with nim-sum 0.", counted(count, "heap")),
    });
    words.sentence(
        "From then on the opponent must make the nim-sum positive, and there is always a reply \
         that brings it back to 0. So it is the opponent who is left without a move.",
    );
    document.paragraph(words);
}

fn nim_sum(facts: &Facts, heaps: &[Int]) -> u16 {
    facts.nim_sum(heaps).expect("the checker has valued the start")
}

fn largest(facts: &Facts) -> usize {
    facts.evidence.values.0.len() - 1
}

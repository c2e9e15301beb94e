//! The summary and the proof for independent heaps, by their nim values.

mod period;
mod values;

use kernel::game::Effect;
use kernel::kinds::grundy::{Facts, Repeats};
use kernel::{Checked, Game, Int, Limits, Player, Position, Referee, Verdict, comma_separated};

use crate::document::blocks::{Document, Text, Token, Topic, math, text};
use crate::english::position::heaps_in_words;
use crate::english::rules::takes_from_a_heap;
use crate::english::words::{code, counted, emphasis, numbers, player, series, subject};
use crate::kinds::finite::explain::{REPLAY, referee};
use values::{Index, Pattern};

/// The longest period, and the most exceptions, that the theorem spells out.
const SPELLED_PERIOD: usize = 40;
const SPELLED_EXCEPTIONS: usize = 16;
/// The most heaps that are added up in print.
const HEAPS: usize = 12;
/// The most choices that are tried to see that a heap allows no move.
const CHOICES: u64 = 10_000;

pub fn summary(checked: &Checked, facts: &Facts) -> Vec<Text> {
    let heaps = checked.verdict().map_or(&[][..], |verdict| &verdict.start.values);
    let sum = nim_sum(facts, heaps);
    let values = match heaps.len() {
        0 => None,
        1 => Some(format!("The heap has nim value {sum}")),
        2..=HEAPS => {
            let values = values_of(facts, heaps);
            Some(format!("The heaps have nim values {values}, with nim-sum {sum}"))
        }
        _ => Some(format!("The heaps' nim values have nim-sum {sum}")),
    };
    let Some(repeats) = facts.repeats else {
        let rule = "; the player to move loses exactly when that is 0.";
        let (scope, largest) = (scope(checked), largest(facts));
        let checked = format!("{scope} Checked: the nim values of heaps up to {largest}.");
        return values.map(|it| text![it, rule]).into_iter().chain([checked.into()]).collect();
    };
    let reason = match &facts.octal {
        Some((code, _)) => format!("the octal game {code}"),
        None => "rules that repeat and split no large heap".to_string(),
    };
    let checked = format!(
        "Every start is settled. Checked: the nim values of heaps up to {}, which proves the \
         period for {reason}.",
        repeats.window - 1
    );
    let values = values.map(|values| text![values, "."]);
    values.into_iter().chain([theorem(facts), checked.into()]).collect()
}

/// How far values without a period go.
pub fn scope(checked: &Checked) -> &'static str {
    match checked.verdict() {
        Some(_) => "No period of the nim values was proved, so only this start is settled.",
        None => NO_PERIOD,
    }
}

const NO_PERIOD: &str = "No period was proved, so larger heaps are not settled.";

/// Whether no heap that was valued allows a move. The smallest that did would have value 1.
pub fn is_frozen(facts: &Facts) -> bool {
    facts.evidence.values.0.iter().all(|value| *value == 0)
}

/// What holds whatever the start.
pub fn theorem(facts: &Facts) -> Text {
    if is_frozen(facts) {
        return match facts.repeats {
            Some(_) => text!["In every position, the player to move loses."],
            None => text![format!(
                "When no heap is larger than {}, the player to move loses. {NO_PERIOD}",
                largest(facts)
            )],
        };
    }
    let Some(repeats @ Repeats { preperiod, period, .. }) = facts.repeats else {
        return text![format!(
            "When no heap is larger than {}, the player to move loses exactly when the nim values \
             below have nim-sum 0. {NO_PERIOD}",
            largest(facts)
        )];
    };
    let rule = "In every position, the player to move loses exactly when the nim values of the \
                heaps have nim-sum 0.";
    let mut words = text![rule, format!(" The values have period {period}")];
    if preperiod > 0 {
        words.push(format!(" from heap {preperiod} on"));
    }
    let pattern = Pattern::new(facts, repeats);
    let exceptions: Vec<usize> =
        pattern.exceptions().map(|(heap, _)| heap).take(SPELLED_EXCEPTIONS + 1).collect();
    if period > SPELLED_PERIOD || exceptions.len() > SPELLED_EXCEPTIONS {
        return text![words, "."];
    }
    let cycle = comma_separated(&pattern.cycle);
    match period {
        1 => words = text![rule, format!(" The value is always {cycle}")],
        _ => words.push(format!(": for heaps of 0, 1, 2, … stones they run {cycle} over and over")),
    }
    match exceptions.len() {
        0 => text![words, "."],
        1 => text![words, format!(", except for a heap of {}.", exceptions[0])],
        _ => text![words, ", except for heaps of ", numbers(&exceptions, "and"), "."],
    }
}

pub fn argue(document: &mut Document, checked: &Checked, facts: &Facts, all_cases: bool) {
    document.heading("Nim values");
    let splits = |effect: &Effect| matches!(effect, Effect::Leave(sizes) if sizes.len() > 1);
    let several = match checked.game().moves.iter().flat_map(|rule| &rule.effects).any(splits) {
        true => " For a move that leaves several heaps, list the nim-sum of their values.",
        false => "",
    };
    document.paragraph(text![
        "The ",
        emphasis("nim-sum"),
        " of some numbers is their sum in binary without carries. To find the ",
        emphasis("nim value"),
        " of a heap, list the values that the moves from it leave, and take the least of 0, 1, 2, … \
         that is not on the list. An empty heap has value 0.",
        several,
        " By the Sprague–Grundy theorem, the player to move loses exactly when the values of all \
         the heaps have nim-sum 0: from 0 every move changes the nim-sum, and from any other \
         nim-sum some move makes it 0.",
        Topic::Replies
    ]);
    let order = "A move leaves only heaps smaller than the one it was made on, so the game ends, \
                 and the values can be worked out in order of size.";
    if let Some(repeats) = facts.repeats {
        document.paragraph(order);
        Pattern::new(facts, repeats).show(document, all_cases);
        period::argue(document, checked.game(), facts, repeats);
    } else {
        values::list(document, order.into(), Index::Heap, &facts.evidence.values.0, all_cases);
    }
    if let Some(verdict) = checked.verdict() {
        document.heading("The start");
        start(document, checked.game(), facts, verdict, all_cases);
    }
}

fn start(document: &mut Document, game: &Game, facts: &Facts, verdict: &Verdict, all: bool) {
    let heaps = &verdict.start.values;
    let sum = nim_sum(facts, heaps);
    let mut words = remainders(facts, heaps);
    words.sentence(match heaps.as_slice() {
        [only] => text![format!("A heap of {only} has nim value {sum}.")],
        _ => text![format!("The start has nim-sum {sum}.")],
    });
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
        words.sentence(match heaps.iter().all(|heap| is_stuck(game, facts, heap)) {
            true => format!("No move can be made, so {second} wins."),
            false => format!("So {second} wins, by bringing the nim-sum back to 0 every time."),
        });
        return document.paragraph(words);
    };
    let left = referee(game).play(&verdict.start, label).expect(REPLAY).expect(REPLAY);
    let played = match &label.heap {
        Some(heap) if takes_from_a_heap(&game.moves[label.rule]) => {
            text![format!(" takes {} from a heap of {heap}", label.values[0])]
        }
        _ => text![" plays ", code(game.label_text(label))],
    };
    words.sentence(text![subject(game, Player::First), played, ", which leaves "]);
    words.push(match left.values.len() {
        0 => return document.paragraph(text![words, "no heaps, and wins at once."]),
        1 => format!("{}, with nim value 0.", heaps_in_words(&left.values)),
        2..=HEAPS => {
            let (heaps, values) = (heaps_in_words(&left.values), values_of(facts, &left.values));
            format!("{heaps}. Their nim values {values} have nim-sum 0.")
        }
        count => format!("{} with nim-sum 0.", counted(count, "heap")),
    });
    let made = left.values.iter().filter(|heap| heaps.len() <= HEAPS && !heaps.contains(heap));
    words.sentence(remainders(facts, &Vec::from_iter(made.cloned())));
    words.sentence(
        "From then on the opponent must make the nim-sum positive, and there is always a reply \
         that brings it back to 0. So it is the opponent who is left without a move.",
    );
    document.paragraph(words);
}

/// Whether the heap is known to allow no move. Those of a huge heap may be too many to list.
fn is_stuck(game: &Game, facts: &Facts, heap: &Int) -> bool {
    let alone = Position { values: vec![heap.clone()], turn: Player::First };
    let limits = Limits { choices: CHOICES, ..Limits::default() };
    facts.nim_value(heap) == Some(0)
        && matches!(Referee::new(game, &limits).expand(&alone, |_| {}), Ok(Some(_)))
}

/// Where to look up the heaps that lie past the first period.
fn remainders(facts: &Facts, heaps: &[Int]) -> Text {
    let Some(Repeats { preperiod, period, .. }) = facts.repeats else { return text![] };
    let mut large = Vec::from_iter(heaps.iter().filter(|it| **it >= (preperiod + period).into()));
    large.dedup();
    if period == 1 || large.is_empty() || heaps.len() > HEAPS {
        return text![];
    }
    let congruence = |heap: &Int| {
        let remainder = heap.remainder(&period.into())?;
        Some(math![heap, Token::Congruent, &remainder, Token::Modulo(period.into())])
    };
    text!["Here ", series(large.into_iter().filter_map(congruence), "and"), "."]
}

/// `8, 5 and 4`.
fn values_of(facts: &Facts, heaps: &[Int]) -> Text {
    let values = heaps.iter().filter_map(|heap| facts.nim_value(heap));
    series(values.map(|value| math![usize::from(value)]), "and")
}

fn nim_sum(facts: &Facts, heaps: &[Int]) -> u16 {
    facts.nim_sum(heaps).expect("the checker has valued the start")
}

fn largest(facts: &Facts) -> usize {
    facts.evidence.values.0.len() - 1
}

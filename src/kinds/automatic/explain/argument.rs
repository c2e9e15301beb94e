//! Why a player who leaves safe positions wins: three facts, a rank, and the given start.

use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::{Checked, Game, Limits, Play, Player, Referee, Winner};

use super::{examples, in_full, mode_in_words, track_names};
use crate::document::blocks::{Document, Inline, Text, Token, Topic, math, text};
use crate::english::condition::condition;
use crate::english::constants::constant;
use crate::english::formula::{multiple, number};
use crate::english::moves::{glossed, in_words};
use crate::english::shape::Shape;
use crate::english::words::{clauses, code, omitted, strong, subject};

/// The most ranks that are tabulated unasked.
const RANKS: usize = 30;

pub fn three_facts(document: &mut Document, shape: &Shape, facts: &Facts) {
    document.heading("Three facts");
    document.list(vec![
        text![
            strong("The end."),
            " When the game is over, the player whose turn it would be has lost if the position is \
             safe, and has won if it is not."
        ],
        text![strong("No way back."), " No move leads from a safe position to a safe one."],
        text![
            strong("Always a way in."),
            " From a position that is not safe, unless the game is over, some move leads to a safe one.",
            Topic::Replies
        ],
    ]);
    let plays = &facts.description.moves;
    match plays.as_slice() {
        [] => examples::winning_moves(document, shape, facts),
        [only] => {
            let rule = play(shape, &Play { condition: None, ..only.clone() });
            document.paragraph(text!["To reach a safe position, ", rule, ".", Topic::Line(0)]);
        }
        _ => {
            document.paragraph("To reach a safe position, follow the first line that applies:");
            let item = |(index, line): (usize, &Play)| {
                let otherwise = if line.condition.is_none() { "otherwise " } else { "" };
                text![otherwise, play(shape, line), Topic::Line(index)]
            };
            document.list(plays.iter().enumerate().map(item).collect());
        }
    }
    let what = if plays.is_empty() { "These facts" } else { "These facts and the rule" };
    let how = match facts.space.tracks.is_empty() {
        true => "at every position that we consider",
        false => {
            "for positions of every size, not by trying examples: from the rules it built an \
             automaton that accepts exactly the counterexamples to each, and found that it accepts \
             nothing"
        }
    };
    document.paragraph(format!(
        "{what} are not proved here by hand. A computer has checked them {how}."
    ));
}

/// `if a > b, make a equal to b`, or failing that ``if a > b, play `take k`, where k is a − b``.
fn play(shape: &Shape, line: &Play) -> Text {
    let (game, rule) = (shape.game, &shape.game.moves[line.rule]);
    let when = line.condition.as_ref().map(|when| text!["if ", condition(game, when), ", "]);
    if let Some(in_words) = in_words(shape, line.rule, &line.values) {
        return text![when.unwrap_or_default(), in_words];
    }
    let (mut label, mut values) = (rule.name.to_string(), Vec::new());
    for ((variable, _), value) in rule.choices.iter().zip(&line.values) {
        if let Some(value) = constant(value) {
            label.push_str(&format!(" {value}"));
        } else {
            label.push_str(&format!(" {}", variable.name));
            values.push(text![math![&*variable.name], " is ", number(value)]);
        }
    }
    let with = if values.is_empty() { text![] } else { text![", where ", clauses(values)] };
    text![when.unwrap_or_default(), "play ", code(label), with]
}

pub fn ending(document: &mut Document, game: &Game, facts: &Facts, all_cases: bool) {
    document.heading("Why the game ends");
    let names = track_names(game, facts);
    let rank = |parts: &[Linear]| Text::join(parts.iter().map(|part| sum(part, &names)), ", ");
    let first = facts.sets.first().map_or(&[][..], |sets| &sets.rank);
    let is_shared = facts.sets.iter().all(|sets| sets.rank == first);
    let moves = if facts.complete {
        "Every move"
    } else {
        "Every move from a safe position, and a suitable move back to one,"
    };
    let mut words = match (first.len(), is_shared) {
        (0, _) => text!["No move is possible from the positions that matter."],
        (1, true) => text![moves, " lowers ", rank(first), ", which is"],
        (1, false) => text![moves, " lowers the number in the table below, which is"],
        (_, true) => text![moves, " lowers the list (", rank(first), ")"],
        (_, false) => text![moves, " lowers the list in the table below"],
    };
    if first.len() > 1 {
        words.push(" in dictionary order: the first entry that changes goes down. The entries are");
    }
    if !first.is_empty() {
        words.push(" never negative while a move is possible. This too was checked by computer.");
    }
    words.sentence(
        "So the game ends. A player who has once moved to a safe position can do so on every turn, and \
         the opponent never can; by the first fact, that player wins.",
    );
    document.paragraph(words);
    if !is_shared {
        // Cases with the same quantity share a row, and the commonest needs no list.
        let mut groups: Vec<(Text, Vec<Text>)> = Vec::new();
        for (mode, sets) in facts.sets.iter().enumerate() {
            let (quantity, when) = (rank(&sets.rank), mode_in_words(game, facts, mode));
            match groups.iter_mut().find(|group| group.0 == quantity) {
                Some(group) => group.1.push(when),
                None => groups.push((quantity, vec![when])),
            }
        }
        groups.sort_by_key(|group| group.1.len());
        let shown = if all_cases { groups.len() } else { groups.len().min(RANKS) };
        if let Some((_, when)) = groups.last_mut().filter(|group| group.1.len() > 1) {
            *when = vec![text!["in every other case"]];
        }
        let row = |(quantity, when): &(Text, Vec<Text>)| {
            vec![Text::join(when.iter().cloned(), "; or "), quantity.clone()]
        };
        document.table(&["When", "What goes down"], groups[..shown].iter().map(row).collect());
        if shown < groups.len() {
            document.paragraph(omitted(groups.len() - shown, "row"));
        }
    }
}

/// `goal − total + 1`, with what is added before what is subtracted.
fn sum(linear: &Linear, names: &[String]) -> Text {
    let terms = linear.terms.iter();
    let terms =
        terms.map(|(var, factor)| (factor.is_negative(), multiple(&factor.abs(), &names[*var])));
    let mut terms: Vec<(bool, Token)> = terms.collect();
    if terms.is_empty() || !linear.constant.is_zero() {
        terms.push((linear.constant.is_negative(), Token::Number(linear.constant.abs())));
    }
    terms.sort_by_key(|(is_negative, _)| *is_negative);
    let signed = terms.into_iter().flat_map(|(is_negative, term)| {
        [if is_negative { Token::Minus } else { Token::Plus }, term]
    });
    Inline::Math(signed.skip_while(|token| *token == Token::Plus).collect()).into()
}

pub fn given_start(document: &mut Document, shape: &Shape, checked: &Checked) {
    let (game, Some(verdict)) = (checked.game(), checked.verdict()) else { return };
    let is_safe = verdict.winner == Winner::Second;
    let standing = if is_safe { "safe" } else { "not safe" };
    let mut words =
        text!["The given start, ", in_full(game, &verdict.start), ", is ", standing, "."];
    if let Some(opening) = &verdict.opening {
        let left = Referee::new(game, &Limits::default()).play(&verdict.start, opening);
        let left =
            left.ok().flatten().map(|left| text!["the safe position ", in_full(game, &left)]);
        words.sentence(text![
            subject(game, Player::First),
            " opens with ",
            glossed(shape, opening),
            ", which leaves ",
            left.unwrap_or_else(|| text!["a safe position"]),
            "."
        ]);
    } else if !is_safe {
        words.sentence("The game is over before it begins.");
    }
    document.paragraph(words);
}

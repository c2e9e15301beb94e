//! Which positions are safe, which are considered at all, and which starts are safe.

use kernel::automata::dfa::Dfa;
use kernel::kinds::automatic::{Facts, Sets};
use kernel::{Game, Int, Winner};

use super::machine::Machine;
use super::theorem::{ANOTHER, listed_starts, sole_winner};
use super::{mode_in_words, track_names};
use crate::document::blocks::{Block, Document, Text, math, text};
use crate::english::condition::{condition, state};
use crate::english::words::{code, emphasis, numbers, omitted, result};

/// The most automata of one family that are tabulated unasked, and the most modes that are named.
const TABLES: usize = 8;
const NAMED: usize = 12;
/// The most modes whose safe values are listed unasked.
const ROWS: usize = 40;

pub fn define(document: &mut Document, game: &Game, facts: &Facts, all_cases: bool) {
    document.heading("The safe positions");
    let (call, description) = (text!["Call a position ", emphasis("safe")], &facts.description);
    let aim = "We shall see that a player who leaves a safe position to the opponent wins.";
    let mut tables = Tables { game, facts, all_cases, is_explained: false };
    // Whether the reader has seen every mode by now.
    let mut are_shown = false;
    if let Some(losing) = &description.losing {
        state(document, game, text![call, " when"], losing);
        document.sentence(aim);
    } else if facts.space.tracks.is_empty() {
        // There are no digits for an automaton to read, and each mode is one position.
        let safe = (0..facts.sets.len()).filter(|mode| !facts.sets[*mode].losing.is_empty());
        let safe = Vec::from_iter(safe.map(|mode| mode_in_words(game, facts, mode)));
        let shown = if all_cases { safe.len() } else { safe.len().min(ROWS) };
        let which = if safe.is_empty() {
            " if it is listed here: none is."
        } else {
            " when it is one of these:"
        };
        document.paragraph(text![call, which]);
        document.list(safe[..shown].to_vec());
        if shown < safe.len() {
            document.paragraph(omitted(safe.len() - shown, "safe position"));
        }
        document.sentence(aim);
    } else if let Some(lists) = lists(game, facts, all_cases) {
        let name = math![&*track_names(game, facts)[0]];
        if let [only] = lists.as_slice()
            && facts.space.fixed.is_empty()
            && !game.is_partisan()
            && !facts.sets[0].losing.is_empty()
        {
            document.paragraph(text![call, " when ", name, " is ", only, ". ", aim]);
        } else {
            document.paragraph(text![
                call,
                " when the table lists its value of ",
                &name,
                ". ",
                aim
            ]);
            let when = |mode| match mode_in_words(game, facts, mode) {
                words if words.is_empty() => text!["always"],
                words => words,
            };
            let rows = lists.into_iter().enumerate().map(|(mode, list)| vec![when(mode), list]);
            let header = vec![text!["When"], text!["Safe values of ", name]];
            document.blocks.push(Block::Table { header, rows: rows.collect() });
        }
        are_shown = true;
    } else {
        are_shown = all_cases || facts.sets.len() <= TABLES;
        let which = if facts.sets.len() == 1 { "the automaton" } else { "its automaton" };
        document.paragraph(text![call, format!(" when {which} below accepts it. {aim}")]);
        tables.by_mode(document, "safe", |sets| Some(&sets.losing));
    }

    // This is how a description says "every position".
    let is_everything = description.invariant.as_ref().is_some_and(|it| it.to_string() == "0 == 0");
    let has_digits = !facts.space.tracks.is_empty();
    let is_restricted =
        has_digits && !is_everything && facts.sets.iter().any(|sets| sets.invariant.is_some());
    let described = description.invariant.as_ref().filter(|_| is_restricted);
    let mut listed = Vec::new();
    let limits = [
        modes_that_arise(game, facts, are_shown, all_cases, &mut listed),
        described.map(|invariant| condition(game, invariant)),
        (is_restricted && described.is_none()).then(|| text!["the automaton below accepts them"]),
    ];
    let limits = Text::join(limits.into_iter().flatten(), ". We also require that ");
    if limits.is_empty() {
        return;
    }
    let mut words = text!["We consider positions only when ", limits, "."];
    words.sentence(if facts.complete && game.piles.is_empty() {
        "This holds at the start, and no move can spoil it."
    } else if facts.complete {
        "This holds at every start, and no move can spoil it."
    } else {
        "This holds at the starts of the theorem, and no move from a safe position can spoil it. \
         Nothing is claimed of other positions."
    });
    document.paragraph(words);
    document.list(listed);
    if is_restricted && described.is_none() {
        tables.by_mode(document, "considered", |sets| sets.invariant.as_deref());
    }
}

/// The safe values in each mode, where one number is read and each mode's automaton is a mere list.
fn lists(game: &Game, facts: &Facts, all_cases: bool) -> Option<Vec<Text>> {
    if facts.sets.len() > ROWS && !all_cases {
        return None;
    }
    let names = track_names(game, facts);
    let list =
        |sets: &Sets| Machine::new(&sets.losing, facts.space.numeration, names.clone()).as_list();
    facts.sets.iter().map(list).collect()
}

/// The contents of the fixed memory, unless they are all that the rules allow. What does not fit
/// in a sentence goes into `listed`.
fn modes_that_arise(
    game: &Game,
    facts: &Facts,
    are_shown: bool,
    all_cases: bool,
    listed: &mut Vec<Text>,
) -> Option<Text> {
    let space = &facts.space;
    let choices = |slot: &usize| {
        let memory = game.memory.iter().find(|memory| memory.slots().contains(slot))?;
        memory.range.as_ref().and_then(|range| (&(&range.high - &range.low) + &Int::ONE).to_usize())
    };
    let turns = 1 + usize::from(game.is_partisan());
    let all = space.fixed.iter().try_fold(turns, |all, slot| all.checked_mul(choices(slot)?));
    if all == Some(space.modes.len()) {
        return None;
    }
    Some(match (space.fixed.as_slice(), space.modes.len()) {
        ([slot], _) if turns == 1 => {
            let mut values =
                Vec::from_iter(space.modes.iter().map(|(memory, _)| memory[0].clone()));
            values.sort();
            text![math![&*game.slot_names()[*slot]], " is ", numbers(&values, "or")]
        }
        _ if are_shown => text!["one of the cases above applies"],
        (_, count) if count <= NAMED || all_cases => {
            *listed = (0..space.modes.len()).map(|mode| mode_in_words(game, facts, mode)).collect();
            text!["one of the lines below holds"]
        }
        (_, count) => {
            let which = text![code("--all-cases"), " lists"];
            text![format!("they fall under one of {count} cases, which "), which]
        }
    })
}

struct Tables<'a> {
    game: &'a Game,
    facts: &'a Facts,
    all_cases: bool,
    /// Whether the reader has been told how to read one.
    is_explained: bool,
}

impl Tables<'_> {
    /// An automaton for each mode; where there is none, every position is `what`.
    fn by_mode(&mut self, document: &mut Document, what: &str, pick: fn(&Sets) -> Option<&Dfa>) {
        let (game, facts) = (self.game, self.facts);
        let shown = if self.all_cases { facts.sets.len() } else { facts.sets.len().min(TABLES) };
        for (mode, sets) in facts.sets[..shown].iter().enumerate() {
            let when = match mode_in_words(game, facts, mode) {
                words if words.is_empty() => None,
                words => Some(text!["When ", words]),
            };
            let Some(dfa) = pick(sets).filter(|dfa| !dfa.is_empty()) else {
                let which = if pick(sets).is_some() { "no" } else { "every" };
                let when = when.unwrap_or_else(|| text!["In this game"]);
                document.paragraph(text![when, format!(", {which} position is {what}.")]);
                continue;
            };
            let machine = Machine::new(dfa, facts.space.numeration, track_names(game, facts));
            let is_first = !std::mem::replace(&mut self.is_explained, true);
            if is_first {
                document.paragraph(machine.instructions());
            }
            document.paragraph(when.map(|when| text![when, ":"]).unwrap_or_default());
            machine.tabulate(document, self.all_cases);
            let mut remarks = if is_first { machine.worked_example() } else { Text::default() };
            // The theorem has listed those of a lone automaton.
            if let Some(few) = machine.first_few().filter(|_| facts.sets.len() > 1) {
                let stop = if few.to_string().ends_with('…') { "" } else { "." };
                remarks.sentence(text!["It accepts, for instance, ", few, stop]);
            }
            document.paragraph(remarks);
        }
        if shown < facts.sets.len() {
            document.paragraph(omitted(facts.sets.len() - shown, "table"));
        }
    }
}

pub fn starts(document: &mut Document, game: &Game, facts: &Facts, all_cases: bool) {
    document.heading("The start");
    let (first, second) = (result(game, Winner::First, false), result(game, Winner::Second, false));
    let other = if facts.starts.are_all { "other start" } else { "other start that we consider" };
    let otherwise =
        if game.piles.is_empty() { "If not".into() } else { format!("From any {other}") };
    let mut words = text![format!(
        "If the start is safe, {second} by always returning to a safe position. {otherwise}, \
         {first} in the same way."
    )];
    let is_shown = facts.description.losing.is_none()
        && lists(game, facts, all_cases).is_none()
        && facts.sets.iter().take(TABLES).any(|sets| sets.losing == facts.starts.second_wins);
    let needs_table = sole_winner(facts).is_none()
        && facts.description.starts.is_none()
        && listed_starts(game, facts).is_none()
        && !is_shown;
    if !game.memory.is_empty() && !game.piles.is_empty() && !needs_table {
        words.sentence("It was also checked that the safe starts are those of the theorem.");
    }
    document.paragraph(words);
    if needs_table {
        let machine = Machine::of_starts(&facts.starts.second_wins, game, facts);
        document.paragraph(text![ANOTHER, " It accepts the safe starts. ", machine.instructions()]);
        machine.tabulate(document, all_cases);
        document.paragraph(machine.worked_example());
    }
}

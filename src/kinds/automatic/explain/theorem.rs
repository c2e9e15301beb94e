//! Who wins from which start, in one statement.

use kernel::kinds::automatic::Facts;
use kernel::{Game, Winner};

use super::machine::{Machine, numeration_name};
use crate::document::blocks::{Document, Text, math, text};
use crate::english::condition::{condition, state, supposition};
use crate::english::coverage::{PARTIAL, every_start};
use crate::english::words::{agree, counted, result};
use crate::kinds::automatic::race::Race;

/// Continues the last paragraph of the document.
pub fn theorem(document: &mut Document, game: &Game, facts: &Facts) {
    document.sentence(supposition(game));
    if facts.starts.are_all { exact(document, game, facts) } else { partial(document, game, facts) }
}

/// The player who wins from every start that is settled, if one does.
pub fn sole_winner(facts: &Facts) -> Option<Winner> {
    let first = facts.starts.second_wins.is_empty().then_some(Winner::First);
    first.or(facts.starts.first_wins.is_empty().then_some(Winner::Second))
}

fn exact(document: &mut Document, game: &Game, facts: &Facts) {
    if let Some(winner) = sole_winner(facts) {
        let scope =
            if game.piles.is_empty() { text![] } else { text![" from ", every_start(game)] };
        return document.sentence(text![result(game, winner, true), scope, "."]);
    }
    let opening = text![result(game, Winner::Second, true), " exactly "];
    match (listed_starts(game, facts), &facts.description.starts) {
        (None, Some(starts)) => state(document, game, text![opening, "when"], starts),
        (listed, _) => {
            let starts = match listed.or_else(|| Race::recognise(game, facts)?.losing_starts()) {
                Some(when) => text!["when ", when],
                None => by_automaton(&Machine::of_starts(&facts.starts.second_wins, game, facts)),
            };
            let stop = if starts.to_string().ends_with('…') { "" } else { "." };
            document.sentence(text![opening, starts, stop]);
        }
    }
    document.sentence(format!("Otherwise {}.", result(game, Winner::First, false)));
}

/// `n is 1, 3 or 8`, where the safe starts of one pile make a list that is shorter than their formula.
pub fn listed_starts(game: &Game, facts: &Facts) -> Option<Text> {
    if !facts.starts.are_all || sole_winner(facts).is_some() {
        return None;
    }
    let list = Machine::of_starts(&facts.starts.second_wins, game, facts).as_list()?;
    let list = text![math![&*game.slot_names()[0]], " is ", list];
    let length = |words: &Text| words.to_string().chars().count();
    match &facts.description.starts {
        Some(formula) => (length(&list) < length(&condition(game, formula))).then_some(list),
        None => Race::recognise(game, facts).is_none().then_some(list),
    }
}

fn by_automaton(machine: &Machine) -> Text {
    let examples = machine.first_few().map(|few| text![": ", few]).unwrap_or_default();
    let which = format!("from the starts that an automaton with {} accepts", machine.size());
    text![which, ", reading ", machine.input(), examples]
}

fn partial(document: &mut Document, game: &Game, facts: &Facts) {
    let starts = &facts.starts;
    for (winner, dfa) in
        [(Winner::Second, &starts.second_wins), (Winner::First, &starts.first_wins)]
    {
        if !dfa.is_empty() {
            let from = by_automaton(&Machine::of_starts(dfa, game, facts));
            let stop = if from.to_string().ends_with('…') { "" } else { "." };
            document.sentence(text![result(game, winner, true), " ", from, stop]);
        }
    }
    if let Some(condition) = &facts.description.starts {
        let second = result(game, Winner::Second, false);
        state(document, game, text!["Among these starts, ", second, " exactly when"], condition);
    }
    document.sentence(PARTIAL);
}

/// Whether the theorem can only point to an automaton.
fn cites_automaton(game: &Game, facts: &Facts) -> bool {
    !facts.starts.are_all
        || sole_winner(facts).is_none()
            && facts.description.starts.is_none()
            && listed_starts(game, facts).is_none()
            && Race::recognise(game, facts).and_then(|race| race.losing_starts()).is_none()
}

pub fn what_was_checked(game: &Game, facts: &Facts) -> Text {
    let (numeration, count) = (facts.space.numeration, facts.sets.len());
    if facts.space.tracks.is_empty() {
        return text![format!("Checked: a table of {}.", counted(count, "position"))];
    }
    let scope = match facts.starts.are_all {
        _ if game.piles.is_empty() => "the only start",
        true => every_start(game),
        false => "these starts",
    };
    let machines = facts.sets.iter().map(|sets| Machine::new(&sets.losing, numeration, Vec::new()));
    let states = counted(machines.map(|machine| machine.live.len()).sum::<usize>(), "state");
    let automata = match count {
        1 => format!("an automaton with {states}"),
        _ => format!("{count} automata with {states} in all"),
    };
    let (reads, digits) = (agree(count, "reads", "read"), numeration_name(numeration));
    let mut words = text![format!(
        "Checked for {scope}: {automata}, which {reads} the safe positions in {digits}."
    )];
    let is_same = count == 1 && facts.sets[0].losing == facts.starts.second_wins;
    if cites_automaton(game, facts) && !(is_same && facts.starts.are_all) {
        words.sentence(ANOTHER);
    }
    words
}

/// Why two automata of one proof differ.
pub const ANOTHER: &str = "The automaton for starts is a separate one: it reads only the piles, \
    and rejects all digits that do not spell a start, so its size can differ.";

//! The small piles, where moves are cut off and the general table cannot be taken on trust.

use std::collections::{BTreeMap, BTreeSet};

use kernel::Value;
use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;

use super::cases::CONDITIONS_GUIDE;
use super::plan::{Behaviour, CaseAnalysis, Kind};
use super::rows::{Play, Target, Targets};
use super::{LONG_LIST, shorten};
use crate::document::blocks::{Document, Text, math, text};
use crate::english::words::{agree, counted, numbers, series};

impl<'c> CaseAnalysis<'c> {
    pub(super) fn small_piles(&self, document: &mut Document, all_cases: bool) {
        let exchanges = self.kinds.iter().flat_map(|kind| kind.general.rows.exchanges());
        let reach = exchanges.map(|exchange| exchange.total()).max().unwrap_or(0);
        let spots = self.kinds.iter().flat_map(|kind| {
            let notable = move |(size, here): &&(usize, Behaviour<'c>)| {
                *size < self.zero() + reach
                    || !here.unforeseen.is_empty()
                    || !here.ends.is_subset(&kind.general.ends)
            };
            kind.small.iter().filter(notable).map(move |(size, here)| (*size, kind, here))
        });
        let mut spots: Vec<_> = spots.collect();
        if spots.is_empty() && reach == 0 {
            return;
        }
        spots.sort_by_key(|(size, ..)| *size);
        let (mut stories, mut rows) = (Vec::<(Vec<Text>, Text)>::new(), Vec::new());
        for (size, kind, here) in &spots {
            let sizes = Sizes::Only(*size);
            let mut place = self.sizes(sizes, false);
            if self.kinds.len() > 1 {
                place.push(format!(" ({})", kind.letter));
            }
            let as_in_general = !here.rows.has_conditions()
                && here.unusual.iter().all(|exchange| exchange.ours.is_none());
            if !as_in_general {
                let lines = self.lines(here, all_cases);
                rows.extend(lines.iter().map(|(line, row)| {
                    let mut cells = self.cells(place.clone(), sizes, here, line, row);
                    cells[1].push(kind.anchors(Some(*size), here, line));
                    cells
                }));
            }
            let mut story = ended(here);
            if as_in_general {
                story.sentence(self.play_at(*size, kind, here));
            }
            if !story.is_empty() {
                let last_moves =
                    here.rows.exchanges().filter(|it| as_in_general && it.ours.is_none());
                let anchors = last_moves.filter_map(|case| kind.topic(Some(*size), case));
                let story = text![story, Text::from_iter(anchors)];
                match stories.last_mut() {
                    Some((places, same)) if *same == story && here.rows.is_empty() => {
                        places.push(place);
                    }
                    _ => stories.push((vec![place], story)),
                }
            }
        }
        let item = |(places, story)| text![series(places, "or"), ": ", story];
        let mut items: Vec<Text> = stories.into_iter().map(item).collect();
        document.heading(format!("Small {}s", self.noun("pile")));
        document.paragraph(self.why_look(reach, spots.iter().map(|(size, ..)| *size).collect()));
        let note = shorten(&mut items, LONG_LIST, "case", all_cases);
        let listed = !items.is_empty();
        document.list(items);
        document.paragraph(note);
        if !rows.is_empty() {
            let these =
                if listed { "The other small positions" } else { "The positions in this table" };
            let mut words = text![these, " have replies of their own."];
            if self.period > 1 {
                words.sentence(format!(
                    "The numbers here are {}s, not residues.",
                    self.noun("pile size")
                ));
            }
            if spots.iter().any(|(.., here)| here.rows.has_conditions()) {
                words.sentence(CONDITIONS_GUIDE);
            }
            document.paragraph(words);
            self.case_table(document, rows, all_cases);
        }
    }

    fn why_look(&self, reach: usize, sizes: Vec<usize>) -> Text {
        let (mut words, pile) = (Text::default(), self.noun("pile"));
        if reach > 0 {
            let (verb, amount) = match self.shape.stones() {
                Some(_) => (text!["take"], counted(reach, "stone")),
                None => (text!["lower ", math![self.pile()], " by"], reach.to_string()),
            };
            let enough = format!(
                " at most {amount}, so a {pile} of {reach} or more is large enough for both."
            );
            let small = self.kinds.iter().flat_map(|kind| &kind.small);
            let mut exchanges = small.flat_map(|(_, here)| here.rows.exchanges());
            let a =
                if exchanges.any(|it| it.total() > reach) { "In the table above, a" } else { "A" };
            words.push(text![a, " move and its reply together ", verb, enough]);
        }
        let all_safe = self.kinds.iter().all(|kind| kind.class.goal == Goal::Win);
        let ours = if all_safe { "safe" } else { "safe or holding" };
        words.sentence(match sizes.len() {
            0 => format!("No smaller {pile} is {ours}."),
            count if sizes.iter().all(|size| *size < self.zero() + reach) => {
                format!(
                    "That leaves {} to look at:",
                    agree(count, "one position", "these positions")
                )
            }
            count => format!(
                "{} a closer look; every other one goes as above.",
                agree(count, "One position needs", "The positions below need")
            ),
        });
        words
    }

    /// The moves from one small size, all of which have their general reply or end the game.
    fn play_at(&self, size: usize, kind: &Kind<'c>, here: &Behaviour<'c>) -> Text {
        if here.rows.is_empty() {
            return Text::default();
        }
        let moves_of = |of: &Behaviour<'c>| -> BTreeSet<_> {
            of.rows.exchanges().filter_map(|exchange| exchange.theirs).collect()
        };
        let name = |moves: &BTreeSet<Play>| match self.shape.by_amount() {
            true => numbers(&moves.iter().map(|play| play.step).collect::<Vec<_>>(), "or"),
            false => series(moves.iter().map(|play| self.move_name(*play)), "or"),
        };
        let (verb, doing) =
            if self.shape.by_amount() { ("take", "Taking") } else { ("play", "Playing") };
        let moves = moves_of(here);
        let mut words =
            text![if here.ends.is_empty() { "the" } else { "If not, the" }, " opponent "];
        let has_all = moves.len() > 1 && moves.is_superset(&moves_of(&kind.general));
        let only = if has_all { "" } else { "only " };
        words.push(text![format!("can {only}{verb} "), name(&moves), "."]);
        let (mut last_moves, mut leaves) =
            (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, Targets>::new());
        for (exchange, row) in here.rows.iter() {
            let targets = &row.targets;
            match exchange.ours {
                Some(_) => leaves.entry(size - exchange.total()).or_default().extend(targets),
                None => last_moves.entry(targets).or_default().extend(exchange.theirs),
            }
        }
        for (targets, last) in &last_moves {
            let what = match (*last == moves, moves.len()) {
                (true, 1) => text!["That"],
                (true, _) => text!["Each of these"],
                (false, _) => text![doing, " ", name(last)],
            };
            words.sentence(text![what, " ends the game: ", self.targets(targets), "."]);
        }
        if !leaves.is_empty() {
            let our = if last_moves.is_empty() { "Our" } else { "Otherwise our" };
            let leaves =
                leaves.iter().map(|(size, to)| match to.iter().eq([&Target::Over(Value::Win)]) {
                    true => text![math![&self.shown(*size)], " (a win for us)"],
                    false => text![math![&self.shown(*size)], " (", self.targets(to), ")"],
                });
            words.sentence(text![
                our,
                " usual reply is legal, and leaves ",
                series(leaves, "or"),
                "."
            ]);
        }
        words
    }
}

/// How the game has ended at this size, if it has.
fn ended(here: &Behaviour) -> Text {
    let ways = here.ends.iter().map(|end| match end {
        (Value::Win, true) => text!["the opponent cannot move, and we have won"],
        (Value::Win, false) => text!["the game is over, and we have won"],
        _ => text!["the game has ended in a draw"],
    });
    match (here.ends.is_empty(), here.rows.is_empty()) {
        (true, _) => Text::default(),
        (false, true) => text![Text::join(ways, "; or "), "."],
        (false, false) => text!["it may be that ", Text::join(ways, "; or that "), "."],
    }
}

//! The replies from the safe positions: one rule if they all follow one, and otherwise a table.

use std::collections::BTreeMap;

use kernel::{Label, Player, Position, Value};

use super::notation::Notation;
use super::patterns;
use super::plan::{Case, Cases, SafePositions};
use crate::document::blocks::{Document, Text, Topic, math, text};
use crate::english::moves::deed_of;
use crate::english::shape::Shape;
use crate::english::words::{code, counted, omitted, player, series};

/// The most rows of a table, and the number that is shown of a longer one.
const ROWS: usize = 60;
const SAMPLE: usize = 12;
/// The most cases that each get a row, and the most positions that are named in a table.
const CASES: usize = 16;
const NAMED: usize = 300;

pub struct Teller<'a> {
    pub shape: &'a Shape<'a>,
    pub plan: &'a SafePositions<'a>,
    pub notation: &'a Notation<'a>,
    pub cases: &'a Cases,
    pub all_cases: bool,
}

impl Teller<'_> {
    pub fn tell(&self, document: &mut Document) {
        let (list, whole) = (&self.cases.list, self.cases.whole);
        if list.is_empty() && whole {
            return document.paragraph(self.ends());
        }
        let result = if self.plan.wins { "in our win" } else { "without our losing" };
        let mut claim = text![Topic::Replies, "Whatever the opponent does from a safe position"];
        if whole && list.iter().all(|case| case.reply.is_none()) {
            claim.push(format!(" ends the game {result}."));
        } else if whole && list.iter().all(|case| case.reply.is_some()) {
            claim.push(", we have a reply that leaves another.");
        } else {
            claim.push(", we have a reply that leaves another, unless the opponent's move ends");
            claim.push(format!(" the game {result}."));
        }
        let rule = || patterns::rule(self.shape, self.plan, self.notation, self.cases);
        if !whole {
            claim.sentence("There are too many cases to print, and these are the first.");
            document.paragraph(claim);
            self.each_case(document, &list[..list.len().min(SAMPLE)]);
            let rest = text!["The others were checked and are left out here; "];
            document.paragraph(text![rest, code("--all-cases"), " prints them all."]);
        } else if let Some(rule) = rule().filter(|_| !self.all_cases) {
            let always = list.iter().all(|case| case.reply.is_some());
            let when = if always { "in every case" } else { "whenever the game goes on" };
            let allowed = format!(" The rules allow this reply {when}.");
            document.paragraph(text![claim, " ", rule, allowed]);
        } else if self.all_cases || list.len() <= CASES {
            document.paragraph(text![claim, " The table has every move that the rules allow."]);
            self.each_case(document, list);
        } else {
            self.by_position(document, claim);
        }
        document.paragraph(self.ends());
    }

    fn label(&self, label: &Label) -> Text {
        if self.shape.by_amount() {
            return math![&label.values[0]];
        }
        deed_of(self.shape, label).unwrap_or_else(|| code(self.plan.game.label_text(label)))
    }

    /// The titles of the columns for the opponent's move and for ours.
    fn titles(&self) -> [&'static str; 2] {
        match self.shape.by_amount() {
            true => ["Opponent takes", "We take"],
            false => ["Opponent's move", "Our reply"],
        }
    }

    /// For a cell: [`Teller::tables`] says whose turn it is.
    fn at(&self, position: &Position) -> Text {
        self.notation.without_turn(position).into()
    }

    /// One table, or one for each side that we may take. A row comes with the player who replies.
    fn tables(&self, document: &mut Document, header: &[&str], rows: Vec<(Player, Vec<Text>)>) {
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for (side, row) in rows {
            sides.entry(self.notation.turns.then_some(side)).or_default().push(row);
        }
        for (side, rows) in sides {
            let name = side.map(|side| player(self.plan.game, side));
            let words = name.map(|name| text![format!("When we play for {name}:")]);
            document.paragraph(words.unwrap_or_default());
            document.table(header, rows);
        }
    }

    /// What we leave, or how the game has ended.
    fn outcome(&self, case: &Case) -> Text {
        let won = self.plan.mark(&case.faced).is_some_and(|mark| mark.at_least == Value::Win);
        match &case.reply {
            Some((_, left)) => self.at(left),
            None if won => text!["the game is over, and we have won"],
            None => text!["the game is over, and we have not lost"],
        }
    }

    /// The cells for our move and what it leaves.
    fn answer(&self, case: &Case) -> [Text; 2] {
        let reply = case.reply.as_ref().map_or(text!["–"], |(label, _)| self.label(label));
        [reply, self.outcome(case)]
    }

    fn each_case(&self, document: &mut Document, cases: &[Case]) {
        let [theirs, ours] = self.titles();
        let never_replies = self.cases.whole && cases.iter().all(|case| case.reply.is_none());
        let between = if never_replies { "Leaving" } else { "We face" };
        let header = ["From", theirs, between, ours, "We leave"];
        let columns = if never_replies { 3 } else { header.len() };
        let row = |case: &Case| {
            let from = &self.plan.safe[case.from].position;
            let from = text![self.at(from), Topic::Move(from.clone(), case.played.clone())];
            let opponent = [from, self.label(&case.played), self.at(&case.faced)];
            (case.faced.turn, opponent.into_iter().chain(self.answer(case)).take(columns).collect())
        };
        self.tables(document, &header[..columns], cases.iter().map(row).collect());
    }

    /// Many moves lead to the same position, which needs only one answer.
    fn by_position(&self, document: &mut Document, mut claim: Text) {
        let faced: BTreeMap<_, _> = self.cases.list.iter().map(|it| (&it.faced, it)).collect();
        let positions = counted(faced.len(), "position");
        claim.sentence(format!("In all, the opponent's moves lead to {positions}."));
        if let Some(rows) = self.by_target(&faced) {
            let goes_on = faced.values().all(|case| case.reply.is_some());
            let unless = if goes_on { "" } else { ", unless the game is over" };
            claim.sentence(format!(
                "From each, one move leaves the safe position beside it{unless}."
            ));
            document.paragraph(claim);
            return self.tables(document, &["We face", "We leave"], rows);
        }
        claim.sentence("To reply, look up the position that the opponent has left.");
        document.paragraph(claim);
        let shown = if faced.len() <= ROWS { ROWS } else { SAMPLE };
        let row = |case: &&Case| {
            let faced = text![self.at(&case.faced), Topic::Facing(case.faced.clone())];
            [faced].into_iter().chain(self.answer(case))
        };
        let rows = faced.values().take(shown).map(|case| (case.faced.turn, row(case).collect()));
        self.tables(document, &["We face", self.titles()[1], "We leave"], rows.collect());
        if faced.len() > shown {
            document.paragraph(omitted(faced.len() - shown, "position"));
        }
    }

    /// A row for each position that we leave, if that makes the table much shorter and readable.
    fn by_target(&self, faced: &BTreeMap<&Position, &Case>) -> Option<Vec<(Player, Vec<Text>)>> {
        let mut targets = BTreeMap::<_, Vec<&Case>>::new();
        for case in faced.values() {
            let left = case.reply.as_ref().map(|(_, left)| left);
            let end = left.is_none().then(|| self.outcome(case).to_string());
            targets.entry((case.faced.turn, left, end)).or_default().push(case);
        }
        if targets.len() > ROWS.min(2 * faced.len() / 3) {
            return None;
        }
        let (mut rows, mut named) = (Vec::new(), 0);
        for ((side, left, _), cases) in targets {
            let from: Vec<&Position> = cases.iter().map(|case| &case.faced).collect();
            let (listed, entries) = self.notation.around(left, &from);
            let anchors = Text::from_iter(from.iter().map(|at| Topic::Facing((*at).clone())));
            rows.push((side, vec![listed, text![self.outcome(cases[0]), anchors]]));
            named += entries;
        }
        (named <= NAMED).then_some(rows)
    }

    /// The safe positions from which there is no move.
    fn ends(&self) -> Text {
        let mut words = Text::default();
        for (value, result) in [(Value::Loss, "and we have won"), (Value::Draw, "in a draw")] {
            let ends = self.cases.ends.iter().filter(|end| end.1 == value);
            let ends: Vec<_> = ends.map(|end| &self.plan.safe[end.0].position).collect();
            let place = match ends.len() {
                0 => continue,
                1..=6 => series(ends.iter().map(|at| self.notation.position(at).into()), "or"),
                count if self.cases.whole => {
                    text![format!("a safe position that has no move (there are {count})")]
                }
                _ => text!["a safe position that has no move"],
            };
            words.sentence(text!["If we leave ", place, ", the game is over, ", result, "."]);
        }
        words
    }
}

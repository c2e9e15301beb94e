//! Why play ends, who has then won, and which starts are safe.

use kernel::Failure;
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::Prop;
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;

use super::writer::Writer;
use crate::document::blocks::{Document, Text, text};
use crate::english::words::{emphasis, series};

type Result<T> = std::result::Result<T, Failure>;

impl Writer<'_> {
    pub fn conclude(&mut self, document: &mut Document, positions: &Positions) -> Result<()> {
        let (at, known) = (self.at.clone(), self.goal(Purpose::End).known);
        let (ends, measure) =
            (self.lowering.ends(&at)?, self.lowering.number(&positions.measure, &at)?);
        let mut words = emphasis("The end.");
        let what = if positions.rounds {
            "A move from a safe position and the reply to it together lower "
        } else {
            "Every move lowers "
        };
        let floor = if self.follows(&[&known], &measure.is_natural()) {
            ""
        } else {
            ", which is not negative while play goes on"
        };
        words.sentence(text![
            what,
            self.number(&measure),
            floor,
            ", so play cannot go on for ever",
            if positions.rounds { " against these replies." } else { "." }
        ]);
        words.sentence(
            self.briefly(|it| matches!(it, Purpose::Falls { .. } | Purpose::Round { .. })),
        );
        let (unsafe_one, end) = (
            if positions.answered.is_some() { "none of the cases above" } else { "" },
            self.goal(Purpose::End),
        );
        if !ends.over.is(false) {
            let (over, reasoning) = (
                self.clause(&ends.over),
                self.reasoning(&Goal { given: ends.over.clone(), ..end }),
            );
            words.sentence(text!["The rules end the game when ", over, "."]);
            words.sentence(reasoning);
            words.sentence(match () {
                _ if !unsafe_one.is_empty() => "Whoever has moved to such a position has won if it is safe, and has lost if it is one of the cases above.",
                _ if self.follows(&[&known, &ends.over], &ends.lost) => "Such a position is safe, and whoever has moved to it has won.",
                _ if self.follows(&[&known, &ends.over], &ends.won) => "Such a position is not safe, and whoever has moved to it has lost.",
                _ => "Whoever has moved to such a position has won if it is safe, and has lost if it is not.",
            });
        }
        if let Some(stuck) = &positions.stuck {
            let stuck = self.lowering.condition(stuck, &at)?;
            let answered = self.lowering.answered(positions, &at)?;
            let is_all = self.follows(&[&known, &stuck], &answered);
            let (stuck, wins) =
                (self.clause(&stuck), "there is no move, and the player to move wins");
            words.sentence(match (is_all, positions.answered.is_some()) {
                (true, false) => text!["If ", stuck, ", the position is not safe: ", wins, "."],
                (false, false) => text!["If a position is not safe, and ", stuck, ", ", wins, "."],
                (true, true) => text!["Count as a further case that ", stuck, ": ", wins, "."],
                (false, true) => text![
                    "A move from a safe position may also leave one where ",
                    stuck,
                    "; then ",
                    wins,
                    "."
                ],
            });
            words.sentence(self.briefly(|it| matches!(it, Purpose::Stuck { .. })));
        }
        if !positions.exits.is_empty() {
            let goal = self.goal(Purpose::Exit);
            let exits: Vec<(Prop, Step)> = positions
                .exits
                .iter()
                .map(|it| self.lowering.reply(it, &at))
                .collect::<Result<_>>()?;
            let ways = Vec::from_iter(
                exits
                    .iter()
                    .map(|(_, step)| self.action(step, &goal.known.and(&step.legal)).imperative()),
            );
            let at_safe = if ends.stuck_loses.is(false) {
                "At a safe position "
            } else {
                "At a safe position where having no move would not lose, "
            };
            words.sentence(text![
                at_safe,
                "some move is legal",
                if ends.over.is(false) { "" } else { ", unless the game is over" },
                ": one can ",
                series(ways, "or"),
                "."
            ]);
            words.sentence(self.briefly(|it| it == Purpose::Exit));
        }
        words.sentence(match ends.stuck_loses.is(true) && ends.over.is(false) {
            true => "A player who leaves a safe position can do so on every turn, is never without a move, and wins.",
            false => "A player who leaves a safe position can do so on every turn until the game is over, and wins.",
        });
        let starts = self.starts(positions)?;
        if !starts.is_empty() {
            self.paragraph(document, std::mem::take(&mut words));
            words = text![emphasis("The start."), " ", starts];
        }
        words.sentence(
            "So the second player wins from a safe start, and the first player from any other.",
        );
        self.paragraph(document, words);
        Ok(())
    }

    fn starts(&mut self, positions: &Positions) -> Result<Text> {
        let (start, at) = (self.lowering.start()?.state, self.at.clone());
        let (theorem, safe) = (
            self.lowering.condition(&positions.theorem, &start)?,
            self.lowering.safe(positions, &at)?,
        );
        let mut words = text![];
        let other =
            if positions.answered.is_some() { "in one of the cases above" } else { "not safe" };
        if theorem != safe || positions.answered.is_some() {
            let memory = at.slots.iter().zip(&start.slots).filter(|(any, own)| any != own);
            let memory = Vec::from_iter(
                memory.map(|(any, own)| text![self.number(any), " is ", self.number(own)]),
            );
            if !memory.is_empty() {
                words.sentence(text!["At the start ", series(memory, "and"), "."]);
            }
            let [safe, answered] = [Purpose::StartIsSafe, Purpose::StartIsAnswered]
                .map(|it| self.reasoning(&self.goal(it)));
            if theorem.is(true) || theorem.is(false) {
                let (reasoning, kind) =
                    if theorem.is(true) { (safe, "safe") } else { (answered, other) };
                let link = if reasoning.is_empty() { "Every" } else { "So every" };
                words.sentence(reasoning);
                words.sentence(text![link, " start is ", kind, "."]);
                return Ok(words);
            }
            let theorem = self.clause(&theorem);
            let so = |reasoning: &Text| if reasoning.is_empty() { "Then" } else { " So" };
            words.sentence(match safe.is_empty() && answered.is_empty() {
                true => {
                    text!["The start is safe if ", theorem, ", and otherwise it is ", other, "."]
                }
                false => text![
                    text!["Suppose that ", theorem, ". ", &safe, so(&safe), " the start is safe. "],
                    text![
                        "Now suppose the opposite. ",
                        &answered,
                        so(&answered),
                        " the start is ",
                        other,
                        "."
                    ]
                ],
            });
        }
        Ok(words)
    }
}

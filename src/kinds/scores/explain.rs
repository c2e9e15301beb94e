//! The proof of a lead in words: the recurrence, its values, and a best play.

use kernel::game::{Effect, Move, Variable};
use kernel::kinds::scores::Choice;
use kernel::term::{Comparison, Num};
use kernel::{Int, Player, Position};

use super::Scored;
use crate::document::blocks::{Document, Text, Token, math, text};
use crate::english::formula::{enclosed, symbols};
use crate::english::words::{code, counted, omitted, player, subject};

/// The most rows of a table, and the most moves of a line of text, unless all are asked for.
const ROWS: usize = 40;
const MOVES_IN_A_LINE: usize = 12;
/// A row of values shows the sum for every move where there are no more than this, and else for the best.
const WORKED_MOVES: usize = 4;

const REPLAY: &str = "the checker has tried these moves";

impl Scored<'_> {
    pub(super) fn summarise(&self, lines: &mut Document, all_cases: bool) {
        let (play, is_whole) = self.play(if all_cases { usize::MAX } else { MOVES_IN_A_LINE });
        if !play.is_empty() {
            let moves = Text::join(play.iter().map(|choice| self.label(choice)), ", ");
            lines.paragraph(match is_whole {
                true => text!["A best play: ", moves, "."],
                false => text![
                    "A best play begins ",
                    moves,
                    "; ",
                    code("--all-cases"),
                    " prints it all."
                ],
            });
        }
        let count = counted(self.facts.entries.len(), "position");
        lines.paragraph(format!("Checked: the lead is exact, for both players, at {count}."));
    }

    pub(super) fn claim(&self) -> Text {
        let game = self.checked.game();
        let Some(lead) = self.checked.verdict().and_then(|verdict| verdict.lead()) else {
            return text!["Each position in the table below has the lead that is given there."];
        };
        let (first, second) = (player(game, Player::First), player(game, Player::Second));
        text![
            format!(
                "Call the total of {first} less that of {second} the lead. From the given start, "
            ),
            format!("{first} can make sure of a lead of at least "),
            math![&lead],
            format!(", and {second} can hold it to at most "),
            math![&lead],
            "."
        ]
    }

    pub(super) fn recurrence(&self, proof: &mut Document) {
        let game = self.checked.game();
        let [p, q, g] = [["p", "P"], ["q", "Q"], ["g", "G"]].map(|it| math![&*self.unused(&it)]);
        let longest = self.facts.entries.iter().map(|entry| entry.rank).max().unwrap_or(0);
        proof.heading("The recurrence");
        proof.paragraph(text![
            "The points that have been earned do not change what can happen next. So for a position ",
            &p,
            ", count only the points still to come, and let ",
            self.lead_of(p.clone()),
            " be the total of the player to move less that of the other, when both play their best. ",
            "Where the game is over, it is 0. Otherwise, a move that earns ",
            &g,
            " and leaves ",
            &q,
            " makes the opponent the player to move, so it is worth ",
            &g,
            " − ",
            self.lead_of(q.clone()),
            ", and ",
            self.lead_of(p.clone()),
            " is the greatest worth of a legal move."
        ]);
        let worths = game.moves.iter().map(|rule| self.worth(rule));
        if let Some(worths) = worths.collect::<Option<Vec<_>>>() {
            let names = Text::join(game.variables().map(|it| math![&*it.name]), ", ");
            proof.sentence(text!["For ", self.lead_of(names), " the moves to compare are these:"]);
            proof.list(worths);
        }
        proof.paragraph(format!(
            "No play from a position below has more than {}, so this fixes every value, working \
             back from the end. By induction on the number of moves that can remain, the player to \
             move gets at least the value by choosing a move of that worth each time; and gets no \
             more if the opponent does the same, since no move is worth more.",
            counted(longest, "move")
        ));
    }

    /// "`take k` is worth k − L(n − k)", where a position is a few named numbers.
    fn worth(&self, rule: &Move) -> Option<Text> {
        let game = self.checked.game();
        if game.heaps.is_some()
            || game.is_partisan()
            || game.variables().any(|it| it.indices.is_some())
        {
            return None;
        }
        let after = |variable: &Variable| {
            let sets = |effect: &&Effect| matches!(effect, Effect::Assign { target, .. } if target.first_slot() == variable.slot);
            let effect = rule.effects.iter().find(sets);
            effect.map_or(math![&*variable.name], |effect| symbols(&effect.results()[0]))
        };
        let choices: String = rule.choices.iter().map(|(it, _)| format!(" {}", it.name)).collect();
        Some(text![
            code(format!("{}{choices}", rule.name)),
            ", where it is legal, is worth ",
            rule.gain.as_ref().map_or(math![&Int::ZERO], |gain| match gain {
                Num::If(..) => text!["(", symbols(gain), ")"],
                _ => enclosed(gain),
            }),
            " − ",
            self.lead_of(Text::join(game.variables().map(after), ", ")),
            "."
        ])
    }

    pub(super) fn values(&self, proof: &mut Document, all_cases: bool) {
        let (game, entries) = (self.checked.game(), &self.facts.entries);
        let mut order = Vec::from_iter((0..entries.len()).map(|row| (entries[row].rank, row)));
        if !all_cases && order.len() > ROWS {
            order.select_nth_unstable(ROWS);
            order.truncate(ROWS);
        }
        order.sort_unstable();
        let row = |(_, row): &(u32, usize)| {
            let mut position = Position::default();
            self.facts.position(*row, &mut position);
            let lead = entries[*row].lead();
            let choices = self.facts.choices(game, &position).expect(REPLAY);
            let worked = match choices.iter().find(|choice| choice.worth == lead) {
                None => text!["the game is over"],
                Some(best) if !all_cases && choices.len() > WORKED_MOVES => {
                    text![self.worked(best), format!(", the best of {} moves", choices.len())]
                }
                Some(_) => Text::join(choices.iter().map(|choice| self.worked(choice)), "; "),
            };
            vec![game.position_text(&position).into(), worked, math![&lead]]
        };
        proof.heading("The values");
        proof.paragraph("Each row uses only rows above it.");
        proof.table(
            &["Position", "Worth of the moves", &self.letter()],
            order.iter().map(row).collect(),
        );
        if order.len() < entries.len() {
            proof.paragraph(omitted(entries.len() - order.len(), "position"));
        }
        if let Some((verdict, lead)) = self.checked.verdict().and_then(|it| Some((it, it.lead()?)))
        {
            let start = game.position_text(&verdict.start);
            proof.paragraph(text![
                format!("The start, {start}, has the value "),
                math![&lead],
                "."
            ]);
        }
    }

    /// "`take 4`: 4 − (−1) = 5".
    fn worked(&self, choice: &Choice) -> Text {
        let left = match &choice.gain - &choice.worth {
            left if left.is_negative() => Token::Name(format!("({})", Token::Number(left))),
            left => Token::Number(left),
        };
        let sum = math![&choice.gain, Token::Minus, left, Comparison::Equal, &choice.worth];
        text![self.label(choice), ": ", sum]
    }

    pub(super) fn best_play(&self, proof: &mut Document, all_cases: bool) {
        let game = self.checked.game();
        let (play, is_whole) = self.play(if all_cases { usize::MAX } else { ROWS });
        let Some([first, second]) = self.checked.verdict().and_then(|it| it.totals.as_ref()) else {
            return;
        };
        if play.is_empty() {
            return;
        }
        let mut totals = [Int::ZERO, Int::ZERO];
        let row = |(count, choice): (usize, &Choice)| {
            totals[count % 2] = &totals[count % 2] + &choice.gain;
            vec![
                subject(game, [Player::First, Player::Second][count % 2]).into(),
                self.label(choice),
                math![&choice.gain],
                game.position_text(&choice.left).into(),
                text![math![&totals[0]], " and ", math![&totals[1]]],
            ]
        };
        proof.heading("A best play");
        proof.paragraph(
            "Each player makes the first of the best moves, in the order of the rules. Another best \
             play may have other totals, but it has the same lead.",
        );
        proof.table(
            &["Player", "Move", "Earns", "Leaves", "Totals"],
            play.iter().enumerate().map(row).collect(),
        );
        let ending = text!["with totals of ", math![first], " and ", math![second]];
        proof.paragraph(match is_whole {
            true => text!["The game ends ", ending, "."],
            false => text![
                "Play goes on so, and ends ",
                ending,
                "; ",
                code("--all-cases"),
                " prints it all."
            ],
        });
    }

    /// The first `most` moves of the best play from the start, and whether they are all.
    fn play(&self, most: usize) -> (Vec<Choice>, bool) {
        let best =
            |position: &Position| self.facts.best(self.checked.game(), position).expect(REPLAY);
        let opening = self.checked.verdict().and_then(|verdict| best(&verdict.start));
        let mut moves = std::iter::successors(opening, |choice| best(&choice.left));
        (moves.by_ref().take(most).collect(), moves.next().is_none())
    }

    fn label(&self, choice: &Choice) -> Text {
        code(self.checked.game().label_text(&choice.label))
    }

    fn letter(&self) -> String {
        self.unused(&["L", "V", "W"])
    }

    fn lead_of(&self, position: Text) -> Text {
        text![math![&*self.letter()], "(", position, ")"]
    }

    /// The first of these letters that is not a word of the rules.
    fn unused(&self, letters: &[&str]) -> String {
        let rules = &self.checked.certificate().rules;
        let is_used =
            |letter: &str| rules.iter().any(|it| crate::script::template::mentions(it, letter));
        let free = letters.iter().find(|letter| !is_used(letter));
        free.map_or_else(|| format!("{}′", letters[0]), |letter| letter.to_string())
    }
}

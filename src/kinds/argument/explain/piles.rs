//! The proof for any number of piles, told by what a move does to the totals.

use kernel::game::Outcome;
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::{Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::State;
use kernel::kinds::argument::plan::Totals;
use kernel::kinds::argument::row::is_nim_sum;
use kernel::kinds::argument::rules::Step;
use kernel::term::{Fold, Function, Node, Num};
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, Topic, text};
use crate::english::words::{emphasis, series};
use crate::kinds::argument::lemmas::Reason;
use crate::kinds::argument::reason::gather;
use crate::kinds::argument::search::unused_name;

/// With more cases than this, a step is not taken apart.
const MOST_CASES: usize = 8;

const BY_FACTS: &str = "By the facts above, for all piles and for those that are left alone,";

impl Writer<'_> {
    /// `the nim-sum of h[j] over all j such that j is even`.
    fn total_in_words(&mut self, total: &Num) -> Result<Text, Failure> {
        let name = unused_name(self.lowering.game, "j");
        let index = self.lowering.terms.atom(Meaning::Local(name.into(), 0));
        let size = self.lowering.pile(&index);
        let (counts, amount) = self.lowering.share(total, &index, &size)?;
        let which = match counts.is(true) {
            true => self.number(&index),
            false => text![self.number(&index), " for which ", self.clause(&counts)],
        };
        let what = if is_nim_sum(total) { "the nim-sum of " } else { "the sum of " };
        Ok(match total {
            Num::Fold(Fold::Size, ..) => text!["the number of indices ", which],
            _ if counts.is(true) && amount == size => text![what, "all piles"],
            _ => text![what, self.number(&amount), " over all ", which],
        })
    }

    /// Gives each total a letter, and defines those that are wanted.
    fn name_totals(&mut self, plan: &Totals, in_theorem: bool) -> Result<Text, Failure> {
        self.notation.letters.clear();
        let witnesses = plan.totals.iter().map(|it| (String::new(), it.1.to_string()));
        self.notation.letters.extend(witnesses);
        let mut definitions = Vec::new();
        for (total, _) in &plan.totals {
            let letters = if matches!(total, Num::Fold(Fold::Size, ..)) { "cde" } else { "stv" };
            self.notation.letters.push((total.to_string(), self.notation.fresh(letters)));
            if decides(plan, total) == in_theorem {
                let letter = self.lowering.unknown(total);
                definitions.push(text![self.number(&letter), " be ", self.total_in_words(total)?]);
            }
        }
        Ok(if definitions.is_empty() {
            text![]
        } else {
            text!["Let ", Text::join(definitions, ", and let "), "."]
        })
    }

    /// The sentence that defines the totals of the theorem, and its condition.
    pub fn by_totals(&mut self, plan: &Totals) -> Result<(Text, Text), Failure> {
        let (definitions, values) = (self.name_totals(plan, true)?, self.lowering.unknowns(plan));
        let safe = self.lowering.of_totals(&plan.safe, &values)?;
        Ok((definitions, self.clause(&safe)))
    }

    /// The sum, with each choice made that the context decides.
    fn decided(&mut self, context: &Prop, sum: &Sum) -> Sum {
        sum.terms.iter().fold(sum.constant.clone().into(), |total: Sum, (atom, factor)| {
            let term = match self.lowering.terms.meaning(*atom).clone() {
                Meaning::If(test, yes, _) if self.follows(&[context], &test) => {
                    self.decided(context, &yes)
                }
                Meaning::If(test, _, no) if self.follows(&[context], &test.negated()) => {
                    self.decided(context, &no)
                }
                _ => Sum::of(*atom),
            };
            total.plus_times(factor, &term)
        })
    }

    /// The cases that can arise, by which choices in a sum are made.
    fn split(&mut self, context: &Prop, sum: &Sum) -> Vec<Prop> {
        let (mut atoms, mut cases) = (Vec::new(), vec![Prop::from(true)]);
        gather(&self.lowering.terms, [sum], &mut atoms);
        for atom in atoms.into_iter().rev() {
            let Meaning::If(test, ..) = self.lowering.terms.meaning(atom).clone() else { continue };
            let mut finer = Vec::new();
            for case in &cases {
                let both = [case.and(&test), case.and(&test.negated())];
                match both.iter().any(|it| self.follows(&[context], &it.negated())) {
                    true => finer.push(case.clone()),
                    false => finer.extend(both),
                }
            }
            if finer.len() <= MOST_CASES {
                cases = finer;
            }
        }
        cases
    }

    /// `h[i] to h[i] − k`, for each pile that a step assigns.
    fn assignments(&mut self, step: &Step) -> Text {
        let words = step.after.slots.chunks(2).map(|assigned| {
            let old = self.lowering.pile(&assigned[0]);
            text![self.number(&old), " to ", self.number(&assigned[1])]
        });
        let words = Vec::from_iter(words);
        if words.is_empty() { text!["nothing"] } else { series(words, "and") }
    }

    /// What becomes of the totals that decide, case by case.
    fn consequences(&mut self, plan: &Totals, step: &Step, goal: &Goal) -> Result<Text, Failure> {
        let (context, plain) = (self.context(goal).and(&step.legal), goal.known.and(&step.legal));
        let (mut words, mut are_zero) = (text![], true);
        for (total, _) in plan.totals.iter().filter(|it| decides(plan, &it.0)) {
            let (value, [old, new]) =
                (self.lowering.unknown(total), self.lowering.shares(total, step)?);
            let is_zero = is_nim_sum(total) && self.follows(&[&context], &value.equals(&0.into()));
            let before = if is_zero { 0.into() } else { value.clone() };
            let after = self.lowering.changed(total, &before, &old, &new)?;
            let (name, cases) = (self.number(&value), self.split(&context, &after));
            let mut has_rest = false;
            for case in &cases {
                let after = self.decided(&context.and(case), &after);
                let lead = if words.to_string().is_empty() { "Then " } else { "Also " };
                words.sentence(match (cases.len(), after == before) {
                    (1, true) => text![lead, &name, " stays as it is."],
                    (1, false) => text![lead, &name, " becomes ", self.number(&after), "."],
                    (_, true) => {
                        has_rest = true;
                        continue;
                    }
                    (_, false) => {
                        let case = self.simplified(&[&plain], case);
                        text![
                            "If ",
                            self.clause(&case),
                            ", then ",
                            &name,
                            " becomes ",
                            self.number(&after),
                            "."
                        ]
                    }
                });
            }
            words.sentence(if has_rest {
                text!["In any other case ", name, " stays as it is."]
            } else {
                text![]
            });
            are_zero &= is_zero;
        }
        // With 0 put in for the totals, the rules that only remove it again need no words.
        let mut cited = self.trimmed(goal);
        cited.retain(|it| !are_zero || !matches!(it.reason, Reason::Rule(_)));
        words.sentence(self.recall(&cited));
        Ok(words)
    }

    /// `There is an index i such that …`, for each witness that a play reads.
    fn choices(&mut self, plan: &Totals, play: &Play, goal: &Goal) -> Result<Text, Failure> {
        let mut words = text![];
        for (at, (_, index)) in self.lowering.witnesses(plan).iter().enumerate() {
            if !play.expressions().any(|it| it.reads_local(|local| local == at)) {
                continue;
            }
            let total = &plan.totals[at].0;
            let (value, size) = (self.lowering.unknown(total), self.lowering.pile(index));
            let (counts, amount) = self.lowering.share(total, index, &size)?;
            if !self.follows(&[&self.context(goal)], &Sum::from(1).at_most(&value)) {
                words.sentence(text![
                    "Any number will do for ",
                    self.number(index),
                    " if ",
                    self.clause(&value.equals(&0.into())),
                    ", so suppose not."
                ]);
            }
            let (value, index) = (self.number(&value), self.number(index));
            let mut such = Vec::from_iter((!counts.is(true)).then(|| self.clause(&counts)));
            if is_nim_sum(total) {
                such.push(text![
                    self.number(&amount),
                    " has a 1 at the place of the leading binary digit of ",
                    &value
                ]);
            } else if amount.as_constant().is_none() {
                such.push(self.clause(&Sum::from(1).at_most(&amount)));
            }
            let such =
                if such.is_empty() { text![] } else { text![" such that ", series(such, "and")] };
            words.sentence(text!["As ", &value, " is not 0, there is an index ", index, such, "."]);
            if is_nim_sum(total) {
                let unknown = self.lowering.unknown(total);
                let lowered = self
                    .lowering
                    .terms
                    .apply(Op::Call(Function::Xor), vec![amount.clone(), unknown]);
                words.sentence(text!["So ", self.clause(&lowered.below(&amount)), "."]);
            }
        }
        Ok(words)
    }

    /// For a graph: the safe positions, and each reply.
    pub fn outline(
        &mut self,
        plan: &Totals,
        replies: &[Play],
    ) -> Result<(Vec<String>, Vec<String>), Failure> {
        let (others, (definitions, safe)) = (self.name_totals(plan, false)?, self.by_totals(plan)?);
        let locals = self.lowering.witnesses(plan).into_iter().map(|it| it.1).collect();
        let (at, mut lines) = (State { locals, ..self.at.clone() }, Vec::new());
        for (reply, play) in replies.iter().enumerate() {
            let goal = self.goal(Purpose::Reply { reply });
            lines.push(self.instruction(plan, play, &at, &goal)?.0.to_string());
        }
        let classes = [safe, definitions, others].map(|it| it.to_string());
        Ok((classes.into_iter().filter(|it| !it.is_empty()).collect(), lines))
    }

    /// When to make a reply, where, and how.
    fn instruction(
        &mut self,
        plan: &Totals,
        play: &Play,
        at: &State,
        goal: &Goal,
    ) -> Result<(Text, Step), Failure> {
        let (guard, step) = self.lowering.reply(play, at)?;
        let mut words =
            if guard.is(true) { text![] } else { text!["Suppose that ", self.clause(&guard), "."] };
        words.sentence(self.choices(plan, play, goal)?);
        words.sentence(text!["Change ", self.assignments(&step), "."]);
        Ok((words, step))
    }

    pub fn any_piles(
        &mut self,
        document: &mut Document,
        plan: &Totals,
        replies: &[Play],
    ) -> Result<(), Failure> {
        let (others, values) = (self.name_totals(plan, false)?, self.lowering.unknowns(plan));
        let safe = self.lowering.of_totals(&plan.safe, &values)?;
        let mut opening =
            text!["Call a position ", emphasis("safe"), " if ", self.clause(&safe), "."];
        opening.sentence(others);
        let mut facts = Vec::new();
        for fact in &plan.facts {
            facts.push(match self.lowering.of_totals(fact, &values)? {
                Prop::Any(parts) if parts.len() == 2 => {
                    text!["if ", self.clause(&parts[0].negated()), " then ", self.clause(&parts[1])]
                }
                fact => self.clause(&fact),
            });
        }
        if !facts.is_empty() {
            opening.sentence(text!["For any collection of piles: ", Text::join(facts, "; "), "."]);
            opening.sentence("That is true of no piles, and stays true when a pile is added.");
            opening.sentence(self.briefly(|it| it == Purpose::OneMore));
        }
        self.paragraph(document, opening);

        let (mut items, so) = (Vec::new(), if plan.facts.is_empty() { "So" } else { BY_FACTS });
        for goal in self.goals(|it| matches!(it, Purpose::Away { .. })) {
            let Purpose::Away { step, .. } = goal.purpose else { continue };
            let step = self.steps[step].clone();
            let legal = self.simplified(&[&goal.known], &step.legal);
            let proviso =
                if legal.is(true) { text![] } else { text![", where ", self.clause(&legal)] };
            let mut words =
                text!["Suppose that a move changes ", self.assignments(&step), proviso, "."];
            words.sentence(self.consequences(plan, &step, &goal)?);
            words.sentence(text![so, " what is left is not safe."]);
            items.push(words);
        }
        self.cases(
            document,
            text![emphasis("No move leads from a safe position to a safe one.")],
            items,
            text![],
        );

        let locals = self.lowering.witnesses(plan).into_iter().map(|it| it.1).collect();
        let (at, mut items) = (State { locals, ..self.at.clone() }, Vec::new());
        for (reply, play) in replies.iter().enumerate() {
            let goal = self.goal(Purpose::Reply { reply });
            let (mut words, step) = self.instruction(plan, play, &at, &goal)?;
            words.sentence(self.consequences(plan, &step, &goal)?);
            words.sentence(text![so, " the move is legal, and what is left is safe."]);
            items.push(text![Topic::Line(reply), words]);
        }
        let mut closing = text![];
        let stuck = plan.stuck.as_ref().filter(|_| self.lowering.game.stuck == Outcome::NextWins);
        if let Some(stuck) = stuck {
            let stuck = self.lowering.of_totals(stuck, &values)?;
            closing.sentence(text![
                "If ",
                self.clause(&stuck),
                " at a position that is not safe, then there is no move, and the player to move has won."
            ]);
        }
        closing.sentence(if items.len() > 1 || stuck.is_some() {
            "One of these cases always applies."
        } else {
            ""
        });
        closing.sentence(self.briefly(|it| it == Purpose::Cover));
        let heading = emphasis(
            "From any other position some move leads to a safe one, unless the player to move has won.",
        );
        self.cases(document, text![heading], items, closing);

        let mut words = text![
            emphasis("The end."),
            " Every move lowers ",
            self.total_in_words(&plan.measure)?,
            ", so the game ends."
        ];
        if let ([exit], false) =
            (&plan.exits[..], self.lowering.game.stuck == Outcome::PreviousWins)
        {
            let (step, goal) = (self.lowering.reply(exit, &at)?.1, self.goal(Purpose::Exit));
            let going_on = if self.lowering.game.endings.is_empty() {
                ""
            } else {
                " where no rule ends the game"
            };
            words.sentence(text!["Take a safe position", going_on, "."]);
            words.sentence(self.choices(plan, exit, &goal)?);
            words.sentence(text![
                "So there is a move, which changes ",
                self.assignments(&step),
                "."
            ]);
        }
        words.sentence(
            "Where the game is over, the player to move has lost exactly if the position is safe. \
             So a player who leaves safe positions wins.",
        );
        words.sentence(self.briefly(|it| it == Purpose::End));
        self.paragraph(document, words);
        Ok(())
    }
}

/// Whether the safe positions are described by this total.
fn decides(plan: &Totals, total: &Num) -> bool {
    let text = total.to_string();
    Node::Cond(&plan.safe).descendants().any(|it| it.to_string() == text)
}

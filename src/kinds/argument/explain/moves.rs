//! Moves and positions in words, told by what happens to the piles.

use kernel::kinds::argument::logic::{Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::State;
use kernel::kinds::argument::rules::Step;

use kernel::term::Operator;

use super::writer::Writer;
use crate::document::blocks::{Text, text};
use crate::english::words::{clauses, series};
use crate::kinds::argument::reason::conjuncts;

/// A verb, and what follows it.
pub struct Action(&'static str, Text);

impl Action {
    pub fn imperative(&self) -> Text {
        text![self.0, " ", &self.1]
    }

    pub fn capitalised(&self) -> Text {
        text![self.0[..1].to_uppercase(), &self.0[1..], " ", &self.1]
    }

    pub fn third_person(&self) -> Text {
        text![self.0, "s ", &self.1]
    }

    /// Whether it names what it leaves.
    pub fn shows_result(&self) -> bool {
        matches!(self.0, "leave" | "move")
    }
}

impl Writer<'_> {
    /// `context` is what is known where the move is made.
    pub fn action(&mut self, step: &Step, context: &Prop) -> Action {
        let (game, before, after) = (self.lowering.game, self.at.slots.clone(), &step.after.slots);
        if game.heaps.is_some() && after.len() != 1 {
            return Action(
                "leave",
                text![
                    "heaps of ",
                    series(Vec::from_iter(after.iter().map(|it| self.number(it))), "and")
                ],
            );
        }
        let piles = game.pile_slots().max(usize::from(game.heaps.is_some()));
        let changed =
            |slots: usize| Vec::from_iter((0..slots).filter(|slot| before[*slot] != after[*slot]));
        let changed = Some(changed(piles))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| changed(before.len()));
        let taken = |slot: usize| before[slot].minus(&after[slot]);
        let is_plain = |slot: usize| taken(slot).terms.len() <= after[slot].terms.len();
        let is_chosen = |me: &Self, sum: &Sum| {
            let meaning = sum.as_atom().map(|it| me.lowering.terms.meaning(it));
            matches!(
                meaning,
                Some(
                    Meaning::Local(..)
                        | Meaning::Apply(Op::Binary(Operator::Multiply | Operator::Power), _)
                )
            )
        };
        let takes = changed.iter().all(|slot| {
            is_chosen(self, &taken(*slot)) && taken(*slot) != before[*slot]
                || self.follows(&[context], &taken(*slot).is_natural())
        });
        let adds = !takes
            && changed
                .iter()
                .all(|slot| self.follows(&[context], &taken(*slot).negated().is_natural()));
        let (verb, link) = if adds { ("add", " to ") } else { ("take", " from ") };
        let amount = |slot: usize| if adds { taken(slot).negated() } else { taken(slot) };
        match changed[..] {
            [] => Action("leave", text!["everything as it is"]),
            [0] if piles == 1 && (takes || adds) && is_plain(0) => {
                Action(verb, self.number(&amount(0)))
            }
            [0] if piles == 1 => Action("leave", self.number(&after[0])),
            [slot] if !is_plain(slot) || !takes && !adds => {
                let verb = if takes { "reduce" } else { "change" };
                Action(verb, text![self.number(&before[slot]), " to ", self.number(&after[slot])])
            }
            [first, ..]
                if (takes || adds) && changed.iter().all(|slot| taken(*slot) == taken(first)) =>
            {
                let places = Vec::from_iter(
                    changed
                        .iter()
                        .map(|slot| text![link.trim_start(), self.number(&before[*slot])]),
                );
                Action(verb, text![self.number(&amount(first)), " ", series(places, "and")])
            }
            _ if (takes || adds) && changed.iter().all(|slot| is_plain(*slot)) => {
                let parts = changed.iter().map(|slot| {
                    text![self.number(&amount(*slot)), link, self.number(&before[*slot])]
                });
                Action(verb, clauses(Vec::from_iter(parts)))
            }
            _ => Action(
                "move",
                text![
                    "to ",
                    self.tuple(&after[..if changed[0] < piles { piles } else { after.len() }])
                ],
            ),
        }
    }

    fn tuple(&mut self, sums: &[Sum]) -> Text {
        let all = Text::join(Vec::from_iter(sums.iter().map(|it| self.number(it))), ", ");
        if sums.len() > 1 { text!["(", all, ")"] } else { all }
    }

    /// `(a − k, b)`, or `n − k`.
    pub fn piles(&mut self, state: &State) -> Text {
        self.tuple(&state.slots[..self.lowering.game.pile_slots()])
    }

    /// `limit becomes 2k`, for the memory that a move changes.
    pub fn memory(&mut self, after: &State) -> Option<Text> {
        let (before, piles) = (self.at.slots.clone(), self.lowering.game.pile_slots());
        (self.lowering.game.heaps.is_none() && before[..piles] != after.slots[..piles])
            .then_some(())?;
        let changed = before.iter().zip(&after.slots).skip(piles).filter(|(old, new)| old != new);
        let changed = Vec::from_iter(
            changed.map(|(old, new)| text![self.number(old), " becomes ", self.number(new)]),
        );
        (!changed.is_empty()).then(|| series(changed, "and"))
    }

    /// What makes a step legal, without what follows from the rest.
    pub fn conditions(&mut self, step: &Step, known: &Prop) -> Prop {
        // That no pile goes below 0 goes without saying, where the amount is fixed.
        let is_open = step.locals.iter().any(|(_, value)| value.as_constant().is_none());
        let fits = Vec::from_iter(step.after.slots.iter().map(Sum::is_natural));
        let mut parts = conjuncts(&step.legal);
        parts.retain(|it| is_open || !fits.contains(it));
        parts.reverse();
        let mut parts = conjuncts(&self.simplified(&[known], &Prop::all(parts)));
        parts.reverse();
        Prop::all(parts)
    }

    /// `a player takes k, where 1 ≤ k ≤ n`.
    pub fn any_move(&mut self, step: &Step, known: &Prop) -> Text {
        let action = self.action(step, &known.and(&step.legal)).third_person();
        let legal = self.conditions(step, known);
        let proviso = if legal.is(true) { text![] } else { text![", where ", self.clause(&legal)] };
        let memory = self.memory(&step.after).map(|it| text![", so that ", it]).unwrap_or_default();
        text!["a player ", action, proviso, memory]
    }
}

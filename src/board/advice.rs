//! The move that a checked certificate gives at a position, and where its proof says so.

use std::collections::HashSet;

use kernel::automata::formula::Linear;
use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::{Claim, Sizes, Starts, Strategy};
use kernel::kinds::periodic::{self, Evidence};
use kernel::kinds::{automatic, grundy};
use kernel::{Checked, Evaluator, Facts, Int, Label, Limits, Player, Position, Value};

use crate::document::blocks::Topic;
use crate::kinds::automatic::{Automatic, race::Countdown};
use crate::kinds::periodic::explain::class_names;
use crate::kinds::periodic::place;
use crate::kinds::solved;

type Moves = [(Label, Position)];
/// The opponent's move, and where it was made.
type Before<'a> = Option<(&'a Position, &'a Label)>;
/// A move, unless the game is over, and the places that may give it, the most exact first.
type Advice = (Option<Label>, Vec<Topic>);

/// Whom the certificate has a strategy for. `First` is the player to move.
pub struct Side {
    pub player: Player,
    pub wins: bool,
}

pub struct Adviser<'c> {
    checked: &'c Checked,
    /// What the proof has a place for.
    shown: HashSet<Topic>,
    /// For a periodic strategy, the letter of each class.
    letters: Vec<String>,
    race: Option<Countdown>,
}

impl<'c> Adviser<'c> {
    pub fn new(checked: &'c Checked, shown: HashSet<Topic>, all_cases: bool) -> Adviser<'c> {
        let letter = |name: String| name.split('_').take(1).collect();
        let race = match checked.facts() {
            Facts::Automatic(facts) => Automatic::new(checked, facts).countdown(all_cases),
            _ => None,
        };
        let told = race.as_ref().map_or_else(|| strategy(checked), Countdown::strategy);
        let names = told.into_iter().flat_map(|(_, strategy)| class_names(strategy));
        Adviser { checked, shown, letters: names.map(letter).collect(), race }
    }

    /// `None` if the certificate does not settle this start.
    pub fn side(&self, start: &Position) -> Option<Side> {
        if let Some((_, strategy)) = strategy(self.checked) {
            let (claim, _) = claim_for(strategy, &start.values[0])?;
            return Some(Side { player: claim.player.into(), wins: claim.goal == Goal::Win });
        }
        let (at_least, at_most) = match self.checked.facts() {
            Facts::Finite(listing) => listing
                .find(start)
                .map(|row| listing.marks[row])
                .map(|it| (it.at_least, it.at_most)),
            Facts::Automatic(facts) => facts.value(start).map(|value| (value, value)),
            _ => solved(self.checked).value(start).map(|value| (value, value)),
        }?;
        let player = if at_most == Value::Win { Player::First } else { Player::Second };
        Some(Side { player, wins: at_least == Value::Win || at_most == Value::Loss })
    }

    /// The strategy's choice among the legal moves, and the parts of the proof that it is using.
    pub fn advise(&self, position: &Position, moves: &Moves, before: Before) -> Option<Advice> {
        let (reply, mut topics) = match self.checked.facts() {
            Facts::Periodic(facts) => match &facts.evidence {
                Evidence::Strategy(strategy) => {
                    self.by_case(facts, strategy, position, moves, before)?
                }
                Evidence::Table(_) => (solved(self.checked).best_move(position, moves), Vec::new()),
            },
            Facts::Finite(listing) => {
                let game = self.checked.game();
                let listed = listing.row(game, listing.find(position)?, &mut Position::default());
                let played = before.map(|(from, label)| Topic::Move(from.clone(), label.clone()));
                let topics =
                    played.into_iter().chain(before.map(|_| Topic::Facing(position.clone())));
                (
                    listed.ok()?.or_else(|| solved(self.checked).best_move(position, moves)),
                    topics.collect(),
                )
            }
            Facts::Automatic(facts) => self.by_automaton(facts, position, moves, before),
            Facts::Grundy(facts) => return self.by_nim_values(facts, position, moves),
        };
        topics.extend(before.is_none().then_some(Topic::Openings));
        topics.extend(reply.as_ref().map(|_| Topic::Replies));
        let topic = topics.into_iter().find(|topic| self.shown.contains(topic));
        (reply.is_some() || moves.is_empty()).then(|| (reply, Vec::from_iter(topic)))
    }

    fn by_case(
        &self,
        facts: &periodic::Facts,
        strategy: &Strategy,
        position: &Position,
        moves: &Moves,
        before: Before,
    ) -> Option<Advice> {
        let game = self.checked.game();
        let read =
            |text: &Option<String>| game.parse_label(text.as_ref()?).filter(|_| !moves.is_empty());
        let Some((from, played)) = before else {
            let (_, starts) = claim_for(strategy, &position.values[0])?;
            let residue = position.values[0].remainder(&strategy.period.into())?.to_usize()?;
            let exact = position.values[0].to_usize().map(Topic::StartSize);
            let topics = exact.into_iter().chain([Topic::StartResidue(residue)]);
            return Some((read(&starts.opening), topics.collect()));
        };
        let (class, name) = (facts.class_of(place(facts, from)?)?, game.label_text(played));
        let reply = read(&strategy.classes[class].cases.iter().find(|it| it.label == name)?.reply);
        let case = |size| {
            let (kind, played) = (self.letters[class].clone(), played.clone());
            Topic::Case { kind, size, played, reply: reply.clone() }
        };
        let topics = vec![case(from.values[0].to_usize()), case(None)];
        Some((reply, topics))
    }

    /// By the tables of a race, by the rule that the proof states, or else by the rank.
    fn by_automaton(
        &self,
        facts: &automatic::Facts,
        position: &Position,
        moves: &Moves,
        before: Before,
    ) -> Advice {
        let by_case = |race: &Countdown| {
            let (facts, strategy) = race.strategy()?;
            let from = before.map(|(from, played)| (race.position(from), played));
            let before = from.as_ref().map(|(from, played)| (from, *played));
            self.by_case(facts, strategy, &race.position(position), moves, before)
        };
        if let Some(advice) = self.race.as_ref().and_then(by_case) {
            return advice;
        }
        if let Some((line, reply)) = self.by_line(facts, position).filter(|_| !moves.is_empty()) {
            return (Some(reply), vec![Topic::Line(line)]);
        }
        let rank = |left: &Position| -> Option<Vec<Int>> {
            let (mode, numbers) = facts.space.locate(left)?;
            let value = |part: &Linear| {
                part.substituted(|var| Linear::constant(numbers[var].clone())).constant
            };
            Some(facts.sets[mode].rank.iter().map(value).collect())
        };
        let winning = moves.iter().filter(|(_, left)| facts.value(left) == Some(Value::Loss));
        (winning.min_by_key(|(_, left)| rank(left)).map(|(label, _)| label.clone()), Vec::new())
    }

    /// The first line of the description that applies, and its move.
    fn by_line(&self, facts: &automatic::Facts, position: &Position) -> Option<(usize, Label)> {
        let mut evaluator = Evaluator::new(&self.checked.game().source, &Limits::default());
        evaluator.enter(&position.values, position.turn).ok()?;
        for (index, line) in facts.description.moves.iter().enumerate() {
            if line.condition.as_ref().map_or(Ok(true), |it| evaluator.truth(it)).ok()? {
                let values = line.values.iter().map(|value| evaluator.number(value).ok());
                let values = values.collect::<Option<_>>()?;
                return Some((index, Label { rule: line.rule, values, heap: None }));
            }
        }
        None
    }

    /// The places are the nim values of all the heaps that the move leaves.
    fn by_nim_values(
        &self,
        facts: &grundy::Facts,
        position: &Position,
        moves: &Moves,
    ) -> Option<Advice> {
        let reply = solved(self.checked).best_move(position, moves)?;
        let (_, left) = moves.iter().find(|(label, _)| *label == reply)?;
        let cell = |heap: &Int| {
            let step = facts.repeats.map_or(usize::MAX, |it| it.period);
            let floor = facts.repeats.map_or(0, |it| it.preperiod).min(heap.to_usize()?);
            let alike = (floor..=heap.to_usize()?).rev().step_by(step);
            alike.map(Topic::Heap).find(|topic| self.shown.contains(topic))
        };
        let cells: Vec<Topic> = left.values.iter().filter_map(cell).collect();
        Some((Some(reply), if cells.is_empty() { vec![Topic::Replies] } else { cells }))
    }
}

fn strategy(checked: &Checked) -> Option<(&periodic::Facts, &Strategy)> {
    let Facts::Periodic(facts) = checked.facts() else { return None };
    let Evidence::Strategy(strategy) = &facts.evidence else { return None };
    Some((facts, strategy))
}

/// The strongest claim about a start of this size.
fn claim_for<'s>(strategy: &'s Strategy, size: &Int) -> Option<(&'s Claim, &'s Starts)> {
    let holds = |sizes: Sizes| match sizes {
        Sizes::Only(only) => *size == only.into(),
        Sizes::Residue { residue, from } => {
            *size >= from.into() && size.remainder(&strategy.period.into()) == Some(residue.into())
        }
    };
    let entries =
        strategy.claims.iter().flat_map(|it| it.starts.iter().map(move |from| (it, from)));
    entries
        .filter(|(_, starts)| holds(starts.sizes))
        .min_by_key(|(claim, _)| claim.goal != Goal::Win)
}

//! The case table of a small certificate, as conditions that arithmetic tactics can follow.
//!
//! A class in a certificate holds only positions that can arise. A script has no such notion, so
//! each class gets a plain condition here, which is then tested against the rules.

use std::collections::{BTreeMap, BTreeSet};

use kernel::certificate::{Goal, Side};
use kernel::game::{Effect, Move};
use kernel::kinds::periodic::Facts;
use kernel::kinds::periodic::certificate::{Sizes, Strategy};
use kernel::term::{Comparison, Cond, Function, Node, Num, Operator, Set};
use kernel::{Game, Int, Label, Limits, Player, Position, Referee, Value};

use crate::kinds::periodic::explain::class_names;
use crate::script::model::Model;
use crate::script::term::Term;
use crate::script::translate::turn_is;

/// Past this many rows a tactic for each is slow, and nobody reads them.
const MOST_ROWS: usize = 80;
const MOST_STATES: usize = 64;

pub struct CaseTable {
    /// The modulus of the residues in `starts`.
    pub period: usize,
    pub classes: Vec<SafeClass>,
    pub starts: Vec<StartRow>,
}

pub struct SafeClass {
    /// Its letter in the readable proof.
    pub name: String,
    /// A conjunction about the position `p`, whose first part is about the pile.
    pub condition: Term,
    pub goal: Goal,
    pub rank: usize,
    pub rows: Vec<CaseLemma>,
}

/// A move of the opponent. At each member of the class it is illegal, or it ends the game well, or
/// the reply is legal and either ends the game well or leaves a position in one of the `targets`.
pub struct CaseLemma {
    pub action: Label,
    pub reply: Option<Label>,
    pub targets: BTreeSet<usize>,
    /// Whether the game can be over after the move, and after the reply into no class.
    pub ends_before_reply: bool,
    pub ends_after_reply: bool,
}

/// One entry of a claim. For the second player the start itself is over or in one of the targets.
pub struct StartRow {
    pub sizes: Sizes,
    pub player: Player,
    pub goal: Goal,
    pub opening: Option<Label>,
    pub targets: BTreeSet<usize>,
    /// Whether the game can be over before the opening, and when it is left in no class.
    pub ends_before_opening: bool,
    pub ends_when_left: bool,
}

type State = (Vec<Int>, Player);

/// `None` if the certificate is too large for this, or the rules have no move or are not plain
/// linear arithmetic.
pub fn case_table(
    game: &Game,
    model: &Model,
    facts: &Facts,
    strategy: &Strategy,
) -> Option<CaseTable> {
    let starts = strategy.claims.iter().map(|claim| claim.starts.len());
    let rows: usize = strategy.classes.iter().map(|class| class.cases.len()).chain(starts).sum();
    if rows > MOST_ROWS || game.moves.is_empty() || facts.window.end() > 2_000 || !is_linear(game) {
        return None;
    }
    // Arithmetic tactics lose their way among quotients of the pile and its remainders.
    let divides_pile = |node| {
        matches!(node, Node::Num(Num::Binary(Operator::Divide, dividend, ..))
            if Node::Num(dividend).reads_slot(|slot| slot == 0))
    };
    if game.expressions().flat_map(Node::descendants).any(divides_pile) {
        return None;
    }
    let mut members = vec![BTreeSet::new(); strategy.classes.len()];
    for (place, _) in (0..facts.window.end()).flat_map(|size| facts.arena.positions(size)) {
        if let Some(class) = facts.class_of(place) {
            members[class].insert(facts.arena.states()[place.state].clone());
        }
    }
    let boxes = members.iter().map(bounding_box).collect::<Option<Vec<_>>>();
    [boxes, Some(members)].into_iter().flatten().find_map(|states| {
        let referee = Referee::new(game, &Limits::default());
        Trial { game, strategy, states, referee, end: facts.window.end() }.table(model)
    })
}

/// Every state that takes, in each memory, a value that some member has there.
fn bounding_box(members: &BTreeSet<State>) -> Option<BTreeSet<State>> {
    let (sample, turn) = members.first()?;
    let mut all = BTreeSet::from([(Vec::new(), *turn)]);
    for slot in 0..sample.len() {
        let values: BTreeSet<&Int> = members.iter().map(|(memory, _)| &memory[slot]).collect();
        let extend = |(memory, turn): &State, value: &Int| {
            ([&memory[..], std::slice::from_ref(value)].concat(), *turn)
        };
        all =
            all.iter().flat_map(|state| values.iter().map(|value| extend(state, value))).collect();
        if all.len() > MOST_STATES {
            return None;
        }
    }
    Some(all)
}

struct Trial<'a> {
    game: &'a Game,
    strategy: &'a Strategy,
    states: Vec<BTreeSet<State>>,
    referee: Referee<'a>,
    end: usize,
}

/// Where the strategy's move leaves the game.
enum Left {
    AlreadyOver,
    Over,
    In(usize, Position),
}

impl Trial<'_> {
    fn table(&mut self, model: &Model) -> Option<CaseTable> {
        let classes =
            (0..self.states.len()).map(|class| self.class(class, model)).collect::<Option<_>>()?;
        let mut starts = Vec::new();
        for claim in &self.strategy.claims {
            for entry in &claim.starts {
                let opening = entry.opening.as_ref().and_then(|text| self.game.parse_label(text));
                let mut targets = BTreeSet::new();
                let (mut ends_before_opening, mut ends_when_left) = (false, false);
                for size in entry.sizes.below(self.end, self.strategy.period) {
                    let Some(start) = self.referee.start(&[Int::from(size)]).ok()? else {
                        continue;
                    };
                    let left = match claim.player {
                        Side::First => self.make_move(&start, opening.as_ref(), claim.goal)?,
                        Side::Second => self.leave(start, claim.goal)?,
                    };
                    match left {
                        Left::AlreadyOver => ends_before_opening = true,
                        Left::Over => ends_when_left = true,
                        Left::In(class, _) => targets.extend([class]),
                    }
                }
                let (sizes, player) = (entry.sizes, claim.player.into());
                starts.push(StartRow {
                    sizes,
                    player,
                    goal: claim.goal,
                    opening,
                    targets,
                    ends_before_opening,
                    ends_when_left,
                });
            }
        }
        Some(CaseTable { period: self.strategy.period, classes, starts })
    }

    fn class(&mut self, index: usize, model: &Model) -> Option<SafeClass> {
        let class = &self.strategy.classes[index];
        let mut rows = BTreeMap::new();
        for case in &class.cases {
            let action = self.game.parse_label(&case.label)?;
            let reply = case.reply.as_ref().and_then(|text| self.game.parse_label(text));
            let row = CaseLemma {
                action: action.clone(),
                reply,
                targets: BTreeSet::new(),
                ends_before_reply: false,
                ends_after_reply: false,
            };
            rows.insert(action, row);
        }
        for size in class.sizes.below(self.end, self.strategy.period) {
            for (memory, turn) in self.states[index].clone() {
                let member = Position { values: [vec![Int::from(size)], memory].concat(), turn };
                let (moves, end) = self.referee.moves(&member).ok()?;
                end.is_none_or(|end| end.value.reversed() >= class.goal.into()).then_some(())?;
                for (action, next) in moves {
                    let row = rows.get_mut(&action)?;
                    match self.make_move(&next, row.reply.as_ref(), class.goal)? {
                        Left::AlreadyOver => row.ends_before_reply = true,
                        Left::Over => row.ends_after_reply = true,
                        Left::In(target, left) => {
                            let falls = left.values[0] < member.values[0]
                                || self.strategy.classes[target].rank < class.rank;
                            (falls || class.goal == Goal::NotLose)
                                .then(|| row.targets.insert(target))?;
                        }
                    }
                }
            }
        }
        let mut condition = vec![sizes_condition(
            class.sizes,
            self.strategy.period,
            &Term::Field(model.fields[0].name.clone()),
        )];
        condition.extend(states_condition(&self.states[index], model)?);
        condition.extend(class.turn.map(|side| turn_is(side.into())));
        Some(SafeClass {
            name: class_names(self.strategy).swap_remove(index),
            condition: Term::And(condition),
            goal: class.goal,
            rank: class.rank,
            rows: rows.into_values().collect(),
        })
    }

    fn result(&mut self, position: &Position) -> Option<Option<Value>> {
        Some(self.referee.expand(position, |_| {}).ok()?.map(|end| end.value))
    }

    fn make_move(
        &mut self,
        position: &Position,
        label: Option<&Label>,
        goal: Goal,
    ) -> Option<Left> {
        if let Some(value) = self.result(position)? {
            return (value >= goal.into()).then_some(Left::AlreadyOver);
        }
        let next = self.referee.play(position, label?).ok()??;
        self.leave(next, goal)
    }

    fn leave(&mut self, position: Position, goal: Goal) -> Option<Left> {
        let (size, state) =
            (position.values[0].to_usize()?, (position.values[1..].to_vec(), position.turn));
        let holds = |index: &usize| {
            let class = &self.strategy.classes[*index];
            class.goal >= goal
                && self.states[*index].contains(&state)
                && class.sizes.below(size + 1, self.strategy.period).last() == Some(size)
        };
        match (0..self.states.len()).find(holds) {
            Some(class) => Some(Left::In(class, position)),
            None => (self.result(&position)??.reversed() >= goal.into()).then_some(Left::Over),
        }
    }
}

/// That a size, which is an integer, is among these.
pub fn sizes_condition(sizes: Sizes, period: usize, size: &Term) -> Term {
    match sizes {
        Sizes::Only(only) => size.clone().compare(Comparison::Equal, Term::number(only)),
        Sizes::Residue { residue, from } => Term::And(vec![
            size.clone()
                .arithmetic(Operator::Remainder, Term::number(period))
                .compare(Comparison::Equal, Term::number(residue)),
            Term::number(from).compare(Comparison::AtMost, size.clone()),
        ]),
    }
}

/// One condition for each memory where the states fill a box, and otherwise a list of the states.
fn states_condition(states: &BTreeSet<State>, model: &Model) -> Option<Vec<Term>> {
    let field = |slot: usize| Term::Field(model.fields[slot + 1].name.clone());
    let is = |slot: usize, value: &Int| {
        field(slot).compare(Comparison::Equal, Term::Number(value.clone()))
    };
    if bounding_box(states).as_ref() != Some(states) {
        let state = |(memory, _): &State| {
            Term::And(memory.iter().enumerate().map(|(slot, value)| is(slot, value)).collect())
        };
        return (states.len() <= 8).then(|| vec![Term::Or(states.iter().map(state).collect())]);
    }
    let condition = |slot: usize| {
        let values: BTreeSet<&Int> = states.iter().map(|(memory, _)| &memory[slot]).collect();
        let (low, high) = (*values.first()?, *values.last()?);
        Some(match values.len() > 1 && (high - low).to_usize() == Some(values.len() - 1) {
            true => field(slot).between(Term::Number(low.clone()), Term::Number(high.clone())),
            false => Term::Or(values.iter().map(|value| is(slot, value)).collect()),
        })
    };
    (0..states.first()?.0.len()).map(condition).collect()
}

/// Whether the rules use only sums, multiples, division by numerals, `min`, `max` and `if`, with
/// moves that choose from ranges and lists.
pub fn is_linear(game: &Game) -> bool {
    fn awkward(node: Node) -> bool {
        let numeral = |number: &Num| matches!(number, Num::Literal(..));
        match node {
            Node::Num(Num::Binary(Operator::Multiply, a, b, _)) => !numeral(a) && !numeral(b),
            Node::Num(Num::Binary(Operator::Divide | Operator::Remainder, _, b, _)) => !numeral(b),
            Node::Num(Num::Binary(operator, ..)) => *operator == Operator::Power,
            Node::Num(Num::Call(function, ..)) => {
                !matches!(function, Function::Negate | Function::Min | Function::Max)
            }
            Node::Num(Num::Element(..) | Num::Fold(..))
            | Node::Cond(Cond::Test(..) | Cond::Quantified { .. }) => true,
            Node::Set(Set::Named(_, definition)) => {
                Node::Set(definition).descendants().any(awkward)
            }
            Node::Set(set) => !matches!(set, Set::One(_) | Set::Range(..) | Set::List(_)),
            Node::Num(_) | Node::Cond(_) => false,
        }
    }
    let scales = |effect: &Effect| {
        matches!(
            effect,
            Effect::Assign { operator: Some(Operator::Multiply | Operator::Divide), .. }
        )
    };
    game.variables().all(|variable| variable.indices.is_none())
        && !game.moves.iter().flat_map(|rule: &Move| &rule.effects).any(scales)
        && !game.expressions().flat_map(Node::descendants).any(awkward)
}

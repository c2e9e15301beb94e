//! A game's rules as terms: what the statement of a script defines.

use kernel::game::Param;
use kernel::game::{Effect, Move, Outcome, Target, Variable};
use kernel::term::{Comparison, Cond, Name, Node, Set};
use kernel::{Game, Int, Label, Player, Position};

use super::names::{Names, Role};
use super::term::Term;
use super::translate::{Translator, turn_is};

/// The field that lists the heaps that are not empty, largest first.
const HEAPS: &str = "theHeaps";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Integer,
    List,
    Player,
}

pub struct Field {
    pub name: String,
    pub sort: Sort,
}

/// One `move` of the rules, as a constructor of `Action`. Its terms read the position `p`.
pub struct Action {
    pub name: String,
    /// With heaps, the last is the size of the heap that is chosen.
    pub variables: Vec<String>,
    /// The rule as it was written.
    pub source: String,
    /// A conjunction: the heap is there, each variable is in its set, then the guard, then no
    /// pile is negative.
    pub legal: Term,
    pub after: Term,
    /// The points that it earns.
    pub gain: Term,
    /// A list of actions that holds every legal one.
    pub candidates: Term,
    /// For each choice, whether the candidates stop where the guard does, short of the whole set.
    pub capped: Vec<bool>,
}

pub struct Model<'a> {
    pub game: &'a Game,
    pub names: &'a Names,
    /// The params that the theorems are for every value of.
    pub free: &'a [Name],
    /// The piles and the memory, or the heaps, and `turn` where it matters.
    pub fields: Vec<Field>,
    pub actions: Vec<Action>,
    /// An optional `Result`: what the `end` rules say of `p`.
    pub ending: Term,
    /// The `Result` if the player to move at `p` has no move.
    pub stuck: Term,
    /// The start, given a variable for each pile, named as its field.
    pub start: Term,
    /// What `assume` asks of those variables, if anything.
    pub allowed: Option<Term>,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game, names: &'a Names) -> Model<'a> {
        let field = |role, variable: &Variable| Field {
            name: names.of(role, &variable.name),
            sort: if variable.indices.is_some() { Sort::List } else { Sort::Integer },
        };
        let piles = game.piles.iter().map(|pile| field(Role::Pile, pile));
        let memory = game.memory.iter().map(|memory| field(Role::Memory, memory));
        let turn =
            game.is_partisan().then(|| Field { name: "turn".to_string(), sort: Sort::Player });
        let heaps = game.heaps.iter().map(|_| Field { name: HEAPS.to_string(), sort: Sort::List });
        let fields: Vec<Field> = piles.chain(heaps).chain(memory).chain(turn).collect();

        let in_position = game
            .variables()
            .zip(&fields)
            .map(|(variable, field)| (variable.slot, Term::Field(field.name.clone())));
        let chosen = (game.heaps.iter())
            .map(|heap| (heap.slot, Term::Variable(names.of(Role::Pile, &heap.name))));
        let rules = Translator { names, variables: in_position.chain(chosen).collect() };
        let ending = game.endings.iter().rfold(Term::apply("noResult", []), |otherwise, ending| {
            let result = Term::apply("endsIn", [result(ending.outcome)]);
            rules.condition(&ending.condition).choose(result, otherwise)
        });
        let at_start = start_scope(game, &fields, names);
        let assumptions =
            game.assumptions.iter().map(|(condition, _)| at_start.condition(condition));
        let tidied = game.heaps.iter().map(|_| {
            Term::apply("withHeaps", [Term::List(Vec::new()), Term::Variable(HEAPS.to_string())])
        });
        let start = at_start.variables.iter().map(|(_, term)| term.clone()).chain(tidied);
        Model {
            actions: game.moves.iter().map(|rule| action(game, rule, &fields, &rules)).collect(),
            ending,
            stuck: result(game.stuck),
            start: record(&fields, start, Term::constructor(Player::First)),
            allowed: (!game.assumptions.is_empty()).then(|| Term::And(assumptions.collect())),
            game,
            names,
            free: &[],
            fields,
        }
    }

    /// Draws the candidates from [`Game::narrowed`], so that they repeat with the size of the pile.
    /// The statement stays as it is, and the assistant proves that no legal action is left out.
    pub fn narrow(&mut self) {
        let (game, rules) = (self.game.narrowed(), self.at_position());
        for ((whole, written), rule) in
            self.actions.iter_mut().zip(&self.game.moves).zip(&game.moves)
        {
            let sets = written.choices.iter().zip(&rule.choices);
            whole.capped = sets.map(|((_, a), (_, b))| a.to_string() != b.to_string()).collect();
            whole.candidates = action(&game, rule, &self.fields, &rules).candidates;
        }
    }

    /// Translates expressions about the position `p`, in a game with piles.
    pub fn at_position(&self) -> Translator<'a> {
        let fields = self.fields.iter().map(|field| Term::Field(field.name.clone()));
        let slots = self.game.variables().map(|variable| variable.slot);
        Translator { names: self.names, variables: slots.zip(fields).collect() }
    }

    /// Translates expressions with these terms for the first slots: the piles, or all of them.
    pub fn at_slots(&self, slots: &[Term]) -> Translator<'a> {
        let term = |variable: &Variable| {
            let terms = slots.get(variable.slots())?;
            let is_array = variable.indices.is_some();
            Some((
                variable.slot,
                if is_array { Term::List(terms.to_vec()) } else { terms[0].clone() },
            ))
        };
        Translator { names: self.names, variables: self.game.variables().map_while(term).collect() }
    }

    /// The params that are defined from the free ones.
    pub fn defined_params(&self) -> impl Iterator<Item = &'a Param> {
        self.game.params.iter().filter(|it| it.value.is_none() && !self.free.contains(&it.name))
    }

    pub fn has_heaps(&self) -> bool {
        self.game.heaps.is_some()
    }

    /// The fields that `start` takes as its arguments.
    pub fn piles(&self) -> &[Field] {
        &self.fields[..self.game.piles.len() + usize::from(self.has_heaps())]
    }

    /// Each number in the memory of `p`, in the order of the slots.
    pub fn memory_slots(&self) -> impl Iterator<Item = Term> {
        let memory = self.game.memory.iter().zip(&self.fields[self.game.piles.len()..]);
        memory.flat_map(|(variable, field)| {
            (0..variable.width()).map(|offset| {
                match (field.sort, Term::Field(field.name.clone())) {
                    (Sort::List, list) => Term::apply("itemAt", [list, Term::number(offset)]),
                    (_, number) => number,
                }
            })
        })
    }

    /// The value of each of these variables, out of the slots of a position; or all its heaps.
    fn values(&self, variables: &mut dyn Iterator<Item = &Variable>, slots: &[Int]) -> Vec<Term> {
        if self.has_heaps() {
            return vec![Term::List(slots.iter().cloned().map(Term::Number).collect())];
        }
        let value = |variable: &Variable| match variable.indices {
            Some(_) => {
                Term::List(slots[variable.slots()].iter().cloned().map(Term::Number).collect())
            }
            None => Term::Number(slots[variable.slot].clone()),
        };
        variables.map(value).collect()
    }

    pub fn position(&self, position: &Position) -> Term {
        let values = self.values(&mut self.game.variables(), &position.values);
        record(&self.fields, values, Term::constructor(position.turn))
    }

    /// `start` applied to the piles of this position.
    pub fn start_at(&self, position: &Position) -> Term {
        Term::apply("start", self.values(&mut self.game.piles.iter(), &position.values))
    }

    pub fn action(&self, label: &Label) -> Term {
        let values = label.values.iter().chain(&label.heap).cloned().map(Term::Number);
        Term::Construct(self.actions[label.rule].name.clone(), values.collect())
    }
}

/// `turn` is used only where there is a field for it.
fn record(fields: &[Field], values: impl IntoIterator<Item = Term>, turn: Term) -> Term {
    let names = fields.iter().map(|field| field.name.clone());
    Term::Record(names.zip(values.into_iter().chain([turn])).collect())
}

fn result(outcome: Outcome) -> Term {
    let [next, previous] = ["nextWins", "previousWins"].map(Term::constructor);
    match outcome {
        Outcome::NextWins => next,
        Outcome::PreviousWins => previous,
        Outcome::Draw => Term::constructor("noWinner"),
        Outcome::Wins(player) => turn_is(player).choose(next, previous),
    }
}

/// At the start, a pile is an argument and a memory is the expression that starts it.
fn start_scope<'n>(game: &Game, fields: &[Field], names: &'n Names) -> Translator<'n> {
    let mut scope = Translator { names, variables: Vec::new() };
    for (pile, field) in game.piles.iter().zip(fields) {
        let argument = if field.sort == Sort::List { Term::Variable } else { Term::Natural };
        scope.variables.push((pile.slot, argument(field.name.clone())));
    }
    for memory in &game.memory {
        let mut starts: Vec<Term> = memory.start.iter().map(|start| scope.number(start)).collect();
        let term = match memory.indices {
            None => starts.remove(0),
            Some(_) if starts.len() == memory.width() => Term::List(starts),
            Some(_) => Term::apply("copiesOf", [starts.remove(0), Term::number(memory.width())]),
        };
        scope.variables.push((memory.slot, term));
    }
    scope
}

fn action(game: &Game, rule: &Move, fields: &[Field], rules: &Translator) -> Action {
    // Coq keeps constructors and variables in one space of names, and the rules do not.
    let name = rules.names.of(Role::Move, &rule.name);
    let name = if names_a_variable(game, &rule.name) {
        Names::prefixed("move_", &rule.name)
    } else {
        name
    };
    let heap = game.heaps.as_ref().map(|heap| rules.names.of(Role::Pile, &heap.name));
    let variables = rule.choices.iter().map(|(local, _)| rules.local(local));
    let variables: Vec<String> = variables.chain(heap.clone()).collect();
    let mut legal: Vec<Term> =
        rule.choices.iter().map(|(local, set)| rules.choice(local, set)).collect();
    legal.extend(rule.guard.iter().map(|guard| rules.condition(guard)));
    let itself =
        Term::Construct(name.clone(), variables.iter().cloned().map(Term::Variable).collect());
    let mut candidates = (rule.choices.iter())
        .rfold(Term::List(vec![itself]), |body, (local, set)| rules.for_each(local, set, body));
    let after = match heap {
        Some(heap) => {
            let (size, heaps) = (Term::Variable(heap.clone()), Term::Field(HEAPS.to_string()));
            legal.insert(0, size.clone().member_of(heaps.clone()));
            candidates =
                Term::apply("forEach", [heaps, Term::Function(heap, Box::new(candidates))]);
            vec![heaps_after(rule, size, rules, &mut legal)]
        }
        None => variables_after(game, rule, rules, &mut legal),
    };
    let other = Term::apply("otherPlayer", [Term::Field("turn".to_string())]);
    Action {
        candidates,
        capped: Vec::new(),
        gain: rule.gain.as_ref().map_or(Term::number(0), |gain| rules.number(gain)),
        after: record(fields, after, other),
        legal: Term::And(legal),
        source: rule.to_string(),
        name,
        variables,
    }
}

/// The piles and the memory after a move. That no pile is negative is added to `legal`.
fn variables_after(
    game: &Game,
    rule: &Move,
    rules: &Translator,
    legal: &mut Vec<Term>,
) -> Vec<Term> {
    let mut after = rules.variables.clone();
    for effect in &rule.effects {
        let Effect::Assign { target, .. } = effect else { continue };
        let slot = target.first_slot();
        let offset = match target {
            Target::Variable(..) => None,
            Target::Element(array, index) => Some(rules.offset(array, index)),
        };
        let new = rules.number(&effect.results()[0]);
        if slot < game.pile_slots() {
            legal.push(Term::number(0).compare(Comparison::AtMost, new.clone()));
        }
        for (_, term) in after.iter_mut().filter(|(first, _)| *first == slot) {
            *term = match &offset {
                Some(at) => Term::apply("withItem", [term.clone(), at.clone(), new.clone()]),
                None => new.clone(),
            };
        }
    }
    after.into_iter().map(|(_, term)| term).collect()
}

/// The heaps after a move on one of this size. That none is negative is added to `legal`.
fn heaps_after(rule: &Move, size: Term, rules: &Translator, legal: &mut Vec<Term>) -> Term {
    let heaps = Term::Field(HEAPS.to_string());
    let Some(effect) = rule.effects.first() else { return heaps };
    let left = Vec::from_iter(effect.results().iter().map(|size| rules.number(size)));
    legal.extend(left.iter().map(|new| Term::number(0).compare(Comparison::AtMost, new.clone())));
    Term::apply("withHeaps", [Term::apply("withoutHeap", [size, heaps]), Term::List(left)])
}

/// Whether a pile, a memory or a bound variable anywhere in the rules has this name.
fn names_a_variable(game: &Game, name: &str) -> bool {
    fn binds(node: Node, name: &str) -> bool {
        node.descendants().any(|node| match node {
            Node::Set(Set::Comprehension { variable, .. })
            | Node::Cond(Cond::Quantified { variable, .. }) => *variable.name == *name,
            Node::Set(Set::Named(_, definition)) => binds(Node::Set(definition), name),
            _ => false,
        })
    }
    game.variables().chain(&game.heaps).any(|variable| *variable.name == *name)
        || game.moves.iter().flat_map(|rule| &rule.choices).any(|(local, _)| *local.name == *name)
        || game.expressions().any(|node| binds(node, name))
}

//! A checked strategy as it plays out: for each kind of position, what follows each move.
//!
//! The members of one class need not behave alike, so every member in the window is played
//! through. What happens beyond the threshold happens for ever and makes the general rows; what
//! happens only below it is set apart by size.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::certificate::Goal;
use crate::certificate::periodic::{Claim, Class, Sizes, Strategy};
use crate::check::periodic::{Edge, Facts, Options, Place};
use crate::explain::shape::Shape;
use crate::explain::words::letter;
use crate::rules::{End, Game, Label, Player, Value};

pub struct Plan<'c> {
    pub shape: Shape<'c>,
    pub facts: &'c Facts,
    pub period: usize,
    /// In the order of their letters.
    pub kinds: Vec<Kind<'c>>,
    pub claims: Vec<Beginning<'c>>,
    /// Every way in which the game can end when the strategy plays to win.
    pub finishes: BTreeSet<Finish>,
}

pub struct Kind<'c> {
    pub letter: String,
    pub class: &'c Class,
    pub members: Vec<Place>,
    pub general: Behaviour<'c>,
    /// What happens at each size below the threshold, in order.
    pub small: Vec<(usize, Behaviour<'c>)>,
}

/// How a claim gets from its starts to a position of some kind.
pub struct Beginning<'c> {
    pub claim: &'c Claim,
    /// For each entry of the claim, what happens in general; then each size that differs.
    pub rows: Vec<(Sizes, Exchange<'c>, Targets)>,
}

#[derive(Default)]
pub struct Behaviour<'c> {
    pub rows: BTreeMap<Exchange<'c>, Targets>,
    /// How the game has ended, in the positions where it has.
    pub ends: BTreeSet<(Value, bool)>,
}

/// The opponent's move and our reply. An opening is a reply to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exchange<'c> {
    pub theirs: Option<Play<'c>>,
    pub ours: Option<Play<'c>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play<'c> {
    pub label: &'c Label,
    pub step: usize,
}

pub type Targets = BTreeSet<Target>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// An index into the kinds.
    Kind(usize),
    /// The game is over, with this value for us.
    Over(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    pub our_turn: bool,
    pub empty_pile: bool,
}

impl Exchange<'_> {
    /// What both moves take together.
    pub fn total(&self) -> usize {
        self.theirs.iter().chain(&self.ours).map(|play| play.step).sum()
    }
}

impl Behaviour<'_> {
    /// Whether nothing happens in the other that does not happen here.
    pub fn covers(&self, other: &Self) -> bool {
        let covered = |(exchange, targets): (_, &Targets)| {
            self.rows.get(exchange).is_some_and(|ours| ours.is_superset(targets))
        };
        other.ends.is_subset(&self.ends) && other.rows.iter().all(covered)
    }
}

impl<'c> Plan<'c> {
    pub fn new(game: &'c Game, strategy: &'c Strategy, facts: &'c Facts) -> Plan<'c> {
        let mut order: Vec<usize> = (0..strategy.classes.len()).collect();
        order.sort_by_key(|index| {
            let class = &strategy.classes[*index];
            let turn = class.turn.map(|side| Player::from(side).other());
            (class.goal != Goal::Win, turn, size_order(class.sizes))
        });
        let mut kind_of = vec![0; order.len()];
        order.iter().enumerate().for_each(|(kind, class)| kind_of[*class] = kind);
        let mut walk = Walk { game, strategy, facts, kind_of, finishes: BTreeSet::new() };
        Plan {
            kinds: order.iter().map(|class| walk.kind(*class)).collect(),
            claims: strategy.claims.iter().map(|claim| walk.beginning(claim)).collect(),
            shape: Shape::new(game),
            facts,
            period: strategy.period,
            finishes: walk.finishes,
        }
    }

    pub fn pile(&self) -> &'c str {
        &self.shape.game.piles[0].name
    }
}

/// Residues first, in order, and then single sizes.
fn size_order(sizes: Sizes) -> (bool, usize, usize) {
    match sizes {
        Sizes::Residue { residue, from } => (false, residue, from),
        Sizes::Only(size) => (true, size, size),
    }
}

struct Walk<'c> {
    game: &'c Game,
    strategy: &'c Strategy,
    facts: &'c Facts,
    kind_of: Vec<usize>,
    finishes: BTreeSet<Finish>,
}

impl<'c> Walk<'c> {
    fn kind(&mut self, index: usize) -> Kind<'c> {
        let (facts, class) = (self.facts, &self.strategy.classes[index]);
        let read = |text: &str| self.game.parse_label(text);
        let cases = class.cases.iter();
        let replies: HashMap<Label, Label> =
            cases.filter_map(|case| read(&case.label).zip(read(case.reply.as_ref()?))).collect();
        let (mut members, mut general, mut small) = (Vec::new(), Behaviour::default(), Vec::new());
        for size in class.sizes.below(facts.window.end(), self.strategy.period) {
            let (mut own, before) = (Behaviour::default(), members.len());
            let here = if size < facts.window.threshold { &mut own } else { &mut general };
            for (place, options) in facts.arena.positions(size) {
                if facts.class_of(place) != Some(index) {
                    continue;
                }
                members.push(place);
                let edges = match options {
                    Options::Moves(edges) => edges,
                    Options::Over(end) => {
                        here.ends.insert((self.finish(place, *end, false, class.goal), end.stuck));
                        continue;
                    }
                };
                for edge in edges {
                    let theirs = self.play(edge);
                    let (ours, target) =
                        self.answer(place.after(edge), replies.get(theirs.label), class.goal);
                    let exchange = Exchange { theirs: Some(theirs), ours };
                    here.rows.entry(exchange).or_default().insert(target);
                }
            }
            if size < facts.window.threshold && members.len() > before {
                small.push((size, own));
            }
        }
        Kind { letter: letter(self.kind_of[index]), class, members, general, small }
    }

    fn beginning(&mut self, claim: &'c Claim) -> Beginning<'c> {
        let (window, mut rows) = (self.facts.window, Vec::new());
        for starts in &claim.starts {
            let opening = starts.opening.as_ref().and_then(|text| self.game.parse_label(text));
            let (mut general, mut small) = (BTreeMap::<_, Targets>::new(), Vec::new());
            for size in starts.sizes.below(window.end(), self.strategy.period) {
                let Some(start) = self.facts.arena.start(size) else { continue };
                let (ours, target) = match claim.player.into() {
                    Player::First => self.answer(start, opening.as_ref(), claim.goal),
                    Player::Second => (None, self.leave(start, claim.goal)),
                };
                let exchange = Exchange { theirs: None, ours };
                if size < window.threshold {
                    small.push((size, exchange, target));
                } else {
                    general.entry(exchange).or_default().insert(target);
                }
            }
            for (size, exchange, target) in small {
                if !general.get(&exchange).is_some_and(|targets| targets.contains(&target)) {
                    rows.push((Sizes::Only(size), exchange, Targets::from([target])));
                }
            }
            rows.extend(general.into_iter().map(|(exchange, to)| (starts.sizes, exchange, to)));
        }
        rows.sort_by_key(|(sizes, ..)| size_order(*sizes));
        Beginning { claim, rows }
    }

    /// Our turn: the move that the checker accepted, unless the game is over.
    fn answer(
        &mut self,
        at: Place,
        label: Option<&Label>,
        goal: Goal,
    ) -> (Option<Play<'c>>, Target) {
        match self.facts.arena.options(at) {
            Options::Over(end) => (None, Target::Over(self.finish(at, *end, true, goal))),
            Options::Moves(edges) => {
                let edge = label.and_then(|label| self.facts.arena.edge(edges, label));
                let edge = edge.expect("a checked strategy has a legal move wherever play goes on");
                (Some(self.play(edge)), self.leave(at.after(edge), goal))
            }
        }
    }

    /// The opponent's turn. A position where the game is over keeps its kind, if it has one.
    fn leave(&mut self, at: Place, goal: Goal) -> Target {
        let class =
            self.facts.class_of(at).filter(|class| self.strategy.classes[*class].goal >= goal);
        match (class, self.facts.arena.options(at)) {
            (Some(class), _) => Target::Kind(self.kind_of[class]),
            (None, Options::Over(end)) => Target::Over(self.finish(at, *end, false, goal)),
            (None, Options::Moves(_)) => unreachable!("a checked strategy leaves safe positions"),
        }
    }

    /// Records an end of the game, and returns its value for us.
    fn finish(&mut self, at: Place, end: End, our_turn: bool, goal: Goal) -> Value {
        if goal == Goal::Win {
            self.finishes.insert(Finish { our_turn, empty_pile: at.size == 0 });
        }
        if our_turn { end.value } else { end.value.reversed() }
    }

    fn play(&self, edge: &Edge) -> Play<'c> {
        Play { label: self.facts.arena.label(edge.label), step: edge.step }
    }
}

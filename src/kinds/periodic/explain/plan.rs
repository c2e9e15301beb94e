//! A checked strategy as it plays out: for each kind of position, what follows each move.
//!
//! The members of one class need not behave alike, so every member in the window is played
//! through. What happens beyond the threshold happens for ever and makes the general rows; what
//! happens only below it is set apart by size.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::{Claim, Class, Sizes, Strategy};
use kernel::kinds::periodic::{Edge, Facts, Options, Place};
use kernel::{End, Game, Int, Label, Player, Value};

use super::rows::{Event, Exchange, Play, ProofRow, Rows, Target, Targets};
use crate::english::shape::Shape;
use crate::english::words::letter;

/// How many of the replies a person's `play` lines leave to be filled in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filled {
    Nothing,
    Part,
    All,
}

pub struct CaseAnalysis<'c> {
    pub shape: Shape<'c>,
    pub facts: &'c Facts,
    pub period: usize,
    /// In the order of their letters.
    pub kinds: Vec<Kind<'c>>,
    /// The number of general rows of all kinds together.
    pub general_rows: usize,
    pub claims: Vec<Beginning<'c>>,
    /// Every way in which the game can end when the strategy plays to win.
    pub finishes: BTreeSet<Finish>,
    /// How many replies a person's strategy left out, if it has `play` lines.
    pub filled: Option<Filled>,
    pub distance: Option<Distance>,
}

/// In a race, the pile stands for the distance to the goal, which play may take below 0.
#[derive(Clone, Copy)]
pub struct Distance {
    pub name: &'static str,
    /// The size at distance 0, which is a multiple of every period.
    pub zero: usize,
}

pub struct Kind<'c> {
    pub letter: String,
    pub sizes: Sizes,
    /// One of its classes, which differ only in their sizes and their cases.
    pub class: &'c Class,
    /// Those in the window, in order.
    pub members: Vec<Place>,
    pub general: Behaviour<'c>,
    /// What happens at each size below the threshold, in order.
    pub small: Vec<(usize, Behaviour<'c>)>,
}

/// How a claim gets from its starts to a position of some kind.
pub struct Beginning<'c> {
    pub claim: &'c Claim,
    /// For each entry of the claim, what happens in general; then each size that differs.
    pub rows: Vec<(Sizes, Exchange<'c>, ProofRow)>,
}

#[derive(Default)]
pub struct Behaviour<'c> {
    pub rows: Rows<'c>,
    /// At a small size: the exchanges that the general rows do not give there.
    pub unusual: BTreeSet<Exchange<'c>>,
    /// At a small size: those, and the ones that lead elsewhere than their general row says.
    pub unforeseen: BTreeSet<Exchange<'c>>,
    /// How the game has ended, in the positions where it has.
    pub ends: BTreeSet<(Value, bool)>,
    /// The opponent's moves that a person's `play` lines do not always answer.
    pub filled: BTreeSet<&'c Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    pub our_turn: bool,
    pub empty_pile: bool,
}

impl<'c> CaseAnalysis<'c> {
    pub fn new(game: &'c Game, strategy: &'c Strategy, facts: &'c Facts) -> CaseAnalysis<'c> {
        let groups = groups(strategy);
        let mut kind_of = vec![0; strategy.classes.len()];
        for (kind, (_, classes)) in groups.iter().enumerate() {
            classes.iter().for_each(|class| kind_of[*class] = kind);
        }
        let read = |text: &str| game.parse_label(text);
        let replies = strategy.classes.iter().map(|class| {
            let cases = class.cases.iter();
            cases.filter_map(|case| read(&case.label).zip(read(case.reply.as_ref()?))).collect()
        });
        let replies = replies.collect();
        let walk = Walk { game, strategy, facts, kind_of, replies, finishes: RefCell::default() };
        let kinds: Vec<Kind> =
            groups.iter().map(|(sizes, classes)| walk.kind(*sizes, classes)).collect();
        CaseAnalysis {
            general_rows: kinds.iter().map(|kind| kind.general.rows.iter().len()).sum(),
            kinds,
            claims: strategy.claims.iter().map(|claim| walk.beginning(claim)).collect(),
            shape: Shape::new(game),
            facts,
            period: strategy.period,
            finishes: walk.finishes.into_inner(),
            filled: None,
            distance: None,
        }
    }

    pub fn pile(&self) -> &'c str {
        self.distance.map_or(&self.shape.game.piles[0].name, |distance| distance.name)
    }

    /// The size that the reader knows as 0.
    pub(super) fn zero(&self) -> usize {
        self.distance.map_or(0, |distance| distance.zero)
    }

    /// A size as the reader knows it.
    pub(super) fn shown(&self, size: usize) -> Int {
        &Int::from(size) - &self.zero().into()
    }

    /// The word for a pile or its size, unless that is a distance.
    pub(super) fn noun(&self, usual: &'static str) -> &'static str {
        if self.distance.is_some() { "distance" } else { usual }
    }
}

/// The sizes and the classes of each kind, the smallest class first. A class has one reply to a
/// move, so a small size that needs another is a class of its own. To a reader it is not another
/// kind, but an exception within the one that it continues downwards.
fn groups(strategy: &Strategy) -> Vec<(Sizes, Vec<usize>)> {
    let (mut singles, mut groups) = (BTreeMap::<usize, Vec<usize>>::new(), Vec::new());
    for (index, class) in strategy.classes.iter().enumerate() {
        if let Sizes::Only(size) = class.sizes {
            singles.entry(size).or_default().push(index);
        }
    }
    for (index, class) in strategy.classes.iter().enumerate() {
        let Sizes::Residue { residue, mut from } = class.sizes else { continue };
        let alike = |other: &usize| {
            let other = &strategy.classes[*other];
            (&other.memory, other.turn, other.goal, other.rank)
                == (&class.memory, class.turn, class.goal, class.rank)
        };
        let mut classes = vec![index];
        while let Some(below) =
            from.checked_sub(strategy.period).and_then(|size| singles.get_mut(&size))
            && let Some(at) = below.iter().position(alike)
        {
            classes.push(below.remove(at));
            from -= strategy.period;
        }
        classes.reverse();
        groups.push((Sizes::Residue { residue, from }, classes));
    }
    for (size, classes) in singles {
        groups.extend(classes.into_iter().map(|class| (Sizes::Only(size), vec![class])));
    }
    groups.sort_by_key(|(sizes, classes)| {
        let class = &strategy.classes[classes[0]];
        let turn = class.turn.map(|side| Player::from(side).other());
        (class.goal != Goal::Win, turn, size_order(*sizes))
    });
    groups
}

/// For each class, the letter of its kind; an exception within a kind has its size too: `A_3`.
pub fn class_names(strategy: &Strategy) -> Vec<String> {
    let mut names = vec![String::new(); strategy.classes.len()];
    for (kind, (_, classes)) in groups(strategy).iter().enumerate() {
        for class in classes {
            names[*class] = match strategy.classes[*class].sizes {
                Sizes::Only(size) if classes.len() > 1 => format!("{}_{size}", letter(kind)),
                _ => letter(kind),
            };
        }
    }
    names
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
    /// For each class, the reply to each move.
    replies: Vec<HashMap<Label, Label>>,
    finishes: RefCell<BTreeSet<Finish>>,
}

impl<'c> Walk<'c> {
    fn kind(&self, sizes: Sizes, classes: &[usize]) -> Kind<'c> {
        let (facts, mut members) = (self.facts, Vec::new());
        for &class in classes {
            let sizes = self.strategy.classes[class].sizes;
            let places = sizes.below(facts.window.end(), self.strategy.period);
            let places =
                places.flat_map(|size| facts.arena.positions(size)).map(|(place, _)| place);
            let places = places.filter(|place| facts.class_of(*place) == Some(class));
            members.extend(places.map(|place| (place, class)));
        }
        let (small, large) =
            members.split_at(members.partition_point(|(it, _)| it.size < facts.window.threshold));
        let general = self.behaviour(large);
        let small = small.chunk_by(|(one, _), (next, _)| one.size == next.size).map(|members| {
            let mut here = self.behaviour(members);
            for (place, exchange, target) in self.events(members) {
                let row = general.rows.found_at(facts, place, &exchange);
                if row.is_none() {
                    here.unusual.insert(exchange);
                }
                if !row.is_some_and(|row| row.targets.contains(&target)) {
                    here.unforeseen.insert(exchange);
                }
            }
            (members[0].0.size, here)
        });
        Kind {
            letter: letter(self.kind_of[classes[0]]),
            sizes,
            class: &self.strategy.classes[classes[0]],
            small: small.collect(),
            general,
            members: members.iter().map(|(place, _)| *place).collect(),
        }
    }

    /// What happens at these positions, each of which comes with its class.
    fn behaviour(&self, members: &[(Place, usize)]) -> Behaviour<'c> {
        let end = |&(place, class): &(Place, usize)| {
            let Options::Over(end) = self.facts.arena.options(place) else { return None };
            Some((self.finish(place, *end, false, self.strategy.classes[class].goal), end.stuck))
        };
        Behaviour {
            rows: Rows::new(self.facts, || self.events(members)),
            ends: members.iter().filter_map(end).collect(),
            ..Behaviour::default()
        }
    }

    fn events(&self, members: &[(Place, usize)]) -> impl Iterator<Item = Event<'c>> {
        members.iter().flat_map(move |&(place, class)| {
            let edges = match self.facts.arena.options(place) {
                Options::Moves(edges) => edges.as_slice(),
                Options::Over(_) => &[],
            };
            edges.iter().map(move |edge| {
                let (theirs, goal) = (self.play(edge), self.strategy.classes[class].goal);
                let reply = self.replies[class].get(theirs.label);
                let (ours, target) = self.answer(place.after(edge), reply, goal);
                (place, Exchange { theirs: Some(theirs), ours }, target)
            })
        })
    }

    fn beginning(&self, claim: &'c Claim) -> Beginning<'c> {
        let (facts, window, mut rows) = (self.facts, self.facts.window, Vec::new());
        for starts in &claim.starts {
            let opening = starts.opening.as_ref().and_then(|text| self.game.parse_label(text));
            let event = |start: Place| {
                let (ours, target) = match claim.player.into() {
                    Player::First => self.answer(start, opening.as_ref(), claim.goal),
                    Player::Second => (None, self.leave(start, claim.goal)),
                };
                (start, Exchange { theirs: None, ours }, target)
            };
            let places = |small: bool| {
                let sizes = starts.sizes.below(window.end(), self.strategy.period);
                let sizes = sizes.filter(move |size| (*size < window.threshold) == small);
                sizes.filter_map(|size| facts.arena.start(size))
            };
            let general = Rows::new(facts, || places(false).map(event));
            for (start, exchange, target) in places(true).map(event) {
                let row = general.found_at(facts, start, &exchange);
                if !row.is_some_and(|row| row.targets.contains(&target)) {
                    let row = ProofRow { targets: Targets::from([target]), ..ProofRow::default() };
                    rows.push((Sizes::Only(start.size), exchange, row));
                }
            }
            rows.extend(
                general.iter().map(|(exchange, row)| (starts.sizes, *exchange, row.clone())),
            );
        }
        rows.sort_by_key(|(sizes, ..)| size_order(*sizes));
        Beginning { claim, rows }
    }

    /// Our turn: the move that the checker accepted, unless the game is over.
    fn answer(&self, at: Place, label: Option<&Label>, goal: Goal) -> (Option<Play<'c>>, Target) {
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
    fn leave(&self, at: Place, goal: Goal) -> Target {
        let class =
            self.facts.class_of(at).filter(|class| self.strategy.classes[*class].goal >= goal);
        match (class, self.facts.arena.options(at)) {
            (Some(class), _) => Target::Kind(self.kind_of[class]),
            (None, Options::Over(end)) => Target::Over(self.finish(at, *end, false, goal)),
            (None, Options::Moves(_)) => unreachable!("a checked strategy leaves safe positions"),
        }
    }

    /// Records an end of the game, and returns its value for us.
    fn finish(&self, at: Place, end: End, our_turn: bool, goal: Goal) -> Value {
        if goal == Goal::Win {
            // Without a threshold, the size 0 stands for larger ones too.
            let empty_pile = at.size == 0 && self.facts.window.threshold > 0;
            self.finishes.borrow_mut().insert(Finish { our_turn, empty_pile });
        }
        if our_turn { end.value } else { end.value.reversed() }
    }

    fn play(&self, edge: &Edge) -> Play<'c> {
        Play { label: self.facts.arena.label(edge.label), step: edge.step }
    }
}

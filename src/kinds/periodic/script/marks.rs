//! A periodic certificate, unfolded into what a kernel can verify one move at a time.
//!
//! A *mark* bounds the value of a position for the player to move. It is right if the game is over
//! with a value within the bounds, or else:
//!
//! - if `at_least` is a draw or a win, the `witness` leads to a mark whose `at_most` is its reverse
//!   or lower;
//! - if `at_most` is a draw or a loss, every move leads to a mark whose `at_least` is its reverse
//!   or higher;
//! - and for a win or a loss, those moves shrink the pile, or keep it and lower the rank.

use std::collections::BTreeMap;

use kernel::certificate::{Goal, Side};
use kernel::kinds::periodic::certificate::{Strategy, Table};
use kernel::kinds::periodic::{Edge, Facts, Options, Place};
use kernel::{Game, Int, Label, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub at_least: Value,
    pub at_most: Value,
    pub rank: usize,
    pub witness: Option<Label>,
}

/// The marks of the sizes below `threshold + period`; the last `period` of them repeat for ever.
/// `period` is a multiple of the rules' modulus, and `threshold` is at least a step past theirs.
pub struct Marks {
    pub threshold: usize,
    pub period: usize,
    pub marks: BTreeMap<Place, Mark>,
}

impl Marks {
    fn empty(facts: &Facts) -> Marks {
        Marks {
            threshold: facts.window.threshold,
            period: facts.window.period,
            marks: BTreeMap::new(),
        }
    }

    pub fn of_table(facts: &Facts, table: &Table) -> Marks {
        let mut marks = Marks::empty(facts);
        for (place, options) in (0..facts.window.end()).flat_map(|size| facts.arena.positions(size))
        {
            let (value, rank) = (facts.value_at(table, place), facts.rank_at(table, place));
            let achieves = |edge: &&Edge| facts.achieves(table, place, edge);
            let witness = match options {
                Options::Moves(edges) if value != Value::Loss => edges.iter().find(achieves),
                _ => None,
            };
            let witness = witness.map(|edge| facts.arena.label(edge.label).clone());
            marks.marks.insert(place, Mark { at_least: value, at_most: value, rank, witness });
        }
        marks
    }

    pub fn of_strategy(game: &Game, facts: &Facts, strategy: &Strategy) -> Marks {
        let (arena, window) = (&facts.arena, facts.window);
        let mut unfolding = Unfolding { facts, strategy, marks: Marks::empty(facts) };
        let label = |text: &Option<String>| game.parse_label(text.as_ref()?);
        let replies: Vec<BTreeMap<Label, Option<Label>>> = (strategy.classes.iter())
            .map(|class| {
                class
                    .cases
                    .iter()
                    .filter_map(|case| Some((game.parse_label(&case.label)?, label(&case.reply))))
                    .collect()
            })
            .collect();
        // The marks must bear each other out a step past the window, and the positions there are
        // reached from safe ones a step further.
        for (place, options) in
            (0..window.end() + 2 * arena.max_step).flat_map(|size| arena.positions(size))
        {
            let Some(class) = facts.class_of(unfolding.fold(place)) else { continue };
            let goal = strategy.classes[class].goal;
            unfolding.leave(place, goal);
            let Options::Moves(edges) = options else { continue };
            for edge in edges {
                let reply = replies[class].get(arena.label(edge.label)).cloned().flatten();
                unfolding.make_move(place.after(edge), reply, goal);
            }
        }
        for (claim, starts) in strategy
            .claims
            .iter()
            .flat_map(|claim| claim.starts.iter().map(move |starts| (claim, starts)))
        {
            let sizes = starts.sizes.below(window.end() + arena.max_step, strategy.period);
            for start in sizes.filter_map(|size| arena.start(size)) {
                match claim.player {
                    Side::First => unfolding.make_move(start, label(&starts.opening), claim.goal),
                    Side::Second => unfolding.leave(start, claim.goal),
                }
            }
        }
        unfolding.marks
    }
}

struct Unfolding<'a> {
    facts: &'a Facts,
    strategy: &'a Strategy,
    marks: Marks,
}

impl Unfolding<'_> {
    fn fold(&self, place: Place) -> Place {
        Place { size: self.facts.window.fold(&Int::from(place.size)), ..place }
    }

    fn mark(&mut self, place: Place) -> &mut Mark {
        let unknown = Mark { at_least: Value::Loss, at_most: Value::Win, rank: 0, witness: None };
        self.marks.marks.entry(self.fold(place)).or_insert(unknown)
    }

    /// A class of rank `r` gets `2r + 2`, which leaves room for the positions between two rounds.
    fn rank_when_left(&self, place: Place) -> usize {
        match (self.facts.arena.options(place), self.facts.class_of(self.fold(place))) {
            (Options::Moves(_), Some(class)) => 2 * self.strategy.classes[class].rank + 2,
            _ => 0,
        }
    }

    fn leave(&mut self, place: Place, goal: Goal) {
        let rank = self.rank_when_left(place);
        let mark = self.mark(place);
        mark.at_most = mark.at_most.min(Value::from(goal).reversed());
        if goal == Goal::Win {
            mark.rank = rank;
        }
    }

    /// Of several moves that the strategy makes at one position, the strongest and quickest is kept.
    fn make_move(&mut self, place: Place, label: Option<Label>, goal: Goal) {
        let edge = match (self.facts.arena.options(place), &label) {
            (Options::Moves(edges), Some(label)) => self.facts.arena.edge(edges, label),
            _ => None,
        };
        let mut rank = 0;
        if let Some(edge) = edge {
            self.leave(place.after(edge), goal);
            if edge.step == 0 && goal == Goal::Win {
                rank = self.rank_when_left(place.after(edge)) + 1;
            }
        }
        let mark = self.mark(place);
        if mark.at_least < goal.into() || (mark.at_least == goal.into() && rank < mark.rank) {
            (mark.at_least, mark.rank, mark.witness) = (goal.into(), rank, edge.and(label));
        }
    }
}

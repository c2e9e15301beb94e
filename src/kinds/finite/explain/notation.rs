//! Positions written briefly: without the piles that never change, and many at a time.

use std::collections::{BTreeMap, BTreeSet};

use kernel::game::Variable;
use kernel::term::Comparison::Equal;
use kernel::{Game, Int, Player, Position, comma_separated};

use super::plan::{Safe, SafePositions};
use crate::document::blocks::{Block, Text, Token, math, text};
use crate::english::shape::is_fixed;
use crate::english::words::{agree, entries, player, series};

/// The most rows or columns of a grid, and the fewest positions that deserve one.
const GRID_SIDE: usize = 26;
const GRID_LEAST: usize = 6;
/// The most progressions that are looked for in one list, and the fewest terms of each.
const STRANDS: usize = 6;
const STRAND_LEAST: usize = 7;
/// The fewest equally spaced positions that are written with an ellipsis.
const RUN: usize = 5;
/// The longest array whose elements are named one by one, and the shortest that is written as a set.
const SPELLED: usize = 4;
const FLAGS: usize = 3;

pub struct Notation<'a> {
    game: &'a Game,
    /// The piles and memories that moves can change, or in which the rows differ.
    moving: Vec<&'a Variable>,
    pub slots: Vec<usize>,
    names: Vec<String>,
    /// Whether the safe positions differ in whose turn it is.
    pub turns: bool,
}

/// A line of positions, some of which may have been left out.
pub struct Line {
    pub text: Text,
    pub positions: usize,
}

impl<'a> Notation<'a> {
    pub fn new(plan: &SafePositions<'a>) -> Notation<'a> {
        let game = plan.game;
        let is_moving = |it: &&Variable| !is_fixed(game, it) || !plan.keeps(it.slots());
        let mut moving: Vec<_> = game.variables().filter(is_moving).collect();
        if moving.is_empty() {
            moving.extend(game.variables());
        }
        let slots = moving.iter().flat_map(|variable| variable.slots()).collect();
        let turns = plan.safe.windows(2).any(|two| two[0].position.turn != two[1].position.turn);
        let turns = turns || game.is_partisan() && !plan.is_whole();
        Notation { game, moving, slots, names: game.slot_names(), turns }
    }

    pub fn name(&self, slot: usize) -> Text {
        math![&*self.names[slot]]
    }

    /// The only slot that matters, if a position is one number.
    fn axis(&self) -> Option<usize> {
        (self.slots.len() == 1).then(|| self.slots[0])
    }

    /// Whether a position is two or more piles and nothing else.
    pub fn is_several_piles(&self) -> bool {
        self.slots.len() > 1 && self.slots.iter().all(|slot| *slot < self.game.pile_slots())
    }

    /// The numbers that moves can change.
    pub fn numbers(&self, position: &Position) -> Vec<Int> {
        self.slots.iter().map(|slot| position.values[*slot].clone()).collect()
    }

    /// With whose turn it is, where the safe positions differ in that.
    pub fn position(&self, position: &Position) -> String {
        let numbers = self.without_turn(position);
        if self.turns { format!("{numbers} {}", self.to_move(position.turn)) } else { numbers }
    }

    /// `12`, `(3, 5)`, `(7, (4, 4, 3))`, with flags `(7, {2, 5})` or, for heaps, `{3, 2, 2}`.
    pub fn without_turn(&self, position: &Position) -> String {
        let value = |variable: &&Variable| {
            if let Some(first) = first_flag(variable) {
                let flags = position.values[variable.slots()].iter().enumerate();
                let raised = flags.filter(|(_, flag)| !flag.is_zero());
                let raised = raised.map(|(offset, _)| first + &Int::from(offset));
                return format!("{{{}}}", comma_separated(raised));
            }
            let values = comma_separated(&position.values[variable.slots()]);
            if variable.width() > 1 { format!("({values})") } else { values }
        };
        match self.moving.as_slice() {
            [] => format!("{{{}}}", comma_separated(&position.values)),
            [only] => value(only),
            all => format!("({})", comma_separated(all.iter().map(value))),
        }
    }

    fn to_move(&self, turn: Player) -> String {
        format!("with {} to move", player(self.game, turn))
    }

    /// What the numbers of a position stand for: `n`, `(a, b)` or `the heaps`.
    pub fn pattern(&self) -> Text {
        let name = |variable: &&Variable| {
            if first_flag(variable).is_some() || !(2..=SPELLED).contains(&variable.width()) {
                return math![&*variable.name];
            }
            text!["(", Text::join(variable.slots().map(|slot| self.name(slot)), ", "), ")"]
        };
        match self.moving.as_slice() {
            [] => text!["the sizes of the heaps"],
            [only] => name(only),
            all => text!["(", Text::join(all.iter().map(name), ", "), ")"],
        }
    }

    /// How to read the flags in a position, if it has any.
    pub fn legend(&self) -> Text {
        let flags = self.moving.iter().filter(|variable| first_flag(variable).is_some());
        let flags: Vec<Text> = flags.map(|variable| math![&*variable.name]).collect();
        if flags.is_empty() {
            return Text::default();
        }
        let stand = agree(flags.len(), " is written", " are each written");
        let hold = " as the set of the indices whose counter is 1.";
        text!["Here ", series(flags, "and"), stand, hold]
    }

    /// Which numbers an inner bracket holds, for arrays that the pattern does not spell out.
    pub fn long_arrays(&self) -> Text {
        let mut words = Text::default();
        for array in
            self.moving.iter().filter(|it| it.width() > SPELLED && first_flag(it).is_none())
        {
            let [first, last] = [0, array.width() - 1].map(|at| self.name(array.slot + at));
            let name = math![&*array.name];
            words.sentence(text!["For ", name, " we list ", first, " to ", last, " in order."]);
        }
        words
    }

    /// Positions with one player to move that are answered alike, and the number of entries that it takes to name them.
    /// Those that lie on one line from `centre` are kept together, so that they can be shortened.
    pub fn around(&self, centre: Option<&Position>, positions: &[&Position]) -> (Text, usize) {
        if let Some(axis) = self.axis() {
            let values = BTreeSet::from_iter(positions.iter().map(|at| at.values[axis].clone()));
            let entries = entries(&Vec::from_iter(values));
            let count = entries.len();
            return (listed(entries), count);
        }
        let mut lines = BTreeMap::<_, Vec<&Position>>::new();
        for position in positions {
            let direction = centre.filter(|_| self.is_several_piles()).map(|centre| {
                let offset = self.offset(centre, position);
                let length = offset.iter().fold(Int::ZERO, |length, it| length.gcd(it));
                Vec::from_iter(offset.iter().map(|it| it.quotient(&length)))
            });
            lines.entry(direction).or_default().push(position);
        }
        let lines: Vec<Vec<String>> = lines.values().map(|line| self.shortened(line)).collect();
        let has_run = lines.iter().flatten().any(|entry| entry == "…");
        let text = Text::join(
            lines.iter().map(|it| it.join(", ").into()),
            if has_run { "; " } else { ", " },
        );
        (text, lines.iter().map(Vec::len).sum::<usize>() * self.bulk())
    }

    fn offset(&self, from: &Position, to: &Position) -> Vec<Int> {
        self.slots.iter().map(|slot| &to.values[*slot] - &from.values[*slot]).collect()
    }

    /// The positions, with long even runs shortened to `(0, 0), (1, 1), …, (9, 9)`.
    fn shortened(&self, positions: &[&Position]) -> Vec<String> {
        let (mut entries, mut rest) = (Vec::new(), positions);
        while let Some(first) = rest.first() {
            let step = |two: &[&Position]| self.offset(two[0], two[1]);
            let is_even = |two: &&[&Position]| self.is_several_piles() && step(two) == step(rest);
            let run = 1 + rest.windows(2).take_while(is_even).count();
            entries.push(self.without_turn(first));
            if run >= RUN {
                let [second, last] = [rest[1], rest[run - 1]].map(|at| self.without_turn(at));
                entries.extend([second, "…".into(), last]);
            }
            rest = &rest[if run >= RUN { run } else { 1 }..];
        }
        entries
    }

    /// How much room a position takes, in pairs of numbers.
    fn bulk(&self) -> usize {
        let width = |it: &&Variable| if first_flag(it).is_some() { 2 } else { it.width() };
        self.moving.iter().map(width).sum::<usize>().div_ceil(2).max(1)
    }

    /// The safe positions in as few words as can be found, and no more than `most` entries.
    pub fn lines(&self, plan: &SafePositions, most: usize) -> Vec<Line> {
        let positions: Vec<&Position> = plan.safe.iter().map(|safe| &safe.position).collect();
        let groupings =
            self.slots.iter().filter(|_| self.slots.len() <= SPELLED && self.legend().is_empty());
        let groupings = groupings.map(|axis| (*axis, self.grouped(&positions, *axis)));
        let best = groupings.min_by_key(|(_, groups)| groups.len());
        let best = best.filter(|(_, all)| {
            self.slots.len() == 1 && all.len() == 1 || 3 * all.len() <= positions.len()
        });
        let Some((axis, groups)) = best else {
            let mut by_turn = BTreeMap::<_, Vec<&Position>>::new();
            positions.iter().for_each(|at| by_turn.entry(at.turn).or_default().push(at));
            return by_turn
                .values()
                .map(|all| self.one_by_one(all, most / by_turn.len()))
                .collect();
        };
        let (mut lines, mut room) = (Vec::new(), most);
        for ((turn, rest), mut values) in groups {
            if room == 0 {
                break;
            }
            if strands(&values).iter().map(Vec::len).sum::<usize>() > room {
                values.truncate(room);
            }
            let strands = strands(&values);
            room = room.saturating_sub(strands.iter().map(Vec::len).sum::<usize>() + rest.len());
            let others = self.slots.iter().filter(|slot| **slot != axis).zip(&rest);
            let others = others.map(|(slot, value)| math![&*self.names[*slot], Equal, value]);
            let label = Text::join(others.chain(turn.map(|it| self.to_move(it).into())), ", ");
            let colon = if label.is_empty() { "" } else { ": " };
            let strands = strands.into_iter().map(listed);
            let numbers = Text::join(strands, " and ");
            let text = text![label, colon, math![&*self.names[axis], Equal], " ", numbers];
            lines.push(Line { text, positions: values.len() });
        }
        lines
    }

    /// One player is to move in all of them.
    fn one_by_one(&self, positions: &[&Position], most: usize) -> Line {
        let room = (most / self.bulk()).max(1);
        let (mut shown, mut entries) = (positions, self.shortened(positions));
        if entries.len() > room {
            shown = &positions[..room];
            entries = self.shortened(shown);
        }
        let all = entries.join(", ");
        let text = match self.game.heaps {
            Some(_) => text!["heaps ", all],
            None => text![self.pattern(), " ", math![Equal], " ", all],
        };
        let turn = self.turns.then(|| format!("{}: ", self.to_move(positions[0].turn)));
        Line { text: text![turn.unwrap_or_default(), text], positions: shown.len() }
    }

    /// The values of one slot, in order, for each content of the others.
    fn grouped(&self, positions: &[&Position], axis: usize) -> BTreeMap<Rest, Vec<Int>> {
        let mut groups = BTreeMap::<Rest, Vec<Int>>::new();
        for position in positions {
            let others = self.slots.iter().filter(|slot| **slot != axis);
            let rest = others.map(|slot| position.values[*slot].clone()).collect();
            let group = groups.entry((self.turns.then_some(position.turn), rest)).or_default();
            group.push(position.values[axis].clone());
        }
        groups.values_mut().for_each(|values| values.sort());
        groups
    }

    /// Two small piles as a table, with a dot for each safe position, unless they lie on one line.
    pub fn grid(&self, plan: &SafePositions) -> Option<Block> {
        let [down, across] = self.slots[..] else { return None };
        if self.turns || !plan.is_whole() || plan.count < GRID_LEAST {
            return None;
        }
        let step = |two: &[Safe]| self.offset(&two[0].position, &two[1].position);
        if plan.safe.windows(2).all(|two| step(two) == step(&plan.safe)) {
            return None;
        }
        let cell = |position: &Position| {
            Some((position.values[down].to_usize()?, position.values[across].to_usize()?))
        };
        let cells: BTreeSet<_> =
            plan.safe.iter().map(|safe| cell(&safe.position)).collect::<Option<_>>()?;
        let rows = cells.first()?.0..=cells.last()?.0;
        let columns = cells.iter().map(|cell| cell.1);
        let columns = columns.clone().min()?..=columns.max()?;
        let fits = [&rows, &columns].iter().all(|side| side.end() - side.start() < GRID_SIDE);
        if !fits || across >= self.game.pile_slots() {
            return None;
        }
        let corner = text![self.name(down), " ↓ ", self.name(across), " →"];
        let header = [corner].into_iter().chain(columns.clone().map(|at| math![at])).collect();
        let row = |row: usize| {
            let dot = |column| text![if cells.contains(&(row, column)) { "●" } else { "" }];
            [math![row]].into_iter().chain(columns.clone().map(dot)).collect()
        };
        Some(Block::Table { header, rows: rows.map(row).collect() })
    }
}

/// The turn, where it is shown, and the slots apart from one.
type Rest = (Option<Player>, Vec<Int>);

/// The first index of a long array whose elements are all 0 or 1.
fn first_flag(variable: &Variable) -> Option<&Int> {
    let range = variable.range.as_ref().filter(|_| variable.width() >= FLAGS)?;
    let indices = variable.indices.as_ref()?;
    (range.low.is_zero() && range.high == Int::ONE).then_some(&indices.low)
}

fn listed(tokens: Vec<Token>) -> Text {
    Text::join(tokens.into_iter().map(|token| math![token]), ", ")
}

/// Ascending numbers as one list, or as a few progressions with the same step if that is shorter.
fn strands(values: &[Int]) -> Vec<Vec<Token>> {
    let plain = entries(values);
    let interleaved = (2..=STRANDS.min(values.len() / STRAND_LEAST)).find(|count| {
        let step = &values[*count] - &values[0];
        values.iter().zip(&values[*count..]).all(|(low, high)| high - low == step)
    });
    let Some(count) = interleaved.filter(|count| 5 * count < plain.len()) else {
        return vec![plain];
    };
    let strand = |first| Vec::from_iter(values.iter().skip(first).step_by(count).cloned());
    (0..count).map(|first| entries(&strand(first))).collect()
}

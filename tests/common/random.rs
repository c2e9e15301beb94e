//! Seeded random games of the periodic kind.

use super::model::{Cond, Game, Move, Num};

pub const RESULTS: [&str; 5] = ["previous wins", "next wins", "first wins", "second wins", "draw"];

/// The seeds of a property test. `PROVE_GAMES` sets how many, and `PROVE_SEED` the first.
pub fn seeds(usual_count: u64) -> std::ops::Range<u64> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = setting("PROVE_SEED").unwrap_or(0);
    first..first + setting("PROVE_GAMES").unwrap_or(usual_count)
}

pub struct Inventor {
    pub rng: fastrand::Rng,
    /// What an expression may read, besides the pile.
    memories: usize,
    reads_choice: bool,
    reads_turn: bool,
}

impl Inventor {
    pub fn new(seed: u64) -> Inventor {
        let rng = fastrand::Rng::with_seed(seed);
        Inventor { rng, memories: 0, reads_choice: false, reads_turn: false }
    }

    pub fn game(&mut self) -> Game {
        let mut game = Game::of(Vec::new());
        for _ in 0..self.pick([0, 0, 1, 1, 2]) {
            let greatest = self.rng.i64(1..4);
            let start = if self.one_in(3) { self.up_to(greatest) } else { Num::Const(0) };
            game.memory.push((greatest, start));
            self.memories += 1;
        }
        game.assumption = self.one_in(5).then(|| self.condition(1));
        self.reads_turn = self.one_in(3);
        for name in &["take", "grab", "lift"][..self.rng.usize(1..4)] {
            game.moves.push(self.rule(name, &game.memory));
        }
        if self.one_in(5) {
            game.moves.push(Move::single_pass(game.memory.len()));
            game.memory.push((1, Num::Const(0)));
            self.memories += 1;
        }
        if self.one_in(6) {
            game.moves.push(Move { guard: Some(self.condition(1)), ..Move::taking("wait", 0, 0) });
        }
        game.endings = (0..self.pick([0, 0, 0, 1, 1, 2])).map(|_| self.ending()).collect();
        let any = self.pick(RESULTS);
        game.stuck = self.pick(["previous wins", "previous wins", "next wins", any]);
        game
    }

    /// Changes one thing in the game that was invented last, often only at larger sizes.
    pub fn alter(&mut self, game: &mut Game) {
        let rare = Cond::Compare(self.pick(["==", ">"]), Num::Pile, self.constant(0..150));
        let rare = Cond::And(Box::new(rare), Box::new(self.condition(0)));
        let index = self.rng.usize(..game.moves.len());
        match self.rng.u8(..6) {
            0 => game.endings.insert(0, (rare, self.pick(RESULTS))),
            1 => game.moves.push(Move { guard: Some(rare), ..Move::taking("extra", 0, 1) }),
            2 => {
                let usual = Box::new(game.moves[index].taken.clone());
                game.moves[index].taken =
                    Num::If(Box::new(rare), Box::new(self.constant(0..4)), usual);
            }
            3 => game.moves[index].guard = Some(Cond::Not(Box::new(rare))),
            4 => game.assumption = None,
            _ => game.stuck = self.pick(RESULTS),
        }
    }

    fn rule(&mut self, name: &str, memory: &[(i64, Num)]) -> Move {
        let low = self.pick([0, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 7]);
        let mut rule = Move::taking(name, low, low + self.rng.i64(0..4));
        if self.one_in(4) {
            rule.choices.1 = self.up_to(3).with("+", Num::Const(low));
        }
        self.reads_choice = true;
        rule.guard = self.one_in(2).then(|| self.condition(2));
        if self.one_in(6) {
            rule.taken = self.up_to(5);
        }
        for (index, (greatest, _)) in memory.iter().enumerate() {
            if !self.one_in(3) {
                rule.remembered.push((index, self.up_to(*greatest)));
            }
        }
        self.reads_choice = false;
        rule
    }

    /// Most endings are near the empty pile, so that they leave a game to play.
    fn ending(&mut self) -> (Cond, &'static str) {
        let mut test = self.condition(1);
        if !self.one_in(4) {
            let near = Cond::Compare(self.pick(["==", "<="]), Num::Pile, self.constant(0..6));
            test = Cond::And(Box::new(near), Box::new(test));
        }
        (test, self.pick(RESULTS))
    }

    fn condition(&mut self, depth: u32) -> Cond {
        let comparison = self.pick(["==", "!=", "!=", "<", "<=", ">", ">="]);
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 7 } else { 10 }) {
            0 | 1 if self.reads_turn => Cond::FirstToMove,
            0..=3 => Cond::Compare(comparison, self.bounded(depth), self.bounded(less)),
            4 => Cond::Compare(comparison, self.sloped(less), self.constant(0..25)),
            5 if self.one_in(2) => Cond::Compare(comparison, self.bounded(less), self.sloped(less)),
            5 => Cond::Compare(comparison, self.sloped(less), self.sloped(less)),
            6 if self.one_in(2) => {
                Cond::Between(self.sloped(0), self.bounded(0), self.constant(0..25))
            }
            6 => Cond::Between(self.bounded(less), self.constant(0..3), self.sloped(0)),
            7 => Cond::Not(Box::new(self.condition(less))),
            8 => Cond::And(Box::new(self.condition(less)), Box::new(self.condition(less))),
            _ => Cond::Or(Box::new(self.condition(less)), Box::new(self.condition(less))),
        }
    }

    /// A number from 0 to `greatest`.
    fn up_to(&mut self, greatest: i64) -> Num {
        self.bounded(1).with("%", Num::Const(greatest + 1))
    }

    /// A number that stays small however large the pile is.
    fn bounded(&mut self, depth: u32) -> Num {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 6 } else { 13 }) {
            0 | 1 if self.reads_choice => Num::Choice,
            1..=3 if self.memories > 0 => Num::Memory(self.rng.usize(..self.memories)),
            0..=4 => self.constant(0..4),
            5 => self.sloped(less).with("%", self.constant(2..6)),
            6 => Num::Pile.with("min", self.constant(1..12)),
            7 => self.constant(1..12).with("-", Num::Pile).with("max", self.bounded(less)),
            8 => self.bounded(less).with("-", self.constant(0..5)).with("/", self.constant(1..4)),
            9 => Num::Pile
                .with("%", self.bounded(0).with("%", Num::Const(3)).with("+", Num::Const(2))),
            10 => {
                let test = Box::new(self.condition(less));
                Num::If(test, Box::new(self.bounded(less)), Box::new(self.bounded(less)))
            }
            _ => self.bounded(less).with(self.pick(["+", "-", "*", "min", "max"]), self.bounded(0)),
        }
    }

    /// A multiple of the pile plus a small number, at least once the pile is large.
    fn sloped(&mut self, depth: u32) -> Num {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 6 } else { 9 }) {
            0..=2 => Num::Pile,
            3 => self.constant(-2..4).with("*", Num::Pile),
            4 => Num::Abs(Box::new(Num::Pile.with("-", self.constant(0..20)))),
            5 => self.constant(0..20).with("-", Num::Pile),
            6 => self.sloped(less).with(self.pick(["+", "-", "min", "max"]), self.bounded(less)),
            7 => self.sloped(less).with(self.pick(["+", "-", "min", "max"]), self.sloped(less)),
            _ => {
                let test = Box::new(Cond::Compare("<", Num::Pile, self.constant(0..20)));
                Num::If(test, Box::new(self.sloped(less)), Box::new(self.sloped(less)))
            }
        }
    }

    fn constant(&mut self, range: std::ops::Range<i64>) -> Num {
        Num::Const(self.rng.i64(range))
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<T, const N: usize>(&mut self, items: [T; N]) -> T {
        self.rng.choice(items).unwrap()
    }
}

//! Changes rules, labels and rows word by word, and writes new expressions in a game's own names.

use fastrand::Rng;
use kernel::Game;
use serde_json::Value;

const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const RESULTS: &[&str] = &["previous wins", "next wins", "first wins", "second wins", "draw"];
const FUNCTIONS: &[&str] = &[
    "abs",
    "isqrt",
    "golden",
    "fibonacci_part",
    "odd_part",
    "least_prime_factor",
    "prime_factor_count",
];
const PAIRINGS: &[&str] = &["min", "max", "min", "max", "xor", "gcd", "power_part", "floor_power"];
const FOLDS: &[&str] = &["min", "max", "sum", "size"];
const TESTS: &[&str] = &["is_prime", "is_square", "is_fibonacci", "is_prime_power"];

/// Words that can stand for each other.
const KIN: &[&[&str]] = &[
    COMPARISONS,
    FUNCTIONS,
    PAIRINGS,
    FOLDS,
    TESTS,
    &["+", "-", "*", "/", "%", "^"],
    &["=", "+=", "-=", "*=", "/="],
    &["all", "any"],
    &["and", "or"],
    &["first", "second"],
    &["previous", "next"],
    &["won", "lost"],
    &["drawn", "not lost", "not won"],
    &["win", "not-lose"],
    &["divisors", "digits"],
    &["fibonacci", "base 2"],
];

const EDGES: [i128; 6] = [1 << 16, 1 << 31, 1 << 32, 1 << 53, 1 << 63, 1 << 64];

pub struct Writer {
    rng: Rng,
    /// The piles and the memory, or the heap.
    names: Vec<String>,
    /// The name of each move, and how many variables it has.
    moves: Vec<(String, usize)>,
}

impl Writer {
    pub fn new(rng: Rng, game: Option<&Game>) -> Writer {
        let mut names = game.map(Game::slot_names).unwrap_or_default();
        names.extend(game.iter().flat_map(|it| &it.heaps).map(|heap| heap.name.to_string()));
        let moves = game.iter().flat_map(|it| &it.moves);
        Writer {
            rng,
            names,
            moves: moves.map(|it| (it.name.to_string(), it.choices.len())).collect(),
        }
    }

    pub fn change_rules(&mut self, lines: &mut Vec<Value>) {
        let at = self.rng.usize(..lines.len().max(1));
        let Some(line) = lines.get(at).and_then(Value::as_str).map(str::to_string) else { return };
        let first_move = lines.iter().position(|it| it.as_str().is_some_and(|it| it.contains(':')));
        match (self.rng.u8(..12), line.split_once(": ")) {
            (0, _) => drop(lines.remove(at)),
            (1 | 2, _) => lines.push(self.rule().into()),
            (3, _) => lines.insert(first_move.unwrap_or(lines.len()), self.declaration().into()),
            (4 | 5, Some((head, rest))) if head.starts_with("move") => {
                let joint = if head.contains(" if ") { "and" } else { "if" };
                lines[at] = format!("{head} {joint} not ({}): {rest}", self.rare()).into();
            }
            // Without its start, a game has less to settle.
            (6, None) if line.starts_with("pile") || line.starts_with("heaps") => {
                lines[at] = line.split(" = ").next().into();
            }
            _ => lines[at] = self.change_words(&line).into(),
        }
    }

    pub fn change_words(&mut self, text: &str) -> String {
        let mut words = words(text);
        for _ in 0..8 {
            let at = self.rng.usize(..words.len().max(1));
            let Some(word) = words.get(at) else { break };
            if let Some(other) = self.instead_of(word) {
                words[at] = other;
                return words.concat();
            }
        }
        match self.rng.u8(..3) {
            0 => format!("{text} {}", self.rng.u8(..4)),
            1 => format!("{text} by {}", self.label()),
            _ => text.rsplit_once(" by ").or(text.rsplit_once(' ')).map_or("", |it| it.0).into(),
        }
    }

    fn instead_of(&mut self, word: &str) -> Option<String> {
        let number = word.parse::<i64>().ok();
        if number.is_none() && !self.names.iter().any(|name| name == word) {
            let kin = KIN.iter().find(|kin| kin.contains(&word))?;
            return Some(self.pick(kin).to_string());
        }
        Some(match (self.rng.u8(..10), number) {
            (0, _) => format!("(if {} then {} else {word})", self.rare(), self.number(1)),
            (1, _) => format!("({word} + {0} - {0})", self.number(1)),
            (2, _) => format!("{}({word}, {})", self.pick(PAIRINGS), self.number(1)),
            (3, _) | (_, None) => self.number(2),
            (_, Some(number)) => self.number_near(number),
        })
    }

    pub fn number_near(&mut self, number: i64) -> String {
        let (number, step) = (i128::from(number), self.rng.i128(-1..=1));
        let near = match self.rng.u8(..12) {
            0..=2 => number + 1,
            3..=5 => number - 1,
            6 => 2 * number,
            7 | 8 => self.rng.i128(0..8),
            9 | 10 => self.rng.i128(0..100),
            _ => self.rng.choice(EDGES).unwrap() + step,
        };
        near.to_string()
    }

    fn rule(&mut self) -> String {
        let (rare, name, tag) = (self.rare(), self.name(), self.rng.u8(..4));
        match self.rng.u8(..8) {
            0..=2 => format!("end if {rare}: {}", self.pick(RESULTS)),
            3 => format!("stuck: {}", self.pick(RESULTS)),
            4 => format!("move wait{tag} if {rare}: nothing"),
            5 => {
                format!("move cut{tag} j in {} if {rare}: leave j, {name} - j - {tag}", self.set(0))
            }
            6 => format!("move jump{tag} if {rare}: {name} = {}", self.number(1)),
            _ => format!("move grab{tag} j in {} if {rare}: {name} -= j", self.set(1)),
        }
    }

    fn declaration(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => format!("memory flag in 0..1 = if {} then 1 else 0", self.condition(0)),
            _ => format!("assume not ({})", self.rare()),
        }
    }

    /// A condition that holds at few positions, and so may leave a proof standing, or nearly.
    fn rare(&mut self) -> String {
        let (name, size, condition) = (self.name(), self.rng.u8(..100), self.condition(2));
        match self.rng.u8(..5) {
            0 => format!("{name} == {size}"),
            1 => format!("{name} > {size} and {condition}"),
            2 => format!("{name} < {} and {condition}", size % 8),
            3 => format!("{} == {size}", self.number(2)),
            _ => format!("{condition} and {}", self.condition(1)),
        }
    }

    pub fn condition(&mut self, depth: u8) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 6 } else { 12 }) {
            0..=4 => {
                format!("{} {} {}", self.number(depth), self.pick(COMPARISONS), self.number(less))
            }
            5 | 6 => format!("{} in {}", self.number(less), self.set(less)),
            7 => format!("not ({})", self.condition(less)),
            8 => format!("({} or {})", self.condition(less), self.condition(less)),
            9 => format!("turn == {}", self.pick(&["first", "second"])),
            10 => format!("{}({})", self.pick(TESTS), self.number(less)),
            _ => format!("is_power({}, {})", self.number(less), self.rng.u8(2..4)),
        }
    }

    fn number(&mut self, depth: u8) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 5 } else { 15 }) {
            0..=2 => self.name(),
            3 => self.rng.u8(..4).to_string(),
            4 => self.rng.i8(-5..60).to_string(),
            5..=7 => {
                format!("({} {} {})", self.number(less), self.pick(&["+", "-"]), self.number(less))
            }
            8..=10 => format!(
                "({} {} {})",
                self.number(less),
                self.pick(&["*", "/", "%", "%"]),
                self.rng.u8(1..8)
            ),
            11 => format!("{}({}, {})", self.pick(PAIRINGS), self.number(less), self.number(less)),
            12 => format!("{}({})", self.pick(FUNCTIONS), self.number(less)),
            13 => format!("{}({})", self.pick(FOLDS), self.set(less)),
            _ => format!(
                "(if {} then {} else {})",
                self.condition(less),
                self.number(less),
                self.number(less)
            ),
        }
    }

    fn set(&mut self, depth: u8) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 3 } else { 5 }) {
            0 => format!("1..{}", self.rng.u8(..6)),
            1 => format!("{}..{}", self.number(less), self.number(less)),
            2 => format!("{{{}, {}}}", self.number(less), self.number(0)),
            3 => format!(
                "{{v + {} for v in {} if {}}}",
                self.number(0),
                self.set(0),
                self.condition(0)
            ),
            _ => format!("{}({})", self.pick(&["divisors", "digits"]), self.number(less)),
        }
    }

    pub fn name(&mut self) -> String {
        self.rng.choice(&self.names).map_or("n", String::as_str).to_string()
    }

    pub fn label(&mut self) -> String {
        let (name, variables) = self.rng.choice(&self.moves).cloned().unwrap_or_default();
        (0..variables).fold(name, |label, _| format!("{label} {}", self.rng.u8(..6)))
    }

    /// A move with an expression for each variable, and when to make it.
    pub fn advice(&mut self) -> String {
        let (name, variables) = self.rng.choice(&self.moves).cloned().unwrap_or_default();
        let values = Vec::from_iter((0..variables).map(|_| self.number(1))).join(", ");
        format!("{name} {values} if {}", self.condition(1))
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        self.rng.choice(words).unwrap()
    }
}

/// Cuts the text into names, numbers, signs and what lies between them.
fn words(text: &str) -> Vec<String> {
    let sort = |c: char| (c.is_alphanumeric() || c == '_', "=!<>+-*/%^".contains(c));
    let characters = Vec::from_iter(text.chars());
    characters.chunk_by(|a, b| sort(*a) == sort(*b)).map(String::from_iter).collect()
}

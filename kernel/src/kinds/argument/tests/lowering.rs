//! Lowered expressions and moves against the evaluator and the referee, on random rules.

use std::collections::BTreeSet;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::super::generalised;
use super::super::logic::{Atom, Meaning, Op, Prop, Sum, Terms};
use super::super::lower::Lowering;
use super::super::rules::Step;
use super::tuples;
use crate::term::Function;
use crate::tests::random_text;
use crate::{Error, Evaluator, Game, Int, Limits, Player, Position, Referee, Value};

/// Values of the variables, which give every atom its true value.
pub struct World<'a> {
    terms: &'a mut Terms,
    slots: &'a [Int],
    turn: Player,
    param: Int,
    locals: FxHashMap<Atom, Int>,
}

impl<'a> World<'a> {
    pub fn new(terms: &'a mut Terms, slots: &'a [Int]) -> World<'a> {
        World { terms, slots, turn: Player::First, param: Int::ZERO, locals: FxHashMap::default() }
    }

    pub fn holds(&mut self, prop: &Prop) -> bool {
        prop.holds(&mut |sum| self.value(sum))
    }

    fn value(&mut self, sum: &Sum) -> Int {
        let add = |total, (atom, factor): &(Atom, Int)| &total + &(factor * &self.atom(*atom));
        sum.terms.iter().fold(sum.constant.clone(), add)
    }

    fn values(&mut self, sums: &[Sum]) -> Vec<Int> {
        sums.iter().map(|sum| self.value(sum)).collect()
    }

    fn atom(&mut self, atom: Atom) -> Int {
        match self.terms.meaning(atom).clone() {
            Meaning::Slot(slot) => self.slots[slot].clone(),
            Meaning::Param(_) => self.param.clone(),
            Meaning::Turn => i32::from(self.turn == Player::Second).into(),
            Meaning::Local(..) => self.locals.entry(atom).or_insert(Int::ZERO).clone(),
            Meaning::If(test, yes, no) => {
                let branch = if self.holds(&test) { yes } else { no };
                self.value(&branch)
            }
            Meaning::Apply(Op::Call(Function::Xor), arguments) => {
                let values = self.values(&arguments).into_iter().map(|it| it.to_i64().unwrap());
                values.fold(0, |all, it| all ^ it).into()
            }
            // Where a function has no value, any will do.
            Meaning::Apply(op, arguments) => {
                let values = self.values(&arguments);
                self.terms.evaluate(op, values.into_iter()).unwrap_or(Int::ONE)
            }
        }
    }

    /// Visits every way of giving small values to the bound variables that `visit` reads.
    fn each(&mut self, mut visit: impl FnMut(&mut Self)) {
        self.locals.clear();
        loop {
            let atoms = Vec::from_iter(self.locals.keys().copied());
            for values in tuples(&Vec::from_iter((-1..=7).map(Int::from)), atoms.len()) {
                self.locals.extend(atoms.iter().copied().zip(values));
                visit(self);
            }
            if self.locals.len() == atoms.len() {
                return;
            }
        }
    }

    fn always(&mut self, prop: &Prop) -> bool {
        let mut always = true;
        self.each(|me| always &= me.holds(prop));
        always
    }

    /// The move's values and what it leaves, if it is legal.
    fn made(&mut self, step: &Step, is_heaps: bool) -> Option<(usize, Vec<Int>, Position)> {
        self.holds(&step.legal).then_some(())?;
        let mut values = self.values(&step.after.slots);
        if is_heaps {
            values.retain(|it| !it.is_zero());
            values.sort_by(|a, b| b.cmp(a));
        }
        let turn =
            if self.value(&step.after.turn).is_zero() { Player::First } else { Player::Second };
        Some((step.rule, self.values(&step.values), Position { values, turn }))
    }
}

const PARAMS: &str = "param K = 2\nparam L = K + 1\nparam T = {x for x in 0..L if x != K}\n";

/// `B` is a set whose members [`World::each`] reaches.
fn grammar(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "n|n|K|L|0|1|2|-1|h[1]|h[2]|m",
        ('C', 0) => "n > 1|K == 0|turn == first|h[1] != m|n in T",
        ('S', 0) => "h|T|{}|1..3|0..n|n..n + 2|{1, n, 1}|divisors(n)|digits(n, 2)|{0..1, K}",
        ('N', _) => concat!(
            "N + N|N - N|N * N|N / N|N % N|N / 2|N % 3|N ^ 2|2 ^ (N % 3 - 1)|-N|if C then N else N|",
            "min(N, N)|max(N, N, N)|abs(N)|gcd(N, N)|xor(N, N)|xor(n, xor(N, n))|isqrt(N)|golden(N)|",
            "power_part(N, N)|floor_power(N, N)|odd_part(N)|fibonacci_part(N)|least_prime_factor(N)|",
            "least_prime_factor(N, N)|prime_factor_count(N)|sum(S)|size(S)|min(S)|max(S)|h[3]|h[0]|",
            "sum(digits(N))|max(digits(N, N))|sum({h[V] for V in 1..3 if V < N})"
        ),
        ('C', _) => concat!(
            "N < N|N <= N|N > N|N >= N|N == N|N != N|N <= N < N|N in S|N in S|N not in S|not C|",
            "C and C|C or C|C and C|C or C|if C then C else C|is_prime(N)|is_square(N)|",
            "is_power(N, N)|is_fibonacci(N)|is_prime_power(N)|all(N / V > 0 for V in S)|",
            "any(V == N for V in S if C)|any(2 / (2 - V) == 2 for V in S)|all(V < N for V in S if V > 0)"
        ),
        _ => concat!(
            "N..N|{N, N..N}|if C then S else S|divisors(N)|digits(N)|{V * N for V in S if V != N}|",
            "{6 / V for V in S if C}|{V for V in 0..n if N % (V + 1) == 0}|{V for V in 0..n if 4 / V > N}|",
            "{V for V in divisors(n) if 4 % (3 - V) == 0 or C}|{V for V in T if V in T and C}"
        ),
    }
}

/// The game with `K` free, and with each of some values for it.
fn family(rules: &str) -> (Game, Vec<(Int, Game)>) {
    let limits = Limits::default();
    let with = |value: i32| {
        let text = format!("{PARAMS}{rules}").replace("K = 2", &format!("K = {value}"));
        (value.into(), Game::read(&text, &limits).unwrap_or_else(|why| panic!("{why} in {text}")))
    };
    let games = Vec::from([0, 1, 3].map(with));
    (generalised(&games[2].1, &["K".into()], &limits).unwrap(), games)
}

fn random_position(random: &mut Rng, game: &Game, param: &Int) -> Position {
    let mut values = Vec::from_iter((0..3).map(|_| Int::from(random.i32(0..6))));
    values.push(random.usize(..=param.to_usize().unwrap() + 1).into());
    if game.heaps.is_some() {
        values = vec![random.i32(1..6).into()];
    }
    let is_second = game.is_partisan() && random.bool();
    Position { values, turn: if is_second { Player::Second } else { Player::First } }
}

fn unless_in_error<T>(result: crate::Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(matches!(**error, Error::Rules(_)), "{error}")).ok()
}

#[test]
fn expressions_keep_their_values_and_their_errors() {
    let (limits, mut random, mut counts) = (Limits::default(), Rng::with_seed(3), [0; 2]);
    let (general, games) = family("pile n\npile h[1..2]\nmemory m in 0..L = 0\nstuck: first wins");
    for round in 0..4000 {
        let text = match round % 2 {
            0 => random_text(&mut random, grammar, 'N', 1 + round % 3),
            _ => format!(
                "if {} then 1 else 0",
                random_text(&mut random, grammar, 'C', 1 + round % 3)
            ),
        };
        let mut lowering = Lowering::new(&general, &["K".into()], &limits).unwrap();
        let (number, at) = (general.read_number(&text, &limits).unwrap(), lowering.anywhere());
        let Ok((sum, is_sound)) = lowering.soundly(|me| me.number(&number, &at)) else { continue };
        for (param, game) in games.iter().chain(&games) {
            let Position { values, turn } = random_position(&mut random, game, param);
            let mut evaluator = Evaluator::new(&game.source, &limits);
            evaluator.enter(&values, turn).unwrap();
            let value = unless_in_error(evaluator.number(&number.clone().bound(&game.params)));
            let mut world =
                World { turn, param: param.clone(), ..World::new(&mut lowering.terms, &values) };
            counts[usize::from(value.is_some())] += 1;
            let lowered = world.always(&is_sound).then(|| world.value(&sum));
            assert_eq!(lowered, value, "{text} at {values:?}, K = {param}");
        }
    }
    assert!(counts.iter().all(|count| *count > 2000), "{counts:?}");
}

fn pick(random: &mut Rng, choices: &'static str) -> &'static str {
    random.choice(Vec::from_iter(choices.split('|'))).unwrap()
}

fn random_rules(random: &mut Rng) -> String {
    let is_heaps = random.u8(..4) == 0;
    let condition = |random: &mut Rng| match random.usize(..3) {
        _ if is_heaps => pick(random, "n > K|n % 2 == 0|4 / K > 1|n > 0").into(),
        depth => random_text(random, grammar, 'C', depth / 2),
    };
    let first = concat!(
        "1..K|1..n|T|{1, 2, 2}|0..2|{}|divisors(n)|{2 * j + 1 for j in 0..K}|digits(n, 3)|",
        "{4 / j for j in 0..n if j != K}|{j for j in 1..2 if j < n}|{1, 2 / K}|if n > 2 then 1..2 else {0}"
    );
    let (first, second) =
        (pick(random, first), pick(random, "{0}|0..k - 1|{i for i in 0..1 if 2 / k > i}"));
    let effects = match is_heaps {
        true => "n -= k|leave l, n - k - l|n /= k|leave k - 1|nothing|leave 1, 1, n - 2 * k",
        false => concat!(
            "n -= k|n -= k, m = k|h[k] -= 1, n += l|h[1] = h[2], h[2] = h[1] - k|n /= k|nothing|",
            "h[k] -= 1, h[2] += 1|m -= l, n -= 2|n *= k, m = m + 1|n = n % k - l"
        ),
    };
    let (guard, effects) = (condition(random), pick(random, effects));
    let moves =
        format!("move go k in {first}, l in {second} if {guard}: {effects}\nmove one: n -= 1");
    if is_heaps {
        return format!("heaps n\n{moves}");
    }
    let mut result = || pick(random, "next wins|previous wins|first wins|second wins|draw");
    let (a, b, stuck) = (result(), result(), result());
    let start = pick(random, "0|n|K|h[1] - 1|2 / n|L");
    let assumed = pick(random, "n > 0|m != 1|n <= K and K > 0|2 / m > 0|2 / K > n");
    format!(
        "pile n\npile h[1..2]\nmemory m in 0..L = {start}\nassume {assumed}\n{moves}\n\
         end if n == 4 and ({}): {a}\nend if n >= 4: {b}\nstuck: {stuck}",
        condition(random)
    )
}

#[test]
fn starts_endings_and_moves_are_the_referees() {
    let (limits, mut random, mut counts) = (Limits::default(), Rng::with_seed(4), [0; 2]);
    for _ in 0..500 {
        let (general, games) = family(&random_rules(&mut random));
        let mut lowering = Lowering::new(&general, &["K".into()], &limits).unwrap();
        let (at, is_heaps) = (lowering.anywhere(), general.heaps.is_some());
        let (Ok(steps), Ok(ends)) = (lowering.steps(&at), lowering.ends(&at)) else { continue };
        let start = lowering.start().unwrap();
        for (param, game) in games.iter().chain(&games) {
            let position = random_position(&mut random, game, param);
            let place = format!("at {position:?} in\n{game}");
            let values = vec![random.i32(0..4).into(), random.i32(0..2).into()];
            let played = lowering.play(0, values, &at).unwrap();
            let world = World::new(&mut lowering.terms, &position.values);
            let mut world = World { turn: position.turn, param: param.clone(), ..world };
            let mut referee = Referee::new(game, &limits);
            if !is_heaps {
                let lowered = world.always(&start.is_sound).then(|| {
                    world.holds(&start.is_allowed).then(|| world.values(&start.state.slots))
                });
                let given = unless_in_error(referee.start(&position.values[..3]));
                assert_eq!(lowered, given.map(|it| it.map(|it| it.values)), "{place}");
            }
            let ending = unless_in_error(referee.ending(&position));
            let mut value = |lost, won| match (world.holds(lost), world.holds(won)) {
                (true, true) => panic!("both lost and won {place}"),
                (true, _) => Value::Loss,
                (_, true) => Value::Win,
                _ => Value::Draw,
            };
            assert_eq!(
                value(&ends.stuck_loses, &ends.stuck_wins),
                game.stuck.value_for(position.turn)
            );
            let value = value(&ends.lost, &ends.won);
            let lowered =
                world.always(&ends.is_sound).then(|| world.holds(&ends.over).then_some(value));
            assert_eq!(lowered, ending, "{place}");
            // The lowering may see an error in a move that the referee drops as illegal.
            let is_sound = steps.iter().all(|step| world.always(&step.is_sound));
            counts[usize::from(is_sound)] += 1;
            if ending != Some(None) || !is_sound {
                continue;
            }
            let moves = referee.moves(&position).unwrap_or_else(|why| panic!("{why} {place}")).0;
            let moves =
                BTreeSet::from_iter(moves.into_iter().map(|(it, to)| (it.rule, it.values, to)));
            let mut found = BTreeSet::new();
            steps.iter().for_each(|step| world.each(|me| found.extend(me.made(step, is_heaps))));
            assert_eq!(found, moves, "{place}");
            assert!(world.made(&played, is_heaps).is_none_or(|it| moves.contains(&it)), "{place}");
        }
    }
    assert!(counts[0] > 300 && counts[1] > 1500, "{counts:?}");
}

//! Compiled conditions against the evaluator.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{NUMERATIONS, pairs, translate, two_piles};
use crate::automata::Numeration::{self, Base, Fibonacci};
use crate::automata::decide::Decider;
use crate::automata::dfa::Dfa;
use crate::automata::formula::Linear;
use crate::automata::symbolic::{Symbolic, some_case};
use crate::term::Operator;
use crate::{Error, Evaluator, Failure, Flaw, Game, Int, Limits, Player, Rejection};

/// Invents text for the piles `a` and `b` that is linear in one numeration, and may be in error.
struct Inventor {
    rng: Rng,
    numeration: Numeration,
    locals: usize,
}

impl Inventor {
    /// Fills each `N`, `S` and `C` of one of the forms with a number, a set and a condition.
    fn fill(&mut self, forms: &[&str], depth: u8) -> String {
        self.locals += 1;
        let (form, local) = (self.rng.choice(forms).unwrap(), format!("v{}", self.locals));
        let part = |letter| match letter {
            'N' => format!("({})", self.number(depth - 1)),
            'S' => format!("({})", self.set(depth - 1)),
            'C' => format!("({})", self.condition(depth - 1)),
            'K' => self.rng.i8(0..5).to_string(),
            'B' => self.numeration.radix().to_string(),
            'V' => local.clone(),
            other => other.to_string(),
        };
        form.chars().map(part).collect()
    }

    fn number(&mut self, depth: u8) -> String {
        if depth == 0 {
            return self.fill(&["a", "b", "a - b", "a - K", "K - b", "K"], 0);
        }
        let mut forms = vec!["N + N", "N - N", "-N", "N * 2", "N / K", "N % K", "abs(N)"];
        forms.extend(["min(N, N)", "max(N, N, K)", "if C then N else N", "sum({a - b, K})"]);
        forms.extend(["min({V for V in {b, K} if V > N})", "size({V for V in 0..K if V < N})"]);
        forms.extend(match self.numeration {
            Base(2) => &["xor(N, N)", "xor(a, b, N)", "power_part(N, 2)"][..],
            Base(_) => &["power_part(N, B)"],
            Fibonacci => &["fibonacci_part(N)", "golden(N)"],
        });
        self.fill(&forms, depth)
    }

    fn set(&mut self, depth: u8) -> String {
        let forms =
            ["N..N", "{N, K..N}", "{K - 2 * V for V in -K..K}", "if a < b then {N} else {}"];
        let bounded = "{V + N for V in -K..min(b, 20) if V % 3 != 1}";
        self.fill(&[&forms[..], &[bounded]].concat(), depth.max(1))
    }

    fn condition(&mut self, depth: u8) -> String {
        if depth == 0 {
            return self.fill(&["a < b", "a == K", "b > K"], 0);
        }
        let place = if self.numeration == Fibonacci { "is_fibonacci(N)" } else { "is_power(N, B)" };
        let forms = ["N == N", "N < N", "N >= N", "K <= N != N", "N in S", "not C", place];
        let joined = ["C and C", "C or C", "if C then C else C"];
        let quantified = [
            "all(V < N for V in {a, K, b} if V != K)",
            "any(V == K or 6 / K > V and C for V in {b, a} if V > K)",
            "all(V > K and C for V in a..a + K)",
        ];
        self.fill(&[&forms[..], &joined, &quantified].concat(), depth)
    }
}

/// The automata of where the condition holds, and of where it is in error.
fn compile(game: &Game, text: &str, numeration: Numeration) -> Result<[Dfa; 2], Failure> {
    let limits = Limits { moves: 300_000, ..Limits::default() };
    let [holds, faults] = translate(game, text, numeration, &limits)?;
    let mut decider = Decider::new(numeration, &limits);
    Ok([decider.over(0..2, &holds)?, decider.over(0..2, &faults)?])
}

/// Returns the truth values that occurred, with `None` for an error.
#[track_caller]
fn assert_agrees(
    game: &Game,
    text: &str,
    numeration: Numeration,
    [holds, faults]: &[Dfa; 2],
    rng: &mut Rng,
) -> BTreeSet<Option<bool>> {
    assert!(holds.vars == [0, 1] && faults.vars == [0, 1], "{text} leaves a variable free");
    let (limits, mut seen) = (Limits::default(), BTreeSet::new());
    let condition = game.read_condition(text, &limits).unwrap();
    let mut evaluator = Evaluator::new(&game.source, &limits);
    for pair in pairs(rng).into_iter().map(|pair| pair.map(Int::from)) {
        evaluator.enter(&pair, Player::First).unwrap();
        let truth = match evaluator.truth(&condition) {
            Err(error) if matches!(*error, Error::Rules(_)) => None,
            result => Some(result.unwrap()),
        };
        let found = (!faults.accepts(numeration, &pair)).then(|| holds.accepts(numeration, &pair));
        assert_eq!(found, truth, "{text} at {pair:?} in {numeration}");
        seen.insert(truth);
    }
    seen
}

#[track_caller]
fn assert_all_agree(game: &Game, texts: &[&str]) {
    for text in texts {
        let automata = compile(game, text, Base(2)).unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_agrees(game, text, Base(2), &automata, &mut Rng::with_seed(0));
    }
}

#[test]
fn compiled_conditions_agree_with_the_evaluator() {
    let game = two_piles();
    for (numeration, count) in NUMERATIONS.into_iter().zip([250, 100, 30, 150]) {
        let (mut compiled, mut seen) = (0, BTreeSet::new());
        for seed in 0..count {
            let mut inventor = Inventor { rng: Rng::with_seed(seed), numeration, locals: 0 };
            let text = inventor.condition(if seed % 4 == 0 { 3 } else { 2 });
            let automata = match compile(&game, &text, numeration) {
                Err(Failure::Limit(_)) => continue,
                result => result.unwrap_or_else(|failure| panic!("{text}: {failure}")),
            };
            compiled += 1;
            seen.extend(assert_agrees(&game, &text, numeration, &automata, &mut inventor.rng));
        }
        assert!(3 * compiled > count, "only {compiled} were compiled in {numeration}");
        assert_eq!(seen.len(), 3, "true, false and errors must all occur");
    }
}

#[test]
fn conditions_agree_with_the_evaluator_at_their_edges() {
    let texts = ["a <= 0", "a / 3 == b", "is_power(a, 2)", "xor(a / 2 - 3, b) == 0"];
    assert_all_agree(&two_piles(), &texts);
}

#[test]
fn an_index_just_outside_its_array_is_an_error() {
    let game = Game::read("pile h[2..3]\nmove take: h[2] -= 1", &Limits::default()).unwrap();
    assert_all_agree(&game, &["h[h[2]] == 2", "h[h[2] - h[3]] > 4"]);
}

#[test]
fn what_is_plainly_never_reached_need_not_be_linear() {
    assert_all_agree(
        &two_piles(),
        &[
            "a >= 0 or a * b > 3",
            "a < 0 and a * b > 3",
            "a == a or a * b > 3",
            "a + 1 == 0 and a * b > 3",
            "a / 2 < 0 and a * b > 3",
            "min(0, a) * b == 0",
        ],
    );
}

#[test]
fn a_quotient_that_may_be_negative_has_one_case_at_each_position() {
    let (game, limits) = (two_piles(), Limits::default());
    let mut symbolic = Symbolic::new(&game, Base(2), Vec::new(), Player::First, 1, &limits);
    let (number, three) = (Linear::var(0).shifted(-7), Linear::constant(3));
    let cases = symbolic.operate(Operator::Divide, &number, &three, &"(a - 7) / 3").unwrap();
    let mut decider = Decider::new(Base(2), &limits);
    for a in 0..14_i64 {
        let is_right = |value: &Linear| value.equals(&Linear::constant((a - 7).div_euclid(3)));
        let holding = cases.chunks(1).filter(|case| {
            let dfa = decider.over(0..1, &some_case(case, is_right)).unwrap();
            dfa.accepts(Base(2), &[a.into()])
        });
        assert_eq!(holding.count(), 1, "at {a}");
    }
}

#[test]
fn what_is_not_linear_in_the_numeration_is_refused() {
    for text in ["a * b > 3", "a % b == 0", "2^a > b", "is_prime(a)", "xor(a, b) == 0"] {
        let failure = compile(&two_piles(), text, Base(3)).unwrap_err();
        assert!(matches!(
            failure,
            Failure::Rejected(Rejection { flaw: Flaw::Inapplicable(_), .. })
        ));
    }
    let many = format!("min({}a) > 0", "b, ".repeat(20_000));
    assert!(matches!(compile(&two_piles(), &many, Base(3)), Err(Failure::Unsolved(_))));
}

#[test]
fn a_formula_that_is_repeated_at_every_level_is_not_copied() {
    let repeat = |inner, _| format!("1 in (if {inner} then {{{}1}} else {{}})", "1, ".repeat(199));
    let text = (0..6).fold("a == 1 or b == 1".to_string(), repeat);
    assert!(matches!(compile(&two_piles(), &text, Base(2)), Err(Failure::Limit(_))));
}

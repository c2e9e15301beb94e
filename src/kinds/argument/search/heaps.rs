//! Guesses the nim value of a heap as a term, and finds the move to each smaller value.

use kernel::game::Outcome;
use kernel::kinds::argument::certificate::{Heaps, Part};
use kernel::kinds::argument::goals::Purpose;
use kernel::{Game, Int, Position, Referee};

use super::describe::Describer;
use super::draft::{Draft, Task};
use super::replies::{amounts, candidates};
use super::sample::{Edge, Point, Sample};
use super::terms::{Term, Vocabulary};
use super::unused_name;

/// The heaps whose values are computed, and those among them for which replies are sought.
const LARGEST: usize = 96;
const LARGEST_ANSWERED: usize = 44;
const MOST_MOVES: usize = 40_000;
const LONGEST_PERIOD: usize = 8;
const MOST_EXCEPTIONS: usize = 3;

/// The nim value of a heap, and its moves, each with the values of the heaps that it leaves.
type Solved = (i32, Vec<(Edge, Vec<i32>)>);

/// The value is guessed, unless it is `given`.
pub fn argue(
    draft: &mut Draft,
    games: Vec<Game>,
    given: Option<String>,
    log: &mut Vec<String>,
) -> Option<Part> {
    let (general, limits) = (draft.lowering.game, draft.limits);
    let solved: Vec<Vec<Solved>> =
        games.iter().map(|game| solve(game, draft)).collect::<Option<_>>()?;
    let heaps = || {
        solved
            .iter()
            .enumerate()
            .flat_map(|(game, all)| all.iter().enumerate().map(move |(size, it)| (game, size, it)))
    };
    let point = |game, size: usize| {
        Point::new(game, Position { values: vec![size.into()], ..Position::default() })
    };
    let mut sample = Sample {
        points: heaps().map(|(game, size, _)| point(game, size)).collect(),
        games,
        side: LARGEST,
        limits,
    };
    let values = Vec::from_iter(heaps().map(|(.., solved)| solved.0));
    let pile = &general.heaps.as_ref()?.name;
    let guess = given
        .or_else(|| by_a_term(general, &sample, &values))
        .or_else(|| by_residues(pile, &values).filter(|_| solved.len() == 1))?;
    let (value, smaller) =
        (general.read_number(&guess, &limits).ok()?.to_string(), unused_name(general, "v"));
    log.push(format!("trying the nim value {value}"));
    let heaps_claim = Heaps { value: value.clone(), smaller: smaller.clone() };
    draft.part = Part { when: draft.part.when.take(), heaps: Some(heaps_claim), ..Part::default() };
    draft.prove(|it| it != Purpose::Cover)?;

    let (mut good, is_misere) = (Vec::new(), general.stuck == Outcome::NextWins);
    sample.points.clear();
    for (game, size, (own, moves)) in heaps().filter(|it| it.1 <= LARGEST_ANSWERED) {
        for wanted in 0..*own {
            let is_tame = |left: &[i32]| !is_misere || wanted > 1 || left.iter().all(|it| *it <= 1);
            let reaching =
                moves.iter().filter(|(_, left)| nim_sum(left) == wanted && is_tame(left));
            good.push(Vec::from_iter(reaching.map(|(edge, _)| *edge)));
            sample.points.push(Point { locals: vec![wanted.into()], ..point(game, size) });
        }
    }
    if sample.points.is_empty() {
        return draft.finish();
    }
    let mut vocabulary = Vocabulary::new(general, &sample, &[&smaller]);
    vocabulary.keep_to(&value);
    let (describer, everywhere) = (Describer::new(&mut vocabulary), sample.such_that(|_| true));
    let mut amounts = amounts(&mut vocabulary);
    amounts.extend(inverses(&mut vocabulary, &value));
    amounts.sort_by_key(|it| it.cost);
    let at = draft.lowering.anywhere();
    let candidates =
        candidates(general, &draft.lowering.steps(&at).ok()?, &amounts, &good, &everywhere);
    let task = Task {
        sample: &sample,
        describer: &describer,
        candidates: &candidates,
        needed: &everywhere,
        domain: &everywhere,
    };
    [true, false].into_iter().find_map(|is_guarded| {
        draft.part.replies.clear();
        draft.choose_replies(&task, is_guarded)?;
        draft.finish()
    })
}

/// The nim values of the smallest heaps.
pub fn values(game: &Game, draft: &Draft) -> Option<Vec<i32>> {
    Some(solve(game, draft)?.into_iter().map(|it| it.0).collect())
}

fn nim_sum(values: &[i32]) -> i32 {
    values.iter().fold(0, |total, it| total ^ it)
}

/// `None` unless every move leaves smaller heaps.
fn solve(game: &Game, draft: &Draft) -> Option<Vec<Solved>> {
    let limits =
        kernel::Limits { moves: draft.limits.moves.min(40 * MOST_MOVES as u64), ..draft.limits };
    let (mut referee, mut solved, mut count) =
        (Referee::new(game, &limits), vec![(0, Vec::new())], 0);
    while solved.len() <= LARGEST && count < MOST_MOVES {
        let (moves, _) = referee
            .moves(&Position { values: vec![solved.len().into()], ..Position::default() })
            .ok()?;
        let value = |heap: &Int| solved.get(heap.to_usize()?).map(|it: &Solved| it.0);
        let step = |(label, left): &(kernel::Label, Position)| {
            Some((
                Edge::new(label.rule, &label.values, 0)?,
                left.values.iter().map(value).collect::<Option<Vec<_>>>()?,
            ))
        };
        let moves = moves.iter().map(step).collect::<Option<Vec<_>>>()?;
        let reached =
            std::collections::BTreeSet::from_iter(moves.iter().map(|(_, left)| nim_sum(left)));
        count += moves.len();
        solved.push(((0..).find(|it| !reached.contains(it))?, moves));
    }
    Some(solved)
}

/// A term of the vocabulary, or its quotient or remainder by a small number or a param.
fn by_a_term(game: &Game, sample: &Sample, values: &[i32]) -> Option<String> {
    let vocabulary = Vocabulary::new(game, sample, &[]);
    let small = (1..=12)
        .chain(vocabulary.constants.iter().flat_map(|it| [*it, it + 1]))
        .map(|it| vocabulary.constant(it));
    let divisors = Vec::from_iter(small.chain(vocabulary.params.iter().cloned()));
    let derived = vocabulary
        .terms
        .iter()
        .flat_map(|term| divisors.iter().flat_map(|it| [term.with('/', it), term.with('%', it)]));
    let all =
        vocabulary.terms.iter().cloned().chain(derived.flatten()).chain([vocabulary.constant(0)]);
    all.filter(|it| *it.values == *values).min_by_key(|it| it.cost).map(|it| it.text.to_string())
}

/// Values that rise by the same amount, which may be 0, from each period to the next.
fn by_residues(pile: &str, values: &[i32]) -> Option<String> {
    let shapes = (1..=LONGEST_PERIOD)
        .flat_map(|period| (0..=MOST_EXCEPTIONS).map(move |from| (period, from)));
    let (period, from, rise) = shapes
        .filter(|(period, from)| values.len() > 4 * period + from)
        .find_map(|(period, from)| {
            let rise = values[from + period] - values[from];
            values[from..]
                .iter()
                .zip(&values[from + period..])
                .all(|(a, b)| b - a == rise)
                .then_some((period, from, rise))
        })?;
    // For each term, the residues that it serves.
    let mut cases: Vec<(String, Vec<usize>)> = Vec::new();
    for rest in 0..period {
        let size = rest + period * MOST_EXCEPTIONS;
        let (head, offset) = match rise {
            0 => (String::new(), values[size]),
            _ if rise as usize == period => (pile.to_string(), values[size] - size as i32),
            1 => (format!("{pile} / {period}"), values[size] - MOST_EXCEPTIONS as i32),
            _ => (
                format!("{rise} * ({pile} / {period})"),
                values[size] - rise * MOST_EXCEPTIONS as i32,
            ),
        };
        let term = match offset {
            _ if head.is_empty() => offset.to_string(),
            0 => head,
            _ => format!("{head} {} {}", if offset < 0 { '-' } else { '+' }, offset.abs()),
        };
        match cases.iter_mut().find(|it| it.0 == term) {
            Some((_, rests)) => rests.push(rest),
            None => cases.push((term, vec![rest])),
        }
    }
    cases.sort_by_key(|(_, rests)| rests.len());
    let otherwise = cases.pop()?.0;
    let early = (0..from).map(|size| format!("if {pile} == {size} then {} else ", values[size]));
    let test = |rests: &[usize]| {
        Vec::from_iter(rests.iter().map(|it| format!("{pile} % {period} == {it}"))).join(" or ")
    };
    let late = cases.iter().map(|(term, rests)| format!("if {} then {term} else ", test(rests)));
    Some(early.chain(late).chain([otherwise]).collect())
}

/// Amounts that undo the functions of the value: a quotient by a multiple, an odd part by doubling.
fn inverses(vocabulary: &mut Vocabulary, value: &str) -> Vec<Term> {
    let [heap, wanted] = vocabulary
        .variables
        .clone()
        .try_into()
        .unwrap_or_else(|_| [0, 0].map(|it| vocabulary.constant(it)));
    let [one, two] = [1, 2].map(|it| vocabulary.constant(it));
    let factors = vocabulary
        .params
        .iter()
        .cloned()
        .chain(vocabulary.constants.iter().chain(&[2]).map(|it| vocabulary.constant(*it)));
    let multiples = Vec::from_iter(
        [wanted.clone()].into_iter().chain(factors.filter_map(|it| it.with('*', &wanted))),
    );
    let moduli = Vec::from_iter(
        (2..=12)
            .chain(vocabulary.constants.iter().map(|it| it + 1))
            .map(|it| vocabulary.constant(it)),
    );
    let wholes = vocabulary.up_to(6).into_iter().filter(|it| !it.text.contains(&*wanted.text));
    let wholes = wholes.chain(moduli.iter().filter_map(|it| heap.with('%', it)));
    let mut found =
        Vec::from_iter(wholes.flat_map(|whole| {
            Vec::from_iter(multiples.iter().filter_map(|it| whole.with('-', it)))
        }));
    let odd = two
        .with('*', &wanted)
        .into_iter()
        .flat_map(|it| [it.with('+', &one), it.with('-', &one)])
        .flatten();
    for odd in odd.filter(|_| value.contains("odd_part")) {
        for whole in [Some(heap.clone()), heap.with('+', &one)].into_iter().flatten() {
            let power =
                whole.with('/', &odd).and_then(|it| vocabulary.call("floor_power", &it, Some(2)));
            found.extend(power.and_then(|it| whole.with('-', &odd.with('*', &it)?)));
        }
    }
    found
}

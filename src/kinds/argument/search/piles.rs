//! For an array of any length: guesses the safe positions from totals over all piles, and finds
//! replies at the piles that witness those totals.

use kernel::game::Outcome;
use kernel::kinds::argument::certificate::{Part, Piles, Total};
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::row::is_over_piles;
use kernel::term::{Name, Node, Num};
use kernel::{Evaluator, Failure, Game, Referee, Value};
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::points::Points;
use super::sample::{Edge, Point, Sample, Size, narrow};
use super::{params, unused_name};
use crate::opening::witness::witness;
use crate::solve::cube::shell;
use crate::solve::unsolved;

const SMALL: Size = Size { side: 24, points: 2_000, moves: 40_000 };
const MOST_PILES: usize = 5;
const MOST_GAMES: usize = 20;
const GUESSES: usize = 4;
const MOST_FAILURES: usize = 6;
const MOST_CHOICES: usize = 3;
const WITNESSES: [&str; 8] = ["i", "p", "q", "r", "u", "w", "a", "b"];

/// Safe positions, by totals of which the first is the chief one.
#[derive(Clone, Default)]
struct Guess {
    totals: Vec<String>,
    safe: String,
    facts: Vec<String>,
    /// What a pile adds to the chief total, with `#` for its size.
    share: String,
    /// What the chief total is divided by, if anything.
    modulus: Option<String>,
}

/// Writes totals over the game's array.
struct Row {
    array: Name,
    index: String,
    low: String,
    high: String,
}

impl Row {
    /// In the value and the filter, `#` is the size of a pile and `@` is its index.
    fn total(&self, fold: &str, value: &str, filters: &[&str]) -> String {
        let Row { array, index, low, high } = self;
        let filters = Vec::from_iter(filters.iter().copied().filter(|it| !it.is_empty()));
        let filter = match filters.is_empty() {
            true if value == "#" => return format!("{fold}({array})"),
            true => String::new(),
            false => format!(" if {}", filters.join(" and ")),
        };
        let text = format!("{fold}({{{value} for @ in {low}..{high}{filter}}})");
        text.replace('#', &format!("{array}[@]")).replace('@', index)
    }

    /// All piles, all but the first, and all but the last.
    fn stretches(&self) -> [String; 3] {
        [String::new(), format!("@ > {}", self.low), format!("@ < {}", self.high)]
    }

    /// The plainest come first.
    fn guesses(&self, moduli: &[String]) -> Vec<Guess> {
        let alternate = ["@".to_string(), format!("({} - @)", self.high)];
        let alternate =
            alternate.iter().flat_map(|it| [0, 1].map(|rest| format!("{it} % 2 == {rest}")));
        let filters = Vec::from_iter(self.stretches().into_iter().chain(alternate));
        let parts = ['%', '/']
            .into_iter()
            .flat_map(|sign| moduli.iter().map(move |it| format!("# {sign} {it}")));
        let mut guesses = Vec::new();
        for share in ["#".to_string()].into_iter().chain(parts) {
            for filter in &filters {
                let mut add = |totals: &[&String], safe, facts, modulus: Option<&String>| {
                    let totals = totals.iter().map(|it| it.to_string()).collect();
                    guesses.push(Guess {
                        totals,
                        safe,
                        facts,
                        share: share.clone(),
                        modulus: modulus.cloned(),
                    });
                };
                let [sum, xor] = ["sum", "xor"].map(|fold| self.total(fold, &share, &[filter]));
                let [some, large] =
                    [0, 1].map(|it| self.total("size", "@", &[filter, &format!("{share} > {it}")]));
                for total in [&sum, &some] {
                    add(&[total], format!("{total} == 0"), vec![], None);
                    for (modulus, rest) in moduli.iter().flat_map(|it| [(it, 0), (it, 1)]) {
                        add(
                            &[total],
                            format!("{total} % {modulus} == {rest}"),
                            vec![],
                            Some(modulus),
                        );
                    }
                }
                add(&[&xor], format!("{xor} == 0"), vec![], None);
                let safe = format!("{large} >= 1 and {xor} == 0 or {large} == 0 and {xor} == 1");
                let facts = vec![
                    format!("{large} != 0 or {xor} <= 1"),
                    format!("{large} != 1 or {xor} >= 2"),
                ];
                add(&[&xor, &large], safe, facts, None);
            }
        }
        guesses
    }

    /// The stones; or those, each with its distance from one end; or the piles that are not empty.
    fn measures(&self) -> [String; 4] {
        let rank = if self.low == "1" { "@".into() } else { format!("(@ + 1 - ({}))", self.low) };
        let sum = |value: &str| self.total("sum", value, &[]);
        let upwards = format!("({} + 1 - @) * #", self.high);
        [sum("#"), sum(&format!("{rank} * #")), sum(&upwards), self.total("size", "@", &["# > 0"])]
    }
}

pub fn argue(
    draft: &mut Draft,
    game: &Game,
    free: &[Name],
    log: &mut Vec<String>,
) -> Result<Part, Failure> {
    let (general, limits) = (draft.lowering.game, draft.limits);
    let values = (0..=MOST_PILES + 1).flat_map(|side| shell(free.len(), side)).take(5_000);
    let games = values.filter_map(|values| params::at(game, free, &values, &limits));
    let games = Vec::from_iter(games.filter(|it| it.pile_slots() <= MOST_PILES).take(MOST_GAMES));
    let (Some(bounds), false) = (&general.piles[0].indices, games.is_empty()) else {
        return Err(unsolved("`assume` allows no small number of piles"));
    };
    let sample = Sample::new(games, SMALL, &limits).map_err(|failure| match failure {
        Failure::Limit(_) => unsolved("even small positions have too many moves"),
        other => other,
    })?;
    let (low, high) = (bounds.written.0.to_string(), bounds.written.1.to_string());
    let row =
        Row { array: general.piles[0].name.clone(), index: unused_name(general, "j"), low, high };
    let params = free.iter().flat_map(|it| [it.to_string(), format!("({it} + 1)")]);
    let moduli = Vec::from_iter((2..=9).map(|it| it.to_string()).chain(params));
    let is_lost = |point: &Point| point.value.map(|it| it == Value::Loss);
    let guesses = row.guesses(&moduli).into_iter().filter(|it| agrees(&sample, &it.safe, is_lost));
    // A total that is 0 exactly where no move is left.
    let movable = row.stretches().into_iter().flat_map(|stretch| {
        Vec::from_iter((0..9).map(|it| row.total("size", "@", &[&stretch, &format!("# > {it}")])))
    });
    let is_stuck = |point: &Point| point.value.map(|_| point.moves.is_empty());
    let movable = { movable }.find(|it| agrees(&sample, &format!("{it} == 0"), is_stuck));
    let mut failure = "no totals over the piles were found that tell the safe positions";
    for guess in guesses.take(GUESSES) {
        log.push(format!("trying the safe positions {}", guess.safe));
        let plain = (general.stuck != Outcome::NextWins).then_some(None);
        for movable in plain.into_iter().chain(movable.as_ref().map(Some)) {
            if let Some(part) = attempt(draft, &row, &sample, guess.clone(), movable) {
                return Ok(part);
            }
            log.extend(
                draft
                    .obstacle
                    .take()
                    .map(|it| format!("not proved: {}, with {:?}", it.purpose, draft.part)),
            );
        }
        failure = "no guess at the safe positions could be proved";
    }
    Err(unsolved(failure))
}

/// Evaluates a text at each point. Each game reads it anew, for the length of its array is its own.
fn column<'s, E, T>(
    sample: &'s Sample,
    read: impl Fn(&Game) -> kernel::Result<E> + 's,
    evaluate: impl Fn(&E, &Game, usize, &mut Evaluator) -> Option<T> + 's,
) -> impl Iterator<Item = Option<T>> {
    let mut evaluator = Evaluator::new(&"".into(), &sample.limits);
    let mut known = Vec::from_iter(sample.games.iter().map(|_| None));
    sample.points.iter().enumerate().map(move |(at, point)| {
        let game = &sample.games[point.game];
        let expression = known[point.game].get_or_insert_with(|| read(game).ok()).as_ref()?;
        evaluator.enter(&point.position.values, point.position.turn).ok()?;
        evaluate(expression, game, at, &mut evaluator)
    })
}

fn truths<'s>(sample: &'s Sample, text: &'s str) -> impl Iterator<Item = Option<bool>> {
    let read = move |game: &Game| game.read_condition(text, &sample.limits);
    column(sample, read, |it, _, _, evaluator| evaluator.truth(it).ok())
}

fn holds(sample: &Sample, text: &str) -> Points {
    truths(sample, text).map(|it| it == Some(true)).collect()
}

/// Whether the condition has the wanted truth wherever one is wanted.
fn agrees(sample: &Sample, text: &str, wanted: impl Fn(&Point) -> Option<bool>) -> bool {
    let mut all = truths(sample, text).zip(&sample.points);
    all.all(|(truth, point)| wanted(point).is_none_or(|it| truth == Some(it)))
}

fn claim<'d>(draft: &'d mut Draft) -> &'d mut Piles {
    draft.part.piles.get_or_insert_default()
}

fn attempt(
    draft: &mut Draft,
    row: &Row,
    sample: &Sample,
    mut guess: Guess,
    movable: Option<&String>,
) -> Option<Part> {
    let general = draft.lowering.game;
    let in_rules =
        general.expressions().flat_map(Node::descendants).filter_map(|node| match node {
            Node::Num(total @ Num::Fold(_, set, _)) if is_over_piles(set) => {
                Some(total.to_string())
            }
            _ => None,
        });
    for total in movable.cloned().into_iter().chain(in_rules) {
        guess.totals.extend((!guess.totals.contains(&total)).then_some(total));
    }
    let names = WITNESSES.into_iter().filter(|it| unused_name(general, it) == *it);
    let named =
        |(total, name): (&String, &str)| Total { total: total.clone(), witness: name.into() };
    let totals = Vec::from_iter(guess.totals.iter().zip(names).map(named));
    let stuck =
        movable.filter(|_| general.stuck == Outcome::NextWins).map(|it| format!("{it} == 0"));
    let piles = Piles {
        totals: totals.clone(),
        safe: guess.safe.clone(),
        facts: guess.facts.clone(),
        stuck,
        ..Piles::default()
    };
    draft.part = Part { piles: Some(piles), ..Part::default() };
    row.measures().into_iter().find_map(|measure| {
        claim(draft).measure = measure;
        draft.prove(|it| matches!(it, Purpose::Shares | Purpose::Falls { .. }))
    })?;
    for (a, b) in guess.totals.iter().flat_map(|a| guess.totals.iter().map(move |b| (a, b))) {
        let fact = format!("{a} != 0 or {b} == 0");
        if a != b && agrees(sample, &fact, |_| Some(true)) {
            claim(draft).facts.push(fact);
            if draft.prove(|it| matches!(it, Purpose::NoPiles | Purpose::OneMore)).is_none() {
                claim(draft).facts.pop();
            }
        }
    }
    draft.prove(|it| !matches!(it, Purpose::Cover | Purpose::Exit))?;

    let (safe, plays) = (holds(sample, &guess.safe), Plays::new(row, sample, &guess, &totals));
    let is_open = |point: &Point| {
        let ending =
            || Referee::new(&sample.games[point.game], &sample.limits).ending(&point.position);
        !point.moves.is_empty() || point.end.is_some() && ending().is_ok_and(|it| it.is_none())
    };
    let (open, can_move) = (sample.such_that(is_open), sample.such_that(|it| !it.moves.is_empty()));
    if draft.prove(|it| it == Purpose::Exit).is_none() {
        let needed = can_move.and(&safe);
        let mut exits = plays.such_that(|_| true).into_iter();
        claim(draft).exits = vec![exits.find(|it| needed.without(&it.1).is_empty())?.0];
    }
    let (guards, winning) = (guards(sample, &guess), plays.such_that(|edge| safe.has(edge.to)));
    let (domain, mut failed) = (open.without(&safe), Vec::new());
    let mut left = domain.and(&can_move);
    while !left.is_empty() {
        let pairs = winning.iter().flat_map(|play| guards.iter().map(move |guard| (play, guard)));
        let (reply, reach) = pairs
            .filter(|(play, guard)| {
                guard.1.shared(&left) > 0 && guard.1.and(&domain).without(&play.1).is_empty()
            })
            .map(|(play, guard)| (format!("{}{}", play.0, guard.0), &guard.1))
            .filter(|it| !failed.contains(&it.0))
            .min_by_key(|(text, reach)| (left.without(reach).count(), text.len()))?;
        draft.part.replies.push(reply);
        if draft.prove(|it| matches!(it, Purpose::Reply { .. })).is_some() {
            left = left.without(reach);
        } else {
            failed.extend(draft.part.replies.pop());
            (failed.len() <= MOST_FAILURES).then_some(())?;
        }
    }
    let mut part = draft.finish()?;
    for fact in claim(draft).facts.clone().iter().rev() {
        claim(draft).facts.retain(|it| it != fact);
        part = draft.finish().unwrap_or(part);
        draft.part = part.clone();
    }
    Some(part)
}

/// What may follow a move in a reply, with where it holds: up to two comparisons of totals.
fn guards(sample: &Sample, guess: &Guess) -> Vec<(String, Points)> {
    let tests = ["> 0", "== 0", "== 1", "> 1"];
    let plain = guess.totals.iter().flat_map(|total| tests.map(|test| format!("{total} {test}")));
    let rests = guess
        .modulus
        .iter()
        .flat_map(|modulus| tests.map(|test| format!("{} % {modulus} {test}", guess.totals[0])));
    let tests = Vec::from_iter(plain.chain(rests).map(|text| (holds(sample, &text), text)));
    let mut guards = vec![(String::new(), sample.such_that(|_| true))];
    for (at, (points, text)) in tests.iter().enumerate() {
        guards.push((format!(" if {text}"), points.clone()));
        guards.extend(
            tests[..at].iter().map(|it| (format!(" if {} and {text}", it.1), it.0.and(points))),
        );
    }
    guards.sort_by_key(|it| it.0.len());
    let mut seen = FxHashSet::default();
    guards.retain(|it| seen.insert(it.1.clone()));
    guards
}

/// For each witness, the terms that a move may take as its values, each with its value at each point.
struct Plays<'s> {
    sample: &'s Sample,
    terms: Vec<Vec<(String, Vec<Option<i32>>)>>,
}

impl<'s> Plays<'s> {
    fn new(row: &Row, sample: &'s Sample, guess: &Guess, totals: &[Total]) -> Plays<'s> {
        let (chief, share) = (&guess.totals[0], &guess.share);
        let mut texts = Vec::from(["@", "@ + 1", "@ - 1", "1", "2", "3", "#"].map(String::from));
        texts.push(share.clone());
        texts.extend(guess.modulus.iter().map(|it| format!("{chief} % {it}")));
        for target in [format!("xor({share}, {chief})"), format!("xor({share}, {chief}, 1)")] {
            texts.extend([format!("{share} - {target}"), target]);
        }
        let of_total = |Total { total, witness: name }: &Total| {
            let (read, locals) =
                (|game: &Game| game.read_number(total, &sample.limits), [Name::from(&**name)]);
            let find = |total: &Num, game: &Game, _, evaluator: &mut Evaluator| {
                witness(game, total, evaluator).ok()
            };
            let witnesses = Vec::from_iter(column(sample, read, find));
            let term = |text: &String| {
                let text = text.replace('#', &format!("{}[@]", row.array)).replace('@', name);
                let read = |game: &Game| game.read_numbers(&text, &locals, &sample.limits);
                let values = column(sample, read, |term, _, at, evaluator| {
                    evaluator.locals = vec![witnesses[at].clone()?];
                    narrow(&evaluator.number(&term[0]).ok()?)
                });
                (text.clone(), values.collect())
            };
            texts.iter().map(term).collect()
        };
        Plays { sample, terms: totals.iter().map(of_total).collect() }
    }

    /// Each play, with the points at which it is a move that passes the test, if there are any.
    fn such_that(&self, test: impl Fn(&Edge) -> bool) -> Vec<(String, Points)> {
        let mut plays = Vec::new();
        for (rule, definition) in self.sample.games[0].moves.iter().enumerate() {
            let passes = |it: &&Edge| it.rule == rule && test(it);
            let edges = Vec::from_iter(
                self.sample.points.iter().map(|it| Vec::from_iter(it.moves.iter().filter(passes))),
            );
            for terms in self.terms.iter().filter(|_| definition.choices.len() <= MOST_CHOICES) {
                // A list of values is made longer only while some move begins with it.
                let mut lists =
                    vec![(Vec::new(), Points::from_iter(edges.iter().map(|it| !it.is_empty())))];
                for _ in &definition.choices {
                    let longer = lists.iter().flat_map(|(list, _)| {
                        terms.iter().map(move |it| [&list[..], &[it]].concat())
                    });
                    let with_points = |list: Vec<&'_ (String, Vec<Option<i32>>)>| {
                        let is_move = |(at, edges): (usize, &Vec<&Edge>)| {
                            edges.iter().any(|edge| {
                                list.iter()
                                    .zip(edge.values)
                                    .all(|(term, value)| term.1[at] == Some(value))
                            })
                        };
                        Points::from_iter(edges.iter().enumerate().map(is_move))
                    };
                    lists = longer
                        .map(|list| (list.clone(), with_points(list)))
                        .filter(|it| !it.1.is_empty())
                        .collect();
                }
                plays.extend(lists.into_iter().map(|(list, points)| {
                    let values = kernel::comma_separated(list.iter().map(|it| &it.0));
                    (format!("{} {values}", definition.name).trim_end().to_string(), points)
                }));
            }
        }
        plays
    }
}

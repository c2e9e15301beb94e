//! Short conditions that hold at some points of a sample and fail at others.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::points::Points;
use super::terms::{MULTIPLES, Term, Vocabulary};

/// The most that two compared terms may cost together.
const PAIR_COST: usize = 13;
/// How many beginnings of a conjunction are followed up.
const BEAM: usize = 16;
const MOST_CLASSES: usize = 4;
/// A longer description is more likely to be luck than a law.
const MOST_COST: usize = 34;

/// A condition with no `and` and no `or`, and its opposite.
struct Test {
    points: Points,
    texts: [String; 2],
    cost: usize,
}

/// A test, and whether it is denied.
type Literal = (usize, bool);

/// A conjunction, with the points at which it holds.
#[derive(Clone)]
pub struct Cube {
    literals: Vec<Literal>,
    pub points: Points,
    pub cost: usize,
}

pub struct Describer {
    /// The cheapest first.
    tests: Vec<Test>,
    everywhere: Points,
    places: FxHashMap<Points, usize>,
}

impl Describer {
    pub fn new(vocabulary: &mut Vocabulary) -> Describer {
        let sample = vocabulary.sample;
        let mut me = Describer {
            tests: Vec::new(),
            everywhere: sample.such_that(|_| true),
            places: FxHashMap::default(),
        };
        for condition in &vocabulary.conditions {
            me.add(sample.holds(condition), 4, || {
                [format!("({condition})"), format!("not ({condition})")]
            });
        }
        let terms = vocabulary.terms.clone();
        let constants = Vec::from_iter(
            (0..=4).chain(vocabulary.constants.iter().copied()).map(|it| vocabulary.constant(it)),
        );
        for term in &terms {
            me.add_residues(term, vocabulary);
            // A param that is compared with a number marks one of the sample's games, not a law.
            let is_param = vocabulary.moduli.iter().any(|it| it.text == term.text);
            constants
                .iter()
                .take(if is_param { 2 } else { usize::MAX })
                .for_each(|constant| me.compare(term, constant));
            let bases = vocabulary.bases.clone().into_iter().map(|base| ("is_power", Some(base)));
            let names = ["is_prime", "is_square", "is_fibonacci"].map(|name| (name, None));
            for (name, base) in bases.chain(names).filter(|_| term.cost <= 4) {
                if vocabulary.is_familiar(name)
                    && let Some(test) = vocabulary.call(name, term, base)
                {
                    me.add_test(&test);
                    me.add_with_zero(term, &test);
                }
            }
        }
        for (variable, (times, plus)) in
            vocabulary.variables.clone().iter().flat_map(|it| MULTIPLES.map(|form| (it, form)))
        {
            let multiple = vocabulary
                .constant(times)
                .with('*', variable)
                .and_then(|it| it.with('+', &vocabulary.constant(plus)));
            for base in vocabulary
                .bases
                .clone()
                .into_iter()
                .filter(|_| vocabulary.is_familiar("is_power"))
                .collect::<Vec<_>>()
            {
                if let Some(test) =
                    multiple.as_ref().and_then(|it| vocabulary.call("is_power", it, Some(base)))
                {
                    me.add_test(&test);
                }
            }
        }
        for (index, a) in terms.iter().enumerate() {
            terms[..index]
                .iter()
                .filter(|b| a.cost + b.cost <= PAIR_COST)
                .for_each(|b| me.compare(b, a));
        }
        me.sort();
        me
    }

    fn add(&mut self, points: Points, cost: usize, texts: impl FnOnce() -> [String; 2]) {
        // A test and its opposite are kept as one, which fails at the first point.
        let is_turned = points.has(0);
        let points = if is_turned { self.everywhere.without(&points) } else { points };
        let place = self.places.get(&points).copied();
        if points.is_empty() || place.is_some_and(|it| self.tests[it].cost <= cost) {
            return;
        }
        let mut texts = texts();
        texts.rotate_left(usize::from(is_turned));
        self.places.insert(points.clone(), place.unwrap_or(self.tests.len()));
        match place {
            Some(place) => self.tests[place] = Test { points, texts, cost },
            None => self.tests.push(Test { points, texts, cost }),
        }
    }

    fn add_test(&mut self, test: &Term) {
        let points = test.values.iter().map(|it| *it == 1).collect();
        self.add(points, test.cost, || [test.text.to_string(), format!("not {}", test.text)]);
    }

    /// An empty pile is lost in most games, whatever else is.
    fn add_with_zero(&mut self, term: &Term, test: &Term) {
        let points =
            Points::comparing(&term.values, &test.values, |it, holds| it == 0 || holds == 1);
        self.add(points, test.cost + 1, || {
            let (term, test) = (&term.text, &test.text);
            [format!("({term} == 0 or {test})"), format!("({term} != 0 and not {test})")]
        });
    }

    /// Adds conditions of the caller's own, each with its cost.
    pub fn extend(&mut self, conditions: impl IntoIterator<Item = (String, Points, usize)>) {
        self.places =
            self.tests.iter().enumerate().map(|(at, it)| (it.points.clone(), at)).collect();
        for (text, points, cost) in conditions {
            self.add(points, cost, || [format!("({text})"), format!("not ({text})")]);
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.tests.sort_by_key(|test| test.cost);
        self.places.clear();
    }

    fn compare(&mut self, a: &Term, b: &Term) {
        let (cost, texts) = (a.cost + b.cost + 1, |signs: [&str; 2]| {
            signs.map(|sign| format!("{} {sign} {}", a.text, b.text))
        });
        self.add(Points::comparing(&a.values, &b.values, |a, b| a == b), cost, || {
            texts(["==", "!="])
        });
        self.add(Points::comparing(&a.values, &b.values, |a, b| a <= b), cost, || {
            texts(["<=", ">"])
        });
        self.add(Points::comparing(&a.values, &b.values, |a, b| a < b), cost, || {
            texts(["<", ">="])
        });
    }

    fn add_residues(&mut self, term: &Term, vocabulary: &Vocabulary) {
        let most = match term.cost {
            ..=2 => 16,
            3..=4 => 6,
            _ => 3,
        };
        let own = vocabulary
            .constants
            .iter()
            .flat_map(|it| [*it, it + 1])
            .filter(|it| term.cost <= 4 && (most + 1..=40).contains(it));
        for modulus in (2..=most).chain(own).filter(|it| vocabulary.is_familiar_modulus(*it)) {
            let rest = Vec::from_iter(term.values.iter().map(|it| it.rem_euclid(modulus)));
            let cost = term.cost + 2 + usize::from(modulus > 2) + usize::from(modulus > 4);
            let text =
                |sign: &str, residue: i32| format!("{} % {modulus} {sign} {residue}", term.text);
            for residue in 0..modulus {
                let other =
                    if modulus == 2 { text("==", 1 - residue) } else { text("!=", residue) };
                self.add(Points::comparing(&rest, &rest, |it, _| it == residue), cost, || {
                    [text("==", residue), other]
                });
                for other in (0..residue).filter(|_| modulus <= 6 && term.cost <= 2) {
                    let both = |sign, link| {
                        format!("({} {link} {})", text(sign, other), text(sign, residue))
                    };
                    self.add(
                        Points::comparing(&rest, &rest, |it, _| it == residue || it == other),
                        cost + 1,
                        || [both("==", "or"), both("!=", "and")],
                    );
                }
                let texts = || [text("<=", residue), text(">", residue)];
                self.add(Points::comparing(&rest, &rest, |it, _| it <= residue), cost + 2, texts);
            }
        }
    }

    fn literals(&self, most_cost: usize) -> impl Iterator<Item = Literal> {
        (0..self.tests.partition_point(|it| it.cost <= most_cost))
            .flat_map(|test| [(test, false), (test, true)])
    }

    fn narrowed(&self, cube: &Cube, literal @ (test, is_denied): Literal) -> Cube {
        let Test { points, cost, .. } = &self.tests[test];
        let points = if is_denied { cube.points.without(points) } else { cube.points.and(points) };
        Cube { literals: [&cube.literals[..], &[literal]].concat(), points, cost: cube.cost + cost }
    }

    pub fn always(&self) -> Cube {
        Cube { literals: Vec::new(), points: self.everywhere.clone(), cost: 0 }
    }

    /// Conjunctions that hold at none of `bad`, and at as much of `good` as their cost is worth.
    /// The best comes first. No test in them costs more than `most_cost`.
    pub fn cubes(&self, good: &Points, bad: &Points, most_cost: usize) -> Vec<Cube> {
        if bad.is_empty() {
            return vec![self.always()];
        }
        let (all, mut found, mut beam) = (good.count(), Vec::new(), vec![self.always()]);
        let worth = |covered: usize, cost: usize| {
            (covered * 1_000 / all.max(1) + usize::from(covered == all) * 60) as i64
                - 12 * cost as i64
        };
        let mut promising: Vec<Literal> = Vec::new();
        for length in 1..=3 {
            for cube in &beam {
                let (good, bad) = (good.and(&cube.points), bad.and(&cube.points));
                let bad = Vec::from_iter(
                    bad.0.iter().copied().enumerate().filter(|(_, word)| *word != 0),
                );
                let (reach, mut best) = (good.count(), (0, 0));
                for literal @ (test, is_denied) in self.literals(most_cost) {
                    let (points, flip) =
                        (&self.tests[test].points, if is_denied { u64::MAX } else { 0 });
                    if bad.iter().all(|(at, word)| (points.0[*at] ^ flip) & word == 0) {
                        let covered = if is_denied {
                            reach - good.shared(points)
                        } else {
                            good.shared(points)
                        };
                        // Of equals, a narrower one may be the easier to prove.
                        if covered > best.0 || (covered, self.tests[test].cost) == best {
                            best = (covered, self.tests[test].cost);
                            found.push((
                                worth(covered, cube.cost + self.tests[test].cost),
                                self.narrowed(cube, literal),
                            ));
                        }
                    }
                }
            }
            let least_next = 4 * (length + 1);
            if length == 3 || found.iter().any(|(it, _)| *it >= worth(all, least_next)) {
                break;
            }
            if length == 1 {
                promising = self.promising(good, bad, most_cost);
            }
            let longer = beam.iter().flat_map(|cube| {
                let later =
                    promising.iter().filter(|it| cube.literals.last().is_none_or(|last| last < it));
                later.map(|literal| self.narrowed(cube, *literal))
            });
            let promise =
                |it: &Cube| promise(it.points.shared(good), it.points.shared(bad), all, it.cost);
            let mut longer = Vec::from_iter(longer);
            longer.sort_by_cached_key(|it| Reverse(promise(it)));
            longer.truncate(if length == 1 { 4 * BEAM } else { BEAM });
            beam = longer;
        }
        found.sort_by_cached_key(|(worth, cube)| (Reverse(*worth), cube.cost, cube.points.count()));
        found.into_iter().map(|(_, cube)| cube).take(8).collect()
    }

    /// The literals that best begin a conjunction: of any cost, the cheap ones, and those that lose nothing.
    fn promising(&self, good: &Points, bad: &Points, most_cost: usize) -> Vec<Literal> {
        let (all, all_bad, mut rated) = (good.count(), bad.count(), Vec::new());
        for (index, test) in
            self.tests.iter().enumerate().take_while(|(_, it)| it.cost <= most_cost)
        {
            let (kept, wrong) = (good.shared(&test.points), bad.shared(&test.points));
            for (is_denied, kept, wrong) in
                [(false, kept, wrong), (true, all - kept, all_bad - wrong)]
            {
                if kept > 0 && wrong > 0 && wrong < all_bad {
                    rated.push((
                        Reverse(promise(kept, wrong, all, test.cost)),
                        (index, is_denied),
                        kept == all,
                        test.cost,
                    ));
                }
            }
        }
        rated.sort_unstable();
        let cheap = rated.iter().filter(|it| it.3 <= 5).take(BEAM);
        let whole = rated.iter().filter(|it| it.2).take(BEAM);
        // The turn tells nothing alone, and yet each player may have a rule of their own.
        let turns = rated.iter().filter(|it| self.tests[it.1.0].texts[0].contains("(turn == "));
        let all = rated.iter().take(BEAM).chain(cheap).chain(whole).chain(turns);
        let mut chosen = Vec::from_iter(all.map(|it| it.1));
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    /// Ways to say which points are `good` and not `bad`, the shortest first. Each is a list of alternatives.
    pub fn descriptions(&self, good: &Points, bad: &Points) -> Vec<Vec<String>> {
        if good.is_empty() || bad.is_empty() {
            return vec![vec![if good.is_empty() { "0 == 1" } else { "0 == 0" }.into()]];
        }
        let cost = |cubes: &[Cube]| cubes.iter().map(|cube| cube.cost + 1).sum::<usize>();
        let mut found = Vec::new();
        for cubes in self.covers(good, bad) {
            found.push((
                cost(&cubes),
                Vec::from_iter(cubes.iter().map(|cube| self.text(cube, false))),
            ));
        }
        if found.iter().all(|(cost, _)| *cost > 12) {
            for cubes in self.covers(bad, good) {
                let denials =
                    Vec::from_iter(cubes.iter().map(|cube| format!("({})", self.text(cube, true))));
                found.push((cost(&cubes) + 1, vec![denials.join(" and ")]));
            }
        }
        found.sort();
        found.dedup();
        found
            .into_iter()
            .filter(|(cost, _)| *cost <= MOST_COST)
            .map(|(_, classes)| classes)
            .collect()
    }

    fn covers(&self, good: &Points, bad: &Points) -> Vec<Vec<Cube>> {
        let completed = |first: Cube| {
            let (mut rest, mut cubes) = (good.without(&first.points), vec![first]);
            while !rest.is_empty() {
                if cubes.len() == MOST_CLASSES
                    || cubes.iter().map(|it| it.cost).sum::<usize>() > MOST_COST - 4
                {
                    return None;
                }
                cubes.push(self.cubes(&rest, bad, usize::MAX).into_iter().next()?);
                rest = rest.without(&cubes[cubes.len() - 1].points);
            }
            // An early cube may have grown to take in a few points that a later one has too.
            for at in (0..cubes.len()).filter(|_| cubes.len() > 1).collect::<Vec<_>>() {
                let others = cubes.iter().enumerate().filter(|(other, _)| *other != at);
                let own = others.fold(good.clone(), |own, (_, it)| own.without(&it.points));
                let simpler = self
                    .cubes(&own, bad, cubes[at].cost)
                    .into_iter()
                    .filter(|it| own.without(&it.points).is_empty());
                cubes[at] = simpler.chain([cubes[at].clone()]).min_by_key(|it| it.cost)?;
            }
            Some(cubes)
        };
        let mut firsts = self.cubes(good, bad, usize::MAX);
        firsts.truncate(if firsts.first().is_some_and(|it| good.without(&it.points).is_empty()) {
            1
        } else {
            2
        });
        firsts.into_iter().filter_map(completed).collect()
    }

    /// The conjunction, or its denial.
    pub fn text(&self, cube: &Cube, is_denied: bool) -> String {
        let texts = cube
            .literals
            .iter()
            .map(|(test, denied)| &*self.tests[*test].texts[usize::from(*denied != is_denied)]);
        Vec::from_iter(texts).join(if is_denied { " or " } else { " and " })
    }
}

/// How good a beginning it is to keep so many points of `all`, with so many wrong ones.
fn promise(kept: usize, wrong: usize, all: usize, cost: usize) -> i64 {
    let (kept, wrong, all) = (kept as i64, wrong as i64, all as i64);
    100_000 * kept * kept / ((kept + wrong) * all).max(1) * 30 / (30 + cost as i64)
}

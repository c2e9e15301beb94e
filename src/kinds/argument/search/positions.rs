//! Completes an argument about piles, once the safe positions have been guessed.

use kernel::game::Outcome;
use kernel::kinds::argument::certificate::{Part, Positions};
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::Prop;
use kernel::term::Cond;
use kernel::{Game, Value};

use super::describe::Describer;
use super::draft::{Draft, Task};
use super::measure::measure;
use super::points::Points;
use super::replies::{amounts, best, candidates};
use super::sample::{Edge, Sample};
use super::terms::Vocabulary;
use crate::english::constants::conjuncts;
use crate::kinds::argument::reason::{follows, simplified};
use crate::kinds::argument::spell;

const MOST_EXITS: usize = 8;

/// A sample, with the means to speak of it.
pub struct Study<'s> {
    sample: &'s Sample,
    vocabulary: Vocabulary<'s>,
}

fn positions(part: &mut Part) -> &mut Positions {
    part.positions.get_or_insert_default()
}

impl<'s> Study<'s> {
    pub fn new(game: &Game, sample: &'s Sample) -> Study<'s> {
        let mut vocabulary = Vocabulary::new(game, sample, &[]);
        if game.is_partisan() {
            vocabulary.conditions.push(Cond::Turn(kernel::Player::First));
        }
        Study { sample, vocabulary }
    }

    /// Guesses at the positions that are lost for the player to move.
    pub fn guesses(&mut self, game: &Game) -> Vec<Vec<String>> {
        // Where an `end` rule applies, it says who has won, and the guess need not.
        let with = |value: Value| {
            self.sample
                .such_that(|it| it.value == Some(value) && it.end.is_none_or(|end| end.stuck))
        };
        let mut guesses: Vec<Vec<String>> = Vec::new();
        for classes in
            Describer::new(&mut self.vocabulary).descriptions(&with(Value::Loss), &with(Value::Win))
        {
            let classes = match game
                .read_condition(&format!("({})", classes.join(") or (")), &self.sample.limits)
            {
                Ok(Cond::Or(classes)) => classes.iter().map(Cond::to_string).collect(),
                whole => Vec::from_iter(whole.map(|it| it.to_string())),
            };
            guesses.extend((!guesses.contains(&classes)).then_some(classes));
        }
        guesses
    }

    /// `given` are replies to begin with. With `is_authored`, the theorem keeps the words of `safe` if it can.
    pub fn argue(
        &self,
        draft: &mut Draft,
        safe: &[String],
        given: &[String],
        is_authored: bool,
    ) -> Option<Part> {
        let (game, sample) = (draft.lowering.game, self.sample);
        let safe = with_endings(draft, safe)?;
        let is_safe = sample.holds(
            &game.read_condition(&format!("({})", safe.join(") or (")), &draft.limits).ok()?,
        );
        let falling = measure(game, sample, None);
        let theorem = draft.tidy(&format!("({})", safe.join(") or (")))?;
        let mut vocabulary = self.vocabulary.clone();
        vocabulary.keep_to(&theorem);
        let measure = falling.clone().unwrap_or("0".into());
        draft.part = Part { when: draft.part.when.take(), ..Part::default() };
        *positions(&mut draft.part) =
            Positions { theorem, safe, measure, rounds: falling.is_none(), ..Positions::default() };
        let invariants = invariants(draft, sample);
        draft.prove(|it| {
            matches!(
                it,
                Purpose::Away { .. } | Purpose::End | Purpose::Sound { .. } | Purpose::Falls { .. }
            )
        })?;
        self.state_theorem(draft, is_authored)?;

        let steps = draft.lowering.anywhere();
        let steps = draft.lowering.steps(&steps).ok()?;
        let (describer, amounts) = (Describer::new(&mut vocabulary), &amounts(&mut vocabulary));
        let unsafe_ones = sample
            .such_that(|it| it.value.is_some() && it.end.is_none_or(|end| end.stuck))
            .without(&is_safe);
        let stuck = unsafe_ones.and(&sample.such_that(|it| it.end.is_some()));
        let needed = unsafe_ones.without(&stuck);
        if !stuck.is_empty() {
            let classes = describer.descriptions(&stuck, &needed).into_iter().next()?;
            positions(&mut draft.part).stuck = Some(draft.tidy(&classes.join(" or "))?);
        }
        if game.stuck != Outcome::PreviousWins {
            let all = Vec::from_iter(sample.points.iter().map(|it| it.moves.clone()));
            let mut left = is_safe.and(&sample.such_that(|it| !it.moves.is_empty()));
            let exits = candidates(game, &steps, amounts, &all, &left);
            while !left.is_empty() && positions(&mut draft.part).exits.len() < MOST_EXITS {
                let exit = best(&exits, &left, 1).pop()?;
                left = left.without(&exit.works);
                let play = game.read_play(&exit.text, &draft.limits).ok()?;
                positions(&mut draft.part)
                    .exits
                    .push(crate::strategy::write::play_text(game, &play));
            }
        }
        let good = Vec::from_iter(sample.points.iter().map(|it| {
            Vec::from_iter(it.moves.iter().copied().filter(|edge| is_safe.has(edge.to)))
        }));
        let good = if falling.is_some() { good } else { shrinking(sample, good) };
        let candidates = candidates(game, &steps, amounts, &good, &needed);
        let task = Task {
            sample,
            describer: &describer,
            candidates: &candidates,
            needed: &needed,
            domain: &unsafe_ones,
        };
        [true, false].into_iter().find_map(|is_guarded| {
            draft.part.replies = given.to_vec();
            draft.choose_replies(&task, is_guarded)?;
            draft.drop_spare_replies(&task, given.len());
            if falling.is_none() {
                positions(&mut draft.part).measure = over_rounds(draft, sample, &is_safe)?;
            }
            draft.prove(|_| true)
        })?;
        // Only what the proof uses is left in the invariant.
        let mut kept = invariants.clone();
        for spared in invariants.iter().rev() {
            let fewer = Vec::from_iter(kept.iter().filter(|it| *it != spared).cloned());
            let invariant = draft.tidy(&fewer.join(" and "));
            if draft.try_change(|part| positions(part).invariant = invariant).is_some() {
                kept = fewer;
            }
        }
        draft.finish()
    }

    /// Where the safe positions read more than a start has, the starts get a description of their own.
    fn state_theorem(&self, draft: &mut Draft, is_authored: bool) -> Option<()> {
        let (game, own) = (draft.lowering.game, positions(&mut draft.part).theorem.clone());
        let is_of_start = |it: Purpose| {
            matches!(it, Purpose::Start | Purpose::StartIsSafe | Purpose::StartIsAnswered)
        };
        let mut options = Vec::new();
        if !game.memory.is_empty()
            || game.is_partisan()
            || !is_authored && own.contains(" or ") && !game.assumptions.is_empty()
        {
            options.extend(theorems(game, &self.sample.starts(), false).into_iter().take(2));
        }
        // As a last resort, the same condition with the memory's start put in.
        let (start, read) =
            (draft.lowering.start().ok()?, game.read_condition(&own, &draft.limits).ok()?);
        let at_start = draft.lowering.condition(&read, &start.state).ok()?;
        let known = draft.lowering.is_position(&start.state).ok()?;
        let shorter =
            simplified(&mut draft.lowering.terms, &[&known, &start.is_allowed], &at_start);
        let is_shorter = (1..at_start.sums().len()).contains(&shorter.sums().len());
        let at_start = if is_shorter { shorter } else { at_start };
        let at_start = spell::condition(&draft.lowering, &at_start).to_string();
        let plain = if game.memory.is_empty() && !game.is_partisan() && (is_authored || !is_shorter)
        {
            own
        } else {
            at_start
        };
        options.retain(|it| draft.tidy(it).is_some_and(|it| it.len() < plain.len()));
        options.into_iter().chain([plain]).find_map(|theorem| {
            positions(&mut draft.part).theorem = draft.tidy(&theorem)?;
            draft.prove(is_of_start).map(drop)
        })
    }
}

/// Guesses at the starts from which the second player wins. With `is_bold`, they may use what no lemma speaks of.
pub fn theorems(game: &Game, starts: &Sample, is_bold: bool) -> Vec<String> {
    if starts.points.is_empty() {
        return Vec::new();
    }
    let mut vocabulary = Vocabulary::new(game, starts, &[]);
    let is_of_piles = |text: &str| {
        let read = game.read_number(text, &starts.limits);
        read.is_ok_and(|it| {
            !kernel::term::Node::Num(&it).reads_slot(|slot| slot >= game.pile_slots())
        })
    };
    if !game.memory.is_empty() {
        vocabulary.terms.retain(|it| is_of_piles(&it.text));
        vocabulary.conditions.clear();
    }
    let mut describer = Describer::new(&mut vocabulary);
    let mut bold = Vec::new();
    for (term, base) in vocabulary
        .up_to(3)
        .iter()
        .filter(|_| is_bold)
        .flat_map(|it| vocabulary.bases.iter().map(move |base| (it, base)))
    {
        let (term, digit) = (&term.text, super::unused_name(game, "d"));
        let leading = vocabulary.constants.iter().filter(|it| *it < base);
        bold.extend(leading.map(|it| format!("{term} >= {it} * floor_power({term}, {base})")));
        let tests = ["% 2 == 1", "== 0", "== 1", "== 2"].iter().filter(|_| *base <= 4);
        bold.extend(
            tests.map(|test| format!("any({digit} {test} for {digit} in digits({term}, {base}))")),
        );
    }
    describer.extend(bold.into_iter().filter_map(|text| {
        let points = starts.holds(&game.read_condition(&text, &starts.limits).ok()?);
        Some((text, points, 9))
    }));
    let with = |value: Value| starts.such_that(|it| it.value == Some(value));
    let found = describer.descriptions(&with(Value::Loss), &with(Value::Win));
    found.iter().map(|classes| format!("({})", classes.join(") or ("))).collect()
}

/// The classes, without the positions that an `end` rule gives to the next player, and with those that it denies them.
fn with_endings(draft: &mut Draft, classes: &[String]) -> Option<Vec<String>> {
    let (game, lowering) = (draft.lowering.game, &mut draft.lowering);
    let at = lowering.anywhere();
    let (known, ends) = (lowering.is_position(&at).ok()?, lowering.ends(&at).ok()?);
    let (mut mended, mut all) = (Vec::new(), Vec::new());
    for class in classes {
        let mut class = game.read_condition(class, &draft.limits).ok()?;
        all.push(lowering.condition(&class, &at).ok()?);
        if !follows(&mut lowering.terms, &[&known, &all[all.len() - 1]], &ends.won.negated()) {
            class = Cond::And(vec![spell::condition(lowering, &ends.won.negated()), class]);
        }
        mended.push(class.to_string());
    }
    let missing = simplified(&mut lowering.terms, &[&known], &ends.lost);
    if !follows(&mut lowering.terms, &[&known, &missing], &Prop::any(all)) {
        // It comes first, since the others may have no value once the game is over.
        mended.insert(0, spell::condition(lowering, &missing).to_string());
    }
    Some(mended)
}

/// Sets the invariant to those plain facts about the sample that every move is proved to keep.
fn invariants(draft: &mut Draft, sample: &Sample) -> Vec<String> {
    let (game, names) = (draft.lowering.game, draft.lowering.game.slot_names());
    let assumed = game.assumptions.iter().flat_map(|(it, _)| conjuncts(it));
    let assumed = assumed.filter(|it| kernel::term::Node::Cond(it).reads_slot(|_| true));
    let mut facts = Vec::from_iter(assumed.map(|it| format!("({it})")));
    facts.extend(names.iter().map(|name| format!("({name} >= 1)")));
    if let [a, b] = &names[..] {
        facts.extend([
            format!("({a} + {b} >= 1)"),
            format!("({b} <= {a})"),
            format!("({a} <= {b})"),
        ]);
    }
    let everywhere = sample.such_that(|_| true);
    let mut kept: Vec<String> = Vec::new();
    for fact in facts {
        if !kept.contains(&fact)
            && game
                .read_condition(&fact, &draft.limits)
                .is_ok_and(|it| sample.holds(&it) == everywhere)
        {
            kept.push(fact);
        }
    }
    let mut is_kept = |facts: &[String]| {
        positions(&mut draft.part).invariant = draft.tidy(&facts.join(" and "));
        draft.prove(|it| matches!(it, Purpose::Sound { .. })).is_some()
    };
    while !is_kept(&kept) && kept.pop().is_some() {}
    kept
}

/// Where play can go round, the good moves that leave the smallest piles.
fn shrinking(sample: &Sample, mut good: Vec<Vec<Edge>>) -> Vec<Vec<Edge>> {
    let size = |edge: &Edge| {
        sample.points[edge.to].position.values.iter().filter_map(|it| it.to_i64()).sum::<i64>()
    };
    for edges in &mut good {
        let least = edges.iter().map(size).min();
        edges.retain(|edge| Some(size(edge)) == least);
    }
    good
}

/// A measure that falls over each move from a safe position and the draft's reply to it.
fn over_rounds(draft: &Draft, sample: &Sample, is_safe: &Points) -> Option<String> {
    let mut targets = vec![Vec::new(); sample.points.len()];
    for reply in draft.plan()?.replies {
        let applies =
            reply.condition.as_ref().map_or(sample.such_that(|_| true), |it| sample.holds(it));
        let values: Vec<Vec<i32>> =
            reply.values.iter().map(|it| sample.values(it)).collect::<Option<_>>()?;
        for point in applies.iter() {
            let is_it = |edge: &&Edge| {
                edge.rule == reply.rule
                    && values.iter().zip(edge.values).all(|(a, b)| a[point] == b)
            };
            targets[point]
                .extend(sample.points[point].moves.iter().find(is_it).map(|edge| edge.to));
        }
    }
    measure(draft.lowering.game, sample, Some((is_safe, &targets)))
}

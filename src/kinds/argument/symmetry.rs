//! The ways to rename the piles that change neither the rules nor the safe positions.

use kernel::kinds::argument::logic::{Prop, Sum};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;
use kernel::{Failure, Play};

use super::reason::follows;
use super::spell;

/// With more piles there are too many orders to try.
const MOST_PILES: usize = 5;

pub struct Symmetry {
    /// The position with its piles renamed.
    pub renamed: State,
    /// What each step and each class becomes, when it is said of the renamed position.
    pub steps: Vec<usize>,
    pub classes: Vec<usize>,
}

/// All of them, with the one that changes nothing.
pub fn symmetries(
    lowering: &mut Lowering,
    positions: &Positions,
) -> Result<Vec<Symmetry>, Failure> {
    let (at, piles) = (lowering.anywhere(), lowering.game.pile_slots());
    let orders = orders(at.slots.len(), if piles <= MOST_PILES { piles } else { 0 });
    let (known, steps) = (lowering.is_position(&at)?, lowering.steps(&at)?);
    let mut candidates = Vec::new();
    let own = outline(lowering, positions, &at)?;
    for order in orders {
        let renamed = State { slots: reordered(&at.slots, &order), ..at.clone() };
        let image = outline(lowering, positions, &renamed)?;
        let mut same = |a: &Prop, b: &Prop| agree(lowering, &known, a, b);
        let classes = image.1.iter().map(|class| own.1.iter().position(|it| same(it, class)));
        if let Some(classes) = classes.collect::<Option<Vec<_>>>()
            && own.0.iter().zip(&image.0).all(|(a, b)| same(a, b))
        {
            candidates.push((order, renamed, classes));
        }
    }
    // What two moves leave need only be alike up to one of these orders, which keep what is safe.
    let mut found = Vec::new();
    for (_, renamed, classes) in &candidates {
        let mut images = Vec::new();
        for image in lowering.steps(renamed)? {
            let leaves_alike = |step: &Step| {
                candidates
                    .iter()
                    .any(|(order, ..)| reordered(&step.after.slots, order) == image.after.slots)
            };
            images.push(steps.iter().position(|step| {
                leaves_alike(step) && agree(lowering, &known, &step.legal, &image.legal)
            }));
        }
        if let Some(steps) =
            images.into_iter().collect::<Option<Vec<_>>>().filter(|it| it.len() == steps.len())
        {
            found.push(Symmetry { renamed: renamed.clone(), steps, classes: classes.clone() });
        }
    }
    Ok(found)
}

/// What a symmetry must keep, and the classes, which it may exchange.
fn outline(
    lowering: &mut Lowering,
    positions: &Positions,
    at: &State,
) -> Result<(Vec<Prop>, Vec<Prop>), Failure> {
    let (ends, invariant) =
        (lowering.ends(at)?, lowering.optional(positions.invariant.as_ref(), at)?);
    let classes = positions
        .safe
        .iter()
        .map(|class| lowering.condition(class, at))
        .collect::<Result<_, _>>()?;
    Ok((
        vec![ends.over, ends.lost, ends.won, invariant, lowering.answered(positions, at)?],
        classes,
    ))
}

pub fn agree(lowering: &mut Lowering, known: &Prop, a: &Prop, b: &Prop) -> bool {
    a == b
        || follows(&mut lowering.terms, &[known, a], b)
            && follows(&mut lowering.terms, &[known, b], a)
}

fn reordered(slots: &[Sum], order: &[usize]) -> Vec<Sum> {
    order.iter().map(|slot| slots[*slot].clone()).collect()
}

/// The orders of the slots in which only the first few move.
fn orders(slots: usize, moving: usize) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::from_iter(0..slots)];
    for last in 1..moving {
        for (earlier, at) in
            (0..all.len()).flat_map(|earlier| (0..last).map(move |at| (earlier, at)))
        {
            let mut order = all[earlier].clone();
            order.swap(at, last);
            all.push(order);
        }
    }
    all
}

/// The step of which a move with these values is a case.
pub fn step_of(steps: &[Step], rule: usize, values: &[Sum]) -> Option<usize> {
    let fits = |(fixed, value): (&Sum, &Sum)| fixed.as_constant().is_none() || fixed == value;
    steps.iter().position(|step| step.rule == rule && step.values.iter().zip(values).all(fits))
}

impl Symmetry {
    /// The same reply, with the piles renamed.
    pub fn image(&self, lowering: &mut Lowering, steps: &[Step], reply: &Play) -> Option<Play> {
        let values = lowering.numbers(&reply.values, &self.renamed).ok()?;
        let step = step_of(steps, reply.rule, &values)?;
        let (own, image) = (&steps[step], &steps[self.steps[step]]);
        let mut chosen =
            own.values.iter().zip(&values).filter(|(it, _)| it.as_constant().is_none());
        let values = image.values.iter().map(|fixed| match fixed.as_constant() {
            Some(_) => Some(spell::number(lowering, fixed)),
            None => chosen.next().map(|(_, value)| spell::number(lowering, value)),
        });
        let values = values.collect::<Option<_>>()?;
        let guard = reply
            .condition
            .as_ref()
            .map(|it| lowering.condition(it, &self.renamed))
            .transpose()
            .ok()?;
        Some(Play {
            rule: image.rule,
            values,
            condition: guard.map(|it| spell::condition(lowering, &it)),
        })
    }
}

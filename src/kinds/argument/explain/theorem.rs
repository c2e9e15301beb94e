//! Who wins from which start, for which values of the free params.

use kernel::game::{Constant, Outcome};
use kernel::kinds::argument::Facts;
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::Sum;
use kernel::kinds::argument::plan::Claim;
use kernel::term::Comparison::Equal;
use kernel::{Checked, Failure, Winner};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, math, text};
use crate::english::condition::supposition;
use crate::english::coverage::every_start;
use crate::english::words::{agree, result, series};

/// How many of the values that are left open are named, and how far they are sought.
const NAMED: usize = 6;
const SOUGHT: i32 = 300;

/// Continues the last paragraph of the document.
pub fn theorem(document: &mut Document, checked: &Checked, facts: &Facts) -> Result<(), Failure> {
    state(&mut super::writer(facts)?, document, checked, facts)
}

pub fn state(
    writer: &mut Writer,
    document: &mut Document,
    checked: &Checked,
    facts: &Facts,
) -> Result<(), Failure> {
    let (game, at) = (&facts.general, writer.at.clone());
    let names = series(facts.free.iter().map(|it| math![&**it]), "and");
    if !facts.free.is_empty() {
        document.sentence(text![
            "Let ",
            &names,
            agree(facts.free.len(), " be any natural number.", " be any natural numbers.")
        ]);
    }
    document.sentence(supposition(game));
    let (second, first) = (result(game, Winner::Second, true), result(game, Winner::First, false));
    let mut cases = Vec::new();
    for (plan, part) in facts.plans.iter().zip(super::parts(checked)) {
        writer.enter(plan, &part.steps)?;
        let when = writer.lowering.optional(plan.when.as_ref(), &at)?;
        let opening = |writer: &mut Writer, winner: Winner| match when.is(true) {
            true => result(game, winner, true).into(),
            false => text!["If ", writer.clause(&when), ", ", result(game, winner, false)],
        };
        cases.push(match &plan.claim {
            Claim::Positions(positions) => {
                let (start, known) = (writer.lowering.start()?, writer.goal(Purpose::Start).known);
                let theorem = writer.lowering.condition(&positions.theorem, &start.state)?;
                match [&theorem, &theorem.negated()]
                    .map(|it| writer.follows(&[&known, &start.is_allowed], it))
                {
                    [true, _] => {
                        text![opening(writer, Winner::Second), " from ", every_start(game), "."]
                    }
                    [_, true] => {
                        text![opening(writer, Winner::First), " from ", every_start(game), "."]
                    }
                    _ => text![
                        opening(writer, Winner::Second),
                        " exactly when ",
                        writer.clause(&theorem),
                        "."
                    ],
                }
            }
            Claim::Totals(totals) => {
                let (mut words, safe) = writer.by_totals(totals)?;
                words.sentence(text![opening(writer, Winner::Second), " exactly when ", safe, "."]);
                words
            }
            Claim::Heaps { value, .. } => {
                let lead = if when.is(true) {
                    text!["Give"]
                } else {
                    text!["If ", writer.clause(&when), ", give"]
                };
                let sum = match game.stuck {
                    Outcome::NextWins => {
                        " is 0, unless no value is over 1: then exactly when it is 1."
                    }
                    _ => " is 0.",
                };
                text![
                    lead,
                    " a heap of ",
                    writer.number(&at.slots[0]),
                    " the value ",
                    writer.nim_value(value)?,
                    ". ",
                    &*second,
                    " exactly when the nim-sum of the values of all heaps",
                    sum
                ]
            }
        });
    }
    let has_both = cases.iter().any(|it| it.to_string().contains(" exactly when "));
    match <[Text; 1]>::try_from(cases) {
        Ok([only]) => document.sentence(only),
        Err(cases) => document.list(cases),
    }
    if has_both {
        document.sentence(format!(
            "{} {first}.",
            if facts.plans.len() > 1 {
                "From the other starts of these games"
            } else {
                "Otherwise"
            }
        ));
    }
    if !facts.is_whole {
        document.sentence(text![
            "Other values of ",
            &names,
            " are left open",
            left_open(writer, facts)?,
            "."
        ]);
    }
    document.sentence(writer.notation.definitions());
    writer.notation.is_in_theorem = false;
    Ok(())
}

/// `: 1, 7, 9, …`, where there is one free param.
fn left_open(writer: &mut Writer, facts: &Facts) -> Result<Text, Failure> {
    let ([name], at) = (facts.free.as_slice(), writer.at.clone()) else { return Ok(text![]) };
    let param =
        writer.lowering.number(&facts.general.read_number(name, &Default::default())?, &at)?;
    let mut open = vec![writer.lowering.assumed_of_params()?];
    for plan in &facts.plans {
        open.push(writer.lowering.optional(plan.when.as_ref(), &at)?.negated());
    }
    let open = kernel::kinds::argument::logic::Prop::all(open);
    let values = (0..SOUGHT).filter(|it| writer.follows(&[&param.equals(&Sum::from(*it))], &open));
    let values = Vec::from_iter(values.take(NAMED).map(|it| math![it as usize]));
    Ok(if values.is_empty() { text![] } else { text![", such as ", series(values, "and")] })
}

/// `For example, let K = 5.`, before a verdict on the given start.
pub fn own_values(checked: &Checked, facts: &Facts) -> Text {
    let values = checked.game().params.iter().filter(|it| facts.free.contains(&it.name));
    let values = values.filter_map(|param| match &param.value {
        Some(Constant::Number(value)) => Some(math![&*param.name, Equal, value]),
        _ => None,
    });
    if facts.free.is_empty() {
        text![]
    } else {
        text!["For example, let ", series(values, "and"), ". "]
    }
}

/// For a graph: each class of safe positions, and each reply, of the first part.
pub fn classes(checked: &Checked, facts: &Facts) -> Result<(Vec<String>, Vec<String>), Failure> {
    let (mut writer, plan) = (super::writer(facts)?, &facts.plans[0]);
    writer.enter(plan, &super::parts(checked)[0].steps)?;
    let (mut at, mut classes) = (writer.at.clone(), Vec::new());
    match &plan.claim {
        Claim::Positions(positions) => {
            for class in &positions.safe {
                let class = writer.lowering.condition(class, &at)?;
                classes.push(writer.clause(&class).to_string());
            }
        }
        Claim::Totals(totals) => return writer.outline(totals, &plan.replies),
        Claim::Heaps { value, smaller } => {
            at.locals.push(
                writer
                    .lowering
                    .terms
                    .atom(kernel::kinds::argument::logic::Meaning::Local(smaller.clone(), 0)),
            );
            classes.push(format!(
                "a heap of {} has the value {}",
                writer.number(&at.slots[0]),
                writer.nim_value(value)?
            ));
        }
    }
    let mut replies = Vec::new();
    for (index, reply) in plan.replies.iter().enumerate() {
        let ((guard, step), context) = (
            writer.lowering.reply(reply, &at)?,
            writer.context(&writer.goal(Purpose::Reply { reply: index })),
        );
        let when = if guard.is(true) { text![] } else { text![" if ", writer.clause(&guard)] };
        replies.push(text![writer.action(&step, &context).imperative(), when].to_string());
    }
    classes.extend(Some(writer.notation.definitions().to_string()).filter(|it| !it.is_empty()));
    Ok((classes, replies))
}

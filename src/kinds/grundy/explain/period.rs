//! Why nim values that repeat on a window of heaps repeat for ever.

use kernel::kinds::grundy::octal::{Code, SPLIT};
use kernel::kinds::grundy::{Facts, Repeats};
use kernel::{Game, Int};

use crate::document::blocks::{Document, Token, math, text};
use crate::english::words::{counted, emphasis};
use crate::kinds::finite::explain::{REPLAY, replay_limits};

pub fn argue(document: &mut Document, game: &Game, facts: &Facts, repeats: Repeats) {
    document.heading("Why the values repeat for ever");
    document.paragraph(format!(
        "The values of the heaps up to {} were checked against the moves, and are as above. \
         Induction on the size does the rest.",
        repeats.window - 1
    ));
    match &facts.octal {
        Some((code, _)) if code.amounts(SPLIT).next().is_some() => {
            guy_smith(document, code, repeats)
        }
        Some((code, _)) => {
            let most = code.reach();
            document.paragraph(format!(
                "A move takes at most {} and never splits a heap, and all heaps larger than \
                 {most} allow the same amounts.",
                counted(most, "stone")
            ));
            unsplit(document, &repeats.period.into(), &most.into(), repeats);
        }
        None => {
            let rules = game.heap_repetition(&replay_limits()).expect(REPLAY);
            let (from, most, modulus) = (&rules.threshold, &rules.max_step, &rules.modulus);
            if most.is_zero() {
                return document.paragraph(format!(
                    "From size {from} on, a heap allows no move, so its value is 0."
                ));
            }
            let alike = match *modulus == Int::ONE {
                true => "all heaps".to_string(),
                false => format!("heaps that differ by a multiple of {modulus}"),
            };
            document.paragraph(format!(
                "From size {from} on, a move takes at most {} and never splits a heap, and \
                 {alike} allow the same amounts.",
                counted(most, "stone")
            ));
            let period = Int::from(repeats.period);
            let shift = (modulus * &period).quotient(&modulus.gcd(&period));
            unsplit(document, &shift.expect("a period is positive"), most, repeats);
        }
    }
}

/// The shift is a multiple of the period, and of that of the rules.
fn unsplit(document: &mut Document, shift: &Int, most: &Int, repeats: Repeats) {
    let Repeats { preperiod, period, window } = repeats;
    let least = &(&Int::from(window) - shift) - most;
    let smaller = math![Token::Name("n".into()), Token::Minus, shift];
    let repeat = repeat(period, preperiod);
    document.paragraph(text![
        "Take a heap of size ",
        math![Token::Name("n".into())],
        format!(", at least {window}, and compare it with a heap of size "),
        smaller,
        format!(
            ". The same amounts can be taken from both. What is left differs by {shift}, and is at \
             least {window} − {shift} − {most} = {least}. Among the smaller heaps the values \
             {repeat}, so the moves from both heaps reach the same values. So the two heaps have \
             the same value, and the pattern goes on."
        )
    ]);
}

/// What the values do: `have period 12 from heap 71 on`.
fn repeat(period: usize, from: usize) -> String {
    let from = if from == 0 { String::new() } else { format!(" from heap {from} on") };
    if period == 1 { format!("are all equal{from}") } else { format!("have period {period}{from}") }
}

fn guy_smith(document: &mut Document, code: &Code, Repeats { preperiod, period, .. }: Repeats) {
    // A part of a split must not vanish when it shrinks by a period.
    let (from, most) = (preperiod.max(1), code.reach());
    let (left, larger) = (2 * (from + period), from + period);
    let smaller = || math![Token::Name("n".into()), Token::Minus, period];
    let takes = match most {
        0 => "no stones".to_string(),
        _ => format!("at most {}", counted(most, "stone")),
    };
    let heap = || math![Token::Name("n".into())];
    document.paragraph(text![
        format!(
            "A move takes {takes} from a heap and leaves the rest in at most two heaps. Whether it \
             is legal depends only on the amount taken and the number of heaps left. Such a game is \
             called an "
        ),
        emphasis("octal game"),
        format!(", and this one is known as {code}. Following Guy and Smith, take a heap of size "),
        heap(),
        format!(", at least 2 × {from} + 2 × {period} + {most} = {}, ", left + most),
        format!("and suppose that below it the values {}.", repeat(period, from))
    ]);
    document.list(vec![
        text![
            "A move from ",
            heap(),
            format!(
                " leaves at least {left} stones in all, so its largest heap has at least {larger}. Make \
                 that heap {period} smaller. It is not empty and keeps its value, and we have a \
                 move from "
            ),
            smaller(),
            "."
        ],
        text![
            "A move from ",
            smaller(),
            format!(
                " leaves at least {} stones in all, so its largest heap has at least {from}. Make that \
                 heap {period} larger. It keeps its value, and we have a move from ",
                left - period
            ),
            heap(),
            "."
        ],
    ]);
    document.paragraph(text![
        "So the moves from ",
        heap(),
        " and from ",
        smaller(),
        " reach the same values, the two heaps have the same value, and the pattern goes on."
    ]);
}

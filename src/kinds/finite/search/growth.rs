//! Looks for a line of play that grows without end, so that a hopeless search is not run to a limit.
//!
//! It gives up on a start only where that search would fail too: the line repeats for ever, which
//! is decided with automata, or it reaches a position that passes a limit.

use std::cmp::Reverse;
use std::rc::Rc;

use kernel::automata::Numeration;
use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::symbolic::{Symbolic, some_case};
use kernel::term::Num;
use kernel::{
    Diagnostic, Error, Failure, Game, Int, Label, Limit, Limits, Play, Position, Referee, Remedy,
};

/// How many of the largest positions are followed. The largest alone may lead to a dead end.
const WIDTH: usize = 2;
/// The moves that are kept of each line. It goes on only if every so many add a bit to its size.
const STRETCH: usize = 48;
/// The longest run of moves that is tried as the one that repeats.
const LONGEST_ROUND: usize = 8;
/// The steps while no line has grown past the start, and in all.
const LEVEL_STEPS: u64 = 2_000_000;
const STEPS: u64 = 1_000_000_000;
const AUTOMATON_STEPS: u64 = 2_000_000;
/// How many positions of the line are shown.
const SHOWN: usize = 7;

/// The end of a line of play, and the way to it as far as the first stretch.
#[derive(Clone)]
struct Line {
    end: Position,
    size: Int,
    beginning: Rc<Vec<(Label, Position)>>,
}

/// Fails, with the line, if play from this start grows past what any search can list.
pub fn require_bounded(game: &Game, start: &Position, limits: &Limits) -> Result<(), Failure> {
    let mut referee = Referee::new(game, limits);
    let mut lines = vec![Line { end: start.clone(), size: size(start), beginning: <_>::default() }];
    let mut bits = lines[0].size.bits();
    for moves in 0_usize.. {
        let Some(best) = lines.first() else { break };
        if moves == STRETCH && repeats_for_ever(game, &best.beginning, limits) {
            let message = "play can reach larger and larger positions without end, so they cannot all be listed";
            return Err(growing(Diagnostic::new(message), game, start, best));
        }
        let stalls = moves > 0
            && moves % STRETCH == 0
            && std::mem::replace(&mut bits, best.size.bits()) >= bits;
        if stalls || referee.work() > if best.size > size(start) { STEPS } else { LEVEL_STEPS } {
            break;
        }
        let mut longer = Vec::new();
        for line in &lines {
            match extend(line, moves < STRETCH, &mut referee, &mut longer).map_err(|it| *it) {
                Err(Error::Limit(reached))
                    if reached.limit != Limit::Moves && line.size > size(start) =>
                {
                    let message = format!(
                        "play can reach larger and larger positions: after {}, {reached}",
                        if moves == 1 { "1 move".to_string() } else { format!("{moves} moves") }
                    );
                    let why = Diagnostic::new(message).remedy(Remedy::Raise(reached.limit));
                    return Err(growing(why, game, start, line));
                }
                // Anything else is left to the search, which shows it nearer the start.
                Err(_) => return Ok(()),
                Ok(()) => {}
            }
        }
        lines = longer;
    }
    Ok(())
}

fn size(position: &Position) -> Int {
    position.values.iter().fold(Int::ZERO, |sum, value| &sum + &value.abs())
}

/// Adds the line's continuations to the largest ones so far, which are kept in falling order.
fn extend(
    line: &Line,
    recorded: bool,
    referee: &mut Referee,
    largest: &mut Vec<Line>,
) -> kernel::Result<()> {
    let end = referee.expand(&line.end, |step| {
        let size = size(step.next);
        let key = (Reverse(&size), step.next);
        let found = largest.binary_search_by(|other| (Reverse(&other.size), &other.end).cmp(&key));
        if let Err(place @ ..WIDTH) = found {
            let mut beginning = line.beginning.clone();
            if recorded {
                Rc::make_mut(&mut beginning).push((step.label(), step.next.clone()));
            }
            largest.insert(place, Line { end: step.next.clone(), size, beginning });
            largest.truncate(WIDTH);
        }
    });
    end.map(drop)
}

/// Whether a run of moves in the middle of the line can be played again and again, each time adding
/// the same amounts. The line's very end is not used, since it need not be able to go on.
fn repeats_for_ever(game: &Game, line: &[(Label, Position)], limits: &Limits) -> bool {
    let limits = Limits { moves: limits.moves.min(AUTOMATON_STEPS), ..*limits };
    game.heaps.is_none()
        && (1..=LONGEST_ROUND).any(|length| {
            let round = &line[STRETCH / 2..][..=length];
            let (first, last) = (&round[0].1, &round[length].1);
            let gain = Vec::from_iter(last.values.iter().zip(&first.values).map(|(a, b)| a - b));
            first.turn == last.turn
                && size(last) > size(first)
                && round.windows(2).all(|pair| {
                    let (from, (label, to)) = (&pair[0].1, &pair[1]);
                    always_leads(game, from, label, to, &gain, &limits).unwrap_or(false)
                })
        })
}

/// Whether, for every `t`, the move leads from `from + t * gain` to `to + t * gain`.
fn always_leads(
    game: &Game,
    from: &Position,
    label: &Label,
    to: &Position,
    gain: &[Int],
    limits: &Limits,
) -> Result<bool, Failure> {
    let shifted = |position: &Position| {
        let slots = position.values.iter().zip(gain);
        Vec::from_iter(
            slots.map(|(at, gain)| Linear::var(0).times(gain.clone()).shifted(at.clone())),
        )
    };
    let numeration = Numeration::Base(2);
    let mut symbolic = Symbolic::new(game, numeration, shifted(from), from.turn, 1, limits);
    let goes_on = some_case(&symbolic.ending()?, |result| Formula::Constant(result.is_none()));
    let values = label.values.iter().cloned().map(Num::from).collect();
    let played = symbolic.prescribed(&[Play { rule: label.rule, values, condition: None }])?;
    let arrives = some_case(&played, |step| {
        Formula::all(step.next.iter().zip(shifted(to)).map(|(slot, wanted)| slot.equals(&wanted)))
    });
    let fails = goes_on.and(&arrives).not().or(&Formula::any(symbolic.faults));
    Ok(Decider::new(numeration, limits).example(0..1, &fails)?.is_none())
}

fn growing(why: Diagnostic, game: &Game, start: &Position, line: &Line) -> Failure {
    let mut help = format!("one such play begins at {}", game.position_text(start));
    for (label, left) in line.beginning.iter().take(SHOWN) {
        help += &format!("\n    `{}` leaves {}", game.label_text(label), game.position_text(left));
    }
    Failure::unsolved(why.help(help + "\n    and so on"))
}

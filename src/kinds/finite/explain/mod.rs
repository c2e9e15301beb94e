//! The summary and the proof for one start with a finite graph.

mod cases;
mod ending;
pub mod large;
mod notation;
mod patterns;
mod plan;

use kernel::kinds::finite::Listing;
use kernel::{Checked, Label, Player, Verdict, Winner};

use crate::document::blocks::{Document, Text, Topic, text};
use crate::english::moves::glossed;
use crate::english::shape::Shape;
use crate::english::words::{agree, counted, emphasis, omitted, player, result, spelled, subject};
pub use notation::Notation;
pub use plan::{REPLAY, SafePositions, referee, replay_limits};

/// The most safe positions that are read for a summary, and the most entries in its line.
const SUMMARY_READ: usize = 5_000;
const SUMMARY_ENTRIES: usize = 24;
/// The same for a proof, and the most cases that are searched for a common rule.
const PROOF_READ: usize = 50_000;
const PROOF_ENTRIES: usize = 150;
const PROOF_CASES: usize = 100_000;
/// Past this many safe positions, a list of the first few tells a reader nothing.
const TOO_MANY_TO_LIST: usize = 2_000;
/// The most positions in a plain list that a reader is expected to go through.
const LONG_LIST: usize = 40;

/// The strategy, where it fits in a line, and what was checked.
pub fn summary(checked: &Checked, listing: &Listing, all_cases: bool) -> Vec<Text> {
    let plan =
        SafePositions::new(checked, listing, if all_cases { usize::MAX } else { SUMMARY_READ });
    let mut lines = Vec::new();
    if plan.is_whole() && plan.count > 0 {
        let most = if all_cases { usize::MAX } else { SUMMARY_ENTRIES };
        let safe = Notation::new(&plan).lines(&plan, most);
        if safe.iter().map(|line| line.positions).sum::<usize>() == plan.count {
            let aim = if plan.wins { "To win" } else { "To avoid losing" };
            let which = agree(plan.count, "this", "one of these");
            let safe = Text::join(safe.into_iter().map(|line| line.text), "; ");
            lines.push(text![aim, ", always leave ", which, ": ", safe, "."]);
        }
    }
    let rows = counted(listing.marks.len(), "position");
    let evidence = match listing.complete {
        true => format!("a table of {rows}"),
        false if plan.wins => format!("a strategy that covers {rows}"),
        false => format!("a strategy for each player, covering {rows}"),
    };
    lines.push(text![scope(checked), format!(" Checked: {evidence}.")]);
    lines
}

pub fn theorem(checked: &Checked, statement: &mut Document, verdict: &mut Option<Text>) {
    let claim = verdict.take();
    let claim = claim.unwrap_or(text!["A player who leaves a safe position does not lose."]);
    statement.sentence(text![claim, " ", scope(checked)]);
}

/// Says that this is no theorem about every start.
pub fn scope(checked: &Checked) -> &'static str {
    match checked.verdict() {
        Some(_) => "Only this start is settled.",
        None => "Only the positions in the certificate are settled.",
    }
}

pub fn argue(
    document: &mut Document,
    shape: &Shape,
    checked: &Checked,
    listing: &Listing,
    all_cases: bool,
) {
    let most = |usual: usize| if all_cases { usize::MAX } else { usual };
    let plan = SafePositions::new(checked, listing, most(PROOF_READ));
    if plan.count == 0 {
        return document.paragraph("No move has to be made: the rules give the result at once.");
    }
    if !plan.is_whole() || plan.count > TOO_MANY_TO_LIST && !all_cases {
        return large::by_strategy(document, shape, checked, &plan, listing.marks.len());
    }
    let notation = Notation::new(&plan);
    let cases = plan.cases(if plan.is_whole() { most(PROOF_CASES) } else { PROOF_ENTRIES });
    let is_short = plan.wins && cases.whole && cases.list.is_empty();
    if let Some(verdict) = checked.verdict().filter(|_| is_short) {
        document.heading("The proof");
        return document.paragraph(text![at_once(shape, &plan, verdict), Topic::Openings]);
    }
    document.heading("The safe positions");
    safe_positions(document, &plan, &notation, most(PROOF_ENTRIES));
    document.paragraph(sides(checked));
    document.heading("The replies");
    cases::Teller { shape, plan: &plan, notation: &notation, cases: &cases, all_cases }
        .tell(document);
    if let Some(verdict) = checked.verdict() {
        document.heading("The opening");
        document.paragraph(text![opening(shape, &plan, &notation, verdict), Topic::Openings]);
    }
    if !plan.wins {
        document.heading("Why nobody wins");
        document.paragraph(
            "A player who keeps leaving safe positions never loses: either the game ends in a \
             result that is no loss for that player, or it goes on for ever, which is a draw.",
        );
    } else if !cases.whole || cases.list.iter().any(|case| case.reply.is_some()) {
        document.heading("Why the game ends");
        document.paragraph(ending::why_it_ends(&plan, &notation, &cases));
    }
}

fn safe_positions(document: &mut Document, plan: &SafePositions, notation: &Notation, most: usize) {
    let these = match plan.count {
        1 => "this position ".to_string(),
        count => format!("these {} positions ", spelled(count)),
    };
    let turn = plan.safe[0].position.turn;
    let one_turn = plan.is_whole() && plan.safe.iter().all(|safe| safe.position.turn == turn);
    let mover = match plan.game.is_partisan() && one_turn {
        true => format!(", with {} to move", player(plan.game, turn)),
        false => String::new(),
    };
    let lines = notation.lines(plan, most);
    let (grid, shared) = (notation.grid(plan), patterns::shared_property(plan, notation));
    let has_pattern = grid.is_some()
        || shared.is_some()
        || lines.iter().any(|line| line.text.to_string().contains('…'));
    if plan.count > LONG_LIST && notation.slots.len() > 1 && !has_pattern {
        document.paragraph(
            "We give no short rule for the safe positions. The proof is a table to look things up \
             in: first the positions, then a reply to every move from them.",
        );
    }
    document.paragraph(text!["Call ", these, emphasis("safe"), mover, ":"]);
    let shown: usize = lines.iter().map(|line| line.positions).sum();
    let mut is_named = notation.slots.len() <= 1;
    if grid.is_none() || lines.len() == 1 && shown == plan.count {
        let pattern = notation.pattern().to_string();
        is_named |= lines.iter().any(|line| line.text.to_string().starts_with(&pattern));
        document.list(lines.into_iter().map(|line| line.text).collect());
        if shown < plan.count {
            document.paragraph(omitted(plan.count - shown, "safe position"));
        }
    }
    if let Some(grid) = grid {
        document.paragraph("Each dot in the table is a safe position.");
        document.blocks.push(grid);
    }
    let mut remarks = shared.unwrap_or_default();
    if !is_named {
        remarks.sentence(text!["We write a position as ", notation.pattern(), "."]);
    }
    remarks.sentence(notation.legend());
    remarks.sentence(notation.long_arrays());
    document.paragraph(remarks);
}

/// Who "we" are.
fn sides(checked: &Checked) -> Text {
    let name = |who| player(checked.game(), who);
    let winner = match checked.winner() {
        Some(Winner::First) => Some(Player::First),
        Some(Winner::Second) => Some(Player::Second),
        Some(Winner::Draw) | None => None,
    };
    let side = match winner {
        None => "We take the side of either player".to_string(),
        Some(who) if checked.game().players.is_none() => format!("We play for {}", name(who)),
        Some(who) => {
            format!("We play for {}, and the opponent is {}", name(who), name(who.other()))
        }
    };
    text![
        side,
        ". Our strategy is to leave a safe position after each of our moves. Other positions may be \
         as good, but the proof does not need them."
    ]
}

/// A win in which the loser never gets to move.
fn at_once(shape: &Shape, plan: &SafePositions, verdict: &Verdict) -> Text {
    let (game, won) = (plan.game, result(plan.game, verdict.winner, false));
    match plan.reply(&verdict.start).filter(|_| verdict.winner == Winner::First) {
        Some((label, _)) => {
            text![opens(shape, &label), format!(". That ends the game, and {won}.")]
        }
        None => text![format!(
            "The game is over before {} can move, and {won}.",
            player(game, Player::First)
        )],
    }
}

fn opens(shape: &Shape, label: &Label) -> Text {
    let first = subject(shape.game, Player::First);
    match shape.by_amount() {
        true => text![format!("{first} takes {}", label.values[0])],
        false => text![first, " plays ", glossed(shape, label)],
    }
}

fn opening(shape: &Shape, plan: &SafePositions, notation: &Notation, verdict: &Verdict) -> Text {
    let game = plan.game;
    let start = notation.position(&verdict.start);
    let second = player(game, Player::Second);
    let first = plan.reply(&verdict.start).map(|(label, left)| {
        let left = format!(", which leaves the safe position {}", notation.position(&left));
        text![opens(shape, &label), left]
    });
    match (verdict.winner, first) {
        (Winner::Second, _) => {
            text![format!("The start, {start}, is safe, so {second} follows the strategy.")]
        }
        (_, None) => text!["The game is over at the start, before any move."],
        (Winner::First, Some(first)) => text![first, ", and then follows the strategy."],
        (Winner::Draw, Some(first)) => text![
            first,
            ", and then follows the strategy. ",
            format!("But the start, {start}, is safe too, so {second} can do the same. "),
            "Each of them has a way not to lose."
        ],
    }
}

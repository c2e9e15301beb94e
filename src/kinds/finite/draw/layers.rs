//! The first rounds of a finite strategy: in each, the opponent's moves with their replies.

use kernel::{Checked, Label, Player, Position, Winner};

use crate::document::blocks::text;
use crate::draw::picture::Picture;
use crate::draw::picture::canvas::{Canvas, LINE, MARGIN, Point, WIDTH, shortened, text_width};
use crate::english::words::{counted, player};
use crate::kinds::finite::explain::{Notation, SafePositions, referee};

/// The most rounds, the most moves in each, and the most characters of a move.
const ROUNDS: usize = 4;
const MOVES: usize = 12;
const LABEL: usize = 32;
const GAP: f64 = 5.0;

struct Exchange {
    theirs: Label,
    /// Our move and what it leaves, unless the game is over.
    ours: Option<(Label, Position)>,
}

pub fn first_moves(checked: &Checked, plan: &SafePositions) -> Option<Picture> {
    let (game, notation) = (checked.game(), Notation::new(plan));
    let written = |position: &Position| match position.values.is_empty() {
        true => "no heaps".to_string(),
        false => shortened(&notation.position(position), 90),
    };
    let mut canvas = Canvas::default();
    canvas.bottom = MARGIN;
    let (mut we, mut they) = ("the strategy".to_string(), "the opponent".to_string());
    let mut next =
        plan.safe.iter().max_by_key(|safe| safe.mark.rank).map(|safe| safe.position.clone());
    if let Some(verdict) = checked.verdict() {
        let side = if verdict.winner == Winner::Second { Player::Second } else { Player::First };
        (we, they) = (player(game, side), player(game, side.other()));
        next = Some(verdict.start.clone());
        if side == Player::First {
            let (opening, left) = plan.reply(&verdict.start)?;
            let heading = format!("The start is {}", written(&verdict.start));
            canvas.paragraph("bold", MARGIN, &heading);
            let lines = [format!("{} opens", shortened(&we, LABEL - 6)), game.label_text(&opening)];
            boxes(&mut canvas, &[lines.map(|line| shortened(&line, LABEL))], true);
            next = Some(left);
        }
    }
    let mut seen = Vec::new();
    while let Some(position) = next.take() {
        let (mut exchanges, more) = round(plan, &position)?;
        if exchanges.is_empty() {
            if canvas.bottom == MARGIN {
                return None;
            }
            canvas.paragraph(
                "bold",
                MARGIN,
                &format!("That leaves {}, and the game is over.", written(&position)),
            );
            break;
        }
        let heading = format!("Round {}, from {}", seen.len() + 1, written(&position));
        let more = (more > 0).then(|| format!(" ({} not shown)", counted(more, "more move")));
        canvas.paragraph("bold", MARGIN, &(heading + &more.unwrap_or_default()));
        seen.push(position);
        // The line that is followed is the longest, and goes last so that its arrow is short.
        let rank = |exchange: &Exchange| {
            let (_, left) = exchange.ours.as_ref().filter(|(_, left)| !seen.contains(left))?;
            Some(plan.mark(left)?.rank)
        };
        let ranked = exchanges.iter().enumerate().filter_map(|(at, it)| Some((rank(it)?, at)));
        if let Some((_, at)) = ranked.max().filter(|_| seen.len() < ROUNDS) {
            exchanges[at..].rotate_left(1);
            next = exchanges.last().and_then(|last| last.ours.clone()).map(|(_, left)| left);
        }
        let lines = |exchange: &Exchange| {
            let ours = exchange.ours.as_ref().map(|(label, _)| game.label_text(label));
            [game.label_text(&exchange.theirs), ours.unwrap_or_else(|| "game over".into())]
                .map(|line| shortened(&line, LABEL))
        };
        boxes(&mut canvas, &Vec::from_iter(exchanges.iter().map(lines)), next.is_some());
    }
    let mut caption = text!["How play begins, with positions given by ", notation.pattern(), "."];
    caption.sentence(notation.legend());
    if !seen.is_empty() {
        caption.sentence(format!(
            "In a round, each box has a move by {they} and, in bold below it, the reply by {we}."
        ));
    }
    if seen.len() > 1 {
        caption.sentence("The next round follows from the outlined box.");
    }
    Some(Picture { title: "The first rounds of the strategy".into(), canvas, caption })
}

/// The first moves from a safe position, and the number of the others.
fn round(plan: &SafePositions, position: &Position) -> Option<(Vec<Exchange>, usize)> {
    let (mut exchanges, mut more) = (Vec::new(), 0);
    let expanded = referee(plan.game).expand(position, |step| match exchanges.len() < MOVES {
        true => exchanges.push(Exchange { theirs: step.label(), ours: plan.reply(step.next) }),
        false => more += 1,
    });
    expanded.ok().map(|_| (exchanges, more))
}

fn boxes(canvas: &mut Canvas, exchanges: &[[String; 2]], goes_on: bool) {
    let widest = exchanges.iter().flatten().map(|line| text_width(line)).fold(0.0, f64::max);
    let room = WIDTH - 2.0 * MARGIN + GAP;
    let columns = ((room / (widest + 12.0 + GAP)) as usize).clamp(1, 6);
    let size = Point(room / columns as f64 - GAP, 2.0 * LINE + 4.0);
    let top = canvas.bottom + 3.0;
    for (index, [theirs, ours]) in exchanges.iter().enumerate() {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let corner = Point(MARGIN + column * (size.0 + GAP), top + row * (size.1 + GAP));
        let is_followed = goes_on && index + 1 == exchanges.len();
        canvas.rect(if is_followed { "ring" } else { "pale" }, corner, size);
        canvas.text("small", corner + Point(size.0 / 2.0, 10.0), theirs);
        canvas.text("small bold", corner + Point(size.0 / 2.0, 10.0 + LINE), ours);
        canvas.bottom = corner.1 + size.1;
        if is_followed {
            let foot = corner + Point(size.0 / 2.0, size.1 + 1.0);
            canvas.arrow([0.0, 3.0, 6.0, 18.0].map(|down| foot + Point(0.0, down)));
            canvas.bottom += 20.0;
        }
    }
}

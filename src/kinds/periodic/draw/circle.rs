//! The circle of residues, with the safe ones marked and the replies as arrows into them.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;
use kernel::kinds::periodic::{Evidence, Facts};
use kernel::{Game, comma_separated};

use crate::document::blocks::{Text, math, text};
use crate::draw::picture::Picture;
use crate::draw::picture::canvas::{
    Canvas, MARGIN, Point, WIDTH, arc, plain, self_loop, shortened, text_width,
};
use crate::kinds::periodic::explain::{CaseAnalysis, Target};

/// Beyond these, the circle cannot be read.
const PERIOD: usize = 26;
const CLASSES: usize = 60;
const ARROWS: usize = 36;
const LETTERS_AT_A_RESIDUE: usize = 3;
/// The most kinds whose conditions are listed below the circle.
const LISTED: usize = 8;
const NODE: f64 = 12.0;

/// From the most to the least that a player gets by leaving a residue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Safety {
    Wins,
    WinsIf,
    Holds,
    HoldsIf,
}

#[derive(Default)]
struct Residue {
    safety: Option<Safety>,
    letters: Vec<String>,
    /// What the replies from here take.
    replies: BTreeSet<usize>,
}

pub fn residues(game: &Game, facts: &Facts) -> Option<Picture> {
    let Evidence::Strategy(strategy) = &facts.evidence else { return None };
    if !(2..=PERIOD).contains(&strategy.period) || strategy.classes.len() > CLASSES {
        return None;
    }
    let plan = CaseAnalysis::new(game, strategy, facts);
    let (residues, definitions) = survey(&plan);
    let arrows: usize = residues.iter().map(|residue| residue.replies.len()).sum();
    let is_crowded = |residue: &Residue| residue.letters.len() > LETTERS_AT_A_RESIDUE;
    // Where every residue is marked, it is the memory that matters, and the circle hides that.
    let is_full = residues.iter().all(|residue| residue.safety.is_some());
    if is_full || !(1..=ARROWS).contains(&arrows) || residues.iter().any(is_crowded) {
        return None;
    }
    let with_amounts = residues.iter().all(|residue| residue.replies.len() <= 2);
    let mut canvas = draw(&residues, with_amounts);
    legend(&mut canvas, &residues);
    let is_listed = plan.kinds.len() > 1 && definitions.len() <= LISTED;
    for definition in definitions.iter().filter(|_| is_listed) {
        canvas.paragraph("", MARGIN, &shortened(definition, 200));
    }
    let has = |goal| plan.kinds.iter().any(|kind| kind.class.goal == goal);
    let safe = match (has(Goal::Win), has(Goal::NotLose)) {
        (true, true) => "safe or holding",
        (false, true) => "holding",
        (_, false) => "safe",
    };
    let mut caption = text![
        "The remainders of ",
        math![plan.pile()],
        format!(" on division by {}, with the {safe} ones marked.", plan.period),
        format!(" Wherever the opponent moves from a {safe} position, an arrow leads back to one"),
        ": that is our reply",
        if with_amounts { ", and the number at its tail is what it takes." } else { "." }
    ];
    if residues.iter().any(|residue| residue.replies.len() > 1) {
        caption.sentence("Where there are several arrows, the proof says which to follow.");
    }
    let mut targets = plan.kinds.iter().flat_map(|kind| kind.general.rows.targets());
    if targets.any(|target| matches!(target, Target::Over(_))) {
        caption.sentence("Moves that end the game are not drawn.");
    }
    if plan.kinds.iter().any(|kind| match kind.sizes {
        Sizes::Only(_) => true,
        Sizes::Residue { residue, from } => {
            from > residue || kind.small.iter().any(|(_, small)| !small.unforeseen.is_empty())
        }
    }) {
        caption.sentence("Small piles may differ; the proof treats them separately.");
    }
    let title =
        format!("The {safe} remainders modulo {}, and the replies that lead to them", plan.period);
    Some(Picture { title, canvas, caption })
}

/// What holds for large piles at each residue, and the definition of each letter.
fn survey(plan: &CaseAnalysis) -> (Vec<Residue>, Vec<String>) {
    let period = plan.period;
    let mut residues = Vec::from_iter((0..period).map(|_| Residue::default()));
    let mut definitions = Vec::new();
    for kind in &plan.kinds {
        let Sizes::Residue { residue, .. } = kind.sizes else { continue };
        let conditions = plan.conditions(kind);
        let safety = match kind.class.goal {
            Goal::Win if conditions.len() == 1 => Safety::Wins,
            Goal::Win => Safety::WinsIf,
            Goal::NotLose if conditions.len() == 1 => Safety::Holds,
            Goal::NotLose => Safety::HoldsIf,
        };
        let here = &mut residues[residue % period];
        here.safety = Some(here.safety.map_or(safety, |other| other.min(safety)));
        here.letters.extend((plan.kinds.len() > 1).then(|| kind.letter.clone()));
        let only = if kind.class.goal == Goal::Win { "" } else { " (holds a draw)" };
        definitions.push(format!(
            "{}{only}: {}",
            kind.letter,
            plain(&Text::join(conditions, ", "))
        ));
        for (exchange, row) in kind.general.rows.iter() {
            let targets = &row.targets;
            if let (Some(theirs), Some(ours)) = (exchange.theirs, exchange.ours)
                && targets.iter().any(|target| matches!(target, Target::Kind(_)))
            {
                residues[back(residue, theirs.step, period)].replies.insert(ours.step);
            }
        }
    }
    (residues, definitions)
}

fn back(residue: usize, step: usize, period: usize) -> usize {
    (residue + period - step % period) % period
}

fn draw(residues: &[Residue], with_amounts: bool) -> Canvas {
    let period = residues.len();
    let radius = (50.0 + 6.0 * period as f64).min(112.0);
    let centre = Point(WIDTH / 2.0, radius + 50.0);
    let outward = |residue: usize| Point::bearing(TAU * residue as f64 / period as f64);
    let at = |residue: usize| centre + outward(residue) * radius;
    let mut canvas = Canvas::default();
    canvas.circle("rule", centre, radius);
    for (from, residue) in residues.iter().enumerate() {
        for to in BTreeSet::from_iter(residue.replies.iter().map(|step| back(from, *step, period)))
        {
            let chord = at(to) - at(from);
            // An arrow bends inwards, clear of the residues between its ends. Of two that join
            // the same residues, one bends further; across the centre, they bend apart.
            let is_answered =
                residues[to].replies.iter().any(|step| back(to, *step, period) == from);
            let is_clockwise = 2 * back(to, from, period) <= period;
            let bend = (46.0 - chord.length() / 6.0).max(14.0);
            let bend = if is_clockwise { -bend - 28.0 * f64::from(is_answered) } else { bend };
            let via = at(from) + chord * 0.5 - chord.unit().normal() * bend;
            canvas.arrow(match from == to {
                true => self_loop(at(from), outward(from) * -1.0, NODE),
                false => arc(at(from), via, at(to), NODE),
            });
        }
    }
    for (index, residue) in residues.iter().enumerate() {
        canvas.circle(residue.safety.map_or("plain", Safety::style), at(index), NODE);
        let is_solid = residue.safety == Some(Safety::Wins);
        canvas.text(if is_solid { "paper bold" } else { "" }, at(index), index);
        let amounts = residue.replies.iter().filter(|_| with_amounts);
        let amounts = amounts.map(|step| if *step == 0 { "0".into() } else { format!("−{step}") });
        let notes = [("bold", residue.letters.join(",")), ("small warm", comma_separated(amounts))];
        let notes = Vec::from_iter(notes.iter().filter(|(_, note)| !note.is_empty()));
        let width = notes.iter().map(|(_, note)| text_width(note)).fold(0.0, f64::max);
        let (Point(dx, dy), height) = (outward(index), 13.0 * notes.len() as f64);
        let middle =
            at(index) + Point(dx * (NODE + 7.0 + width / 2.0), dy * (NODE + 7.0 + height / 2.0));
        for (line, (style, note)) in notes.into_iter().enumerate() {
            canvas.text(style, middle + Point(0.0, 13.0 * line as f64 + 6.5 - height / 2.0), note);
        }
    }
    canvas.bottom = centre.1 + radius + 48.0;
    canvas
}

fn legend(canvas: &mut Canvas, residues: &[Residue]) {
    let meanings = BTreeMap::from([
        (Safety::Wins, "safe: leave it, and win"),
        (Safety::WinsIf, "safe under a further condition"),
        (Safety::Holds, "can be left to hold a draw"),
        (Safety::HoldsIf, "holds a draw under a further condition"),
    ]);
    for (safety, meaning) in meanings {
        if residues.iter().any(|residue| residue.safety == Some(safety)) {
            canvas.circle(safety.style(), Point(MARGIN + 6.0, canvas.bottom + 8.0), 6.0);
            canvas.paragraph("", MARGIN + 18.0, meaning);
            canvas.bottom += 2.0;
        }
    }
    canvas.bottom += 4.0;
}

impl Safety {
    fn style(self) -> &'static str {
        match self {
            Safety::Wins => "solid",
            Safety::WinsIf => "ring",
            Safety::Holds => "round",
            Safety::HoldsIf => "dashed",
        }
    }
}

//! The nim values of single heaps as a plot, with the preperiod and the period marked.

use kernel::kinds::grundy::{Facts, Repeats};

use crate::document::blocks::text;
use crate::draw::picture::Picture;
use crate::draw::picture::canvas::{Canvas, MARGIN, Point, WIDTH, text_width, tick_step};

/// The fewest heaps that are plotted if that many are known, and the most.
const FEWEST: usize = 30;
const MOST: usize = 2400;
const TOP: f64 = 44.0;

pub fn plot(facts: &Facts) -> Picture {
    let wanted =
        facts.repeats.map_or(MOST, |it| (it.preperiod + 3 * it.period).clamp(FEWEST, MOST));
    let values = Vec::from_iter((0..wanted).map_while(|heap| facts.nim_value(&heap.into())));
    let highest = usize::from(values.iter().copied().max().unwrap_or(0)).max(1);
    let left = MARGIN + text_width(&highest.to_string()) + 6.0;
    let right = WIDTH - 2.0 * MARGIN;
    let unit = Point((right - left) / values.len() as f64, (180.0 / highest as f64).min(28.0));
    let floor = TOP + 8.0 + unit.1 * highest as f64;
    let edge = |heap: usize| left + heap as f64 * unit.0;
    let height = |value: usize| floor - value as f64 * unit.1;

    let mut canvas = Canvas::default();
    let mut caption = text![format!("The nim value of each heap from 0 to {}.", values.len() - 1)];
    if let Some(Repeats { preperiod, period, .. }) = facts.repeats {
        let onset = if preperiod == 0 {
            "The".into()
        } else {
            format!("From a heap of {preperiod} on, the")
        };
        caption.sentence(match period {
            1 => format!("{onset} value stays the same for ever."),
            _ => format!("{onset} values repeat every {period} heaps, for ever."),
        });
        if preperiod + period <= values.len() {
            let band = Point(unit.0 * period as f64, floor + 8.0 - TOP);
            mark_period(&mut canvas, Point(edge(preperiod), TOP), band, right, preperiod, period);
            caption.sentence("The first period is shaded.");
        }
    } else {
        caption.sentence("No period was proved.");
    }
    caption
        .sentence("The player to move loses exactly when the values of the heaps have nim-sum 0.");

    let levels = (0..=highest).step_by(tick_step(unit.1, 15.0));
    canvas.lines(
        "rule",
        levels.clone().map(|it| (Point(left, height(it)), Point(right, height(it)))),
    );
    levels.for_each(|value| canvas.text("small soft end", Point(left - 5.0, height(value)), value));
    let step = tick_step(unit.0, text_width(&values.len().to_string()) + 14.0);
    let ticks = (0..values.len()).step_by(step).map(|heap| (heap, edge(heap) + unit.0 / 2.0));
    canvas
        .lines("line", ticks.clone().map(|(_, x)| (Point(x, floor + 8.0), Point(x, floor + 12.0))));
    ticks.for_each(|(heap, x)| canvas.text("small soft", Point(x, floor + 20.0), heap));
    canvas.lines("line", [(Point(left, floor + 8.0), Point(right, floor + 8.0))]);
    let dots = values.iter().enumerate();
    let dots = dots.map(|(heap, value)| Point(edge(heap) + unit.0 / 2.0, height((*value).into())));
    canvas.dots(dots, (unit.0.sqrt() * 2.4).clamp(1.6, 6.0));
    canvas.text("name start", Point(MARGIN, MARGIN + 4.0), "nim value");
    canvas.text("name", Point((left + right) / 2.0, floor + 36.0), "size of the heap");
    canvas.bottom = floor + 42.0;
    Picture { title: "The nim value of each heap".into(), canvas, caption }
}

/// Shades the first period, rules off the later ones, and names the part before them.
fn mark_period(
    canvas: &mut Canvas,
    corner: Point,
    band: Point,
    right: f64,
    preperiod: usize,
    period: usize,
) {
    canvas.rect("pale", corner, band);
    // Rules that are closer than this would hide the dots.
    let count = if band.0 < 12.0 { 2 } else { usize::MAX };
    let edges =
        (0..count).map(|index| corner.0 + index as f64 * band.0).take_while(|x| *x <= right + 0.1);
    canvas.lines("arrow", edges.map(|x| (Point(x, corner.1), Point(x, corner.1 + band.1))));
    let label = format!("period {period}");
    let half = text_width(&label) / 2.0;
    let middle = (corner.0 + band.0 / 2.0).clamp(MARGIN + half, WIDTH - MARGIN - half);
    canvas.text("warm bold", Point(middle, corner.1 - 9.0), label);
    let (label, room) = (format!("preperiod {preperiod}"), middle - half - 3.0 * MARGIN);
    if preperiod > 0 && text_width(&label) + MARGIN < room {
        canvas.text("soft", Point(3.0 * MARGIN + room / 2.0, corner.1 - 9.0), label);
    }
}

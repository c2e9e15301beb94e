//! Pictures of why a theorem is true, as SVG. They show nothing that was not checked.

pub mod canvas;
pub mod cell;
mod grid;
mod strip;

use kernel::{Checked, Diagnostic, Facts, Failure};

use crate::document;
use crate::document::blocks::Text;
use crate::kinds::finite::draw::{layers, listed};
use crate::kinds::finite::explain::SafePositions;
use crate::kinds::grundy::draw::plot;
use crate::kinds::periodic::draw::circle;
use canvas::Canvas;

/// The most safe positions of a finite certificate that are read to choose a view of it.
const SAFE_POSITIONS: usize = 5000;

pub struct Figure {
    /// One `svg` element, without a background, to be put into a page.
    pub svg: String,
    pub caption: Text,
}

pub struct Picture {
    /// A few words for those who cannot see it.
    pub title: String,
    pub canvas: Canvas,
    pub caption: Text,
}

/// At most two figures, the most telling first.
pub fn figures(checked: &Checked) -> Vec<Figure> {
    let figure =
        |Picture { title, canvas, caption }| Figure { svg: canvas.inline(&title), caption };
    pictures(checked).into_iter().take(2).map(figure).collect()
}

/// The first figure as a file, with the game's title and the caption in it.
pub fn file(checked: &Checked) -> Result<String, Failure> {
    let Some(Picture { title, canvas, caption }) = pictures(checked).into_iter().next() else {
        let nothing = Diagnostic::new("there is nothing in this proof to draw");
        return Err(Failure::unsolved(nothing.help("use --emit markdown to read it")));
    };
    Ok(canvas.alone(&title, document::title(checked), &canvas::plain(&caption)))
}

fn pictures(checked: &Checked) -> Vec<Picture> {
    let game = checked.game();
    let candidates = match checked.facts() {
        Facts::Periodic(facts) => vec![circle::residues(game, facts), strip::periodic(game, facts)],
        Facts::Grundy(facts) => vec![Some(plot::plot(facts)), strip::nim_values(facts)],
        Facts::Automatic(facts) => vec![
            strip::automatic(game, facts),
            grid::starts(game, facts),
            grid::pile_and_memory(game, facts),
            crate::kinds::automatic::draw::picture::of_starts(game, facts),
        ],
        Facts::Finite(listing) => {
            let plan = SafePositions::new(checked, listing, SAFE_POSITIONS);
            let view = listed::View::new(checked, &plan);
            let map = view.and_then(|view| strip::listed(&view).or_else(|| grid::listed(&view)));
            vec![map, layers::first_moves(checked, &plan)]
        }
    };
    candidates.into_iter().flatten().collect()
}

//! Pictures of why a theorem is true, as SVG. They show nothing that was not checked.

pub mod canvas;
pub mod cell;
pub mod grid;
pub mod maps;
pub mod strip;

use kernel::{Checked, Diagnostic, Failure};

use crate::document;
use crate::document::blocks::Text;
use crate::kinds::solved;
use canvas::Canvas;

pub struct Picture {
    /// A few words for those who cannot see it.
    pub title: String,
    pub canvas: Canvas,
    pub caption: Text,
}

/// The first picture as a file, with the game's title and the caption in it.
pub fn file(checked: &Checked) -> Result<String, Failure> {
    let Some(Picture { title, canvas, caption }) = solved(checked).pictures().into_iter().next()
    else {
        let nothing = Diagnostic::new("there is nothing in this proof to draw");
        return Err(Failure::unsolved(nothing.help("the Markdown proof has it in words")));
    };
    Ok(canvas.alone(&title, document::title(checked), &canvas::plain(&caption)))
}

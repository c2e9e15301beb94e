//! One web page that needs nothing else: the proof, its pictures, and a board to play on.

pub mod prose;

use kernel::Checked;

use super::blocks::{Block, Document};
use super::proof;
use crate::board;
use crate::document::Background;
use crate::draw::picture::Picture;
use crate::kinds::solved;
use prose::Prose;

const FIGURES: usize = 2;

/// Forbids every request, whatever a game's text holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub fn page(checked: &Checked, background: &Background, all_cases: bool) -> String {
    let document = proof(checked, background, all_cases);
    let mut prose = Prose::default();
    let (statement, argument) = split(&document);
    let (statement, argument) = (prose.blocks(statement), prose.blocks(argument));
    let figure = |Picture { title, canvas, caption }| {
        let svg = canvas.inline(&title);
        format!("<figure>\n{svg}\n<figcaption>{}</figcaption>\n</figure>\n", prose::line(&caption))
    };
    let figures: String =
        solved(checked).pictures().into_iter().take(FIGURES).map(figure).collect();
    let title = prose::line(&document.title);
    let panel = board::panel(checked, &prose.places, all_cases);
    format!(
        r##"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}{board_style}</style>
</head>
<body>
<main class="handout">
<header>
<h1>{title}</h1>
<p class="to-board"><a href="#board">Play the game</a></p>
{statement}{figures}</header>
{panel}<article>
{argument}</article>
</main>
<script type="module">
{script}</script>
</body>
</html>
"##,
        style = include_str!("page.css"),
        board_style = board::STYLE,
        script = board::script(),
    )
}

/// The statement, which runs up to the first heading, and the argument.
fn split(document: &Document) -> (&[Block], &[Block]) {
    let heading = document.blocks.iter().position(|block| matches!(block, Block::Heading(_)));
    document.blocks.split_at(heading.unwrap_or(document.blocks.len()))
}

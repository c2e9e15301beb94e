//! The line of an error, whatever is in it.

use kernel::{Diagnostic, Span};

use super::{draw, fault};

#[test]
fn a_diagnostic_shows_its_line_whatever_the_line_ends() {
    let expected = "\
expected `:`, found `=`
 --> nim.game:3:23
  |
3 | move m k in 1..2 if é = 1: é -= k
  |                       ^
  |
  = write `==` to compare; `=` gives a value, after the `:` of a move";
    for end in ["\n", "\r\n", "\r"] {
        let mut diagnostic =
            fault(&"pile é\n\nmove m\tk in 1..2 if é = 1: é -= k\n".replace('\n', end));
        diagnostic.origin = Some("nim.game".into());
        assert_eq!(draw(&diagnostic), expected);
    }
}

#[test]
fn a_long_line_is_cut_around_its_place() {
    let ones = "1, ".repeat(1000);
    let shown = draw(&fault(&format!("heaps n = {ones}oops, {ones}1")));
    let lines = Vec::from_iter(shown.lines());
    assert!(shown.contains(":1:3011") && lines.iter().all(|line| line.len() < 150), "{shown}");
    assert_eq!(&lines[3][lines[4].find('^').unwrap()..lines[4].len()], "oops");
}

#[test]
fn control_and_bidi_characters_are_replaced_everywhere() {
    let text = "\u{1b}[2J\u{7}\u{9b}\u{202e}\u{2066}\u{2028}";
    let mut diagnostic = Diagnostic::new(text).help(text).at(&text.into(), Span::default());
    diagnostic.origin = Some(text.into());
    assert_eq!(draw(&diagnostic).matches("�[2J�����").count(), 4);
}

#[test]
fn any_place_in_any_text_is_marked_in_a_few_short_lines() {
    let mut random = fastrand::Rng::with_seed(1);
    let signs =
        ["a", " ", "\t", "\n", "\r", "é", "石", "\u{301}", "\u{200d}", "\u{feff}", "\0", "😀"];
    for _ in 0..500 {
        let mut run = || {
            random.choice(signs).unwrap().repeat(random.choice([0, 1, 2, 65, 131, 900]).unwrap())
        };
        let [before, marked, after] = [(); 3].map(|()| run() + &run());
        let span = Span { start: before.len(), end: before.len() + marked.len() };
        let text = [before, marked, after].concat();
        let shown = draw(&Diagnostic::new("here").at(&text.as_str().into(), span));
        assert!(shown.contains('^') && shown.chars().count() < 700, "{text:?} {span:?}\n{shown}");
    }
}

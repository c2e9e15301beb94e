//! Settings, encodings and the slips in strategies.

use kernel::{Diagnostic, Game, Int, Limits, Result};

use super::settings::SettingName;
use super::{Setting, constant, decode};
use crate::diagnostic::{draw, explain};

fn game(text: &str) -> Game {
    set(text, &[]).unwrap()
}

fn fault<T: std::fmt::Debug>(result: Result<T>) -> Diagnostic {
    explain(&result.unwrap_err().into())
}

const GAME: &str = "param K = 2\nparam S = {1}\npile n = K\npile h[1..K]\nmemory last = 0\n";

/// `NAME=TEXT` stands for `--set`, and a bare text for `--n`.
fn set(text: &str, settings: &[&str]) -> Result<Game> {
    let setting = |written: &&str| match written.split_once('=') {
        Some((name, text)) => Setting {
            name: SettingName::Named(name.into()),
            text: text.into(),
            origin: format!("--set {name}"),
        },
        None => {
            Setting { name: SettingName::OnlyPile, text: (*written).into(), origin: "--n".into() }
        }
    };
    super::game(text, &Vec::from_iter(settings.iter().map(setting)), &Limits::default())
}

#[test]
fn a_setting_replaces_the_definition() {
    let cases = [
        (GAME, "S=1,3,4", "param S = {1, 3, 4}"),
        (GAME, "S={1,3}", "param S = {1, 3}"),
        (GAME, "S=1..5", "param S = 1..5"),
        (GAME, "S=1..2,7", "param S = {1..2, 7}"),
        (GAME, "S=K", "param S = {K}"),
        (GAME, "h=1,2", "pile h[1..K] = 1, 2"),
        (GAME, "h=7", "pile h[1..K] = 7"),
        ("pile stones\nmemory m = 0", "10^30+7", "pile stones = 10^30 + 7"),
        ("heaps x = 1, 2", "9", "heaps x = 9"),
        ("heaps x", "x=6,2,1", "heaps x = 6, 2, 1"),
        ("pile n = -1", "3", "pile n = 3"),
    ];
    for (text, setting, line) in cases {
        let read = set(text, &[setting]).unwrap();
        assert!(read.to_string().lines().any(|printed| printed == line), "{read}");
        assert_eq!(game(&read.to_string()).difference(&read), None);
    }
}

#[test]
fn later_declarations_follow_a_set_param() {
    let sizes = set(GAME, &["h=4,5,6", "K=3"]).unwrap().start_sizes().unwrap();
    assert_eq!(sizes, [3, 4, 5, 6].map(Int::from));
    assert_eq!(game(GAME).start_sizes(), None);
}

#[test]
fn a_bad_setting_is_named() {
    let cases: [(&str, &[&str], &str, &str); 13] = [
        (GAME, &["k=1"], "--set k", "can set `K`, `S`, `n`, `h`"),
        (GAME, &["last=1"], "--set last", "is memory"),
        (GAME, &["h=1,2,3"], "--set h", "2 elements, but 3 values"),
        (GAME, &["5"], "--n", "several piles"),
        ("pile h[1..2]", &["5"], "--n", "several piles"),
        ("memory m = 0", &["5"], "--n", "no pile"),
        ("heaps n", &["2,500"], "--n", "expected one number"),
        (GAME, &["n=-1"], "--set n", "below 0"),
        ("pile n", &["1", "n=1"], "--set n", "set twice"),
        (GAME, &["K={1}"], "--set K", "expected a number"),
        (GAME, &["K="], "--set K", "expected a value"),
        (GAME, &["K=1\npile x"], "--set K", "expected nothing more"),
        (GAME, &["S=1,2/0"], "--set S", "divisor must be positive"),
    ];
    for (text, settings, origin, reason) in cases {
        let diagnostic = fault(set(text, settings));
        assert_eq!(diagnostic.origin.as_deref(), Some(origin));
        assert!(draw(&diagnostic).contains(reason), "{}", draw(&diagnostic));
    }
    let expected = "\
a number other than 0 does not begin with 0
 --> --set n:1:3
  |
1 | 2,000
  |   ^^^
  |
  = write `2000`, not `2,000` or `2 000`, and `7`, not `07`";
    assert_eq!(draw(&fault(set(GAME, &["n=2,000"]))), expected);
}

#[test]
fn the_rules_keep_their_own_text_and_errors() {
    assert_eq!(&*set(GAME, &["K=3 # (", "n=1"]).unwrap().source, GAME);
    for (text, message) in [
        ("param K = 1\npile n =", "expected a value, found the end of the line"),
        ("param K = x\npile n", "unknown name `x`"),
        ("param K = 1\npile n = x", "unknown name `x`"),
        ("param K = 1\npile n\npile h[1..K]", "the range 1..0 is empty"),
    ] {
        let diagnostic = fault(set(text, &["K=0", "n=1"]));
        assert_eq!((diagnostic.message.as_str(), diagnostic.origin), (message, None));
        assert_eq!(&*diagnostic.place.unwrap().0, text);
    }
}

#[test]
fn numbers_on_the_command_line() {
    let limits = Limits::default();
    assert_eq!(constant("3*2^30", "--up-to", &limits).unwrap(), Int::from(3_221_225_472_i64));
    let diagnostic = fault(constant("n", "--up-to", &limits));
    assert_eq!(diagnostic.message, "unknown name `n`");
    assert_eq!(diagnostic.origin.as_deref(), Some("--up-to"));
}

#[test]
fn a_game_with_nothing_to_set_says_so() {
    let help = fault(set("memory m = 0", &["k=1"])).help.unwrap();
    assert_eq!(help, "this game has nothing that can be set");
}

#[test]
fn encodings() {
    let text = "game \"Nim ≤ 𝔸\"";
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(decode(bytes.to_vec()).unwrap(), text);
    }
    for cut in [1, 4] {
        let error = fault(decode(little[..little.len() - cut].to_vec()));
        assert_eq!(error.message, "the text is not valid UTF-16LE");
    }
}

#[test]
fn a_byte_that_is_not_utf8_is_shown_unless_the_text_is_too_long() {
    let padded = |length| {
        let mut bytes = b"pile n\n# caf\xE9".to_vec();
        bytes.resize(length, b' ');
        draw(&fault(decode(bytes)))
    };
    assert!(padded(1_000_000).starts_with("the text is not valid UTF-8\n --> input:2:6\n"));
    assert!(!padded(1_000_001).contains("-->"));
}

#[test]
#[cfg(feature = "solver")]
fn a_slip_in_a_strategy_gets_help() {
    let game = game("pile n\nmove take i in 1..2, j in 1..2: n -= i * j\nmove pass: nothing");
    for (text, help) in [
        ("play take 1", "in this order: i, j"),
        ("play pass 1", "write its name alone"),
        ("play grab 1", "the moves of this game are `take`, `pass`"),
        ("safe n > 1", "write `safe if COND`"),
        ("safe if n = 1", "write `==`"),
        ("claim first", "write `claim first wins`"),
        ("claim first wins\nclaim first wins", "keep one"),
        ("pile m", "a line is `claim first wins`"),
    ] {
        let diagnostic = fault(super::Strategy::read(&game, text, &Limits::default()));
        assert!(diagnostic.help.unwrap().contains(help), "{text}");
    }
}

//! Values from the command line.

use super::{fault, game};
use crate::{Game, Int, Limits, Result, Setting, SettingName, constant};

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
    Game::read(text, &Vec::from_iter(settings.iter().map(setting)), &Limits::default())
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
        assert!(diagnostic.to_string().contains(reason), "{diagnostic}");
    }
    let expected = "\
a number other than 0 does not begin with 0
 --> --set n:1:3
  |
1 | 2,000
  |   ^^^
  = write `2000`, not `2,000` or `2 000`, and `7`, not `07`";
    assert_eq!(fault(set(GAME, &["n=2,000"])).to_string(), expected);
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

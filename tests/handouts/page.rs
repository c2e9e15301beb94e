//! The web page: played, read and printed in Chromium.

use serde_json::json;

use super::browser::{Browser, ENTER, TAB};
use super::samples::{KINDS, PLAYERS, TITLE, markup};
use crate::common::prove;

const WON: &str = "The game is over: the strategy has won.";

fn page(arguments: &[&str]) -> String {
    prove(&[arguments, &["--emit", "html"]].concat()).success().to_string()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

/// What the board shows after a move and its reply.
#[derive(Debug, serde::Deserialize)]
struct Round {
    story: String,
    position: String,
    moves: Vec<String>,
    lit: Vec<String>,
    prompt: String,
}

/// Plays from a start with scattered moves, to the end or for a thousand rounds.
fn play(browser: &Browser, start: usize, seed: usize) -> Vec<Round> {
    let rounds = browser.ask(&format!(
        r##"(() => {{
          const text = (it) => [...it.cells ?? [it]].map((cell) => cell.textContent).join("|");
          const one = (selector) => text(all(selector)[0]);
          all("select")[0].selectedIndex = {start};
          all("select")[0].dispatchEvent(new Event("change"));
          for (let rounds = [], seed = {seed} + 1; ; seed = seed * 75 % 65537) {{
            const moves = all("#moves button");
            rounds.push({{story: one("#last"), position: one("#position"), prompt: one("#prompt"),
                         moves: moves.map(text), lit: all(".lit").map(text)}});
            if (moves.length === 0 || rounds.length === 1000) return rounds;
            moves[seed % moves.length].click();
          }}
        }})()"##
    ));
    serde_json::from_value(rounds).unwrap()
}

/// One play from each start on offer.
fn plays(browser: &Browser) -> Vec<Vec<Round>> {
    let starts = browser.ask("all('option').length").as_u64().unwrap();
    assert!(starts > 0);
    (0..starts as usize).map(|start| play(browser, start, start)).collect()
}

#[test]
fn the_default_page_is_under_200_kb_and_refers_to_nothing_outside() {
    let page = page(&[]);
    assert!(page.len() < 200_000, "{} bytes", page.len());
    let page = page.replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
    assert!(!page.contains("://") && !page.contains(" src=") && !page.contains("@import"));
}

#[test]
fn a_game_too_large_for_a_page_offers_smaller_starts_and_says_so() {
    let note = "too large for a page, so here are smaller";
    assert!(!page(&[]).contains(note));
    for game in
        [&["--n", "10^30+7"][..], &["wythoff", "--set", "a=10^9"], &["kayles", "--n", "500"]]
    {
        let page = page(game);
        assert!(page.contains(note) && page.contains("<option"), "{game:?}");
        assert!(!page.contains("(the problem)"), "{game:?}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn chromium_plays_all_2000_stones_by_the_rules_and_lights_each_row() {
    let mut browser = Browser::new();
    browser.open(&page(&[]));
    let rounds = play(&browser, 0, 7);
    assert_eq!(rounds[0].story, "The strategy opens with “take 4”.");
    let (mut stones, mut last) = (1996, 4);
    for pair in rounds.windows(2) {
        let legal = (1..=5).filter(|take| *take != last && *take <= stones);
        assert_eq!(pair[0].moves, Vec::from_iter(legal.map(|take| format!("take {take}"))));
        let told = numbers(&pair[1].story);
        let (theirs, ours) = (told[0], *told.last().unwrap());
        assert!((1..=5).contains(&ours) && ours != theirs, "{:?}", pair[1]);
        let row = format!("|{theirs}|{}|take {ours}|", (stones - theirs) % 13);
        assert!(matches!(&pair[1].lit[..], [lit] if lit.contains(&row)), "{:?}", pair[1]);
        (stones, last) = (stones - theirs - ours, ours);
        assert_eq!(numbers(&pair[1].position), [stones, last]);
    }
    assert_eq!((stones, &*rounds.last().unwrap().prompt), (0, WON));
    assert_eq!(browser.ask("performance.getEntriesByType('resource')"), json!([]));
    assert_eq!(browser.complaints(), json!([]));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_plays_a_whole_game_by_keyboard() {
    let mut browser = Browser::new();
    browser.open(&page(&["--n", "26"]));
    assert!(browser.text("#sides").starts_with("You are the first player"));
    browser.press([TAB, TAB, ENTER]);
    assert!(browser.text("#last").starts_with("You play “take 1”, leaving 25 stones"));
    assert_eq!(browser.ask("all('#stones i').length"), 20);
    browser.press([TAB; 4].into_iter().chain([TAB, ENTER]));
    assert!(browser.text("#position").contains("26 stones"), "the move is taken back");
    for _ in 0..13 {
        if browser.text("#prompt") != WON {
            browser.press([ENTER]);
        }
    }
    assert_eq!(browser.text("#prompt"), WON);
    browser.press([ENTER]);
    assert!(browser.text("#position").contains("26 stones"), "the game starts again");
}

#[test]
#[ignore = "needs chromium"]
fn chromium_loses_from_every_start_of_every_kind_and_keeps_markup_as_text() {
    let mut browser = Browser::new();
    let script = "</script><script>document.body.remove()</script><!--";
    let head = markup().replace(PLAYERS[1], script);
    for kind in KINDS {
        browser.open(kind.prove(&head, &["--emit", "html"]).success());
        assert_eq!(browser.text("h1"), TITLE, "{kind:?}");
        let sides = browser.text("#sides");
        assert!(sides.contains(PLAYERS[0]) && sides.contains(script), "{kind:?}: {sides}");
        assert_eq!(browser.ask("all('b, main > :not(#board) i').length"), 0, "{kind:?}");
        assert_eq!(browser.ask("document.scripts.length"), 2, "{kind:?}");
        assert_ne!(browser.ask("all('figure svg').length"), 0, "{kind:?}");
        for rounds in plays(&browser) {
            assert_eq!(rounds.last().unwrap().prompt, WON, "{kind:?}");
            let mut replies = rounds.iter().filter(|round| round.story.contains("The strategy"));
            assert!(replies.all(|round| !round.lit.is_empty()), "{kind:?}: {rounds:?}");
        }
        assert_eq!(browser.complaints(), json!([]), "{kind:?}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn chromium_is_always_left_a_wythoff_pair_or_a_nim_sum_of_zero() {
    let mut browser = Browser::new();
    browser.open(&page(&["wythoff"]));
    for round in plays(&browser).iter().flatten() {
        let [a, b] = numbers(&round.position)[..] else { panic!("{round:?}") };
        assert_eq!(
            a.min(b),
            (a.abs_diff(b) as f64 * (1.0 + 5f64.sqrt()) / 2.0) as u64,
            "{round:?}"
        );
    }
    browser.open(&page(&["nim"]));
    for round in plays(&browser).iter().flatten() {
        assert_eq!(numbers(&round.position).iter().fold(0, |sum, it| sum ^ it), 0, "{round:?}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn chromium_finds_the_reply_in_the_lit_row_of_a_race_and_cannot_break_a_draw() {
    let mut browser = Browser::new();
    browser.open(&page(&["race-to-37"]));
    for round in plays(&browser).iter().flatten().filter(|round| round.story.contains("answers")) {
        let named: Vec<&str> = round.story.split(['“', '”']).collect();
        let cells: Vec<&str> = round.lit[0].split('|').collect();
        assert_eq!(
            [cells[1], cells[3]].map(numbers),
            [named[1], named[3]].map(numbers),
            "{round:?}"
        );
    }
    let endless = format!("{}/tests/scripts/games/endless-passes.game", env!("CARGO_MANIFEST_DIR"));
    browser.open(&page(&[&endless]));
    assert!(browser.text("#sides").contains("It does not lose"));
    assert!(plays(&browser).iter().flatten().all(|round| !round.prompt.contains("you have won")));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_shows_the_proof_on_a_phone_in_the_dark_in_print_and_without_scripts() {
    let mut browser = Browser::new();
    let phone = json!({"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true});
    browser.emulate("setDeviceMetricsOverride", phone);
    for game in [&["--n", "10^300"][..], &["kayles"], &["wythoff"], &["each-number-once"], &[]] {
        browser.open(&page(game));
        assert_eq!(browser.ask("document.documentElement.scrollWidth"), 360, "{game:?}");
    }
    let brightness = |property| {
        let colour = browser.ask(&format!("getComputedStyle(document.documentElement).{property}"));
        numbers(colour.as_str().unwrap()).iter().sum::<u64>() / 3
    };
    assert!(brightness("backgroundColor") > 200 && brightness("color") < 60);
    let dark = json!([{"name": "prefers-color-scheme", "value": "dark"}]);
    browser.emulate("setEmulatedMedia", json!({"features": dark}));
    assert!(brightness("backgroundColor") < 60 && brightness("color") > 200);
    browser.emulate("setEmulatedMedia", json!({"features": dark, "media": "print"}));
    assert_eq!((brightness("color"), &*browser.text("#board")), (0, ""));

    browser.emulate("setEmulatedMedia", json!({"media": "screen"}));
    browser.emulate("setScriptExecutionDisabled", json!({"value": true}));
    browser.open(&page(&[]));
    assert_eq!(browser.text("#game"), "");
    assert!(browser.text(".theorem").contains("n ≡ 0 or 7 (mod 13)"));
    assert_eq!(browser.texts("article table")[0].lines().count(), 1 + 18);
}

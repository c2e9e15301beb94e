//! The web page: played, read and printed in Chromium.

use serde_json::json;

use super::browser::{Browser, ENTER, TAB};
use super::samples::{KINDS, PLAYERS, TITLE, markup};
use crate::common::{prove, prove_with_input};

const WON: &str = "The game is over: you have won.";
const LOST: &str = "The game is over: the machine has won.";

fn page(arguments: &[&str]) -> String {
    prove(&[arguments, &["--emit", "html"]].concat()).success().to_string()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

/// A page whose machine answers when the test says so, and not after a pause.
struct Board(Browser);

impl std::ops::Deref for Board {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl Board {
    fn of(page: &str) -> Board {
        let mut board = Board(Browser::new());
        board.open(page);
        board
    }

    fn open(&mut self, page: &str) {
        self.0.open(page);
        self.ask("void (window.setTimeout = (answer) => { window.answer = answer; return 1; })");
    }

    fn answer(&self) {
        self.ask("window.answer()");
    }

    fn start(&self, fields: &[&str]) {
        self.ask(&format!("all('#fields input').forEach((it, at) => it.value = {fields:?}[at])"));
        self.ask("all('#setup button')[0].click()");
    }

    fn change_sides(&self) {
        self.ask("all('#side').map((it) => [it.selectedIndex ^= 1, it.dispatchEvent(new Event('change'))])");
    }

    #[track_caller]
    fn play(&self, words: &str) {
        self.ask("all('#moves .more')[0]?.click()");
        self.ask(&format!(
            "all('#moves button').find((it) => it.textContent === {words:?}).click()"
        ));
        self.answer();
    }

    /// The moves on offer.
    fn moves(&self) -> Vec<String> {
        self.ask("all('#moves .more')[0]?.click()");
        self.texts("#moves button")
    }
}

#[test]
fn the_default_page_is_under_200_kb_and_refers_to_nothing_outside() {
    let page = page(&[]);
    assert!(page.len() < 200_000, "{} bytes", page.len());
    let page = page.replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
    assert!(!page.contains("://") && !page.contains(" src=") && !page.contains("@import"));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_wins_the_default_game_and_is_told_of_a_slip() {
    let board = Board::of(&page(&[]));
    assert_eq!(numbers(&board.text("#position")), [21]);
    assert!(board.text("#sides").contains("You can win"));
    // The published strategy leaves 0 or 7 modulo 13, or 3 after taking 3, or 5 after taking 5.
    let is_safe =
        |left: u64, took| [(0, took), (7, took), (3, 3), (5, 5)].contains(&(left % 13, took));
    while board.text("#result").is_empty() {
        let stones = numbers(&board.text("#position"))[0];
        let wins = |words: &&String| is_safe(stones - numbers(words)[0], numbers(words)[0]);
        board.play(board.moves().iter().find(wins).unwrap());
    }
    assert_eq!(board.text("#result"), WON);
    assert!(board.texts("#history li")[0].starts_with("You: take 1 → 20 stones"));

    board.tap("#problem", 1);
    board.play("take 1");
    let slip = "Your move was a slip. Instead, “take 4” would have won, leaving 1996 stones; the last move took 4. \
                That is a safe position: 1996 ≡ 7 (mod 13).";
    assert_eq!(board.text("#remark"), slip);
    assert!(board.text("article .lit").contains("take 4") && board.text("#why").contains("take 4"));
    let [left, took] = numbers(&board.text("#position"))[..] else { panic!() };
    assert!(is_safe(left, took), "the slip is punished");
    board.tap("#undo", 1);
    assert_eq!(
        (numbers(&board.text("#position")), board.texts("#history li").len()),
        (vec![2000], 0)
    );
    assert_eq!(board.ask("performance.getEntriesByType('resource')"), json!([]));
    assert_eq!(board.complaints(), json!([]));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_lights_the_row_of_each_reply_and_gives_its_reason() {
    let board = Board::of(&page(&[]));
    board.start(&["10^30 + 26"]);
    assert!(board.text("#position").contains("1000000000000000000000000000026 stones"));
    board.start(&["3*13"]);
    board.change_sides();
    assert!(board.text("#sides").contains("The machine wins, whatever you do."));
    let mut stones = 39;
    for round in 0.. {
        let moves = board.moves();
        board.play(&moves[round * 3 % moves.len()]);
        let [theirs, ours] = numbers(&board.text("#last"))[..] else { panic!() };
        let row = numbers(&board.text("article .lit"));
        assert!(row.windows(3).any(|it| it == [theirs, (stones - theirs) % 13, ours]), "{row:?}");
        stones -= theirs + ours;
        if !board.text("#result").is_empty() {
            break;
        }
        assert!(board.text("#remark").contains(&format!("{stones} ≡ {} (mod 13)", stones % 13)));
    }
    assert_eq!(board.text("#result"), LOST);
}

#[test]
#[ignore = "needs chromium"]
fn chromium_plays_by_keyboard_and_a_second_tap_or_enter_does_nothing() {
    let board = Board::of(&page(&["--n", "26"]));
    board.change_sides();
    board.tap("#moves button", 2);
    board.answer();
    assert_eq!(board.texts("#history li").len(), 2);
    board.ask("all('#side')[0].focus()");
    board.press([TAB]);
    while board.text("#result").is_empty() {
        assert_eq!(board.ask("document.activeElement.parentElement.id"), "moves");
        board.press([ENTER, ENTER]);
        board.answer();
    }
    board.press([ENTER, ENTER]);
    assert_eq!(board.text("#result"), LOST);
}

#[test]
#[ignore = "needs chromium"]
fn chromium_moves_on_the_drawn_piles_or_by_a_number() {
    let mut board = Board::of(&page(&["wythoff"]));
    board.start(&["7", "12"]);
    assert_eq!(board.texts(".pile b"), ["a = 7", "b = 12"]);
    board.tap(".pile:first-child span:first-child i:nth-child(5)", 1);
    assert_eq!(board.texts("#moves button"), ["take 3 from a", "take 3 from a and 3 from b"]);
    board.ask("all('#restart')[0].click()");
    board.tap(".pile:last-child input", 1);
    board.press(['8', ENTER]);
    assert!(board.text("#remark").ends_with("That is a safe position: 4 = ⌊φ·3⌋."));
    board.answer();
    board.start(&["10^20", "7"]);
    board.tap(".pile:first-child input", 1);
    board.press("99999999999999999996".chars().chain([ENTER]));
    assert_eq!(board.text("#position"), "Now: a = 4; b = 7");

    board.open(&page(&["kayles"]));
    board.tap(".pile input", 1);
    board.press(['9', ENTER]);
    assert_eq!(board.texts("#moves button").len(), 2, "Enter does not choose between two moves");
    board.start(&["11"]);
    board.tap(".stones span:nth-child(2) i", 1);
    assert_eq!(board.texts("#moves button")[0], "take 1 from the heap of 11, leaving 5 and 5");
    board.tap("#moves button", 1);
    assert!(
        board.text("#remark").contains("the nim values are 4 and 4, and the nim-sum of 4, 4 is 0")
    );
    for (typed, trouble) in
        [("4, x", "“x” is not a whole number."), ("-1", "A size cannot be below 0.")]
    {
        board.start(&[typed]);
        assert_eq!(board.text("#trouble"), trouble);
    }
    assert_eq!(board.complaints(), json!([]));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_takes_another_value_of_a_free_param_and_names_a_draw() {
    let rules = "param K = 3\npile n = 9\nassume K >= 1\nmove take k in 1..K: n -= k";
    let mut board =
        Board::of(prove_with_input(&["-", "--for-all=K", "--emit=html"], rules).success());
    board.start(&["99", "1042"]);
    board.tap("#hint", 1);
    assert!(board.text("#remark").starts_with("Play “take 42”, leaving 1000 stones."));
    board.start(&["0", "5"]);
    assert_eq!(board.text("#trouble"), "The rules assume K >= 1.");

    board.open(&page(&["waiting", "--n", "6"]));
    assert!(board.text("#sides").contains("With best play this start is a draw."));
    board.play("wait");
    assert!(board.text("#result").starts_with("It is a draw: this position has come round again"));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_says_when_a_line_is_mirrored_and_keeps_its_game_past_a_refusal() {
    let mut board = Board::of(&page(&[&crate::common::game_path("oooooob")]));
    let quoted = |board: &Board, start| {
        board.start(start);
        board.tap("#hint", 1);
        board.text("#why").contains("the piles in another order")
    };
    assert_ne!(quoted(&board, &["4, 7"]), quoted(&board, &["7, 4"]));

    let rules = "pile n = 60\nmove sub d in divisors(n) if d < n: n -= d";
    board.open(prove_with_input(&["-", "--emit=html"], rules).success());
    let before = board.text("#status");
    board.start(&["10^30 + 57"]);
    assert!(board.text("#trouble").starts_with("That is too large for this page."));
    assert_eq!(board.text("#status"), before);
    board.play("take 1");
    assert!(board.text("#last").starts_with("You played “take 1”."));
}

#[test]
#[ignore = "needs chromium"]
fn chromium_loses_to_every_kind_and_keeps_markup_as_text() {
    let mut board = Board(Browser::new());
    let script = "</script><script>document.body.remove()</script><!--";
    let head = markup().replace(PLAYERS[1], script);
    for kind in KINDS {
        board.open(kind.prove(&head, &["--emit", "html"]).success());
        assert_eq!(board.text("h1"), TITLE, "{kind:?}");
        let sides = board.text("#sides");
        assert!(sides.contains(PLAYERS[0]) && sides.contains(script), "{kind:?}: {sides}");
        assert_eq!(board.ask("all('b:not(.pile b), i:not(.stones i)').length"), 0, "{kind:?}");
        assert_eq!(board.ask("document.scripts.length"), 2, "{kind:?}");
        assert_ne!(board.ask("all('figure svg').length"), 0, "{kind:?}");
        board.change_sides();
        while board.text("#result").is_empty() {
            board.play(&board.moves()[0]);
            assert_ne!(board.ask("all('article .lit').length"), 0, "{kind:?}");
        }
        assert_eq!(board.text("#result"), LOST, "{kind:?}");
        assert_eq!(board.complaints(), json!([]), "{kind:?}");
    }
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
    assert_eq!(browser.text("header a[href=\"#board\"]"), "Play the game");
    let height = "(it) => (range.selectNodeContents(it), range.getBoundingClientRect().height)";
    let heights =
        format!("all('td').filter((it) => /^take.[1-5]$/.test(it.innerText)).map({height})");
    assert_eq!(browser.ask(&format!("(range = new Range(), new Set({heights}).size)")), 1);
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

//! Files as people save them give the same result as the clean file.

use crate::common::{Scratch, certificate, check_with_both, prove, prove_check};
use serde_json::{Value, json};

const GAME: &str = "\
game \"No repeats\"
param K = 5
pile n = 2 * 1000
memory last in 0..K = 0
move take k in 1..K if k != last and k <= n and n - k >= 0: n -= k, last = k
stuck: previous wins
";

const STRATEGY: &str = "\
claim first wins
safe if n % 13 <= 0 or n % 13 - 7 == 0
safe if n % 13 == 3 and 2 * last == 6
safe if n % 13 == 5 and last >= 5 and n != 0
play take 3 if n % 13 == 6 and last != 3
";

/// The same text in other encodings, and with other line endings and white space.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut forms = Vec::from_iter(
        [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| marked.encode_utf16().flat_map(bytes).collect()),
    );
    let plain = [
        marked,
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n\t"),
        text.trim_end().to_string(),
    ];
    forms.extend(plain.map(String::into_bytes));
    forms
}

/// Those, and the spellings that the rules language takes besides.
fn typed(text: &str) -> Vec<Vec<u8>> {
    let keywords =
        "game param pile memory move stuck previous wins claim first safe play if and or in";
    let shout = |word: &str| match keywords
        .split(' ')
        .any(|it| it == word.trim_end_matches([' ', '\n', ':']))
    {
        true => word.to_uppercase(),
        false => word.to_string(),
    };
    let spellings = [
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        text.replace('\n', " # “why” ≠ how\n"),
        text.split_inclusive([' ', '\n']).map(shout).collect(),
        text.replace(" \"", " “").replace('"', "”"),
        text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠").replace('-', "−"),
        text.replace('*', "×"),
        text.replace('*', "·"),
    ];
    [saved(text), spellings.map(String::into_bytes).to_vec()].concat()
}

/// A certificate of each kind, as text.
fn certificates() -> Vec<String> {
    let table = json!({"periodic-table":
        {"threshold": 0, "period": 2, "columns": [{"lost": ["8000000000000000"]}]}});
    let table = format!("{:#}\n", certificate("pile n = 9\nmove take: n -= 1", &table));
    let gallery =
        ["unequal-moves", "one-pass", "nim", "primes-and-squares", "kayles"].map(|name| {
            let path = format!("{}/proofs/{name}/certificate.json", env!("CARGO_MANIFEST_DIR"));
            std::fs::read_to_string(path).unwrap()
        });
    gallery.into_iter().chain([table]).collect()
}

/// JSON with the keys of every object in falling order, and space around every sign.
fn reordered(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(
                fields.iter().map(|(key, it)| format!("{key:?} : {}", reordered(it))),
            );
            fields.sort_by(|a, b| b.cmp(a));
            format!("{{\n\t{}\n}}", fields.join("\n\t, "))
        }
        Value::Array(items) => {
            format!("[ {} ]", Vec::from_iter(items.iter().map(reordered)).join(" , "))
        }
        other => other.to_string(),
    }
}

#[test]
fn a_game_gives_the_same_certificate_and_is_the_same_game() {
    let scratch = Scratch::new();
    let solve = |game: &str| prove(&[game, "--emit", "certificate"]).success().to_string();
    let clean = solve(&scratch.file("clean.game", GAME));
    for form in typed(GAME) {
        let game = scratch.file("typed.game", &form);
        assert_eq!(solve(&game), clean, "{}", String::from_utf8_lossy(&form));
        check_with_both(&clean, &["--game", &game]).success();
    }
}

#[test]
fn a_strategy_gives_the_same_proof_and_the_same_line_numbers() {
    let scratch = Scratch::new();
    let follow = |text: &[u8], format| {
        prove(&["check", &scratch.file("a.strategy", text), "--emit", format])
    };
    let clean = follow(STRATEGY.as_bytes(), "certificate");
    for form in typed(STRATEGY) {
        let run = follow(&form, "certificate");
        assert_eq!(run.success(), clean.success(), "{}", String::from_utf8_lossy(&form));
    }
    // A readable proof quotes the author's lines.
    let quoted = follow(STRATEGY.as_bytes(), "markdown");
    for ending in ["\r\n", "\r"] {
        let run = follow(STRATEGY.replace('\n', ending).as_bytes(), "markdown");
        assert_eq!(run.success(), quoted.success());
        let idle = format!("{STRATEGY}safe if last == 9\n").replace('\n', ending);
        let run = follow(idle.as_bytes(), "text");
        assert!(run.success().contains("Line 6 never applies: safe if last == 9\n"), "{run}");
    }
}

#[test]
fn a_certificate_of_any_kind_gives_the_same_claims() {
    for text in certificates() {
        let clean = check_with_both(&text, &[]);
        let value: Value = serde_json::from_str(&text).unwrap();
        let escaped = text.replace("take", "t\\u0061ke").replace("\"version", "\"\\u0076ersion");
        let layouts = [value.to_string(), format!("{value:#}"), reordered(&value), escaped];
        for form in saved(&text).into_iter().chain(layouts.map(String::into_bytes)) {
            assert_eq!(check_with_both(form, &[]).success(), clean.success());
        }
    }
}

#[test]
fn the_named_game_is_compared_by_meaning() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof.json");
    prove(&[&scratch.file("clean.game", GAME), "-o", &proof]).success();
    let against = |rules: &str| prove_check(&[&proof, "--game", &scratch.file("a.game", rules)]);
    let rewritten = "# From memory.\nparam K=2+3\n\npile n=2000\nmemory last in 0 .. 5=0\n\
                     move take k in 1..K if (k!=last) and k<=n and (n-k)>=0:\n  n-=k,\n  last=k";
    against(rewritten).success();
    for (from, to) in [("2+3", "2+2"), ("2000", "2001"), ("k!=last", "k>last")] {
        against(&rewritten.replace(from, to)).fails(1, "is for another game");
    }
}

#[test]
fn any_other_slip_is_shown_with_what_to_write() {
    let scratch = Scratch::new();
    for (slip, column, help) in [
        ("n = 1", 11, "`==`"),
        ("n > 1 && n < 5", 15, "`and`"),
        ("n in 1...5", 15, "two dots"),
        ("n == 2,000", 16, "`2000`"),
        ("n == 2K", 14, "`2 * K`"),
        ("lats == 1", 9, "`last`"),
    ] {
        let game = scratch.file("a.game", format!("{GAME}assume  {slip}\n").replace('\n', "\r\n"));
        prove(&[&game]).fails(2, &format!("a.game:7:{column}\n")).fails(2, help);
        let strategy = scratch.file("a.strategy", format!("\u{feff}safe if {slip}"));
        prove(&["check", &strategy]).fails(2, &format!("a.strategy:1:{column}\n")).fails(2, help);
    }
}

//! The size of a file, and the nesting and number of its values.

use std::fs::File;

use serde_json::json;

use super::{PROVE, PROVE_CHECK, TAKE_ONE, check, every_kind, within};
use crate::common::{Scratch, certificate, check_with_both, prove, prove_with_input};

const MEMORY: &str = "--max-memory raises it";
const STRATEGY: &str = "claim first wins\nsafe if n % 2 == 0";

fn padded(text: &str, bytes: usize) -> String {
    text.to_string() + &" ".repeat(bytes - text.len())
}

#[test]
fn a_game_or_a_strategy_has_a_million_bytes_and_its_file_four_million() {
    let scratch = Scratch::new();
    let game = scratch.file("clean.game", TAKE_ONE);
    let as_game = |text: &[u8]| prove(&[&scratch.file("a.game", text)]);
    let as_strategy =
        |text: &[u8]| prove(&["check", &scratch.file("a.strategy", text), "--game", &game]);
    for (read, text) in [(&as_game as &dyn Fn(&[u8]) -> _, TAKE_ONE), (&as_strategy, STRATEGY)] {
        let longest = padded(text, 1_000_000);
        let wide = format!("\u{feff}{longest}");
        read(&Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes))).success();
        for bytes in [1_000_001, 4_000_000] {
            read(padded(text, bytes).as_bytes()).fails(3, "longer than 1000000 bytes");
        }
        read(padded(text, 4_000_001).as_bytes()).fails(2, "over 4000000 bytes");
    }
}

#[test]
fn the_rules_in_a_certificate_have_the_same_bounds() {
    let [(rules, proof), ..] = every_kind();
    let of_length = |bytes| check(&padded(rules, bytes), &proof, &[]);
    of_length(1_000_000).success();
    of_length(1_000_001).fails(3, "longer than 1000000 bytes");
    of_length(4_000_000).fails(3, "longer than 1000000 bytes");
    of_length(4_000_001).fails(2, "over 4000000 bytes");
}

#[test]
fn each_break_between_the_lines_of_rules_counts_as_a_byte() {
    let [(_, proof), ..] = every_kind();
    let read = |last: usize| {
        let file = certificate("#\n#\n#\nLAST", &proof).to_string();
        laststone::Certificate::from_json(&file.replace("LAST", &" ".repeat(last))).map(drop)
    };
    read(4_000_000 - 6).unwrap();
    let error = read(4_000_000 - 5).unwrap_err().to_string();
    assert!(error.contains("over 4000000 bytes"), "{error}");
}

#[test]
fn a_certificate_has_a_quarter_of_the_memory_in_a_file_or_a_pipe() {
    for (rules, proof) in every_kind() {
        let text = |bytes| padded(&certificate(rules, &proof).to_string(), bytes);
        let piped = |text| prove_with_input(&["check", "-", "--max-memory", "1"], text);
        check_with_both(text(250_000), &["--max-memory", "1"]).success();
        check_with_both(text(250_001), &["--max-memory", "1"]).fails(3, MEMORY);
        piped(text(250_000)).success();
        piped(text(250_001)).fails(3, MEMORY);
    }
}

#[test]
fn a_file_past_the_default_is_not_read() {
    let scratch = Scratch::new();
    let file = scratch.path("huge.json");
    File::create(&file).unwrap().set_len(500_000_001).unwrap();
    within(100, &[PROVE_CHECK, &file]).fails(3, "2000 megabytes");
    within(100, &[PROVE, "check", &file]).fails(3, "2000 megabytes");
}

#[test]
fn a_large_file_is_held_only_once() {
    let scratch = Scratch::new();
    let file = scratch.file("large.json", b"{}\xff");
    File::options().write(true).open(&file).unwrap().set_len(60_000_000).unwrap();
    within(100, &[PROVE_CHECK, &file]).fails(2, "not valid UTF-8 after 2 bytes");
}

#[test]
fn each_value_counts_as_64_bytes() {
    let [_, (rules, proof), ..] = every_kind();
    let with_values = |count: usize| {
        let mut file = certificate(rules, &proof);
        // The file has 13 values inside it, and these blank lines.
        file["rules"].as_array_mut().unwrap().extend(vec![json!(""); count - 13]);
        check_with_both(file.to_string(), &["--max-memory", "1"])
    };
    with_values(1_000_000 / 64).success();
    with_values(1_000_000 / 64 + 1).fails(3, MEMORY);
}

#[test]
fn nesting_that_the_format_lacks_is_malformed_in_every_kind() {
    for (rules, proof) in every_kind() {
        let text = certificate(rules, &proof).to_string();
        let (head, tail) = text.split_at(text.find('[').unwrap());
        for (open, close) in [("[", "]"), ("{\"a\":", "}")] {
            let nested = |depth| {
                let (open, close) = (open.repeat(depth), close.repeat(depth));
                format!("{head}{open}[]{close},\"b\":{tail}")
            };
            check_with_both(nested(20_000), &[]).fails(2, "this is not a certificate");
            check_with_both(nested(20_000), &["--max-memory", "1"]).fails(3, MEMORY);
        }
    }
}

//! The files of earlier releases still open, and mean the same. Nothing here writes to `tests/frozen`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::{check_with_both, prove};

/// The files with this extension in each folder under `parent`, in order.
pub fn files(parent: &str, extension: &str) -> Vec<PathBuf> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join(parent));
    let files = folders.filter(|path| path.is_dir()).flat_map(|folder| list(&folder));
    let mut found: Vec<_> = files.filter(|it| it.extension() == Some(extension.as_ref())).collect();
    found.sort();
    assert!(!found.is_empty(), "{parent} has no .{extension} files");
    found
}

fn frozen(path: &str) -> String {
    format!("{}/tests/frozen/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn first_release(name: &str) -> String {
    frozen(&format!("0.1/{name}"))
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_certificate_is_accepted_with_its_answer() {
    for path in files("tests/frozen", "json") {
        let answers = rows(&fs::read_to_string(path.with_file_name("certificates.jsonl")).unwrap());
        let answer = answers.iter().find(|row| path.ends_with(row["file"].as_str().unwrap()));
        let answer = answer.unwrap_or_else(|| panic!("{path:?} has no answer"));
        check_with_both(fs::read(&path).unwrap(), &[]).success();
        let run = prove(&["check", path.to_str().unwrap(), "--emit", "json"]);
        let verdict = run.json();
        for field in ["winner", "scope", "period", "preperiod", "lead", "totals"] {
            assert_eq!(verdict[field], answer[field], "{field}: {run}");
        }
        match answer["openings"].as_array().filter(|openings| !openings.is_empty()) {
            Some(openings) => assert!(openings.contains(&verdict["opening"]), "{run}"),
            None => assert!(verdict["opening"].is_null(), "{run}"),
        }
        prove(&["check", path.to_str().unwrap(), "--emit", "markdown"]).success();
    }
}

#[test]
fn a_certificate_still_belongs_to_its_game() {
    for (certificate, game) in [("periodic.json", "no-repeats.game"), ("finite.json", "heaps.game")]
    {
        let certificate = fs::read(first_release(certificate)).unwrap();
        check_with_both(certificate, &["--game", &first_release(game)]).success();
    }
}

#[test]
fn the_games_mean_the_same() {
    for (name, starts) in
        [("0.1/piles", "n=1..24"), ("0.1/heaps", "n=1..12"), ("0.2/factors", "n=1..60")]
    {
        let game = frozen(&format!("{name}.game"));
        let table =
            ["table", &game, "--set", "n=1", "--over", starts, "--length", "--format", "jsonl"];
        let found = rows(prove(&table).success());
        let answers = rows(&fs::read_to_string(frozen(&format!("{name}.jsonl"))).unwrap());
        assert_eq!(found.len(), answers.len(), "{name}");
        for (mut row, answer) in found.into_iter().zip(answers) {
            row["openings"].as_array_mut().unwrap().sort_by(|a, b| a.as_str().cmp(&b.as_str()));
            for (field, value) in answer.as_object().unwrap() {
                assert_eq!(&row[field], value, "{field} in {name}: {answer}");
            }
        }
    }
}

#[test]
fn scores_mean_the_same() {
    let run = prove(&["table", &frozen("0.2/scores.game"), "--over=n=0..20", "--format=jsonl"]);
    assert_eq!(rows(run.success()), rows(&fs::read_to_string(frozen("0.2/scores.jsonl")).unwrap()));
}

#[test]
fn the_strategy_holds() {
    let (strategy, game) = (first_release("no-repeats.strategy"), first_release("no-repeats.game"));
    let verdict = prove(&["check", &strategy, "--game", &game, "--emit", "json"]).json();
    assert_eq!([&verdict["winner"], &verdict["opening"]], ["first", "take 4"]);
}

#[test]
fn a_param_without_a_value_and_a_stated_nim_value_mean_the_same() {
    let (game, strategy) = (frozen("0.2/every-limit.game"), frozen("0.2/every-limit.strategy"));
    let verdict = prove(&[&game, "--emit", "json"]).json();
    assert_eq!([&verdict["scope"], &verdict["for_all"][0]], ["all", "K"]);
    // With K = 3 the heaps have the values 1 and 3.
    let verdict =
        prove(&["check", &strategy, "--game", &game, "--set=K=3", "--set=n=5,7", "--emit=json"])
            .json();
    assert_eq!([&verdict["winner"], &verdict["scope"]], ["first", "all"]);
}

//! The gallery in `proofs/` is what the program writes today, and every certificate in it holds.
#![cfg(feature = "solver")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{prove, prove_check};

fn gallery() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")
}

fn games() -> Vec<String> {
    let entries = fs::read_dir(gallery()).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    let mut names: Vec<_> = folders.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    assert!(names.iter().any(|name| name == "no-repeats"), "the gallery was not found");
    names
}

fn assert_current(rules: &str, format: &str, file: &str) {
    let run = prove(&[rules, "--emit", format]);
    if std::env::var("UPDATE_GALLERY").is_ok_and(|value| value == "1") {
        fs::write(file, run.success()).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap_or_default();
    assert_eq!(stored, run.success(), "{file} is stale; UPDATE_GALLERY=1 rewrites it");
}

#[test]
fn every_proof_is_current_and_every_certificate_holds() {
    for game in games() {
        let path = |file: &str| gallery().join(&game).join(file).to_str().unwrap().to_string();
        let (rules, certificate) = (path("rules.game"), path("certificate.json"));
        assert_current(&rules, "certificate", &certificate);
        assert_current(&rules, "markdown", &path("proof.md"));
        let checked = prove_check(&[&certificate, "--game", &rules]);
        assert!(checked.success().starts_with("Accepted"), "{checked}");
        let retold = prove(&["check", &certificate, "--emit", "markdown"]);
        assert_eq!(retold.success(), fs::read_to_string(path("proof.md")).unwrap(), "{game}");
    }
}

/// `tests/scripts` has the assistants check what the program writes for this game.
#[test]
fn the_default_games_scripts_are_current() {
    let path = |file: &str| gallery().join("no-repeats").join(file).to_str().unwrap().to_string();
    assert_current(&path("rules.game"), "lean", &path("proof.lean"));
    assert_current(&path("rules.game"), "coq", &path("proof.v"));
}

#[test]
fn the_index_links_every_proof() {
    let index = fs::read_to_string(gallery().join("README.md")).unwrap();
    for game in games() {
        assert!(index.contains(&format!("({game}/proof.md)")), "the index lacks {game}");
    }
}

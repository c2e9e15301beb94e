//! Bash reads the script, and is asked what it would offer.

use super::shell::bash;
use crate::common::{Scratch, prove};

/// What the function that is registered for the first word offers for the last one.
fn offers(folder: &Scratch, line: &str) -> Vec<String> {
    let words = Vec::from_iter(line.split(' ').map(|word| format!("'{word}'"))).join(" ");
    let script = format!(
        r#"COMP_WORDS=({words})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)) program=${{COMP_WORDS[0]}}
        source <(PATH=$PATH:$PWD "$program" completions bash)
        [[ $(complete -p "$program") =~ -F\ ([^ ]+) ]] || exit 9
        "${{BASH_REMATCH[1]}}" "$program" "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
        printf '%s\n' "${{COMPREPLY[@]}}" | LC_ALL=C sort"#
    );
    bash(folder, &script).success().split_whitespace().map(str::to_string).collect()
}

#[test]
fn bash_completes_commands_flags_formats_games_and_files() {
    let folder = Scratch::new();
    for file in ["wy.game", "lasting.json"] {
        folder.file(file, "");
    }
    for (line, expected) in [
        ("prove ch", "check"),
        ("prove --em", "--emit"),
        ("prove --emit l", "latex lean"),
        ("prove check my.json --emit ma", "markdown"),
        ("prove --method a", "argument auto automatic"),
        ("prove table --format j", "jsonl"),
        ("prove play --as ", "first second"),
        ("prove completions z", "zsh"),
        ("prove examples one-", "one-or-four one-pass"),
        ("prove examples wy", "wythoff"),
        ("prove wy", "wy.game wythoff"),
        ("prove --n 5 wy", "wy.game wythoff"),
        ("prove play wy", "wy.game wythoff"),
        ("prove table wy", "wy.game wythoff"),
        ("prove check las", "lasting.json"),
        ("prove check my.json --game wy", "wy.game wythoff"),
    ] {
        assert_eq!(offers(&folder, line).join(" "), expected, "{line}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_under_another_name_is_completed_by_that_name() {
    let folder = Scratch::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_prove"), folder.path("laststone")).unwrap();
    assert_eq!(offers(&folder, "laststone table --format c"), ["csv"]);
}

/// The mending goes by the generated text, which a later `clap_complete` may change.
#[test]
fn the_scripts_for_zsh_and_fish_are_mended() {
    for (shell, mended) in [
        ("zsh", "words[2]=(game $words[2])"),
        ("zsh", "{_files; compadd at-most-half "),
        ("fish", "' -l emit "),
    ] {
        assert!(prove(&["completions", shell]).success().contains(mended), "{mended}");
    }
}

#[test]
fn every_shell_has_a_script_and_no_other_word_does() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(prove(&["completions", shell]).success().contains("max-positions"), "{shell}");
    }
    prove(&["completions", "csh"]).fails(2, "possible values: bash,");
    prove(&["completions"]).fails(2, "<SHELL>");
}

//! LaTeX, compiled by each of the three real engines and read back from the PDF.

use super::samples::{KINDS, Kind, PLAYERS, TITLE, markup};
use crate::common::{Scratch, prove, prove_with_input, run};

const ENGINES: [&str; 3] = ["pdflatex", "xelatex", "lualatex"];
const LATEX: [&str; 2] = ["--emit", "latex"];
const BODY: [&str; 3] = ["--emit", "latex", "--body-only"];

/// The text of the PDF, with a form feed after each page. The log must have no complaint.
#[track_caller]
fn typeset(engine: &str, source: &str) -> String {
    let scratch = Scratch::new();
    let (file, folder) = (scratch.file("proof.tex", source), scratch.path(""));
    let arguments =
        ["-interaction=batchmode", "-halt-on-error", &format!("-output-directory={folder}"), &file];
    let compiled = run(engine, &arguments, &[]);
    let log = std::fs::read(scratch.path("proof.log")).unwrap();
    let log = String::from_utf8_lossy(&log);
    assert_eq!(compiled.code, 0, "{log}");
    for complaint in ["Overfull", "Missing character", "Font Warning", "inside a group"] {
        assert!(!log.contains(complaint), "{complaint}:\n{log}");
    }
    run("pdftotext", &["-raw", &scratch.path("proof.pdf"), "-"], &[]).success().to_string()
}

/// The narrowest standard page, with the packages that the first body asks for.
fn handout(bodies: &[String]) -> String {
    let comment = bodies[0].lines().map_while(|line| line.strip_prefix('%'));
    let packages: String = comment.filter(|line| line.contains("\\usepackage")).collect();
    let bodies = bodies.concat();
    format!(
        "\\documentclass[11pt]{{article}}{packages}\\begin{{document}}\n{bodies}\\end{{document}}"
    )
}

fn latex_of(rules: &str, options: &[&str]) -> String {
    prove_with_input(&[&["-"], options].concat(), rules).success().to_string()
}

/// How often the words occur, wherever the lines break.
fn count(text: &str, words: &str) -> usize {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    squeezed(text).matches(&squeezed(words)).count()
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_set_every_kind_and_markup_stays_text() {
    for (kind, engine) in KINDS.into_iter().flat_map(|kind| ENGINES.map(|it| (kind, it))) {
        let text = typeset(engine, kind.prove(&markup(), &LATEX).success()).replace('’', "'");
        assert_eq!(count(&text, "Theorem."), 1, "{kind:?}: {text}");
        // Once above the proof, and once in the formal rules.
        assert_eq!(count(&text, TITLE), 2, "{kind:?}: {text}");
        for player in PLAYERS {
            assert!(count(&text, player) >= 2, "{kind:?}: {text}");
        }
    }
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_repeat_the_header_of_a_long_table_on_each_page() {
    let run = prove(&["--take", "1..120", "--emit", "latex", "--all-cases"]);
    let source = run.success();
    let header = source.split("\\toprule\n").nth(1).unwrap().split(" \\\\").next().unwrap();
    for engine in ENGINES {
        let text = typeset(engine, source);
        let pages =
            text.split('\u{c}').filter(|page| page.starts_with(&header.replace(" & ", " ")));
        assert!(pages.count() >= 2, "{header}: {text}");
    }
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_set_several_bodies_in_one_handout() {
    let body =
        |kind: Kind| kind.prove(&format!("game \"Игра {kind:?}\"\n"), &BODY).success().into();
    for engine in ENGINES {
        let text = typeset(engine, &handout(&KINDS.map(body)));
        assert_eq!(count(&text, "Theorem."), KINDS.len(), "{text}");
        assert_eq!(count(&text, "Игра Grundy"), 2, "{text}");
    }
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_lose_no_character() {
    let title = "Misère Erdős Łódź Щёлк φ ≤ ⊕ 石 🎲 Ĳ™";
    let head = format!("game \"{title}\"\nplayers \"Nguyễn Hưởng\", \"Їжак Νίκος\"\n");
    for engine in ENGINES {
        let text = typeset(engine, Kind::Periodic.prove(&head, &LATEX).success());
        for words in ["Misère Erdős Łódź Щёлк", "≤ ⊕ [U+77F3] [U+1F3B2]"] {
            assert_eq!(count(&text, words), 2, "{words}: {text}");
        }
        assert_eq!(count(&text, "[U+"), 4, "{text}");
    }
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_fit_long_names_long_numbers_and_wide_tables() {
    let (name, number) = ("W".repeat(150), "1234567890".repeat(30));
    let taller_than_a_page = name.repeat(12);
    let long = format!(
        "game \"{name}\"\nplayers \"A{name}\", \"B{name}\"\npile n{name} = {number}\n\
         move {taller_than_a_page} k in 1..2: n{name} -= k\nmove other: n{name} -= 4"
    );
    let piles = (0..16).map(|pile| format!("pile heap_{pile} = {}\n", u8::from(pile < 3)));
    let moves = (0..16).map(|pile| format!("move m{pile}{name}: heap_{pile} -= 1\n"));
    let many_piles: String = piles.chain(moves).collect();
    let bodies = [
        latex_of(&long, &BODY),
        latex_of(&many_piles, &[&BODY[..], &["--method", "finite"]].concat()),
        // Dawson's Kayles has period 34, and its table a column for each residue.
        prove(&[&["--octal", "0.07"], &BODY[..]].concat()).success().into(),
    ];
    for engine in ENGINES {
        let text = typeset(engine, &handout(&bodies));
        assert!(count(&text, &number) >= 1, "{text}");
        for residue in 0..34 {
            assert!(text.split_whitespace().any(|word| word == format!("+{residue}")), "{text}");
        }
    }
}

#[test]
#[ignore = "needs latex"]
fn tex_engines_print_the_letters_that_were_written() {
    let title = "Größe ß § £ ° ñ ż č ő ş ğ ¿Qué? ¡Sí! «a» Œ ÿ — “q” Игра";
    let latin = String::from_iter(('¡'..='ț').flat_map(|letter| [letter, ' ']));
    let signs = "‐ ‑ ‒ – — ― ‘ ’ ‚ “ ” „ † ‡ • … ‰ ‹ › € № पत्थर";
    let head = format!("game \"{title}\"\n");
    let source = Kind::Periodic.prove(&head, &LATEX);
    let every_letter = Kind::Periodic.prove(&format!("game \"{latin}{signs}\"\n"), &LATEX);
    for engine in ENGINES {
        let text = typeset(engine, source.success());
        assert_eq!(count(&text, title), 2, "{engine}: {text}");
        // The log must miss no character.
        typeset(engine, every_letter.success());
    }
}

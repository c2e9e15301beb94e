//! The whole public interface, as a program outside the crate sees it. Add to this; change nothing.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use laststone::{Certificate, Checked, Error, Format, Game, Winner, check, emit, solve};

const _: fn(&str) -> Result<Game, Error> = Game::parse;
const _: fn(&str) -> Result<Certificate, Error> = Certificate::from_json;
const _: fn(&Game) -> Result<Checked, Error> = solve;
const _: fn(Certificate) -> Result<Checked, Error> = check;
const _: fn(&Checked, Format) -> Result<String, Error> = emit;
const _: fn(&Checked) -> Option<Winner> = Checked::winner;
const _: fn(&Checked) -> Option<String> = Checked::opening;
const _: fn(&Checked) -> bool = Checked::settles_all_starts;
const _: fn(&Checked, &Game) -> bool = Checked::is_for;
const _: fn(&Error) -> u8 = Error::exit_code;

macro_rules! implements {
    ($name:ty: $($bound:path),*) => {
        const _: () = {
            const fn require<T: Debug + Send + Sync + 'static $(+ $bound)*>() {}
            require::<$name>()
        };
    };
}

implements!(Game: Clone, Display);
implements!(Certificate: Clone, Eq);
implements!(Checked: Display);
implements!(Winner: Copy, Eq, Hash, Display);
implements!(Format: Copy, Eq);
implements!(Error: Clone, std::error::Error);

fn solved(rules: &str) -> Checked {
    solve(&Game::parse(rules).unwrap()).unwrap()
}

#[test]
fn only_a_first_player_who_wins_has_an_opening() {
    for (start, other, winner, opening) in [
        (" = 6", "", Some(Winner::First), Some("take 2")),
        (" = 8", "", Some(Winner::Second), None),
        (" = 4", "move wait: nothing", Some(Winner::Draw), None),
        (" = 0", "stuck: next wins", Some(Winner::First), None),
        ("", "", None, None),
    ] {
        let checked = solved(&format!("pile n{start}\nmove take k in 1..3: n -= k\n{other}"));
        assert_eq!((checked.winner(), checked.opening().as_deref()), (winner, opening), "{start}");
    }
}

#[test]
fn a_result_is_for_its_own_rules_and_start_alone() {
    let checked = solved("pile n = 6\nmove take k in 1..3: n -= k");
    let is_for = |rules| checked.is_for(&Game::parse(rules).unwrap());
    assert!(is_for("game \"Titled\"\npile n = 2 * 3\nmove take k in 1..3: n-=k # the same"));
    assert!(!is_for("pile n = 7\nmove take k in 1..3: n -= k"));
    assert!(!is_for("pile n = 6\nmove take k in 1..4: n -= k"));
}

#[test]
fn every_format_is_written_as_the_program_writes_it() {
    let rules = "pile n = 6\nmove take k in 1..3: n -= k";
    let checked = solved(rules);
    for (format, name) in [
        (Format::Text, "text"),
        (Format::Markdown, "markdown"),
        (Format::Html, "html"),
        (Format::Latex, "latex"),
        (Format::Dot, "dot"),
        (Format::Svg, "svg"),
        (Format::Lean, "lean"),
        (Format::Coq, "coq"),
        (Format::Strategy, "strategy"),
        (Format::Certificate, "certificate"),
        (Format::Json, "json"),
        (Format::Rules, "rules"),
    ] {
        let program = crate::common::prove_with_input(&["-", "--emit", name], rules);
        assert_eq!(emit(&checked, format).unwrap(), program.success(), "{name}");
    }
}

#[test]
fn errors_have_the_exit_codes_of_the_program() {
    let attempt = |rules| solve(&Game::parse(rules).unwrap()).unwrap_err();
    for (error, code, reason) in [
        (Certificate::from_json("{}").unwrap_err(), 2, "this is not a certificate"),
        (attempt("pile a = 1\npile b\nmove take: a -= 1"), 2, "there is none for `b`"),
        (attempt("pile n = 2\nmove square: n = n * n"), 3, "limit of 10000 digits"),
    ] {
        assert_eq!(error.exit_code(), code, "{error}");
        assert!(error.to_string().contains(reason), "{error}");
    }
}

//! One small game for each kind of certificate, under any title and names.

use serde_json::json;

use crate::common::{Run, Scratch, certificate, prove, prove_with_input};

/// Markup of HTML, Markdown, DOT and TeX. The rules' language has no way to write a `"`.
pub const TITLE: &str =
    r"<b>A</b> | *x* [y](z) \N &lt; $a$ #1 \end{verbatim} ^^5c 5% ~_ -- << ?` ''";
pub const PLAYERS: [&str; 2] = [r"[1] \bye{ <i>Ann", r"*}Ben\\ &amp; ,, !`"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Periodic,
    PeriodicTable,
    Finite,
    Automatic,
    Grundy,
    Argument,
    ArgumentForAll,
    ArgumentOnHeaps,
}

pub const KINDS: [Kind; 8] = [
    Kind::Periodic,
    Kind::PeriodicTable,
    Kind::Finite,
    Kind::Automatic,
    Kind::Grundy,
    Kind::Argument,
    Kind::ArgumentForAll,
    Kind::ArgumentOnHeaps,
];

/// The lines of a game that give it [`TITLE`] and [`PLAYERS`].
pub fn markup() -> String {
    format!("game \"{TITLE}\"\nplayers \"{}\", \"{}\"\n", PLAYERS[0], PLAYERS[1])
}

impl Kind {
    /// Runs `prove` with these options on the sample, whose rules begin with `head`.
    pub fn prove(self, head: &str, options: &[&str]) -> Run {
        let one_pile = "pile n = 7\nmove take k in 1..2: n -= k";
        let two_piles = "pile a = 3\npile b = 5\n\
                         move left k in 1..a: a -= k\nmove right k in 1..b: b -= k";
        let kayles =
            "heaps n = 7\nmove knock k in 1..2, left in 0..n - k: leave left, n - k - left";
        let solve = |rules: &str, method: &str| {
            let arguments = [&["-", "--method", method], options].concat();
            prove_with_input(&arguments, format!("{head}{rules}"))
        };
        match self {
            Kind::Periodic => solve(one_pile, "periodic"),
            Kind::Finite => solve(one_pile, "finite"),
            Kind::Automatic => solve(two_piles, "automatic"),
            Kind::Grundy => solve(kayles, "grundy"),
            Kind::Argument => solve(
                "pile n = 7\nmove take_it d_1 in divisors(n) if d_1 < n: n -= d_1",
                "argument",
            ),
            Kind::ArgumentForAll => {
                let rules =
                    "param K_1 = 2\npile n = 7\nassume K_1 >= 1\nmove take k in 1..K_1: n -= k";
                prove_with_input(
                    &[&["-", "--for-all=K_1"], options].concat(),
                    format!("{head}{rules}"),
                )
            }
            Kind::ArgumentOnHeaps => {
                solve("heaps n = 2, 3\nmove take k in 1..n: n -= k", "argument")
            }
            // The solver writes a table only for a game that is too large for a quick test.
            Kind::PeriodicTable => {
                let columns = json!([{"lost": ["8000000000000000"]}]);
                let table = json!({"threshold": 0, "period": 3, "columns": columns});
                let rules = format!("{head}{one_pile}");
                let table = certificate(&rules, &json!({"periodic-table": table}));
                let scratch = Scratch::new();
                let file = scratch.file("table.json", table.to_string());
                prove(&[&["check", &file], options].concat())
            }
        }
    }
}

//! Files as people type them read the same as the clean file.

use super::{corpus, game, read};
use crate::Error;

const CLEAN: &str = "\
game \"No repeats\"
players \"Ann Lee\", \"Ben\"
param K = 5
pile n = 2 * 1000
memory last in 0..K = 0
move take k in 1..K if k != last and 1 <= k and n >= max(k, 1): n -= k, last = k
move grow if turn == first: n *= 2
end if n == 1: previous wins
stuck: next wins
";

#[test]
fn spellings() {
    let shouted = "GAME PLAYERS Param PILE Memory Move IF In AND Max Turn FIRST End Previous Wins";
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " # a \"comment (\n\n"),
        format!("\u{feff}\n{}", CLEAN.trim_end()),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(" \"", " “").replace('"', "”"),
        CLEAN.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠").replace('-', "−"),
        CLEAN.replace('*', "×"),
        CLEAN.replace('*', "·"),
        CLEAN.replace(", ", ", # why\n\n  ").replace(": ", ":\n").replace("and ", "and\n"),
        CLEAN.replace("max(k, 1)", "((max(\nk\n, 1\n)))"),
        shouted
            .split(' ')
            .fold(CLEAN.into(), |text, word| text.replace(&word.to_lowercase(), word)),
    ];
    for variant in variants {
        assert_eq!(game(&variant).to_string(), CLEAN, "{variant}");
    }
}

#[test]
fn only_reserved_words_are_not_names() {
    let names = "end move Move game pile stuck min size fun S draw next wins mod камни 石 _x1";
    for name in names.split(' ') {
        let text = "pile @ = 3\nmove @ k in 1..min(@, 2): @ -= k\nend if @ == 1: draw\n";
        let text = text.replace('@', name);
        assert_eq!(game(&text).to_string(), text);
    }
}

#[test]
fn a_title_is_plain_text() {
    for title in ["", "a # b", "\\end{document} 50% $x$ \\", "The “misère” game", "Dudeney’s <b>"]
    {
        let read = game(&format!("game \"{title}\"\npile n"));
        assert_eq!(read.title.as_deref(), Some(title));
        assert_eq!(game(&read.to_string()).title, read.title);
    }
}

#[test]
fn a_damaged_file_is_refused_or_read_but_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let signs: Vec<char> = "\"“(){}[],:=-^.#\n\r 0é≤\0".chars().collect();
    for text in corpus() {
        let clean: Vec<char> = game(&text).to_string().chars().collect();
        for _ in 0..100 {
            let mut damaged = clean.clone();
            let at = random.usize(..clean.len());
            let end = (at + random.usize(..4)).min(clean.len());
            damaged.splice(at..end, random.choice(&signs).copied().filter(|_| random.bool()));
            match read(&String::from_iter(damaged)) {
                Ok(read) => assert_eq!(game(&read.to_string()).difference(&read), None),
                Err(error) => assert!(
                    matches!(&*error, Error::Rules(it) | Error::Beyond(it) if it.place.is_some()),
                    "{error}"
                ),
            }
        }
    }
}

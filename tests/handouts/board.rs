//! The script of the board, held under Node to the kernel's referee and to a checked finite graph.

use laststone::{Certificate, Detail, Format, Game, Limits, Method, Position, Request, Setting};
use serde_json::{Value, json};

use crate::common::random::{Inventor, seeds};
use crate::common::{finite, game_path, heaps, run, two_piles};

const RUNNER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/handouts/board.mjs");

fn page(rules: &str, settings: &[Setting], method: Option<Method>) -> Option<String> {
    let mut request = Request::default();
    (request.method, request.limits.positions) = (method, 1_000_000);
    let game = Game::read(rules, settings, &Limits::default()).ok()?;
    Some(laststone::emit(&game.solve(&request).ok()?.checked, Format::Html).unwrap())
}

fn data(page: &str) -> Value {
    let data = page.split_once("application/json\">").unwrap().1;
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// Some random plays from a start, with all that the kernel says of each position on the way.
/// `None` if its graph is large.
fn trial(name: &str, page: &str, rules: &str, settings: &[Setting]) -> Option<Value> {
    let mut request = Request::default();
    (request.method, request.detail) = (Some(Method::Finite), Detail::Complete);
    request.limits.positions = 30_000;
    let game = Game::read(rules, settings, &Limits::default()).unwrap();
    let solved = game.solve(&request).ok()?.checked;
    let mut random = fastrand::Rng::with_seed(20);
    let mut play = |mut at: Position| {
        let mut stops = Vec::new();
        loop {
            let mut moves = at.moves().unwrap();
            let listed = Vec::from_iter(
                moves
                    .iter()
                    .map(|(label, next)| [label.clone(), next.to_string().replace('`', "")]),
            );
            let chosen = random.usize(..moves.len().max(1));
            stops.push(
                json!({"moves": listed, "value": at.value().unwrap() as i8 - 1, "chosen": chosen}),
            );
            if moves.is_empty() || stops.len() == 12 {
                return stops;
            }
            at = moves.swap_remove(chosen).1;
        }
    };
    let plays = [(); 4].map(|()| play(solved.start().unwrap()));
    let sizes = &data(page)["given"];
    Some(json!({"name": name, "page": page, "sizes": sizes, "plays": plays}))
}

/// The trial from the start on which the page opens.
fn from_the_opening(name: &str, page: &str, rules: &str) -> Option<Value> {
    let data = data(page);
    let mut sizes = data["small"].as_array()?.iter().map(|it| it.as_str().unwrap());
    let setting = |variable: &Value| {
        let bound = |at: usize| variable["indices"][at][1].as_str()?.parse::<usize>().ok();
        let count = match bound(0).zip(bound(1)) {
            _ if variable["sort"] == "heaps" => usize::MAX,
            Some((low, high)) => high - low + 1,
            None if variable["indices"].is_null() => 1,
            None => usize::MAX,
        };
        let sizes = Vec::from_iter(sizes.by_ref().take(count)).join(",");
        Setting::new(variable["name"].as_str().unwrap(), &sizes)
    };
    let piles = data["rules"]["variables"].as_array()?.iter().filter(|it| it["sort"] != "memory");
    let mut trial = trial(name, page, rules, &Vec::from_iter(piles.map(setting)))?;
    trial["sizes"] = data["small"].clone();
    Some(trial)
}

#[track_caller]
fn assert_agreement(trials: &[Value], least: usize) {
    assert!(trials.len() >= least, "only {} games could be tried", trials.len());
    let output = run("node", &[RUNNER], json!(trials).to_string().as_bytes());
    assert_eq!(output.success().trim(), format!("{} games agree", trials.len()));
}

#[test]
#[ignore = "needs node"]
fn node_plays_every_game_of_the_gallery_by_its_proof() {
    let mut trials = Vec::new();
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/proofs")).unwrap() {
        let folder = folder.unwrap().path();
        let Ok(text) = std::fs::read_to_string(folder.join("certificate.json")) else { continue };
        let checked = laststone::check(Certificate::from_json(&text).unwrap()).unwrap();
        let [page, rules] =
            [Format::Html, Format::Rules].map(|it| laststone::emit(&checked, it).unwrap());
        trials.extend(from_the_opening(&folder.to_string_lossy(), &page, &rules));
        for k in ["6", "11", "13"].into_iter().filter(|_| folder.ends_with("no-repeats-every-k")) {
            let settings = [Setting::new("K", k), Setting::start("60")];
            let mut trial = trial(k, &page, &rules, &settings).unwrap();
            (trial["params"], trial["sizes"]) = (json!({"K": k}), json!(["60"]));
            trials.push(trial);
        }
    }
    for (name, method) in [
        ("wythoff", Method::Automatic),
        ("euler366", Method::Automatic),
        ("at-most-previous", Method::Automatic),
    ] {
        let rules = std::fs::read_to_string(game_path(name)).unwrap();
        trials.extend(from_the_opening(name, &page(&rules, &[], Some(method)).unwrap(), &rules));
    }
    let staircase = "param N = 4\npile h[1..N] = 2, 3, 1, 4
move slide i in 2..N, k in 1..h[i]: h[i] -= k, h[i - 1] += k";
    let mut request = Request::default();
    request.for_all = vec!["N".into()];
    let solved = Game::parse(staircase).unwrap().solve(&request).unwrap().checked;
    trials.extend(trial(
        "staircase",
        &laststone::emit(&solved, Format::Html).unwrap(),
        staircase,
        &[],
    ));
    let misere = "heaps n = 1, 3, 4\nmove take k in 1..n: n -= k\nstuck: next wins";
    trials.extend(trial("misère", &page(misere, &[], None).unwrap(), misere, &[]));
    let scores = "pile n = 13\nmove take k in {1, 3, 4}: n -= k, gain k * k % 5 - 1";
    trials.extend(trial("scores", &page(scores, &[], None).unwrap(), scores, &[]));
    let rules =
        "pile a = 300\npile b = 200\nmove take k in {1, 4, 6} if turn == first or k > 1: a -= k
move give k in 1..2: b -= k\nstuck: next wins";
    let boxed = page(rules, &[], Some(Method::Finite)).unwrap();
    assert_eq!(data(&boxed)["proof"][0]["form"], "box");
    trials.extend(from_the_opening("box", &boxed, rules));
    assert_agreement(&trials, 32);
}

#[test]
#[ignore = "needs node"]
fn node_agrees_with_the_referee_on_random_games() {
    let mut trials = Vec::new();
    for seed in seeds(20) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let pair = [Setting::new("a", "5"), Setting::new("b", "3")];
        let games = [
            (Inventor::new(seed).game().to_string(), &[Setting::start("23")][..], Method::Periodic),
            (finite::Game::invent(rng, false, 7).to_string(), &pair, Method::Finite),
            (
                finite::Game::invent(rng, true, 6).to_string(),
                &[Setting::new("n", "5,3")],
                Method::Finite,
            ),
            (heaps::Game::invent(rng).to_string(), &[Setting::new("n", "9,4")], Method::Finite),
            (two_piles::Game::invent(rng).to_string(), &pair, Method::Finite),
        ];
        for (rules, settings, method) in games {
            let page = page(&rules, settings, Some(method));
            trials.extend(page.and_then(|page| trial(&rules, &page, &rules, settings)));
        }
    }
    assert_agreement(&trials, 3 * seeds(20).count());
}

#[test]
#[ignore = "needs node"]
fn node_gives_every_function_the_kernels_value() {
    let numbers = "x / 7|x % 7|-x / 7|-x % 7|2^(n % 70)|(n % 3 - 1)^n|min(x, 9, n)|max(x, 9)|abs(4 - x)\
        |gcd(x, 84, -126)|isqrt(x)|xor(x, n, 5)|golden(x)|power_part(x, 6)|floor_power(x, 3)|odd_part(x)\
        |fibonacci_part(x)|least_prime_factor(x)|least_prime_factor(x, 4)|prime_factor_count(x)\
        |sum(divisors(x))|size(digits(x, 3))|xor(digits(x))|max({j * j % 11 for j in S if j != n})\
        |min(digits(x + 1))|v[n % 3 + 1]|size(v)";
    let conditions = "is_prime(x)|is_prime(x - 3)|is_square(x - 4)|is_fibonacci(x - 1)|is_power(x - 1, 2)\
        |is_prime_power(x)|3 < n <= 9 != x|n in S|6 in divisors(x)|n not in {2, 5..8}|n in digits(x)\
        |all(x % j != 0 for j in 2..5)|any(j * j == n for j in 0..n if j != 2)";
    let chosen = conditions.split('|').map(|it| format!("if {it} then 1 else 0"));
    let terms = Vec::from_iter(numbers.split('|').map(String::from).chain(chosen));
    let mut trials = Vec::new();
    for (start, xs) in [(11, "n"), (40, "n^2"), (70, "10^18 + n"), (20, "1000003 * 999983 * n")] {
        let rule =
            |(at, term)| format!("move f{at} x in {{{xs}}}, y in {{{term}}} if n > 0: n -= 1\n");
        let moves = String::from_iter(terms.iter().enumerate().map(rule));
        let rules =
            format!("param S = {{1, 4..6}}\nparam v = [2, -7, 9]\npile n = {start}\n{moves}");
        let page = page(&rules, &[], Some(Method::Finite)).unwrap();
        trials.extend(trial(xs, &page, &rules, &[]));
    }
    assert_agreement(&trials, 4);
}

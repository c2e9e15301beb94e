//! What the library promises beyond its documented examples.

use std::ops::ControlFlow;
use std::sync::mpsc;

use laststone::{
    Detail, Error, Format, Game, Limit, Limits, Method, Remedy, Request, Setting, Value, emit,
    solve, watch,
};

const SQUARES: &str = "pile n = 5000\nmove take k in 1..isqrt(n): n -= k * k";

fn game(rules: &str) -> Game {
    Game::parse(rules).unwrap()
}

fn request(method: Option<Method>, positions: u64) -> Request {
    let mut request = Request::default();
    (request.method, request.limits.positions) = (method, positions);
    request
}

#[test]
fn errors_and_notes_carry_a_remedy_and_name_no_flag() {
    let refusal = |rules, request| game(rules).solve(&request).unwrap_err();
    let open = "pile n\nmove take: n -= 1";
    let two_piles = "pile a\npile b\nmove take: a -= 1";
    let errors: [(Error, Remedy); 6] = [
        (refusal(SQUARES, request(None, 10)), Remedy::Raise(Limit::Positions)),
        (
            refusal("pile n = 2\nmove square: n = n * n", Request::default()),
            Remedy::Raise(Limit::Digits),
        ),
        (refusal(open, request(Some(Method::Finite), 10)), Remedy::GiveStart),
        (refusal("pile a = 1\npile b\nmove take: a -= 1", Request::default()), Remedy::GiveStart),
        (emit(&solve(&game(open)).unwrap(), Format::Strategy).unwrap_err(), Remedy::GiveStart),
        (
            Game::read(two_piles, &[Setting::start("3")], &Limits::default()).unwrap_err(),
            Remedy::NameThePile,
        ),
    ];
    let note = game(SQUARES).solve(&Request::default()).unwrap().note.unwrap();
    for (error, remedy) in &errors {
        assert_eq!(error.remedy(), Some(*remedy), "{error}");
    }
    for text in errors.iter().map(|(error, _)| error.to_string()).chain([note.to_string()]) {
        // An arrow points to the place of an error.
        assert!(!text.replace("-->", "").contains("--"), "{text}");
    }
}

#[test]
fn a_watcher_hears_of_the_stages_and_changes_nothing() {
    let (sender, heard) = mpsc::channel();
    let listen = move |progress: laststone::Progress| {
        sender.send(progress.stage).unwrap();
        ControlFlow::Continue(())
    };
    let certificate = || emit(&solve(&game(SQUARES)).unwrap(), Format::Certificate).unwrap();
    assert_eq!(watch(listen, certificate).unwrap(), certificate());
    assert!(heard.try_iter().any(|stage| stage == "checking the certificate"));
}

#[test]
fn positions_have_the_values_of_boutons_theorem() {
    let mut request = Request::default();
    request.detail = Detail::Complete;
    for rules in [
        "pile h[1..3]\nmove take i in 1..3, k in 1..h[i]: h[i] -= k",
        "heaps n = 5, 5, 5\nmove take k in 1..n: leave n - k",
    ] {
        let solved = game(rules).solve(&request).unwrap().checked;
        for (a, b, c) in (0..216).map(|it| (it / 36, it / 6 % 6, it % 6)) {
            let sizes = [a, b, c].map(|size: u32| size.to_string());
            let position = solved.position(&sizes.each_ref().map(String::as_str)).unwrap();
            let is_lost = a ^ b ^ c == 0;
            assert_eq!(position.value().unwrap() == Value::Loss, is_lost, "{position}");
            if !is_lost {
                assert_eq!(position.play_best().unwrap().1.value().unwrap(), Value::Loss);
            }
        }
    }
}

//! The pictures, read as a person reads them: marks are placed by the numbers printed beside them.
use std::collections::BTreeSet;

use crate::common::{Scratch, prove, prove_with_input};
use roxmltree::{Document, Node};

type Point = (f64, f64);

fn picture(rules: &str, arguments: &str) -> String {
    let arguments = Vec::from_iter(arguments.split_whitespace().chain(["--emit", "svg"]));
    prove_with_input(&arguments, rules).success().to_string()
}

fn gallery(name: &str) -> String {
    let path = format!("{}/proofs/{name}/certificate.json", env!("CARGO_MANIFEST_DIR"));
    prove(&["check", &path, "--emit", "svg"]).success().to_string()
}

fn styled<'a>(svg: &'a Document, tag: &str, class: &str) -> Vec<Node<'a, 'a>> {
    let fits = |node: &Node| node.has_tag_name(tag) && node.attribute("class") == Some(class);
    svg.descendants().filter(fits).collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The numbers that are printed in this style, each with its middle.
fn labels(svg: &Document, class: &str) -> Vec<(usize, Point)> {
    let label = |node: Node| {
        Some((node.text()?.parse().ok()?, (number(node, "x"), number(node, "y") - 4.0)))
    };
    styled(svg, "text", class).into_iter().filter_map(label).collect()
}

fn printed(svg: &Document, class: &str) -> Vec<usize> {
    labels(svg, class).into_iter().map(|(number, _)| number).collect()
}

/// From a coordinate to the number on an axis whose first label is 0.
fn scale(ticks: &[(usize, Point)], along: fn(Point) -> f64) -> impl Fn(f64) -> f64 {
    let (&(zero, origin), &(last, end)) = (ticks.first().unwrap(), ticks.last().unwrap());
    assert_eq!(zero, 0);
    move |at| (at - along(origin)) / (along(end) - along(origin)) * last as f64
}

fn points(path: Node) -> Vec<Point> {
    let words = path.attribute("d").unwrap().replace("h0", "");
    let words = words.split(|it: char| it == ' ' || it.is_alphabetic());
    let numbers = Vec::from_iter(words.filter_map(|word| word.parse::<f64>().ok()));
    numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

fn solid_cells(svg: &Document) -> BTreeSet<(usize, usize)> {
    let (across, up) = (labels(svg, "p-small p-soft"), labels(svg, "p-small p-soft p-end"));
    let (column, row) = (scale(&across, |at| at.0), scale(&up, |at| at.1));
    let mut cells = BTreeSet::new();
    for square in styled(svg, "rect", "p-solid") {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(square, name));
        // The key is below the axis.
        if y < across[0].1.1 {
            let columns = column(x).ceil() as usize..column(x + width).ceil() as usize;
            cells.extend(columns.map(|column| (column, row(y + height / 2.0).round() as usize)));
        }
    }
    cells
}

fn words(svg: &Document) -> String {
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.filter_map(|node| node.text())).join(" ").replace('\u{a0}', " ")
}

#[test]
fn wythoffs_pairs_lie_on_the_golden_lines() {
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    let pairs = (0..32).map(|n| ((n as f64 * golden) as usize, (n as f64 * golden) as usize + n));
    let expected = pairs.filter(|(_, b)| *b < 32).flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    assert_eq!(solid_cells(&Document::parse(&gallery("wythoff")).unwrap()), expected);
}

#[test]
fn a_slice_of_nim_says_which_it_is() {
    let text = gallery("nim");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(solid_cells(&svg), (0..32).map(|a| (a, a ^ 5)).collect());
    assert!(words(&svg).contains("h[3] = 5"), "{}", words(&svg));
}

#[test]
fn the_default_games_replies_lead_to_its_safe_residues() {
    let text = picture("", "");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(printed(&svg, "p-paper p-bold"), [0, 7]);
    let plain =
        svg.descendants().filter(|node| node.has_tag_name("text") && !node.has_attribute("class"));
    let plain = plain
        .map(|it| (it.text().unwrap().parse().unwrap(), (number(it, "x"), number(it, "y") - 4.0)));
    let nodes: Vec<(usize, Point)> = plain.chain(labels(&svg, "p-paper p-bold")).collect();
    assert_eq!(nodes.len(), 13);
    let nearest = |to: Point| {
        nodes.iter().min_by_key(|(_, at)| (at.0 - to.0).hypot(at.1 - to.1) as usize).unwrap().0
    };
    let mut heads = BTreeSet::new();
    for (shaft, head) in
        styled(&svg, "path", "p-arrow").into_iter().zip(styled(&svg, "path", "p-warm"))
    {
        let (from, to) = (nearest(points(shaft)[0]), nearest(points(head)[0]));
        let taken = (from + 13 - to) % 13;
        // 3 and 5 are safe only just after a move that took that many.
        assert!((1..=5).contains(&taken) && (to % 7 == 0 || taken == to), "{from} to {to}");
        heads.insert(to);
    }
    assert_eq!(Vec::from_iter(heads), [0, 3, 5, 7]);
}

#[test]
fn kayles_has_its_published_values() {
    // Guy and Smith, 1956.
    let published =
        "012314321426412714321467412854721867412314721827412814721427412814721867412814721827";
    let text = gallery("kayles");
    let svg = Document::parse(&text).unwrap();
    let (across, up) = (labels(&svg, "p-small p-soft"), labels(&svg, "p-small p-soft p-end"));
    let (heap, value) = (scale(&across, |at| at.0), scale(&up, |at| at.1));
    let mut plotted = String::new();
    for (x, y) in points(styled(&svg, "path", "p-dots")[0]) {
        assert_eq!(heap(x).round() as usize, plotted.len());
        plotted += &(value(y).round() as usize).to_string();
    }
    assert!(plotted.starts_with(published), "{plotted}");
    let band = styled(&svg, "rect", "p-pale")[0];
    let edges = [number(band, "x"), number(band, "x") + number(band, "width")];
    assert_eq!(edges.map(|x| heap(x).ceil() as usize), [71, 83]);
}

#[test]
fn strips_mark_the_losing_sizes() {
    let marked = |text: &str| printed(&Document::parse(text).unwrap(), "p-small p-paper p-bold");
    assert_eq!(marked(&gallery("fibonacci-nim")), [1, 2, 3, 5, 8, 13, 21, 34, 55, 89]);
    assert_eq!(marked(&gallery("at-most-half")), [0, 1, 3, 7, 15, 31, 63]);
}

#[test]
fn a_pruned_strategy_claims_nothing_of_other_positions() {
    let text = picture("", "own-digits --method finite");
    let svg = Document::parse(&text).unwrap();
    assert_eq!(printed(&svg, "p-small p-paper p-bold"), Vec::from_iter((0..120).step_by(10)));
    // No move from a multiple of 10 leaves 1.
    assert!(printed(&svg, "p-small p-soft").contains(&1));
    assert!(words(&svg).contains("not needed in this proof"));
}

fn assert_self_contained(text: &str) {
    let svg = Document::parse(text).unwrap();
    let root = svg.root_element();
    assert!(root.has_attribute("viewBox") && root.attribute("role") == Some("img"));
    assert!(root.first_element_child().unwrap().has_tag_name("title"));
    for node in svg.descendants().filter(Node::is_element) {
        let known = ["svg", "title", "style", "g", "rect", "ellipse", "path", "text"];
        assert!(known.contains(&node.tag_name().name()), "{node:?}");
        assert!(node.attributes().all(|it| !["id", "href"].contains(&it.name())), "{node:?}");
        assert!(
            node.attributes().all(|it| !it.value().contains("NaN") && !it.value().contains("inf"))
        );
    }
    assert!(text.len() < 60_000, "{} bytes", text.len());
}

#[test]
fn every_gallery_game_has_a_picture_that_stands_alone() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/proofs")).unwrap();
    let folders =
        folders.map(Result::unwrap).filter(|it| it.path().join("certificate.json").exists());
    let names = Vec::from_iter(folders.map(|it| it.file_name().into_string().unwrap()));
    assert!(names.len() >= 16);
    names.iter().for_each(|name| assert_self_contained(&gallery(name)));
}

#[test]
fn names_full_of_markup_stay_text() {
    let head = "game \"</svg><script>&lt;]]>\"\nplayers \"<b>&\", \"</text><!--\"\n";
    for rules in [
        "pile a = 3\npile b = 4\nmove x k in 1..a: a -= k\nmove y k in 1..b: b -= k",
        "pile n = 9\nmove take k in 1..n / 2: n -= k",
        "heaps n = 7\nmove take k in 1..2 if k <= n and (turn == first or k == 1): leave n - k",
    ] {
        let text = picture(&format!("{head}{rules}"), "-");
        assert_self_contained(&text);
        let words = words(&Document::parse(&text).unwrap());
        for name in ["</svg><script>&lt;]]>", "<b>&", "</text><!--"] {
            assert!(words.contains(name), "{words}");
        }
    }
}

#[test]
fn the_extension_chooses_the_picture() {
    let scratch = Scratch::new();
    prove(&["-o", &scratch.path("a.svg")]).success();
    assert_eq!(scratch.read("a.svg"), picture("", ""));
}

#[test]
fn a_remainder_that_only_holds_a_draw_is_not_called_safe() {
    let words = |rules: &str| {
        let svg = picture(&format!("pile n = 20\n{rules}\nend if n == 0: draw"), "-");
        let svg = Document::parse(&svg).unwrap();
        let lines = svg.descendants().filter(|node| node.has_tag_name("text"));
        Vec::from_iter(lines.filter_map(|node| node.text()).flat_map(str::split_whitespace))
            .join(" ")
    };
    let plain = words("move take k in {2, 3}: n -= k");
    for expected in ["A: n ≡ 1", "B (holds a draw): n ≡ 0", "or holding ones", "can be left"] {
        assert!(plain.contains(expected), "{plain}");
    }
    let partisan = words(
        "move a k in {1, 3, 4} if turn == first: n -= k\nmove b k in {2, 3} if turn == second: n -= k",
    );
    assert!(partisan.contains("holds a draw under a further condition"), "{partisan}");
    assert!(!partisan.contains("can be left"), "{partisan}");
}

//! Reads a proof for one pile, sentence by sentence. One that is not known here fails the test.

use super::phrases::{Condition, Moves, condition, items, number};
use crate::common::brute::Worth;
use crate::student::markdown::{Block, Table, fit, sections, sentences};

#[derive(Default)]
pub struct Proof {
    /// The starts of each worth, and the worth of all others.
    pub theorem: Vec<(Worth, Condition)>,
    pub otherwise: Option<Worth>,
    pub kinds: Vec<Kind>,
    pub rows: Vec<Row>,
    /// The goals for which the proof says that a reply always leaves some kind of position.
    pub never_ends: Vec<Worth>,
    pub some_have_ended: bool,
    pub has_no_moves: bool,
    /// Every position of some kind with fewer stones is looked at.
    pub large: i64,
    pub stories: Vec<Story>,
    pub small_rows: Vec<Row>,
    pub openings: Vec<Opening>,
    /// The starts at which the second player waits: the goal, and what the start is said to be.
    pub waits: Vec<(Condition, Worth, String)>,
    pub progress: Option<Progress>,
    /// What is said of every won game: whether it ends on our turn, and with no stones.
    pub ends_on_our_turn: Option<bool>,
    pub ends_empty: bool,
    /// Whether we are said to win, and whether that is said only of play from a safe position.
    pub promises_win: bool,
    pub supposes_safe: bool,
    /// The modulus that was last announced.
    modulus: Option<i64>,
    /// What the last sentence said of the list or table that follows.
    goal: Option<Worth>,
    apart_from_that: bool,
    sizes_override: bool,
}

pub struct Kind {
    pub name: String,
    pub goal: Worth,
    pub holds: Condition,
    pub arises: Option<Condition>,
}

pub enum When {
    If(Condition),
    Otherwise,
}

pub struct Row {
    pub from: Place,
    pub theirs: Moves,
    pub when: When,
    pub face: Option<String>,
    pub reply: Reply,
}

/// `None` is any size, or the only kind.
#[derive(Default)]
pub struct Place {
    pub size: Option<i64>,
    pub kind: Option<String>,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub order: String,
    pub leaves: Option<String>,
    pub modulus: Option<i64>,
    /// `None` is the only kind.
    pub result: Option<String>,
}

/// What is said of a small pile.
#[derive(Default)]
pub struct Story {
    pub places: Vec<Place>,
    /// The ways in which the game may be over.
    pub ends: Vec<Worth>,
    pub moves: Option<Moves>,
    pub last_moves: Vec<(Moves, String)>,
    pub leaves: Vec<(i64, String)>,
}

pub struct Opening {
    pub goal: Worth,
    pub starts: Condition,
    pub when: When,
    /// Of the openings for one start, only those that come first in this count.
    pub precedence: u8,
    pub reply: Reply,
}

pub enum Progress {
    EveryMove,
    EveryExchange,
    Order(Vec<Vec<String>>),
}

/// Sentences that give a player nothing to follow.
const REMARKS: &[&str] = &[
    "Suppose that at the start {}",
    "Here {}",
    "Only positions that can arise in play are meant",
    "Only the starts that the theorem allows are meant",
    "To leave a holding position is enough to avoid defeat",
    "We take the side of the player who has just left such a position to the opponent",
    "The table has every move that the rules can allow",
    "Where a move has several rows, the position before that move decides which one applies",
    "No reply repeats the amount that the opponent took",
    "This is never a repeat, since {} is odd",
    "The two moves together take {}",
    "The exceptions for small piles follow below",
    "No smaller pile is {}",
    "That leaves {} to look at:",
    "{} a closer look; every other one goes as above",
    "The {} have replies of their own",
    "The numbers here are pile sizes, not residues",
    "So the game ends",
    "Unless they end the game, the opponent's move and our reply either take at least {} or lead to a kind further down the list",
    "The pile never grows and the list has an end, so the game ends",
    "What a row leaves is a residue too, unless its start is a single size",
    "No move can be made, so the rules give the result at once",
    "Until then we always have a reply, and it can end only in the ways shown above for safe positions, each of them a win for us",
    "A player who {} always has a reply, and the game never ends in that player's defeat",
    "Play that goes on for ever is a draw",
    "So where both players can do this from the start, neither can force a win",
    "A player can be stuck before the pile is empty, for example {}",
    "The convention here is that such a player {}",
    "The strategy never relies on it: {}",
    "The proof above uses this convention",
];

/// What to do with the gaps of a sentence that fits the pattern.
type Meaning<T> = (&'static str, fn(&mut T, &[&str]));

const SENTENCES: &[Meaning<Proof>] = &[
    ("{} exactly when {}", |it, gaps| it.theorem.push((worth(gaps[0]), condition(gaps[1], None)))),
    ("Otherwise {}", |it, gaps| it.otherwise = Some(worth(gaps[0]))),
    ("{} from every start", |it, gaps| it.otherwise = Some(worth(gaps[0]))),
    ("{} from every such start", |it, gaps| it.otherwise = Some(worth(gaps[0]))),
    ("Call a position {} when it is of one of {} kinds:", |it, gaps| it.goal = Some(goal(gaps[0]))),
    ("Call a position {} when {}", |it, gaps| it.kinds.push(kind(gaps[0], goal(gaps[0]), gaps[1]))),
    ("This is kind {}", |it, gaps| it.kinds.last_mut().unwrap().name = gaps[0].into()),
    (
        "Whatever the opponent does from a {} position, we have a reply that leaves {}",
        |it, gaps| {
            it.never_ends
                .extend((!gaps[1].contains(", unless the game ends")).then(|| goal(gaps[0])));
        },
    ),
    (
        "The table has every move that the rules can allow, and shows n modulo {} after each move",
        |it, gaps| {
            it.modulus = Some(number(gaps[0]));
        },
    ),
    ("If the opponent takes k, we take {}", |it, gaps| {
        let reply = Reply { order: format!("take {}", gaps[0]), ..Reply::default() };
        it.rows.push(Row {
            from: Place::default(),
            theirs: Moves::Any,
            when: when(None),
            face: None,
            reply,
        });
    }),
    (
        "In some of these positions the rules have already ended the game, and we have {}",
        |it, _| {
            it.some_have_ended = true;
        },
    ),
    (
        "{} move and its reply together {}, so a pile of {} or more is large enough for both",
        |it, gaps| {
            it.large = number(gaps[2]);
        },
    ),
    (
        "When {}, the start is itself {}, so the second player follows the strategy and {}",
        |it, gaps| {
            it.waits.push((condition(gaps[0], None), goal(gaps[2]), gaps[1].into()));
        },
    ),
    ("When {}, the game is over at once, and the second player {}", |it, gaps| {
        it.waits.push((condition(gaps[0], None), goal(gaps[1]), OVER.into()));
    }),
    ("When {}, either the game is over at once or the start is itself {}", |it, gaps| {
        it.waits.push((condition(gaps[0], None), Worth::Loss, format!("{OVER} or {}", gaps[1])));
    }),
    ("In both cases the second player {}", |it, gaps| {
        it.waits.last_mut().unwrap().1 = goal(gaps[0])
    }),
    ("For {} no move is needed: the game is over, and the first player {}", Proof::needs_no_move),
    ("When {}, the game is over at once, and the first player {}", Proof::needs_no_move),
    (
        "When {}, the first player takes just enough stones to leave n ≡ {} (mod {}), which is {}, then follows the strategy and {}",
        |it, gaps| {
            let (leaves, modulus) = (Some(gaps[1].into()), Some(number(gaps[2])));
            it.open(
                gaps[0],
                gaps[4],
                Reply {
                    order: "take just enough".into(),
                    leaves,
                    modulus,
                    result: result(gaps[3]),
                },
            );
        },
    ),
    (
        "When {}, the first player {} {}, which leaves {}, then follows the strategy and {}",
        |it, gaps| {
            let order =
                if gaps[1] == "takes" { format!("take {}", gaps[2]) } else { gaps[2].into() };
            it.open(gaps[0], gaps[4], Reply { order, result: result(gaps[3]), ..Reply::default() });
        },
    ),
    (
        "The first player {} from {} by opening as shown and then following the strategy",
        |it, gaps| {
            it.goal = Some(goal(gaps[0]));
        },
    ),
    ("Congruences are modulo {}, unless they say otherwise", |it, gaps| {
        it.modulus = Some(number(gaps[0]))
    }),
    ("Congruences are modulo {}", |it, gaps| it.modulus = Some(number(gaps[0]))),
    ("A row for a single size overrides the general one", |it, _| it.sizes_override = true),
    ("Suppose that we have left a safe position, not just a holding one", |it, _| {
        it.supposes_safe = true
    }),
    ("So we take the last stone, and win", |it, _| it.promises_win = true),
    ("The opponent takes the last stone, and we win", |it, _| it.promises_win = true),
    (
        "Until then we always have a reply, and it can end only in the ways shown above, each of them a win for us",
        |it, _| it.promises_win = true,
    ),
    ("Every move takes at least {}, so the game ends", |it, _| {
        it.progress = Some(Progress::EveryMove)
    }),
    (
        "A move may take nothing, but unless they end the game, the opponent's move from a safe position and our reply together take at least {}",
        |it, _| {
            it.progress = Some(Progress::EveryExchange);
        },
    ),
    ("A move and its reply may both take nothing, so put the safe kinds in this order:", |_, _| {}),
    (
        "We always have a reply, so it ends on the opponent's turn, and as we have seen that happens only when the pile is empty",
        |it, _| {
            (it.ends_on_our_turn, it.ends_empty) = (Some(false), true);
        },
    ),
    ("Until the pile is empty we always have a reply, and our reply never empties it", |it, _| {
        (it.ends_on_our_turn, it.ends_empty) = (Some(true), true);
    }),
    (
        "We always have a reply, so the player who is left without a move is the opponent, and we win",
        |it, _| {
            (it.ends_on_our_turn, it.promises_win) = (Some(false), true);
        },
    ),
];

const STORY: &[Meaning<Story>] = &[
    ("{}he opponent can only {} {}", |it, gaps| it.moves = Some(Moves::read(gaps[2]))),
    ("{}he opponent can {} {}", |it, gaps| it.moves = Some(Moves::read(gaps[2]))),
    ("That ends the game: {}", |it, gaps| it.last_moves.push((Moves::Any, gaps[0].into()))),
    ("Each of these ends the game: {}", |it, gaps| {
        it.last_moves.push((Moves::Any, gaps[0].into()))
    }),
    ("{}ing {} ends the game: {}", |it, gaps| {
        it.last_moves.push((Moves::read(gaps[1]), gaps[2].into()))
    }),
    ("{}ur usual reply is legal, and leaves {})", |it, gaps| {
        for left in gaps[1].split("), ").flat_map(|part| part.split(") or ")) {
            let (size, result) = left.split_once(" (").unwrap();
            it.leaves.push((number(size), result.replace("a win for us", "we have won")));
        }
    }),
    ("{}", |it, gaps| {
        for way in gaps[0].trim_start_matches("it may be that ").split("; or ") {
            it.ends.push(match way.trim_start_matches("that ") {
                "the opponent cannot move, and we have won"
                | "the game is over, and we have won" => Worth::Win,
                "the game has ended in a draw" => Worth::Draw,
                other => panic!("unknown sentence: {other:?}"),
            });
        }
    }),
];

const OVER: &str = "we have won or it is a draw";

fn understand<T>(reader: &mut T, meanings: &[Meaning<T>], sentence: &str) {
    let known = meanings.iter().find_map(|(pattern, act)| Some((fit(sentence, pattern)?, act)));
    let (gaps, act) = known.unwrap_or_else(|| panic!("unknown sentence: {sentence:?}"));
    act(reader, &gaps);
}

impl Proof {
    pub fn read(markdown: &str) -> Proof {
        let mut proof = Proof::default();
        for (index, section) in sections(markdown).iter().enumerate() {
            // The rules come before the theorem, and a player knows them.
            let is_theorem = |block: &Block| matches!(block, Block::Paragraph(it) if it.starts_with("Theorem. "));
            for block in section.blocks.iter().skip_while(|block| index == 0 && !is_theorem(block))
            {
                proof.block(&section.heading, block);
            }
        }
        proof
    }

    fn block(&mut self, heading: &str, block: &Block) {
        match (heading, block) {
            // The rest of this paragraph guesses at a slip in the rules.
            (_, Block::Paragraph(text)) if text.starts_with("No move is ever legal.") => {
                self.has_no_moves = true;
            }
            (_, Block::Paragraph(text)) => {
                (self.modulus, self.apart_from_that, self.sizes_override) = (None, false, false);
                sentences(text.trim_start_matches("Theorem. "))
                    .into_iter()
                    .for_each(|it| self.sentence(it));
            }
            ("The strategy", Block::List(list)) => {
                for (name, text) in list.iter().map(|item| item.split_once(": ").unwrap()) {
                    self.kinds.push(kind(name, self.goal.unwrap(), text));
                }
            }
            ("The strategy", Block::Table(table)) => self.rows = self.cases(table),
            ("Small piles", Block::List(list)) => {
                self.stories.extend(list.iter().map(|it| story(it)))
            }
            ("Small piles", Block::Table(table)) => self.small_rows = self.cases(table),
            ("The opening", Block::Table(table)) => self.opening_table(table),
            ("Why the game ends", Block::List(list)) => {
                let names =
                    |line: &String| items(&line.replace(" and ", ", ")).map(String::from).collect();
                self.progress = Some(Progress::Order(list.iter().map(names).collect()));
            }
            ("The rules, formally", Block::Code(_)) => {}
            _ => panic!("unknown under {heading:?}: {block:?}"),
        }
    }

    fn sentence(&mut self, sentence: &str) {
        if let Some(rest) = sentence.strip_prefix("Apart from that, ") {
            self.apart_from_that = true;
            self.sentence(&(rest[..1].to_uppercase() + &rest[1..]));
        } else if !REMARKS.iter().any(|remark| fit(sentence, remark).is_some()) {
            understand(self, SENTENCES, sentence);
        }
    }

    fn needs_no_move(&mut self, gaps: &[&str]) {
        let reply = Reply { order: "none".into(), result: Some(OVER.into()), ..Reply::default() };
        self.open(gaps[0], gaps[1], reply);
    }

    fn open(&mut self, starts: &str, achieves: &str, reply: Reply) {
        let (starts, precedence) = (condition(starts, None), u8::from(self.apart_from_that));
        self.openings.push(Opening {
            goal: goal(achieves),
            starts,
            when: when(None),
            precedence,
            reply,
        });
    }

    fn cases(&self, table: &Table) -> Vec<Row> {
        let row = |row: &Vec<String>| {
            let cell = |heading| table.cell(row, heading);
            Row {
                from: cell("From").map(place).unwrap_or_default(),
                theirs: Moves::read(cell("Opponent takes").or(cell("Opponent plays")).unwrap()),
                when: when(cell("When")),
                face: cell("We face").map(String::from),
                reply: reply(table, row, ["Reply", "We leave"], self.modulus),
            }
        };
        table.rows.iter().map(row).collect()
    }

    fn opening_table(&mut self, table: &Table) {
        for row in &table.rows {
            let start = table.cell(row, "Start").unwrap();
            let is_single = start.starts_with("n = ");
            self.openings.push(Opening {
                goal: self.goal.unwrap(),
                starts: condition(start, self.modulus),
                when: when(table.cell(row, "When")),
                precedence: u8::from(self.apart_from_that)
                    + u8::from(self.sizes_override && !is_single),
                reply: reply(
                    table,
                    row,
                    ["Opening", "Leaving"],
                    self.modulus.filter(|_| !is_single),
                ),
            });
        }
    }
}

fn reply(table: &Table, row: &[String], [order, leaves]: [&str; 2], modulus: Option<i64>) -> Reply {
    let cell = |heading| table.cell(row, heading).filter(|it| !it.is_empty()).map(String::from);
    let result = cell("Kind").or(cell("Result"));
    Reply { order: cell(order).unwrap(), leaves: cell(leaves), modulus, result }
}

fn when(cell: Option<&str>) -> When {
    match cell {
        None | Some("") => When::If(Box::new(|_| true)),
        Some("otherwise") => When::Otherwise,
        Some(text) => When::If(condition(text, None)),
    }
}

/// `A`, `n = 5`, or `n = 5 (A)`.
fn place(text: &str) -> Place {
    let Some(rest) = text.strip_prefix("n = ") else {
        return Place { size: None, kind: Some(text.into()) };
    };
    let mut parts = rest.trim_end_matches(')').split(" (");
    Place { size: parts.next().map(number), kind: parts.next().map(String::from) }
}

fn story(item: &str) -> Story {
    let (places, text) = item.split_once(": ").unwrap();
    let mut story = Story { places: items(places).map(place).collect(), ..Story::default() };
    sentences(text).into_iter().for_each(|sentence| understand(&mut story, STORY, sentence));
    story
}

fn kind(name: &str, goal: Worth, text: &str) -> Kind {
    let mut parts = text.split("; in play this arises only when ").map(|it| condition(it, None));
    Kind { name: name.into(), goal, holds: parts.next().unwrap(), arises: parts.next() }
}

/// `a safe position`, or `a position of kind A or C`.
fn result(text: &str) -> Option<String> {
    let gaps = fit(text, "a position of kind {}").or(fit(text, "a {} position"));
    Some(gaps.unwrap_or_else(|| panic!("unknown position: {text:?}"))[0].into())
}

/// For the first player.
fn worth(result: &str) -> Worth {
    match &*result.to_lowercase() {
        "the first player wins" => Worth::Win,
        "the second player wins" => Worth::Loss,
        "the game is a draw" => Worth::Draw,
        other => panic!("unknown result: {other:?}"),
    }
}

fn goal(words: &str) -> Worth {
    match words {
        "safe" | "wins" => Worth::Win,
        "holding" | "does not lose" | "avoids losing" => Worth::Draw,
        other => panic!("unknown goal: {other:?}"),
    }
}

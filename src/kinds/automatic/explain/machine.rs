//! An automaton as a reader sees it: lettered states, without the one that accepts nothing.

use std::collections::{BTreeMap, BTreeSet};

use kernel::automata::Numeration;
use kernel::automata::dfa::Dfa;
use kernel::kinds::automatic::Facts;
use kernel::{Game, Int, comma_separated};

use crate::document::blocks::{Block, Document, Text, Token, math, text};
use crate::english::words::{counted, entries, letter, omitted, series};

/// The most states that are tabulated unasked, and the most letters that get a column each.
const ROWS: usize = 40;
const COLUMNS: usize = 10;
/// The most tuples among which the smallest are sought, and the most digits that they may have.
const CANDIDATES: usize = 2000;
const DIGITS: usize = 64;
/// The most entries of a list that stands in for an automaton, and a bound on the numbers in it.
const LISTED: usize = 30;
const LISTED_BELOW: usize = 1024;

pub struct Machine<'a> {
    dfa: &'a Dfa,
    numeration: Numeration,
    /// Of the numbers that it reads.
    names: Vec<String>,
    /// The states from which something is accepted, in order.
    pub live: Vec<usize>,
}

impl<'a> Machine<'a> {
    pub fn new(dfa: &'a Dfa, numeration: Numeration, names: Vec<String>) -> Machine<'a> {
        let live = (0..dfa.accepting.len()).filter(|state| !dfa.is_dead(*state)).collect();
        Machine { dfa, numeration, names, live }
    }

    /// An automaton that reads the piles of a start.
    pub fn of_starts(dfa: &'a Dfa, game: &Game, facts: &Facts) -> Machine<'a> {
        Machine::new(dfa, facts.space.numeration, game.slot_names()[..game.pile_slots()].to_vec())
    }

    /// `None` for the state that is left out.
    pub fn state_name(&self, state: usize) -> Option<String> {
        self.live.binary_search(&state).ok().map(letter)
    }

    pub fn accepts_in(&self, state: usize) -> bool {
        self.dfa.accepting[state]
    }

    /// The digits that lead from this state to each other one.
    pub fn arrows(&self, state: usize) -> BTreeMap<usize, Vec<String>> {
        let mut arrows = BTreeMap::<_, Vec<_>>::new();
        for (column, next) in self.dfa.row(state).iter().enumerate() {
            if self.live.binary_search(next).is_ok() {
                arrows.entry(*next).or_default().push(self.digits(column));
            }
        }
        arrows
    }

    fn digits(&self, column: usize) -> String {
        self.numeration.split(column, self.names.len()).iter().map(usize::to_string).collect()
    }

    /// `a and b in base 2`.
    pub fn input(&self) -> Text {
        let names = series(self.names.iter().map(|name| math![&**name]), "and");
        text![names, " in ", numeration_name(self.numeration)]
    }

    pub fn instructions(&self) -> Text {
        let mut words = text!["Write ", self.input(), "."];
        if self.numeration == Numeration::Fibonacci {
            words.sentence(
                "The places are worth 1, 2, 3, 5, 8, … from the right, and no two 1s are \
                 neighbours: 12 = 8 + 3 + 1 is 10101.",
            );
        }
        words.sentence(if self.names.len() == 1 {
            "Begin in state A and read the digits from the left; the table gives the next state."
        } else {
            "Pad them with leading zeros to one length. Begin in state A and read from the left, one \
             digit of each number at a time, in that order; the table gives the next state."
        });
        words.sentence(
            "The automaton accepts if it ends in a state marked “yes”. Where the table gives no next \
             state, it rejects at once.",
        );
        words
    }

    pub fn tabulate(&self, document: &mut Document, all_cases: bool) {
        let shown = if all_cases { self.live.len() } else { self.live.len().min(ROWS) };
        let is_narrow = self.dfa.letters <= COLUMNS;
        let mut header = vec![text!["State"], text!["Accepts"]];
        if is_narrow {
            header.extend((0..self.dfa.letters).map(|column| text!["On ", self.digits(column)]));
        } else {
            header.push(text!["Next state"]);
        }
        let name = |state: usize| text![self.state_name(state).unwrap_or_else(|| "–".to_string())];
        let row = |state: &usize| {
            let mut row =
                vec![name(*state), text![if self.accepts_in(*state) { "yes" } else { "no" }]];
            if is_narrow {
                row.extend(self.dfa.row(*state).iter().map(|next| name(*next)));
            } else {
                let arrows = self.arrows(*state).into_iter();
                let arrows = arrows.map(|(next, on)| text![name(next), " on ", on.join(", ")]);
                row.push(Text::join(arrows, "; "));
            }
            row
        };
        let rows = self.live[..shown].iter().map(row).collect();
        document.blocks.push(Block::Table { header, rows });
        if shown < self.live.len() {
            document.paragraph(omitted(self.live.len() - shown, "state"));
        }
    }

    /// One run of the automaton, on a tuple that it accepts and that is long enough to teach.
    pub fn worked_example(&self) -> Text {
        let tuples = self.smallest(40);
        let length = |tuple: &Vec<Int>| self.numeration.word(tuple).len();
        let is_telling = |tuple: &&Vec<Int>| length(tuple) >= 3 && !tuple.contains(&Int::ZERO);
        let chosen = tuples.iter().find(is_telling).or(tuples.last());
        let Some(tuple) = chosen.filter(|tuple| length(tuple) > 0) else { return Text::default() };
        let word = self.numeration.word(tuple);
        let columns: Vec<String> = word.iter().map(|column| self.digits(*column)).collect();
        let spelled = self.names.iter().zip(tuple).enumerate().map(|(track, (name, value))| {
            let digits: String = columns.iter().map(|column| &column[track..=track]).collect();
            text![math![&**name], format!(" = {value} is {digits}")]
        });
        let states = word.iter().scan(0, |state, column| {
            *state = self.dfa.step(*state, *column);
            self.state_name(*state)
        });
        let (read, states) = (columns.join(", "), comma_separated(states));
        let run =
            format!(". Reading {read} leads from A to {states}, and the last of these accepts.");
        text!["For example, ", series(spelled, "and"), run]
    }

    /// Up to `most` of the tuples with the fewest digits that it accepts, smaller ones first.
    fn smallest(&self, most: usize) -> Vec<Vec<Int>> {
        // `viable[i]` holds the states from which `i` more letters can lead to acceptance.
        let (mut viable, mut words) = (vec![self.dfa.accepting.clone()], Vec::new());
        while words.len() < most && viable.len() <= DIGITS {
            words = Vec::from_iter(viable[viable.len() - 1][0].then(|| (Vec::new(), 0)));
            for ahead in viable.iter().rev().skip(1) {
                let longer = words.iter().flat_map(|(word, state): &(Vec<usize>, usize)| {
                    let steps = self.dfa.row(*state).iter().enumerate();
                    let steps = steps.filter(|(_, next)| ahead[**next]);
                    steps.map(move |(column, next)| ([&word[..], &[column]].concat(), *next))
                });
                words = longer.take(CANDIDATES).collect();
            }
            let last = &viable[viable.len() - 1];
            let leads_on = |state| self.dfa.row(state).iter().any(|next| last[*next]);
            viable.push((0..last.len()).map(leads_on).collect());
        }
        let tuples = words.iter().map(|(word, _)| self.numeration.numbers(word, self.names.len()));
        let mut tuples: Vec<Vec<Int>> = tuples.collect();
        tuples.sort_by_cached_key(|tuple| (tuple.iter().max().cloned(), tuple.clone()));
        tuples.truncate(most);
        tuples
    }

    /// Whether it accepts a tuple with more digits than [`Self::smallest`] looks at.
    fn accepts_long_words(&self) -> bool {
        let first = BTreeSet::from_iter(self.dfa.row(0)[1..].to_vec());
        let long = (1..DIGITS).fold(first, |states, _| self.after(&states));
        self.onwards(long).iter().any(|state| self.dfa.accepting[*state])
    }

    fn after(&self, states: &BTreeSet<usize>) -> BTreeSet<usize> {
        states.iter().flat_map(|state| self.dfa.row(*state)).copied().collect()
    }

    /// These states, and all that they lead to.
    fn onwards(&self, mut states: BTreeSet<usize>) -> BTreeSet<usize> {
        while !self.after(&states).is_subset(&states) {
            states.extend(self.after(&states));
        }
        states
    }

    /// `(a, b) = (0, 0), (1, 2), (2, 1), …`, if it accepts anything of a size to print.
    pub fn first_few(&self) -> Option<Text> {
        let most = if self.names.len() == 1 { 12 } else { 8 };
        let tuple = |entries: String| match self.names.len() {
            1 => entries,
            _ => format!("({entries})"),
        };
        let tuples = self.smallest(most + 1);
        let more = if tuples.len() > most || self.accepts_long_words() { ", …" } else { "" };
        let listed = comma_separated(tuples.iter().take(most).map(comma_separated).map(tuple));
        let names = Text::join(self.names.iter().map(|name| math![&**name]), ", ");
        let names = if self.names.len() == 1 { names } else { text!["(", names, ")"] };
        (!tuples.is_empty()).then(|| text![names, " = ", listed, more])
    }

    /// `1, 4 or at least 29`: all that it accepts, if it reads one number and treats all large ones
    /// alike.
    pub fn as_list(&self) -> Option<Text> {
        let (Numeration::Base(_), 1) = (self.numeration, self.names.len()) else { return None };
        let base = self.dfa.letters;
        // `large` ends as the states in which the numbers from `bound` on arrive.
        let (mut large, mut bound) = (BTreeSet::from_iter(self.dfa.row(0)[1..].to_vec()), 1);
        while bound * base <= LISTED_BELOW {
            (large, bound) = (self.after(&large), bound * base);
        }
        let large = self.onwards(large);
        let beyond = self.accepts_in(*large.first()?);
        if large.iter().any(|state| self.accepts_in(*state) != beyond) {
            return None;
        }
        let accepts = |number: &usize| self.dfa.accepts(self.numeration, &[Int::from(*number)]);
        let from = (0..bound).rev().find(|it| accepts(it) != beyond).map_or(0, |last| last + 1);
        let small = entries(&Vec::from_iter((0..from).filter(accepts)));
        let mut all: Vec<Text> = small.into_iter().map(|entry| math![entry]).collect();
        if beyond {
            all.push(if from == 0 { text!["any number"] } else { text!["at least ", math![from]] });
        }
        let ends_in_run = all.iter().rev().nth(1) == Some(&math![Token::Ellipsis]);
        match all.len() {
            0 => Some(text!["none"]),
            count if count > LISTED => None,
            _ if ends_in_run => Some(Text::join(all, ", ")),
            _ => Some(series(all, "or")),
        }
    }

    pub fn size(&self) -> String {
        counted(self.live.len(), "state")
    }
}

pub fn numeration_name(numeration: Numeration) -> String {
    match numeration {
        Numeration::Base(_) => numeration.to_string(),
        Numeration::Fibonacci => "the Fibonacci (Zeckendorf) system".to_string(),
    }
}

//! How each claim gets from its starts to a safe position.

use std::collections::{BTreeMap, BTreeSet};

use kernel::Player;
use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;
use kernel::term::Comparison::Equal;

use super::cases::RULE_ROWS;
use super::kinds::adjective;
use super::plan::{Beginning, CaseAnalysis};
use super::rows::{Exchange, ProofRow, Target, Targets};
use super::sizes::SizeSet;
use super::{LONG_TABLE, shorten};
use crate::document::blocks::{Document, Text, Token, Topic, math, text};
use crate::english::constants::assumptions;
use crate::english::words::{numbers, player, subject};

/// The most openings that stay apart when no single rule covers them all.
const PLAIN_ROWS: usize = 16;

impl CaseAnalysis<'_> {
    pub(super) fn openings(&self, document: &mut Document, all_cases: bool) {
        document.heading("The opening");
        let mut claims: Vec<&Beginning> = self.claims.iter().collect();
        claims
            .sort_by_key(|of| (of.claim.goal != Goal::Win, Player::from(of.claim.player).other()));
        for beginning in claims {
            match beginning.claim.player.into() {
                Player::First => self.first_moves(document, beginning, all_cases),
                Player::Second => document.paragraph(self.second_waits(beginning, all_cases)),
            }
        }
    }

    /// The starts of a claim, as a condition; `None` if it is too long to read.
    fn claimed(&self, beginning: &Beginning, all_cases: bool) -> Option<Text> {
        let window = self.facts.window;
        let mut claimed = vec![false; window.end()];
        for starts in &beginning.claim.starts {
            starts.sizes.below(window.end(), self.period).for_each(|size| claimed[size] = true);
        }
        let holds = |size| self.facts.arena.start(size).map(|_| claimed[size]);
        let starts = SizeSet::new(window.threshold, window.period, holds);
        (all_cases || starts.is_readable()).then(|| starts.counted_from(self.zero(), self.pile()))
    }

    /// The head of a sentence about all the starts of a claim.
    fn wherever(&self, beginning: &Beginning, all_cases: bool) -> Text {
        let (goal, who) =
            (beginning.claim.goal, player(self.shape.game, beginning.claim.player.into()));
        match self.claimed(beginning, all_cases) {
            Some(starts) => text!["When ", starts, ", "],
            None if !self.facts.winners.settles_all() => {
                text![format!("Wherever the theorem says that {who} {}, ", achieves(goal))]
            }
            None if goal == Goal::Win => text![format!("Wherever {who} wins, ")],
            None => text!["Wherever the game is a draw, "],
        }
    }

    fn second_waits(&self, beginning: &Beginning, all_cases: bool) -> Text {
        let (goal, second) = (beginning.claim.goal, player(self.shape.game, Player::Second));
        let targets: Targets =
            beginning.rows.iter().flat_map(|(.., row)| &row.targets).copied().collect();
        let mut words = self.wherever(beginning, all_cases);
        let is_kind = |target: &Target| matches!(target, Target::Kind(_));
        let is_safe =
            |to: &Target| matches!(to, Target::Kind(at) if self.kinds[*at].class.goal > goal);
        let or_better = if targets.iter().any(is_safe) { " or safe" } else { "" };
        let itself = format!("the start is itself {}{or_better}", adjective(goal));
        words.push(match (targets.iter().any(is_kind), targets.iter().all(is_kind)) {
            (false, _) => format!("the game is over at once, and {second} {}.", achieves(goal)),
            (true, true) => {
                format!("{itself}, so {second} follows the strategy and {}.", achieves(goal))
            }
            (true, false) => {
                format!(
                    "either the game is over at once or {itself}. In both cases {second} {}.",
                    achieves(goal)
                )
            }
        });
        words
    }

    fn first_moves(&self, document: &mut Document, beginning: &Beginning, all_cases: bool) {
        let goal = beginning.claim.goal;
        let first = subject(self.shape.game, Player::First);
        // Openings that differ only in the amount, and take less than a period, follow one rule.
        let rule_of =
            |sizes: Sizes, exchange: &Exchange, row: &ProofRow| match (sizes, exchange.ours) {
                (Sizes::Residue { residue, from }, Some(play))
                    if from == residue
                        && row.condition.is_none()
                        && play.step < self.period
                        && self.shape.by_amount()
                        && !all_cases =>
                {
                    Some((residue, (residue + self.period - play.step) % self.period))
                }
                _ => None,
            };
        let mut rules = BTreeMap::<_, BTreeSet<usize>>::new();
        for (sizes, exchange, row) in &beginning.rows {
            if let Some((residue, left)) = rule_of(*sizes, exchange, row) {
                rules.entry((left, &row.targets)).or_default().insert(residue);
            }
        }
        let count = beginning.rows.len();
        let over = beginning.rows.iter().filter_map(|(sizes, exchange, _)| match sizes {
            Sizes::Only(size) if exchange.ours.is_none() => Some(*size),
            _ => None,
        });
        let over: Vec<usize> = over.collect();
        let no_move = self.no_move_needed(&over, goal);
        if over.len() == count {
            return document.paragraph(no_move);
        }
        if beginning.rows.iter().all(|(_, exchange, _)| exchange.ours.is_none()) {
            let first = player(self.shape.game, Player::First);
            let result = format!("the game is over at once, and {first} {}.", achieves(goal));
            return document.paragraph(text![
                self.wherever(beginning, all_cases),
                result,
                Topic::Openings
            ]);
        }
        let when = if over.is_empty() {
            text!["When "]
        } else {
            text![&no_move, " Apart from that, when "]
        };
        let only =
            rules.iter().find(|(_, all)| all.len() + over.len() == count && all.len() >= RULE_ROWS);
        if let Some(((left, targets), _)) = only
            && let Some(position) = self.position_phrase(targets)
            && let Some(starts) = self.claimed(beginning, all_cases)
        {
            let left =
                math![self.pile(), Token::Congruent, *left, Token::Modulo(self.period.into())];
            let first = player(self.shape.game, Player::First);
            let takes = format!(", {first} takes just enough stones to leave ");
            let then = text![format!(", then follows the strategy and {}.", achieves(goal))];
            return document.paragraph(text![
                when,
                starts,
                takes,
                left,
                ", which is ",
                position,
                then,
                Topic::Openings
            ]);
        }
        rules.retain(|_, residues| residues.len() >= RULE_ROWS && count > PLAIN_ROWS);
        let cells = |(sizes, exchange, row): &(Sizes, Exchange, ProofRow)| {
            let rule = rule_of(*sizes, exchange, row)
                .and_then(|(residue, left)| Some((residue, rules.get(&(left, &row.targets))?)));
            let (from, opening) = match rule {
                None => {
                    let is_aside = row.condition.is_some() && exchange.ours.is_none();
                    let topic = Text::from_iter((!is_aside).then(|| start_topic(*sizes)));
                    (self.starts(*sizes, false), text![self.order(exchange.ours), topic])
                }
                Some((residue, all)) if all.first() == Some(&residue) => {
                    let residues = numbers(&Vec::from_iter(all.iter().copied()), "or");
                    (
                        text![math![self.pile(), Token::Congruent], " ", residues],
                        text![
                            "take just enough",
                            Text::from_iter(all.iter().copied().map(Topic::StartResidue))
                        ],
                    )
                }
                Some(_) => return None,
            };
            let left = exchange.ours.map(|play| self.left(*sizes, play.step)).unwrap_or_default();
            Some(vec![from, self.when(row), opening, left, self.targets(&row.targets)])
        };
        let played = beginning.rows.iter().filter(|(sizes, ..)| !is_among(*sizes, &over));
        let played: Vec<_> = played.collect();
        if let [(sizes, Exchange { ours: Some(play), .. }, row)] = played.as_slice()
            && let Some(position) = self.position_phrase(&row.targets)
        {
            let opens = if self.shape.by_amount() { " takes " } else { " plays " };
            return document.paragraph(text![
                when,
                self.starts(*sizes, true),
                format!(", {}{opens}", player(self.shape.game, Player::First)),
                self.move_name(*play),
                ", which leaves ",
                position,
                format!(", then follows the strategy and {}.", achieves(goal)),
                start_topic(*sizes)
            ]);
        }
        let mut rows: Vec<Vec<Text>> = played.iter().copied().filter_map(cells).collect();
        let does = format!(
            "{} from {} by opening as shown and then following the strategy.",
            if goal == Goal::Win { "wins" } else { "avoids losing" },
            if matches!(played.as_slice(), [(Sizes::Only(_), ..)]) {
                "this start"
            } else {
                "these starts"
            },
        );
        let guide = self.openings_guide(beginning, &over);
        let mut words = Text::default();
        if over.iter().any(|size| self.has_general_row(beginning, *size)) {
            let first = player(self.shape.game, Player::First);
            words.push(text![no_move, format!(" Apart from that, {first} {does}")]);
            words.sentence(guide);
        } else {
            words.push(format!("{first} {does}"));
            words.sentence(guide);
            words.sentence(no_move);
        }
        document.paragraph(words);
        let mut header =
            vec!["Start", "When", "Opening", "Leaving", self.targets_heading(&rows, 4)];
        self.drop_idle_columns(&mut header, &mut rows, &[4, 1]);
        let note = shorten(&mut rows, LONG_TABLE, "opening", all_cases);
        document.table(&header, rows);
        document.paragraph(note);
    }

    /// A race needs no bound against distances that are not starts.
    fn starts(&self, mut sizes: Sizes, with_modulus: bool) -> Text {
        let excluded = |size| size < self.zero() && self.facts.arena.start(size).is_none();
        if let Sizes::Residue { residue, from } = &mut sizes
            && self.period > 1
            && (*residue..*from).step_by(self.period).all(excluded)
        {
            *from = *residue;
        }
        self.sizes(sizes, with_modulus)
    }

    /// The starts at which the game is over before it begins.
    fn no_move_needed(&self, over: &[usize], goal: Goal) -> Text {
        if over.is_empty() {
            return Text::default();
        }
        let first = player(self.shape.game, Player::First);
        text![
            "For ",
            math![self.pile(), Equal],
            " ",
            numbers(&Vec::from_iter(over.iter().map(|size| self.shown(*size))), "or"),
            format!(" no move is needed: the game is over, and {first} {}.", achieves(goal)),
            Text::from_iter(over.iter().copied().map(Topic::StartSize))
        ]
    }

    fn has_general_row(&self, beginning: &Beginning, size: usize) -> bool {
        // The rows are in the order of their residues, and single sizes come last.
        let is_before = |(sizes, ..): &(Sizes, _, _)| matches!(sizes, Sizes::Residue { residue, .. } if *residue < size % self.period);
        let row = beginning.rows.get(beginning.rows.partition_point(is_before));
        matches!(row, Some((Sizes::Residue { residue, from }, ..)) if *residue == size % self.period && *from <= size)
    }

    fn openings_guide(&self, beginning: &Beginning, over: &[usize]) -> Text {
        let (rows, size) = (|| beginning.rows.iter(), self.noun("size"));
        let has_residues = rows().any(|(sizes, ..)| matches!(sizes, Sizes::Residue { .. }));
        let overrides = rows().any(|(sizes, ..)| {
            !is_among(*sizes, over)
                && matches!(sizes, Sizes::Only(size) if self.has_general_row(beginning, *size))
        });
        let mut words = Text::default();
        if self.period > 1 && has_residues {
            let has_conditions = rows().any(|(.., row)| row.condition.is_some());
            let unless = if has_conditions { ", unless they say otherwise" } else { "" };
            words.push(format!("Congruences are modulo {}{unless}.", self.period));
            if rows().any(|(sizes, ..)| matches!(sizes, Sizes::Only(_)) && !is_among(*sizes, over))
            {
                words.sentence(format!(
                    "What a row leaves is a residue too, unless its start is a single {size}."
                ));
            }
        }
        if !assumptions(self.shape.game).is_empty() && has_residues {
            words.sentence("Only the starts that the theorem allows are meant.");
        }
        if overrides {
            words.sentence(format!("A row for a single {size} overrides the general one."));
        }
        words
    }
}

fn is_among(sizes: Sizes, listed: &[usize]) -> bool {
    matches!(sizes, Sizes::Only(size) if listed.contains(&size))
}

fn start_topic(sizes: Sizes) -> Topic {
    match sizes {
        Sizes::Only(size) => Topic::StartSize(size),
        Sizes::Residue { residue, .. } => Topic::StartResidue(residue),
    }
}

fn achieves(goal: Goal) -> &'static str {
    if goal == Goal::Win { "wins" } else { "does not lose" }
}

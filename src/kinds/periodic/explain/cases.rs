//! The reply to every move: as a table, or as a rule where the rows follow one.

use std::collections::BTreeMap;

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;
use kernel::term::Comparison::Equal;

use super::kinds::adjective;
use super::plan::{Behaviour, CaseAnalysis, Kind};
use super::rows::{Exchange, Play, ProofRow, Target, Targets};
use super::{LONG_TABLE, shorten};
use crate::document::blocks::{Document, Text, Token, Topic, math, text};
use crate::english::shape::guards;
use crate::english::words::{code, counted, numbers};

/// The fewest rows that are put as one rule.
pub const RULE_ROWS: usize = 3;
/// The most rows of a table that stay apart when no single rule covers them all.
const PLAIN_ROWS: usize = 30;

/// How the column of conditions is to be read.
pub const CONDITIONS_GUIDE: &str =
    "Where a move has several rows, the position before that move decides which one applies.";

pub enum Line<'a> {
    One(Exchange<'a>),
    /// Each of these amounts is answered by making up the total of this exchange, with its moves.
    Rule(Exchange<'a>, Vec<usize>),
}

impl Kind<'_> {
    /// Marks a row with every case that it stands for.
    pub(super) fn anchors(&self, size: Option<usize>, of: &Behaviour, line: &Line) -> Text {
        let rule = |play: Option<Play>| play.map(|play| play.label.rule);
        let form = |it: &Exchange| (rule(it.theirs), rule(it.ours), it.total());
        let cases = of.rows.exchanges().filter(|case| match line {
            Line::One(exchange) => *case == exchange,
            Line::Rule(exchange, amounts) => {
                form(case) == form(exchange)
                    && case.theirs.is_some_and(|play| amounts.contains(&play.step))
            }
        });
        cases.filter_map(|case| self.topic(size, case)).collect()
    }

    pub(super) fn topic(&self, size: Option<usize>, case: &Exchange) -> Option<Topic> {
        let (played, reply) = (case.theirs?.label.clone(), case.ours.map(|it| it.label.clone()));
        Some(Topic::Case { kind: self.letter.clone(), size, played, reply })
    }
}

impl<'c> CaseAnalysis<'c> {
    /// The rows, with those that follow one rule put together unless `all_cases`.
    pub fn lines<'a>(
        &self,
        of: &'a Behaviour<'c>,
        all_cases: bool,
    ) -> Vec<(Line<'c>, &'a ProofRow)> {
        let rule_of = |exchange: &Exchange, row: &'a ProofRow| {
            let (theirs, ours) = exchange.theirs.zip(exchange.ours)?;
            (!all_cases
                && row.condition.is_none()
                && self.mark(of, exchange).is_empty()
                && self.is_take(theirs)
                && self.is_take(ours))
            .then(|| (theirs.label.rule, ours.label.rule, exchange.total(), &row.targets))
        };
        let mut amounts = BTreeMap::<_, Vec<usize>>::new();
        for (exchange, row) in of.rows.iter() {
            if let Some((rule, theirs)) = rule_of(exchange, row).zip(exchange.theirs) {
                amounts.entry(rule).or_default().push(theirs.step);
            }
        }
        let rows = of.rows.iter().len();
        let long = rows.max(self.general_rows) > PLAIN_ROWS;
        let all_ruled = |amounts: &Vec<usize>| amounts.len() == rows && self.kinds.len() == 1;
        amounts.retain(|_, amounts| amounts.len() >= RULE_ROWS && (long || all_ruled(amounts)));
        let line = |(exchange, row): (&Exchange<'c>, &'a ProofRow)| {
            let line = match rule_of(exchange, row).and_then(|rule| amounts.get(&rule)) {
                None => Line::One(*exchange),
                Some(all) if exchange.theirs?.step == all[0] => Line::Rule(*exchange, all.clone()),
                Some(_) => return None,
            };
            Some((line, row))
        };
        of.rows.iter().filter_map(line).collect()
    }

    fn is_take(&self, play: Play) -> bool {
        self.shape.takes_its_choice(&self.shape.game.moves[play.label.rule])
    }

    /// The amount, where that names the move, and otherwise the label.
    pub fn move_name(&self, play: Play) -> Text {
        if self.shape.by_amount() {
            math![play.step]
        } else {
            code(self.shape.game.label_text(play.label))
        }
    }

    /// `take 5`, or the label.
    pub(super) fn order(&self, play: Option<Play>) -> Text {
        match play {
            Some(play) if self.shape.by_amount() => text!["take ", self.move_name(play)],
            Some(play) => self.move_name(play),
            None => text!["none"],
        }
    }

    /// The name of the amount that a taking move chooses.
    pub fn unknown(&self, exchange: &Exchange) -> &'c str {
        let moves = &self.shape.game.moves;
        exchange.theirs.map_or("k", |play| &moves[play.label.rule].choices[0].0.name)
    }

    pub(super) fn answer_every_move(&self, document: &mut Document, all_cases: bool) {
        let lines = self.kinds.iter().flat_map(|kind| {
            self.lines(&kind.general, all_cases).into_iter().map(move |line| (kind, line))
        });
        let lines: Vec<_> = lines.collect();
        let mut words = text![self.promise(), Topic::Replies];
        if let [(kind, (Line::Rule(exchange, _), row))] = lines.as_slice()
            && self.kinds.len() == 1
            && self.shape.by_amount()
            && kind.general.ends.is_empty()
            && self.position_phrase(&row.targets).is_some()
        {
            words.sentence(self.single_rule(exchange));
            words.sentence(self.warning());
            return document.paragraph(words);
        }
        if !lines.is_empty() {
            words.sentence(self.table_guide());
            if self.kinds.iter().any(|kind| kind.general.rows.has_conditions()) {
                words.sentence(CONDITIONS_GUIDE);
            }
            words.sentence(self.warning());
        }
        document.paragraph(words);
        let rows = lines.iter().map(|(kind, (line, row))| {
            let mut cells = self.cells(self.name(kind), kind.sizes, &kind.general, line, row);
            cells[1].push(kind.anchors(None, &kind.general, line));
            cells
        });
        self.case_table(document, rows.collect(), all_cases);
        let ended: Vec<&Kind> =
            self.kinds.iter().filter(|kind| !kind.general.ends.is_empty()).collect();
        if !ended.is_empty() {
            let verb = if ended.iter().all(|kind| kind.class.goal == Goal::Win) {
                "won"
            } else {
                "not lost"
            };
            document.paragraph(format!(
                "In some of these positions the rules have already ended the game, and we have {verb}."
            ));
        }
    }

    fn warning(&self) -> String {
        let differs = |kind: &Kind| kind.small.iter().any(|(_, here)| !here.unforeseen.is_empty());
        if self.kinds.iter().any(differs) {
            format!("The exceptions for small {}s follow below.", self.noun("pile"))
        } else {
            String::new()
        }
    }

    /// What the table is going to show.
    fn promise(&self) -> Text {
        let mut words = Text::default();
        for goal in [Goal::Win, Goal::NotLose] {
            let kinds: Vec<&Kind> =
                self.kinds.iter().filter(|kind| kind.class.goal == goal).collect();
            let behaviours = kinds
                .iter()
                .flat_map(|kind| kind.small.iter().map(|(_, small)| small).chain([&kind.general]));
            let targets: Targets = behaviours.flat_map(|of| of.rows.targets()).copied().collect();
            let improves =
                |to: &Target| matches!(to, Target::Kind(at) if self.kinds[*at].class.goal > goal);
            let other =
                if targets.iter().any(improves) { "a holding or a safe one" } else { "another" };
            let unless = match (targets.iter().any(|to| matches!(to, Target::Over(_))), goal) {
                (false, _) => "",
                (true, Goal::Win) => ", unless the game ends in our win first",
                (true, Goal::NotLose) => ", unless the game ends in a draw or in our win first",
            };
            if !kinds.is_empty() {
                words.sentence(format!(
                    "Whatever the opponent does from a {} position, we have a reply that leaves {other}{unless}.",
                    adjective(goal)
                ));
            }
        }
        words
    }

    fn single_rule(&self, exchange: &Exchange) -> Text {
        let (unknown, total) = (self.unknown(exchange), exchange.total());
        let reply = math![total, Token::Minus, unknown];
        let mut words = text!["If the opponent takes ", math![unknown], ", we take ", &reply, "."];
        if self.forbids_repeats() && total % 2 == 1 {
            words.sentence(text![format!("This is never a repeat, since {total} is odd.")]);
        }
        words.sentence(format!("The two moves together take {}", counted(total, "stone")));
        let keeps = self.period > 1 && total.is_multiple_of(self.period);
        if keeps {
            words.push(text![
                ", so ",
                math![self.pile()],
                format!(" is unchanged modulo {}", self.period)
            ]);
        }
        text![words, "."]
    }

    fn forbids_repeats(&self) -> bool {
        let forbids = |rule| guards(rule).into_iter().any(|part| self.shape.forbids_repeat(part));
        self.shape.game.moves.iter().all(forbids)
    }

    fn table_guide(&self) -> Text {
        let mut words = text!["The table has every move that the rules can allow"];
        if self.period > 1 {
            let modulo = format!(" modulo {} after each move", self.period);
            words.push(text![", and shows ", math![self.pile()], modulo]);
        }
        words.push(".");
        if self.forbids_repeats() {
            words.sentence("No reply repeats the amount that the opponent took.");
        }
        words
    }

    pub(super) fn case_table(
        &self,
        document: &mut Document,
        mut rows: Vec<Vec<Text>>,
        all_cases: bool,
    ) {
        let theirs = if self.shape.by_amount() { "Opponent takes" } else { "Opponent plays" };
        let result = self.targets_heading(&rows, 6);
        let mut header = vec!["From", theirs, "When", "We face", "Reply", "We leave", result];
        self.drop_idle_columns(&mut header, &mut rows, &[6, 2, 0]);
        let note = shorten(&mut rows, LONG_TABLE, "row", all_cases);
        document.table(&header, rows);
        document.paragraph(note);
    }

    /// Of these columns, from right to left, drops each that is empty or only names the one kind
    /// that there is.
    pub(super) fn drop_idle_columns(
        &self,
        header: &mut Vec<&str>,
        rows: &mut [Vec<Text>],
        columns: &[usize],
    ) {
        let is_idle = |cell: &Text| {
            cell.is_empty() || matches!(self.kinds.as_slice(), [kind] if *cell == self.name(kind))
        };
        for &column in columns {
            if rows.iter().all(|row| is_idle(&row[column])) {
                header.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
    }

    /// The cell that says when a row applies, if another has the same move or start.
    pub(super) fn when(&self, row: &ProofRow) -> Text {
        match &row.condition {
            None => Text::default(),
            Some(_) if row.is_last => text!["otherwise"],
            Some(condition) => self.condition(condition),
        }
    }

    pub(super) fn cells(
        &self,
        from: Text,
        sizes: Sizes,
        of: &Behaviour,
        line: &Line,
        row: &ProofRow,
    ) -> Vec<Text> {
        let (exchange, theirs, between, ours) = match line {
            Line::One(exchange) => {
                let theirs = exchange.theirs.map(|play| self.move_name(play)).unwrap_or_default();
                let between = self.left(sizes, exchange.theirs.map_or(0, |play| play.step));
                (
                    exchange,
                    theirs,
                    between,
                    text![self.order(exchange.ours), self.mark(of, exchange)],
                )
            }
            Line::Rule(exchange, amounts) => {
                let unknown = self.unknown(exchange);
                let verb = |play: Option<Play>, plain: &str| match play {
                    Some(play) if !self.shape.by_amount() => {
                        text![code(&self.shape.game.moves[play.label.rule].name), " "]
                    }
                    _ => text![plain],
                };
                let amounts = text![math![unknown, Equal], " ", numbers(amounts, "or")];
                let between = match sizes {
                    Sizes::Only(size) => math![&self.shown(size), Token::Minus, unknown],
                    _ if self.period == 1 => math![self.pile(), Token::Minus, unknown],
                    Sizes::Residue { residue: 0, .. } => math![self.period, Token::Minus, unknown],
                    Sizes::Residue { residue, .. } => math![residue, Token::Minus, unknown],
                };
                let rest = math![exchange.total(), Token::Minus, unknown];
                let theirs = text![verb(exchange.theirs, ""), amounts];
                (exchange, theirs, between, text![verb(exchange.ours, "take "), rest])
            }
        };
        let left = exchange.ours.map(|_| self.left(sizes, exchange.total())).unwrap_or_default();
        vec![from, theirs, self.when(row), between, ours, left, self.targets(&row.targets)]
    }

    /// What is left of these sizes when so much is taken: a size, a residue, or `n − 3`.
    pub(super) fn left(&self, sizes: Sizes, taken: usize) -> Text {
        match sizes {
            Sizes::Only(size) => math![&self.shown(size - taken)],
            _ if self.period == 1 && taken == 0 => math![self.pile()],
            _ if self.period == 1 => math![self.pile(), Token::Minus, taken],
            Sizes::Residue { residue, .. } => {
                math![(residue + self.period - taken % self.period) % self.period]
            }
        }
    }
}

//! The proof for a race, in the form of the periodic games: kinds, cases, small distances, openings.

use kernel::term::Comparison::{AtLeast, Equal, Less};
use kernel::{Int, Player, Verdict, Winner};

use super::plan::{Kind, Plan};
use super::{Spot, Step};
use crate::document::blocks::{Document, Text, Token, Topic, math, text};
use crate::english::words::{
    agree, code, emphasis, letter, numbers, result, series, strong, subject,
};
use crate::kinds::automatic::explain::{mode_in_words, track_names};

impl Plan<'_> {
    pub fn argue(&self, document: &mut Document, verdict: Option<&Verdict>) {
        self.define_kinds(document);
        self.answer_every_move(document);
        self.small_distances(document);
        self.openings(document);
        document.paragraph(verdict.and_then(|it| self.given_start(it)).unwrap_or_default());
        document.heading("Why the game ends");
        document.paragraph(text![
            "Every move lowers ",
            math![self.name()],
            ", and no move is possible once it is negative, so the game ends. We always have a reply \
             until then, and each end that we have met is a win for us."
        ]);
    }

    /// A name for the distance that the rules do not use.
    fn name(&self) -> Token {
        let taken = self.race.game.slot_names();
        let is_free = |name: &&str| !taken.iter().any(|other| other == name);
        ["d", "r"].into_iter().find(is_free).unwrap_or("d′").into()
    }

    fn residue(&self, distance: i64) -> Int {
        distance.rem_euclid(self.race.period).into()
    }

    fn mode(&self, mode: usize) -> Text {
        mode_in_words(self.race.game, self.race.facts, mode)
    }

    fn label(&self, step: &Step) -> Text {
        code(self.race.game.label_text(&step.label))
    }

    /// ` (A)`. A lone kind needs no letter.
    fn tag(&self, kind: usize) -> String {
        if self.kinds.len() == 1 { String::new() } else { format!(" ({})", letter(kind)) }
    }

    /// A table that ends in the cells of a reply. A lone kind has no column, unless a row wins.
    fn table(&self, document: &mut Document, header: &[&str], mut rows: Vec<Vec<Text>>) {
        let is_idle = rows.iter().all(|row| row.last() == Some(&text!["safe"]));
        let columns = header.len() - usize::from(is_idle);
        rows.iter_mut().for_each(|row| row.truncate(columns));
        document.table(&header[..columns], rows);
    }

    fn condition(&self, kind: &Kind) -> Text {
        let (least, modulo) = (Int::from(kind.least), Token::Modulo(self.race.period.into()));
        let mut parts = vec![match kind.repeats {
            true => math![self.name(), Token::Congruent, &self.residue(kind.least), modulo],
            false => math![self.name(), Equal, &least],
        }];
        if kind.repeats && kind.least >= self.race.period {
            parts.push(math![self.name(), AtLeast, &least]);
        }
        parts.extend(kind.mode.map(|mode| self.mode(mode)));
        Text::join(parts, " and ")
    }

    fn define_kinds(&self, document: &mut Document) {
        document.heading("The strategy");
        let names = track_names(self.race.game, self.race.facts);
        let distance = math![self.name(), Equal, &*names[0], Token::Minus, &*names[1]];
        let words = text![
            "Only the distance ",
            distance,
            " matters, not the two numbers themselves. Call a position ",
            emphasis("safe"),
            " when ",
            math![self.name(), AtLeast, 0]
        ];
        if let [only] = self.kinds.as_slice() {
            document.paragraph(text![words, " and ", self.condition(only), "."]);
        } else {
            document.paragraph(text![words, " and it is of one of these kinds:"]);
            let item = |(at, kind)| text![strong(letter(at)), ": ", self.condition(kind)];
            document.list(self.kinds.iter().enumerate().map(item).collect());
        }
        document.paragraph(
            "Only positions that can arise in play are meant. We take the side of the player who has \
             just left a safe position to the opponent.",
        );
    }

    /// The cells for our move from a large spot: the move, the residue that it leaves, and the kind.
    fn reply_cells(&self, spot: Spot) -> Vec<Text> {
        let Some(reply) = self.reply(spot) else {
            return vec![text!["–"], text!["–"], text!["we have won"]];
        };
        let left = reply.from(spot);
        let name = |kind| if self.kinds.len() == 1 { "safe".to_string() } else { letter(kind) };
        let kind = self.kind_of(left).map_or("we have won".to_string(), name);
        vec![self.label(reply), math![&self.residue(left.1)], text![kind]]
    }

    fn answer_every_move(&self, document: &mut Document) {
        let goes_on = |faced: Spot| {
            self.reply(faced).is_some_and(|reply| self.kind_of(reply.from(faced)).is_some())
        };
        let mut safe = self.kinds.iter().flat_map(|kind| self.members(kind));
        let always =
            safe.all(|spot| self.race.steps(spot).iter().all(|step| goes_on(step.from(spot))));
        document.paragraph(text![
            "Whatever the opponent does from a safe position, we have a reply that leaves another",
            if always { "" } else { ", unless the game ends in our win first" },
            ". The table has every move that the rules can allow when ",
            math![self.name(), AtLeast, &Int::from(self.large)],
            ", and shows ",
            math![self.name()],
            format!(" modulo {} after each move.", self.race.period),
            Topic::Replies
        ]);
        let (mut rows, skipped) = (Vec::new(), usize::from(self.kinds.len() == 1));
        for (index, kind) in self.kinds.iter().enumerate() {
            let cases = self.cases(kind);
            for (spot, step) in &cases {
                let (mut made, left) = (self.label(step), step.from(*spot));
                if cases.iter().filter(|(_, other)| other.label == step.label).count() > 1 {
                    made.push(text![", after which ", self.mode(step.mode)]);
                }
                made.push(self.case(index, step, left));
                let row = [text![letter(index)], made, math![&self.residue(left.1)]];
                rows.push([&row[skipped..], &self.reply_cells(left)].concat());
            }
        }
        let header = ["From", "Opponent plays", "We face", "Reply", "We leave", "Kind"];
        self.table(document, &header[skipped..], rows);
    }

    /// What we do at a small winning spot, unless it is what we do at the large one.
    fn exception(&self, spot: Spot, usual: Option<Spot>) -> Option<Text> {
        let works = usual.is_some_and(|usual| self.usual_reply(spot, usual).is_some());
        (!works).then(|| match self.reply(spot) {
            None => text!["the game is over, and we have won"],
            Some(step) => {
                let left = step.from(spot);
                let outcome = self.kind_of(left).map_or(text![" and have won"], |kind| {
                    let distance = math![self.name(), Equal, &Int::from(left.1)];
                    text![", leaving ", distance, self.tag(kind)]
                });
                text!["we play ", self.label(step), outcome]
            }
        })
    }

    /// Where play from a small safe spot departs from the table.
    fn departures(&self, kind: &Kind, spot: Spot) -> Vec<Text> {
        if self.race.steps(spot).is_empty() {
            return vec![text!["the game is over, and we have won"]];
        }
        let usual = self.usual(spot);
        let departure = |step: &Step| {
            let is_tabulated = kind.repeats && self.race.steps(usual).contains(step);
            let words = self.exception(step.from(spot), is_tabulated.then(|| step.from(usual)))?;
            Some((self.label(step), words))
        };
        let all = Vec::from_iter(self.race.steps(spot).iter().filter_map(departure));
        let merged = |alike: &[(Text, Text)]| {
            let moves = series(alike.iter().map(|(label, _)| label.clone()), "or");
            text!["after ", moves, " ", &alike[0].1]
        };
        all.chunk_by(|one, next| one.1 == next.1).map(merged).collect()
    }

    fn small_distances(&self, document: &mut Document) {
        let mut items = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            let members = self.members(kind);
            for spots in members.chunk_by(|a, b| a.1 == b.1).filter(|it| it[0].1 < self.large) {
                let all = Vec::from_iter(spots.iter().map(|spot| self.departures(kind, *spot)));
                let is_shared = all.iter().all(|departures| *departures == all[0]);
                let shown = if is_shared { 1 } else { spots.len() };
                for (spot, departures) in spots.iter().zip(all).take(shown) {
                    let mode = if is_shared { text![] } else { text![" and ", self.mode(spot.0)] };
                    let place = text![math![self.name(), Equal, &Int::from(spot.1)], mode];
                    if !departures.is_empty() {
                        let words = Text::join(departures, "; ");
                        items.push((spot.1, text![place, self.tag(index), ": ", words, "."]));
                    }
                }
            }
        }
        items.sort_by_key(|(distance, _)| *distance);
        document.heading("Small distances");
        document.paragraph(text![
            "When ",
            math![self.name(), Less, &Int::from(self.large)],
            " the opponent may have fewer moves. The table's replies are still legal and leave ",
            agree(self.kinds.len(), "a safe position", "the same kinds"),
            match items.len() {
                0 => ".",
                1 => ", with this exception:",
                _ => ", with these exceptions:",
            }
        ]);
        document.list(items.into_iter().map(|(_, item)| item).collect());
    }

    fn openings(&self, document: &mut Document) {
        document.heading("The opening");
        let (race, goal) = (&self.race, &*self.race.game.slot_names()[0]);
        let mut words = text!["At the start ", math![self.name(), Equal, goal]];
        if race.start_total > 0 {
            words.push(text![" ", math![Token::Minus, &Int::from(race.start_total)]]);
        }
        let (small, mut large): (Vec<Spot>, Vec<Spot>) =
            self.starts().partition(|it| it.1 < self.large);
        large.sort_by_key(|spot| self.residue(spot.1));
        let (lost, open): (Vec<Spot>, Vec<Spot>) = large.iter().partition(|it| race.is_lost(**it));
        words.push(".");
        let exceptions =
            Vec::from_iter(small.into_iter().filter_map(|spot| self.small_start(spot)));
        if !exceptions.is_empty() {
            let few = agree(exceptions.len(), "One small start is", "A few small starts are");
            words.sentence(format!("{few} set aside until the end of this section."));
        }
        let (safe, over): (Vec<Spot>, Vec<Spot>) =
            lost.iter().partition(|it| self.kind_of(**it).is_some());
        for (spots, why) in
            [(safe, "the start is itself safe, so"), (over, "the game is over at once, and")]
        {
            if spots.is_empty() {
                continue;
            }
            let residues = Vec::from_iter(spots.iter().map(|spot| self.residue(spot.1)));
            words.sentence(text![
                "When ",
                math![self.name(), Token::Congruent],
                " ",
                numbers(&residues, "or"),
                " ",
                math![Token::Modulo(race.period.into())],
                format!(", {why} {}.", result(race.game, Winner::Second, false))
            ]);
        }
        if !open.is_empty() {
            let first = result(race.game, Winner::First, true);
            words.sentence(format!("{first} from these starts, by opening as shown:"));
        }
        document.paragraph(text![words, Topic::Openings]);
        let row = |spot: &Spot| {
            let start = math![self.name(), Token::Congruent, &self.residue(spot.1)];
            let residue = self.residue(spot.1).to_usize().map(Topic::StartResidue);
            [vec![text![start, Text::from_iter(residue)]], self.reply_cells(*spot)].concat()
        };
        self.table(
            document,
            &["Start", "Opening", "Leaving", "Kind"],
            open.iter().map(row).collect(),
        );
        if !exceptions.is_empty() {
            let these = agree(
                exceptions.len(),
                "This small start is an exception",
                "These small starts are exceptions",
            );
            document.paragraph(format!("{these}; “we” are the winner:"));
            document.list(exceptions);
        }
    }

    fn small_start(&self, spot: Spot) -> Option<Text> {
        let (race, usual) = (&self.race, self.usual(spot));
        let (winner, how) = match (race.is_lost(spot), self.kind_of(spot)) {
            (true, Some(_)) if self.kind_of(usual).is_some() => return None,
            (true, Some(kind)) => (Winner::Second, text!["the start is safe", self.tag(kind)]),
            (true, None) => (Winner::Second, text!["the game is over, and we have won"]),
            (false, _) => (Winner::First, self.exception(spot, Some(usual))?),
        };
        let start = math![self.name(), Equal, &Int::from(spot.1)];
        Some(text![start, ": ", result(race.game, winner, false), "; ", how, "."])
    }

    fn given_start(&self, verdict: &Verdict) -> Option<Text> {
        let distance = &verdict.start.values[0] - &self.race.start_total.into();
        let residue = distance.remainder(&self.race.period.into())?.to_i64()?;
        let small = distance.to_i64().filter(|distance| *distance < self.large);
        let spot = (self.race.start_mode, small.unwrap_or(self.usual((0, residue)).1));
        let start = text!["The given start has ", math![self.name(), Equal, &distance]];
        if let Some(kind) = self.kind_of(spot) {
            return Some(text![start, ", which is safe", self.tag(kind), "."]);
        }
        let step = self.reply(spot)?;
        let left = math![self.name(), Equal, &(&distance - &step.length.into())];
        let kind = self.kind_of(step.from(spot)).map_or(" (a win)".to_string(), |it| self.tag(it));
        let first = subject(self.race.game, Player::First);
        Some(text![
            start,
            ". ",
            first,
            " can open with ",
            self.label(step),
            ", leaving ",
            left,
            kind,
            "."
        ])
    }
}

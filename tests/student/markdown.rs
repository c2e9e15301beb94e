//! The Markdown of a proof, read back into sections of paragraphs, lists and tables.

/// Emphasis and escapes are removed from all text. Code keeps its backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(String),
    List(Vec<String>),
    Table(Table),
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The first section of a proof is the one under its title.
#[derive(Clone, Debug)]
pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

impl Table {
    /// The cell of a row under this heading, if the table has such a column.
    pub fn cell<'a>(&self, row: &'a [String], heading: &str) -> Option<&'a str> {
        self.header.iter().position(|title| title == heading).map(|column| &*row[column])
    }
}

pub fn sections(markdown: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut lines = markdown.lines();
    while let Some(first) = lines.find(|line| !line.is_empty()) {
        if let Some(heading) = first.strip_prefix("# ").or(first.strip_prefix("## ")) {
            sections.push(Section { heading: plain(heading), blocks: Vec::new() });
            continue;
        }
        let fence = first.strip_suffix("text").filter(|fence| fence.starts_with("```"));
        let rest = Vec::from_iter(lines.by_ref().take_while(|line| *line != fence.unwrap_or("")));
        let all = [first].into_iter().chain(rest.iter().copied());
        let block = if fence.is_some() {
            Block::Code(rest.join("\n"))
        } else if first.starts_with("| ") {
            let rows = rest[1..].iter().map(|row| cells(row)).collect();
            Block::Table(Table { header: cells(first), rows })
        } else if first.starts_with("- ") {
            Block::List(all.map(|item| plain(&item[2..])).collect())
        } else {
            Block::Paragraph(plain(&Vec::from_iter(all).join(" ")))
        };
        sections.last_mut().expect("a proof opens with its title").blocks.push(block);
    }
    sections
}

/// The sentences of a paragraph, without their full stops.
pub fn sentences(paragraph: &str) -> Vec<&str> {
    paragraph.strip_suffix('.').unwrap_or(paragraph).split(". ").collect()
}

/// What stands in the place of each `{}`, if the text fits the pattern. Earlier gaps are kept short.
pub fn fit<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let Some((fixed, pattern)) = pattern.split_once("{}") else {
        return (text == pattern).then(Vec::new);
    };
    let text = text.strip_prefix(fixed)?;
    let mut ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    ends.find_map(|end| Some([vec![&text[..end]], fit(&text[end..], pattern)?].concat()))
}

fn cells(row: &str) -> Vec<String> {
    row[2..row.len() - 2].split(" | ").map(|cell| plain(cell.trim())).collect()
}

fn plain(line: &str) -> String {
    let (mut text, mut in_code, mut characters) = (String::new(), false, line.chars());
    while let Some(character) = characters.next() {
        in_code ^= character == '`';
        match character {
            '\\' if !in_code => text.extend(characters.next()),
            '*' if !in_code => {}
            _ => text.push(character),
        }
    }
    text
}

#[test]
fn a_proof_is_read_back_into_its_blocks() {
    let markdown = "# T\n\n**One.** a\\_b `x * y`.\n\n## H\n\n- *p*\n- q\n\n\
                    | A | B |\n| - | - |\n|   | 2 |\n\n```text\nx\n\ny\n```\n";
    let [title, body] = &sections(markdown)[..] else { panic!("there are two sections") };
    assert_eq!(title.blocks, [Block::Paragraph("One. a_b `x * y`.".into())]);
    assert_eq!(body.heading, "H");
    let [Block::List(items), Block::Table(table), Block::Code(code)] = &body.blocks[..] else {
        panic!("{body:?}")
    };
    assert_eq!(items, &["p", "q"]);
    assert_eq!(["A", "B"].map(|it| table.cell(&table.rows[0], it)), [Some(""), Some("2")]);
    assert_eq!(code, "x\n\ny");
    assert_eq!(sentences("One. Two."), ["One", "Two"]);
    assert_eq!(fit("n ≡ 1 (mod 4)", "n ≡ {} (mod {})"), Some(vec!["1", "4"]));
}

//! The result in a few lines of plain text.

use kernel::Checked;

use crate::document;

pub fn summary(checked: &Checked, all_cases: bool) -> String {
    document::summary(checked, all_cases).iter().map(|line| format!("{line}\n")).collect()
}

//! The result in a few lines of plain text.

use crate::check::Checked;
use crate::explain;

pub fn summary(checked: &Checked, all_cases: bool) -> String {
    explain::summary(checked, all_cases).iter().map(|line| format!("{line}\n")).collect()
}

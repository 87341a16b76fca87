//! Reports on recordings and on bot batches. One list of figures is written as HTML, CSV or JSON, with what was found.

mod charts;
mod figure;
mod figures;
mod findings;
mod group;
mod html;
mod intake;
mod maps;
mod markup;
mod places;
mod run;
mod starvation;
pub mod statistics;
mod tables;
mod verdict;

pub use figure::{Figure, Finding};
pub use group::Group;
pub use html::HTML_MARK;
pub use intake::Intake;
pub use run::{About, Run};
pub use starvation::Starvation;
pub use tables::CSV_MARK;

pub struct Report {
    /// What was run, in a sentence.
    subject: String,
    groups: Vec<Group>,
    pub findings: Vec<Finding>,
    pub figures: Vec<Figure>,
}

impl Report {
    /// `is_paired` says that every group ran the same seeds, in the same order.
    pub fn new(subject: String, groups: Vec<Group>, is_paired: bool) -> Self {
        let mut figures = figures::of(&groups, is_paired);
        let mut findings = verdict::of_studies(&groups, &mut figures);
        findings.extend(is_paired.then(|| verdict::of_batch(&groups)).flatten());
        findings.extend(findings::of(&groups));
        Self { subject, groups, findings, figures }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn html(&self) -> String {
        html::page(&self.subject, &self.groups, &self.findings, &self.figures)
    }

    pub fn csv(&self) -> String {
        tables::csv(&self.figures)
    }

    pub fn json(&self) -> String {
        let Self { subject, findings, figures, .. } = self;
        serde_json::json!({ "subject": subject, "build": crate::BUILD, "findings": findings, "figures": figures })
            .to_string()
            + "\n"
    }
}

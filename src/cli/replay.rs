//! `threat replay`

use super::Outcome;
use super::files::{about, note, read_recordings};
use crate::app::{self, Launch};
use crate::playtest::{Collection, Recording, Replay};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a "Download all" file, or a zip of them
    file: PathBuf,
    /// Run it again with no window, and fail at the first second that differs
    #[arg(long)]
    verify: bool,
    /// Print the departures in the file, with their numbers
    #[arg(long, conflicts_with_all = ["verify", "pick"])]
    list: bool,
    /// Take only this departure, counting from 1
    #[arg(long, value_name = "N")]
    pick: Option<usize>,
}

pub fn run(args: &Args) -> Outcome {
    let mut read = read_recordings(std::slice::from_ref(&args.file))?;
    if let Some(number) = args.pick {
        let count = read.recordings.len();
        let index = number.checked_sub(1).filter(|&index| index < count);
        let index = index.ok_or_else(|| about(&args.file)(format!("--pick must be from 1 to {count}; see --list")))?;
        read.recordings = vec![read.recordings.swap_remove(index)];
    }
    if args.verify {
        return verify(&args.file, read);
    }
    read.remarks.all().for_each(note);
    if args.list { list(&read.recordings) } else { Ok(app::run(Launch::Recordings(read))?) }
}

fn list(recordings: &[Recording]) -> Outcome {
    // A note is anyone's text, and must not steer the terminal.
    let plain = |text: &str| text.replace(char::is_control, " ");
    for (number, recording) in (1..).zip(recordings) {
        writeln!(io::stdout(), "{number:>2}. {}", plain(&recording.title()))?;
        recording.remarks().iter().try_for_each(|remark| writeln!(io::stdout(), "    {}", plain(remark)))?;
    }
    Ok(())
}

fn verify(file: &Path, read: Collection) -> Outcome {
    let flaws = Vec::from_iter(read.remarks.all().cloned()).join("; ");
    let has_several = read.recordings.len() > 1;
    for (number, recording) in (1..).zip(read.recordings) {
        let file =
            &if has_several { format!("{}, departure {number}", file.display()).into() } else { file.to_owned() };
        let mut replay = Replay::new(recording).map_err(about(file))?;
        if let Some(mismatch) = replay.verify().map_err(about(file))? {
            let (theirs, ours) = (&replay.recording().header.build, crate::BUILD);
            let build = (theirs != ours).then(|| format!("it was recorded by build {theirs}, and this is {ours}"));
            let causes = [Some(mismatch.to_string()), build, Some(flaws).filter(|flaws| !flaws.is_empty())];
            return Err(about(file)(Vec::from_iter(causes.into_iter().flatten()).join("; ")).into());
        }
        let (length, has_hashes) = (replay.length(), replay.recording().has_hashes());
        let verdict =
            if has_hashes { format!("all {length} ticks match") } else { "play matches each of its saves".into() };
        writeln!(io::stdout(), "{}: {verdict}", file.display())?;
    }
    if flaws.is_empty() { Ok(()) } else { Err(flaws.into()) }
}

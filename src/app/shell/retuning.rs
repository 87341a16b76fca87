//! Changes to the zones that are in play.

use super::exchange::Outcome;
use super::game::TrialRun;
use super::screen::Dialog;
use super::state::Shell;
use super::tunings::KeptTuning;
use crate::files::GivenFile;
use crate::save::Save;
use crate::sim::{Action, Refusal};
use crate::zone::{MAP_FILE, TUNING_FILE, TableFile, Zone, ZoneFiles, ZoneSet, path_in};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Shell {
    pub(super) fn tune(&mut self, key: String, value: String) -> Result<(), Refusal> {
        self.act_in_trial(Action::Tune { key: key.clone(), value })?;
        self.say_what_waits([key]);
        self.keep_tuning();
        Ok(())
    }

    fn keep_tuning(&mut self) {
        let zones = self.game.sim().zones().clone();
        if let Some(trial) = self.game.trial_mut() {
            let tuning = KeptTuning::new(&zones.files, &trial.options.settings, &self.home);
            let recordings = &self.autosaver.stores().recordings;
            trial.kept_tuning = Some(self.tunings.keep(tuning, trial.kept_tuning.take(), recordings));
        }
    }

    /// They go to the zone that the astronaut is in.
    pub(super) fn put_in_tables(&mut self, tables: &[TableFile]) -> Outcome {
        let (zones, folder) = (self.game.sim().zones().clone(), self.game.sim().zone().folder.clone());
        let edited = zones.with_tables(tables, None, &folder)?;
        let changes = edited.files.tuning_changes_from(&zones.files, &folder)?;
        if changes.is_empty() {
            self.say("Nothing changed: the tuning has those values already");
        } else {
            self.rezone(edited.files)?;
            self.keep_tuning();
            self.ask(Dialog::TablesIn(changes));
        }
        Ok(())
    }

    /// Some settings are read only as a departure begins, or as a zone is first entered.
    fn say_what_waits(&mut self, keys: impl IntoIterator<Item = String>) {
        const AT_DEPARTURE: [&str; 7] = [
            "chests.deck",
            "zone.cards",
            "zone.baseline",
            "astronaut.hp",
            "astronaut.oxygen",
            "astronaut.starting_weapons",
            "director.first_opportunity",
        ];
        let statics = self.game.sim().zone().static_roles().into_keys().map(|role| format!("roles.{role}."));
        let groups = Vec::from_iter(statics.chain(AT_DEPARTURE.map(String::from)));
        let group_of =
            |key: &String| groups.iter().find(|group| key.contains(*group)).map(|group| group.trim_end_matches('.'));
        let waiting = BTreeSet::from_iter(keys.into_iter().filter_map(|key| group_of(&key)));
        if !waiting.is_empty() {
            let groups = Vec::from_iter(waiting).join(", ");
            self.say(format!(
                "{groups}: in full from the next departure. Restart trial, in the tuning panel, begins one."
            ));
        }
    }

    pub(super) fn restart_trial(&mut self) -> Outcome {
        self.become_trial();
        let Some(TrialRun { options, kept_tuning, .. }) = self.game.trial() else { return Ok(()) };
        let (options, kept_tuning, now) = (options.clone(), kept_tuning.clone(), self.game.sim());
        let save = options.load.as_deref().map(|path| GivenFile::read(path).bytes).transpose()?;
        let save = save.map(|bytes| Save::decode(&bytes)).transpose()?;
        let sim = options.start(now.zones().clone(), save, now.state().profile.seed)?;
        self.play_trial(options, sim);
        self.change_trial(|trial| trial.kept_tuning = kept_tuning);
        Ok(())
    }

    pub(super) fn put_tuning_back(&mut self) -> Outcome {
        let (path, mut files) =
            (path_in(&self.game.sim().zone().folder, TUNING_FILE), self.game.sim().zones().files.clone());
        files.insert(&path, self.home.zones.files.text(&path).unwrap_or_default().into())?;
        self.rezone(files)?;
        let own = format!("zones.{}.", self.game.sim().zone().folder);
        let is_this_zone_s = |key: &str| key.starts_with(&own) || (path == TUNING_FILE && !key.starts_with("zones."));
        self.change_trial(|trial| trial.options.settings.retain(|(key, _)| !is_this_zone_s(key)));
        Ok(())
    }

    /// Those that this build starts with.
    pub fn build_zones(&self) -> &ZoneSet {
        &self.home.zones
    }

    /// The tuning that was in play stays kept as it was.
    pub(super) fn rezone(&mut self, files: ZoneFiles) -> Result<(), Refusal> {
        let (before, here) = (&self.game.sim().zones().files, &self.game.sim().zone().folder);
        let (changes, values) =
            (files.changes_from(before), files.tuning_changes_from(before, here).unwrap_or_default());
        self.act_in_trial(Action::Rezone(files))?;
        self.change_trial(|trial| trial.kept_tuning = None);
        let zones = self.game.sim().zones();
        let is_changed = |zone: &&Arc<Zone>| {
            [MAP_FILE, TUNING_FILE].iter().any(|file| changes.text(&path_in(&zone.folder, file)).is_ok())
        };
        let titles = Vec::from_iter(zones.all().iter().filter(is_changed).map(|zone| zone.title.as_str()));
        let which =
            if zones.has_links() && !titles.is_empty() { format!(": {}", titles.join(", ")) } else { String::new() };
        self.say(format!("Zone {} loaded{which}", zones.fingerprint));
        let missing =
            self.game.sim().zones().all().iter().flat_map(|zone| zone.missing_pictures()).collect::<BTreeSet<_>>();
        if !missing.is_empty() {
            self.warn(format!(
                "The built-in look stands in for: {}",
                Vec::from_iter(missing.into_iter().take(5)).join(", ")
            ));
        }
        self.say_what_waits(values.into_iter().map(|change| change.key));
        Ok(())
    }

    pub(super) fn go_back_to_tuning(&mut self, name: String) -> Result<(), String> {
        let tuning = self.tunings.get(&name)?;
        self.act_in_trial(Action::Rezone(tuning.zone(&self.home))).map_err(|refusal| refusal.to_string())?;
        self.say(format!("Your tuning of {} is in play, as a trial", tuning.date));
        self.change_trial(|trial| (trial.options.settings, trial.kept_tuning) = (tuning.settings, Some(name)));
        Ok(())
    }

    /// Reloads a trial's folder if a file there has changed. A bad edit shows its error, and the game goes on.
    pub fn watch_files(&mut self) {
        let Some(changed) = self.game.trial_mut().and_then(TrialRun::changed_zone) else { return };
        if let Err(refusal) = changed.map_err(Refusal::Zone).and_then(|files| self.rezone(files)) {
            self.warn(refusal);
        }
    }
}

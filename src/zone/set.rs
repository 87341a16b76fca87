//! A starting zone and all that its doors lead to, checked together.

use super::error::one_of;
use super::files::path_in;
use super::folders::MAX_ZONES;
use super::map::{Exit, MapDraft};
use super::tuning::{Layers, TuningDraft, USUAL_NAME};
use super::{
    Door, Gallery, Item, MAP_FILE, Name, RoomId, STARTING_ZONE, TUNING_FILE, Zone, ZoneError, ZoneFiles, ZoneId,
};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug)]
pub struct ZoneSet {
    pub files: ZoneFiles,
    /// That of its files.
    pub fingerprint: String,
    pub gallery: Arc<Gallery>,
    /// Each comes after one that has a door to it.
    zones: Vec<Arc<Zone>>,
    /// Settings that the first release accepted and then ignored.
    ignored: Vec<ZoneError>,
}

/// One zone, before it knows of the others' names and items.
struct Draft<'a> {
    folder: &'a str,
    name: Name,
    tuning: TuningDraft<'a>,
    map: MapDraft,
    own_items: Vec<Name>,
}

impl ZoneSet {
    pub fn load(files: ZoneFiles) -> Result<Self, ZoneError> {
        Self::load_stored(files)?.refuse_ignored(&[])
    }

    pub fn built_in() -> Self {
        Self::load(ZoneFiles::built_in()).expect("the embedded zone is checked by the tests")
    }

    /// For the set in a recording or a saved build, which must open even if it holds a setting with no effect.
    pub fn load_stored(files: ZoneFiles) -> Result<Self, ZoneError> {
        let mut drafts = follow_doors(&files)?;
        let items = pool_items(&mut drafts)?;
        let names: Vec<Name> = drafts.iter().map(|draft| draft.name.clone()).collect();
        let (mut zones, mut ignored) = (Vec::new(), Vec::new());
        for (id, draft) in drafts.into_iter().enumerate() {
            let folder = draft.folder;
            let (zone, faults) = draft.finish(id, &names, &items).map_err(|error| error.in_folder(folder))?;
            ignored.extend(faults.into_iter().map(|fault| fault.in_folder(folder)));
            zones.push(zone);
        }
        let gallery = Arc::new(Gallery::hang(&mut zones, &files)?);
        Ok(Self {
            fingerprint: files.fingerprint(),
            files,
            gallery,
            zones: zones.into_iter().map(Arc::new).collect(),
            ignored,
        })
    }

    /// As `load`, but what was wrong with this set already does not stop an edit to it.
    pub fn edited(&self, files: ZoneFiles) -> Result<Self, ZoneError> {
        Self::load_stored(files)?.refuse_ignored(&self.ignored)
    }

    fn refuse_ignored(self, known: &[ZoneError]) -> Result<Self, ZoneError> {
        match self.ignored.iter().find(|error| known.iter().all(|known| known.subject != error.subject)) {
            Some(error) => Err(error.clone()),
            None => Ok(self),
        }
    }

    pub fn start(&self) -> &Arc<Zone> {
        &self.zones[STARTING_ZONE]
    }

    /// By `ZoneId`.
    pub fn all(&self) -> &[Arc<Zone>] {
        &self.zones
    }

    /// However their tunings are laid out or commented.
    pub fn has_same_values(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Arc<Zone>, &Arc<Zone>)| {
            let changes = self.files.tuning_changes_from(&other.files, &a.folder);
            (&a.folder, &a.map) == (&b.folder, &b.map) && changes.is_ok_and(|changes| changes.is_empty())
        };
        self.zones.len() == other.zones.len() && self.zones.iter().zip(&other.zones).all(is_same)
    }

    pub fn has_links(&self) -> bool {
        self.zones.len() > 1
    }

    /// In any letter case.
    pub fn named(&self, name: &str) -> Result<&Arc<Zone>, String> {
        let found = self.zones.iter().find(|zone| zone.name.to_lowercase() == name.to_lowercase());
        found.ok_or_else(|| format!("there is no zone `{name}`; {}", one_of(self.zones.iter().map(|zone| &zone.name))))
    }

    /// The zone and the room that a door of this room leads to.
    pub fn beyond(&self, zone: ZoneId, room: RoomId, door: &Door) -> (ZoneId, RoomId) {
        match door.to {
            Some(to) => (to, self[to].arrival_room(self[to].door_back(zone, &door.name))),
            None => (zone, door.other_room(room)),
        }
    }

    pub fn in_folder(&self, folder: &str) -> Option<&Arc<Zone>> {
        self.zones.iter().find(|zone| *zone.folder == *folder)
    }
}

impl std::ops::Index<ZoneId> for ZoneSet {
    type Output = Arc<Zone>;

    fn index(&self, id: ZoneId) -> &Arc<Zone> {
        &self.zones[id]
    }
}

fn follow_doors(files: &ZoneFiles) -> Result<Vec<Draft<'_>>, ZoneError> {
    if !files.has_built_in_defaults() {
        let defaults = TuningDraft::read(&Layers { own: files.defaults(), inherited: Vec::new() });
        defaults.map_err(|error| ZoneError { file: "the defaults stored with the zone".into(), ..error })?;
    }
    let (mut drafts, mut followed) = (vec![Draft::read(files, "")?], 0);
    while let Some(draft) = drafts.get(followed) {
        let from = draft.folder;
        for exit in draft.map.exits() {
            let refuse = |cause: String| ZoneError { cause, ..exit.place.clone() }.in_folder(from);
            match drafts.iter().position(|draft| draft.name.to_lowercase() == exit.to.to_lowercase()) {
                Some(known) if known == followed => {
                    return Err(refuse(format!("`{}` is the zone that this door is in; name another", exit.to)));
                }
                Some(_) => {}
                None => drafts.push(read_linked(files, &exit, &drafts, refuse)?),
            }
        }
        followed += 1;
    }
    Ok(drafts)
}

fn read_linked<'a>(
    files: &'a ZoneFiles,
    Exit { to, .. }: &Exit,
    drafts: &[Draft],
    refuse: impl Fn(String) -> ZoneError,
) -> Result<Draft<'a>, ZoneError> {
    let Some(folder) = files.folder_of(to) else {
        return Err(refuse(format!(
            "there is no zone `{to}`; put a folder of that name, with {MAP_FILE} and {TUNING_FILE}, inside the starting \
             zone's folder or beside it, or {}. A command takes the starting zone's folder, not a linked one's",
            one_of(drafts.iter().map(|draft| &draft.name))
        )));
    };
    if drafts.len() == MAX_ZONES {
        return Err(refuse(format!("`{to}` is one more than the limit of {MAX_ZONES} zones; take out a door's `to`")));
    }
    let draft = Draft::read(files, folder)?;
    let name = draft.name.to_lowercase();
    if name != folder {
        let cause = match files.folder_of(&name) {
            Some(other) => format!("two zones are called `{name}`: this, and the one in {}", path_in(other, MAP_FILE)),
            None => format!("doors and its folder call this zone `{folder}`"),
        };
        let fault = draft.tuning.locate(("zone.name".into(), format!("{cause}; write name = \"{folder}\" here")));
        return Err(fault.in_folder(folder));
    }
    draft.tuning.check_linked(&drafts[STARTING_ZONE].tuning).map_err(|error| error.in_folder(folder))?;
    Ok(draft)
}

/// Every zone's items. One that two zones define must be the same in both.
fn pool_items(drafts: &mut [Draft]) -> Result<BTreeMap<Name, Item>, ZoneError> {
    let (mut items, mut owners) = (BTreeMap::new(), BTreeMap::new());
    for index in 0..drafts.len() {
        for (name, item) in drafts[index].tuning.typed.items.clone() {
            let owner: &Draft = &drafts[*owners.entry(name.clone()).or_insert(index)];
            match items.get(&name) {
                Some(known) if *known == item => {}
                Some(_) => {
                    let (draft, file) = (
                        &drafts[index],
                        match owner.folder {
                            "" => format!("the starting zone's {TUNING_FILE}"),
                            folder => path_in(folder, TUNING_FILE),
                        },
                    );
                    let cause = format!(
                        "a linked zone may not change an item that exists already; take this out and change `{name}` in \
                         {file}, or add an item with a new name"
                    );
                    let fault = draft.tuning.locate_change(&format!("items.{name}"), &owner.tuning, cause);
                    return Err(fault.in_folder(draft.folder));
                }
                None => {
                    drafts[index].own_items.push(name.clone());
                    items.insert(name, item);
                }
            }
        }
    }
    Ok(items)
}

impl<'a> Draft<'a> {
    fn read(files: &'a ZoneFiles, folder: &'a str) -> Result<Self, ZoneError> {
        let tuning = TuningDraft::read(&files.layers(folder)?).map_err(|error| error.in_folder(folder))?;
        let map = MapDraft::read(files, folder).map_err(|error| error.in_folder(folder))?;
        let name = tuning.typed.zone.name.as_deref().unwrap_or(if folder.is_empty() { USUAL_NAME } else { folder });
        Ok(Self { folder, name: name.into(), tuning, map, own_items: Vec::new() })
    }

    /// With an error for each setting that can have no effect.
    fn finish(
        self,
        id: ZoneId,
        names: &[Name],
        items: &BTreeMap<Name, Item>,
    ) -> Result<(Zone, Vec<ZoneError>), ZoneError> {
        let Self { folder, name, tuning, map, own_items } = self;
        let (tuning, ignored) = tuning.finish(items)?;
        let mut map = map.finish(&tuning, names)?;
        if id == STARTING_ZONE {
            map.shuttle.get_or_insert(map.start);
        }
        let title = tuning.zone.title.clone().unwrap_or_else(|| title_from(&name));
        Ok((Zone { id, folder: folder.into(), name, title, map, tuning, painted: BTreeMap::new(), own_items }, ignored))
    }
}

fn title_from(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

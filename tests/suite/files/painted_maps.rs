//! Tile layers, tilesets and the owner's pictures. The picture on screen is judged in `browser/art.test.mjs`.

use crate::harness::*;
use base64::Engine;
use std::io::Write;
use threat::geometry::{Bounds, Vec2, vec2};
use threat::playtest::SavedBuild;
use threat::zone::{ZoneFiles, ZoneSet};

/// Two tiles. The second is solid in its top left, over half its width and a fifth of its height.
const TILESET: &str = r#"<tileset tilewidth="10" tileheight="10" columns="2"><image source="art/tiles.png"/>
<tile id="1"><objectgroup><object x="0" y="0" width="5" height="2"/></objectgroup></tile></tileset>"#;
const WALL: [u32; 12] = [0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0, 0];

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![128; (width * height) as usize]).unwrap();
    drop(writer);
    bytes
}

fn csv(tiles: &[u32]) -> String {
    Vec::from_iter(tiles.iter().map(u32::to_string)).join(",")
}

/// Four tiles wide and three deep.
fn layer(class: &str, data: &str) -> String {
    format!(r#"<layer name="Tiles" class="{class}" width="4" height="3">{data}</layer>"#)
}

fn painted(layers: &str) -> String {
    edited(&map(&hall()), "<objectgroup", &format!(r#"<tileset firstgid="1" source="tiles.tsx"/>{layers}<objectgroup"#))
}

fn desk_with(map: &str) -> Desk {
    let desk = Desk::new();
    desk.write("zone/map.tmx", map);
    desk.write("zone/tiles.tsx", TILESET);
    desk.write("zone/art/tiles.png", png(20, 10));
    desk
}

fn zones(desk: &Desk, folder: &str) -> ZoneSet {
    ZoneSet::load(ZoneFiles::read_folder(&desk.path(folder)).unwrap()).unwrap()
}

/// After the hall's own crate.
fn solids(layers: &str) -> Vec<[Vec2; 2]> {
    let zones = zones(&desk_with(&painted(layers)), "zone");
    zones.start().map.furniture[1..]
        .iter()
        .map(|piece| piece.shape.bounds())
        .map(|Bounds { min, max }| [min, max])
        .collect()
}

fn walled() -> String {
    painted(&layer("furniture", &format!(r#"<data encoding="csv">{}</data>"#, csv(&WALL))))
}

#[test]
fn a_furniture_layer_is_solid_in_every_encoding() {
    let raw = Vec::from_iter(WALL.iter().flat_map(|tile| tile.to_le_bytes()));
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(Vec::new(), Default::default()),
        flate2::write::GzEncoder::new(Vec::new(), Default::default()),
    );
    zlib.write_all(&raw).unwrap();
    gzip.write_all(&raw).unwrap();
    let packed =
        [("", raw), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap())].map(|(method, bytes)| {
            let letters = base64::engine::general_purpose::STANDARD.encode(bytes);
            format!("<data encoding=\"base64\" compression=\"{method}\">\n   {letters}\n  </data>")
        });
    let plain = [
        format!(r#"<data encoding="csv">{}</data>"#, csv(&WALL)),
        format!("<data>{}</data>", WALL.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat()),
        r#"<data encoding="csv"><chunk x="1" y="2" width="1" height="1">1</chunk>
           <chunk x="-1" y="0" width="5" height="2">0,0,1,1,1,0,0,1,1,1</chunk></data>"#
            .into(),
    ];
    for data in packed.iter().chain(&plain) {
        let joined = [[vec2(1.0, 0.0), vec2(4.0, 2.0)], [vec2(1.0, 2.0), vec2(2.0, 3.0)]];
        assert_eq!(solids(&layer("Furniture", data)), joined, "{data}");
        assert!(solids(&layer("", data)).is_empty());
    }
}

#[test]
fn a_collision_shape_is_solid_on_any_layer_and_flips_with_its_tile() {
    let (across, down, transposed) = (1 << 31, 1 << 30, 1 << 29);
    let cases = [
        (0, [0.0, 0.0, 0.5, 0.2]),
        (across, [0.5, 0.0, 1.0, 0.2]),
        (down, [0.0, 0.8, 0.5, 1.0]),
        (transposed, [0.0, 0.0, 0.2, 0.5]),
        (transposed | across, [0.8, 0.0, 1.0, 0.5]),
    ];
    for (flips, [left, top, right, bottom]) in cases {
        let data = format!(r#"<data encoding="csv">{},0,0,0,0,0,0,0,0,0,0,0</data>"#, 2_u32 | flips);
        let [min, max] = solids(&layer("", &data))[0];
        assert!(min.abs_diff_eq(vec2(left, top), 1e-3) && max.abs_diff_eq(vec2(right, bottom), 1e-3), "{flips:x}");
    }
    let object = r#"<objectgroup><object gid="2" x="50" y="70" width="20" height="50"/></objectgroup>"#;
    assert_eq!(solids(object), [[vec2(5.0, 2.0), vec2(6.0, 3.0)]]);
}

#[test]
fn an_object_with_no_class_takes_its_layer_s_and_a_tile_object_stands_on_its_origin() {
    let objects = r#"<object id="8" x="10" y="10" width="10" height="10"/><object id="9" gid="1" x="50" y="70" width="20" height="50"/>"#;
    let found = solids(&format!(r#"<group class="furniture"><objectgroup>{objects}</objectgroup></group>"#));
    assert_eq!(found, [[vec2(1.0, 1.0), vec2(2.0, 2.0)], [vec2(5.0, 2.0), vec2(7.0, 7.0)]]);
}

#[test]
fn objects_of_another_game_or_of_no_class_have_no_effect_and_share_one_warning() {
    let area = [5.0, 5.0, 2.0, 2.0];
    let others = [
        object("NPC", "Guard", area, "to=moon to=mars"),
        object("", "Plain", area, ""),
        object("npc", "Cook", area, ""),
    ];
    let desk = Desk::with_zone(&[hall(), others.into()].concat(), TUNING);
    let out = desk.run("check zone").succeeds();
    assert_mentions(&out, &["no class (object 7 \"Plain\"); `npc` (object 6 \"Guard\", object 8 \"Cook\")"]);
    assert_eq!(zones(&desk, "zone").start().map.furniture, load(hall_files()).start().map.furniture);
}

#[test]
fn a_layer_that_sounds_solid_and_is_not_gets_a_warning() {
    let desk = desk_with(&walled().replace(r#"class="furniture""#, r#"class="Walls""#));
    assert_mentions(&desk.run("check zone").succeeds(), &["layer \"Tiles\"", "give it the class `furniture`"]);
}

#[test]
fn pictures_are_no_part_of_the_hash_or_a_recording_and_a_missing_one_is_a_warning() {
    let desk = desk_with(&walled());
    desk.write("zone/tuning.toml", "[roles.slow]\nlook = \"art/slow.png\"\n");
    desk.write("zone/art/slow.png", png(32, 8));
    let whole = zones(&desk, "zone");
    assert_eq!((whole.gallery.pictures.len(), whole.start().tuning.pictures["art/slow.png"].size.x), (2, 32));
    desk.run("sim --zone zone --seconds 5 --record a.threatrec").succeeds();
    desk.run("export again --from a.threatrec").succeeds();
    let bare = zones(&desk, "again");
    assert!(bare.gallery.pictures.is_empty() && bare.start().map == whole.start().map);
    assert_eq!(bare.fingerprint, whole.fingerprint);
    assert_mentions(
        &desk.run("check again").succeeds(),
        &["again/art/tiles.png: this picture is missing", "again/art/slow.png"],
    );
}

#[test]
fn a_picture_past_a_limit_is_refused_before_it_is_decoded() {
    let desk = desk_with(&walled());
    let header_only = |width, height| png(width, height)[..60].to_vec();
    desk.write("zone/art/tiles.png", header_only(4097, 1));
    desk.run("check zone").fails(1, &["zone/art/tiles.png", "4097 × 1 pixels, over the limit of 4096"]);
    desk.write("zone/art/tiles.png", header_only(2100, 2100));
    desk.run("check zone").fails(1, &["zone/art/tiles.png", "cannot be read as a PNG"]);
    desk.write("zone/tuning.toml", "[items.pistol]\nlook = \"big.png\"\n");
    desk.write("zone/big.png", header_only(2100, 2100));
    desk.run("check zone").fails(1, &["do not fit in the limit of 4096 × 4096"]);
}

#[test]
fn pictures_from_outside_the_folder_travel_in_a_saved_build_and_are_exported_inside_it() {
    let desk = Desk::new();
    desk.write("zone/map.tmx", walled().replace("tiles.tsx", "../shared/sets/tiles.tsx"));
    desk.write("shared/sets/tiles.tsx", TILESET.replace("art/", "../"));
    desk.write("shared/tiles.png", png(20, 10));
    desk.write("base.html", include_str!("../../../web/page.html"));
    desk.run("page --base base.html --zone zone -o mine.html").succeeds();
    let build = SavedBuild::from_page(&desk.text("mine.html")).unwrap().unwrap();
    assert_eq!(load(build.zone).gallery, zones(&desk, "zone").gallery);
    desk.run("export deep/again --from mine.html").succeeds();
    let again = zones(&desk, "deep/again");
    assert!(
        again.gallery.pictures.len() == 1
            && again.start().map.furniture.len() == 3
            && again.warnings().len() == zones(&desk, "zone").warnings().len()
    );
}

#[test]
fn dropped_files_find_their_places_by_name() {
    let file = |name: &str, bytes: &[u8]| (name.to_owned(), bytes.to_vec());
    let dropped =
        [file("m.tmx", walled().as_bytes()), file("tiles.tsx", TILESET.as_bytes()), file("tiles.png", &png(20, 10))];
    let files = hall_files().with_dropped(&dropped, "").unwrap();
    let repainted = files.with_dropped(&[file("tiles.png", &png(20, 20))], "").unwrap();
    let height = |files| load(files).start().painted.values().next().unwrap().size.y;
    assert_eq!((height(files.clone()), height(repainted)), (10, 20));
    assert_mentions(
        &files.with_dropped(&[file("cat.png", &png(1, 1))], "").unwrap_err().to_string(),
        &["nothing here names"],
    );
}

#[test]
fn check_lists_every_error_at_once_by_cause_and_none_that_only_follows_from_another() {
    let odd = (0..30).map(|index| object("furnature", "", [index as f32, 30.0, 0.5, 0.5], ""));
    let mut objects = Vec::from_iter(hall().into_iter().chain(odd));
    objects[1] = room("Porch", "cosy", [61.0, 10.0, 8.0, 8.0]);
    objects.push(object("chest", "", [5.0, 5.0, 0.0, 0.0], "item=cake"));
    let tuning = "[director]\ncap = -1\nbnad = 3\n[roles.brute]\nradius = 0,5\nhp = 9\nspeed = 1\ndamage = 1\n\
                  [[schedule]]\nstart = 0\ntarget = 1\nrate = 1\nroles = { brute = 1 }\n";
    let causes = [
        "the zone has 35 errors",
        "In 30 places: `furnature`",
        "`cosy`",
        "`cake`",
        "line 2, director.cap",
        "`bnad`",
        "line 5",
    ];
    Desk::with_zone(&objects, tuning).run("check zone").fails(1, &causes);
}

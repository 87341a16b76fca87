//! Maps as Tiled and people save them give the same result, or a message that names the place.

use crate::harness::*;
use threat::geometry::{Shape, vec2};
use threat::playtest::Bot;
use threat::sim::Sim;
use threat::zone::{Map, ZoneFiles, ZoneSet};

fn read(text: &str) -> Map {
    let zone = load(ZoneFiles::new(text, TUNING)).start().clone();
    std::sync::Arc::into_inner(zone).unwrap().map
}

#[track_caller]
fn assert_refused(text: &str, parts: &[&str]) {
    let message = ZoneSet::load(ZoneFiles::new(text, TUNING)).expect_err("it should be refused").to_string();
    assert_mentions(&message, &["map.tmx"]);
    assert_mentions(&message, parts);
}

fn hall_with(extra: &[String]) -> String {
    map(&[&hall(), extra].concat())
}

fn hall_edited(from: &str, to: &str) -> String {
    edited(&map(&hall()), from, to)
}

const CRATE: &str = r#"x="100" y="100" width="40" height="100">"#;
const TILES: &str = r#"<tileset firstgid="1" source="gone.tsx"/><layer name="Tiles" width="2" height="1">"#;

fn hall_with_tiles(data: &str) -> String {
    hall_edited("<objectgroup", &format!("{TILES}{data}</layer><objectgroup"))
}

#[test]
fn a_map_that_tiled_wrote_is_read_in_metres() {
    let zone = load(ZoneFiles::read_folder(&fixture("tiled")).unwrap());
    let map = &zone.start().map;
    assert_eq!((&*map.rooms[1].name, map.rooms[1].floor.area()), ("Café & Bar", 40.0 * 24.0 - 32.0));
    assert_eq!((map.doors[0].floor.bounds().min, map.doors[0].rooms), (vec2(8.0, 2.0), [0, 1]));
    assert!(map.doors[0].closable);
    let pieces: Vec<_> =
        map.furniture.iter().map(|piece| (piece.look.as_deref(), piece.frame.center, piece.frame.size)).collect();
    assert_eq!(pieces[0], (Some("bench"), vec2(21.5, 6.5), vec2(3.0, 1.0)));
    assert_eq!(pieces[1], (Some("counter"), vec2(29.5, 8.0), vec2(4.0, 1.0)));
    assert!(matches!(&map.furniture[2].shape, Shape::Polygon(wedge) if wedge.area() == 2.0));
    assert_eq!(map.furniture[3].shape, Shape::Disc { center: vec2(36.0, 15.0), radius: 1.0 });
    assert_eq!([map.lights[0].color, map.lights[1].color], [[0xff, 0xcc, 0x88], [255; 3]]);
    assert_eq!((map.start, map.signs[0].content.as_str()), (vec2(4.0, 4.0), "Tea & cake"));
}

#[test]
fn every_spelling_of_a_map_reads_the_same() {
    let clean = map(&hall());
    let grouped =
        hall_edited("<objectgroup ", r#"<group offsetx="70" offsety="-5"><objectgroup offsetx="-70" offsety="5" "#);
    let spellings = [
        format!("\u{feff}<?xml version=\"1.0\"?>\n<!-- mine -->{}", clean.replace('\n', "\r\n")),
        clean.replace('"', "'"),
        clean.replace(" type=", " class="),
        clean.replace(" type=", r#" type="" class="#),
        clean.replace("0\"", "00\"").replace("height=\"00", "height=\"0"),
        hall_edited(r#"type="room""#, r#"type=" ROOM ""#),
        hall_edited(r#"name="kind" value="dynamic""#, r#"name="Kind " value=" Dynamic""#),
        hall_edited(r#"value="dynamic"/>"#, r#"propertytype="Kind"><![CDATA[dynamic]]></property>"#),
        hall_edited(r#"value="dynamic"/>"#, r#"value="dynamic"/><property name="note" value="big"/>"#),
        hall_edited(
            r#"name="All">"#,
            r#"name="All" visible="0"><properties><property name="by" value="me"/></properties>"#,
        ),
        hall_edited("<objectgroup", r#"<tileset firstgid="1" source="unused.tsx"/><imagelayer/><objectgroup"#),
        hall_with_tiles(r#"<data encoding="csv">0,0</data>"#),
        hall_with_tiles(r#"<data encoding="base64">AAAAAAAAAAA=</data>"#),
        hall_with_tiles("<data><tile/><tile/></data>"),
        edited(&grouped, "</objectgroup>", "</objectgroup></group>"),
        (1..=5).fold(clean.clone(), |text, id| edited(&text, &format!(" id=\"{id}\""), "")),
        hall_edited(CRATE, r#"x="100" y="100"><polygon points="0,0 40,0 40,100 0,100"/>"#),
        hall_edited(CRATE, r#"x="140" y="200"><polygon points="0,0  0,-100 -40,-100 -40,0 "/>"#),
    ];
    for text in spellings {
        assert_eq!(read(&text), read(&clean), "{text}");
    }
}

#[test]
fn a_rotated_piece_plays_as_the_same_piece_drawn_upright() {
    let end = |text: &str| {
        let mut sim = Sim::new(load(ZoneFiles::new(text, TUNING)), 1);
        play(&mut sim, Bot::Stationary, 900);
        hash(&sim)
    };
    let rotated = hall_edited(CRATE, r#"x="140" y="100" width="100" height="40" rotation="90">"#);
    assert_eq!(end(&rotated), end(&map(&hall())));
}

#[test]
fn a_tile_is_a_metre_even_when_it_is_not_square() {
    let map = read(&hall_edited(r#"tileheight="10""#, r#"tileheight="20""#));
    assert_eq!((map.rooms[0].floor.bounds().max, map.start), (vec2(60.0, 20.0), vec2(30.0, 10.0)));
}

#[test]
fn one_room_and_a_start_are_a_map() {
    let map = read(&map(&[room("", "safe", [0.0, 0.0, 400.0, 400.0]), start(2.0, 2.0)]));
    assert_eq!((map.walls.len(), map.shuttle), (4, Some(map.start)));
}

#[test]
fn repeated_ids_and_names_are_told_apart() {
    let chest = |x| object("chest", "", [x, 30.0, 0.0, 0.0], "item=pass");
    let text = hall_with(&[chest(5.0), chest(9.0), room("Hall", "safe", [0.0, 50.0, 5.0, 5.0])]);
    let map = read(&edited(&text, r#"id="7""#, r#"id="6""#));
    assert_ne!(map.chests[0].id, map.chests[1].id);
    assert_ne!(map.rooms[0].name, map.rooms[2].name);
}

#[test]
fn a_sign_or_a_decal_placed_as_a_point_can_be_seen() {
    let at = [5.0, 5.0, 0.0, 0.0];
    let map = read(&hall_with(&[object("sign", "Exit", at, ""), object("decal", "", at, "look=arrow")]));
    assert!(map.signs[0].frame.size.min_element() > 0.0 && map.decals[0].frame.size.min_element() > 0.0);
}

#[test]
fn an_object_that_cannot_be_honoured_is_named_with_its_line() {
    let (spot, area) = ([40.0, 30.0, 0.0, 0.0], [40.0, 30.0, 2.0, 2.0]);
    let shaped = |shape: &str| format!(r#"<object name="Odd" type="furniture" x="400" y="300">{shape}</object>"#);
    let cases = [
        (object("furnature", "Odd", area, ""), "`furnature` is not a known class"),
        (object("rooms", "Odd", area, ""), "write `room`"),
        (object("furniture", "Odd", area, "look=sofa"), "`sofa` is not a known look"),
        (object("furniture", "Odd", area, "solid=false"), "no property `solid`"),
        (object("furniture", "Odd", area, "look=bench Look=bed"), "twice"),
        (object("furniture", "Odd", spot, ""), "no area"),
        (object("furniture", "Odd", [f32::NAN, 0.0, 1.0, 1.0], ""), "`x` is \"NaN\""),
        (object("furniture", "Odd", [5000.0, 0.0, 1.0, 1.0], ""), "1,000 m"),
        (object("room", "Odd", [0.0, 50.0, 5.0, 5.0], ""), "needs the property `kind`"),
        (room("Odd", "spooky", [0.0, 50.0, 5.0, 5.0]), "safe, static, dynamic"),
        (room("Odd", "safe", [50.0, 30.0, 20.0, 20.0]), "overlaps object 1 \"Hall\""),
        (room("Odd", "safe", area), "overlaps object 1 \"Hall\""),
        (room("Odd", "safe", [390.0, 0.0, 10.5, 5.0]), "400 × 400 m"),
        (object("door", "Odd", [0.0, 50.0, 1.0, 3.0], ""), "touches no room"),
        (object("door", "Odd", [5.0, 40.0, 3.0, 1.0], ""), "touches only \"Hall\""),
        (object("door", "Odd", [5.0, 40.0, 3.0, 1.0], "key=crowbar"), "`crowbar` is not a known key"),
        (object("start", "Odd", spot, ""), "one start"),
        (object("chest", "Odd", [90.0, 90.0, 0.0, 0.0], "item=pass"), "outside every room"),
        (object("chest", "Odd", spot, "item=cake"), "`cake` is not a known item"),
        (object("enemy", "Odd", spot, "role=small"), "not a static room"),
        (object("light", "Odd", spot, "color=red"), "not a colour"),
        (shaped(r#"<polyline points="0,0 9,9 0,9"/>"#), "open line"),
        (shaped(r#"<polygon points="0,0 9,9 9,0 0,9"/>"#), "crosses itself"),
        (shaped(r#"<polygon points="0,0 9 0,9"/>"#), "not x,y"),
        (shaped("<point/>"), "a point has no size"),
        (shaped("<elipse/>"), "<elipse> has no meaning"),
        (r#"<object name="Odd" type="room" class="door"/>"#.into(), "keep one"),
        (r#"<object name="Odd" template="bench.tj"/>"#.into(), "(.tx)"),
    ];
    for (odd, cause) in cases {
        assert_refused(&hall_with(&[odd]), &["line 8", "object 6 \"Odd\"", cause]);
    }
}

#[test]
fn a_start_needs_clear_floor() {
    for (x, cause) in [(12.0, "inside furniture (object 4 \"Crate\")"), (0.1, "in a wall"), (-5.0, "outside")] {
        assert_refused(&map(&[&hall()[..4], &[start(x, 15.0)]].concat()), &["line 7", "object 5", cause]);
    }
    assert_refused(&map(&hall()[..4]), &["there is no start"]);
    assert_refused(&map(&[start(1.0, 1.0)]), &["there is no room"]);
}

#[test]
fn a_map_or_layer_that_cannot_be_honoured_is_named() {
    assert_refused(&hall_edited("orthogonal", "isometric"), &["line 1", "isometric"]);
    assert_refused(&hall_edited(r#"tilewidth="10""#, r#"tilewidth="0""#), &["line 1", "tilewidth"]);
    assert_refused(r#"{"type": "map"}"#, &["XML format"]);
    assert_refused(&map(&hall()).repeat(2), &["line 10"]);
    assert_refused(&hall_edited("</map>", ""), &["cut short"]);
    assert_refused(&hall_edited("</map>", &format!("{}</map>", start(1.0, 1.0))), &["line 9", "inside <map>"]);
    let inherited = r#"name="All"><properties><property name="look" value="bench"/></properties>"#;
    assert_refused(&hall_edited(r#"name="All">"#, inherited), &["layer \"All\"", "`look`"]);
    for (data, cause) in [
        (r#"<data encoding="csv">0,7,7,7,7</data>"#, "holds 5"),
        (r#"<data encoding="csv">0,x</data>"#, "cannot be read"),
        (r#"<data encoding="base64" compression="zlib">AQAAAAAAAAA=</data>"#, "cannot be read"),
        (r#"<data encoding="base64" compression="zstd">AQAAAAAAAAA=</data>"#, "set Tile Layer Format to CSV or zlib"),
    ] {
        assert_refused(&hall_with_tiles(data), &["layer \"Tiles\"", cause]);
    }
}

#[test]
fn a_fault_in_a_template_names_the_template_or_its_user() {
    let desk = Desk::with_zone(&[hall(), vec![r#"<object template="seat.tx" x="9" y="9"/>"#.into()]].concat(), TUNING);
    desk.run("check zone").fails(1, &["map.tmx, line 8, object 6", "seat.tx cannot be read"]);
    desk.write("zone/seat.tx", "<template>\n<object template=\"seat.tx\"/></template>");
    desk.run("check zone").fails(1, &["seat.tx, line 2", "cannot use a template"]);
    desk.write("zone/seat.tx", r#"<template><object class="furniture" width="9" height="9"/></template>"#);
    assert_mentions(&desk.run("check zone").succeeds(), &["furniture: 2"]);
}

//! A Tiled file as a tree of elements.

use crate::geometry::{Vec2, vec2};
use crate::zone::ZoneError;
use crate::zone::map::elements::{Element, not_xml};
use quick_xml::events::Event;

const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct Tree {
    pub element: Element,
    /// Where it begins in the file.
    pub byte: usize,
    pub text: String,
    pub children: Vec<Tree>,
}

impl Tree {
    pub fn read(file: &str, text: &str) -> Result<Self, ZoneError> {
        let (mut reader, mut open) = (quick_xml::Reader::from_str(text), vec![Self::default()]);
        reader.expand_empty_elements(true);
        loop {
            let (byte, last) = (reader.buffer_position(), open.len() - 1);
            let refuse = |cause: String| ZoneError::new(file, cause).at_byte(text, byte);
            match reader.read_event().map_err(|error| refuse(not_xml(error)))? {
                Event::Start(_) if last > MAX_DEPTH => return Err(refuse("its elements are nested too deep".into())),
                Event::Start(start) => {
                    open.push(Self { element: Element::read(&start).map_err(refuse)?, byte, ..Self::default() })
                }
                Event::End(_) if last > 0 => {
                    let closed = open.remove(last);
                    open[last - 1].children.push(closed);
                }
                Event::Text(text) => open[last].text += String::from_utf8_lossy(&text).trim(),
                Event::CData(text) => open[last].text += String::from_utf8_lossy(&text).trim(),
                Event::Eof => {
                    let root = open.swap_remove(0).children.pop().filter(|_| last == 0);
                    return root.ok_or_else(|| refuse("the file ends early; it may have been cut short".into()));
                }
                _ => {}
            }
        }
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.element.tag == tag)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.element.get(key)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.get(key)?.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e7)
    }

    pub fn whole(&self, key: &str) -> Option<u32> {
        self.get(key)?.trim().parse().ok()
    }

    /// Each is 0 if it is left out.
    pub fn pair(&self, x: &str, y: &str) -> Vec2 {
        vec2(self.number(x).unwrap_or(0.0), self.number(y).unwrap_or(0.0))
    }

    pub fn class(&self) -> String {
        self.element.class().ok().flatten().unwrap_or_default()
    }
}

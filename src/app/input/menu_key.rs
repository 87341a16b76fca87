use crate::geometry::Vec2;

/// What a key or a button means in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuKey {
    Toward(Vec2),
    Accept,
    Back,
}

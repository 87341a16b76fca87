/// What a key means in a text field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Type(char),
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Enter,
    Tab,
}

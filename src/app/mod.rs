pub enum Launch {
    Player,
    Trial(Box<(crate::playtest::Trial, crate::sim::Sim)>),
    Replay(Box<crate::playtest::Replay>),
}
pub fn run(_: Launch) -> Result<(), String> {
    Ok(())
}

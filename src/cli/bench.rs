pub fn run(_: bool) -> super::Outcome {
    Ok(())
}

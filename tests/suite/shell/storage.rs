//! Storage that works, fills up, is blocked or fails part-way.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Mutex;
use threat::save::Storage;

#[derive(Clone, Copy, Debug, Default)]
pub enum Health {
    #[default]
    Works,
    Holds(usize),
    Blocked,
    /// After so many more changes, one fails. If that is an append, half of it is written.
    FailsAfter(u32),
}

#[derive(Default)]
pub struct Flaky {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    health: Mutex<Health>,
}

impl Flaky {
    pub fn set(&self, health: Health) {
        *self.health.lock().unwrap() = health;
    }

    /// What it holds, however it behaves.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.files.lock().unwrap().clone()
    }

    pub fn used(&self) -> usize {
        self.files.lock().unwrap().values().map(Vec::len).sum()
    }

    fn allow_look(&self) -> io::Result<()> {
        let is_blocked = matches!(*self.health.lock().unwrap(), Health::Blocked);
        if is_blocked { Err(ErrorKind::PermissionDenied.into()) } else { Ok(()) }
    }

    fn allow_change(&self, growth: usize) -> io::Result<()> {
        self.allow_look()?;
        let mut health = self.health.lock().unwrap();
        match *health {
            Health::Holds(quota) if growth > 0 && self.used() + growth > quota => {
                return Err(ErrorKind::StorageFull.into());
            }
            Health::FailsAfter(0) => {
                *health = Health::Works;
                return Err(ErrorKind::Interrupted.into());
            }
            Health::FailsAfter(left) => *health = Health::FailsAfter(left - 1),
            _ => {}
        }
        Ok(())
    }
}

impl Storage for Flaky {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.allow_look().map(|()| self.files.lock().unwrap().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.allow_change(bytes.len().saturating_sub(self.read(name)?.map_or(0, |old| old.len())))?;
        self.files.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let outcome = self.allow_change(bytes.len());
        let written = match &outcome {
            Ok(()) => bytes.len(),
            Err(error) if error.kind() == ErrorKind::Interrupted => bytes.len() / 2,
            Err(_) => 0,
        };
        self.files.lock().unwrap().get_mut(name).ok_or(ErrorKind::NotFound)?.extend(&bytes[..written]);
        outcome
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.allow_change(0)?;
        self.files.lock().unwrap().remove(name).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self) -> io::Result<Vec<(String, usize)>> {
        self.allow_look()?;
        Ok(self.files.lock().unwrap().iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect())
    }

    fn lock(&self) -> io::Result<Box<dyn std::any::Any>> {
        Ok(Box::new(()))
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}

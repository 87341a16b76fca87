//! Work that must not hold up a frame.

use std::thread::{self, JoinHandle};

/// Does the next part of the work, and returns whether any is left.
type Stage<T> = Box<dyn FnMut(&mut T) -> bool + Send>;

pub enum BackgroundJob<T> {
    OnThread(JoinHandle<T>),
    /// A page has no threads, and does one stage a frame. The stage is gone once the work is done.
    InStages(T, Option<Stage<T>>),
}

impl<T: Send + 'static> BackgroundJob<T> {
    pub fn start(has_threads: bool, mut work: T, mut stage: impl FnMut(&mut T) -> bool + Send + 'static) -> Self {
        if super::IS_WEB || !has_threads {
            return Self::InStages(work, Some(Box::new(stage)));
        }
        Self::OnThread(thread::spawn(move || {
            while stage(&mut work) {}
            work
        }))
    }

    /// Call once a frame. Returns whether `finish` would return at once.
    pub fn advance(&mut self) -> bool {
        match self {
            Self::OnThread(thread) => thread.is_finished(),
            Self::InStages(work, stage) => {
                stage.take_if(|stage| !stage(work));
                stage.is_none()
            }
        }
    }

    pub fn finish(self) -> T {
        match self {
            Self::OnThread(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Self::InStages(mut work, mut stage) => {
                while stage.as_mut().is_some_and(|stage| stage(&mut work)) {}
                work
            }
        }
    }
}

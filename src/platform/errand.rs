//! Work that must not hold up a frame. Natively it has a thread. A page has none, and does one stage of it a frame.

pub use imp::Errand;

#[cfg(not(target_arch = "wasm32"))]
mod imp {
    use std::thread::{self, JoinHandle};

    pub struct Errand<T>(JoinHandle<T>);

    impl<T: Send + 'static> Errand<T> {
        /// `stage` does the next part of the work, and returns whether any is left.
        pub fn start(mut work: T, mut stage: impl FnMut(&mut T) -> bool + Send + 'static) -> Self {
            Self(thread::spawn(move || {
                while stage(&mut work) {}
                work
            }))
        }

        /// Call once a frame. Returns whether `finish` would return at once.
        pub fn advance(&mut self) -> bool {
            self.0.is_finished()
        }

        pub fn finish(self) -> T {
            self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod imp {
    pub struct Errand<T> {
        work: T,
        stage: Box<dyn FnMut(&mut T) -> bool>,
        is_done: bool,
    }

    impl<T> Errand<T> {
        pub fn start(work: T, stage: impl FnMut(&mut T) -> bool + 'static) -> Self {
            Self { work, stage: Box::new(stage), is_done: false }
        }

        pub fn advance(&mut self) -> bool {
            self.is_done = self.is_done || !(self.stage)(&mut self.work);
            self.is_done
        }

        pub fn finish(mut self) -> T {
            while !self.advance() {}
            self.work
        }
    }
}

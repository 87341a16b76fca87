//! Loads and plays the sounds.

use super::synth::Cue;
use macroquad::audio::{PlaySoundParams, Sound, load_sound_from_bytes, play_sound, set_sound_volume};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

type Loading = Pin<Box<dyn Future<Output = Option<Sound>>>>;

#[derive(Default)]
pub(super) struct Speaker {
    started: usize,
    loading: Vec<(Cue, Loading)>,
    ready: Vec<(Cue, Sound)>,
}

impl Speaker {
    /// Makes one more sound, so that no frame is held up by making them all.
    pub fn prepare(&mut self) {
        let mut variants = Cue::all().flat_map(|cue| cue.pitches().iter().map(move |&pitch| (cue, pitch)));
        if let Some((cue, pitch)) = (self.started < usize::MAX).then(|| variants.nth(self.started)).flatten() {
            self.started += 1;
            self.loading.push((cue, Box::pin(async move { load_sound_from_bytes(&cue.wav(pitch)).await.ok() })));
        } else {
            self.started = usize::MAX;
        }
        self.loading.retain_mut(|(cue, loading)| {
            match loading.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Pending => true,
                Poll::Ready(sound) => {
                    self.ready.extend(sound.map(|sound| (*cue, sound)));
                    false
                }
            }
        });
    }

    fn variants(&self, cue: Cue) -> impl Iterator<Item = &Sound> {
        self.ready.iter().filter(move |(ready, _)| *ready == cue).map(|(_, sound)| sound)
    }

    /// Returns whether it was ready to be played.
    pub fn play(&self, cue: Cue, volume: f32) -> bool {
        let chosen = self.variants(cue).nth(macroquad::rand::gen_range(0, self.variants(cue).count()));
        chosen.inspect(|sound| play_sound(sound, PlaySoundParams { looped: cue.is_loop(), volume })).is_some()
    }

    pub fn set_volume(&self, cue: Cue, volume: f32) {
        self.variants(cue).for_each(|sound| set_sound_volume(sound, volume));
    }
}

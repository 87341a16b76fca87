//! Every sound, made from sweeps and noise.

use macroquad::rand::RandGenerator;

const PLAYED_RATE: u32 = 22050;
/// The native mixer leaves a gap in a loop that does not fill its buffers exactly. Four seconds at this rate do.
const RATE: u32 = 22016;
const LOUDEST: f32 = 0.98;
const TURN: f32 = std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Pistol,
    Scattergun,
    Rivet,
    Arc,
    Flare,
    MachinePistol,
    Cannon,
    Drone,
    Hit,
    Death,
    HeavyDeath,
    Split,
    Aim,
    Spit,
    Hurt,
    Burst,
    Warning,
    Fuse,
    Rush,
    Swing,
    Door,
    Refusal,
    ChestLands,
    ChestOpens,
    Heal,
    LowOxygen,
    Click,
    Died,
    Returned,
    Goal,
    /// Each ambience and the crowd's murmur, which loop.
    Hum,
    Belts,
    Murmur,
}

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Square,
    Saw,
    /// Its pitch is where the noise is filtered.
    Noise,
}

/// Start, length, first and last pitch, and loudness.
struct Voice(Wave, f32, f32, f32, f32, f32);

use Wave::{Noise, Saw, Sine, Square};

#[rustfmt::skip]
const RECIPES: [(Cue, &[Voice]); 33] = [
    (Cue::Click, &[Voice(Sine, 0.0, 0.05, 900.0, 1200.0, 0.25)]),
    (Cue::Pistol, &[Voice(Square, 0.0, 0.09, 820.0, 180.0, 0.13), Voice(Noise, 0.0, 0.06, 5000.0, 1200.0, 0.3)]),
    (Cue::Hit, &[Voice(Sine, 0.0, 0.05, 420.0, 160.0, 0.25), Voice(Noise, 0.0, 0.03, 2500.0, 900.0, 0.2)]),
    (Cue::Death, &[Voice(Noise, 0.0, 0.16, 1500.0, 250.0, 0.5), Voice(Sine, 0.0, 0.13, 240.0, 70.0, 0.3)]),
    (Cue::Hurt, &[Voice(Saw, 0.0, 0.28, 230.0, 60.0, 0.4), Voice(Noise, 0.0, 0.16, 2200.0, 300.0, 0.6)]),
    (Cue::Scattergun, &[Voice(Noise, 0.0, 0.26, 4200.0, 260.0, 0.7), Voice(Sine, 0.0, 0.16, 150.0, 45.0, 0.45)]),
    (Cue::Rivet, &[Voice(Saw, 0.0, 0.07, 1900.0, 300.0, 0.2), Voice(Sine, 0.02, 0.25, 1480.0, 1400.0, 0.12), Voice(Noise, 0.0, 0.05, 7000.0, 2000.0, 0.3)]),
    (Cue::Arc, &[Voice(Saw, 0.0, 0.22, 118.0, 96.0, 0.18), Voice(Square, 0.0, 0.16, 2300.0, 3100.0, 0.05), Voice(Noise, 0.0, 0.2, 9000.0, 6000.0, 0.2)]),
    (Cue::Flare, &[Voice(Sine, 0.0, 0.12, 130.0, 330.0, 0.45), Voice(Noise, 0.04, 0.35, 900.0, 3500.0, 0.2)]),
    (Cue::MachinePistol, &[Voice(Square, 0.0, 0.045, 1150.0, 420.0, 0.08), Voice(Noise, 0.0, 0.035, 6500.0, 2500.0, 0.17)]),
    (Cue::Cannon, &[Voice(Saw, 0.0, 0.32, 340.0, 50.0, 0.3), Voice(Sine, 0.0, 0.35, 95.0, 40.0, 0.45)]),
    (Cue::Drone, &[Voice(Saw, 0.0, 0.09, 1250.0, 1700.0, 0.09), Voice(Noise, 0.0, 0.08, 7000.0, 4000.0, 0.14)]),
    (Cue::HeavyDeath, &[Voice(Noise, 0.0, 0.42, 1100.0, 90.0, 0.8), Voice(Sine, 0.0, 0.38, 120.0, 34.0, 0.5)]),
    (Cue::Burst, &[Voice(Noise, 0.0, 0.55, 2400.0, 90.0, 0.85), Voice(Sine, 0.0, 0.4, 105.0, 30.0, 0.5)]),
    (Cue::Warning, &[Voice(Saw, 0.0, 0.4, 190.0, 560.0, 0.2), Voice(Square, 0.14, 0.3, 380.0, 760.0, 0.08)]),
    (Cue::Split, &[Voice(Sine, 0.0, 0.08, 300.0, 700.0, 0.3), Voice(Sine, 0.06, 0.08, 380.0, 900.0, 0.26), Voice(Sine, 0.12, 0.1, 470.0, 1150.0, 0.22)]),
    (Cue::Aim, &[Voice(Sine, 0.0, 0.22, 620.0, 1240.0, 0.14)]),
    (Cue::Spit, &[Voice(Noise, 0.0, 0.13, 3200.0, 700.0, 0.4), Voice(Sine, 0.0, 0.11, 520.0, 190.0, 0.22)]),
    (Cue::Fuse, &[Voice(Square, 0.0, 0.07, 1320.0, 1320.0, 0.11), Voice(Square, 0.18, 0.07, 1480.0, 1480.0, 0.12), Voice(Square, 0.32, 0.07, 1660.0, 1660.0, 0.13), Voice(Square, 0.42, 0.07, 1860.0, 1860.0, 0.14)]),
    (Cue::Rush, &[Voice(Saw, 0.0, 0.45, 311.0, 294.0, 0.26), Voice(Saw, 0.36, 0.7, 233.0, 220.0, 0.3), Voice(Noise, 0.2, 1.0, 150.0, 420.0, 0.5)]),
    (Cue::Swing, &[Voice(Noise, 0.0, 0.2, 500.0, 4200.0, 0.55)]),
    (Cue::Door, &[Voice(Noise, 0.0, 0.36, 3800.0, 500.0, 0.35), Voice(Sine, 0.24, 0.14, 110.0, 60.0, 0.5)]),
    (Cue::Refusal, &[Voice(Square, 0.0, 0.1, 165.0, 160.0, 0.15), Voice(Square, 0.12, 0.16, 130.0, 124.0, 0.15)]),
    (Cue::ChestLands, &[Voice(Sine, 0.0, 0.25, 140.0, 45.0, 0.6), Voice(Sine, 0.08, 0.5, 784.0, 784.0, 0.2), Voice(Sine, 0.2, 0.7, 1175.0, 1175.0, 0.2)]),
    (Cue::ChestOpens, &[Voice(Sine, 0.0, 0.3, 523.0, 523.0, 0.22), Voice(Sine, 0.07, 0.3, 659.0, 659.0, 0.22), Voice(Sine, 0.14, 0.35, 784.0, 784.0, 0.22), Voice(Sine, 0.21, 0.7, 1047.0, 1047.0, 0.26)]),
    (Cue::Heal, &[Voice(Sine, 0.0, 0.4, 440.0, 880.0, 0.28), Voice(Noise, 0.0, 0.35, 3000.0, 7000.0, 0.12)]),
    (Cue::LowOxygen, &[Voice(Sine, 0.0, 0.16, 988.0, 988.0, 0.3), Voice(Sine, 0.22, 0.24, 740.0, 740.0, 0.3)]),
    (Cue::Died, &[Voice(Saw, 0.0, 1.4, 220.0, 38.0, 0.3), Voice(Noise, 0.0, 1.2, 2000.0, 80.0, 0.5)]),
    (Cue::Returned, &[Voice(Sine, 0.0, 0.7, 392.0, 392.0, 0.25), Voice(Sine, 0.16, 0.8, 523.0, 523.0, 0.25), Voice(Sine, 0.32, 1.1, 784.0, 784.0, 0.25)]),
    (Cue::Goal, &[Voice(Sine, 0.0, 0.5, 659.0, 659.0, 0.24), Voice(Sine, 0.22, 0.5, 523.0, 523.0, 0.24), Voice(Sine, 0.44, 0.9, 784.0, 784.0, 0.26)]),
    // Whole numbers of cycles in their four seconds, so that the loops have no seam.
    (Cue::Hum, &[Voice(Sine, 0.0, 4.0, 55.0, 55.0, 0.2), Voice(Sine, 0.0, 4.0, 110.25, 110.25, 0.09), Voice(Sine, 0.0, 4.0, 164.75, 164.75, 0.04), Voice(Noise, 0.0, 4.0, 220.0, 220.0, 0.25)]),
    (Cue::Belts, &[Voice(Saw, 0.0, 4.0, 49.0, 49.0, 0.1), Voice(Sine, 0.0, 4.0, 100.0, 100.0, 0.08), Voice(Noise, 0.0, 4.0, 380.0, 380.0, 0.2), Voice(Sine, 1.25, 0.5, 1560.0, 1710.0, 0.02),
        Voice(Noise, 0.0, 0.12, 1800.0, 300.0, 0.3), Voice(Noise, 0.5, 0.12, 1200.0, 250.0, 0.2), Voice(Noise, 1.0, 0.12, 1800.0, 300.0, 0.26), Voice(Noise, 1.5, 0.12, 1200.0, 250.0, 0.2), Voice(Noise, 2.0, 0.12, 1800.0, 300.0, 0.3), Voice(Noise, 2.5, 0.12, 1200.0, 250.0, 0.2), Voice(Noise, 3.0, 0.12, 1800.0, 300.0, 0.26), Voice(Noise, 3.5, 0.12, 1200.0, 250.0, 0.2)]),
    (Cue::Murmur, &[Voice(Saw, 0.0, 4.0, 73.5, 73.5, 0.07), Voice(Saw, 0.0, 4.0, 77.75, 77.75, 0.07), Voice(Sine, 0.0, 4.0, 233.0, 233.0, 0.05), Voice(Noise, 0.0, 4.0, 650.0, 650.0, 0.4)]),
];

impl Cue {
    /// Those needed soonest come first.
    pub fn all() -> impl Iterator<Item = Self> {
        RECIPES.into_iter().map(|(cue, _)| cue)
    }

    fn voices(self) -> &'static [Voice] {
        RECIPES.iter().find(|(cue, _)| *cue == self).map_or(&[], |(_, voices)| voices)
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Self::Hum | Self::Belts | Self::Murmur)
    }

    pub fn seconds(self) -> f32 {
        self.voices().iter().map(|voice| voice.1 + voice.2).fold(0.0, f32::max)
    }

    /// Sounds cannot be pitched as they play, so those heard often are made at several pitches.
    pub fn pitches(self) -> &'static [f32] {
        if (self as u8) <= Self::Burst as u8 { &[1.0, 0.91, 1.1] } else { &[1.0] }
    }

    fn samples(self, pitch: f32) -> Vec<f32> {
        let mut mix = vec![0.0; (self.seconds() * RATE as f32) as usize];
        let noise = RandGenerator::new();
        noise.srand(self as u64);
        for &Voice(wave, start, length, first, last, gain) in self.voices() {
            let (mut phase, mut filtered) = (0.0_f32, 0.0);
            let count = (length * RATE as f32) as usize;
            for (index, out) in mix.iter_mut().skip((start * RATE as f32) as usize).take(count).enumerate() {
                let left = 1.0 - index as f32 / count as f32;
                let step = pitch * (last + (first - last) * left * left) / RATE as f32;
                phase = (phase + step).fract();
                let (raw, cutoff) = match wave {
                    Sine => (libm::sinf(TURN * phase), 1.0),
                    Square => (1.0_f32.copysign(0.5 - phase), 6.0 * TURN * step),
                    Saw => (2.0 * phase - 1.0, 6.0 * TURN * step),
                    Noise => (noise.gen_range(-1.0, 1.0), TURN * step / (1.0 + TURN * step)),
                };
                filtered += (raw - filtered) * cutoff.min(1.0);
                let envelope = if self.is_loop() && length == self.seconds() {
                    1.0
                } else {
                    (index as f32 / 40.0).min(1.0) * left * left
                };
                *out += filtered * gain * envelope;
            }
        }
        let peak = mix.iter().fold(LOUDEST, |peak, sample| sample.abs().max(peak));
        mix.into_iter().map(|sample| sample * LOUDEST / peak).collect()
    }

    /// 16-bit mono.
    pub fn wav(self, pitch: f32) -> Vec<u8> {
        let data: Vec<u8> =
            self.samples(pitch).into_iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
        let words = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
        let (mono_pcm, block_and_bits, size) = (1 | 1 << 16, 2 | 16 << 16, data.len() as u32);
        [
            b"RIFF",
            &words(&[36 + size])[..],
            b"WAVEfmt ",
            &words(&[16, mono_pcm, PLAYED_RATE, 2 * PLAYED_RATE, block_and_bits]),
            b"data",
            &words(&[size]),
            &data,
        ]
        .concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_and_none_clips() {
        for cue in Cue::all() {
            let peak = cue.samples(1.0).into_iter().map(f32::abs).fold(0.0, f32::max);
            assert!((0.08..1.0).contains(&peak), "{cue:?} peaks at {peak}");
        }
    }

    #[test]
    fn a_loop_fills_the_native_mixers_buffers_exactly() {
        for cue in Cue::all().filter(|cue| cue.is_loop()) {
            assert_eq!(cue.samples(1.0).len() * (44100 / PLAYED_RATE as usize) % 4096, 0);
        }
    }
}

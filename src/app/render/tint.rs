/// A colour that multiplies a sprite. Alpha is premultiplied, so a tint with none adds light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint([f32; 4]);

impl Tint {
    pub const WHITE: Self = Self([1.0; 4]);
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb([red, green, blue])
    }

    pub const fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red * opacity, green * opacity, blue * opacity, alpha * opacity])
    }

    /// As light of this strength, which hides nothing.
    pub const fn glowing(self, strength: f32) -> Self {
        let [red, green, blue, _] = self.faded(strength).0;
        Self([red, green, blue, 0.0])
    }

    pub fn lit(self, light: [f32; 3]) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red * light[0], green * light[1], blue * light[2], alpha])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share))
    }

    pub fn channels(self) -> [f32; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// The colour channels run to 2, so that lamps can brighten a sprite.
    #[inline]
    pub(super) fn bytes(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        [red * 127.0, green * 127.0, blue * 127.0, alpha * 255.0].map(|channel| (channel + 0.5) as u8)
    }
}

//! Where a wave's members stand at their birth.

use crate::geometry::{Frame, Vec2, direction};
use crate::sim::TickContext;
use crate::zone::RushShape;

/// A wall any wider could not be run round, and a file any longer would seldom have floor. They take more ranks.
const WIDEST_WALL: f32 = 14.0;
const LONGEST_FILE: f32 = 12.0;
/// Between neighbours, and from the edge of what may be seen.
const GAP: f32 = 0.12;

pub(super) struct Formation {
    shape: RushShape,
    count: u32,
    heading: Vec2,
    center: Vec2,
    seen: Frame,
    nearest: f32,
    pitch: f32,
    /// How many stand side by side.
    abreast: u32,
    /// From the centre back to the first rank.
    front: f32,
}

impl Formation {
    pub fn new(shape: RushShape, count: u32, radius: f32, heading: Vec2, context: &TickContext) -> Self {
        let (director, center, pitch) = (&context.tuning.director, context.astronaut.at, 2.0 * radius + GAP);
        let length = count as f32 * pitch;
        let abreast = match shape {
            RushShape::Wall => count.div_ceil((length / WIDEST_WALL).ceil() as u32),
            RushShape::Stream => ((length / LONGEST_FILE).ceil() as u32).min(count),
            RushShape::Ring => count,
        };
        let (seen, nearest) = (context.view.grown(director.margin + GAP), director.min_distance + 2.0 * GAP);
        let mut formation = Self { shape, count, heading, center, seen, nearest, pitch, abreast, front: 0.0 };
        formation.front = (0..abreast).map(|file| formation.edge_behind(file)).fold(nearest, f32::max);
        formation
    }

    /// How far back one must go, in this file, to be unseen.
    fn edge_behind(&self, file: u32) -> f32 {
        let (from, back) = self.lane(file);
        if self.seen.contains(from) { self.seen.exit(from, back).distance(from) } else { 0.0 }
    }

    /// A file's point abreast of the astronaut, and the way back from it. Files count outward from the middle.
    fn lane(&self, file: u32) -> (Vec2, Vec2) {
        if self.shape == RushShape::Ring {
            return (self.center, -self.heading.rotate(direction(360.0 * file as f32 / self.abreast as f32)));
        }
        let outward = file.div_ceil(2) as f32 * if file.is_multiple_of(2) { -1.0 } else { 1.0 };
        let aside = outward - if self.abreast.is_multiple_of(2) { 0.5 } else { 0.0 };
        (self.center + self.heading.perp() * aside * self.pitch, -self.heading)
    }

    /// Where a member belongs. Numbers past the count give more ranks behind.
    pub fn place(&self, member: u32) -> Vec2 {
        let (from, back) = self.lane(member % self.abreast);
        from + back * (self.front + (member / self.abreast) as f32 * self.pitch)
    }

    /// The legal places of at most `room` members.
    pub fn fill(&self, room: u32, is_legal: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
        let wanted = self.count.min(room);
        if self.shape == RushShape::Ring {
            return self.fill_ring(wanted, is_legal);
        }
        // One whose own place is taken falls in behind.
        (0..2 * self.count + 4 * self.abreast)
            .map(|member| self.place(member))
            .filter(|&at| is_legal(at))
            .take(wanted as usize)
            .collect()
    }

    /// A true circle where there is floor for it. Elsewhere a member stands nearer, as far in as the view's edge.
    fn fill_ring(&self, wanted: u32, is_legal: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
        let mut places: Vec<Vec2> = Vec::new();
        // Under a cap that is nearly full, the few are still spread all round.
        for file in (0..wanted).map(|member| member * self.count / wanted) {
            let (back, edge) = (self.lane(file).1, self.edge_behind(file).max(self.nearest));
            let distances = [self.front, (self.front + edge) / 2.0, edge + self.pitch, edge];
            let is_free = |at: &Vec2| places.iter().all(|other| other.distance(*at) >= self.pitch - GAP);
            let place = distances
                .into_iter()
                .map(|distance| self.center + back * distance)
                .filter(is_free)
                .find(|&at| is_legal(at));
            places.extend(place);
        }
        places
    }
}

//! The least that macroquad can do: plain circles, one for each body. Benchmarks compare the game with it.

use macroquad::prelude::*;

#[cfg(target_arch = "wasm32")]
unsafe extern "C" {
    safe fn circle_count() -> u32;
}

#[cfg(not(target_arch = "wasm32"))]
fn circle_count() -> u32 {
    120
}

const RADIUS: f32 = 16.0;

#[macroquad::main("Bare")]
async fn main() {
    let scattered = |_| {
        vec4(
            rand::gen_range(0.0, 1280.0),
            rand::gen_range(0.0, 720.0),
            rand::gen_range(-2.0, 2.0),
            rand::gen_range(-2.0, 2.0),
        )
    };
    let mut circles: Vec<Vec4> = (0..circle_count()).map(scattered).collect();
    loop {
        clear_background(DARKBLUE);
        for circle in &mut circles {
            (circle.x, circle.y) = ((circle.x + circle.z).rem_euclid(1280.0), (circle.y + circle.w).rem_euclid(720.0));
            draw_circle(circle.x, circle.y, RADIUS, GREEN);
        }
        next_frame().await;
    }
}

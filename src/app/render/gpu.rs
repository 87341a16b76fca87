//! Three textures and two shaders draw everything, through macroquad's own graphics context.

use super::batch::{Quad, Vertex};
use super::font::{self, EDGE_STEPS, EM, SIZE_STEPS, SPREAD};
use super::lens::Projection;
use super::sprites::UV_RANGE;
use macroquad::miniquad::*;
use std::ops::Range;

/// As many as 16-bit indices can reach.
const QUADS_PER_PAGE: usize = 16384;
const SKY: (f32, f32, f32, f32) = (0.03, 0.046, 0.102, 1.0);

const FRAGMENT_SHADER: &str = "#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec4 place;
varying vec4 tint;
uniform sampler2D atlas;
uniform sampler2D letters;
uniform sampler2D pictures;
void main() {
    if (place.z > 0.0) {
        gl_FragColor = tint * clamp((texture2D(letters, place.xy).a - place.w) * place.z + 0.5, 0.0, 1.0);
    } else if (place.x > 1.1) {
        // `sprites::SHADOW`, which runs from 1.25 to 1.75 and is opaque out to 0.7 of its radius.
        float cover = clamp(1.96 - 31.36 * dot(place.xy - 1.5, place.xy - 1.5), 0.0, 1.0);
        gl_FragColor = tint * (cover * cover);
    } else {
        vec4 texel;
        if (place.y > 1.0) {
            texel = texture2D(pictures, place.xy - vec2(0.0, 1.0));
        } else {
            texel = texture2D(atlas, place.xy, -0.4);
        }
        // Recolouring keeps only the sprite's brightness, so that any tint shows on any colours.
        gl_FragColor = tint * (place.w > 0.0 ? vec4(vec3(max(texel.r, max(texel.g, texel.b))), texel.a) : texel);
    }
}";

/// Floors fill most of the window, so they have a shader that does the least, and no blending.
const FLOOR_SHADER: &str = "#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec4 place;
varying vec4 tint;
uniform sampler2D atlas;
void main() {
    gl_FragColor = tint * texture2D(atlas, place.xy, -0.4);
}";

/// Some of a frame's quads, and how they are drawn.
pub(super) struct Part {
    pub quads: Range<usize>,
    pub projection: Projection,
    /// Whether they are all opaque, and from the atlas.
    pub is_floor: bool,
}

impl Part {
    pub fn new(quads: Range<usize>, projection: Projection) -> Self {
        Self { quads, projection, is_floor: false }
    }
}

fn vertex_shader() -> String {
    // Pixels on screen for the whole range of a distance field, per step of a letter's size.
    let sharpness = 2.0 * SPREAD / EM / SIZE_STEPS;
    format!(
        "#version 100
attribute vec2 at;
attribute vec2 uv;
attribute vec4 color;
attribute vec2 glyph;
uniform vec4 projection[2];
varying vec4 place;
varying vec4 tint;
void main() {{
    gl_Position = vec4(projection[0].xy * at.x + projection[0].zw * at.y + projection[1].xy, 0.0, 1.0);
    place = vec4(uv / {UV_RANGE:?}, glyph.x * projection[1].z * {sharpness:?}, glyph.y / {EDGE_STEPS:?});
    tint = color / vec4(127.0, 127.0, 127.0, 255.0);
}}"
    )
}

fn context() -> &'static mut dyn RenderingBackend {
    // SAFETY: macroquad runs on one thread, and nothing here keeps the reference past the call that asked for it.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

fn pipeline(
    context: &mut dyn RenderingBackend,
    fragment: &str,
    images: &[&str],
    color_blend: Option<BlendState>,
) -> Result<Pipeline, String> {
    let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("projection", UniformType::Float4).array(2)] };
    let meta = ShaderMeta { uniforms, images: images.iter().map(|&name| name.into()).collect() };
    let shader = context.new_shader(ShaderSource::Glsl { vertex: &vertex_shader(), fragment }, meta);
    let shader = shader.map_err(|error| format!("the graphics driver refused the game's shader: {error}"))?;
    let formats = [
        ("at", VertexFormat::Float2),
        ("uv", VertexFormat::Short2),
        ("color", VertexFormat::Byte4),
        ("glyph", VertexFormat::Short2),
    ];
    let attributes = formats.map(|(name, format)| VertexAttribute::new(name, format));
    Ok(context.new_pipeline(
        &[BufferLayout::default()],
        &attributes,
        shader,
        PipelineParams { color_blend, ..PipelineParams::default() },
    ))
}

pub(super) struct Gpu {
    pipeline: Pipeline,
    floor_pipeline: Pipeline,
    indices: BufferId,
    /// With the number of quads that it has room for.
    vertices: Option<(BufferId, usize)>,
    textures: [TextureId; 3],
}

impl Gpu {
    pub fn new() -> Result<Self, String> {
        let context = context();
        let premultiplied =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let floor_pipeline = pipeline(context, FLOOR_SHADER, &["atlas"], None)?;
        let pipeline = pipeline(context, FRAGMENT_SHADER, &["atlas", "letters", "pictures"], Some(premultiplied))?;
        let indices: Vec<u16> =
            (0..QUADS_PER_PAGE).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| (4 * quad + corner) as u16)).collect();
        let indices =
            context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices));
        let [width, height] = font::SHEET.map(u32::from);
        let letters = TextureParams { format: TextureFormat::Alpha, width, height, ..TextureParams::default() };
        let letters = context.new_texture_from_data_and_format(&font::sheet_texels(), letters);
        let atlas = atlas_texture(context).map_err(|error| format!("the sprites could not be loaded: {error}"))?;
        let mut gpu = Self {
            pipeline,
            floor_pipeline,
            indices,
            vertices: None,
            textures: [atlas, letters, context.new_texture_from_rgba8(1, 1, &[0; 4])],
        };
        gpu.rehearse();
        Ok(gpu)
    }

    /// A driver finishes a shader at its first draw. This lets it do so while the zone loads.
    fn rehearse(&mut self) {
        let speck = |glyph| {
            [[0.0, 0.0], [0.02, 0.0], [0.02, 0.02], [0.0, 0.02]].map(|at| Vertex { at, glyph, ..Vertex::default() })
        };
        let unchanged = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0];
        self.draw(
            &[speck([0; 2]), speck([1; 2])],
            &[
                Part { is_floor: true, ..Part::new(0..1, unchanged) },
                Part::new(0..1, unchanged),
                Part::new(1..2, unchanged),
            ],
        );
        // SAFETY: it takes no arguments, and the context is current.
        unsafe { gl::glFlush() };
    }

    /// The owner's. They are not smoothed, so pixel art stays sharp and no tile bleeds into the next.
    pub fn set_pictures(&mut self, side: u32, texels: &[[u8; 4]]) {
        let texture = context().new_texture_from_rgba8(side as u16, side as u16, texels.as_flattened());
        context().texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        context().delete_texture(std::mem::replace(&mut self.textures[2], texture));
    }

    pub fn make_mipmaps(&self) {
        context().texture_generate_mipmaps(self.textures[0]);
        context().texture_set_min_filter(self.textures[0], FilterMode::Linear, MipmapFilterMode::Nearest);
    }

    pub fn draw(&mut self, quads: &[Quad], parts: &[Part]) {
        let context = context();
        context.begin_default_pass(PassAction::Clear { color: Some(SKY), depth: None, stencil: None });
        for (first, page) in (0..).step_by(QUADS_PER_PAGE).zip(quads.chunks(QUADS_PER_PAGE)) {
            let (buffer, mut was_floor) = (self.buffer_for(context, page.len()), None);
            context.buffer_update(buffer, BufferSource::slice(page.as_flattened()));
            for Part { quads, projection, is_floor } in parts {
                let on_page = quads.start.max(first)..quads.end.min(first + page.len());
                if on_page.is_empty() {
                    continue;
                }
                if was_floor.replace(is_floor) != Some(is_floor) {
                    context.apply_pipeline(if *is_floor { &self.floor_pipeline } else { &self.pipeline });
                    context.apply_bindings_from_slice(&[buffer], self.indices, &self.textures);
                }
                context.apply_uniforms(UniformsSource::table(projection));
                context.draw(6 * (on_page.start - first) as i32, 6 * on_page.len() as i32, 1);
            }
        }
        context.end_render_pass();
    }

    fn buffer_for(&mut self, context: &mut dyn RenderingBackend, count: usize) -> BufferId {
        self.vertices
            .take_if(|(_, room)| *room < count)
            .into_iter()
            .for_each(|(buffer, _)| context.delete_buffer(buffer));
        let room = count.next_power_of_two().max(2048);
        let create = || {
            (
                context.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Stream,
                    BufferSource::empty::<Vertex>(4 * room),
                ),
                room,
            )
        };
        self.vertices.get_or_insert_with(create).0
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn atlas_texture(context: &mut dyn RenderingBackend) -> Result<TextureId, macroquad::Error> {
    let mut image = macroquad::texture::Image::from_file_with_format(include_bytes!("../art/atlas.png"), None)?;
    for [red, green, blue, alpha] in image.bytes.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        let premultiplied = |channel: u8| ((u32::from(channel) * u32::from(*alpha) + 255) >> 8) as u8;
        (*red, *green, *blue) = (premultiplied(*red), premultiplied(*green), premultiplied(*blue));
    }
    Ok(context.new_texture_from_rgba8(image.width, image.height, &image.bytes))
}

/// The browser decodes the picture while the wasm compiles, which opens the page a good deal sooner.
#[cfg(target_arch = "wasm32")]
fn atlas_texture(context: &mut dyn RenderingBackend) -> std::io::Result<TextureId> {
    let texture = context.new_texture_from_rgba8(1, 1, &[0; 4]);
    // SAFETY: the page only fills the texture, and leaves miniquad's bindings as they were.
    let RawId::OpenGl(id) = unsafe { context.texture_raw_id(texture) };
    crate::platform::fill_with_atlas(id).map(|()| texture)
}

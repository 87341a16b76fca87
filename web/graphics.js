// WebGL, cut down to what `src/app/render/gpu.rs` draws with. macroquad's own start asks the graphics process some twenty
// questions that the game has no use for, and waits for each answer. Half of the calls in its frame change nothing.

/** The game's shaders say this. macroquad's are for shapes and widgets that are never drawn. */
const OWN_SHADER = "// Threat";

/* exported openGraphics */
/** Returns whether the browser has WebGL. */
function openGraphics() {
  // Resizing it once it has a context would wait for the graphics process.
  Object.assign(canvas, { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
  // The game needs no multisampling, depth or transparency, and they cost.
  const context = canvas.getContext("webgl", { antialias: false, depth: false, alpha: false });
  Object.assign(globalThis, { gl: context });
  const { env } = importObject;
  // It needs no extension, framebuffer, scissor or culling either.
  const unused = ["glGenVertexArrays", "glBindVertexArray", "glVertexAttribDivisor", "glBindFramebuffer", "glScissor", "glFrontFace", "glDisable"];
  for (const name of ["init_webgl", ...unused]) env[name] = () => {};
  env.glEnable = (feature) => feature === gl.BLEND && gl.enable(feature);
  env.glDrawElementsInstanced = (mode, count, type, offset) => gl.drawElements(mode, count, type, offset);
  keepBindings(env);
  buildOnlyOwnShaders(env);
  return context !== null;
}

/**
 * miniquad unbinds everything at the end of a frame, and binds the same again in the next.
 * @param {WasmImports} env
 */
function keepBindings(env) {
  const real = { ...env };
  /** @type {Record<number, number>[]} */
  const [buffers, textures, samplers] = [{}, {}, {}];
  let unit = 0;
  env.glBindBuffer = (target, buffer) => buffer !== 0 && buffers[target] !== buffer && real.glBindBuffer(target, (buffers[target] = buffer));
  env.glActiveTexture = (chosen) => unit !== chosen && real.glActiveTexture((unit = chosen));
  env.glBindTexture = (target, texture) => texture !== 0 && textures[unit] !== texture && real.glBindTexture(target, (textures[unit] = texture));
  env.glUniform1i = (sampler, value) => samplers[sampler] !== value && real.glUniform1i(sampler, (samplers[sampler] = value));
}

/** @param {WasmImports} env */
function buildOnlyOwnShaders(env) {
  const real = { ...env };
  const succeed = (/** @type {number} */ _question, /** @type {number} */ answerAt) => (new Int32Array(wasm_memory.buffer, answerAt, 1)[0] = 1);
  let isOwn = false;
  env.glCompileShader = (shader) => (isOwn = Boolean(gl.getShaderSource(GL.shaders[shader])?.includes(OWN_SHADER))) && real.glCompileShader(shader);
  // A shader that has not compiled will not link, so one question is enough.
  env.glGetShaderiv = (_shader, question, answerAt) => succeed(question, answerAt);
  env.glLinkProgram = (program) => isOwn && real.glLinkProgram(program);
  /** @type {WasmImports} */
  const ifUnbuilt = { glGetProgramiv: succeed, glUseProgram: () => {}, glGetUniformLocation: () => -1, glGetAttribLocation: () => -1 };
  for (const [name, pretend] of Object.entries(ifUnbuilt)) {
    env[name] = (program, ...rest) => (program in GL.programInfos ? real[name](program, ...rest) : pretend(...rest));
  }
}

/* exported fillTexture */
/**
 * @param {number} texture
 * @param {ImageBitmap} picture
 */
function fillTexture(texture, picture) {
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
  gl.bindTexture(gl.TEXTURE_2D, GL.textures[texture]);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.bindTexture(gl.TEXTURE_2D, bound);
  picture.close();
}

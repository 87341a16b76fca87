// Opens WebGL for the loader, and gives it the atlas that the browser has decoded.

/* exported openGraphics */
/** Returns whether the browser has WebGL. */
function openGraphics() {
  // Resizing it once it has a context would wait for the graphics process.
  Object.assign(canvas, { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
  // The game needs no multisampling, depth or transparency, and they cost.
  return canvas.getContext("webgl", { antialias: false, depth: false, alpha: false }) !== null;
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

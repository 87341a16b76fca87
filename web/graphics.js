// Opens WebGL for the loader, sizes its picture, and gives it the atlas that the browser has decoded.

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

/* exported setCoarseness */
/**
 * The loader sizes the picture by the canvas's layout, so a smaller canvas, stretched over the window, has fewer pixels.
 * @param {string} times
 */
function setCoarseness(times) {
  const side = `${100 / Number(times)}%`;
  Object.assign(canvas.style, { width: side, height: side, transform: `scale(${times})`, transformOrigin: "0 0" });
  // A resize clears the canvas, so it comes just before the next frame is drawn.
  requestAnimationFrame(() => dispatchEvent(new UIEvent("resize")));
}

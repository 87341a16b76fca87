// Renders the SVG sheets in src/app/art and packs their sprites into atlas.png and atlas.txt.
//
// A sprite is a child of a sheet's root: <svg id x y width height viewBox>, in whole pixels.
// A sprite that tiles adds data-gutter="wrap" or "clamp", so that filtering shows no seam.
import { readFileSync, writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import { PNG } from "pngjs";

const ART = new URL("../src/app/art/", import.meta.url);
const SHEETS = ["actors", "furniture", "floors", "items", "effects"];
const WIDTH = 2048;
const HEIGHT = 1024;
/** The gutter and the placement grid: one texel of the game's second mipmap. */
const GRID = 4;
/** The colour step of antialiased pixels. */
const EDGE_STEP = 10;

/**
 * @typedef {object} Sprite
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {string | undefined} gutter
 * @property {Buffer} pixels RGBA, straight alpha
 */

/**
 * Rounds the colour of antialiased pixels, which the eye cannot judge and which fill most of the file.
 * Flat colour and alpha stay exact.
 * @param {Buffer} pixels
 */
function roundEdges(pixels) {
  const exact = new Uint32Array(Uint8Array.from(pixels).buffer);
  exact.forEach((pixel, i) => {
    if (pixel === exact[i - 1] || pixel === exact[i + 1]) return;
    for (let at = i * 4; at < i * 4 + 3; at++) {
      pixels[at] = Math.min(Math.round(pixels[at] / EDGE_STEP) * EDGE_STEP, 255);
    }
  });
}

/**
 * Renders one sheet and cuts it up.
 * @param {string} sheet
 * @returns {Sprite[]}
 */
function readSheet(sheet) {
  const svg = readFileSync(new URL(`${sheet}.svg`, ART), "utf8");
  const image = PNG.sync.read(new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng());
  return [...svg.matchAll(/<svg\s[^>]*>/g)].slice(1).map(([tag]) => {
    const attributes = Object.fromEntries([...tag.matchAll(/([\w:-]+)="([^"]*)"/g)].map((m) => [m[1], m[2]]));
    const box = ["x", "y", "width", "height"].map((key) => Number(attributes[key]));
    const [x, y, width, height] = box;
    const onPage = x >= 0 && y >= 0 && x + width <= image.width && y + height <= image.height;
    if (!attributes.id || !box.every(Number.isInteger) || !onPage) {
      throw new Error(`${sheet}.svg: a sprite needs an id and a box of whole pixels on the page: ${tag}`);
    }
    const cut = new PNG({ width, height });
    PNG.bitblt(image, cut, x, y, width, height, 0, 0);
    const gutter = attributes["data-gutter"];
    // Tiles are too low in contrast to round.
    if (!gutter) roundEdges(cut.data);
    return { name: attributes.id, width, height, gutter, pixels: cut.data };
  });
}

/**
 * Takes the topmost free place for a box.
 * @param {number[]} skyline the used height of each grid column, updated in place
 * @param {number} columns
 * @param {number} rows
 * @returns {[number, number]} the column and row
 */
function place(skyline, columns, rows) {
  let [column, row] = [0, Infinity];
  for (let left = 0; left + columns <= skyline.length; left++) {
    const top = Math.max(...skyline.slice(left, left + columns));
    if (top < row) [column, row] = [left, top];
  }
  if ((row + rows) * GRID > HEIGHT) throw new Error(`the sprites do not fit in ${WIDTH}x${HEIGHT}`);
  skyline.fill(row + rows, column, column + columns);
  return [column, row];
}

/**
 * The colour for a sprite's clear pixels. Filtering straight alpha mixes it into the edge,
 * so a white sprite needs white around it and an outlined one needs its outline's colour.
 * @param {Buffer} pixels
 * @returns {Buffer} the RGB of its most opaque translucent pixel, with no alpha
 */
function clearColour(pixels) {
  let best = Buffer.alloc(4);
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i + 3] < 255 && pixels[i + 3] > best[3]) best = Buffer.from(pixels.subarray(i, i + 4));
  }
  return best.fill(0, 3);
}

/**
 * Copies a sprite and its gutter into the atlas.
 * @param {Buffer} atlas
 * @param {Sprite} sprite
 * @param {number} left
 * @param {number} top
 */
function draw(atlas, { width, height, gutter, pixels }, left, top) {
  const clear = clearColour(pixels);
  /** @type {(at: number, size: number) => number} */
  const fold = (at, size) => (gutter === "wrap" ? (at + size) % size : Math.min(Math.max(at, 0), size - 1));
  for (let y = -GRID; y < height + GRID; y++) {
    for (let x = -GRID; x < width + GRID; x++) {
      const from = (fold(y, height) * width + fold(x, width)) * 4;
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      const shown = (inside || gutter) && pixels[from + 3] > 0;
      atlas.set(shown ? pixels.subarray(from, from + 4) : clear, ((top + y) * WIDTH + left + x) * 4);
    }
  }
}

const sprites = SHEETS.flatMap(readSheet).sort((a, b) => b.height - a.height || b.width - a.width);
const atlas = new PNG({ width: WIDTH, height: HEIGHT });
const skyline = new Array(WIDTH / GRID).fill(0);
const lines = new Map();
for (const sprite of sprites) {
  const { name, width, height } = sprite;
  if (lines.has(name)) throw new Error(`two sprites are named ${name}`);
  const cell = place(skyline, Math.ceil(width / GRID) + 2, Math.ceil(height / GRID) + 2);
  const [x, y] = cell.map((at) => (at + 1) * GRID);
  draw(atlas.data, sprite, x, y);
  lines.set(name, `${name} ${x} ${y} ${width} ${height}\n`);
}

// Flat colour deflates best unfiltered.
const png = PNG.sync.write(atlas, { filterType: 0, deflateLevel: 9, deflateStrategy: 0 });
writeFileSync(new URL("atlas.png", ART), png);
writeFileSync(new URL("atlas.txt", ART), [...lines.values()].sort().join(""));
console.log(`${lines.size} sprites, ${Math.max(...skyline) * GRID} of ${HEIGHT} rows, ${png.length} bytes`);

// Renders the SVG sheets in src/app/art and packs their sprites into atlas.png and atlas.txt.
//
// A sprite is a child of a sheet's root: <svg id x y width height viewBox>, in whole pixels.
// A sprite that tiles adds data-gutter="wrap" or "clamp", so that filtering shows no seam.
import { readFileSync, writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import { PNG } from "pngjs";
import UPNG from "upng-js";

const ART = new URL("../src/app/art/", import.meta.url);
const SHEETS = ["actors", "furniture", "floors", "items", "effects", "baggage-actors", "baggage-scenery"];
const WIDTH = 2048;
const HEIGHT = 2048;
/** The gutter and the placement grid: one texel of the game's second mipmap. */
const GRID = 4;
/** Of the palette's 256 entries, those kept for white at each opacity, which glows and shadows need. */
const WHITES = 52;

/**
 * @typedef {object} Sprite
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {string | undefined} gutter
 * @property {Buffer} pixels RGBA, straight alpha
 */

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
    return { name: attributes.id, width, height, gutter: attributes["data-gutter"], pixels: cut.data };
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
 * Copies a sprite and its gutter into the atlas.
 * @param {Buffer} atlas
 * @param {Sprite} sprite
 * @param {number} left
 * @param {number} top
 */
function draw(atlas, { width, height, gutter, pixels }, left, top) {
  /** @type {(at: number, size: number) => number} */
  const fold = (at, size) => (gutter === "wrap" ? (at + size) % size : Math.min(Math.max(at, 0), size - 1));
  for (let y = -GRID; y < height + GRID; y++) {
    for (let x = -GRID; x < width + GRID; x++) {
      const from = (fold(y, height) * width + fold(x, width)) * 4;
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      const shown = (inside || gutter) && pixels[from + 3] > 0;
      if (shown) atlas.set(pixels.subarray(from, from + 4), ((top + y) * WIDTH + left + x) * 4);
    }
  }
}

/**
 * The image in at most 256 colours, which halves the file.
 * @param {Buffer} pixels
 * @returns {ArrayBuffer}
 */
function paletted(pixels) {
  const words = new Uint32Array(Uint8Array.from(pixels).buffer);
  const isWhite = (/** @type {number} */ word) => word === 0 || (word & 0xfcfcfc) === 0xfcfcfc;
  const coloured = [...words.keys()].filter((at) => !isWhite(words[at]));
  const { bufs } = UPNG.quantize([Uint32Array.from(coloured, (at) => words[at]).buffer], 256 - WHITES, false);
  const result = words.map((word) => {
    const opacity = Math.round((Math.round(((word >>> 24) / 255) * (WHITES - 1)) / (WHITES - 1)) * 255);
    return opacity === 0 ? 0 : (opacity << 24) | 0xffffff;
  });
  new Uint32Array(bufs[0]).forEach((word, index) => (result[coloured[index]] = word));
  return result.buffer;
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

const png = Buffer.from(UPNG.encode([paletted(atlas.data)], WIDTH, HEIGHT, 0));
writeFileSync(new URL("atlas.png", ART), png);
writeFileSync(new URL("atlas.txt", ART), [...lines.values()].sort().join(""));
console.log(`${lines.size} sprites, ${Math.max(...skyline) * GRID} of ${HEIGHT} rows, ${png.length} bytes`);

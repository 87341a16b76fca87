// Named files in the browser's storage. It holds strings, so each byte is kept as one character.

const KEY_PREFIX = "threat/";
/** Storage can only replace a value whole, so a file that has grown this long goes on under `name|1`, `name|2` and so on. */
const PIECE_BYTES = 32 << 10;

/* exported latest */
/**
 * The last save and recording that went by, stored or not, to offer if the game dies.
 * @type {{ save?: string, recording?: string }}
 */
const latest = {};

/** @param {Uint8Array} bytes */
const toBinary = (bytes) => new TextDecoder("utf-16le").decode(new Uint16Array(bytes));

/** @param {string} text */
function fromBinary(text) {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * @param {string} name
 * @param {number} piece
 */
const keyOf = (name, piece) => KEY_PREFIX + name + (piece > 0 ? `|${piece}` : "");

/** Each stored piece, with the name of its file. */
function allPieces() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
  return keys.map((key) => ({ key, name: key.slice(KEY_PREFIX.length).replace(/\|\d+$/, "") }));
}

/** @param {string} name */
function piecesOf(name) {
  const pieces = [];
  for (let piece; (piece = localStorage.getItem(keyOf(name, pieces.length))) !== null; ) pieces.push(piece);
  if (pieces.length === 0) throw new DOMException(name, "NotFoundError");
  return pieces;
}

/** @param {string[]} pieces */
const joined = (pieces) => pieces.reduce((text, piece) => text + piece);

/**
 * @param {string} name
 * @param {string} binary
 */
function remember(name, binary) {
  if (name.endsWith("save.json")) latest.save = binary;
  if (name.endsWith(".threatrec")) latest.recording = binary;
  return binary;
}

/**
 * @param {string} name
 * @param {string} [sparedKey]
 */
function removePieces(name, sparedKey) {
  for (const piece of allPieces()) if (piece.name === name && piece.key !== sparedKey) localStorage.removeItem(piece.key);
}

/**
 * @param {string} name
 * @param {string} binary
 */
function store(name, binary) {
  remember(name, binary);
  localStorage.setItem(keyOf(name, 0), binary);
  removePieces(name, keyOf(name, 0));
}

/* exported storedFiles */
/** @type {Record<string, (name: string, bytes: Uint8Array) => unknown>} */
const storedFiles = {
  read(name) {
    const binary = joined(piecesOf(name));
    return fromBinary(name.endsWith("save.json") ? remember(name, binary) : binary);
  },

  write: (name, bytes) => store(name, toBinary(bytes)),

  copyFile(names) {
    const [from, to] = JSON.parse(names);
    store(to, joined(piecesOf(from)));
  },

  append(name, bytes) {
    const [pieces, gained] = [piecesOf(name), toBinary(bytes)];
    remember(name, joined(pieces) + gained);
    const last = pieces.length - (pieces[pieces.length - 1].length < PIECE_BYTES ? 1 : 0);
    localStorage.setItem(keyOf(name, last), (pieces[last] ?? "") + gained);
  },

  remove: (name) => removePieces(name),

  list() {
    /** @type {Map<string, number>} */
    const sizes = new Map();
    for (const { key, name } of allPieces()) sizes.set(name, (sizes.get(name) ?? 0) + (localStorage.getItem(key)?.length ?? 0));
    return [...sizes].sort(([one], [other]) => (one < other ? -1 : 1));
  },
};

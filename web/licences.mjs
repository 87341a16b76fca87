// Writes docs/licences.txt: the notices of every library that a build can bundle, and of the typeface.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGETS = ["wasm32-unknown-unknown", "x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/** @typedef {{ name: string, version: string, source: string | null, license: string, authors: string[], manifest_path: string }} Crate */

/** @param {string[]} args */
const cargo = (...args) => execFileSync("cargo", [...args, "--locked", "--all-features"], { cwd: ROOT, encoding: "utf8", maxBuffer: 1e8 });

/** @type {Crate[]} */
const crates = JSON.parse(cargo("metadata", "--format-version=1")).packages;
const [inPage, ...natively] = TARGETS.map((target) => {
  const lines = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--workspace", `--target=${target}`).split("\n");
  return crates.filter(({ name, version, source }) => source && lines.some((line) => `${line} `.startsWith(`${name} v${version} `)));
});

/**
 * The crate's licence text. Where it offers a choice, the shortest.
 * @param {Crate} crate
 */
function licenceOf(crate) {
  const folder = dirname(crate.manifest_path);
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && /^(licen[cs]e|copying)/i.test(file.name));
  const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").replaceAll("\r", "").trim());
  const full = texts.filter((text) => text.length > 600).sort((a, b) => a.length - b.length);
  return full.slice(0, / AND /.test(crate.license) ? undefined : 1).join("\n\n");
}

/**
 * Crates whose terms are the same words share one copy of them.
 * @param {Crate[]} bundled
 */
function notices(bundled) {
  /** @type {Map<string, { terms: string, users: Set<string> }>} */
  const groups = new Map();
  for (const crate of bundled) {
    const text = licenceOf(crate);
    const notice = /^[ \t]*Copyright (\(c\) )?(©|\d|The ).*$/gim;
    const holders = text.match(notice)?.map((line) => line.trim()) ?? crate.authors.map((author) => `by ${author.replace(/ *<.*/, "")}`);
    const terms = text.replace(notice, "").replace(/^[#\s]*(The )?MIT Licen[cs]e.*/i, "").trim();
    const key = terms.replace(/\W+/g, " ");
    const group = groups.get(key) ?? { terms: terms || "These crates ship no licence text. Their terms are the standard ones named.", users: new Set() };
    groups.set(key, group);
    group.users.add([`${crate.name} (${crate.license})`, ...holders].join("\n    "));
  }
  return [...groups.values()].map(({ terms, users }) => `${[...users].join("\n")}\n\n${terms}`);
}

const fonts = crates.find(({ name }) => name === "epaint_default_fonts");
if (!fonts) throw new Error("the typeface's crate is no longer a dependency");
const typeface = readFileSync(join(dirname(fonts.manifest_path), "fonts/UFL.txt"), "utf8").replaceAll("\r", "").trim();
const sections = [
  "Threat bundles the following. Each group is followed by its terms.",
  `The typeface is drawn from Ubuntu Light.\n    Copyright 2011 Canonical Ltd.\n\n${typeface}`,
  "The Rust standard library (MIT OR Apache-2.0), by the Rust Project Developers, is used under the MIT terms below.",
  ...notices(inPage),
  // web/build.sh leaves out everything from this line on.
  "Native builds also bundle the following.",
  ...notices([...new Set(natively.flat())].filter((crate) => !inPage.includes(crate))),
];
writeFileSync(join(ROOT, "docs/licences.txt"), `${sections.join(`\n\n${"=".repeat(79)}\n\n`)}\n`);

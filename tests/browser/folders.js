// Results folders for the page's tests, filled by the real programs.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { CHANNELS, encode, painted } = require("./pictures.js");

const WHITE = "ffffffff";
const RED = "bf616aff";
const BLUE = "5e81acff";
const GREEN = "00c000ff";

// Runs a shell command with the programs on its path, and gives what it printed. `status` is the exit
// code that it must have, or "failure" for any but 0.
function shell(command, cwd, status) {
  const env = { ...process.env, PATH: `${process.env.BIN}:${process.env.BIN}/tests/aids:${process.env.PATH}` };
  const ran = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
  assert.equal(status === "failure" && ran.status > 0 ? status : ran.status, status, `${command}\n${ran.stdout}${ran.stderr}`);
  return ran.stdout + ran.stderr;
}

// A name is a string or bytes.
function put(folder, name, bytes) {
  fs.mkdirSync(path.dirname(path.join(folder, String(name))), { recursive: true });
  fs.writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name), Buffer.from(".png")]), bytes);
}

// `pairs` are [name, golden, actual], with null for a missing side. Gives the page's path.
function compared(home, pairs, status = 1) {
  fs.mkdirSync(`${home}/goldens`, { recursive: true });
  for (const [name, golden, actual] of pairs) {
    if (golden) put(`${home}/goldens`, name, golden);
    if (actual) put(`${home}/frames`, name, actual);
  }
  shell("pngdiff --exact --out results goldens frames", home, status);
  return `${home}/results/index.html`;
}

// The names that a new comparison of such a pair of folders fails.
function stillFailing(home) {
  const out = fs.mkdtempSync(`${home}/left-`);
  shell(`pngdiff --exact --out '${out}' goldens frames; test $? -le 1`, home, 0);
  return fs.readdirSync(out).filter((file) => file.endsWith(".record")).map((file) => file.slice(0, -".record".length)).sort();
}

// Takes out of the records the lines that the first release did not write, and makes the page again.
function asLastRelease(home) {
  const released = /^(golden-record|name|kind|\w+-sha256|verdict|status|cpu|tolerance|\w+-budget|\w+-size|compared|masked|differing|strays|worst-\w+|allowed|\w+-failed|box|explained|total-regions|region|end)( |$)/;
  for (const file of fs.readdirSync(`${home}/results`).filter((name) => name.endsWith(".record"))) {
    const lines = fs.readFileSync(`${home}/results/${file}`, "utf8").split("\n").filter((line) => released.test(line));
    fs.writeFileSync(`${home}/results/${file}`, `${lines.join("\n")}\n`);
  }
  fs.renameSync(`${home}/results`, `${home}/golden-out`);
  shell("golden-update --dry-run; true", home, 0);
  return `${home}/golden-out/index.html`;
}

const card = (color, x = 10) => painted(60, 40, WHITE, [[x, 10, 20, 20, color]]);

// In the order of the page's list.
const mixed = (home) => compared(home, [
  ["buttons/cancel", card(RED), card(BLUE)],
  ["buttons/ok", card(RED), card(BLUE)],
  ["buttons/save", card(RED), card(BLUE)],
  ["desktop", painted(1920, 1080, WHITE), painted(1920, 1080, WHITE, [[1700, 900, 1, 1, GREEN], [100, 50, 3, 3, GREEN]])],
  ["glass", painted(60, 40, "00000000"), painted(60, 40, "00000000", [[0, 0, 10, 10, GREEN]])],
  ["moved", card(RED), card(RED, 13)],
  ["resized", card(RED), painted(47, 53, BLUE, [[3, 3, 9, 9, GREEN]])],
  ["fresh", null, card(GREEN)],
  ["gone", card(RED), null],
  ["broken", card(RED), Buffer.from("not a picture at all")],
], 2);

// One fill changed in each, at a place of its own. One also gained a dot.
const sixty = (home) => compared(home, Array.from({ length: 60 }, (_, i) => {
  const scene = (color, ...more) => painted(120, 40, WHITE, [[5 + i, 10, 20, 20, color], ...more]);
  return [`scene-${i}`, scene(RED), i === 37 ? scene(BLUE, [110, 5, 2, 2, GREEN]) : scene(BLUE)];
}));

// Stripes of several lengths, of which the last is blue. A green one of 12 lines may be put in at 40.
function striped(across, inserted) {
  const push = inserted ? 12 : 0;
  const stripes = [[4, 10, 30, RED], [24, 16, 50, RED], [40 + push, 9, 20, RED], [60 + push, 14, 44, RED], [100 + push, 8, 36, BLUE]];
  if (inserted) stripes.push([40, 12, 56, GREEN]);
  const rectangles = stripes.map(([at, thick, long, color]) => (across ? [at, 2, thick, long, color] : [2, at, long, thick, color]));
  return across ? painted(120 + push, 60, WHITE, rectangles) : painted(60, 120 + push, WHITE, rectangles);
}

// One results folder, with a row "b" of a manifest, and a pair whose name "a" is that of another row.
function twoRoutes(home) {
  for (const [name, color] of [["g/a", RED], ["red", RED], ["g/b", RED], ["new", BLUE], ["shots/a", GREEN]]) put(home, name, card(color));
  fs.writeFileSync(`${home}/golden.conf`, "# expect: 2\n@command cp {args} {out}\n@golden g/{name}.png\na red.png\nb new.png\n");
  shell("golden-run --out results", home, 1);
  shell("pngdiff shots/a.png new.png --out results", home, 1);
  return `${home}/results/index.html`;
}

const ODD_NAMES = [
  "</script><img src=x onerror=document.title=1>", "<!--<script>", "it's \"quoted\"", "#1 100%25 ?x=1", "a*", "[ab]", "a?",
  "$(echo x) `echo y` ~ ;&", "javascript:x", "grüße 日本", "__proto__", "it\u2019s", "007", "a,b", "zero\u200bwidth",
  Buffer.from("latin-\xe9\xff", "latin1"),
];
// What those with glob characters would select, if they were taken for patterns.
const BYSTANDERS = ["a", "ab"];

const oddlyNamed = (home) => compared(home, [...ODD_NAMES, ...BYSTANDERS].map((name) => [name, card(RED), card(BLUE)]));

const many = (home, count) => compared(home, Array.from({ length: count }, (_, i) => [
  `screen-${String(i).padStart(3, "0")}`, card(RED), card(`00${(i + 4096).toString(16)}ff`),
]));

// Noise in one of PNG's formats, with the colour of each pixel as the page should print it.
function noise(type, depth, interlaced) {
  const full = 2 ** depth - 1;
  const samplesAt = (x, y) => Array.from({ length: CHANNELS[type] }, (_, c) => ((x * 7919 + y * 104729 + c * 1299709) >> 2) & full);
  const entry = (i) => [i, 255 - i, (i * 3) & 255];
  const key = samplesAt(1, 1);
  const chunks = [];
  if (type === 3) chunks.push(["PLTE", [...Array(full + 1).keys()].flatMap(entry)], ["tRNS", [77]]);
  if (type === 0 || type === 2) chunks.push(["tRNS", key.flatMap((v) => [v >> 8, v & 255])]);
  const hex = (v, most) => (depth === 16 ? v : (v * 255) / most).toString(16).padStart(depth === 16 ? 4 : 2, "0");
  const colorAt = (x, y) => {
    const s = samplesAt(x, y);
    if (type === 3) return `#${[...entry(s[0]), s[0] ? 255 : 77].map((v) => hex(v, 255)).join("")}`;
    const alpha = type >= 4 ? s.at(-1) : String(s) === String(key) ? 0 : full;
    return `#${[...(type & 2 ? s.slice(0, 3) : [s[0], s[0], s[0]]), alpha].map((v) => hex(v, full)).join("")}`;
  };
  const format = { width: 11, height: 9, type, depth, interlaced, chunks };
  return { name: `${type}-${depth}-${interlaced}`, png: encode(format, samplesAt), colorAt };
}

const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
const everyFormat = () => Object.entries(DEPTHS).flatMap(([type, depths]) =>
  depths.flatMap((depth) => [false, true].map((interlaced) => noise(Number(type), depth, interlaced))));

function withoutPictures(home) {
  fs.mkdirSync(home);
  fs.writeFileSync(`${home}/packet.hex`, "01 02 03 04\n");
  fs.writeFileSync(`${home}/crash.png`, card(RED));
  fs.writeFileSync(`${home}/crash.sh`, "seq -f 'line %g' 400 >&2; printf '\\033[31m<b>out of ink</b>\\033[0m\\n' >&2; exit 3\n");
  fs.writeFileSync(`${home}/packet.sh`, "printf '\\001\\002\\177\\004' >\"$1\"\n");
  fs.writeFileSync(`${home}/golden.conf`, "# expect: 2\n@command sh {name}.sh {out}\ncrash\npacket @kind=bytes\n");
  shell("golden-run --out results", home, 1);
  return `${home}/results/index.html`;
}

module.exports = {
  BLUE, BYSTANDERS, GREEN, ODD_NAMES, RED, WHITE,
  asLastRelease, card, compared, everyFormat, many, mixed, oddlyNamed, put, shell, sixty, stillFailing, striped, twoRoutes,
  withoutPictures,
};

// Failures that are not two pictures of one size: new ones, bytes, crashes, variants and the rest.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const folders = require("./folders.js");
const { captions, countPainted, open, openMixed, page, paintedAt, pointAt, press, shoot, test, text, tickedNames } = require("./harness.js");

const { BLUE, GREEN, RED } = folders;

test("new, missing, resized and unreadable pictures show what there is", async () => {
  await openMixed("resized");
  assert.match(await text("#figures"), /60 × 40 → 47 × 53/);
  assert.deepEqual(await pointAt(1, 5, 50), ["none", `#${BLUE}`]);
  await openMixed("fresh");
  await press("2", "x");
  assert.equal(await captions(), "actual");
  assert.equal(await paintedAt(0, 20, 20), GREEN);
  for (const name of ["gone", "broken"]) {
    await press("j", "x");
    assert.equal(`${await text("#name")}|${await captions()}`, `${name}|expected`);
  }
  assert.match(await text("#message"), /not a/i);
  assert.equal(await tickedNames(), "fresh");
});

test("a byte golden shows its text, and a crashed renderer its output", async (home) => {
  await open(folders.withoutPictures(home));
  await page.until(() => document.querySelector("#texts mark"));
  assert.match(await text("#texts .expected mark"), /03/);
  assert.match(await text("#texts .actual mark"), /7f/);
  await press(" ", " ");
  assert.match(await text("#message"), /<b>out of ink<\/b>/);
  assert.equal(await tickedNames(), "packet");
  folders.shell(await text("#command"), home, 0);
  folders.shell("golden-run packet", home, 0);
});

test("without its scripts the page still shows the pictures", async (home) => {
  const file = folders.compared(home, [["#1?", folders.card(RED), folders.card(BLUE)]]);
  fs.rmSync(`${home}/results/index.files`, { recursive: true });
  await open(file);
  assert.equal(await captions(), "expected|actual|diff");
  assert.deepEqual(await pointAt(0, 20, 20), ["unknown", "unknown"]);
});

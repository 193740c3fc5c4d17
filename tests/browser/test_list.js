// The list, its groups and filter, the overview, and moving about by keys and by the history.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const folders = require("./folders.js");
const { addressSettled, back, captions, click, open, openMixed, page, paintedAt, press, serve, shoot, test, text, texts, tickedNames, visit } =
  require("./harness.js");
const { painted } = require("./pictures.js");

const { BLUE, GREEN, RED, WHITE, card } = folders;

test("failures are listed with their changes and figures, and those alike together", async () => {
  await openMixed();
  assert.equal(await text("#tally"), "10 failures");
  assert.equal(await text("#list section:first-child .heading"), "#bf616a → #5e81ac3 alike");
  assert.equal(await text("#list section:first-child .name"), "buttons/cancel|buttons/ok|buttons/save");
  assert.match(await text("#changes"), /#bf616a.*#5e81ac/);
  assert.match(await text("#figures"), /400 \(16\.66%\) · 0 allowed.*Worst delta97.*60 × 40.*20 × 20 at 10, 10/);
  assert.match(await text("#list .heading"), /One of a kind4\|New1\|Not produced1\|Errors1$/);
});

test("one tick accepts 59 that are alike, and not the one with a further change", async (home) => {
  await open(folders.sixty(home));
  assert.equal(await text("#list .heading"), "#bf616a → #5e81ac59 alike|One of a kind1");
  await press("g", "J", "g");
  assert.equal(await text("#name, #ticked"), "scene-37|59 of 60 ticked");
  assert.equal((await texts("#list .heading input")).length, 1);
  folders.shell(await text("#command"), home, 0);
  assert.deepEqual(folders.stillFailing(home), ["scene-37"]);
});

test("failures with no signature are never taken to be alike", async (home) => {
  folders.compared(home, [["a", card(RED), card(BLUE)], ["b", card(RED), card(GREEN)]]);
  await open(folders.asLastRelease(home));
  await press("g");
  assert.equal(await text("#list .heading, #ticked"), "Pictures changed2|0 of 2 ticked");
  await press("n", "x");
  assert.equal(await text("#change"), "1 of 1");
  assert.match(await text("#caution"), /earlier release/);
  folders.shell(await text("#command"), home, 0);
  assert.deepEqual(folders.stillFailing(home), ["b"]);
});

test("the filter narrows by name and by change", async () => {
  await openMixed();
  await press("/", ..."BUTTONS sa");
  assert.equal(await text("#list .name"), "buttons/save");
  assert.equal(await text("#name"), "buttons/save");
  assert.equal(await text("#tally"), "1 of 10 failures");
  await press("Escape", "/", ..."shift");
  assert.equal(await text("#list .name"), "moved");
  await press("x");
  assert.equal(await text("#nothing, #stage, #name"), "No failure matches the filter.");
  await press("Enter", ..."jJ gn+f2b5", "Enter", ..."6lim1/", "Escape");
  assert.equal((await texts("#list .name")).length, 10);
  assert.equal(await text("#command"), "");
});

test("the filter finds messages, either spelling of colour, and accents however they are stored", async (home) => {
  await open(folders.compared(home, [
    ["cafe\u0301", null, card(RED)], ["r\u00e9sum\u00e9", null, card(RED)], ["grey-color", null, card(RED)],
    ["cut", card(RED), card(BLUE).subarray(0, 70)], ["fill", card(RED), card(BLUE)],
  ], 2));
  const found = async (query) => {
    await press("/", "Escape", "/", ...query);
    return (await texts("#list .name")).sort().join(" ");
  };
  assert.equal(await found("truncated"), "cut");
  assert.equal(await found("colour"), "fill grey-color");
  assert.equal(await found("gray color"), "grey-color");
  assert.equal(await found("caf\u00e9"), "cafe\u0301");
  assert.equal(await found("resume"), "r\u00e9sum\u00e9");
});

test("keys and clicks move through the failures, and a reload keeps the place, filter and view", async () => {
  await openMixed();
  await press("j", "ArrowDown", "k");
  assert.equal(await text("#name"), "buttons/ok");
  await press("ArrowUp", "k", "J");
  assert.equal(await text("#list [aria-current] .name"), await text("#list section:nth-child(2) .row:nth-child(2) .name"));
  await click('#list a[href="#buttons/ok"]');
  await click("#after");
  await press("4", "/", ..."s/ &", "Escape", "/", ..."tons/", "Enter");
  await addressSettled();
  await visit();
  assert.equal(await text("#tally, #name, #views [aria-pressed=true]"), "3 of 10 failures|Diff|buttons/cancel");
  assert.equal(await page.run(() => $("filter").value), "tons/");
  await press("?");
  assert.match(await text("#keys"), /Next failure/);
});

test("space ticks the failure on screen, wherever Tab has been", async () => {
  await openMixed();
  await press("/", ..."buttons", "Tab", "j", "j", " ");
  assert.equal(await tickedNames(), "buttons/save");
  await press("x", "/");
  while (await page.run(() => document.activeElement.hash !== "#buttons/ok")) await press("Tab");
  assert.equal(await text("#name"), "buttons/ok");
  await press(" ");
  assert.equal(await tickedNames(), "buttons/ok");
});

test("Enter opens a card, and Back undoes each move without leaving the page", async () => {
  await openMixed();
  await press("j", "j", "5", "ArrowLeft", "Enter");
  assert.equal(`${await text("#name")}|${await captions()}`, "buttons/ok|expected|actual|diff");
  await back();
  assert.equal(await text("#name, .card[aria-current] .name"), "buttons/ok");
  assert.equal((await texts(".card")).length, 10);
  await back();
  await back();
  assert.equal(await text("#name"), "buttons/save");
  await back();
  assert.equal(await text("#name"), "buttons/cancel");
});

test("the overview labels its pictures, and shows a failure that has none as one", async () => {
  await openMixed(undefined, { height: 1100 });
  await press("5");
  await page.until(() => document.querySelectorAll(".card figure").length === 18);
  const middles = await page.run(() => [...document.querySelector(".card").querySelectorAll("figure")].map(({ firstChild, lastChild: canvas }) =>
    `${firstChild.textContent} ${canvas.getContext("2d").getImageData(canvas.width / 2 - 10, canvas.height / 2, 1, 1).data}`));
  assert.deepEqual(middles, ["expected 191,97,106,255", "actual 94,129,172,255"]);
  assert.equal(await text(".card.missing-actual figure"), "expected|actualnone");
  assert.match(await text(".card.trouble .previews"), /not a/i);
  assert.equal(await text(".card.trouble canvas"), "");
  await shoot("overview");
  await click(".card:nth-of-type(2) .previews");
  assert.equal(await text("#name"), "buttons/ok");
});

test("a group's title counts equal changes, and the overview rings a change but not noise", async (home) => {
  const actual = painted(300, 60, WHITE, [[10, 10, 20, 20, GREEN], [100, 10, 20, 20, GREEN], [280, 50, 1, 1, "fefefeff"]]);
  await open(folders.compared(home, ["a", "b"].map((name) => [name, painted(300, 60, WHITE), actual])));
  await press("5");
  await page.until(() => document.querySelectorAll(".card canvas").length === 4);
  assert.match(await text("#overview"), /2 × Added \+ Rounding noise/);
  const ringed = await page.run(() => {
    const canvas = document.querySelectorAll(".card canvas")[1];
    const half = (x) => canvas.getContext("2d").getImageData(x, 0, canvas.width / 2, canvas.height).data;
    return [0, canvas.width / 2].map((x) => half(x).some((red, i, all) => i % 4 === 0 && red > all[i + 1] + 100));
  });
  assert.deepEqual(ringed, [true, false]);
});

test("of 500 failures only those in sight are loaded", async (home) => {
  assert.ok(fs.statSync(folders.many(home, 500)).size < 1.2e6);
  const { url, asked } = await serve(`${home}/results`);
  await open(url);
  assert.equal(await text("#tally"), "500 failures");
  assert.ok(asked.length <= 3);
  await press("5");
  await page.until(() => document.querySelector(".card canvas") && !overview.painting);
  assert.ok(asked.length < 40);
  await press("1", "a", "/", ..."screen-499", "Enter");
  assert.equal(await paintedAt(1, 20, 20), "0011f3ff");
  assert.equal(await text("#ticked"), "500 of 500 ticked");
  await press("/", "Escape", ..."k".repeat(40));
  assert.equal(await paintedAt(1, 20, 20), "0011cbff");
  assert.ok(await page.run(() => pictureCache.size) < 30);
});

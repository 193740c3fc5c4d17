// The review page in a real browser, opened from file: and worked by mouse and keys.
// $TEST_ONLY selects tests by a word of their name; $SHOTS is a folder for a screenshot of each.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { Chromium } = require("./chromium.js");
const folders = require("./folders.js");
const { painted } = require("./pictures.js");

const { BLUE, GREEN, RED, WHITE } = folders;
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "golden-page-")));
const page = new Chromium();
const tests = [];
const test = (name, body) => tests.push({ name, body });

// ---- Looking at the page ----

let mixedPage;
const openMixed = (name, options) => open((mixedPage ??= folders.mixed(`${scratch}/mixed`)), name, options);

async function open(file, name, options) {
  await page.open(file, { hash: name ? `#${name}` : "", ...options });
  await settled();
}

// Waits for the pictures, and then for a frame.
async function settled() {
  await page.until(() => $("stage").hidden || $("stage").ariaBusy === "false");
  await page.run(() => new Promise((resolve) => requestAnimationFrame(() => resolve())));
}

async function press(...keys) {
  await page.press(...keys);
  await settled();
}

const texts = (selector) => page.run(
  (wanted) => [...document.querySelectorAll(wanted)].filter((node) => node.checkVisibility()).map((node) => node.textContent),
  selector);
const text = async (selector) => (await texts(selector)).join("|");

// The place on screen of the middle of a pixel.
const placeOf = (pane, x, y) => page.run((index, pixel) => {
  const { canvas } = stage.panes[index];
  const [left, top, side] = projected(pixel, stage.camera, canvas);
  const box = canvas.getBoundingClientRect();
  return { x: box.left + (left + side / 2) / devicePixelRatio, y: box.top + (top + side / 2) / devicePixelRatio };
}, pane, { x, y, width: 1, height: 1 });

// What a pane has painted for a pixel of the picture.
const paintedAt = (pane, x, y) => page.run((index, pixel) => {
  const { canvas } = stage.panes[index];
  const [left, top, side] = projected(pixel, stage.camera, canvas);
  const dot = canvas.getContext("2d").getImageData(left + side / 2, top + side / 2, 1, 1).data;
  return [...dot].map((v) => v.toString(16).padStart(2, "0")).join("");
}, pane, { x, y, width: 1, height: 1 });

const countPainted = (pane, color) => page.run((index, wanted) => {
  const canvas = document.querySelectorAll(".pane canvas")[index];
  const dots = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  let count = 0;
  for (let at = 0; at < dots.byteLength; at += 4) count += dots.getUint32(at) === wanted;
  return count;
}, pane, parseInt(color, 16));

async function pointAt(pane, x, y) {
  await page.mouse("mouseMoved", await placeOf(pane, x, y));
  await page.until((at) => $("pixel").firstChild.lastChild.data === at && !$("pixel").textContent.includes("reading"), `${x}, ${y}`);
  return page.run(() => [...$("pixel").children].slice(1).map((field) => field.lastChild.textContent));
}

const zoom = async () => parseInt(await text("#zoom"), 10) / 100;
const tickedNames = async () => (await text("#command")).replace(/.*--from \S+ ?/, "");

// ---- The list ----

test("failures are listed with figures and cause, and those with one cause together", async () => {
  await openMixed();
  assert.equal(await text("#tally"), "10 failures");
  assert.equal(await text("#list section:first-child .heading"), "#bf616a → #5e81ac3");
  assert.equal(await text("#list section:first-child .name"), "buttons/cancel|buttons/ok|buttons/save");
  assert.match(await text("#cause"), /#bf616a became #5e81ac/);
  assert.match(await text("#figures"), /400 \(16\.66%\) · 0 allowed.*Worst delta97.*60 × 40.*20 × 20 at 10, 10/);
  assert.match(await text("#list .heading"), /Content moved1.*New1\|Not produced1\|Errors1$/);
});

test("the filter narrows by name and by cause", async () => {
  await openMixed();
  await press("/", ..."BUTTONS sa");
  assert.equal(await text("#list .name"), "buttons/save");
  assert.equal(await text("#name"), "buttons/save");
  assert.equal(await text("#tally"), "1 of 10 failures");
  await press("Escape", "/", ..."shift");
  assert.equal(await text("#list .name"), "moved");
  await press("x");
  assert.equal(await text("#nothing, #stage, #name"), "No failure matches the filter.");
  await press("Enter", "j", "J", " ", "g", "n", "+", "f", "2", "b", "5", "1", "/", "Escape");
  assert.equal((await texts("#list .name")).length, 10);
  assert.equal(await text("#command"), "");
});

test("keys and clicks move through the failures, and a reload keeps the place", async () => {
  await openMixed();
  await press("j", "ArrowDown", "k");
  assert.equal(await text("#name"), "buttons/ok");
  await press("ArrowUp", "k", "J");
  assert.equal(await text("#list [aria-current] .name"), await text("#list section:nth-child(2) .row:nth-child(2) .name"));
  await page.click('#list a[href="#moved"]');
  await page.until(() => location.hash === "#moved");
  await page.reload();
  assert.equal(await text("#name"), "moved");
  await press("?");
  assert.match(await text("#keys"), /Next failure/);
});

// ---- The views ----

test("side by side shows expected, actual and diff", async () => {
  await openMixed();
  assert.equal(await text("figcaption"), "expected|actual|diff");
  assert.deepEqual([await paintedAt(0, 20, 20), await paintedAt(1, 20, 20)], [RED, BLUE]);
  await press("4");
  assert.equal(await text("figcaption"), "diff");
  assert.match(await paintedAt(0, 20, 20), /^([89a-f].)..\1ff$/);
  assert.match(await paintedAt(0, 50, 20), /^(..)\1\1ff$/);
});

test("the slider has expected on its left and actual on its right", async () => {
  await openMixed();
  await page.click('[data-view="slider"]');
  await settled();
  await page.drag(await page.middleOf("#divider"), await placeOf(0, 20, 20));
  assert.deepEqual([await paintedAt(0, 18, 20), await paintedAt(0, 22, 20)], [RED, BLUE]);
  await press(".", ".");
  assert.equal(await paintedAt(0, 22, 20), RED);
});

test("blink alternates by itself, or by a key", async () => {
  await openMixed();
  await press("3");
  for (const part of ["actual", "expected", "actual"]) {
    await page.until((wanted) => document.querySelector("figcaption").textContent === wanted, part);
  }
  const seen = {};
  for (const key of "bb") {
    await press(key);
    seen[await text("figcaption")] = await paintedAt(0, 20, 20);
  }
  assert.deepEqual(seen, { expected: RED, actual: BLUE });
});

test("the overview has a card for each failure, which opens it", async () => {
  await openMixed();
  await press("5");
  assert.equal((await texts(".card")).length, 10);
  await page.until(() => document.querySelectorAll(".card")[1].querySelectorAll("canvas").length === 2);
  const middles = await page.run(() => [...document.querySelector(".card").querySelectorAll("canvas")].map(
    (canvas) => String(canvas.getContext("2d").getImageData(canvas.width / 2 - 10, canvas.height / 2, 1, 1).data)));
  assert.deepEqual(middles, ["191,97,106,255", "94,129,172,255"]);
  await page.click(".card:nth-of-type(2) .previews");
  await settled();
  assert.equal(await text("#name, figcaption"), "buttons/ok|expected|actual|diff");
});

test("one wrong pixel in 1080p is outlined, and a key jumps to it", async () => {
  await openMixed("desktop");
  await press("f");
  assert.ok(await countPainted(1, "ff3df5ff") >= 2 * 4 * 12);
  await press("o");
  assert.equal(await countPainted(1, "ff3df5ff"), 0);
  await press("n", "n");
  assert.equal(await text("#region"), "Region 2 of 2");
  assert.equal(await zoom(), 16);
  assert.equal(await countPainted(1, GREEN), 15 * 15); // the grid takes a line of each pixel
  await press("ArrowLeft");
  assert.equal(await countPainted(1, GREEN), 9 * 15 * 15);
});

test("zoom is crisp at any density, and keeps the pixel under the wheel", async () => {
  for (const density of [1, 1.5, 2]) {
    await openMixed("buttons/ok", { density });
    await press("o", "0", "+", "+");
    assert.equal(await zoom(), 3);
    assert.equal(await countPainted(1, BLUE), 9 * 400);
  }
  await press("f");
  const [before, place] = [await zoom(), await placeOf(1, 12, 25)];
  await page.mouse("mouseWheel", place, { deltaX: 0, deltaY: -120 });
  await page.until((old) => stage.camera.scale > old, before);
  const after = await placeOf(1, 12, 25);
  assert.ok(Math.hypot(after.x - place.x, after.y - place.y) < 2);
  await page.drag(after, { x: after.x + 30, y: after.y });
  await press("Shift+ArrowDown");
  assert.deepEqual(await placeOf(1, 12, 25), { x: after.x + 30, y: after.y - 60 });
});

test("a checkerboard lies behind transparency, in light and in dark", async () => {
  await openMixed("glass");
  assert.ok(await countPainted(0, "d4d4d4ff") > 5000 && await countPainted(0, WHITE) > 5000);
  await press("t");
  assert.equal(await countPainted(0, "d4d4d4ff"), 0);
  await openMixed("glass", { scheme: "dark" });
  assert.ok(await countPainted(0, "383838ff") > 5000 && await countPainted(0, "505050ff") > 5000);
  assert.equal(await page.run(() => getComputedStyle(document.body).backgroundColor), "rgb(27, 28, 31)");
});

// ---- Colours ----

test("the pointer gives stored colours, whatever their alpha or colour tags", async (home) => {
  const tagged = { chunks: [["gAMA", [0, 1, 134, 160]]], spare: 9 };
  const golden = painted(400, 300, "804020ff", [[1, 1, 1, 1, "12345600"], [399, 299, 1, 1, "c8641e03"]], tagged);
  await open(folders.compared(home, [["a", golden, painted(400, 300, "804021ff", [[1, 1, 1, 1, "65432100"]])]]));
  await press("2");
  assert.equal(await paintedAt(0, 20, 20), "804020ff");
  assert.deepEqual(await pointAt(0, 20, 20), ["#804020ff", "#804021ff", "1"]);
  assert.deepEqual(await pointAt(0, 1, 1), ["#12345600", "#65432100", "83"]);
  assert.deepEqual(await pointAt(0, 399, 299), ["#c8641e03", "#804021ff", "252"]);
});

test("the pointer reads every colour type and depth, interlaced or not", async (home) => {
  const formats = folders.everyFormat();
  await open(folders.compared(home, formats.map(({ name, png }) => [name, null, png])));
  for (let i = 0; i < formats.length; i++) {
    const name = await text("#name");
    const { colorAt } = formats.find((format) => format.name === name);
    assert.deepEqual(await pointAt(0, 1, 1), ["none", colorAt(1, 1)], name);
    const pixels = Array.from({ length: 99 }, (_, n) => ({ x: n % 11, y: Math.floor(n / 11) }));
    const printed = await page.run((all) => all.map((pixel) => pointerFields(pixel)[2].lastChild.textContent), pixels);
    assert.deepEqual(printed, pixels.map(({ x, y }) => colorAt(x, y)), name);
    await page.mouse("mouseMoved", { x: 0, y: 0 });
    await press("j");
  }
});

// ---- Failures of other kinds ----

test("new, missing, resized and unreadable pictures show what there is", async () => {
  await openMixed("resized");
  assert.match(await text("#figures"), /60 × 40 → 47 × 53/);
  assert.deepEqual(await pointAt(1, 5, 50), ["none", `#${BLUE}`]);
  await openMixed("fresh");
  await press("2", "x");
  assert.equal(await text("figcaption"), "actual");
  assert.equal(await paintedAt(0, 20, 20), GREEN);
  for (const name of ["gone", "broken"]) {
    await press("j", "x");
    assert.equal(await text("#name, figcaption"), `${name}|expected`);
  }
  assert.match(await text("#message"), /not a PNG/i);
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
  assert.equal(await text("figcaption"), "expected|actual|diff");
  assert.deepEqual(await pointAt(0, 20, 20), ["unknown", "unknown"]);
});

// ---- Accepting ----

test("ticks build the command, which can be copied and outlives a reload", async () => {
  await openMixed();
  await press(" ", "j", "x");
  assert.equal(await text("#command"), `golden-update --goldens goldens --from ${scratch}/mixed/results buttons/cancel buttons/save`);
  await page.click("#accept");
  assert.equal(await tickedNames(), "buttons/cancel");
  await page.click("#tick");
  assert.equal(await tickedNames(), "buttons/cancel buttons/save");
  await page.click("#list .heading input");
  assert.equal(await tickedNames(), "buttons/cancel buttons/ok buttons/save");
  await press("g", "/", ..."moved", "Enter", "a");
  assert.equal(await tickedNames(), "moved");
  await page.reload();
  await press("c");
  await page.until(() => $("copy").textContent === "Copied");
  await page.send("Browser.grantPermissions", { permissions: ["clipboardReadWrite"] }, null);
  assert.match(await page.run(() => navigator.clipboard.readText()), /^golden-update .* --from \S+ moved$/);
});

test("odd names stay text, and from a moved folder their command accepts just them", async (home) => {
  folders.oddlyNamed(home);
  const moved = `${home}/down loads/it's #1 100%`;
  fs.mkdirSync(path.dirname(moved));
  fs.renameSync(`${home}/results`, moved);
  await open(`${moved}/index.html`);
  const seen = [];
  for (let i = 0; i < folders.ODD_NAMES.length + folders.BYSTANDERS.length; i++) {
    seen.push(await text("#name"));
    assert.equal(await paintedAt(1, 20, 20), BLUE);
    assert.ok(await page.run(async () => (await makePicture(undefined, $("files").lastChild.href)).width === 60));
    await press(folders.BYSTANDERS.includes(seen.at(-1)) ? "j" : " ");
  }
  const shown = (name) => (typeof name === "string" ? name : "latin-\\xe9\\xff");
  assert.deepEqual(seen.sort(), [...folders.ODD_NAMES.map(shown), ...folders.BYSTANDERS].sort());
  assert.equal(await page.run(() => document.images.length), 0);
  folders.shell(await text("#command"), home, 0);
  folders.shell("pngdiff --out left goldens frames", home, 1);
  assert.deepEqual(fs.readdirSync(`${home}/left`).filter((file) => file.endsWith(".record")), ["a.record", "ab.record"]);
});

test("a dot of a pane is a dot of the screen, whatever the window's width", async () => {
  for (const density of [1, 1.5]) {
    for (const width of [1300, 1301, 1302]) {
      await openMixed(undefined, { width, density });
      await press("1");
      const excess = await page.run(() => stage.panes.flatMap(({ canvas }) => {
        const box = canvas.getBoundingClientRect();
        return [box.width * devicePixelRatio - canvas.width, box.height * devicePixelRatio - canvas.height];
      }));
      assert.equal(excess.length, 6);
      assert.ok(excess.every((dots) => Math.abs(dots) < 0.05), `${width} at ${density}: ${excess}`);
    }
  }
});

test("of 500 failures only those in sight are loaded", async (home) => {
  const file = folders.many(home, 500);
  const loaded = () => page.requests.filter((url) => url.endsWith(".js")).length;
  assert.ok(fs.statSync(file).size < 1e6);
  await open(file);
  assert.equal(await text("#tally"), "500 failures");
  assert.ok(loaded() <= 2);
  await press("5");
  await page.until(() => document.querySelector(".card canvas") && !overview.painting);
  assert.ok(loaded() < 40);
  await press("1", "a", "/", ..."screen-499", "Enter");
  assert.equal(await paintedAt(1, 20, 20), "0011f3ff");
  assert.equal(await text("#ticked"), "500 of 500 ticked");
  await press("/", "Escape", ..."k".repeat(60));
  assert.equal(await paintedAt(1, 20, 20), "0011b7ff");
  assert.ok(await page.run(() => pictureCache.size) < 30);
});

// ---- Running ----

async function runTest({ name, body }, number) {
  page.errors = [];
  try {
    await body(`${scratch}/${number}`);
    assert.deepEqual(page.errors, []);
    assert.deepEqual(page.requests.filter((url) => !/^(file|data):/.test(url)), []);
    console.log(`ok - ${name}`);
  } catch (error) {
    console.log(`${error.stack.replace(/^/gm, "# ")}\nnot ok - ${name}`);
    process.exitCode = 1;
  }
  if (process.env.SHOTS) await page.screenshot(`${process.env.SHOTS}/${name.replace(/\W+/g, "-")}.png`);
}

async function main() {
  const chosen = tests.filter(({ name }) => name.includes(process.env.TEST_ONLY ?? ""));
  try {
    assert.ok(chosen.length > 0, "no test has that word in its name");
    if (process.env.SHOTS) fs.mkdirSync(process.env.SHOTS, { recursive: true });
    await page.start(`${scratch}/profile`);
    for (const [number, one] of chosen.entries()) await runTest(one, number);
    console.log(`1..${chosen.length}`);
  } finally {
    await page.stop();
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

main();

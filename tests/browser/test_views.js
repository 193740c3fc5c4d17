// The pictures: the views, the camera, the changes, and the colours of a pixel.
"use strict";
const assert = require("node:assert/strict");
const folders = require("./folders.js");
const { captions, click, countPainted, open, openMixed, page, paintedAt, placeOf, pointAt, press, reading, settled, test, text, texts, zoom } =
  require("./harness.js");
const { painted } = require("./pictures.js");

const { BLUE, GREEN, RED, WHITE } = folders;

test("side by side shows expected, actual and diff", async () => {
  await openMixed();
  assert.equal(await captions(), "expected|actual|diff");
  assert.deepEqual([await paintedAt(0, 20, 20), await paintedAt(1, 20, 20)], [RED, BLUE]);
  await press("4");
  assert.equal(await captions(), "diff");
  assert.match(await paintedAt(0, 20, 20), /^([89a-f].)..\1ff$/);
  assert.match(await paintedAt(0, 50, 20), /^(..)\1\1ff$/);
});

test("the slider has expected on its left and actual on its right", async () => {
  await openMixed();
  await click('[data-view="slider"]');
  await page.drag(await page.middleOf("#divider"), await placeOf(0, 20, 20));
  assert.deepEqual([await paintedAt(0, 18, 20), await paintedAt(0, 22, 20)], [RED, BLUE]);
  await press(".", ".");
  assert.equal(await paintedAt(0, 22, 20), RED);
});

test("blink alternates by itself, or by a key", async () => {
  await openMixed();
  await press("3");
  for (const part of ["actual", "expected", "actual"]) {
    await page.until((wanted) => document.querySelector(".pane figcaption").textContent === wanted, part);
  }
  const seen = {};
  for (const key of "bb") {
    await press(key);
    seen[await captions()] = await paintedAt(0, 20, 20);
  }
  assert.deepEqual(seen, { expected: RED, actual: BLUE });
});

test("one wrong pixel in 1080p is outlined, and a key jumps to it", async () => {
  await openMixed("desktop");
  await press("f");
  assert.ok(await countPainted(1, "ff3df5ff") >= 2 * 4 * 12);
  await press("o");
  assert.equal(await countPainted(1, "ff3df5ff"), 0);
  await press("n", "n");
  assert.equal(await text("#change"), "2 of 2");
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
  await page.wheel(place, -120);
  await page.until((old) => stage.camera.scale > old, before);
  const after = await placeOf(1, 12, 25);
  assert.ok(Math.hypot(after.x - place.x, after.y - place.y) < 2);
  const grip = { x: Math.round(after.x), y: Math.round(after.y) };
  await page.drag(grip, { x: grip.x + 30, y: grip.y });
  await press("Shift+ArrowDown");
  assert.deepEqual(await placeOf(1, 12, 25), { x: after.x + 30, y: after.y - 60 });
});

test("a dot of a pane is a dot of the screen, whatever the window's width", async () => {
  for (const density of [1, 1.5]) {
    await openMixed(undefined, { density });
    for (const width of [1300, 1301, 1302]) {
      await page.resize({ width, height: 760, density, touch: false });
      await settled();
      await settled();
      const excess = await page.run(() => stage.panes.flatMap(({ canvas }) => {
        const box = canvas.getBoundingClientRect();
        return [box.width * devicePixelRatio - canvas.width, box.height * devicePixelRatio - canvas.height];
      }));
      assert.equal(excess.length, 6);
      assert.ok(excess.every((dots) => Math.abs(dots) < 0.05), `${width} at ${density}: ${excess}`);
    }
  }
});

test("a checkerboard lies behind transparency, in light and in dark", async () => {
  await openMixed("glass");
  assert.ok(await countPainted(0, "d4d4d4ff") > 5000 && await countPainted(0, WHITE) > 5000);
  await press("t");
  assert.equal(await countPainted(0, "d4d4d4ff"), 0);
  // Where the driver can say that the system is dark, a page that was told nothing follows it.
  if (page.preferDark) {
    await openMixed("glass");
    await page.preferDark();
    await page.until(() => document.documentElement.dataset.theme === "dark");
  }
  assert.ok(await countPainted(0, "383838ff") > 5000 && await countPainted(0, "505050ff") > 5000);
  assert.equal(await page.run(() => getComputedStyle(document.body).backgroundColor), "rgb(27, 28, 31)");
});

// ---- Changes ----

test("a click on a change goes to it", async () => {
  await openMixed("desktop");
  const changes = await texts("#changes li");
  assert.equal(changes.length, 2);
  await click(`#changes li:nth-child(${1 + changes.findIndex((change) => change.includes("1700"))}) button`);
  assert.match(await text("#changes [aria-current=true]"), /1700/);
  assert.equal(await paintedAt(1, 1700, 900), GREEN);
});

for (const [lines, across] of [["rows", false], ["columns", true]]) {
  test(`where ${lines} were inserted, the pictures are lined up`, async (home) => {
    const at = (along, aside) => (across ? [along, aside] : [aside, along]);
    await open(folders.compared(home, [["list", folders.striped(across, false), folders.striped(across, true)]]));
    await press("o");
    assert.match(await text("#changes"), new RegExp(`12 ${lines}.*inserted`));
    // The last stripe starts at 100 in the golden, and at 112 in the frame.
    assert.deepEqual(await Promise.all([0, 1].map((pane) => paintedAt(pane, ...at(114, 8)))), [BLUE, BLUE]);
    assert.match(await paintedAt(2, ...at(114, 8)), /^(..)\1\1ff$/);
    assert.equal(await paintedAt(2, ...at(45, 8)), "ff00ffff");
    assert.deepEqual(await pointAt(0, ...at(114, 8)), [`#${BLUE}`, `#${BLUE}`, "0"]);
    assert.equal((await reading())[0], `${at(102, 8).join(", ")} → ${at(114, 8).join(", ")}`);
    assert.deepEqual(await pointAt(0, ...at(45, 8)), ["none", `#${GREEN}`]);
    await press("l");
    assert.deepEqual(await Promise.all([0, 1].map((pane) => paintedAt(pane, ...at(114, 8)))), [WHITE, BLUE]);
    await press("l", "o");
  });
}

// ---- Colours ----

test("the arrow keys read any pixel, and the camera follows", async () => {
  await openMixed("buttons/ok");
  await press("i");
  assert.deepEqual(await reading(), ["10, 10", `#${RED}`, `#${BLUE}`, "97"]);
  await press("ArrowLeft", "Shift+ArrowDown");
  assert.deepEqual(await reading(), ["9, 20", `#${WHITE}`, `#${WHITE}`, "0"]);
  await press(..."++++++", ...Array(6).fill("Shift+ArrowRight"));
  assert.equal((await reading())[0], "59, 20");
  assert.notEqual(await paintedAt(0, 59, 20), "00000000");
  await press("Escape", "ArrowDown");
  assert.equal(await text("#name"), "buttons/save");
});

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
    await press("i");
    await reading();
    const pixels = Array.from({ length: 99 }, (_, n) => ({ x: n % 11, y: Math.floor(n / 11) }));
    const printed = await page.run((all) => all.map((pixel) => pointerFields(pixel)[2].lastChild.textContent), pixels);
    assert.deepEqual(printed, pixels.map(({ x, y }) => colorAt(x, y)), name);
    await press("j");
  }
});

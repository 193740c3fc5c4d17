// Phones and small windows, worked by touch.
"use strict";
const assert = require("node:assert/strict");
const folders = require("./folders.js");
const { back, boxOf, open, openMixed, page, placeOf, press, reading, settled, shoot, tap, test, text, tickedNames, zoom } = require("./harness.js");
const { painted } = require("./pictures.js");

const { BLUE, RED, WHITE } = folders;
const SIZES = [{ width: 390, height: 720 }, { width: 844, height: 340 }, { width: 640, height: 720 }];
const PHONE = { ...SIZES[0], density: 2, touch: true };

// The controls and values that reach past the window, or past what clips them.
const cutOff = () => page.run(() => [...document.querySelectorAll("main button, footer > *, #pixel > *, #accept, .pane")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest("#account"))
  .filter((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return ![[left + 3, top + 3], [right - 3, bottom - 3]].every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
  })
  .map((node) => node.id || node.textContent));

for (const size of SIZES) {
  test(`at ${size.width} by ${size.height} the pictures get most of the room, and a finger can do the review`, async () => {
    await openMixed(undefined, { ...size, density: 2, touch: true });
    assert.ok((await boxOf("#stage")).height >= 0.55 * size.height, `the stage is ${(await boxOf("#stage")).height} high`);
    await page.touch([await placeOf(1, 20, 20)]);
    await tap("#accept");
    assert.deepEqual(await reading(), ["20, 20", `#${RED}`, `#${BLUE}`, "97"]);
    assert.deepEqual(await cutOff(), []);
    await shoot(`small ${size.width}`);
    await tap("#after");
    await tap("#after");
    await tap("#before");
    await tap("#accept");
    assert.equal(await tickedNames(), "buttons/cancel buttons/ok");
    await tap("#open-list");
    await shoot(`small ${size.width} list`);
    await page.run(() => document.querySelector('#list a[href="#desktop"]').scrollIntoView({ block: "center" }));
    await tap('#list a[href="#desktop"]');
    assert.equal(await text("#name, #list .name"), "desktop");
    await tap("#change-after");
    assert.equal(await text("#change"), "1 of 2");
    assert.deepEqual(await cutOff(), []);
  });

  test(`at ${size.width} by ${size.height} a long list of changes moves no button out of reach`, async (home) => {
    const dots = Array.from({ length: 12 }, (_, i) => [20 + 45 * i, 20 + 30 * i, 2 + i, 2 + i, BLUE]);
    const file = folders.compared(home, [["dots", painted(600, 400, WHITE), painted(600, 400, WHITE, dots)]]);
    await open(file, undefined, { ...size, touch: true });
    await tap("#change-before");
    assert.equal(await text("#change"), "12 of 12");
    await page.middleOf("#changes [aria-current=true]");
    assert.deepEqual(await cutOff(), []);
  });
}

test("on a phone, Back closes the list, and Details has the figures", async () => {
  await openMixed(undefined, PHONE);
  await tap("#open-list");
  await back();
  assert.equal(await text("#name, #list .name, #figures"), "buttons/cancel");
  await press("/", ..."save", "Enter");
  assert.equal(await text("#name, #list .name"), "buttons/save");
  await tap("#details");
  assert.match(await text("#figures"), /Worst delta97/);
});

test("a pinch zooms about the fingers, and one finger pans", async () => {
  await openMixed(undefined, PHONE);
  const [before, middle] = [await zoom(), await placeOf(0, 30, 20)];
  const apart = (half) => [-half, half].map((step) => ({ x: Math.round(middle.x) + step, y: Math.round(middle.y) }));
  await page.touch(apart(30), apart(60));
  await settled();
  assert.equal(await zoom(), 2 * before);
  const after = await placeOf(0, 30, 20);
  assert.ok(Math.hypot(after.x - middle.x, after.y - middle.y) < 8, JSON.stringify([middle, after]));
  await page.touch([apart(0)[0]], [apart(40)[0]]);
  await settled();
  assert.ok(Math.abs((await placeOf(0, 30, 20)).x - (after.x - 40)) < 1);
  await page.touch(apart(80), apart(20));
  await settled();
  assert.equal(await zoom(), Math.round(before / 2));
});

test("the map keeps off the changes, and can be dismissed", async () => {
  await openMixed("desktop", SIZES[2]);
  await press("n");
  const [x, y] = /1700/.test(await text("#changes [aria-current=true]")) ? [1700, 900] : [101, 51];
  const [map, change] = [await boxOf("#minimap"), await placeOf(1, x, y)];
  assert.ok(map.width > 0);
  // Drags the change to where the map is.
  const grip = { x: Math.round(change.x), y: Math.round(change.y) };
  await page.drag(grip, { x: Math.round(map.left + 10), y: Math.round(map.top + 10) });
  await settled();
  const [moved, place] = [await boxOf("#minimap"), await placeOf(1, x, y)];
  assert.ok(place.x > map.left && place.y > map.top);
  assert.ok(moved.width > 0 && (moved.right < place.x || moved.bottom < place.y));
  await shoot("map");
  await tap("#map");
  assert.equal((await boxOf("#minimap")).width, 0);
});

// What the page's tests share: the browser, opening a page, and looking at it.
"use strict";
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const folders = require("./folders.js");

const browser = process.argv[2];
const page = new (require(`./${browser}.js`))();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "golden-page-")));
const tests = [];
const test = (name, body) => tests.push({ name, body });

// ---- Opening ----

// Waits for the pictures, and then for a frame.
const settled = () => page.until(async () => {
  await new Promise((resolve) => requestAnimationFrame(resolve));
  return ($("stage").hidden || $("stage").ariaBusy === "false") && !stage.frameAsked;
});

const urlOf = (place) => (place.startsWith("http:") ? place : pathToFileURL(place).href);

// Opens a file or an address in a new tab, at the failure of that name.
async function open(place, name, { width = 1280, height = 760, density = 1, touch = false } = {}) {
  await page.newTab();
  await page.resize({ width, height, density, touch });
  await visit(place, name);
}

// The same in the tab that is open; with no place, a reload.
async function visit(place, name) {
  await page.visit(place && urlOf(place) + (name ? `#${name}` : ""));
  await settled();
}

let mixedPage;
const mixed = () => (mixedPage ??= folders.mixed(`${scratch}/mixed`));
const openMixed = (name, options) => open(mixed(), name, options);

// Serves a folder on this machine. Gives the address of its page, and the paths that are asked for.
async function serve(folder) {
  const asked = [];
  const server = http.createServer((request, response) => {
    const file = path.join(folder, path.normalize(decodeURIComponent(request.url.replace("/job/7/results", ""))));
    asked.push(request.url);
    response.setHeader("Content-Type", { ".html": "text/html", ".js": "text/javascript" }[path.extname(file)] ?? "image/png");
    response.setHeader("Connection", "close");
    fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/job/7/results/index.html`, asked };
}

// ---- Working it ----

const andSettle = (action) => async (...values) => {
  await page[action](...values);
  await settled();
};
const [press, click, tap] = ["press", "click", "tap"].map(andSettle);

// The address follows a run of moves a little later.
const addressSettled = () => page.until(() => !address.waiting);

async function back() {
  await addressSettled();
  await page.run(() => new Promise((resolve) => {
    addEventListener("popstate", () => resolve(), { once: true });
    history.back();
  }));
  await settled();
}

// ---- Looking ----

const texts = (selector) => page.run(
  (wanted) => [...document.querySelectorAll(wanted)].filter((node) => node.checkVisibility()).map((node) => node.textContent),
  selector);
const text = async (selector) => (await texts(selector)).join("|");
const captions = () => text(".pane figcaption > :not(.legend)");
const zoom = () => page.run(() => stage.camera.scale);
const tickedNames = async () => (await text("#command")).replace(/.*--reviewed \S+ ?/, "");

const boxOf = (selector) => page.run((wanted) => document.querySelector(wanted).getBoundingClientRect(), selector);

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
  const { canvas } = stage.panes[index];
  const dots = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  let count = 0;
  for (let at = 0; at < dots.byteLength; at += 4) count += dots.getUint32(at) === wanted;
  return count;
}, pane, parseInt(color, 16));

// The values in the line under the pictures: the place, both colours, and the delta.
async function reading() {
  await page.until(() => !$("pixel").textContent.includes("reading"));
  return page.run(() => [...$("pixel").children].map((field) => field.lastChild.textContent));
}

async function pointAt(pane, x, y) {
  await page.hover(await placeOf(pane, x, y));
  await page.until((at) => stage.pointer?.x === at.x && stage.pointer.y === at.y, { x, y });
  return (await reading()).slice(1);
}

async function shoot(name) {
  if (process.env.SHOTS) await page.screenshot(`${process.env.SHOTS}/${name.replace(/\W+/g, "-")}.${browser}.png`);
}

module.exports = {
  addressSettled, back, boxOf, captions, click, countPainted, mixed, open, openMixed, page, paintedAt, placeOf, pointAt,
  press, reading, scratch, serve, settled, shoot, tap, test, tests, text, texts, tickedNames, visit, zoom,
};

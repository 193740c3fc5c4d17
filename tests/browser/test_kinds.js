// Failures that are not two pictures of one size: new ones, bytes, crashes, variants and the rest.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const folders = require("./folders.js");
const { captions, open, openMixed, page, paintedAt, pointAt, press, shoot, test, text, tickedNames, visit } = require("./harness.js");
const { painted } = require("./pictures.js");

const { BLUE, GREEN, RED, WHITE, card } = folders;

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
  await page.until(() => $("log").textContent);
  assert.match(await text("#log"), /^line 1\n.*line 400\n<b>out of ink<\/b>\n$/s);
  assert.equal(await text("#badges, #refusal, #message, #stage"), "exited|It cannot be accepted: there is no frame.|exited with status 3");
  await shoot("log");
  await press("5");
  assert.equal(await text(".card.trouble .figure, .card.trouble canvas"), "exited");
  assert.equal(await tickedNames(), "packet");
  folders.shell(await text("#command"), home, 0);
  folders.shell("golden-run packet", home, 0);
});

test("of a long log the page has the end, and a suite with no picture is still a suite", async (home) => {
  fs.mkdirSync(home);
  fs.writeFileSync(`${home}/golden.conf`, "# expect: 1\n@kind functional\n@command sh -c 'seq 100000; false'\nchatty\n");
  folders.shell("golden-run --out results", home, 1);
  await open(`${home}/results/index.html`);
  await page.until(() => $("log").textContent);
  const [notice, ...lines] = (await text("#log")).split("\n");
  assert.match(notice, /start is left out/);
  assert.equal(lines.join("\n"), fs.readFileSync(`${home}/results/chatty.log`, "utf8").slice(-65536));
  assert.equal(await text("#tally, #files a"), "1 failure|log");
});

test("without its scripts the page still shows the pictures", async (home) => {
  const file = folders.compared(home, [["#1?", folders.card(RED), folders.card(BLUE)]]);
  fs.rmSync(`${home}/results/index.files`, { recursive: true });
  await open(file);
  assert.equal(await captions(), "expected|actual|diff");
  assert.deepEqual(await pointAt(0, 20, 20), ["unknown", "unknown"]);
});

test("a variant is named, shown beside the shared golden, and accepted as a variant", async (home) => {
  const draw = (color, status) => {
    folders.put(`${home}/frames`, "a", card(color));
    folders.shell("pngdiff --exact --variant mac --out results goldens frames", home, status);
  };
  const acceptAll = async () => {
    await press("a");
    folders.shell(await text("#command"), home, 0);
  };
  folders.put(`${home}/goldens`, "a", card(RED));
  draw(BLUE, 1);
  await open(`${home}/results/index.html`);
  assert.equal(`${await text("#badges > *")}|${await captions()}`, "different|variant mac|expected|actual|diff");
  await acceptAll();
  draw(GREEN, 1);
  await visit();
  assert.equal(await captions(), "shared golden|variant mac|actual|diff");
  assert.deepEqual(await Promise.all([0, 1, 2].map((pane) => paintedAt(pane, 20, 20))), [RED, BLUE, GREEN]);
  await shoot("variant");

  // The shared golden changes, and the frame does not.
  folders.put(`${home}/goldens`, "a", card(RED, 30));
  draw(BLUE, 1);
  await visit();
  assert.match(await text("#badges, #cause"), /^stale variant.*shared golden has changed/);
  await press("2");
  assert.equal(await captions(), "shared golden|actual");
  await acceptAll();
  draw(BLUE, 0);
  assert.deepEqual(fs.readFileSync(`${home}/goldens/a.png`), card(RED, 30));
});

test("the legend has the diff image's own colours", async (home) => {
  // A square's edge is smoothed otherwise, a dot is added, and a corner is masked.
  const scene = (edge, ...more) => painted(60, 40, WHITE, [[10, 10, 20, 20, "000000ff"], [30, 10, 1, 20, edge], ...more]);
  folders.put(home, "a", scene("808080ff"));
  folders.put(home, "b", scene("909090ff", [45, 5, 3, 3, GREEN]));
  folders.shell("pngdiff --ignore-antialiasing --mask 50,30,10,10 --out results a.png b.png", home, 1);
  await open(`${home}/results/index.html`);
  await press("4", "o");
  const legend = await page.run(() => [...document.querySelectorAll(".legend .color")].map(
    (chip) => `${chip.textContent} ${chip.firstChild.style.getPropertyValue("--color")}ff`));
  const painting = await Promise.all([[46, 6], [30, 20], [55, 35]].map((at) => paintedAt(0, ...at)));
  assert.deepEqual(legend, ["differs", "forgiven", "masked"].map((word, i) => `${word} #${painting[i]}`));
});

test("expected failures and flaky rows are counted apart, and never ticked in bulk", async (home) => {
  for (const name of ["g/known", "g/lucky", "g/wrong", "g/fixed", "red"]) folders.put(home, name, card(RED));
  folders.put(home, "blue", card(BLUE));
  fs.writeFileSync(`${home}/draw.sh`, 'if [ "$2" = lucky ] && ! mkdir tried; then cp red.png "$1"; else cp "$3" "$1"; fi; echo "drew $2"\n');
  fs.writeFileSync(`${home}/golden.conf`, "# expect: 4\n@command sh draw.sh {out} {name} {args}\n@golden g/{name}.png\n" +
    "known blue.png @xfail=tracked\nlucky blue.png @retries=1\nwrong blue.png\nfixed red.png @xfail=tracked\n");
  folders.shell("golden-run --out results", home, 1);
  await open(`${home}/results/index.html`, "known");
  assert.equal(await text("#tally"), "2 failures, 1 flaky, 1 expected");
  assert.match(await text("#list .heading"), /Unexpected passes1\|Flaky1\|Expected failures1$/);
  await press("g", "a");
  assert.equal(await tickedNames(), "wrong");
  await shoot("statuses");
  await press("x", "6");
  await page.until(() => $("log").textContent.includes("drew known"));
  assert.equal(await tickedNames(), "wrong known");
  folders.shell(await text("#command"), home, 0);
  assert.deepEqual(["known", "lucky"].map((name) => fs.readFileSync(`${home}/g/${name}.png`).equals(card(BLUE))), [true, false]);
});

test("a comparison of revisions has no ticks and no command", async (home) => {
  folders.put(home, "a", card(RED));
  folders.put(home, "old", card(GREEN));
  folders.shell("git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm a", home, 0);
  folders.put(home, "a", card(BLUE));
  folders.shell("rm old.png; pngdiff --git HEAD --out results", home, 1);
  await open(`${home}/results/index.html`);
  await press("x", "a", " ");
  assert.equal(await text("#tally, .row.missing-actual .figure"), "2 pictures|deleted");
  assert.equal(await text("[type=checkbox], footer, #accept, #refusal:not(:empty)"), "");
  assert.equal(await page.run(() => $("command").textContent), "");
  assert.equal(await paintedAt(1, 20, 20), BLUE);
});

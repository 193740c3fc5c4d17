// Ticks, and the command that they make, which is run as the page gives it.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const folders = require("./folders.js");
const { click, mixed, open, openMixed, page, paintedAt, press, scratch, serve, test, text, tickedNames, visit } = require("./harness.js");

const { BLUE, GREEN, RED, card } = folders;

const chooseShell = (name) => page.run((wanted) => {
  $("shell").value = wanted;
  $("shell").dispatchEvent(new Event("change"));
}, name);

test("ticks build the command, which can be copied and outlives a reload", async () => {
  await openMixed();
  await press(" ", "j", "x");
  assert.match(await text("#command"), new RegExp(
    `^golden-update --from ${scratch}/mixed/results --goldens goldens --reviewed [0-9a-f]{16} buttons/cancel buttons/save$`));
  await click("#accept");
  assert.equal(await tickedNames(), "buttons/cancel");
  await click("#tick");
  assert.equal(await tickedNames(), "buttons/cancel buttons/save");
  await click("#list .heading input");
  assert.equal(await tickedNames(), "buttons/cancel buttons/ok buttons/save");
  await press("g", "/", ..."shift", "Enter", "a");
  assert.equal(await tickedNames(), "moved");
  await visit();
  await press("c");
  await page.until(() => $("copy").textContent === "Copied");
  assert.match(await page.run(() => navigator.clipboard.readText()), /^golden-update .* --reviewed \S+ moved$/);
});

test("each results folder keeps its own ticks", async (home) => {
  await openMixed();
  await press("x");
  await visit(folders.compared(home, [["buttons/cancel", card(RED), card(BLUE)], ["other", card(RED), card(GREEN)]]), "other");
  await press("x");
  assert.equal(await tickedNames(), "other");
  await visit(mixed());
  assert.equal(await tickedNames(), "buttons/cancel");
});

test("a frame that changed under the page is not accepted, and nor is any other", async (home) => {
  await open(folders.compared(home, [["a", card(RED), card(BLUE)], ["b", card(RED), card(BLUE)]]));
  await press("a");
  folders.compared(home, [["b", null, card(GREEN)]]);
  assert.match(folders.shell(await text("#command"), home, "failure"), /review/);
  assert.deepEqual(folders.stillFailing(home), ["a", "b"]);
  await visit();
  assert.equal(await tickedNames(), "a");
  await press("a");
  folders.shell(await text("#command"), home, 0);
  assert.deepEqual(folders.stillFailing(home), []);
});

test("each route has its command, which writes the golden that was compared", async (home) => {
  await open(folders.twoRoutes(home));
  await press("a");
  assert.equal((await text("#command")).split("\n").length, 2);
  folders.shell(await text("#command"), home, 0);
  folders.shell("pngdiff --exact shots/a.png new.png && pngdiff --exact g/a.png red.png && golden-run", home, 0);
});

test("a page on a server asks where its folder was put", async (home) => {
  folders.compared(home, [["a", card(RED), card(BLUE)]]);
  fs.cpSync(`${home}/results`, `${home}/from ci`, { recursive: true });
  folders.compared(home, [["a", null, card(GREEN)]]);
  await open((await serve(`${home}/from ci`)).url);
  await press("x");
  assert.match(await text("#command"), / --from DOWNLOADED-FOLDER /);
  await click("#folder");
  await press(..."results", "Enter");
  folders.shell(await text("#command"), home, "failure");
  await page.run(() => $("folder").select());
  await press(..."~/from ci", "Enter");
  folders.shell(`HOME='${home}'; ${await text("#command")}`, home, 0);
  assert.deepEqual(fs.readFileSync(`${home}/goldens/a.png`), card(BLUE));
});

test("what golden-update would refuse cannot be ticked, and says why", async (home) => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"ab".repeat(32)}\nsize 120\n`;
  const pairs = [["-dash", RED], ["back\\slash", RED], ["sound", RED]].map(([name, color]) => [name, card(color), card(BLUE)]);
  await open(folders.compared(home, [...pairs, ["in-lfs", Buffer.from(pointer), card(BLUE)], ["cut", card(RED).subarray(0, 70), card(BLUE)]], 2), "-dash");
  assert.match(await text("#refusal"), /starts with '-'/);
  await press("x", "a");
  assert.equal(await tickedNames(), "sound cut");
  await click('#list a[href="#in-lfs"]');
  assert.match(await text("#refusal, #message"), /cannot be accepted.*LFS/s);
  folders.shell(await text("#command"), home, 0);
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
  assert.deepEqual(folders.stillFailing(home), folders.BYSTANDERS);
});

// The command itself is run where PowerShell is installed.
test("the command is quoted for PowerShell", async (home) => {
  folders.oddlyNamed(home);
  await open(`${home}/results/index.html`);
  await page.run((names) => {
    setTicks(failures, true);
    setTicks(failures.filter(({ name }) => names.includes(name)), false);
  }, folders.BYSTANDERS);
  await chooseShell("PowerShell");
  const command = await text("#command");
  for (const word of [`'it''s "quoted"'`, "'it\u2019\u2019s'", "'007'", "'a,b'", "'$(echo x) `echo y` ~ ;&'"]) {
    assert.ok(`${command} `.includes(` ${word} `), word);
  }
  if (spawnSync("pwsh", ["-Version"]).error) return console.log("# no pwsh, so its command is not run");
  fs.writeFileSync(`${home}/accept.ps1`, `${command}\nexit $LASTEXITCODE\n`);
  folders.shell("POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off pwsh -NoProfile -File accept.ps1", home, 0);
  assert.deepEqual(folders.stillFailing(home), folders.BYSTANDERS);
});

// Every status that a suite can give, and every route to a golden.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const folders = require("./folders.js");
const { captions, open, page, paintedAt, press, shoot, test, text, texts, tickedNames, visit } = require("./harness.js");

const { BLUE, GREEN, RED, card } = folders;

const EVERY_STATUS = `# expect: 15
@include more/golden.conf as more
@command cp {args} {out}
@golden g/{name}.png
plain      blue.png
light      red.png
dark       red.png  @differs-from=light
unsound    blue.png @verify=false
absent     blue.png @needs=no-such-program
slow       @command="sleep 5" @timeout=0.05
killed     @command="sh -c 'kill -9 $$'"
unknown    @command=./no-such-program
vandal     @command="sh -c 'cp blue.png g/vandal.png; cp blue.png $0' {out}"
script     @kind=functional @command=false
intro      @kind=frames @command="sh -c 'cp blue.png $0/changed.png; cp blue.png $0/new.png; cp red.png $0/two.png; echo >$0/two.bin' {out}"
empty      @kind=frames @command=true
widgets    @kind=checks @goldens=w @command="checks button blue.png twice blue.png twice red.png"
@setup false
unready    blue.png
@setup none
@service false
@ready false
unserved   blue.png
`;

function everyStatus(home) {
  const goldens = ["plain", "light", "dark", "unsound", "absent", "slow", "killed", "unknown", "vandal", "unready", "unserved",
    "intro/changed", "intro/gone"].map((name) => `g/${name}`);
  for (const name of [...goldens, "w/button", "w/twice", "w/unnamed", "more/g/plain", "red"]) folders.put(home, name, card(RED));
  folders.put(home, "blue", card(BLUE));
  fs.writeFileSync(`${home}/golden.conf`, EVERY_STATUS);
  fs.writeFileSync(`${home}/more/golden.conf`, "# expect: 1\n@command cp ../blue.png {out}\n@golden g/{name}.png\nplain\n");
  folders.shell("golden-run --no-skips --out results", home, "failure");
  return `${home}/results/index.html`;
}

test("each status of a suite says what it means, and can be ticked only if golden-update takes it", async (home) => {
  await open(everyStatus(home));
  const seen = {};
  for (const name of await texts("#list .name")) {
    assert.equal(await text("#name"), name);
    seen[name] = await text("#badges");
    assert.doesNotMatch(await text("#cause"), /Nothing could be compared/, name);
    const refused = await page.run(() => $("tick").disabled);
    assert.equal((await text("#refusal")) !== "", refused, name);
    folders.shell(`golden-update -n --from results ${name}`, home, refused ? "failure" : 0);
    await shoot(`status ${name}`);
    await press(" ");
  }
  assert.deepEqual(seen, {
    "plain": "different", "more/plain": "different", "intro/changed": "different", "widgets/button": "different",
    "intro/new": "missing golden", "intro/gone": "missing actual", "widgets/unnamed": "missing actual", "empty": "missing actual",
    "intro/two": "duplicate name", "widgets/twice": "duplicate name", "dark": "relation failed", "unsound": "verify failed",
    "absent": "unwanted skip", "slow": "timeout", "killed": "signalled", "unknown": "not started", "vandal": "touched golden",
    "script": "exited", "unready": "setup failed", "unserved": "service failed",
  });
  assert.deepEqual((await tickedNames()).split(" ").sort(), ["intro/changed", "intro/new", "more/plain", "plain", "widgets/button"]);
  folders.shell(await text("#command"), home, 0);
  for (const golden of ["g/plain", "more/g/plain", "g/intro/changed", "g/intro/new", "w/button"]) {
    folders.shell(`pngdiff --exact ${golden}.png blue.png`, home, 0);
  }
});

// Each fails `a`, which is blue and has the red golden of that path. The manifest has another row `a`.
const ROUTES = {
  "two files": ["shots/a", "pngdiff shots/a.png new/a.png --out o"],
  "two folders": ["shots/a", "pngdiff shots new --out o"],
  "an absolute folder": ["../far away/a", "pngdiff \"$PWD/../far away\" new --out o"],
  "a check": ["../far away/a", "GOLDEN_DIR=\"$PWD/../far away\" GOLDEN_OUT=o checks a new/a.png; golden-update -n --from o; false"],
  "another manifest": ["sub/a", "golden-run --manifest sub/other.conf --out o"],
  "a pattern": ["sub/mac/a", "golden-run --manifest sub/other.conf --golden 'mac/{name}.png' --out o"],
};

for (const [route, [golden, command]] of Object.entries(ROUTES)) {
  test(`for ${route}, the page's command is the terminal's, and writes the golden that was compared`, async (top) => {
    const home = `${top}/project`;
    for (const [name, color] of [["g/a", GREEN], ["new/a", BLUE], [golden, RED]]) folders.put(home, name, card(color));
    fs.mkdirSync(`${home}/sub`, { recursive: true });
    fs.writeFileSync(`${home}/golden.conf`, "# expect: 1\n@command false\n@golden g/{name}.png\na\n");
    fs.writeFileSync(`${home}/sub/other.conf`, "# expect: 1\n@command cp ../new/a.png {out}\na\n");
    const printed = folders.shell(command, home, 1).match(/golden-update --from (?!.*--dry-run).*/)[0];
    await open(`${home}/o/index.html`);
    await press("x");
    const flags = (words) => words.replace(/ --reviewed \S+/, "").match(/ --[a-z-]+/g);
    assert.deepEqual(flags(await text("#command")), flags(printed));
    folders.shell(await text("#command"), home, 0);
    folders.shell(`pngdiff --exact '${golden}.png' new/a.png`, home, 0);
    assert.deepEqual(fs.readFileSync(`${home}/g/a.png`), card(GREEN));
  });
}

test("a results folder of the first release opens whole, and its command accepts", async (home) => {
  folders.shell(`mkdir '${home}' && cp -R "$ROOT/tests/frozen/results-1/." '${home}' && chmod -R u+w '${home}'`, "/", 0);
  folders.shell("golden-update --from results --dry-run", home, 1);
  await open(`${home}/results/index.html`);
  const seen = {};
  for (const name of await texts("#list .name")) {
    seen[name] = await captions();
    await shoot(`released ${name}`);
    await press(" ");
  }
  const all = "expected|actual|diff";
  assert.deepEqual(seen, {
    "masked": all, "menu/checked": all, "recolored": all, "strict": all, "resized": all, "crashed": all,
    "fresh": "actual", "packet": "", "script": "",
  });
  assert.match(folders.shell(await text("#command"), home, 0), /7 updated, 0 unchanged, 0 refused/);
});

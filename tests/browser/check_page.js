// Runs the review page's tests in real browsers, each in a process of its own.
// $BROWSERS names them; $TEST_ONLY selects tests by a word of their name; $SHOTS is a folder for a
// screenshot of each.
"use strict";
const assert = require("node:assert/strict");
const { fork } = require("node:child_process");
const fs = require("node:fs");

async function runTest(harness, browser, { name, body }, number) {
  const { page, scratch, shoot } = harness;
  Object.assign(page, { errors: [], requests: [] });
  try {
    await body(`${scratch}/${number}`);
    assert.deepEqual(page.errors, []);
    assert.deepEqual(page.requests.filter((url) => !/^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(url)), []);
    console.log(`ok - ${browser}: ${name}`);
  } catch (error) {
    console.log(`${error.stack.replace(/^/gm, "# ")}\nnot ok - ${browser}: ${name}`);
    process.exitCode = 1;
  }
  await shoot(name);
}

async function runAll(browser) {
  const harness = require("./harness.js");
  const { page, scratch, tests } = harness;
  for (const file of fs.readdirSync(__dirname).filter((name) => name.startsWith("test_")).sort()) require(`./${file}`);
  const chosen = tests.filter(({ name }) => name.includes(process.env.TEST_ONLY ?? ""));
  try {
    assert.ok(chosen.length > 0, "no test has that word in its name");
    if (process.env.SHOTS) fs.mkdirSync(process.env.SHOTS, { recursive: true });
    await page.start(`${scratch}/profile`);
    for (const [number, one] of chosen.entries()) await runTest(harness, browser, one, number);
    console.log(`# ${browser}: ${chosen.length} tests in ${Math.round(process.uptime())} s`);
  } finally {
    await page.stop();
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

if (process.argv[2]) {
  runAll(process.argv[2]);
} else {
  for (const browser of (process.env.BROWSERS || "chromium firefox").split(" ")) {
    fork(__filename, [browser]).on("exit", (status) => status !== 0 && (process.exitCode = 1));
  }
}

// Drives headless Chromium through its DevTools protocol, over a pipe: no port, and no package.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const PATIENCE_MILLISECONDS = 120000;
const FLAGS = [
  "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
  "--disable-dev-shm-usage", "--force-color-profile=srgb",
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

class Chromium {
  nextId = 1;
  calls = new Map();
  requests = []; // every URL that the page asked for since it was opened
  errors = []; // uncaught, in the page

  async start(profile) {
    const program = process.env.CHROMIUM || "chromium";
    this.child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`, "about:blank"], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    await once(this.child, "spawn").catch(() => {
      throw new Error(`cannot start ${program}: install Chromium, or name it in $CHROMIUM`);
    });
    this.exited = once(this.child, "exit");
    let pending = "";
    this.child.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (pending + text).split("\0");
      pending = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  async stop() {
    if (!this.exited) return;
    await this.send("Browser.close", {}, null).catch(() => this.child.kill());
    await this.exited;
  }

  receive({ id, result, error, method, params }) {
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Runtime.exceptionThrown") this.errors.push(describe(params.exceptionDetails));
    this.calls.get(id)?.(result, error);
  }

  send(method, params = {}, sessionId = this.session) {
    const id = this.nextId++;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: sessionId ?? undefined })}\0`);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no answer to ${method}`)), PATIENCE_MILLISECONDS);
      this.calls.set(id, (result, error) => {
        clearTimeout(timer);
        this.calls.delete(id);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result);
      });
    });
  }

  // Opens a file in a new tab, in place of the last.
  async open(file, { width = 1280, height = 760, density = 1, scheme = "light", hash = "" } = {}) {
    const old = this.target;
    ({ targetId: this.target } = await this.send("Target.createTarget", { url: "about:blank" }, null));
    if (old) await this.send("Target.closeTarget", { targetId: old }, null);
    ({ sessionId: this.session } = await this.send("Target.attachToTarget", { targetId: this.target, flatten: true }, null));
    await this.send("Runtime.enable");
    await this.send("Network.enable");
    await this.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: density, mobile: false });
    await this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
    this.requests = [];
    await this.send("Page.navigate", { url: pathToFileURL(file).href + hash });
    await this.until(() => location.protocol === "file:" && document.readyState === "complete");
  }

  async reload() {
    await this.run(() => (window.beforeReload = true));
    await this.send("Page.reload");
    await this.until(() => !window.beforeReload && document.readyState === "complete");
  }

  // Calls a function in the page, and gives what it returns.
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const answer = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (answer.exceptionDetails) throw new Error(describe(answer.exceptionDetails));
    return answer.result.value;
  }

  async until(condition, ...values) {
    let trouble = "";
    for (const end = Date.now() + PATIENCE_MILLISECONDS; Date.now() < end && this.errors.length === 0; ) {
      // While a page loads, there may be nothing to ask.
      if (await this.run(condition, ...values).catch((error) => void (trouble = error.message))) return;
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`never true: ${condition} ${trouble} ${this.errors}`);
  }

  // Each key is a character, or a name such as "ArrowDown" or "Shift+ArrowLeft".
  async press(...keys) {
    for (const chord of keys) {
      const key = chord.replace(/^Shift\+/, "");
      const event = { key, modifiers: key === chord ? 0 : 8 };
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text: key.length === 1 ? key : "" });
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    }
  }

  mouse(type, { x, y }, more = {}) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, ...more });
  }

  async drag(from, to) {
    const held = { button: "left", buttons: 1, clickCount: 1 };
    await this.mouse("mouseMoved", from);
    await this.mouse("mousePressed", from, held);
    if (to !== from) await this.mouse("mouseMoved", to, held);
    await this.mouse("mouseReleased", to, { ...held, buttons: 0 });
  }

  middleOf(selector) {
    return this.run((wanted) => {
      const box = document.querySelector(wanted).getBoundingClientRect();
      return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    }, selector);
  }

  async click(selector) {
    const middle = await this.middleOf(selector);
    await this.drag(middle, middle);
  }

  async screenshot(file) {
    const { data } = await this.send("Page.captureScreenshot");
    fs.writeFileSync(file, Buffer.from(data, "base64"));
  }
}

const describe = (details) => details.exception?.description ?? details.text;

module.exports = { Chromium };

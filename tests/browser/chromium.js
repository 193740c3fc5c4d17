// Drives headless Chromium through its DevTools protocol, over a pipe: no port, and no package.
"use strict";
const { Browser } = require("./browser.js");

const FLAGS = [
  "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-dev-shm-usage", "--force-color-profile=srgb",
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

// The keys whose own work, such as moving the focus, needs their code or their text.
const KEY_DETAILS = {
  "Tab": { windowsVirtualKeyCode: 9 },
  "Enter": { windowsVirtualKeyCode: 13, text: "\r" },
  " ": { windowsVirtualKeyCode: 32 },
};

const describe = (details) => details.exception?.description ?? details.text;

class Chromium extends Browser {
  async start(profile) {
    await this.launch("chromium", "CHROMIUM", [...FLAGS, `--user-data-dir=${profile}`, "about:blank"], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    let pending = "";
    this.child.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (pending + text).split("\0");
      pending = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
    await this.send("Browser.grantPermissions", { permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"] }, null);
  }

  quit() {
    return this.send("Browser.close", {}, null);
  }

  write(text) {
    this.child.stdio[3].write(`${text}\0`);
  }

  receive({ id, result, error, method, params }) {
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Runtime.exceptionThrown") this.errors.push(describe(params.exceptionDetails));
    this.calls.get(id)?.(result, error?.message);
  }

  send(method, params = {}, sessionId = this.session) {
    return this.call({ method, params, sessionId: sessionId ?? undefined });
  }

  // An empty tab, in place of the last.
  async newTab() {
    const old = this.target;
    ({ targetId: this.target } = await this.send("Target.createTarget", { url: "about:blank" }, null));
    if (old) await this.send("Target.closeTarget", { targetId: old }, null);
    ({ sessionId: this.session } = await this.send("Target.attachToTarget", { targetId: this.target, flatten: true }, null));
    await this.send("Runtime.enable");
    await this.send("Network.enable");
    await this.send("Emulation.setFocusEmulationEnabled", { enabled: true });
  }

  async resize({ width, height, density, touch }) {
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: density, mobile: touch });
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: touch, maxTouchPoints: 2 });
  }

  preferDark() {
    return this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] });
  }

  navigate(url) {
    return url ? this.send("Page.navigate", { url }) : this.send("Page.reload");
  }

  async evaluate(expression) {
    const answer = await this.send("Runtime.evaluate", { expression, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(describe(answer.exceptionDetails));
    return answer.result.value;
  }

  // Each key is a character, or a name such as "ArrowDown" or "Shift+ArrowLeft".
  async press(...keys) {
    for (const chord of keys) {
      const key = chord.replace(/^Shift\+/, "");
      const event = { key, modifiers: key === chord ? 0 : 8, text: key.length === 1 ? key : "", ...KEY_DETAILS[key] };
      await Promise.all(["keyDown", "keyUp"].map((type) => this.send("Input.dispatchKeyEvent", { ...event, type })));
    }
  }

  mouse(type, { x, y }, more = {}) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, ...more });
  }

  hover(place) {
    return this.mouse("mouseMoved", place);
  }

  wheel(place, deltaY) {
    return this.mouse("mouseWheel", place, { deltaX: 0, deltaY });
  }

  // With no end, a click.
  async drag(from, to) {
    const held = { button: "left", buttons: 1, clickCount: 1 };
    await this.hover(from);
    await this.mouse("mousePressed", from, held);
    if (to) await this.mouse("mouseMoved", to, held);
    await this.mouse("mouseReleased", to ?? from, { ...held, buttons: 0 });
  }

  // Puts a finger at each of `from`, moves them to `to`, if given, and lifts them.
  async touch(from, to) {
    const send = (type, places) => this.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((place, id) => ({ ...place, id })) });
    await send("touchStart", from);
    if (to) await send("touchMove", to);
    await send("touchEnd", []);
  }

  capture() {
    return this.send("Page.captureScreenshot");
  }
}

module.exports = Chromium;

// Drives headless Firefox through WebDriver BiDi, over a WebSocket to a port that Firefox chooses on
// this machine. Its methods are those of chromium.js.
"use strict";
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { Browser } = require("./browser.js");

// Firefox turns most of its background work off when it is driven, and these turn off the rest.
const PREFERENCES = {
  "network.manage-offline-status": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.newtab.preload": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.events.testing.asyncClipboard": true,
  "layout.css.prefers-color-scheme.content-override": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

// The codes that WebDriver gives to keys with a name.
const KEY_CODES = {
  Tab: "\ue004", Enter: "\ue006", Shift: "\ue008", Escape: "\ue00c",
  ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015",
};

// One text frame of RFC 6455. A client must mask it, and Firefox refuses a mask of zeros.
function frameOf(text) {
  const body = Buffer.from(text).map((byte) => byte ^ 1);
  const length = body.length < 126 ? [body.length] : [126, body.length >> 8, body.length & 255];
  return Buffer.concat([Buffer.of(0x81, 0x80 | length[0], ...length.slice(1), 1, 1, 1, 1), body]);
}

// Gives the first frame's kind, body and end, or null if it has not all come.
function firstFrame(bytes) {
  const start = { 126: 4, 127: 10 }[bytes[1]] ?? 2;
  if (bytes.length < start) return null;
  const end = start + (start === 2 ? bytes[1] : start === 4 ? bytes.readUInt16BE(2) : bytes.readUInt32BE(6));
  return bytes.length < end ? null : { isText: (bytes[0] & 15) === 1, body: bytes.subarray(start, end), end };
}

const moveTo = ({ x, y }) => ({ type: "pointerMove", x, y, duration: 0 });
const stroke = (from, to) => [moveTo(from), { type: "pointerDown", button: 0 }, ...(to ? [moveTo(to)] : []), { type: "pointerUp", button: 0 }];

class Firefox extends Browser {
  async start(profile) {
    fs.mkdirSync(profile);
    const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    fs.writeFileSync(`${profile}/user.js`, lines.join(""));
    const flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"];
    await this.launch("firefox-esr", "FIREFOX", [...flags, "about:blank"], {
      stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, HOME: profile, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    });
    await this.connect(await this.port());
    await this.send("session.new", { capabilities: {} });
    await this.send("session.subscribe", { events: ["log.entryAdded", "network.beforeRequestSent"] });
  }

  port() {
    return new Promise((resolve, reject) => {
      let said = "";
      this.child.stderr.on("data", (text) => {
        const found = (said += text).match(/BiDi listening on ws:\/\/127\.0\.0\.1:(\d+)\s/);
        if (found) resolve(found[1]);
      });
      this.exited.then(() => reject(new Error(`Firefox ended: ${said}`)));
    });
  }

  async connect(port) {
    const headers = {
      "Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
    };
    [, this.socket] = await once(http.get({ host: "127.0.0.1", port, path: "/session", headers }), "upgrade");
    let pending = Buffer.alloc(0);
    this.socket.setNoDelay().on("error", () => {}).on("data", (bytes) => {
      pending = Buffer.concat([pending, bytes]);
      for (let frame; (frame = firstFrame(pending)); pending = pending.subarray(frame.end)) {
        if (frame.isText) this.receive(JSON.parse(frame.body));
      }
    });
  }

  quit() {
    return this.send("browser.close", {});
  }

  write(text) {
    this.socket.write(frameOf(text));
  }

  receive({ id, result, error, message, method, params }) {
    if (method === "network.beforeRequestSent" && params.context === this.context) this.requests.push(params.request.url);
    if (method === "log.entryAdded" && params.type === "javascript" && params.level === "error") this.errors.push(params.text);
    this.calls.get(id)?.(result, error && message);
  }

  send(method, params) {
    return this.call({ method, params });
  }

  inTab(method, params = {}) {
    return this.send(method, { context: this.context, ...params });
  }

  async newTab() {
    const old = this.context;
    ({ context: this.context } = await this.send("browsingContext.create", { type: "tab" }));
    if (old) await this.send("browsingContext.close", { context: old });
  }

  resize({ width, height, density }) {
    return this.inTab("browsingContext.setViewport", { viewport: { width, height }, devicePixelRatio: density });
  }

  navigate(url) {
    return this.inTab(url ? "browsingContext.navigate" : "browsingContext.reload", { url, wait: "complete" });
  }

  async evaluate(expression) {
    const answer = await this.send("script.evaluate", { expression, target: { context: this.context }, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
    return answer.result.value;
  }

  perform(...actions) {
    return this.inTab("input.performActions", { actions });
  }

  press(...keys) {
    const actions = keys.flatMap((chord) => {
      const values = (chord.startsWith("Shift+") ? ["Shift", chord.slice(6)] : [chord]).map((key) => KEY_CODES[key] ?? key);
      return [...values.map((value) => ({ type: "keyDown", value })), ...values.reverse().map((value) => ({ type: "keyUp", value }))];
    });
    return this.perform({ type: "key", id: "keys", actions });
  }

  hover(place) {
    return this.perform({ type: "pointer", id: "mouse", actions: [moveTo(place)] });
  }

  wheel({ x, y }, deltaY) {
    return this.perform({ type: "wheel", id: "wheel", actions: [{ type: "scroll", x: Math.round(x), y: Math.round(y), deltaX: 0, deltaY }] });
  }

  drag(from, to) {
    return this.perform({ type: "pointer", id: "mouse", actions: stroke(from, to) });
  }

  touch(from, to) {
    return this.perform(...from.map((place, i) =>
      ({ type: "pointer", id: `finger-${i}`, parameters: { pointerType: "touch" }, actions: stroke(place, to?.[i]) })));
  }

  capture() {
    return this.inTab("browsingContext.captureScreenshot");
  }
}

module.exports = Firefox;

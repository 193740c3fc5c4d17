// What the tests ask of a browser, on top of the few calls that chromium.js and firefox.js provide.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");

const PATIENCE_MILLISECONDS = 60000;

class Browser {
  nextId = 1;
  calls = new Map();
  requests = []; // every URL that the page asked for
  errors = []; // uncaught, in the page

  // `variable` may name another program than the usual one.
  async launch(usual, variable, words, options) {
    const program = process.env[variable] || usual;
    this.child = spawn(program, words, options);
    await once(this.child, "spawn").catch(() => {
      throw new Error(`cannot start ${program}: install it, or name it in $${variable}`);
    });
    this.exited = once(this.child, "exit");
  }

  async stop() {
    if (!this.exited) return;
    await Promise.race([this.exited, this.quit().catch(() => this.child.kill())]);
    await this.exited;
  }

  // Both protocols number their calls, and answer with a result or an error.
  call(message) {
    const id = this.nextId++;
    this.write(JSON.stringify({ id, ...message }));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no answer to ${message.method}`)), PATIENCE_MILLISECONDS).unref();
      this.calls.set(id, (result, trouble) => {
        clearTimeout(timer);
        this.calls.delete(id);
        if (trouble) reject(new Error(`${message.method}: ${trouble}`));
        else resolve(result);
      });
    });
  }

  // Calls a function in the page, and gives what it returns.
  async run(action, ...values) {
    const text = await this.evaluate(`(async () => JSON.stringify([await (${action})(...${JSON.stringify(values)})]))()`);
    return JSON.parse(text)[0];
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

  // Loads an address in the same tab, or with none, the same page again.
  async visit(url) {
    await this.run(() => (window.left = true));
    await this.navigate(url);
    await this.until(() => !window.left && document.readyState === "complete");
  }

  middleOf(selector) {
    return this.run((wanted) => {
      const node = document.querySelector(wanted);
      const box = node.getBoundingClientRect();
      const middle = { x: Math.round(box.left + box.width / 2), y: Math.round(box.top + box.height / 2) };
      if (!node.contains(document.elementFromPoint(middle.x, middle.y))) throw new Error(`${wanted} is out of reach`);
      return middle;
    }, selector);
  }

  async click(selector) {
    await this.drag(await this.middleOf(selector));
  }

  async tap(selector) {
    await this.touch([await this.middleOf(selector)]);
  }

  async screenshot(file) {
    fs.writeFileSync(file, Buffer.from((await this.capture()).data, "base64"));
  }
}

module.exports = { Browser };

// The keyboard.

const PAN_STEP = 60;
const CURSOR_LEAP = 10;
const ARROWS = { "←": [-1, 0], "→": [1, 0], "↑": [0, -1], "↓": [0, 1] };

const showKeys = () => $("keys").showModal();
const stepAcross = (step) => (app.view === "overview" ? stepFailure(step) : stageStepChange(step));
const viewKey = (key, meaning, view) => [[key], meaning, () => showView(view)];

function leave() {
  if (stage.cursor) toggleCursor();
  else go({ drawer: false });
}

// The keys, what they do, and the action. An action gets the key, for those that share one.
const KEYS = [
  [["j", "↓"], "Next failure", () => stepFailure(1)],
  [["k", "↑"], "Previous failure", () => stepFailure(-1)],
  [["J"], "Next group", () => stepGroup(1)],
  [["K"], "Previous group", () => stepGroup(-1)],
  [["space"], "Tick, and go on", acceptAndGoOn, "ticks"],
  [["x"], "Tick or untick", () => toggleTicks(currentAlone()), "ticks"],
  [["g"], "Tick or untick the group", toggleGroup, "ticks"],
  [["a"], "Tick or untick all listed", () => toggleTicks(inBulk(failures)), "ticks"],
  [["c"], "Copy the command", copyCommand, "ticks"],
  [["/"], "Filter", startFilter],
  viewKey("1", "Side by side", "side"),
  viewKey("2", "Slider", "slider"),
  viewKey("3", "Blink", "blink"),
  viewKey("4", "Diff", "diff"),
  viewKey("5", "Overview", "overview"),
  viewKey("6", "The command's log", "log"),
  [["Enter"], "Open the overview's card", () => app.view === "overview" && openCard(app.current)],
  [["b"], "Blink once", flipByHand],
  [["n", "→"], "Next change", () => stepAcross(1)],
  [["p", "←"], "Previous change", () => stepAcross(-1)],
  [["l"], "Line the pictures up", stageToggleLineUp],
  [["o"], "Outlines", stageToggleOutlines],
  [["i"], "Read pixels, with the arrows", toggleCursor],
  [["Escape"], "Stop reading pixels", leave],
  [["z"], "Zoom to all that changed", () => stageFrame("change")],
  [["f"], "Fit the whole picture", () => stageFrame("fit")],
  [["+", "=", "-"], "Zoom in or out", (key) => stageZoomStep(key === "-" ? -1 : 1)],
  [["0"], "Actual size", () => stageZoomTo(1)],
  [["⇧←", "⇧→", "⇧↑", "⇧↓"], "Pan", (key) => stagePan(...ARROWS[key[1]].map((way) => way * PAN_STEP))],
  [[",", "."], "Move the slider", (key) => stageSplit(stage.split + (key === "," ? -0.05 : 0.05))],
  [["m"], "Map", toggleMinimap],
  [["t"], "Light or dark", toggleTheme],
  [["?"], "These keys", showKeys],
].filter(([, , , need]) => !(need === "ticks" && readOnly));

function keyName(event) {
  const arrow = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }[event.key];
  if (arrow) return event.shiftKey ? `⇧${arrow}` : arrow;
  return event.key === " " ? "space" : event.key;
}

// Whether the control that has the focus is worked with this key.
function controlWants(control, key) {
  if (control.matches("select, #folder")) return true;
  if (control === $("filter")) return key !== "↑" && key !== "↓";
  if (control === $("log")) return key in ARROWS;
  return key === "space" ? control.matches("button, input") : key === "Enter" && control.matches("button, a");
}

function actionOf(key) {
  const way = stage.cursor && ARROWS[key.replace("⇧", "")];
  if (way) return () => moveCursor(...way.map((step) => (key.startsWith("⇧") ? CURSOR_LEAP * step : step)));
  return KEYS.find(([names]) => names.includes(key))?.[2];
}

function onKey(event) {
  const { target } = event;
  const key = keyName(event);
  // Windows reports AltGr, which some layouts need for a plain character, as Ctrl and Alt.
  const modified = event.metaKey || event.ctrlKey !== event.altKey;
  if (modified || event.isComposing || $("keys").open) return;
  if (target.matches("#filter, #folder") && (key === "Enter" || key === "Escape")) {
    target.blur();
    if (target === $("filter")) go({ drawer: false, filter: key === "Escape" ? "" : app.filter }, "filter");
    return;
  }
  const action = !controlWants(target, key) && actionOf(key);
  if (!action) return;
  event.preventDefault();
  // The keys now act on the failure on screen. A box that kept the focus would take the next space.
  if (target !== $("filter")) target.blur();
  // A held space bar would tick pictures that nobody saw.
  if (!(event.repeat && key === "space")) action(key);
}

// A click gives no control the focus, so that the space bar goes on ticking.
function keepFocusOffControls(event) {
  if (!event.target.closest("button, #accept, [type=checkbox], .name")) return;
  event.preventDefault();
  document.activeElement.blur();
}

function bindKeys() {
  for (const [names, meaning] of KEYS) {
    const keys = names.map((name) => element("kbd", {}, name));
    $("key-list").append(element("dt", {}, ...keys), element("dd", {}, meaning));
  }
  document.onkeydown = onKey;
  document.onmousedown = keepFocusOffControls;
}

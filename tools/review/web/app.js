// What is chosen and ticked, the keys and buttons that change it, and the start.

const app = { current: null, view: "side" };

function choose(failure, view = app.view) {
  Object.assign(app, { current: failure, view });
  if (view === "overview") buildOverview();
  const alone = view === "overview" ? null : failure;
  const pictures = Boolean(alone?.hasPictures);
  const texts = Boolean(alone?.bytes && alone.key);
  $("nothing").hidden = failure !== null;
  $("overview").hidden = !failure || view !== "overview";
  $("summary").hidden = !alone;
  $("stage").hidden = !pictures;
  $("texts").hidden = !texts;
  $("message").hidden = !alone?.message;
  $("message").classList.toggle("alone", !pictures && !texts);
  for (const control of document.querySelectorAll(".for-pictures")) control.hidden = !pictures;
  for (const button of $("views").children) button.ariaPressed = button.dataset.view === view;
  if (alone) showSummary(alone);
  if (texts) showTexts(alone);
  stageShow(pictures ? alone : null, view).then(() => readAhead(alone));
  markCurrent(failure);
  showTicks();
  if (failure) noteInAddress(failure);
}

function neighbour(step) {
  const listed = listedOf(failures);
  return listed[listed.indexOf(app.current) + step];
}

function readAhead(failure) {
  const next = failure === app.current && neighbour(1);
  if (next?.hasPictures) loadPictures(next);
}

// Browsers limit how often the address may change, and a held key would pass the limit.
let addressTimer;
function noteInAddress(failure) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${failure.path}`), 300);
}

const failureInAddress = () => failures.find((failure) => `#${failure.path}` === location.hash);

function stepFailure(step) {
  const next = neighbour(step);
  if (next) choose(next);
}

function stepGroup(step) {
  const listed = groups.filter((group) => listedOf(group.members).length > 0);
  const next = listed[listed.indexOf(app.current?.group) + step];
  if (next) choose(listedOf(next.members)[0]);
}

function onFilter() {
  applyFilter($("filter").value);
  showListed();
  choose(app.current?.listed ? app.current : (listedOf(failures)[0] ?? null));
}

// ---- Ticks ----

// A tick outlives a reload, but not a run that changed the pictures.
const tickKey = (failure) => `${failure.key} ${failure.path}`;

function setTicks(members, ticked) {
  for (const failure of tickable(members)) failure.ticked = ticked;
  remember("sessionStorage", "ticks", failures.filter((failure) => failure.ticked && failure.key).map(tickKey));
  showTicks();
  showCommand();
}

function toggleTicks(members) {
  setTicks(members, tickable(members).some((failure) => !failure.ticked));
}

function restoreTicks() {
  const keys = new Set(recall("sessionStorage", "ticks"));
  for (const failure of tickable(failures)) failure.ticked = keys.has(tickKey(failure));
}

const currentAlone = () => (app.current ? [app.current] : []);

function acceptAndGoOn() {
  setTicks(currentAlone(), true);
  stepFailure(1);
}

// ---- Light and dark ----

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  stagePaint();
  watchCards();
}

function followSystemTheme() {
  setTheme(recall("sessionStorage", "theme") ?? (darkSystem.matches ? "dark" : "light"));
}

function toggleTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("sessionStorage", "theme", theme);
  setTheme(theme);
}

// ---- Keys ----

function flipByHand() {
  if (app.view !== "blink") choose(app.current, "blink");
  stageBlink(false);
  stageFlip();
}

const showView = (view) => () => choose(app.current, view);
const showKeys = () => $("keys").showModal();
const PAN_STEP = 60;

// The keys, what they do, and the action. An action gets the key, for those that share one.
const KEYS = [
  [["j", "↓"], "Next failure", () => stepFailure(1)],
  [["k", "↑"], "Previous failure", () => stepFailure(-1)],
  [["J"], "Next group", () => stepGroup(1)],
  [["K"], "Previous group", () => stepGroup(-1)],
  [["space"], "Tick, and go on", acceptAndGoOn],
  [["x"], "Tick or untick", () => toggleTicks(currentAlone())],
  [["g"], "Tick or untick the group", () => toggleTicks(app.current?.group.members ?? [])],
  [["a"], "Tick or untick all listed", () => toggleTicks(failures)],
  [["c"], "Copy the command", copyCommand],
  [["/"], "Filter", () => $("filter").select()],
  [["1"], "Side by side", showView("side")],
  [["2"], "Slider", showView("slider")],
  [["3"], "Blink", showView("blink")],
  [["4"], "Diff", showView("diff")],
  [["5"], "Overview", showView("overview")],
  [["b"], "Blink once", flipByHand],
  [[",", "."], "Move the slider", (key) => stageSplit(stage.split + (key === "," ? -0.05 : 0.05))],
  [["o"], "Outlines", stageToggleOutlines],
  [["n", "→"], "Next region", () => stageStepRegion(1)],
  [["p", "←"], "Previous region", () => stageStepRegion(-1)],
  [["z"], "Zoom to the change", () => stageFrame("change")],
  [["f"], "Fit the whole picture", () => stageFrame("fit")],
  [["+", "=", "-"], "Zoom in or out", (key) => stageZoomStep(key === "-" ? -1 : 1)],
  [["0"], "Actual size", () => stageZoomTo(1)],
  [["⇧←", "⇧→"], "Pan across", (key) => stagePan(key === "⇧←" ? -PAN_STEP : PAN_STEP, 0)],
  [["⇧↑", "⇧↓"], "Pan up or down", (key) => stagePan(0, key === "⇧↑" ? -PAN_STEP : PAN_STEP)],
  [["t"], "Light or dark", toggleTheme],
  [["?"], "These keys", showKeys],
];

function keyName(event) {
  const arrow = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }[event.key];
  if (arrow) return event.shiftKey ? `⇧${arrow}` : arrow;
  return event.key === " " ? "space" : event.key;
}

function onKey(event) {
  const key = keyName(event);
  if (event.ctrlKey || event.metaKey || event.altKey || $("keys").open) return;
  if (event.target === $("filter")) {
    if (key === "Enter" || key === "Escape") $("filter").blur();
    if (key === "Escape") clearFilter();
    if (key !== "↑" && key !== "↓") return;
  }
  // A control that was reached with Tab keeps the key that works it.
  if (key === "space" && event.target.matches("button, input")) return;
  const binding = KEYS.find(([names]) => names.includes(key));
  if (!binding) return;
  event.preventDefault();
  // A held space bar would tick pictures that nobody saw.
  if (!(event.repeat && key === "space")) binding[2](key);
}

function clearFilter() {
  $("filter").value = "";
  onFilter();
}

// A click gives no control the focus, so that the space bar goes on ticking.
function keepFocusOffControls(event) {
  if (!event.target.closest("button, label, [type=checkbox]")) return;
  event.preventDefault();
  document.activeElement.blur();
}

function bindControls() {
  const actions = {
    "theme": toggleTheme,
    "show-keys": showKeys,
    "keys": () => $("keys").close(),
    "copy": copyCommand,
    "outlines": stageToggleOutlines,
    "region-before": () => stageStepRegion(-1),
    "region": () => stageStepRegion(0),
    "region-after": () => stageStepRegion(1),
    "zoom-change": () => stageFrame("change"),
    "zoom-fit": () => stageFrame("fit"),
    "zoom-out": () => stageZoomStep(-1),
    "zoom": () => stageZoomTo(1),
    "zoom-in": () => stageZoomStep(1),
  };
  for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
  for (const button of $("views").children) button.onclick = showView(button.dataset.view);
  for (const [names, meaning] of KEYS) {
    const keys = names.map((name) => element("kbd", {}, name));
    $("key-list").append(element("dt", {}, ...keys), element("dd", {}, meaning));
  }
  bindTickBox($("tick"), currentAlone);
  bindTickBox($("tick-all"), () => failures);
  $("accept").onclick = (event) => {
    event.preventDefault();
    toggleTicks(currentAlone());
  };
  $("filter").oninput = onFilter;
  document.onkeydown = onKey;
  document.onmousedown = keepFocusOffControls;
  window.onhashchange = () => failureInAddress()?.listed && choose(failureInAddress());
  darkSystem.onchange = followSystemTheme;
  new ResizeObserver(stageLayOut).observe($("stage"));
}

document.title = `${counted(failures.length, "failure")} · golden review`;
followSystemTheme();
restoreTicks();
buildList();
bindControls();
showListed();
showCommand();
choose(failureInAddress() ?? failures[0]);

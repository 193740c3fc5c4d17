// What is on screen, the moves that change it, and the start.

// `drawer`: in a small window, the list lies over the pictures.
const app = { current: null, view: "side", filter: "", drawer: false };
let lastPictureView = "side";

// The windows that small.css lays out.
const smallWindow = matchMedia("(max-width: 820px), (max-height: 480px)");

// Every move goes through here. `run` is as for noteInAddress.
function go(move, run = null) {
  const [before, wasOpen] = [addressOf(app), app.drawer];
  show(move);
  if (addressOf(app) === before) return;
  // A visit to the drawer is one entry of the history, whatever is done there.
  noteInAddress(addressOf(app), app.drawer || wasOpen ? "drawer" : run);
  if (wasOpen && !app.drawer) address.run = null;
}

function show(move) {
  const refiltered = "filter" in move && move.filter !== app.filter;
  Object.assign(app, move);
  if (refiltered) {
    $("filter").value = app.filter;
    applyFilter(app.filter);
    showListed();
  }
  if (!app.current?.listed) app.current = listedOf(failures)[0] ?? null;
  if (!["overview", "log"].includes(app.view)) lastPictureView = app.view;
  if (app.view === "overview") buildOverview();
  document.body.classList.toggle("drawer", app.drawer);
  showFailure(app.view === "overview" ? null : app.current);
  showPlace();
  showTicks();
}

// Shows one failure, or with null, none.
function showFailure(failure) {
  const texts = Boolean(failure?.bytes && failure.key);
  const hasLog = Boolean(failure?.suffixes.log);
  // With no frame to look at, the log is what tells most.
  const log = hasLog && (app.view === "log" || !failure.suffixes.actual);
  const pictures = Boolean(failure?.hasPictures) && !log;
  const view = log ? "log" : app.view === "log" ? lastPictureView : app.view;
  $("summary").hidden = !failure;
  $("stage").hidden = !pictures;
  $("texts").hidden = !texts || log;
  $("log").hidden = !log;
  showMessage(failure?.message ?? "");
  $("message").classList.toggle("alone", !pictures && !texts && !log);
  for (const control of document.querySelectorAll(".for-pictures")) control.hidden = !pictures;
  for (const button of $("views").children) button.ariaPressed = button.dataset.view === view;
  $("views").lastElementChild.hidden = !hasLog;
  if (failure) showSummary(failure);
  showTexts(texts || log ? failure : null);
  stageShow(pictures ? failure : null, view).then(() => readAhead(failure));
}

function showPlace() {
  const listed = listedOf(failures);
  $("nothing").hidden = app.current !== null;
  $("overview").hidden = !app.current || app.view !== "overview";
  $("position").textContent = `${listed.indexOf(app.current) + 1}/${listed.length}`;
  $("before").disabled = !neighbour(-1);
  $("after").disabled = !neighbour(1);
  markCurrent(app.current);
}

function neighbour(step) {
  const listed = listedOf(failures);
  return listed[listed.indexOf(app.current) + step];
}

function readAhead(failure) {
  const next = failure && failure === app.current && neighbour(1);
  if (next?.hasPictures) loadPictures(next);
}

// ---- Moves ----

function stepFailure(step) {
  const next = neighbour(step);
  if (next) go({ current: next }, "step");
}

function stepGroup(step) {
  const listed = groups.filter((group) => listedOf(group.members).length > 0);
  const next = listed[listed.indexOf(app.current?.group) + step];
  if (next) go({ current: listedOf(next.members)[0] }, "step");
}

const showView = (view) => go({ view }, view === "overview" ? null : "view");
const openCard = (current) => go({ current, view: lastPictureView });
const currentAlone = () => (app.current ? [app.current] : []);

function acceptAndGoOn() {
  setTicks(currentAlone(), true);
  stepFailure(1);
}

function toggleGroup() {
  if (app.current?.group.tickable) toggleTicks(inBulk(app.current.group.members));
}

function startFilter() {
  go({ drawer: smallWindow.matches });
  $("filter").select();
}

function flipByHand() {
  showView("blink");
  stageBlink(false);
  stageFlip();
}

// ---- Light and dark ----

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  stagePaint();
  watchCards();
}

function followSystemTheme() {
  setTheme(recall("theme") ?? (darkSystem.matches ? "dark" : "light"));
}

function toggleTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", theme);
  setTheme(theme);
}

// ---- The start ----

function bindControls() {
  const actions = {
    "theme": toggleTheme,
    "show-keys": showKeys,
    "keys": () => $("keys").close(),
    "open-list": () => go({ drawer: true }),
    "close-list": () => go({ drawer: false }),
    "details": () => ($("details").ariaExpanded = document.body.classList.toggle("details")),
    "before": () => stepFailure(-1),
    "after": () => stepFailure(1),
    "copy": copyCommand,
    "line-up": stageToggleLineUp,
    "outlines": stageToggleOutlines,
    "map": toggleMinimap,
    "change-before": () => stageStepChange(-1),
    "change": () => stageStepChange(0),
    "change-after": () => stageStepChange(1),
    "zoom-change": () => stageFrame("change"),
    "zoom-fit": () => stageFrame("fit"),
    "zoom-out": () => stageZoomStep(-1),
    "zoom": () => stageZoomTo(1),
    "zoom-in": () => stageZoomStep(1),
  };
  for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
  for (const button of $("views").children) button.onclick = () => showView(button.dataset.view);
  bindTickBox($("tick"), currentAlone);
  bindTickBox($("tick-all"), () => inBulk(failures));
  $("accept").onclick = (event) => {
    event.preventDefault();
    toggleTicks(currentAlone());
  };
  $("filter").oninput = () => go({ filter: $("filter").value }, "filter");
  window.onpopstate = () => show(readAddress());
  darkSystem.onchange = followSystemTheme;
  smallWindow.onchange = () => {
    stageBuild();
    go({ drawer: false });
  };
  new ResizeObserver(stageLayOut).observe($("stage"));
}

function start() {
  document.title = `${tallyText()} · golden review`;
  document.body.classList.toggle("read-only", readOnly);
  // Firefox keeps what was typed through a reload, but the address says what the filter is.
  $("filter").value = "";
  followSystemTheme();
  restoreTicks();
  buildList();
  bindControls();
  bindCommand();
  bindKeys();
  showListed();
  showCommand();
  show(readAddress());
}

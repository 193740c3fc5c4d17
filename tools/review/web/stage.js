// The pictures of one failure: the four views, the camera, and going to each change.

const BLINK_MILLISECONDS = 450;
// Scales in CSS pixels: the nearest that all the changes, and one of them, are shown from.
const ALL_CHANGES_SCALE_MAX = 4;
const ONE_CHANGE_SCALE_MAX = 16;
// The colours of the diff image, and the figure that is not 0 where it has them.
const DIFF_LEGEND = [["differing", "#ff00ff", "differs"], ["forgiven", "#b09000", "forgiven"], ["masked", "#1f66b5", "masked"]];

const stage = {
  failure: null,
  loaded: null, // its pictures, by part; null while they load
  pictures: null, // those that are shown: the same, or lined up
  size: null,
  view: "side",
  panes: [], // {parts, canvas, caption}
  camera: null,
  framing: "auto", // or "fit" or "change": how each failure is first shown
  moved: false, // the camera is the user's
  chosen: -1, // the index of the change that was gone to
  outlines: true,
  lineUp: true, // where that can be done
  lined: false, // and it has been
  split: 0.5,
  blinkSide: 0,
  blinkTimer: null,
  pointer: null, // a pixel
  cursor: false, // the arrow keys move it
  frameAsked: false,
};

async function stageShow(failure, view) {
  if (failure === stage.failure && view === stage.view) return;
  stage.view = view;
  if (failure !== stage.failure) {
    // No picture may stay up under another failure's name.
    Object.assign(stage, { failure, loaded: null, pictures: null, lined: false, panes: [] });
    Object.assign(stage, { moved: false, chosen: -1, pointer: null, cursor: false });
    $("stage").replaceChildren();
    $("stage").ariaBusy = true;
    showPixel();
    stageShowControls();
  }
  stageBlink(view === "blink" && failure !== null);
  if (!failure) return;
  const loaded = await loadPictures(failure);
  if (failure !== stage.failure) return;
  stage.loaded = loaded;
  stageBuild();
  $("stage").ariaBusy = false;
}

function stageBuild() {
  const { failure, loaded } = stage;
  if (!loaded) return;
  stage.lined = stage.lineUp && canLineUp(failure, loaded);
  stage.pictures ??= stage.lined ? linedUp(failure, loaded) : loaded;
  stage.size = sizeOfAll([{ width: 1, height: 1 }, ...Object.values(stage.pictures)]);
  stageBuildPanes();
  stageShowControls();
  stageLayOut();
  showPixel();
}

function stageToggleLineUp() {
  if (!stage.loaded || !canLineUp(stage.failure, stage.loaded)) return;
  Object.assign(stage, { lineUp: !stage.lineUp, pictures: null, pointer: null, cursor: false });
  stageBuild();
}

// ---- Panes ----

// The parts that each pane shows. A view that lacks its pictures gives way to those there are.
function stagePaneParts() {
  const { shared, expected, actual, diff } = stage.pictures;
  // A stale variant may match its frame. The question is then how that differs from the shared golden.
  const before = shared && !diff ? "shared" : "expected";
  if (stage.view === "diff" && diff) return [["diff"]];
  if (["slider", "blink"].includes(stage.view) && expected && actual) return [[before, "actual"]];
  // A small window has no room for the diff image too, which has a view of its own.
  const parts = Object.keys(stage.pictures).filter((part) => part !== "diff" || !smallWindow.matches);
  return parts.map((part) => [part]);
}

function stageBuildPanes() {
  stage.panes = stagePaneParts().map((parts) => ({ parts, canvas: element("canvas"), caption: element("figcaption") }));
  const figures = stage.panes.map(({ canvas, caption }) => {
    listenToPointers(canvas);
    return element("figure", { className: "pane" }, caption, element("div", {}, canvas));
  });
  figures.at(-1)?.lastChild.append(minimap.canvas);
  if (stage.view === "slider" && stage.panes[0]?.parts.length === 2) figures[0].lastChild.append(stageDivider());
  if (figures.length === 0) {
    figures.push(element("figure", { className: "pane" }, element("figcaption", {}, "No picture can be shown")));
  }
  $("stage").replaceChildren(...figures);
}

// Puts the panes in a row, unless a stack or a square shows clearly more, and aims the camera.
function stageLayOut() {
  const count = stage.panes.length;
  if (count === 0) return;
  const { clientWidth: width, clientHeight: height } = $("stage");
  const grids = [count, 2, 1].filter((across) => count % across === 0).map((across) =>
    ({ across, width: width / across, height: (height * across) / count - stage.panes[0].caption.offsetHeight }));
  const subject = stageSubject(grids);
  const reach = (room) => Math.min(fitScale(subject, room), ALL_CHANGES_SCALE_MAX);
  const { across } = grids.reduce((best, grid) => (reach(grid) > 1.25 * reach(best) ? grid : best));
  $("stage").style.setProperty("--across", across);
  const box = stage.panes[0].canvas.parentNode.getBoundingClientRect();
  for (const { canvas } of stage.panes) {
    canvas.width = Math.max(1, Math.round(box.width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(box.height * devicePixelRatio));
    // Stretched by a fraction, it would double or drop a column, which looks like a change.
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  }
  if (!stage.moved) stageAim(subject, ALL_CHANGES_SCALE_MAX);
  stagePaint();
}

// ---- The camera ----

const stageBoxOf = (change) => (stage.lined ? change.linedBox : change.box);
const stageChosenBox = () => (stage.chosen < 0 ? null : stageBoxOf(stage.failure.changes[stage.chosen]));

// Noise lies all over a picture, and many gaps would stripe it, so their outlines would only be in
// the way.
function stageOutlined() {
  const { changes } = stage.failure;
  const striped = changes.filter(makesGap).length > BOLD_OUTLINES_MAX;
  return changes.filter((change) => !isNoise(change) && !(striped && makesGap(change))).map(stageBoxOf);
}

// What to look at first. Unless told otherwise, a picture that fits at its own size is shown whole.
function stageSubject(rooms) {
  const { result, changes, totalChanges } = stage.failure;
  const fits = rooms.some((room) => fitScale(stage.size, room) >= 1);
  const whole = stage.framing === "fit" || (stage.framing === "auto" && fits);
  const allListed = changes.length > 0 && changes.length === totalChanges;
  const box = allListed ? boxRound(changes.map(stageBoxOf)) : result.box;
  return whole || !box ? wholeOf(stage.size) : withContext(box, stage.size, 16);
}

function stageAim(subject, scaleMax) {
  const { canvas } = stage.panes[0];
  const nearest = Math.max(scaleMax * devicePixelRatio, fitScale(stage.size, canvas));
  stage.camera = cameraOn(subject, stage.size, canvas, nearest);
}

function stageFrame(framing) {
  Object.assign(stage, { framing, moved: false, chosen: -1 });
  markChange(-1);
  stageLayOut();
}

function stageMove(x, y, scale) {
  stage.camera = { x: clamp(x, 0, stage.size.width), y: clamp(y, 0, stage.size.height), scale };
  stage.moved = true;
  stageAskFrame();
}

// `anchor`, in dots from the middle of the pane, keeps its place.
function stageZoomTo(scale, anchor = { x: 0, y: 0 }) {
  if (stage.panes.length === 0) return;
  const old = stage.camera;
  const least = Math.min(1, fitScale(stage.size, stage.panes[0].canvas) / 2);
  const next = snapScale(Math.max(scale, least));
  const shift = 1 / old.scale - 1 / next;
  stageMove(old.x + anchor.x * shift, old.y + anchor.y * shift, next);
}

function stageZoomStep(direction, anchor) {
  const scale = stage.camera?.scale ?? 1;
  if (direction > 0) stageZoomTo(scale < 1 ? Math.min(scale * 1.5, 1) : Math.ceil(scale * 1.4), anchor);
  else stageZoomTo(scale / 1.4, anchor);
}

function stagePan(right, down) {
  if (stage.panes.length === 0) return;
  const { x, y, scale } = stage.camera;
  stageMove(x + (right * devicePixelRatio) / scale, y + (down * devicePixelRatio) / scale, scale);
}

function stageGoToChange(index) {
  if (stage.panes.length === 0) return;
  Object.assign(stage, { chosen: index, moved: true });
  markChange(index);
  stageAim(withContext(stageChosenBox(), stage.size, 4), ONE_CHANGE_SCALE_MAX);
  stagePaint();
}

// A step of 0 returns to the change, or goes to the first.
function stageStepChange(step) {
  const count = stage.failure?.changes.length;
  if (count) stageGoToChange(((stage.chosen < 0 ? Math.min(step, 0) : stage.chosen + step) + count) % count);
}

// ---- Painting ----

function stageAskFrame() {
  if (stage.frameAsked) return;
  stage.frameAsked = true;
  requestAnimationFrame(() => {
    stage.frameAsked = false;
    stagePaint();
  });
}

function stagePaint() {
  stage.panes.forEach(stagePaintPane);
  if (stage.panes.length > 0) paintMinimap();
  stageShowControls();
}

function stagePaintPane({ parts, canvas, caption }) {
  const { camera, pictures } = stage;
  const shown = parts.length === 2 && stage.view === "blink" ? [parts[stage.blinkSide]] : parts;
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, canvas.width, canvas.height);
  paintPicture(context, pictures[shown[0]], camera);
  if (shown.length === 2) {
    const left = Math.round(stage.split * canvas.width);
    context.save();
    context.beginPath();
    context.rect(left, 0, canvas.width, canvas.height);
    context.clip();
    context.clearRect(0, 0, canvas.width, canvas.height);
    paintPicture(context, pictures[shown[1]], camera);
    context.restore();
    $("divider").style.left = `${100 * stage.split}%`;
  }
  if (stage.outlines) paintOutlines(context, stageOutlined(), camera, stageChosenBox());
  if (stage.pointer) {
    paintFrame(context, { ...stage.pointer, width: 1, height: 1 }, camera, { color: "#fff", gap: 2 });
  }
  const label = (part) => element("span", {}, partLabel(stage.failure, part));
  caption.replaceChildren(...shown.map(label), ...(shown[0] === "diff" ? [stageLegend()] : []));
}

function stageLegend() {
  const entries = DIFF_LEGEND.filter(([figure], i) => i === 0 || (stage.failure.result[figure] > 0 && !stage.lined));
  return element("span", { className: "legend" }, ...entries.map(([, color, word]) => colorChip(color, word)));
}

function stageShowControls() {
  const { changes = [], totalChanges = 0 } = stage.failure ?? {};
  $("change-steps").style.visibility = changes.length > 0 ? "" : "hidden";
  const all = counted(totalChanges, changes[0]?.text ? "change" : "region");
  $("change").textContent = stage.chosen < 0 ? all : `${stage.chosen + 1} of ${grouped(totalChanges)}`;
  $("line-up").hidden = !(stage.loaded ? canLineUp(stage.failure, stage.loaded) : stage.failure?.lineup);
  $("line-up").ariaPressed = stage.lineUp;
  $("outlines").ariaPressed = stage.outlines;
  $("zoom-fit").ariaPressed = stage.framing === "fit" && !stage.moved;
  $("zoom-change").ariaPressed = stage.framing === "change" && !stage.moved;
  if (stage.camera) $("zoom").textContent = `${Math.ceil(100 * stage.camera.scale)}%`;
}

function stageToggleOutlines() {
  stage.outlines = !stage.outlines;
  stagePaint();
}

// ---- Blink and slider ----

function stageFlip() {
  stage.blinkSide = 1 - stage.blinkSide;
  stagePaint();
}

function stageBlink(running) {
  clearInterval(stage.blinkTimer);
  stage.blinkTimer = running ? setInterval(stageFlip, BLINK_MILLISECONDS) : null;
}

function stageSplit(split) {
  stage.split = clamp(split, 0, 1);
  stagePaint();
}

function stageDivider() {
  const divider = element("div", { id: "divider" });
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    const box = $("stage").getBoundingClientRect();
    if (divider.hasPointerCapture(event.pointerId)) stageSplit((event.clientX - box.left) / box.width);
  };
  return divider;
}

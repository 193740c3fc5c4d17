// The pictures of one failure: the four views, zooming and panning, and the pixel under the pointer.

const BLINK_MILLISECONDS = 450;
const CAPTION_HEIGHT = 26; // as in layout.css
const MINIMAP_ROOM = { width: 150, height: 110 };
// Scales in CSS pixels: the nearest that the whole change, and one region, are shown from.
const CHANGE_SCALE_MAX = 4;
const REGION_SCALE_MAX = 16;

const stage = {
  failure: null,
  pictures: null, // null while they load
  size: null,
  view: "side",
  panes: [], // {parts, canvas, caption}
  minimap: null,
  camera: null,
  framing: "auto", // or "fit" or "change": how each failure is first shown
  moved: false, // the camera is the user's
  region: null,
  outlines: true,
  split: 0.5,
  blinkPart: "expected",
  blinkTimer: null,
  pointer: null, // a pixel
  frameAsked: false,
};

async function stageShow(failure, view) {
  const same = failure === stage.failure;
  stage.view = view;
  if (!same) {
    // No picture may stay up under another failure's name.
    Object.assign(stage, { failure, pictures: null, panes: [], moved: false, region: null, pointer: null });
    $("stage").replaceChildren();
    $("stage").ariaBusy = true;
    showPixel();
    stageShowControls();
  }
  stageBlink(view === "blink" && failure !== null);
  if (!failure) return;
  const pictures = await loadPictures(failure);
  if (failure !== stage.failure) return;
  const all = Object.values(pictures);
  stage.pictures = pictures;
  stage.size = {
    width: Math.max(1, ...all.map((picture) => picture.width)),
    height: Math.max(1, ...all.map((picture) => picture.height)),
  };
  stageBuildPanes();
  stageLayOut();
  showPixel();
  $("stage").ariaBusy = false;
}

// ---- Panes ----

// The parts that each pane shows. A view that lacks its pictures gives way to those there are.
function stagePaneParts() {
  const { expected, actual, diff } = stage.pictures;
  if (stage.view === "diff" && diff) return [["diff"]];
  if (["slider", "blink"].includes(stage.view) && expected && actual) return [["expected", "actual"]];
  return Object.keys(stage.pictures).map((part) => [part]);
}

function stageBuildPanes() {
  stage.panes = stagePaneParts().map((parts) => ({
    parts,
    canvas: element("canvas"),
    caption: element("figcaption"),
  }));
  const figures = stage.panes.map(({ canvas, caption }) => {
    stageListen(canvas);
    return element("figure", { className: "pane" }, caption, canvas);
  });
  if (figures.length === 0) {
    const caption = element("figcaption", {}, "No picture can be shown");
    figures.push(element("figure", { className: "pane" }, caption));
  }
  stage.minimap = element("canvas", { id: "minimap", hidden: true, onpointerdown: stageJumpOnMinimap });
  $("stage").replaceChildren(...figures, stage.minimap);
  if (stage.view === "slider" && stage.panes[0]?.parts.length === 2) $("stage").append(stageDivider());
}

// Puts the panes in a row or a stack, whichever shows more, and aims the camera.
function stageLayOut() {
  const count = stage.panes.length;
  if (count === 0) return;
  const { clientWidth: width, clientHeight: height } = $("stage");
  const inRow = { width: width / count, height: height - CAPTION_HEIGHT };
  const inStack = { width, height: height / count - CAPTION_HEIGHT };
  const subject = stageSubject([inRow, inStack]);
  const reach = (room) => snapScale(Math.min(fitScale(subject, room), 2));
  $("stage").classList.toggle("stacked", reach(inStack) > 1.15 * reach(inRow));
  stage.panes[0].canvas.style.width = stage.panes[0].canvas.style.height = "";
  const box = stage.panes[0].canvas.getBoundingClientRect();
  for (const { canvas } of stage.panes) {
    canvas.width = Math.max(1, Math.round(box.width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(box.height * devicePixelRatio));
    // Stretched by a fraction, it would double or drop a column, which looks like a change.
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  }
  if (!stage.moved) stageAim(subject, CHANGE_SCALE_MAX);
  stagePaint();
}

// ---- The camera ----

// What to look at first. Unless told otherwise, a picture that fits at its own size is shown whole.
function stageSubject(rooms) {
  const fits = rooms.some((room) => fitScale(stage.size, room) >= 1);
  const whole = stage.framing === "fit" || (stage.framing === "auto" && fits);
  const { box } = stage.failure.result;
  return whole || !box ? wholeOf(stage.size) : withContext(box, stage.size, 16);
}

function stageAim(subject, scaleMax) {
  const { canvas } = stage.panes[0];
  const nearest = Math.max(scaleMax * devicePixelRatio, fitScale(stage.size, canvas));
  stage.camera = cameraOn(subject, stage.size, canvas, nearest);
}

function stageFrame(framing) {
  Object.assign(stage, { framing, moved: false, region: null });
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

// A step of 0 returns to the region, or goes to the first.
function stageStepRegion(step) {
  const regions = stage.panes.length > 0 ? stage.failure.regions : [];
  if (regions.length === 0) return;
  const index = regions.indexOf(stage.region);
  stage.region = index < 0 ? regions.at(Math.min(step, 0)) : regions.at((index + step) % regions.length);
  stage.moved = true;
  stageAim(withContext(stage.region, stage.size, 4), REGION_SCALE_MAX);
  stagePaint();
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
  if (stage.panes.length > 0) stagePaintMinimap();
  stageShowControls();
}

function stagePaintPane({ parts, canvas, caption }) {
  const { camera, pictures } = stage;
  const shown = parts.length === 2 && stage.view === "blink" ? [stage.blinkPart] : parts;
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
  if (stage.outlines) paintOutlines(context, stage.failure.regions, camera, stage.region);
  if (stage.pointer) {
    paintFrame(context, { ...stage.pointer, width: 1, height: 1 }, camera, { color: "#fff", gap: 2 });
  }
  caption.replaceChildren(...shown.map((part) => element("span", {}, part)));
}

function stageMinimapCamera() {
  const { size, minimap } = stage;
  return { x: size.width / 2, y: size.height / 2, scale: minimap.width / size.width };
}

// It appears when some of the picture is out of sight.
function stagePaintMinimap() {
  const { size, minimap, pictures } = stage;
  const seen = visiblePart(size, stage.camera, stage.panes[0].canvas);
  minimap.hidden = seen.width === size.width && seen.height === size.height;
  if (minimap.hidden) return;
  const scale = Math.min(MINIMAP_ROOM.width / size.width, MINIMAP_ROOM.height / size.height);
  minimap.width = Math.ceil(size.width * scale * devicePixelRatio);
  minimap.height = Math.ceil(size.height * scale * devicePixelRatio);
  minimap.style.width = `${minimap.width / devicePixelRatio}px`;
  const context = minimap.getContext("2d");
  const camera = stageMinimapCamera();
  paintPicture(context, pictures.actual ?? pictures.expected ?? pictures.diff, camera);
  paintOutlines(context, stage.failure.regions, camera, stage.region, 4);
  paintFrame(context, seen, camera, { color: "#fff", gap: 0, least: 12 });
}

function stageShowControls() {
  const regions = stage.failure?.regions ?? [];
  const index = regions.indexOf(stage.region);
  $("regions").style.visibility = regions.length > 0 ? "" : "hidden";
  // A record keeps only the largest regions.
  const total = Math.max(stage.failure?.result.total_regions ?? 0, regions.length);
  const all = (total > regions.length ? `${regions.length} of ` : "") + counted(total, "region");
  $("region").textContent = index < 0 ? all : `Region ${index + 1} of ${regions.length}`;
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
  stage.blinkPart = stage.blinkPart === "expected" ? "actual" : "expected";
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

// ---- The pointer ----

function dotUnder(event, canvas) {
  const box = canvas.getBoundingClientRect();
  return {
    x: ((event.clientX - box.left) * canvas.width) / box.width,
    y: ((event.clientY - box.top) * canvas.height) / box.height,
  };
}

function pixelUnder(event, canvas, camera) {
  const dot = dotUnder(event, canvas);
  const origin = originOf(camera, canvas);
  return { x: Math.floor((dot.x - origin.x) / camera.scale), y: Math.floor((dot.y - origin.y) / camera.scale) };
}

const holds = (size, { x, y }) => x >= 0 && y >= 0 && x < size.width && y < size.height;

function stageJumpOnMinimap(event) {
  const { x, y } = pixelUnder(event, stage.minimap, stageMinimapCamera());
  stageMove(x, y, stage.camera.scale);
}

function stagePoint(pixel) {
  stage.pointer = pixel && holds(stage.size, pixel) ? pixel : null;
  showPixel();
  stageAskFrame();
}

function stageListen(canvas) {
  let last = null;
  let turned = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
    stagePoint(pixelUnder(event, canvas, stage.camera));
  };
  canvas.onpointermove = (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) stagePan(last.clientX - event.clientX, last.clientY - event.clientY);
    last = event;
    stagePoint(pixelUnder(event, canvas, stage.camera));
  };
  canvas.onpointerleave = () => stagePoint(null);
  // A wheel gives about 100 for a notch; a touchpad, many small turns, and smaller for a pinch.
  const onWheel = (event) => {
    event.preventDefault();
    turned += event.deltaY * (event.ctrlKey ? 5 : 1);
    if (Math.abs(turned) < 50) return;
    const dot = dotUnder(event, canvas);
    stageZoomStep(-turned, { x: dot.x - canvas.width / 2, y: dot.y - canvas.height / 2 });
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

// Pointing at the pictures, with a mouse, with fingers, or with the arrow keys.

// The last event of each pointer that is down. The two fingers of a pinch may be on two panes.
const pressed = new Map();
let pinch = null; // {spread, scale} as it began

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

// As stageZoomTo takes it.
function anchorUnder(event, canvas) {
  const dot = dotUnder(event, canvas);
  return { x: clamp(dot.x, 0, canvas.width) - canvas.width / 2, y: clamp(dot.y, 0, canvas.height) - canvas.height / 2 };
}

function pointAt(pixel) {
  stage.pointer = pixel && holds(stage.size, pixel) ? pixel : null;
  showPixel();
  stageAskFrame();
}

// The point between the first two fingers, and how far apart they are.
function fingers() {
  const [a, b] = pressed.values();
  const spread = Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
}

function onDrag(event, canvas) {
  const last = pressed.get(event.pointerId);
  pressed.set(event.pointerId, event);
  // One finger moves the point between two by half as much.
  stagePan((last.clientX - event.clientX) / pressed.size, (last.clientY - event.clientY) / pressed.size);
  if (!pinch) return;
  const scale = (pinch.scale * fingers().spread) / pinch.spread;
  stageZoomTo(scale < 1 ? scale : Math.round(scale), anchorUnder(fingers(), canvas));
}

function notePinch() {
  pinch = pressed.size > 1 ? { spread: fingers().spread, scale: stage.camera.scale } : null;
}

function listenToPointers(canvas) {
  let turned = 0;
  pressed.clear();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    notePinch();
    if (!pinch) pointAt(pixelUnder(event, canvas, stage.camera));
  };
  canvas.onpointermove = (event) => {
    if (pressed.has(event.pointerId)) onDrag(event, canvas);
    else if (!stage.cursor) pointAt(pixelUnder(event, canvas, stage.camera));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    notePinch();
  };
  // A finger must lift for its pixel to be seen, so only a mouse takes its reading away.
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && !stage.cursor && pointAt(null);
  // A wheel gives about 100 for a notch; a touchpad, many small turns, and smaller for a pinch.
  const onWheel = (event) => {
    event.preventDefault();
    turned += event.deltaY * (event.ctrlKey ? 5 : 1);
    if (Math.abs(turned) < 50) return;
    stageZoomStep(-turned, anchorUnder(event, canvas));
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

// ---- The keyboard's cursor ----

// It starts at the pixel that the line under the pictures reads, if that is in sight.
function toggleCursor() {
  if (stage.panes.length === 0) return;
  stage.cursor = !stage.cursor;
  $("pixel").ariaLive = stage.cursor ? "polite" : "off";
  const seen = visiblePart(stage.size, stage.camera, stage.panes[0].canvas);
  const known = stage.pointer ?? (stage.lined ? null : stage.failure.result.worst_pixel);
  const middle = { x: seen.x + (seen.width >> 1), y: seen.y + (seen.height >> 1) };
  pointAt(stage.cursor ? (known && holds(seen, known) ? known : middle) : null);
}

function moveCursor(right, down) {
  const { size, camera, pointer } = stage;
  const from = pointer ?? { x: Math.floor(camera.x), y: Math.floor(camera.y) };
  const pixel = { x: clamp(from.x + right, 0, size.width - 1), y: clamp(from.y + down, 0, size.height - 1) };
  if (!holds(visiblePart(size, camera, stage.panes[0].canvas), pixel)) stageMove(pixel.x, pixel.y, camera.scale);
  pointAt(pixel);
}

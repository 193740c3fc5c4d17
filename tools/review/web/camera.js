// A view of a picture on a canvas: choosing it, and painting through it.
//
// A camera is {x, y, scale}: the point of the picture at the middle of the canvas, and the dots of
// the canvas that one pixel takes. From 1 up the scale is whole, so that pixels stay square.

const OUTLINE_COLOR = "#ff3df5";
const CHOSEN_COLOR = "#ffc933";
const BOLD_OUTLINES_MAX = 4;
const SCALE_MAX = 128;
const GRID_SCALE_MIN = 12;

const snapScale = (scale) => (scale >= 1 ? Math.min(Math.floor(scale), SCALE_MAX) : scale);
const wholeOf = (size) => ({ x: 0, y: 0, width: size.width, height: size.height });

// A rectangle with some of what lies round it.
function withContext(rect, size, margin) {
  const x = Math.max(rect.x - margin, 0);
  const y = Math.max(rect.y - margin, 0);
  const right = Math.min(rect.x + rect.width + margin, size.width);
  const bottom = Math.min(rect.y + rect.height + margin, size.height);
  return { x, y, width: right - x, height: bottom - y };
}

function fitScale(size, room) {
  const margin = Math.min(24 * devicePixelRatio, room.width / 10, room.height / 10);
  return Math.min((room.width - margin) / size.width, (room.height - margin) / size.height);
}

function boxRound(boxes) {
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const far = sizeOfAll(boxes.map((box) => ({ width: box.x + box.width, height: box.y + box.height })));
  return { x, y, width: far.width - x, height: far.height - y };
}

// Looks at `subject` from as near as `scaleMax`, and shows no more than it must past the picture.
function cameraOn(subject, size, room, scaleMax) {
  const scale = snapScale(Math.min(fitScale(subject, room), scaleMax));
  const middle = (start, length, whole, dots) => {
    const half = (dots / 2 - 12 * devicePixelRatio) / scale;
    return whole * scale <= dots ? whole / 2 : clamp(start + length / 2, half, whole - half);
  };
  return {
    x: middle(subject.x, subject.width, size.width, room.width),
    y: middle(subject.y, subject.height, size.height, room.height),
    scale,
  };
}

// Where the picture's corner falls on the canvas.
function originOf(camera, canvas) {
  return {
    x: Math.round(canvas.width / 2 - camera.x * camera.scale),
    y: Math.round(canvas.height / 2 - camera.y * camera.scale),
  };
}

function projected(rect, camera, canvas) {
  const origin = originOf(camera, canvas);
  const { scale } = camera;
  return [origin.x + rect.x * scale, origin.y + rect.y * scale, rect.width * scale, rect.height * scale];
}

// The pixels of a picture of that size that are on the canvas.
function visiblePart(size, camera, canvas) {
  const origin = originOf(camera, canvas);
  const x = clamp(Math.floor(-origin.x / camera.scale), 0, size.width);
  const y = clamp(Math.floor(-origin.y / camera.scale), 0, size.height);
  const right = clamp(Math.ceil((canvas.width - origin.x) / camera.scale), 0, size.width);
  const bottom = clamp(Math.ceil((canvas.height - origin.y) / camera.scale), 0, size.height);
  return { x, y, width: right - x, height: bottom - y };
}

function checkerboard(context) {
  const side = Math.round(7 * devicePixelRatio);
  const style = getComputedStyle(document.documentElement);
  const tile = element("canvas", { width: 2 * side, height: 2 * side });
  const pen = tile.getContext("2d");
  pen.fillStyle = style.getPropertyValue("--checker");
  pen.fillRect(0, 0, 2 * side, 2 * side);
  pen.fillStyle = style.getPropertyValue("--checker-other");
  pen.fillRect(0, 0, side, side);
  pen.fillRect(side, side, side, side);
  return context.createPattern(tile, "repeat");
}

function paintPicture(context, picture, camera) {
  const part = visiblePart(picture, camera, context.canvas);
  if (part.width === 0 || part.height === 0) return;
  const [left, top, width, height] = projected(part, camera, context.canvas);
  const target = [Math.round(left), Math.round(top), Math.ceil(width), Math.ceil(height)];
  context.fillStyle = "#8886";
  context.fillRect(target[0] - 1, target[1] - 1, target[2] + 2, target[3] + 2);
  context.fillStyle = checkerboard(context);
  context.fillRect(...target);
  context.imageSmoothingEnabled = camera.scale < 1;
  context.imageSmoothingQuality = "medium";
  context.drawImage(picture.image, part.x, part.y, part.width, part.height, ...target);
  if (camera.scale < GRID_SCALE_MIN * devicePixelRatio) return;
  context.fillStyle = "#8883";
  for (let x = 0; x < width; x += camera.scale) context.fillRect(left + x, top, 1, height);
  for (let y = 0; y < height; y += camera.scale) context.fillRect(left, top + y, width, 1);
}

// A frame `gap` away from the rectangle, covering none of it, and at least `least` across.
function paintFrame(context, rect, camera, { color, gap, least = 0, radius = 0, weight = 2 }) {
  const dot = devicePixelRatio;
  const [left, top, width, height] = projected(rect, camera, context.canvas);
  const padX = Math.max(gap * dot, (least * dot - width) / 2);
  const padY = Math.max(gap * dot, (least * dot - height) / 2);
  const edges = [left - padX, top - padY, width + 2 * padX, height + 2 * padY].map(Math.round);
  context.beginPath();
  // A line of odd thickness is crisp only along the middle of a dot.
  const half = (Math.round(weight * dot) % 2) / 2;
  context.roundRect(edges[0] - half, edges[1] - half, edges[2] + 2 * half, edges[3] + 2 * half, radius * dot);
  for (const [style, thickness] of [["#0004", weight + 1.5], [color, weight]]) {
    context.strokeStyle = style;
    context.lineWidth = thickness * dot;
    context.stroke();
  }
}

// However far out the camera is, a change of one pixel gets a bold ring that can be seen. Large
// boxes, or many, get light ones, which leave the picture in sight.
function paintOutlines(context, boxes, camera, chosen, least = 18) {
  const bold = { gap: least / 4, least, radius: 3 };
  const light = { gap: least / 6, least: least / 2, radius: 2, weight: 1 };
  const isSmall = ({ width, height }) => Math.max(width, height) * camera.scale < (least / 2) * devicePixelRatio;
  for (const box of boxes) {
    const style = boxes.length <= BOLD_OUTLINES_MAX && isSmall(box) ? bold : light;
    if (box !== chosen) paintFrame(context, box, camera, { ...style, color: OUTLINE_COLOR });
  }
  if (chosen) paintFrame(context, chosen, camera, { ...bold, color: CHOSEN_COLOR });
}

// The small map of the whole picture, which appears when some of that is out of sight.

const MINIMAP_ROOM = { width: 150, height: 110 };
const MINIMAP_SHARE_MAX = 0.3; // of the pane, each way
const MINIMAP_MARGIN = 8;

// `wanted` is the user's choice. Until there is one, the map shows only where it hides no change.
const minimap = { canvas: element("canvas", { id: "minimap", hidden: true }), wanted: null, corner: 0 };

const minimapCamera = () => ({ x: stage.size.width / 2, y: stage.size.height / 2, scale: minimap.canvas.width / stage.size.width });

// Where the map would lie in each corner of the pane, in dots.
function minimapCorners(pane) {
  const { width, height } = minimap.canvas;
  const margin = MINIMAP_MARGIN * devicePixelRatio;
  const [right, bottom] = [pane.width - width - margin, pane.height - height - margin];
  return [[right, bottom], [margin, bottom], [right, margin], [margin, margin]].map(([x, y]) => ({ x, y, width, height }));
}

function hidesChange(place, pane) {
  return stageOutlined().some((box) => {
    const [left, top, width, height] = projected(box, stage.camera, pane);
    return left < place.x + place.width && place.x < left + width && top < place.y + place.height && place.y < top + height;
  });
}

function paintMinimap() {
  const { size, pictures } = stage;
  const { canvas } = minimap;
  const pane = stage.panes.at(-1).canvas;
  const room = (side) => Math.min(MINIMAP_ROOM[side] * devicePixelRatio, MINIMAP_SHARE_MAX * pane[side]) / size[side];
  const scale = Math.min(room("width"), room("height"));
  canvas.width = Math.ceil(size.width * scale);
  canvas.height = Math.ceil(size.height * scale);

  // It stays in its corner for as long as it can, so that it does not hop about during a drag.
  const corners = minimapCorners(pane);
  const free = [minimap.corner, ...corners.keys()].find((corner) => !hidesChange(corners[corner], pane));
  const seen = visiblePart(size, stage.camera, pane);
  const needed = seen.width < size.width || seen.height < size.height;
  minimap.corner = free ?? minimap.corner;
  canvas.hidden = !(minimap.wanted ?? (needed && free !== undefined));
  $("map").ariaPressed = !canvas.hidden;
  if (canvas.hidden) return;

  const { x, y, width } = corners[minimap.corner];
  const css = (dots) => `${dots / devicePixelRatio}px`;
  Object.assign(canvas.style, { left: css(x), top: css(y), width: css(width) });
  const context = canvas.getContext("2d");
  paintPicture(context, pictures.actual ?? Object.values(pictures)[0], minimapCamera());
  paintOutlines(context, stageOutlined(), minimapCamera(), stageChosenBox(), 4);
  paintFrame(context, seen, minimapCamera(), { color: "#fff", gap: 0, least: 12 });
}

function toggleMinimap() {
  minimap.wanted = minimap.canvas.hidden;
  stagePaint();
}

minimap.canvas.onpointerdown = (event) => {
  const { x, y } = pixelUnder(event, minimap.canvas, minimapCamera());
  stageMove(x, y, stage.camera.scale);
};

// The line under the pictures: both colours of the pixel under the pointer, or of the worst pixel.

const pixelField = (label, ...value) => element("span", {}, element("small", {}, label), ...value);

// A 16-bit colour is printed with four digits for each channel.
function storedColorChip(color, depth) {
  const hex = (ndigits, divisor) =>
    `#${color.map((v) => Math.round(v / divisor).toString(16).padStart(ndigits, "0")).join("")}`;
  return colorChip(hex(2, 257), depth === 16 ? hex(4, 1) : hex(2, 257));
}

// Gives {color} once it is known, or else {note}.
function readColor(shown, place) {
  const [picture, pixel] = shown?.original ? [shown.original, shown.source(place)] : [shown, place];
  if (!picture || !holds(picture, pixel)) return { note: "none" };
  const { png } = picture;
  if (!png) return { note: "unknown" };
  if (png.samples) return { color: png.colorAt(pixel.x, pixel.y), depth: png.depth };
  if (!png.reading) png.readSamples().catch(() => delete picture.png).then(showPixel);
  return { note: "reading…" };
}

// Lined up, a pixel has a place in each picture.
function placeText(pixel) {
  const places = ["expected", "actual"].map((part) => stage.pictures[part]?.source?.(pixel) ?? pixel);
  return [...new Set(places.filter(({ x, y }) => x >= 0 && y >= 0).map(({ x, y }) => `${x}, ${y}`))].join(" → ");
}

function pointerFields(pixel) {
  const [expected, actual] = ["expected", "actual"].map((part) => readColor(stage.pictures[part], pixel));
  const shown = ({ color, depth, note }) => (color ? storedColorChip(color, depth) : note);
  const fields = [
    pixelField(stage.cursor ? "cursor" : "pixel", placeText(pixel)),
    pixelField("expected", shown(expected)),
    pixelField("actual", shown(actual)),
  ];
  if (expected.color && actual.color) {
    const delta = Math.max(...expected.color.map((v, i) => Math.abs(v - actual.color[i])));
    fields.push(pixelField("delta", String(Math.ceil(delta / 257))));
  }
  return fields;
}

function worstFields({ premultiplied, result: { worst_pixel: worst, worst_delta: delta } }) {
  return [
    pixelField(premultiplied ? "worst pixel, premultiplied" : "worst pixel", `${worst.x}, ${worst.y}`),
    pixelField("expected", colorChip(worst.expected)),
    pixelField("actual", colorChip(worst.actual)),
    pixelField("delta", String(delta)),
  ];
}

function showPixel() {
  const result = stage.failure?.result;
  if (stage.pointer) $("pixel").replaceChildren(...pointerFields(stage.pointer));
  else if (result?.worst_pixel && !stage.lined) $("pixel").replaceChildren(...worstFields(stage.failure));
  else $("pixel").replaceChildren(pixelField("Point at or tap a pixel for its colours, or press i."));
}

// Lining two pictures up. Where one has rows or columns that the other lacks, the other gets a gap,
// as in a text diff. A picture's gaps along one axis are [[before this line, how many], ...], in
// order; lineup.c works them out.

const GAP_COLOR = "#8a8a8a";

// The runs of lines between the gaps: where each starts in the picture, and once lined up.
function stripsOf(gaps, length) {
  let from = 0;
  let offset = 0;
  return [...gaps, [length, 0]].map(([before, count]) => {
    const strip = { from, to: from + offset, length: clamp(before, from, length) - from };
    from += strip.length;
    offset += count;
    return strip;
  });
}

// The picture's own line at a lined-up place, or -1 in a gap.
function lineAt(strips, place) {
  const strip = strips.find(({ to, length }) => place >= to && place < to + length);
  return strip ? place - strip.to + strip.from : -1;
}

function hatching(context) {
  const tile = element("canvas", { width: 6, height: 6 });
  const pen = tile.getContext("2d");
  pen.fillStyle = GAP_COLOR;
  pen.fillRect(0, 0, 6, 6);
  for (let i = 0; i < 6; i++) pen.clearRect(i, 5 - i, 1, 1);
  return context.createPattern(tile, "repeat");
}

// A picture as files.js makes them, with `source`, which finds a pixel in the picture itself.
function spreadPicture(picture, gaps) {
  const [columns, rows] = [stripsOf(gaps.x, picture.width), stripsOf(gaps.y, picture.height)];
  const [width, height] = [columns, rows].map((strips) => strips.at(-1).to + strips.at(-1).length);
  const image = element("canvas", { width, height });
  const context = image.getContext("2d", { willReadFrequently: true });
  context.fillStyle = hatching(context);
  context.fillRect(0, 0, width, height);
  for (const row of rows.filter(({ length }) => length > 0)) {
    for (const column of columns.filter(({ length }) => length > 0)) {
      const target = [column.to, row.to, column.length, row.length];
      context.clearRect(...target);
      context.drawImage(picture.image, column.from, row.from, column.length, row.length, ...target);
    }
  }
  const source = ({ x, y }) => ({ x: lineAt(columns, x), y: lineAt(rows, y) });
  return { image, width, height, original: picture, source };
}

// The diff image on disk is of the pictures as they lie. This one is drawn in its colours, from what
// the canvases hold, so it knows no limits or masks: every pixel that differs is magenta.
function diffOfSpread(expected, actual) {
  const { width, height } = sizeOfAll([expected, actual]);
  const read = ({ image }) => image.getContext("2d").getImageData(0, 0, width, height);
  const [diff, other] = [read(expected), read(actual)];
  const [words, otherWords] = [diff, other].map(({ data: bytes }) => new Uint32Array(bytes.buffer));
  const bytes = diff.data;
  for (let i = 0, at = 0; i < words.length; i++, at += 4) {
    const shade = ((bytes[at] + 2 * bytes[at + 1] + bytes[at + 2]) * bytes[at + 3]) / (4 * 255 * 2.75);
    const equal = words[i] === otherWords[i];
    bytes[at] = bytes[at + 2] = equal ? shade : 255;
    bytes[at + 1] = equal ? shade : 0;
    bytes[at + 3] = 255;
  }
  const image = element("canvas", { width, height });
  image.getContext("2d").putImageData(diff, 0, 0);
  return { image, width, height };
}

// Browsers make no canvas much larger than this, and the work would stall the page.
const LINED_SIDE_MAX = 32000;
const LINED_PIXELS_MAX = 64e6;

// The canvas of a picture that came without its script cannot be read.
function canLineUp({ lineup }, { expected, actual }) {
  if (!lineup || !expected?.png || !actual?.png) return false;
  const { width, height } = lineup.size;
  return Math.max(width, height) <= LINED_SIDE_MAX && width * height <= LINED_PIXELS_MAX;
}

function linedUp({ lineup }, pictures) {
  const shared = pictures.shared ? { shared: spreadPicture(pictures.shared, lineup.expected) } : {};
  const [expected, actual] = ["expected", "actual"].map((part) => spreadPicture(pictures[part], lineup[part]));
  return { ...shared, expected, actual, diff: diffOfSpread(expected, actual) };
}

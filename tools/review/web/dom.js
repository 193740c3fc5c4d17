// Building elements and wording numbers. Text only ever enters the page as text nodes.

const $ = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// `text` is what to print, where that is not the CSS colour itself.
function colorChip(color, text = color) {
  const swatch = element("span", { className: "swatch" });
  swatch.style.setProperty("--color", color);
  return element("span", { className: "color" }, swatch, text);
}

// The nodes of a sentence, with a swatch before each colour that it names.
function withSwatches(text) {
  return text.split(/(#[0-9a-f]{8}\b|#[0-9a-f]{6}\b)/).map((part, i) => (i % 2 ? colorChip(part) : part));
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const grouped = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const sizeText = (size) => `${size.width} × ${size.height}`;

const holds = ({ x = 0, y = 0, width, height }, at) => at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;

// The least size that holds each of them.
const sizeOfAll = (sizes) => ({
  width: Math.max(0, ...sizes.map(({ width }) => width)),
  height: Math.max(0, ...sizes.map(({ height }) => height)),
});

// Rounded down, as the programs print it.
function shareText(part, whole) {
  const hundredths = Math.floor((part * 10000) / whole);
  return hundredths === 0 && part > 0 ? "<0.01%" : `${(hundredths / 100).toFixed(2)}%`;
}

// A browser may deny storage to a file: page, which then merely forgets.
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`golden-${key}`));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    sessionStorage.setItem(`golden-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

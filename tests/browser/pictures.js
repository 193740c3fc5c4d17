// PNG files for the page's tests, written from the specification on top of Node's zlib.
"use strict";
const zlib = require("node:zlib");

const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const ADAM7 = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

function chunk(type, body) {
  const covered = Buffer.concat([Buffer.from(type), Buffer.from(body)]);
  const bytes = Buffer.concat([Buffer.alloc(4), covered, Buffer.alloc(4)]);
  bytes.writeUInt32BE(covered.length - 4);
  // gzip ends with the same CRC, and then the length.
  const packed = zlib.gzipSync(covered, { level: 0 });
  bytes.writeUInt32BE(packed.readUInt32LE(packed.length - 8), bytes.length - 4);
  return bytes;
}

function packRow(samples, depth) {
  const row = Buffer.alloc(Math.ceil((samples.length * depth) / 8));
  samples.forEach((sample, i) => {
    if (depth === 16) row.writeUInt16BE(sample, 2 * i);
    else row[(i * depth) >> 3] |= sample << (8 - depth - ((i * depth) & 7));
  });
  return row;
}

function filterRow(filter, row, above, unit) {
  const residuals = row.map((byte, i) => {
    const [a, b, c] = [row[i - unit] ?? 0, above[i] ?? 0, above[i - unit] ?? 0];
    const off = (value) => Math.abs(a + b - c - value);
    const nearest = [a, b, c].reduce((best, value) => (off(value) < off(best) ? value : best));
    return byte - [0, a, b, (a + b) >> 1, nearest][filter];
  });
  return Buffer.concat([Buffer.of(filter), residuals]);
}

function assemble({ width, height, type = 6, depth = 8, interlaced = false, chunks = [], spare = 0 }, rows) {
  const header = Buffer.of(0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, Number(interlaced));
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const data = Buffer.concat([zlib.deflateSync(Buffer.concat(rows)), Buffer.alloc(spare, 7)]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    ...chunks.map(([name, body]) => chunk(name, body)),
    chunk("IDAT", data.subarray(0, 5)),
    chunk("IDAT", data.subarray(5)),
    chunk("IEND", []),
  ]);
}

// `samplesAt(x, y)` gives the stored samples of a pixel. The rows take the five filters in turn.
function encode(format, samplesAt) {
  const { width, height, type = 6, depth = 8, interlaced = false } = format;
  const rows = [];
  for (const pass of interlaced ? "1234567" : [null]) {
    let above = [];
    for (let y = 0; y < height; y++) {
      const columns = [...Array(width).keys()].filter((x) => !pass || ADAM7[y % 8][x % 8] === pass);
      if (columns.length === 0) continue;
      const row = packRow(columns.flatMap((x) => samplesAt(x, y)), depth);
      rows.push(filterRow(rows.length % 5, row, above, Math.ceil((CHANNELS[type] * depth) / 8)));
      above = row;
    }
  }
  return assemble(format, rows);
}

// RGBA of one colour, with rectangles [x, y, width, height, colour] on it. Colours are in hex.
function painted(width, height, ground, rectangles = [], format = {}) {
  const rows = Array.from({ length: height }, () => Buffer.alloc(1 + 4 * width).fill(ground, 1, 1 + 4 * width, "hex"));
  for (const [x, y, across, down, color] of rectangles) {
    for (const row of rows.slice(y, y + down)) row.fill(color, 1 + 4 * x, 1 + 4 * (x + across), "hex");
  }
  return assemble({ ...format, width, height }, rows);
}

module.exports = { CHANNELS, encode, painted };

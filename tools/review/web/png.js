// The stored samples of a PNG. A canvas cannot give them: it multiplies alpha in, keeps 8 bits and
// applies colour tags. The programs have verified the file, so nothing is checked here.

const PNG_CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const PNG_PIECE = 32 ** 3;
const PNG_END = Uint8Array.of(0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130);
// The first column and row of each pass, and its steps.
const PNG_ADAM7 = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

class Png {
  constructor(bytes) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.width = view.getUint32(16);
    this.height = view.getUint32(20);
    this.depth = bytes[24];
    this.colorType = bytes[25];
    this.channels = PNG_CHANNELS[this.colorType];
    this.passes = this.layOut(bytes[28] ? PNG_ADAM7 : [[0, 0, 1, 1]]);
    this.compressed = [];
    this.essentials = [bytes.subarray(0, 8)];
    for (let at = 8; at + 12 <= bytes.length; ) {
      const end = at + 12 + view.getUint32(at);
      const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
      const body = bytes.subarray(at + 8, end - 4);
      if (type === "IEND") break;
      if (type === "IDAT") this.compressed.push(body);
      if (type === "PLTE") this.palette = body;
      if (type === "tRNS") this.transparency = body;
      if (["IHDR", "PLTE", "tRNS", "IDAT"].includes(type)) this.essentials.push(bytes.subarray(at, end));
      at = end;
    }
  }

  // Where each pass lies in the inflated data. A stride counts the row's filter byte.
  layOut(grids) {
    this.nbytes = 0;
    return grids.flatMap(([left, top, across, down]) => {
      const columns = Math.ceil((this.width - left) / across);
      const rows = Math.ceil((this.height - top) / down);
      if (columns <= 0 || rows <= 0) return [];
      const stride = 1 + Math.ceil((columns * this.channels * this.depth) / 8);
      const start = this.nbytes;
      this.nbytes += rows * stride;
      return [{ left, top, across, down, rows, stride, start }];
    });
  }

  // The file without colour tags, orientation or animation: the picture that was compared.
  untagged() {
    return new Blob([...this.essentials, PNG_END], { type: "image/png" });
  }

  // Resolves once colorAt works.
  readSamples() {
    this.reading ??= this.inflate().then((data) => this.unfilter(data));
    return this.reading;
  }

  // Spare bytes after the zlib stream are legal in PNG, but to a browser they are an error, which
  // drops the output that was not yet read. So the stream is fed by pieces, and the piece that
  // fails is fed again in smaller ones, until the output is whole before the error comes.
  async inflate() {
    const input = new Uint8Array(await new Blob(this.compressed).arrayBuffer());
    const output = new Uint8Array(this.nbytes);
    for (let from = 0, step = PNG_PIECE; step >= 1; step /= 32) {
      from = await inflatePieces(input, output, from, step);
      if (from === null) return output;
    }
    throw new Error("the image data cannot be read");
  }

  async unfilter(data) {
    const unit = Math.ceil((this.channels * this.depth) / 8);
    let sinceBreath = 0;
    for (const { start, rows, stride } of this.passes) {
      let above = new Uint8Array(stride - 1);
      for (let at = start; at < start + rows * stride; at += stride) {
        const row = data.subarray(at + 1, at + stride);
        unfilterRow(data[at], row, above, unit);
        above = row;
        if ((sinceBreath += stride) > 1 << 20) {
          sinceBreath = 0;
          await breathe();
        }
      }
    }
    this.samples = data;
  }

  samplesAt(x, y) {
    const pass = this.passes.find((p) => x % p.across === p.left && y % p.down === p.top);
    const row = pass.start + ((y - pass.top) / pass.down) * pass.stride + 1;
    const first = ((x - pass.left) / pass.across) * this.channels;
    return Array.from({ length: this.channels }, (_, channel) => {
      const bit = (first + channel) * this.depth;
      const at = row + (bit >> 3);
      if (this.depth === 16) return (this.samples[at] << 8) | this.samples[at + 1];
      return (this.samples[at] >> (8 - this.depth - (bit & 7))) & ((1 << this.depth) - 1);
    });
  }

  // Red, green, blue and alpha, of 16 bits each.
  colorAt(x, y) {
    const samples = this.samplesAt(x, y);
    const key = this.transparency;
    if (this.colorType === 3) {
      const [index] = samples;
      return [...this.palette.subarray(3 * index, 3 * index + 3), key?.[index] ?? 255].map((v) => v * 257);
    }
    const full = (1 << this.depth) - 1;
    if (this.colorType < 4) {
      const keyed = key && samples.every((v, i) => v === (((key[2 * i] << 8) | key[2 * i + 1]) & full));
      samples.push(keyed ? 0 : full);
    }
    if (samples.length === 2) samples.unshift(samples[0], samples[0]);
    return samples.map((v) => (v * 65535) / full);
  }
}

// Feeds `input` in large pieces up to `from`, and `step` bytes at a time after it. Gives null once
// `output` is full, or else the start of the piece that failed.
async function inflatePieces(input, output, from, step) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  let filled = 0;
  const write = (piece) => {
    output.set(piece, filled);
    filled += piece.length;
  };
  const drained = readable.pipeTo(new WritableStream({ write })).catch(() => {});
  let at = 0;
  while (at < input.length && filled < output.length) {
    const end = at < from ? Math.min(at + PNG_PIECE, from) : at + step;
    if (await writer.write(input.subarray(at, end)).catch(() => true)) break;
    at = end;
    await breathe();
  }
  await writer.close().catch(() => {});
  await drained;
  return filled === output.length ? null : at;
}

function unfilterRow(filter, row, above, unit) {
  const length = row.length;
  if (filter === 1) {
    for (let i = unit; i < length; i++) row[i] += row[i - unit];
  } else if (filter === 2) {
    for (let i = 0; i < length; i++) row[i] += above[i];
  } else if (filter === 3) {
    for (let i = 0; i < length; i++) row[i] += ((i < unit ? 0 : row[i - unit]) + above[i]) >> 1;
  } else if (filter === 4) {
    for (let i = 0; i < unit; i++) row[i] += above[i];
    for (let i = unit; i < length; i++) row[i] += paeth(row[i - unit], above[i], above[i - unit]);
  }
}

function paeth(left, up, corner) {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

// Lets waiting events run, without the delay of a timer.
function breathe() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

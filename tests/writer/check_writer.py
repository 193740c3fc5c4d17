"""Decodes each NAME.png in a folder with Python's zlib, and compares it with NAME.rgba.

    check_writer.py FOLDER
"""

import struct
import sys
import zlib
from pathlib import Path

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def require(condition, fault):
    if not condition:
        raise ValueError(fault)


def read_chunks(file):
    """The data of each type of chunk, joined."""
    require(file[:8] == b"\x89PNG\r\n\x1a\n", "bad signature")
    chunks, at = {}, 8
    while at < len(file):
        end = at + 8 + int.from_bytes(file[at:at + 4], "big")
        require(zlib.crc32(file[at + 4:end]).to_bytes(4, "big") == file[end:end + 4], "bad CRC")
        name = file[at + 4:at + 8].decode()
        chunks[name] = chunks.get(name, b"") + file[at + 8:end]
        at = end + 4
    return chunks


def predict(kind, a, b, c):
    if kind == 4:
        return min((a, b, c), key=lambda guess: abs(a + b - c - guess))
    return (0, a, b, (a + b) // 2)[kind]


def unfilter(data, row_nbytes, step):
    above = bytes(step + row_nbytes)
    for at in range(0, len(data), 1 + row_nbytes):
        kind, row = data[at], bytearray(step) + data[at + 1:at + 1 + row_nbytes]
        for i in range(step, len(row) if kind else 0):
            row[i] = (row[i] + predict(kind, row[i - step], above[i], above[i - step])) % 256
        yield row[step:]
        above = row


def unpack(row, depth):
    if depth == 16:
        return struct.unpack(f">{len(row) // 2}H", row)
    return [byte >> shift & 2**depth - 1 for byte in row for shift in range(8 - depth, -1, -depth)]


def to_rgba(samples, color, depth, chunks):
    alphas = chunks.get("tRNS", b"")
    if color == 3:
        index = samples[0]
        alpha = alphas[index] if index < len(alphas) else 255
        return [257 * value for value in (*chunks["PLTE"][3 * index:3 * index + 3], alpha)]
    values = [sample * 65535 // (2**depth - 1) for sample in samples]
    if color in (0, 2):
        values.append(0 if tuple(samples) == unpack(alphas, 16) else 65535)
    return values if len(values) == 4 else [values[0]] * 3 + [values[1]]


def decode(file):
    chunks = read_chunks(file)
    width, height, depth, color = struct.unpack(">IIBB3x", chunks["IHDR"])
    count = CHANNELS[color]
    row_nbytes = (width * count * depth + 7) // 8
    inflater = zlib.decompressobj()
    data = inflater.decompress(chunks["IDAT"])
    require(inflater.eof and not inflater.unused_data, "the stream does not end with its chunks")
    require(len(data) == height * (1 + row_nbytes), "the wrong amount of image data")
    pixels = bytearray()
    for row in unfilter(data, row_nbytes, (count * depth + 7) // 8):
        samples = unpack(row, depth)
        for at in range(0, width * count, count):
            pixels += struct.pack(">4H", *to_rgba(samples[at:at + count], color, depth, chunks))
    return pixels


def main():
    paths, nfailed = sorted(Path(sys.argv[1]).glob("*.png")), 0
    for path in paths:
        try:
            wanted = path.with_suffix(".rgba").read_bytes()
            require(decode(path.read_bytes()) == wanted, "the pixels differ")
        except (ValueError, LookupError, struct.error, zlib.error) as fault:
            print(f"{path}: {fault}")
            nfailed += 1
    print(f"{len(paths) - nfailed} passed, {nfailed} failed")
    return 1 if nfailed or not paths else 0


if __name__ == "__main__":
    sys.exit(main())

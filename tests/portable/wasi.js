// usage: node wasi.js PROGRAM.wasm
// Runs a program for WASI, which sees the working folder and nothing else.
'use strict';
const fs = require('node:fs');
const { WASI } = require('node:wasi');

const wasi = new WASI({ version: 'preview1', preopens: { '.': '.' }, returnOnExit: true });
const program = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
process.exitCode = wasi.start(new WebAssembly.Instance(program, imports));

// node ask.js ANSWERS.wasm QUESTION INPUT_FILE prints what answers.hpp describes.
'use strict';
const fs = require('fs');

const [moduleFile, question, inputFile] = process.argv.slice(2);
const compiled = new WebAssembly.Module(fs.readFileSync(moduleFile));

// No answer may depend on the clock, or on anything else outside.
const wasi = {};
for (const {name} of WebAssembly.Module.imports(compiled)) {
  wasi[name] = () => {
    throw new Error(`the module called ${name}`);
  };
}
const wasm = new WebAssembly.Instance(compiled, {wasi_snapshot_preview1: wasi}).exports;
wasm._initialize();

const request = Buffer.concat([Buffer.from(`${question}\n`), fs.readFileSync(inputFile)]);
const requestAt = wasm.request(request.length);
new Uint8Array(wasm.memory.buffer).set(request, requestAt);
const responseAt = wasm.respond();
const response = new Uint8Array(wasm.memory.buffer, responseAt);
process.stdout.write(response.subarray(0, response.indexOf(0)));

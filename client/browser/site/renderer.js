// Draws the game's triangles with WebGL 1, all in one call.

import {memoryAt} from './memory.js';
import {canvas} from './page.js';

const ATLAS_SIDE = 2048;
const VERTEX_BYTES = 20;

const VERTEX_SHADER = `
  attribute vec2 at;
  attribute vec4 colour;
  attribute vec2 texel;
  uniform vec2 size;
  varying vec4 tint;
  varying vec2 place;
  void main() {
    gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    tint = colour;
    place = texel / ${ATLAS_SIDE}.0;
  }`;

const FRAGMENT_SHADER = `
  #ifdef GL_FRAGMENT_PRECISION_HIGH
  precision highp float;
  #else
  precision mediump float;
  #endif
  uniform sampler2D atlas;
  varying vec4 tint;
  varying vec2 place;
  void main() {
    gl_FragColor = tint * texture2D(atlas, place);
  }`;

/** @type {WebGLRenderingContext} */
let gl;
/** @type {WebGLUniformLocation | null} */
let sizeUniform = null;

function linkProgram() {
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  for (const source of [VERTEX_SHADER, FRAGMENT_SHADER]) {
    const type = source === VERTEX_SHADER ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
}

/** Sets up a new or restored context, with an empty atlas. Returns whether it can draw. */
export function startRenderer() {
  const context = canvas.getContext('webgl', {alpha: false, antialias: false, depth: false});
  if (!context) return false;
  gl = context;
  const program = linkProgram();
  if (!program) return false;
  gl.useProgram(program);
  sizeUniform = gl.getUniformLocation(program, 'size');

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const {name, count, type, offset} of [
    {name: 'at', count: 2, type: gl.FLOAT, offset: 0},
    {name: 'colour', count: 4, type: gl.UNSIGNED_BYTE, offset: 8},
    {name: 'texel', count: 2, type: gl.FLOAT, offset: 12},
  ]) {
    const attribute = gl.getAttribLocation(program, name);
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, count, type, type === gl.UNSIGNED_BYTE, VERTEX_BYTES, offset);
  }

  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ATLAS_SIDE, ATLAS_SIDE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  }
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  // Triangles of plain colour take the first texel.
  fillAtlas(0, 0, 1, 1, new Uint8Array([255, 255, 255, 255]));

  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  return true;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {Uint8Array} rgba
 */
export function fillAtlas(x, y, width, height, rgba) {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
}

/** @type {import('./host.js').Imports} */
export const rendererImports = {
  draw_triangles(vertices, count, width, height, red, green, blue) {
    // A canvas is wiped when its size is set, so that waits until there is a picture for it.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(sizeUniform, width, height);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, memoryAt(vertices, count * VERTEX_BYTES), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, count);
  },
};

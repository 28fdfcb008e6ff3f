// Measures text in the system's fonts, and draws it into the atlas.

import {integersAt, textAt} from './memory.js';
import {byId} from './page.js';
import {fillAtlas} from './renderer.js';
import {followLanguage} from './translations.js';

// It is in the document, because a canvas takes its Chinese glyphs' forms from the language around it.
const glyphCanvas = /** @type {HTMLCanvasElement} */ (byId('glyphs'));
const pen = /** @type {CanvasRenderingContext2D} */ (glyphCanvas.getContext('2d', {willReadFrequently: true}));
let fontFamily = 'sans-serif';
let penStyle = '';

/**
 * @param {number} size
 * @param {number} rightToLeft
 */
function usePen(size, rightToLeft) {
  const style = `${size} ${rightToLeft}`;
  if (style === penStyle) return;
  penStyle = style;
  pen.font = `${size}px ${fontFamily}`;
  pen.direction = rightToLeft ? 'rtl' : 'ltr';
  pen.textAlign = 'left';
  pen.fillStyle = '#fff';
}

/**
 * Whether any pixel is clearly not white, as in an emoji. Faint ones have lost their colour to rounding.
 * @param {Uint8Array} rgba
 */
function hasColour(rgba) {
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] > 127 && Math.min(rgba[at], rgba[at + 1], rgba[at + 2]) < 224) return true;
  }
  return false;
}

/** @type {import('./host.js').Imports} */
export const glyphImports = {
  set_language(tag) {
    document.documentElement.lang = textAt(tag);
    fontFamily = getComputedStyle(document.body).fontFamily;
    penStyle = '';
    followLanguage();
  },

  text_width(text, size) {
    usePen(size, 0);
    return pen.measureText(textAt(text)).width;
  },

  text_ink(text, size, rightToLeft, inkAt) {
    const characters = textAt(text);
    if (characters === ' ') return;
    usePen(size, rightToLeft);
    const box = pen.measureText(characters);
    // Smoothed edges stray outside the box, and a glyph may be moved by part of a pixel.
    const left = Math.floor(Math.min(-box.actualBoundingBoxLeft, 0)) - 1;
    const right = Math.ceil(Math.max(box.actualBoundingBoxRight, box.width)) + 2;
    const top = Math.floor(-box.actualBoundingBoxAscent) - 2;
    const bottom = Math.ceil(box.actualBoundingBoxDescent) + 2;
    integersAt(inkAt, 4).set([left, top, right - left, bottom - top]);
  },

  draw_text(text, size, rightToLeft, rectangleAt, penX, penY) {
    const [x, y, width, height] = integersAt(rectangleAt, 4);
    if (width > glyphCanvas.width || height > glyphCanvas.height) {
      glyphCanvas.width = Math.max(glyphCanvas.width, width);
      glyphCanvas.height = Math.max(glyphCanvas.height, height);
      penStyle = '';
    }
    usePen(size, rightToLeft);
    pen.clearRect(0, 0, width, height);
    pen.fillText(textAt(text), penX, penY);
    const rgba = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
    fillAtlas(x, y, width, height, rgba);
    return hasColour(rgba);
  },
};

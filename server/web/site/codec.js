// Protocol Buffers and their framing, for the messages in schema.js.

import {MESSAGES} from './schema.js';

const VARINT = 0;
const DELIMITED = 2;
/** @type {Record<number, number>} The sizes of the fixed wire types. */
const FIXED_BYTES = {1: 8, 5: 4};
const LARGEST_FRAME = 1 << 20;
const LONGEST_LENGTH = 5;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', {ignoreBOM: true});

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** Read as a signed 64-bit number, and exact within 2 ** 53. */
  varint() {
    let low = 0;
    let high = 0;
    for (let shift = 0; shift < 70 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++];
      const digit = byte & 0x7f;
      if (shift < 32) low |= digit << shift;
      if (shift >= 28) high |= shift === 28 ? digit >> 4 : digit << (shift - 32);
      if (byte < 0x80) return high * 2 ** 32 + (low >>> 0);
    }
    throw new Error('a number is cut off');
  }

  /** @param {number} count */
  take(count) {
    if (!(count >= 0 && this.at + count <= this.bytes.length)) throw new Error('a field cannot be read');
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  /** @param {number} wireType */
  value(wireType) {
    if (wireType === VARINT) return this.varint();
    return this.take(wireType === DELIMITED ? this.varint() : FIXED_BYTES[wireType]);
  }
}

/** @param {string} type */
function isDelimited(type) {
  return type in MESSAGES || ['string', 'text', 'bytes'].includes(type);
}

/**
 * @param {string} type
 * @param {number | Uint8Array} raw
 */
function valueOf(type, raw) {
  if (isDelimited(type) === (typeof raw === 'number')) throw new Error('a field is of the wrong type');
  if (typeof raw === 'number') return type === 'bool' ? raw !== 0 : raw;
  if (type in MESSAGES) return decode(type, raw);
  return type === 'bytes' ? raw : decoder.decode(raw);
}

/**
 * Repeated numbers may come packed into one field.
 * @param {string} type
 * @param {number | Uint8Array} raw
 */
function unpacked(type, raw) {
  if (isDelimited(type) || typeof raw === 'number') return [raw];
  const values = [];
  for (const reader = new Reader(raw); reader.at < raw.length;) values.push(reader.varint());
  return values;
}

/**
 * Absent fields take their defaults, but for optional ones and the choices of a ServerMessage.
 * Unknown fields are skipped.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function decode(name, bytes) {
  const fields = Object.entries(MESSAGES[name]);
  /** @type {Record<string, any>} */
  const message = {};
  for (const [key, [, type, label]] of fields) {
    if (label === 'optional' || name === 'ServerMessage') continue;
    message[key] = label === 'repeated' ? [] : valueOf(type, isDelimited(type) ? new Uint8Array() : 0);
  }
  for (const reader = new Reader(bytes); reader.at < bytes.length;) {
    const tag = reader.varint();
    const raw = reader.value(tag & 7);
    const field = fields.find(([, [number]]) => number === tag >>> 3);
    if (!field) continue;
    const [key, [, type, label]] = field;
    if (label === 'repeated') message[key].push(...unpacked(type, raw).map((one) => valueOf(type, one)));
    else message[key] = valueOf(type, raw);
  }
  return message;
}

/**
 * @param {number} value Not negative.
 * @returns {number[]}
 */
function varintOf(value) {
  return value < 0x80 ? [value] : [value % 0x80 | 0x80, ...varintOf(Math.floor(value / 0x80))];
}

/** @param {ArrayLike<number>} bytes */
function delimited(bytes) {
  return [...varintOf(bytes.length), ...Array.from(bytes)];
}

/**
 * @param {string} name
 * @param {Record<string, any>} message
 * @returns {number[]}
 */
function encode(name, message) {
  return Object.entries(message).flatMap(([key, given]) => {
    const [number, type, label] = MESSAGES[name][key];
    return (label === 'repeated' ? given : [given]).flatMap((/** @type {any} */ value) => {
      if (!isDelimited(type)) return [...varintOf(number * 8 + VARINT), ...varintOf(Number(value))];
      const bytes = type in MESSAGES ? encode(type, value) : encoder.encode(value);
      return [...varintOf(number * 8 + DELIMITED), ...delimited(bytes)];
    });
  });
}

/** @param {Record<string, object>} message A ClientMessage. */
export function frameOf(message) {
  return Uint8Array.from(delimited(encode('ClientMessage', message)));
}

/** Turns a stream of bytes, split anywhere, into the server's messages. */
export class FrameDecoder {
  constructor() {
    this.rest = new Uint8Array();
  }

  /**
   * Throws if the bytes are not the protocol.
   * @param {Uint8Array} arrived
   * @returns {import('./schema.js').ServerMessage[]}
   */
  feed(arrived) {
    let bytes = new Uint8Array(this.rest.length + arrived.length);
    bytes.set(this.rest);
    bytes.set(arrived, this.rest.length);
    const messages = [];
    while (bytes.length >= LONGEST_LENGTH || bytes.some((byte) => byte < 0x80)) {
      const reader = new Reader(bytes);
      const length = reader.varint();
      if (length > LARGEST_FRAME) throw new Error('a frame is too large');
      if (reader.at + length > bytes.length) break;
      messages.push(decode('ServerMessage', reader.take(length)));
      bytes = bytes.subarray(reader.at);
    }
    this.rest = bytes;
    return messages;
  }
}

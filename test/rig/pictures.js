import { crc32, deflateSync } from 'node:zlib';
import jpegFormat from '@jimp/js-jpeg';
import pngFormat from '@jimp/js-png';

const uint32 = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** EXIF with an orientation, followed by `words`. */
export const exif = (orientation, words = '') =>
  bytesOf(Buffer.from(`4d4d002a0000000800010112000300000001000${orientation}000000000000`, 'hex'), words);

/** A PNG in one shade of grey, or in that of `shade(x, y)`. `chunks` are added, or replace those of the same type. */
export function png(width, height, shade = 0, chunks = {}) {
  const rows = Buffer.alloc((width + 1) * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) rows[y * (width + 1) + 1 + x] = shade.call ? shade(x, y) : shade;
  const all = { IHDR: pngHeader(width, height), ...chunks, IDAT: deflateSync(rows), IEND: '' };
  const framed = Object.entries(all).flatMap(([type, data]) => [
    uint32(data.length),
    type,
    data,
    uint32(crc32(bytesOf(type, data))),
  ]);
  return bytesOf(Buffer.from('89504e470d0a1a0a', 'hex'), ...framed);
}

export const pngHeader = (width, height) => bytesOf(uint32(width), uint32(height), [8, 0, 0, 0, 0]);

/** A JPEG as a phone saves it, with `words` in its EXIF, in a comment and after its end. */
export function photo(width, height, shade, { orientation = 1, words = '' } = {}) {
  const data = Buffer.alloc(width * height * 4, 255);
  for (let at = 0; at < width * height; at++) {
    const value = shade(at % width, Math.floor(at / width));
    for (let channel = 0; channel < 3; channel++) data[at * 4 + channel] = value;
  }
  const plain = jpegFormat().encode({ data, width, height }, { quality: 90, chromaSubsampling: '4:2:0' });
  const segment = (marker, body) => bytesOf([0xff, marker], uint32(body.length + 2).subarray(2), body);
  const metadata = [segment(0xe1, bytesOf('Exif\0\0', exif(orientation, words))), segment(0xfe, words)];
  return bytesOf(plain.subarray(0, 2), ...metadata, plain.subarray(2), words);
}

/** Its size, and which of its corners are light, row by row. */
export function looks(bytes) {
  const { data, width, height } = (bytes[0] === 0xff ? jpegFormat() : pngFormat()).decode(bytes);
  const corners = [0, width - 1, (height - 1) * width, height * width - 1];
  return { width, height, corners: corners.map((at) => (data[at * 4] > 127 ? 'o' : '.')).join('') };
}

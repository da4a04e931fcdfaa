import { expect, test } from 'vitest';
import { render } from '../../../src/core/text/message.js';
import { convert } from '../../../src/recorder/images/convert.js';
import { readOriginal } from '../../../src/recorder/images/image-file.js';
import { exif, looks, photo, png } from '../../rig/pictures.js';
import { Repo } from '../../rig/repo.js';

const WORDS = 'taken-at-home';
const lightTopLeft = (x, y) => (x < 16 && y < 8 ? 255 : 0);

test.each([
  [1, 32, 'o...'],
  [2, 32, '.o..'],
  [3, 32, '...o'],
  [4, 32, '..o.'],
  [5, 16, 'o...'],
  [6, 16, '.o..'],
  [7, 16, '...o'],
  [8, 16, '..o.'],
])(
  'orientation %i comes out upright and without metadata, as a JPEG and as a PNG',
  async (orientation, width, corners) => {
    const originals = [
      photo(32, 16, lightTopLeft, { orientation, words: WORDS }),
      Buffer.concat([
        png(32, 16, lightTopLeft, { eXIf: exif(orientation, WORDS), tEXt: `Comment\0${WORDS}` }),
        Buffer.from(WORDS),
      ]),
    ];
    for (const original of originals) {
      const stored = await convert(original);
      expect(looks(stored)).toEqual({ width, height: 48 - width, corners });
      expect(stored[0]).toBe(original[0]);
      expect(stored.toString('latin1')).not.toMatch(/taken-at-home|Exif|eXIf/);
    }
  },
);

test('a PNG whose EXIF is damaged is kept as it lies', async () => {
  expect(looks(await convert(png(32, 16, lightTopLeft, { eXIf: 'MM\0*zzzz' }))).corners).toBe('o...');
});

test.each([
  [3200, 100, 1600, 50],
  [100, 3200, 50, 1600],
  [5000, 1, 1600, 1],
  [1600, 3, 1600, 3],
  [1, 1, 1, 1],
])('%i by %i is stored as %i by %i', async (w, h, width, height) => {
  expect(looks(await convert(png(w, h, 200)))).toEqual({ width, height, corners: 'oooo' });
});

test.each([
  ['it is a HEIC photo', '\0\0\0\x18ftypheic\0\0\0\0mif1'],
  ['its format is AVIF', '\0\0\0\x18ftypavif'],
  ['its format is WebP', 'RIFF\n\0\0\0WEBPVP8 '],
  ['its format is GIF', 'GIF89a'],
  ['its format is SVG', '<?xml version="1.0"?>\n<svg xmlns="">'],
  ['it is not a PNG or JPEG image', 'text'],
  ['it is empty', ''],
  ['it is over 32 MiB', Buffer.alloc(32 * 2 ** 20 + 1)],
])('a file is refused without decoding if %s', (why, content) => {
  expect(render(readOriginal(new Repo().write({ 'a.png': content }).path('a.png')).why)).toBe(why);
});

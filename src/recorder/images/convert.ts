import { createJimp } from '@jimp/core';
import jpeg from '@jimp/js-jpeg';
import png from '@jimp/js-png';
import { methods as resizing } from '@jimp/plugin-resize';
import { MAX_MEGAPIXELS, MAX_SIDE } from './limits.js';
import { pngOrientation, upright } from './png-orientation.js';

const Jimp = createJimp({ formats: [jpeg, png], plugins: [resizing] });
/** The JPEG decoder's own limit would refuse some photos that are within ours. */
const MAX_DECODER_MIB = 1536;

/** The same picture in the same format: upright, no larger than `MAX_SIDE`, in sRGB and without metadata. */
export async function convert(bytes: Buffer): Promise<Buffer> {
  const image = await Jimp.fromBuffer(bytes, {
    'image/jpeg': { maxResolutionInMP: MAX_MEGAPIXELS, maxMemoryUsageInMB: MAX_DECODER_MIB },
    'image/png': { maxResolutionInMP: MAX_MEGAPIXELS },
  });
  const scale = MAX_SIDE / Math.max(image.width, image.height);
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  if (scale < 1) image.resize({ w: scaled(image.width), h: scaled(image.height) });
  // Without `icc: false` the file's colour profile is copied, and that can name a device.
  if (image.mime === 'image/jpeg') return image.getBuffer('image/jpeg', { quality: 80, icc: false, exif: false });
  image.bitmap = upright(image.bitmap, pngOrientation(bytes));
  return image.getBuffer('image/png', { deflateLevel: 6, deflateStrategy: 0, icc: false });
}

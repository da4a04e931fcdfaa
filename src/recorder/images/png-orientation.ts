// The library turns a JPEG upright, but ignores the same EXIF tag in a PNG.

const ORIENTATION_TAG = 0x0112;

interface Bitmap {
  data: Buffer;
  width: number;
  height: number;
}

/** From 1, which is upright, to 8. */
export function pngOrientation(png: Buffer): number {
  try {
    for (let at = 8; ; at += 12 + png.readUInt32BE(at)) {
      if (png.toString('latin1', at + 4, at + 8) === 'eXIf') return orientationIn(png.subarray(at + 8));
    }
  } catch {
    // The file ended without EXIF, or its EXIF points outside it.
    return 1;
  }
}

function orientationIn(exif: Buffer): number {
  const view = new DataView(exif.buffer, exif.byteOffset, exif.length);
  const isLittleEndian = exif.toString('latin1', 0, 2) === 'II';
  const directory = view.getUint32(4, isLittleEndian);
  for (let index = 0; index < view.getUint16(directory, isLittleEndian); index++) {
    const entry = directory + 2 + 12 * index;
    if (view.getUint16(entry, isLittleEndian) === ORIENTATION_TAG) return view.getUint16(entry + 8, isLittleEndian);
  }
  return 1;
}

export function upright(bitmap: Bitmap, orientation: number): Bitmap {
  if (orientation < 2 || orientation > 8) return bitmap;
  const { data, width, height } = bitmap;
  const isOnItsSide = orientation > 4;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const turned = Buffer.alloc(data.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [column, row] = [flipsX ? width - 1 - x : x, flipsY ? height - 1 - y : y];
      const target = isOnItsSide ? column * height + row : row * width + column;
      turned.writeUInt32BE(data.readUInt32BE((y * width + x) * 4), target * 4);
    }
  }
  return isOnItsSide ? { data: turned, width: height, height: width } : { data: turned, width, height };
}

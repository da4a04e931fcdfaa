/** By how a file starts. Formats that cannot be stored are here so that a message can name them. */
const SIGNATURES: Record<string, RegExp> = {
  PNG: /^\x89PNG/,
  JPEG: /^\xff\xd8\xff/,
  AVIF: /^.{4}ftypavi[fs]/s,
  HEIC: /^.{4}ftyp(?:he[iv][cxms]|m[is]f1)/s,
  video: /^.{4}ftyp|^.\x45\xdf\xa3/s,
  GIF: /^GIF8[79]a/,
  WebP: /^RIFF.{4}WEBP/s,
  TIFF: /^(?:II\*\0|MM\0\*)/,
  BMP: /^BM.{4}\0{4}/s,
  PDF: /^%PDF-/,
  SVG: /^[^\0]*<svg[\s>]/,
};

export function formatOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 512);
  return Object.keys(SIGNATURES).find((format) => SIGNATURES[format]?.test(start));
}

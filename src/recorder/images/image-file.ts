import { readFileSync, statSync } from 'node:fs';
import { sha256 } from '../../core/json/digest.js';
import { IMAGES_FOLDER } from '../../core/plan/layout.js';
import type { RunFacts } from '../../core/state/schema.js';
import { errnoOf, messageOf } from '../../core/text/errors.js';
import { type Message, msg, verbatim } from '../../core/text/message.js';
import { isAbsent } from '../../workspace/disk.js';
import { formatOf } from './formats.js';
import { MAX_IMAGE_MIB, MAX_MEGAPIXELS } from './limits.js';
import { convertInThread } from './thread.js';

/** A picture as it will be stored. */
export interface StoredImage {
  name: string;
  path: string;
  bytes: Buffer;
}

/** Why a file cannot be stored. `why` is a clause about "it", and `advice` is whole sentences. */
export interface Unusable {
  why: Message;
  advice: string;
}

const EXTENSIONS: Record<string, string> = { PNG: 'png', JPEG: 'jpg' };
const SAVE_AGAIN = 'Save it as a PNG or JPEG file.';
const SHRINK = 'Save a smaller copy.';

/** Never throws: whatever is wrong with a picture must not cost a run its result. */
export async function prepareImage(file: string, name: string): Promise<StoredImage | Unusable> {
  const original = readOriginal(file);
  if ('why' in original) return original;
  try {
    const bytes = await convertInThread(original.bytes);
    return { name, path: `${IMAGES_FOLDER}/${sha256(bytes)}.${original.extension}`, bytes };
  } catch (error) {
    const cause = messageOf(error);
    return /maxResolutionInMP|maximum resolution|too large/.test(cause)
      ? { why: msg`it has more than ${MAX_MEGAPIXELS} megapixels`, advice: SHRINK }
      : { why: msg`it is cut off or damaged (${cause})`, advice: 'Save or copy it again.' };
  }
}

/** Finds all that can be wrong with a file without decoding it. */
export function readOriginal(file: string): { bytes: Buffer; extension: string } | Unusable {
  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return { why: msg`it is not a file`, advice: 'Name each picture by itself.' };
    if (stats.size > MAX_IMAGE_MIB * 2 ** 20) return { why: msg`it is over ${MAX_IMAGE_MIB} MiB`, advice: SHRINK };
    bytes = readFileSync(file);
  } catch (error) {
    return isAbsent(error)
      ? { why: msg`it does not exist`, advice: 'Check the spelling.' }
      : { why: msg`it cannot be read (${errnoOf(error) ?? messageOf(error)})`, advice: 'Check its permissions.' };
  }
  if (bytes.length === 0) return { why: msg`it is empty`, advice: SAVE_AGAIN };
  const format = formatOf(bytes);
  if (format === undefined) return { why: msg`it is not a PNG or JPEG image`, advice: SAVE_AGAIN };
  const extension = EXTENSIONS[format];
  if (extension) return { bytes, extension };
  return format === 'HEIC'
    ? { why: msg`it is a HEIC photo`, advice: 'Export it as a JPEG file.' }
    : { why: msg`its format is ${verbatim(format)}`, advice: SAVE_AGAIN };
}

/** What `Recorder.save` takes. */
export function forRecord(images: readonly StoredImage[]): { listed: RunFacts['images']; bytes: Buffer[] } {
  return {
    listed: images.length > 0 ? images.map(({ name, path }) => ({ name, path })) : undefined,
    bytes: images.map(({ bytes }) => bytes),
  };
}

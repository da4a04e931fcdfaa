import { basename } from 'node:path';
import { IMAGES_FOLDER } from '../../core/plan/layout.js';
import { fail, failIfAny } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import { render } from '../../core/text/message.js';
import { failUnlessPlainFolder } from '../../store/save-files.js';
import type { Project } from '../../workspace/project.js';
import type { Mask } from '../output/mask.js';
import { prepareImage, readOriginal, type StoredImage, type Unusable } from './image-file.js';
import { MAX_IMAGES } from './limits.js';

/** `files` are absolute. Fails unless every one of them can be stored. */
export async function imagesOfAttestation(
  project: Project,
  files: readonly string[],
  mask: Mask,
): Promise<StoredImage[]> {
  const named = [...new Set(files)].map((file) => ({ file, name: basename(file) }));
  if (named.length === 0) return [];
  if (named.length > MAX_IMAGES)
    fail('USAGE', `--image names ${named.length} files, but a record keeps ${MAX_IMAGES} at most. Leave some out.`);
  failUnlessPlainFolder(project, IMAGES_FOLDER);
  // What is quick to find is said at once, for all files, before any is decoded.
  failIfAny(
    named.flatMap(({ file, name }) => {
      const original = readOriginal(file);
      return 'why' in original ? { code: 'USAGE', message: refusal(name, original) } : [];
    }),
  );
  const images: StoredImage[] = [];
  for (const { file, name } of named.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))) {
    const image = await prepareImage(file, await mask.excerpt(name));
    images.push('why' in image ? fail('USAGE', refusal(name, image)) : image);
  }
  return images;
}

function refusal(name: string, { why, advice }: Unusable): string {
  return `Nothing was recorded. The image ${quoted(name)} cannot be kept, because ${render(why)}. ${advice}`;
}

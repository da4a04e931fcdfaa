import { join } from 'node:path';
import { IMAGES_FOLDER, OWN_FOLDER } from '../../core/plan/layout.js';
import type { CommandTask } from '../../core/plan/plan.js';
import { pluralize } from '../../core/text/format.js';
import { listNames, type Message, msg, verbatim } from '../../core/text/message.js';
import { isPlainFolder } from '../../store/save-files.js';
import { Disk, preciseStats } from '../../workspace/disk.js';
import type { Project } from '../../workspace/project.js';
import type { Mask } from '../output/mask.js';
import type { Interrupt } from '../process/interrupt.js';
import type { Report } from '../results/run-reports.js';
import { prepareImage, type StoredImage, type Unusable } from './image-file.js';
import { MAX_IMAGES } from './limits.js';

const MAX_WARNINGS = 5;

interface Request {
  project: Project;
  task: CommandTask;
  interrupt: Interrupt;
  warn(text: Message): void;
}

/** The first of the files that can be stored. Whatever keeps one out is only a warning. */
export async function imagesOfCheck(
  { project, task: { id }, interrupt, warn }: Request,
  files: readonly Report[],
  mask: Mask,
): Promise<StoredImage[]> {
  const images: StoredImage[] = [];
  const waiting = [...files];
  const warnings: Message[] = [];
  const hasFolder = isPlainFolder(project, IMAGES_FOLDER);
  while (hasFolder && waiting.length > 0 && images.length < MAX_IMAGES && !interrupt.aborted) {
    const { file, shown } = waiting.shift() as Report;
    const name = await mask.excerpt(shown);
    const image = linkOnTheWay(project, shown) ?? (await prepareImage(file, name));
    if (!('why' in image)) images.push(image);
    else warnings.push(msg`${id} did not keep the image ${name}, because ${image.why}. ${verbatim(image.advice)}`);
  }
  for (const warning of warnings.slice(0, MAX_WARNINGS)) warn(warning);
  const unnamed = warnings.length - MAX_WARNINGS;
  if (unnamed > 0) warn(msg`${id} could not keep ${verbatim(pluralize(unnamed, 'more image'))}.`);
  if (waiting.length === 0) return images;

  const first = await Promise.all(waiting.map(({ shown }, at) => (at < MAX_WARNINGS ? mask.excerpt(shown) : shown)));
  const why = !hasFolder
    ? msg`${IMAGES_FOLDER} is a file or a symbolic link, or is behind one. Move it away`
    : images.length < MAX_IMAGES
      ? msg`it was interrupted`
      : msg`a run keeps only its first ${MAX_IMAGES} images by name. Narrow "images" to those that matter`;
  warn(msg`${id} did not keep ${listNames(first, MAX_WARNINGS)}, because ${why}.`);
  return images;
}

/** A link could bring any picture on this machine into a commit. Outside our own folder, a folder may be one. */
function linkOnTheWay({ directory }: Project, path: string): Unusable | undefined {
  const isDirect = path.startsWith(OWN_FOLDER)
    ? new Disk(directory).stat(path)?.isFile()
    : !preciseStats(join(directory, path))?.isSymbolicLink();
  if (isDirect) return undefined;
  return { why: msg`it is reached through a symbolic link`, advice: 'Have the check write the file itself.' };
}

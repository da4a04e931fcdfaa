import * as z from 'zod/mini';
import type { ProjectFiles } from '../project-files.js';

/** A value of the wrong type is treated as absent, since the file is not ours to validate. */
const strings = z.catch(z.record(z.string(), z.catch(z.string(), '')), {});
const manifestSchema = z.object({
  scripts: strings,
  devDependencies: strings,
  packageManager: z.catch(z.string(), ''),
});

type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(files: ProjectFiles, folder = ''): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(files.read(`${folder}package.json`) ?? ''));
  } catch {
    return undefined;
  }
}

/** The text of a script, and of all the scripts that it may run. */
export function expandScript({ scripts }: Manifest, name: string): string {
  const reached = new Set([name]);
  for (const current of reached) {
    const words = scripts[current]?.match(/[\w:.*-]+/g) ?? [];
    // npm-run-all takes "lint:*", and concurrently takes "npm:lint".
    const isNamed = (other: string) =>
      words
        .map((word) => word.replace(/^(?:npm|pnpm|yarn|bun):/, ''))
        .some((word) => word === other || (/.\*$/.test(word) && other.startsWith(word.replace(/\*+$/, ''))));
    for (const other of Object.keys(scripts)) {
      if (other === `pre${current}` || other === `post${current}` || isNamed(other)) reached.add(other);
    }
  }
  return [...reached].map((script) => scripts[script]).join('\n');
}

import { isBelow } from '../text/paths.js';

/** Where a project keeps its files, relative to the project. */
export interface Layout {
  /** The project's repository path; empty at the root. */
  prefix: string;
  /** The folder of the plan, with a final slash; empty if that is the project itself. */
  home: string;
  plan: string;
  state: string;
  evidence: string;
  signers: string;
}

export const OWN_FOLDER = '.stillgreen/';
/** For the reports that checks write. It ignores itself. */
export const OUT_FOLDER = `${OWN_FOLDER}out`;

/** These three are in `.stillgreen/` wherever the plan is. */
export const RUNS_FOLDER = `${OWN_FOLDER}runs`;
export const IMAGES_FOLDER = `${OWN_FOLDER}images`;
export const ACCEPTED_FOLDER = `${OWN_FOLDER}accepted`;

/** Whether a path, relative to the project, is the state, a log, a run file or an image. */
export function holdsRecords({ state, evidence }: Layout, path: string): boolean {
  return path === state || [evidence, RUNS_FOLDER, IMAGES_FOLDER].some((folder) => isBelow(folder, path));
}

function layoutIn(prefix: string, home: string): Layout {
  return {
    prefix,
    home,
    plan: `${home}tasks.json`,
    state: `${home}state.json`,
    evidence: `${home}evidence`,
    signers: `${home}allowed_signers`,
  };
}

/** The possible layouts of a directory, the preferred one first. */
export function layoutsOf(prefix: string): [Layout, Layout] {
  return [layoutIn(prefix, OWN_FOLDER), layoutIn(prefix, '')];
}

/** The layout whose state or log a path would be, if a plan stood beside it. Its paths start where `path` does. */
export function layoutAround(path: string): Layout | undefined {
  if (!path.endsWith('state.json') && !path.includes('evidence/')) return undefined;
  const home = /^(|.*\/)(?:state\.json|evidence\/[^/]+)$/s.exec(path)?.[1];
  return home === undefined ? undefined : layoutIn('', home);
}

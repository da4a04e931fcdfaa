/** The attribute `conflict-marker-size` can make the markers longer than seven. */
const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?:\r?$|(?<!=) )/m;

/** A text with conflict markers, once with our side of every conflict and once with theirs. */
export function sidesOfText(text: string): [ours: string, theirs: string] {
  const lines = text.split(/(?<=\n)/);
  const markers = lines.map((line) => ('<|=>'.includes(line.charAt(0)) ? MARKER.exec(line)?.[1] : undefined));
  // A log may have banners that look like markers. Only one that is closed further down opens a conflict.
  const lastAt = new Map(markers.map((marker, at) => [marker, at]));
  const [ours, theirs]: [string[], string[]] = [[], []];
  let [part, size]: ['both' | 'ours' | 'base' | 'theirs', number] = ['both', 0];
  for (const [at, line] of lines.entries()) {
    const marker = markers[at] ?? '';
    const sign = part === 'both' || marker.length === size ? marker.charAt(0) : '';
    if (part === 'both' && sign === '<' && (lastAt.get('>'.repeat(marker.length)) ?? 0) > at)
      [part, size] = ['ours', marker.length];
    else if (part === 'ours' && sign === '|') part = 'base';
    else if ((part === 'ours' || part === 'base') && sign === '=') part = 'theirs';
    else if (part === 'theirs' && sign === '>') part = 'both';
    else {
      if (part === 'both' || part === 'ours') ours.push(line);
      if (part === 'both' || part === 'theirs') theirs.push(line);
    }
  }
  return [ours.join(''), theirs.join('')];
}

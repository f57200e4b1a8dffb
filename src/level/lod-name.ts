/** `LOD` starts a word, or is joined to the last one by a capital, as in `PostLOD2` but not in `Clod2`. */
const LOD_NAME = /^(?:(.*)[-_. ]|(.*[^A-Z])(?=L))?[Ll][Oo][Dd][-_ ]?(\d\d?)([-_. (].*)?$/;

/** Splits `Post_LOD2.001` into `Post`, 2 and `.001`. */
export function lodOf(name: string): { stem: string; level: number; ending: string } | undefined {
  const match = LOD_NAME.exec(name);
  return match ? { stem: match[1] ?? match[2] ?? '', level: Number(match[3]), ending: match[4] ?? '' } : undefined;
}

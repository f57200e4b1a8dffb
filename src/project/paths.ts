/** A path with forward slashes, in which `.` and `..` are resolved as far as possible. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + parts.join('/');
}

export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) as string;

/** The folder of a path, ending in a slash. It is empty for a bare file name. */
export const folderOf = (path: string): string => path.slice(0, path.length - baseName(path).length);

/** A file's extension, in lower case and without the dot. */
export const extensionOf = (path: string): string => /\.([^.\\/]+)$/.exec(path)?.[1].toLowerCase() ?? '';

/** False for a URL, an absolute path, and a path that climbs out. */
export const staysInFolder = (path: string): boolean =>
  !/^(\/|\.\.(\/|$)|[a-z][a-z\d+.-]*:|$)|\0/i.test(normalizePath(path));

/** A path without the drive, root or `..` by which it leaves its folder. */
export const pathInside = (path: string): string => normalizePath(path).replace(/^([a-z]:|\/|\.\.\/)+/i, '');

/** A project and its levels in one file. */
export const ARCHIVE_EXTENSION = 'pipewright';

export const isArchivePath = (path: string): boolean => extensionOf(path) === ARCHIVE_EXTENSION;

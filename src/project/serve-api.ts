/** The page carries a meta tag of this name when `pipewright serve` has a project for it. It holds the project's id. */
export const SERVE_META_NAME = 'pipewright-serve';

export const SERVE_PATHS = { project: '/api/project', file: '/api/file', level: '/api/level', events: '/api/events' };

export interface ServedProject {
  /** The file's name, without its folder. */
  name: string;
  text: string;
  /** A hash of the file's content. */
  revision: string;
}

export type ServedChange =
  | { kind: 'project'; revision: string }
  /** The level whose entry has this `file` changed, or one of its side files did. */
  | { kind: 'level'; file: string };

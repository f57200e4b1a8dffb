/** The most that a project file may hold. */
export const PROJECT_LIMITS = {
  bytes: 256 * 2 ** 20,
  levels: 20_000,
  /** Of all generated levels together. */
  tiles: 500_000,
  pipes: 100_000,
  viasInPipe: 1000,
  editsInPipe: 10_000,
  pathPointsInPipe: 100_000,
  /** The vias and the inner points of paths, of all pipes. Each takes over 10 kB once it is dressed. */
  corners: 200_000,
};

export const cornersAmong = (pathPoints: number): number => Math.max(pathPoints - 2, 0);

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

/** The most that is routed and dressed. A project past these still opens, and the pipes concerned say why they are bare. */
export const ROUTING_LIMITS = {
  // Routing takes time that grows with the square of each of these four.
  pipesInBundle: 100,
  branchesOfPipe: 1000,
  endsAtPoint: 256,
  loopsInPipe: 250,
  /** Only a pipe with very many vias makes a grid this large. */
  gridCells: 100_000_000,
  /** Joints, supports, valves, labels, bands and rungs: 140 km at the defaults. */
  repeatsInPipe: 100_000,
  /** Of all pipes together. More would not fit in memory. */
  parts: 500_000,
};

export const cornersAmong = (pathPoints: number): number => Math.max(pathPoints - 2, 0);

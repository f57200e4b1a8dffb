import { transformPoint } from '../math/matrix.js';
import { nearestOnPolyline } from '../math/segments.js';
import type { Vec3 } from '../math/vec3.js';
import { controlPointsOf, hostsOf, isBranch } from '../project/pipe-points.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { sectionOf } from '../project/section.js';
import { Host } from '../route/tee-host.js';
import { teesOf, type Tees } from '../route/tee.js';
import type { PlacedPipe } from './layout.js';

/** How many of a host's nearest earlier branches a tee may go on. Looking at all of them would take cubic time. */
const MAX_FEEDERS = 16;

function hostOf(placed: PlacedPipe): Host {
  const { pipe, route } = placed.routed;
  return placed.host?.pipe === pipe ? placed.host : (placed.host = new Host(pipe, route.centreline));
}

/** The hosts that pass nearest to a world point, in their own order. */
function nearestHosts(hosts: Host[], point: Vec3): Host[] {
  const ranked = hosts.map((host) => ({ host, gap: nearestOnPolyline(host.centreline.points, point).gap }));
  const nearest = new Set(
    ranked
      .sort((a, b) => a.gap - b.gap)
      .slice(0, MAX_FEEDERS)
      .map(({ host }) => host),
  );
  return hosts.filter((host) => nearest.has(host));
}

/** A tee that the router picks may be on any earlier branch of the host that is large enough, which keeps a tree short. */
function feedersIn(tree: Host[], pipe: Pipe, end: 0 | -1): Host[] {
  const { round, width } = sectionOf(pipe);
  const feeders = tree.filter(({ section }, i) => i > 0 && section.round === round && section.width >= width);
  const next = feeders.length > MAX_FEEDERS && controlPointsOf(pipe).at(end);
  return [tree[0], ...(next ? nearestHosts(feeders, transformPoint(pipeToWorld(pipe), next)) : feeders)];
}

/** Which of the pipes routed so far join which. */
export class Network {
  private readonly found = new Map<string, PlacedPipe>();
  private readonly branches = new Map<string, Host[]>();

  /** The world points at which locked, baked and path pipes join others. They are placed before those are routed. */
  private readonly fixedTees: Vec3[] = [];

  add(placed: PlacedPipe): void {
    const { pipe, route } = placed.routed;
    if (route.failure) return;
    this.found.set(pipe.name, placed);
    if (!isBranch(pipe)) return;
    const isFixed = fixedPointsOf(pipe) !== undefined;
    if (isFixed && pipe.startOn !== undefined) this.fixedTees.push(route.centreline.points[0]);
    if (isFixed && pipe.endOn !== undefined) this.fixedTees.push(route.centreline.points.at(-1)!);
    for (const name of hostsOf(pipe)) {
      if (!this.branches.has(name)) this.branches.set(name, []);
      this.branches.get(name)!.push(hostOf(placed));
    }
  }

  /** The tees of fixed branches that some pipes may be the hosts of. They must not swerve round those branches there. */
  teesToMeet(pipes: Pipe[]): Vec3[] | undefined {
    if (this.fixedTees.length === 0) return undefined;
    const mayBeHost = (pipe: Pipe): boolean => [pipe.name, ...hostsOf(pipe)].some((name) => this.branches.has(name));
    return pipes.some(mayBeHost) ? [...this.fixedTees] : undefined;
  }

  /** Where a branch may join its hosts, or why it cannot. */
  teesFor(pipe: Pipe): Tees | string {
    const lost = hostsOf(pipe).find((name) => !this.found.has(name));
    if (lost !== undefined) return `It joins "${lost}", which has no route.`;
    const { startOn, endOn, adaptive } = pipe;
    const startTree = startOn === undefined ? undefined : this.treeOf(startOn);
    const endTree = endOn === undefined ? undefined : this.treeOf(endOn);
    const start = startTree && (adaptive.start ? feedersIn(startTree, pipe, 0) : [startTree[0]]);
    const end = endTree && (adaptive.end ? feedersIn(endTree, pipe, -1) : [endTree[0]]);
    return teesOf(
      pipe,
      { start, end },
      startTree && endTree ? [...new Set([...startTree, ...endTree])] : (startTree ?? endTree)!,
    );
  }

  /** A pipe, then all that branch from it, however indirectly. */
  private treeOf(name: string): Host[] {
    const tree = new Set([hostOf(this.found.get(name)!)]);
    for (const { pipe } of tree) for (const branch of this.branches.get(pipe.name) ?? []) tree.add(branch);
    return [...tree];
  }
}

import { transformPoint } from '../math/matrix.js';
import { nearestOnPolyline } from '../math/segments.js';
import type { Vec3 } from '../math/vec3.js';
import { controlPointsOf, hostsOf } from '../project/pipe-points.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { sectionOf } from '../project/section.js';
import { teesOf, type Host, type Tees } from '../route/tee.js';
import type { RoutedPipe } from './built-pipe.js';

/** How many of a host's nearest earlier branches a tee may go on. Looking at all of them would take cubic time. */
const MAX_FEEDERS = 16;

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

/** Which of the pipes routed so far join which. */
export class Network {
  private readonly found = new Map<string, Host>();
  private readonly branches = new Map<string, Host[]>();

  /** The world points at which locked, baked and path pipes join others. They are placed before those are routed. */
  private readonly fixedTees: Vec3[] = [];

  add({ pipe, route }: RoutedPipe): void {
    if (route.failure) return;
    const host = { pipe, centreline: route.centreline };
    this.found.set(pipe.name, host);
    const isFixed = fixedPointsOf(pipe) !== undefined;
    if (isFixed && pipe.startOn !== undefined) this.fixedTees.push(route.centreline.points[0]);
    if (isFixed && pipe.endOn !== undefined) this.fixedTees.push(route.centreline.points.at(-1)!);
    for (const name of hostsOf(pipe)) {
      if (!this.branches.has(name)) this.branches.set(name, []);
      this.branches.get(name)!.push(host);
    }
  }

  /** The tees of fixed branches that a pipe may be the host of. It must not swerve round those branches there. */
  teesToMeet(pipe: Pipe): Vec3[] {
    return [pipe.name, ...hostsOf(pipe)].some((name) => this.branches.has(name)) ? [...this.fixedTees] : [];
  }

  /** Where a branch may join its hosts, or why it cannot. */
  teesFor(pipe: Pipe): Tees | string {
    const lost = hostsOf(pipe).find((name) => !this.found.has(name));
    if (lost !== undefined) return `It joins "${lost}", which has no route.`;
    const { round, width } = sectionOf(pipe);
    const canFeed = (host: Host): boolean =>
      sectionOf(host.pipe).round === round && sectionOf(host.pipe).width >= width;
    const trees = [pipe.startOn, pipe.endOn].map((name) => (name === undefined ? undefined : this.treeOf(name)));
    // A tee that the router picks may be on any earlier branch of the host that is large enough, which keeps a tree short.
    const [start, end] = trees.map((tree, i) => {
      if (!tree || !pipe.adaptive[i === 0 ? 'start' : 'end']) return tree?.slice(0, 1);
      const feeders = tree.slice(1).filter(canFeed);
      const next = controlPointsOf(pipe).at(i === 0 ? 0 : -1);
      return [tree[0], ...(next ? nearestHosts(feeders, transformPoint(pipeToWorld(pipe), next)) : feeders)];
    });
    return teesOf(pipe, { start, end }, [...new Set(trees.flatMap((tree) => tree ?? []))]);
  }

  /** A pipe, then all that branch from it, however indirectly. */
  private treeOf(name: string): Host[] {
    const tree = new Set([this.found.get(name)!]);
    for (const { pipe } of tree) for (const branch of this.branches.get(pipe.name) ?? []) tree.add(branch);
    return [...tree];
  }
}

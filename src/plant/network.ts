import type { Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import { fixedPointsOf } from '../route/fixed-route.js';
import { teesOf, type Host, type Tees } from '../route/tee.js';
import type { RoutedPipe } from './built-pipe.js';
import { hostsOf } from './routing-order.js';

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
    const [start, end] = trees.map((tree, i) =>
      tree?.filter((host, k) => k === 0 || (pipe.adaptive[i === 0 ? 'start' : 'end'] && canFeed(host))),
    );
    return teesOf(pipe, { start, end }, [...new Set(trees.flatMap((tree) => tree ?? []))]);
  }

  /** A pipe, then all that branch from it, however indirectly. */
  private treeOf(name: string): Host[] {
    const tree = new Set([this.found.get(name)!]);
    for (const { pipe } of tree) for (const branch of this.branches.get(pipe.name) ?? []) tree.add(branch);
    return [...tree];
  }
}

import type { Vec3 } from '../../math/vec3.js';
import { checkCount } from '../path-data.js';

interface Edge {
  from: Vertex;
  to: Vertex;
  owner: string;
  isUsed: boolean;
}

export interface Vertex {
  id: number;
  point: Vec3;
  edges: Edge[];
}

/** A vertex in the middle of a polyline, where nothing else meets it. */
const passesThrough = ({ edges }: Vertex): boolean => edges.length === 2 && edges[0].owner === edges[1].owner;

/** A key that is the same for both directions of an edge. */
export const edgeKey = (a: Vertex, b: Vertex): number => Math.min(a.id, b.id) * 2 ** 26 + Math.max(a.id, b.id);

/** Loose edges, joined where they share a position, and each kept once. */
export class EdgeGraph {
  private readonly vertices = new Map<string, Vertex>();
  private readonly edges = new Map<number, Edge>();

  constructor(private readonly file: string) {}

  get isEmpty(): boolean {
    return this.edges.size === 0;
  }

  vertexAt(point: Vec3): Vertex {
    const key = point.join();
    let vertex = this.vertices.get(key);
    if (!vertex) this.vertices.set(key, (vertex = { id: this.vertices.size, point, edges: [] }));
    return vertex;
  }

  /** `owner` is the name of the object that the edge belongs to. */
  add(from: Vertex, to: Vertex, owner: string): void {
    if (from === to || this.edges.has(edgeKey(from, to))) return;
    const edge = { from, to, owner, isUsed: false };
    checkCount(this.file, 'edges', this.edges.set(edgeKey(from, to), edge).size);
    from.edges.push(edge);
    to.edges.push(edge);
  }

  /** The longest polylines that pass no junction. Each runs the way of its first edge; a ring ends where it starts. */
  chains(): { owner: string; points: Vec3[] }[] {
    const chains = [];
    for (const edge of this.edges.values()) {
      if (edge.isUsed) continue;
      edge.isUsed = true;
      const [ahead, behind] = [this.follow(edge.to), this.follow(edge.from)];
      chains.push({ owner: edge.owner, points: [...behind.reverse(), ...ahead] });
    }
    return chains;
  }

  private follow(start: Vertex): Vec3[] {
    const points = [start.point];
    for (let vertex = start; passesThrough(vertex); points.push(vertex.point)) {
      const edge = vertex.edges.find(({ isUsed }) => !isUsed);
      if (!edge) break;
      edge.isUsed = true;
      vertex = edge.from === vertex ? edge.to : edge.from;
    }
    return points;
  }
}

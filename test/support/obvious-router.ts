// Dijkstra over whole straights among boxes on the axes: slow, and too plain to be wrong.
import FlatQueue from 'flatqueue';

const DIRECTIONS = ['+x', '-x', '+y', '-y', '+z', '-z'];

function linesOn(axis, { start, end, gridSize, searchMargin }, leastStraight) {
  const pins = [...new Set([start[axis], end[axis]])];
  const [low, high] = [Math.min(...pins) - searchMargin * gridSize, Math.max(...pins) + searchMargin * gridSize];
  const regular = Array.from({ length: 201 }, (_, i) => start[axis] + (i - 100) * gridSize);
  const fits = (line) =>
    line > low - 1e-6 && line < high + 1e-6 && pins.every((pin) => Math.abs(pin - line) > leastStraight - 0.001);
  return [...pins, ...regular.filter(fits)].sort((a, b) => a - b);
}

/** Length along the axes, turns and height, as the manual defines them. */
export function costOf({ gridSize, bendCost, heightWeight, preferHeight }, points) {
  let cost = (points.length - 2) * bendCost * gridSize;
  points.slice(1).forEach((to, i) => {
    const [x, y, z] = to.map((value, axis) => Math.abs(value - points[i][axis]));
    cost += y + (x + z) * (1 + heightWeight * Math.abs(to[1] - preferHeight));
  });
  return cost;
}

/** The least cost of a route with square elbows only, or Infinity. `boxes` are `{ min, max }`. */
export function leastCost(pipe, boxes) {
  const [half, elbow] = [pipe.diameter / 2 + pipe.clearance, 1.5 * pipe.diameter];
  const lines = [0, 1, 2].map((axis) => linesOn(axis, pipe, 2 * elbow));
  const isAt = (point, other) => point.every((value, axis) => value === other[axis]);
  const isFree = (from, to) =>
    !boxes.some(({ min, max }) =>
      from.every(
        (value, axis) => Math.min(value, to[axis]) - half < max[axis] && Math.max(value, to[axis]) + half > min[axis],
      ),
    );
  const queue = new FlatQueue();
  const settled = new Set();
  queue.push({ point: pipe.start, heading: -1, cost: 0 }, 0);
  for (let state; (state = queue.pop());) {
    const { point, heading, cost } = state;
    if (isAt(point, pipe.end)) return cost;
    if (settled.has(`${point} ${heading >> 1}`)) continue;
    settled.add(`${point} ${heading >> 1}`);
    DIRECTIONS.forEach((name, next) => {
      const axis = next >> 1;
      if (heading < 0 ? !['any', name].includes(pipe.startDir) : axis === heading >> 1) return;
      const ahead =
        next & 1
          ? lines[axis].filter((line) => line < point[axis]).reverse()
          : lines[axis].filter((line) => line > point[axis]);
      for (const line of ahead) {
        const to = point.with(axis, line);
        const isEnd = isAt(to, pipe.end);
        if (
          !isFree(point, to) ||
          isAt(to, pipe.start) ||
          (isEnd && !['any', DIRECTIONS[next ^ 1]].includes(pipe.endDir))
        )
          break;
        const elbows = Number(heading >= 0) + Number(!isEnd);
        const total = cost + costOf(pipe, [point, to]) + (heading < 0 ? 0 : pipe.bendCost * pipe.gridSize);
        if (Math.abs(line - point[axis]) > elbows * elbow - 0.001)
          queue.push({ point: to, heading: next, cost: total }, total);
        if (isEnd) break;
      }
    });
  }
  return Infinity;
}

import { boundsOfPositions, expand, type Bounds } from '../math/bounds.js';
import { advance, cross, lerp, subtract, type Vec3 } from '../math/vec3.js';
import type { GeneratedLevel, GeneratedMesh } from './generate-level.js';
import type { Door, Port, Room } from './plan.js';
import { propNamed } from './props/catalogue.js';
import { WINDOW } from './props/fittings.js';
import { sizeOf } from './space.js';
import { THEMES } from './theme.js';

const PIXELS_PER_METRE = 28;
/** Metres round the level. */
const MARGIN = 1.5;
const SCALE_BAR = 5;
const STYLE = `
text { font: 0.45px sans-serif; text-anchor: middle; fill: #23272e; stroke: #fff; stroke-width: 0.12; stroke-linejoin: round; paint-order: stroke }
.paper { fill: #fff } .hallway { fill: #e4e6ea } .room { fill: #faf5ea } .hall { fill: #eeeae4 } .courtyard { fill: #dcebd2 }
.wall { fill: #30343c } .door { stroke: #d8b36a } .window { fill: #9fd4f0 } .lamp { fill: #ffb02e }
.port { fill: #fff; stroke: #1473c8; stroke-width: 0.07 }`;

const short = (value: number): number => Number(value.toFixed(3));

const rectangle = (kind: string, bounds: Bounds): string =>
  `<rect class="${kind}" x="${short(bounds.min[0])}" y="${short(bounds.min[2])}" width="${short(sizeOf(bounds, 0))}" height="${short(sizeOf(bounds, 2))}"/>`;

/** A piece from above: the triangles that face up, lowest first. Their outlines close the hairlines between them. */
function topView(name: string): string {
  const triangles = propNamed(name)
    .parts()
    .flatMap(({ positions, colors, indices }) =>
      Array.from({ length: indices.length / 3 }, (_, triangle) => {
        const starts = [...indices.subarray(triangle * 3, triangle * 3 + 3)].map((vertex) => vertex * 3);
        const corners = starts.map((at) => [...positions.subarray(at, at + 3)] as Vec3);
        const color = [...colors.subarray(starts[0], starts[0] + 3)].map((value) => Math.round(value * 255));
        return { corners, color: `rgb(${color.join()})`, height: Math.max(...corners.map(([, y]) => y)) };
      }),
    );
  const paths = triangles
    .filter(({ corners: [a, b, c] }) => cross(subtract(b, a), subtract(c, a))[1] > 1e-4)
    .sort((a, b) => a.height - b.height)
    .map(
      ({ corners, color }) =>
        `<path d="M${corners.map(([x, , z]) => `${short(x)} ${short(z)}`).join(' ')}z" fill="${color}" stroke="${color}"/>`,
    );
  return `<g id="${name}" stroke-width="0.015" stroke-linejoin="round">${paths.join('')}</g>`;
}

const placement = ({ matrix }: GeneratedMesh): string =>
  `transform="matrix(${[0, 2, 8, 10, 12, 14].map((index) => short(matrix[index])).join(' ')})"`;

function doorway({ centre, outward, width }: Door, thickness: number): string {
  const [from, to] = [-0.5, 0.5].map((share) => advance(centre, outward, share * thickness));
  return `<path class="door" stroke-width="${width}" d="M${short(from[0])} ${short(from[2])} ${short(to[0])} ${short(to[2])}"/>`;
}

const portMark = ({ point: [x, , z], service, diameter }: Port): string =>
  `<circle class="port" cx="${short(x)}" cy="${short(z)}" r="0.12"><title>${service}, ${short(diameter * 1000)} mm</title></circle>`;

function label({ number, function: use, bounds }: Room): string {
  const [x, , z] = lerp(bounds.min, bounds.max, 0.5);
  return `<text x="${short(x)}" y="${short(z)}">${number} ${use.replaceAll('-', ' ')}</text>`;
}

/** A level from above as an SVG picture, with X to the right and Z down the page. Its units are metres. */
export function floorPlan({ plan, meshes }: GeneratedLevel): string {
  const { fittings } = THEMES[plan.theme];
  const page = expand(plan.bounds, MARGIN);
  const [width, height] = [sizeOf(page, 0), sizeOf(page, 2)];
  const furniture = meshes.filter(
    ({ piece, ceiling }) =>
      piece && ceiling === undefined && propNamed(piece).bounds.min[1] <= 0 && piece !== fittings.doorFrame,
  );
  const copiesOf = (name: string): GeneratedMesh[] => meshes.filter(({ piece }) => piece === name);
  const walls = meshes.filter(({ name, piece }) => !piece && name.endsWith(' wall'));
  const pane = `x="${-WINDOW.width / 2}" y="${-plan.wallThickness}" width="${WINDOW.width}" height="${plan.wallThickness}"`;
  const barAt = short(plan.bounds.max[2] + 0.4);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.round(width * PIXELS_PER_METRE)}" height="${Math.round(height * PIXELS_PER_METRE)}" viewBox="${[page.min[0], page.min[2], width, height].map(short).join(' ')}">`,
    `<style>${STYLE}</style>`,
    `<defs>${[...new Set(furniture.map(({ piece }) => piece!))].map(topView).join('\n')}</defs>`,
    rectangle('paper', page),
    rectangle('hallway', plan.bounds),
    ...plan.rooms.map(({ kind, bounds }) => rectangle(kind, bounds)),
    ...walls.map(({ geometry }) => rectangle('wall', boundsOfPositions(geometry.positions))),
    ...plan.rooms.flatMap(({ doors }) => doors.map((door) => doorway(door, plan.wallThickness))),
    ...copiesOf(fittings.window).map((mesh) => `<rect class="window" ${pane} ${placement(mesh)}/>`),
    ...furniture.map((mesh) => `<use href="#${mesh.piece}" ${placement(mesh)}><title>${mesh.name}</title></use>`),
    ...copiesOf(fittings.lamp).map((mesh) => `<circle class="lamp" cy="0.16" r="0.13" ${placement(mesh)}/>`),
    ...plan.ports.map(portMark),
    ...plan.rooms.map(label),
    `<rect class="wall" y="${barAt}" width="${SCALE_BAR}" height="0.1"/>`,
    `<text x="${SCALE_BAR / 2}" y="${short(barAt + 0.65)}">${SCALE_BAR} m</text>`,
    '</svg>\n',
  ].join('\n');
}

import {
  directionSetting,
  lengthSetting,
  numberSetting,
  pointsSetting,
  textSetting,
  toggleSetting,
  vectorSetting,
  wordsSetting,
} from './setting.js';

/** Where a pipe runs. Points are in the pipe's own space. */
export const ROUTE_SETTINGS = {
  start: vectorSetting('Where the pipe begins. It may lie on a wall, floor or ceiling.', 'm'),
  end: vectorSetting('Where the pipe ends. It may lie on a wall, floor or ceiling.', 'm'),
  startDir: directionSetting('The way the pipe leaves its start. With any, the route chooses.'),
  endDir: directionSetting('The way the end faces; the pipe arrives heading against it. With any, the route chooses.'),
  via: pointsSetting('Points that the route passes through, in order.'),
  path: pointsSetting('A fixed centreline, used in place of start, end and a search.'),
  closed: toggleSetting('Joins the last point of the path to its first.', false),
  position: vectorSetting("The origin of the pipe's own space.", 'm'),
  rotation: vectorSetting("Turns the pipe's space, and its grid, about X, then Y, then Z.", '°'),
  bundle: textSetting(
    "Pipes with the same bundle name run side by side, steered by the first one's vias and grid.",
    200,
  ),
  alternative: numberSetting('Picks another distinct route. 0 is the cheapest.', {
    default: 0,
    min: 0,
    max: 5,
    whole: true,
  }),
};

/** How the route is searched for. */
export const GRID_SETTINGS = {
  gridSize: lengthSetting(
    'The space between grid lines. It grows to the reach of two elbows. Left alone, it shrinks when no route is found.',
    { default: 0.5, min: 0.01, max: 100, step: 0.05 },
  ),
  clearance: lengthSetting('The space kept between the pipe and obstacles.', { default: 0.05, min: 0, max: 10 }),
  bendCost: numberSetting('What a turn costs. More gives straighter routes.', {
    default: 2,
    min: 0,
    max: 1000,
    step: 0.5,
    unit: 'cells',
  }),
  preferHeight: lengthSetting('The height that level runs are drawn to.', {
    default: 0,
    min: -10_000,
    max: 10_000,
    step: 0.1,
  }),
  heightWeight: numberSetting('How strongly level runs are drawn to the preferred height. 0 turns it off.', {
    default: 0,
    min: 0,
    max: 100,
    step: 0.1,
    first: 1,
  }),
  followLevel: toggleSetting(
    'Lays runs along turned walls, bends and ramps. Off, the pipe keeps to the axes of its own space.',
    true,
  ),
  hugWeight: numberSetting('What a metre in open air costs extra, which draws runs along walls and ceilings.', {
    default: 0,
    min: 0,
    max: 100,
    step: 0.1,
    first: 0.5,
  }),
  headroom: lengthSetting('The height above any floor that runs keep out of where they can. 0 turns it off.', {
    default: 0,
    min: 0,
    max: 20,
    step: 0.1,
    first: 2.1,
  }),
  searchMargin: numberSetting('How far past its points the route may wander. Left alone, it widens when needed.', {
    default: 12,
    min: 0,
    max: 1000,
    unit: 'cells',
    whole: true,
  }),
  maxSearchSteps: numberSetting('The most steps that one search may take.', {
    default: 3_000_000,
    min: 1,
    max: 1_000_000_000,
    step: 100_000,
    whole: true,
  }),
  maxCells: numberSetting('The most cells in the grid. A larger area gets a coarser grid.', {
    default: 4_000_000,
    min: 27,
    max: 100_000_000,
    step: 100_000,
    whole: true,
  }),
  avoidObstacles: toggleSetting('Routes round the level and solid pipes. Off, nothing blocks the route.', true),
  obstacleTypes: wordsSetting('The types of level mesh that block the route. The type pawn never does.', ['static']),
  diagonals: toggleSetting('Cuts the square corners of level runs at 45° where there is room.', false),
  diagonalCut: lengthSetting('How far back along each run a corner is cut.', {
    default: 0.5,
    min: 0.01,
    max: 100,
    step: 0.1,
  }),
  slope: numberSetting('How far level runs fall toward the end. Risers take up the fall.', {
    default: 0,
    min: 0,
    max: 0.25,
    step: 0.005,
    first: 0.02,
    unit: 'm/m',
  }),
};

import stylesFile from '../../assets/styles.json';

export type Style = keyof typeof stylesFile;

/** How a style is built. Routing and dressing go by this, and never by the style's name. */
export interface StyleShape {
  /** A `box` is a closed rectangle. A `ladder` is open on top, so it has a right way up. */
  section: 'round' | 'box' | 'ladder';
  joints: 'welded' | 'soldered' | 'glued' | 'banded' | 'framed' | 'spliced';
  /** What the bill of materials calls a straight length. */
  billName: string;
  takesJacket: boolean;
}

/** A surface. `paint`, `pvc` and `conduit` take the pipe's colour, and `charcoal` is dark paint. */
export type Coating = 'steel' | 'galvanized' | 'copper' | 'brass' | 'paint' | 'pvc' | 'conduit' | 'charcoal';

/** What a style's parts are coated with. By default, castings and frames match the run, and supports the bolts. */
export interface StyleFinish extends Partial<Record<'castings' | 'frames' | 'supports', Coating>> {
  body: Coating;
  valves: Coating;
  /** The colour that stands for a bare metal in the editor. */
  swatch?: string;
}

/** How a style that hangs, rather than being routed, behaves. */
export interface StyleFlex {
  /** Only a `cord` makes bunches. */
  body: 'cord' | 'tube' | 'links';
  /** The radius that it bends round, in diameters. */
  stiffness: number;
  end: 'plug' | 'coupling' | 'eye plate';
}

/** Every style, with the settings whose defaults differ from the general ones. */
export const STYLE_TABLE = stylesFile as Record<
  Style,
  { shape: StyleShape; flex?: StyleFlex; finish: StyleFinish; defaults: object }
>;

type Styled = { style: Style };

export const shapeOf = ({ style }: Styled): StyleShape => STYLE_TABLE[style].shape;
export const flexOf = ({ style }: Styled): StyleFlex | undefined => STYLE_TABLE[style].flex;
/** Whether it is a cable, a hose or a chain. */
export const isFlexible = (pipe: Styled): boolean => flexOf(pipe) !== undefined;
export const isRound = (pipe: Styled): boolean => shapeOf(pipe).section === 'round';
export const isLadder = (pipe: Styled): boolean => shapeOf(pipe).section === 'ladder';
/** Whether light flows along the run. */
export const hasGlow = ({ style }: Styled): boolean => STYLE_TABLE[style].finish.body === 'conduit';
export const takesColor = (coating: Coating): boolean =>
  coating === 'paint' || coating === 'pvc' || coating === 'conduit';

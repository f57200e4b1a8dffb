import type { Solid } from '../collision/solid.js';
import type { Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { ProfileName } from '../parts/profiles.js';
import type { Service } from '../project/dress-settings.js';
import type { ItemKind } from '../project/equipment-edits.js';

/** What a piece is made of. */
export interface Finish {
  /** The name of a surface in the `AssetLibrary`. */
  surface: string;
  /** `#rrggbb` in sRGB: the paint, plastic, rubber or glow. Bare metals ignore it. */
  color: string;
  /** 0 to 1. */
  wear: number;
  /** Metres a second along the run, for surfaces that glow. */
  flowSpeed: number;
}

/** A picture that covers a part's UVs once. */
export type Decal =
  /** Text and a flow arrow between colour bands. `aspect` is width over height; the arrow points as the text is read. */
  | { kind: 'legend'; text: string; service: Service; arrow: 'left' | 'right'; aspect: number }
  /** A bare dial has no needle printed on it. */
  | { kind: 'dial'; isBare?: boolean }
  | { kind: 'hazard' };

/** What the textures draw on a ring or a plate, in place of the plain edges that its part has. */
export type Trim =
  'band' | 'socket' | 'solder' | 'ferrule' | 'plug' | 'vents' | 'pleats' | 'mount' | 'splice' | 'frame';

interface PieceBase {
  /** From the piece's own space to the world; +Z runs along the pipe. It never mirrors or shears. */
  matrix: Matrix;
  finish: Finish;
  /** Metres along the run to the piece's origin. */
  distance: number;
  /** The index of the item that it helps to draw. A mere detail of the run has none. */
  item?: number;
  /** On a cable: the weight for wind sway where the piece begins and ends, from 0 to 1. */
  sway?: [number, number];
}

/** A catalogue part of unit size, which its matrix scales. */
export interface RigidPiece extends PieceBase {
  part: string;
  decal?: Decal;
  trim?: Trim;
}

/** A profile drawn from the origin along +Z. Its matrix does not scale. */
export interface SweptPiece extends PieceBase {
  profile: ProfileName;
  /** Metres across the profile's X and Y. */
  width: number;
  height: number;
  /** Metres along the centreline. */
  length: number;
  /** An arc of `angle` radians that curves toward (cos `toward`, sin `toward`) in the profile's plane. */
  bend?: { angle: number; toward: number };
  /** The sides of a round profile, where the user fixed them. */
  sides?: number;
}

export type Piece = RigidPiece | SweptPiece;

/** One thing that a fitter would order, such as a valve, however many pieces draw it. */
export interface Item {
  /** Such as `valve-2` or `hand-0`. Only editable items and end fittings have one; `itemIdsOf` names the rest. */
  id?: string;
  /** Lower-case words, such as `gate valve` or `90° long elbow`. */
  name: string;
  /** Its middle on the centreline, in world space. */
  point: Vec3;
  /** Metres, for things sold by length. */
  length?: number;
  /** The sizes of a fitting whose ends differ, such as `200 × 100 mm`. Other items have the size of their pipe. */
  size?: string;
  /** Set on the fitting of a junction, whose `point` is where the pipes meet. */
  joins?: true;
  /** Set where the user can slide, turn, change or delete it. */
  editable?: Editable;
  /** The direction that its stem or face points in, where it has one. */
  top?: Vec3;
  /** Its solids in the dressing's list, from the first to before the last. Only items with an `id` say. */
  solids?: [from: number, to: number];
}

/** An item as it was drawn, in the terms of a pipe's `added`. */
export interface Editable {
  kind: ItemKind;
  /** Its index in the pipe's `added`, if it was placed by hand. */
  added?: number;
  type?: string;
  part?: string;
  /** The direction of the run. */
  forward: Vec3;
  /** The direction of its turn: its `top`, or the way to a support's surface. */
  toward: Vec3;
  /** Where the settings put it, or the item that it replaces, if that is not its `point`. */
  home?: Vec3;
}

/** Where a bundle's frame holds one of its pipes. */
export interface Hold {
  pipe: string;
  /** On that pipe's centreline. */
  point: Vec3;
  /** Metres of the run that the frame takes on each side. */
  half: number;
  /** A pipe's own supports are planned round the automatic frames, so that editing a frame neither adds nor takes one. */
  edit?: 'added' | 'removed';
}

export interface PlainEnd {
  end: 'start' | 'end';
  point: Vec3;
}

/** A dressed pipe. It is plain data, so it can leave a worker. */
export interface Dressing {
  /** The swept pieces of one profile and size come in order along the run. */
  pieces: Piece[];
  items: Item[];
  /** The room that fittings, equipment and supports take beyond the run itself. */
  solids: Solid[];
  /** Metres along the run to each support, with its bundle's frames and those removed by hand. A baked or failed pipe has no such list. */
  supportedAt?: number[];
  /** The ends that asked for an end piece and could not have it. */
  plainEnds?: PlainEnd[];
  /** Where its frames hold the other pipes of its bundle. */
  holds?: Hold[];
  /** Metres that were added to every piece's distance, to keep a glow in step with the pipes that it joins. */
  phase?: number;
}

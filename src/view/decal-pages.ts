import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Decal } from '../dress/piece.js';
import type { Picture } from '../look/color.js';
import { DECAL_BORDER, decalKey, decalSize, drawDecal } from '../look/decals.js';
import type { Grid } from '../look/noise.js';
import { CountedMap } from './counted-map.js';
import { isHeadless, pictureTexture } from './picture-texture.js';

const LEGEND_PAGE = { width: 2048, height: 2048 };

/** A texture of equal slots. */
export interface DecalPage {
  texture: RawTexture;
  free: number[];
}

/** A decal on a page. Its rectangle is in the page's UVs. */
export interface PrintedDecal {
  key: string;
  page: DecalPage;
  slot: number;
  picture: Picture;
  /** The texel at which that picture begins. */
  corner: [x: number, y: number];
  users: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Keeps the decals in use on a few shared textures, so that labels with different words draw together. */
export class DecalPages {
  private readonly pagesByKind = new Map<string, DecalPage[]>();
  private readonly printed = new CountedMap<PrintedDecal>();
  /** Those that the GPU does not have yet. A whole page would take it most of a frame to copy. */
  private readonly waiting = new Set<PrintedDecal>();

  constructor(private readonly scene: Scene) {}

  /** Pair each call with `release`. */
  acquire(decal: Decal): PrintedDecal {
    const key = decalKey(decal);
    return this.printed.acquire(key, () => this.print(key, decal));
  }

  release(printed: PrintedDecal): void {
    if (!this.printed.release(printed)) return;
    this.waiting.delete(printed);
    printed.page.free.push(printed.slot);
  }

  /** Makes the next upload send every decal, as is needed after the context is lost. */
  forget(): void {
    for (const printed of this.printed.values()) this.waiting.add(printed);
  }

  upload(): void {
    const engine = this.scene.getEngine() as Engine;
    const lastOnPage = new Map([...this.waiting].map((printed) => [printed.page, printed]));
    for (const printed of isHeadless(engine) ? [] : this.waiting) {
      const { page, picture, corner } = printed;
      const [texture, makesMipmaps] = [page.texture.getInternalTexture()!, lastOnPage.get(page) === printed];
      engine.updateTextureData(texture, picture.pixels, ...corner, picture.width, picture.height, 0, 0, makesMipmaps);
    }
    this.waiting.clear();
  }

  dispose(): void {
    for (const { texture } of [...this.pagesByKind.values()].flat()) texture.dispose();
    this.pagesByKind.clear();
    this.printed.clear();
    this.waiting.clear();
  }

  private pageWithRoom(decal: Decal, slot: Grid): DecalPage {
    const kind = `${decal.kind} ${slot.width} ${slot.height}`;
    const pages = this.pagesByKind.get(kind) ?? [];
    const roomy = pages.find(({ free }) => free.length > 0);
    if (roomy) return roomy;
    const { width, height } = decal.kind === 'legend' ? LEGEND_PAGE : slot;
    const slots = (width / slot.width) * (height / slot.height);
    const free = Array.from({ length: slots }, (_, i) => slots - 1 - i);
    const page = { texture: pictureTexture({ width, height, pixels: null }, this.scene), free };
    this.pagesByKind.set(kind, [...pages, page]);
    return page;
  }

  private print(key: string, decal: Decal): PrintedDecal {
    const size = decalSize(decal);
    const page = this.pageWithRoom(decal, size);
    const { width, height } = page.texture.getSize();
    const slot = page.free.pop()!;
    const [x, y] = [(slot * size.width) % width, Math.floor((slot * size.width) / width) * size.height];
    const printed: PrintedDecal = {
      key,
      page,
      slot,
      picture: drawDecal(decal, size, DECAL_BORDER),
      corner: [x, y],
      users: 0,
      left: (x + DECAL_BORDER) / width,
      top: (y + DECAL_BORDER) / height,
      width: (size.width - 2 * DECAL_BORDER) / width,
      height: (size.height - 2 * DECAL_BORDER) / height,
    };
    this.waiting.add(printed);
    return printed;
  }
}

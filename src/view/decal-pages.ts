import type { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Decal } from '../dress/piece.js';
import { filledPicture, type Picture } from '../look/color.js';
import { DECAL_BORDER, decalKey, decalSize, drawDecal } from '../look/decals.js';
import type { Grid } from '../look/noise.js';
import { CountedMap } from './counted-map.js';
import { pictureTexture } from './picture-texture.js';

const LEGEND_PAGE = { width: 2048, height: 2048 };

/** A texture of equal slots. */
export interface DecalPage {
  texture: RawTexture;
  picture: Picture;
  free: number[];
  changed: boolean;
}

/** A decal on a page. Its rectangle is in the page's UVs. */
export interface PrintedDecal {
  key: string;
  page: DecalPage;
  slot: number;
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

  constructor(private readonly scene: Scene) {}

  /** Pair each call with `release`. */
  acquire(decal: Decal): PrintedDecal {
    const key = decalKey(decal);
    return this.printed.acquire(key, () => this.print(key, decal));
  }

  release(printed: PrintedDecal): void {
    if (!this.printed.release(printed)) return;
    printed.page.free.push(printed.slot);
  }

  upload(): void {
    for (const page of this.pages()) {
      if (page.changed) page.texture.update(page.picture.pixels);
      page.changed = false;
    }
  }

  dispose(): void {
    for (const { texture } of this.pages()) texture.dispose();
    this.pagesByKind.clear();
    this.printed.clear();
  }

  private pages(): DecalPage[] {
    return [...this.pagesByKind.values()].flat();
  }

  private pageWithRoom(decal: Decal, slot: Grid): DecalPage {
    const kind = `${decal.kind} ${slot.width} ${slot.height}`;
    const pages = this.pagesByKind.get(kind) ?? [];
    const roomy = pages.find(({ free }) => free.length > 0);
    if (roomy) return roomy;
    const { width, height } = decal.kind === 'legend' ? LEGEND_PAGE : slot;
    const picture = filledPicture(width, height, [128, 128, 128]);
    const slots = (width / slot.width) * (height / slot.height);
    const free = Array.from({ length: slots }, (_, i) => slots - 1 - i);
    const page = { texture: pictureTexture(picture, this.scene), picture, free, changed: false };
    this.pagesByKind.set(kind, [...pages, page]);
    return page;
  }

  private print(key: string, decal: Decal): PrintedDecal {
    const size = decalSize(decal);
    const page = this.pageWithRoom(decal, size);
    const { width, height, pixels } = page.picture;
    const slot = page.free.pop()!;
    const [x, y] = [(slot * size.width) % width, Math.floor((slot * size.width) / width) * size.height];
    const drawn = drawDecal(decal, size, DECAL_BORDER).pixels;
    for (let row = 0; row < size.height; row++) {
      pixels.set(drawn.subarray(row * size.width * 4, (row + 1) * size.width * 4), ((y + row) * width + x) * 4);
    }
    page.changed = true;
    return {
      key,
      page,
      slot,
      users: 0,
      left: (x + DECAL_BORDER) / width,
      top: (y + DECAL_BORDER) / height,
      width: (size.width - 2 * DECAL_BORDER) / width,
      height: (size.height - 2 * DECAL_BORDER) / height,
    };
  }
}

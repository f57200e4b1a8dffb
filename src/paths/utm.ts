import type { Vec3 } from '../math/vec3.js';

const [ZONES, ZONE_DEGREES] = [60, 6];

interface Zone {
  number: number;
  isSouth: boolean;
}

interface Projector {
  /** To easting and northing, in metres. */
  project: (position: number[]) => number[];
  /** Such as `17N`. */
  zone: string;
}

/** Projects all the files of one import into one UTM zone, so that they meet. */
export class UtmProjection {
  private zone?: Zone;

  /** Near the edge of a zone, the data goes into whichever puts it nearest to `origin`, beside what is already there. */
  constructor(private readonly origin?: Vec3) {}

  async from(system: string, [x, y]: Vec3): Promise<Projector> {
    const { default: proj4 } = await import('proj4');
    const projectorOf = ({ number, isSouth }: Zone): Projector => {
      const converter = proj4(system, `+proj=utm +zone=${number} ${isSouth ? '+south' : ''} +datum=WGS84`);
      return { project: (position) => converter.forward(position), zone: `${number}${isSouth ? 'S' : 'N'}` };
    };
    const [longitude, latitude] = proj4(system, 'EPSG:4326', [x, y]);
    const zoneAt = (shift: number, isSouth: boolean): Zone => ({
      number: ((Math.floor((longitude + 180) / ZONE_DEGREES) + shift + ZONES) % ZONES) + 1,
      isSouth,
    });
    const gapTo = (origin: Vec3, zone: Zone): number => {
      const [east, north] = projectorOf(zone).project([x, y]);
      return Math.hypot(east - origin[0], north + origin[2]);
    };
    const { origin } = this;
    this.zone ??= origin
      ? [0, -1, 1]
          .flatMap((shift) => [zoneAt(shift, false), zoneAt(shift, true)])
          .reduce((best, zone) => (gapTo(origin, zone) < gapTo(origin, best) ? zone : best))
      : zoneAt(0, latitude < 0);
    return projectorOf(this.zone);
  }
}

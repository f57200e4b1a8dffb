/** Drops the noise of binary fractions: 0.1 + 0.2 gives 0.3. */
export const denoise = (value: number): number => Number(value.toPrecision(12));

const short = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
  maximumFractionDigits: 1,
});

const grouped = new Intl.NumberFormat('en');

export const formatCount = (count: number): string => grouped.format(count);

export const formatSize = (size: readonly number[]): string =>
  `${size.map((side) => short.format(side)).join(' × ')} m`;

export const formatBytes = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${short.format(bytes / 1e6)} MB`;

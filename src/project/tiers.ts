// These are apart from the bake's settings, so that a game that only draws pipes needs no validator.
export const TIERS = ['low', 'medium', 'high'] as const;
export type Tier = (typeof TIERS)[number];

export const DEFAULT_TIER: Tier = 'medium';

/** The `maxError` of each tier, in millimetres. */
export const TIER_ERRORS = { low: 12, medium: 4, high: 1 } satisfies Record<Tier, number>;

// What a site's build leaves in files of their own, until they are needed.
export const PARTS = ['files', 'game', 'lanes'] as const;

/**
 * `files` reads recordings, clips, calibrations and settings. `game` has banks, animators, characters, cameras, ragdolls and remote
 * players. `lanes` is never missing.
 */
export type Part = (typeof PARTS)[number];

export const missingParts = new Set<Part>();

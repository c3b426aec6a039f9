/** Width and height in millimetres. */
export const PAPER_SIZES = { a4: [210, 297], letter: [215.9, 279.4] } as const;
export type Paper = keyof typeof PAPER_SIZES;

export const CARDS_PER_SHEET = 4;
export const MAX_COPIES = 1000;

// Colours are numbers of the 256-colour palette, from 16 up: themes redefine the first sixteen.

const UNLIT = 256;

/** Marks a colour as backdrop or shadow. With NO_COLOR it is left blank, and every other colour is ink. */
export const unlit = (color: number) => color | UNLIT;

export const isLit = (color: number) => color < UNLIT;

export const BLACK = unlit(16);
export const CHARCOAL = unlit(235);
export const SLATE = 240;
export const GREY = 248;
export const WHITE = 231;
export const RED = 196;
export const CORAL = 203;
export const ORANGE = 208;
export const GOLD = 220;
export const YELLOW = 226;
export const GREEN = 77;
export const CYAN = 51;
export const PINK = 213;

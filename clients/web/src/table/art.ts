// The deck's artwork, as SVG paths for a card of 100 by 140. Ranks are strokes rather than text,
// so they look the same on every device and need no font.

/** Each in a box 22 wide and 30 high, but for the ten. */
export const RANK_STROKES: Record<string, string> = {
  A: "M0 30 11.5 0 23 30M4 21.5h15",
  2: "M1.5 7C2.5 2.5 6 0 10.5 0c5.5 0 9 3.5 9 8 0 7-10 13-18 22h19",
  3: "M2 0h17L9 12c7-1 11.5 3 11.5 8.5S16 30 10.5 30C6 30 2.5 28 1 24.5",
  4: "M16.5 30V0L0 21.5h22.5",
  5: "M18.5 0H4L2.5 14c2-1.7 5-2.7 8-2.7 6 0 10 4 10 9.3S16 30 10.5 30C6 30 3 28 1 25",
  6: "M14 0 2.7 15M1 20.5a9.8 9.5 0 1 0 19.6 0 9.8 9.5 0 1 0-19.6 0",
  7: "M1 0h19.5L7 30",
  8: "M10.5 13.5a8 6.75 0 1 1 .1 0 9.7 8.25 0 1 1-.2 0",
  9: "M7.6 30 18.9 15M1 9.5a9.8 9.5 0 1 0 19.6 0A9.8 9.5 0 1 0 1 9.5",
  T: "M-1 4l5-4v30M14.5 10a9 10 0 0 1 18 0v10a9 10 0 0 1-18 0Z",
  J: "M8 0h10v21a8.5 9 0 0 1-17 1",
  Q: "M0 15a12 15 0 1 0 24 0A12 15 0 1 0 0 15m14 5.5L26 31",
  K: "M2 0v30M20 0 2 18m7-6 12 18",
};

/** Each 100 high, centred on the origin. */
export const SUIT_SHAPES: Record<string, string> = {
  C: "M-17 49c7-7 11-15 12-27A23 23 0 1 1-20-12a24 24 0 1 1 40 0A23 23 0 1 1 5 22c1 12 5 20 12 27Z",
  D: "M0-50Q18-22 41 0 18 22 0 50-18 22-41 0-18-22 0-50Z",
  H: "M0 47C-14 30-48 10-48-18c0-16 12-27 25-27 10 0 19 6 23 16 4-10 13-16 23-16 13 0 25 11 25 27C48 10 14 30 0 47Z",
  S: "M0-50C14-32 46-14 46 10c0 14-10 22-21 22-8 0-15-4-20-10 1 12 5 20 12 27h-34c7-7 11-15 12-27-5 6-12 10-20 10-11 0-21-8-21-22C-46-14-14-32 0-50Z",
};

/** The layers of each court figure, from the back: robe and hair, face, features, headgear. */
export const COURTS: Record<string, { ink: string; features: string; gold: string }> = {
  J: {
    ink: "M32 82h36v14c0 5-3 7-7 7H39c-4 0-7-2-7-7Z",
    features: "M31 83c-3-12 8-19 21-19 12 0 21 6 18 15Z",
    gold: "M56 72c1-11 10-18 24-18-1 12-10 19-24 18ZM31 81l39-5v5l-38 5Z",
  },
  Q: {
    ink: "M50 69c13 0 20 9 20 21 0 9 6 12 6 19 0 5-4 7-9 7H33c-5 0-9-2-9-7 0-7 6-10 6-19 0-12 7-21 20-21Z",
    features: "M34 90V78h32v12c-8-1-13-4-16-8-3 4-8 7-16 8Z",
    gold: "M36 75l-4-14 11 6 7-11 7 11 11-6-4 14q-14-5-28 0ZM47 54a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  },
  K: {
    ink: "M32 78h36v20H32Z",
    features: "M34 92c4 5 8 6 11 4q5-3 10 0c3 2 7 1 11-4 1 12-7 19-16 24-9-5-17-12-16-24Z",
    gold: "M31 81l-3-24 12 10 10-14 10 14 12-10-3 24Z",
  },
};
export const ROBE = "M15 133c1-15 14-25 35-25s34 10 35 25Z";
export const FACE = "M35 80h30v11a15 16 0 0 1-30 0Z";
export const EYES = "M44 89v1.5M56 89v1.5M47 100q3 2 6 0";

/** The back's emblem: two equal bars in a diamond, for the same deal. */
export const BACK_EMBLEM = "M50 42 76 70 50 98 24 70ZM41 65h18M41 75h18";
export const REDEAL = "M69 64a20 20 0 1 0 1 10M71 49v16H55";
/** In a box of 24. */
export const UNDO_ARROW = "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4";

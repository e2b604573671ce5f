/** Outlines within a square from -50 to 50. */
import type { ShapeForm, SignedTone, Tone } from "../scene/types";

const polygon = (corners: number, radius: (corner: number) => number, drop = 0) =>
  `M${Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / corners;
    return [radius(corner) * Math.sin(angle), drop - radius(corner) * Math.cos(angle)].map((n) =>
      n.toFixed(1),
    );
  }).join("L")}Z`;

const circle = (r: number) => `M0 ${-r}a${r} ${r} 0 1 0 .01 0Z`;

export const FIGURES: Record<Exclude<ShapeForm, "area" | "rect">, string> = {
  circle: circle(48),
  ring: `${circle(44)}M0 -31a31 31 0 1 1 -.01 0Z`,
  dot: circle(16),
  triangle: "M0 -46L48 42H-48Z",
  diamond: "M0 -50L46 0 0 50-46 0Z",
  hexagon: polygon(6, () => 50),
  star: polygon(10, (corner) => (corner % 2 ? 23 : 51), 4),
  heart: "M0 46C-14 28-47 7-47-19C-47-50-8-53 0-23C8-53 47-50 47-19C47 7 14 28 0 46Z",
  cross: "M-40-30-30-40 0-10 30-40 40-30 10 0 40 30 30 40 0 10-30 40-40 30-10 0Z",
  check: "M-44 4-33-7-14 13 34-40 45-30-14 36Z",
  flag: "M-26-44h8L38-22-18 2V34H0V44H-42V34H-26Z",
  arrow: "M-46-12H6V-36L48 0 6 36V12H-46Z",
};

const SIGNS: Record<SignedTone, string> = {
  red: FIGURES.heart,
  yellow: FIGURES.star,
  blue: FIGURES.diamond,
  green: FIGURES.triangle,
  orange: "M-36-36H36V36H-36Z",
  purple: "M-15-46H15V-15H46V15H15V46H-15V15H-46V-15H-15Z",
  teal: "M14-46A47 47 0 1 0 42 22A38 38 0 0 1 14-46Z",
  pink: `${circle(46)}M0 -22a22 22 0 1 1 -.01 0Z`,
};

/** The sign that tells a tone apart for those who cannot see its colour. */
export const signOf = (tone?: Tone): string | undefined => SIGNS[tone as SignedTone];

export const CROWN = "M-42 30-50-26-22-2 0-40 22-2 50-26 42 30ZM-42 36H42V46H-42Z";

import { FIGURES } from "./figures";

const RED = "#c62a2a";
const BLACK = "#23201e";

const FRENCH: Record<string, string> = {
  C: "M0-49a22 22 0 0 1 17 36a22 22 0 1 1-13 33C5 34 9 42 17 49H-17C-9 42-5 34-4 20a22 22 0 1 1-13-33A22 22 0 0 1 0-49Z",
  S: "M0-50C14-30 45-12 45 12C45 36 14 40 4 21C5 34 9 42 17 49H-17C-9 42-5 34-4 21C-14 40-45 36-45 12C-45-12-14-30 0-50Z",
  H: FIGURES.heart,
  D: "M0-50Q17-22 40 0Q17 22 0 50Q-17 22-40 0Q-17-22 0-50Z",
};

const BAVARIAN_INKS: Record<string, string> = { C: "#6b4116", S: "#246b34", H: RED, D: "#9a5b00" };

export const suitInk = (suit: string, bavarian: boolean): string =>
  bavarian ? BAVARIAN_INKS[suit] : "HD".includes(suit) ? RED : BLACK;

interface Props {
  suit: string;
  bavarian: boolean;
  x: number;
  y: number;
  size: number;
  flipped?: boolean;
}

export function Suit({ suit, bavarian, x, y, size, flipped }: Props) {
  const transform = `translate(${x} ${y}) scale(${((flipped ? -1 : 1) * size) / 100})`;
  if (!bavarian) return <path d={FRENCH[suit]} fill={suitInk(suit, false)} transform={transform} />;
  return (
    <g transform={transform} stroke="#3a2614" stroke-width="4" stroke-linejoin="round" stroke-linecap="round">
      {bavarianSuit(suit)}
    </g>
  );
}

function bavarianSuit(suit: string) {
  switch (suit) {
    case "C":
      return (
        <>
          <path d="M0-52C22-42 28-20 26 6H-26C-28-20-22-42 0-52Z" fill="#e2a72e" />
          <path d="M0-50C21-41 26-20 24 6H0Z" fill="#c1452b" stroke="none" />
          <path d="M-34 2H34C35 24 20 35 5 37V52H-5V37C-20 35-35 24-34 2Z" fill="#55702c" />
          <path d="M-18 16H18" stroke="#e9d9a0" />
        </>
      );
    case "S":
      return (
        <>
          <path
            d="M0-52C12-32 44-18 44 12C44 38 14 42 3 26V52H-3V26C-14 42-44 38-44 12C-44-18-12-32 0-52Z"
            fill="#2f8a41"
          />
          <path d="M0-47C-12-30-42-17-42 12C-42 35-14 40-2 22Z" fill="#8fbf45" stroke="none" />
          <path d="M0-34V26M0-4-14-14M0-4 14-14M0 16-24 2M0 16 24 2" fill="none" stroke-width="3" />
        </>
      );
    case "H":
      return (
        <>
          <path d={FIGURES.heart} fill="#d8342c" />
          <path d="M0 43C14 26 45 6 45-19C45-47 9-51 0-19Z" fill="#a81f21" stroke="none" />
        </>
      );
    default:
      return (
        <>
          <circle cy="43" r="8" fill="#c1452b" />
          <circle cy="-4" r="43" fill="#f0bd32" />
          <path d="M-42 4A43 43 0 0 0 42 4Z" fill="#3f8a41" />
          <path d="M-42-12H42V6H-42Z" fill="#cf3a2c" />
          <path d="M-22-26Q-16-35-5-37" fill="none" stroke="#fff6d8" stroke-width="5" />
        </>
      );
  }
}

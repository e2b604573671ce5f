/** The upper half of a court card's figure, with its waist on the card's centre. */
import { suitInk } from "./suits";

const GOLD = "#e9b53a";
const SKIN = "#f8dcbc";
const LINE = "#3a2a20";
const ROBES: Record<string, [robe: string, trim: string]> = {
  C: ["#2f6f55", "#c8402f"],
  S: ["#2e5596", "#c8402f"],
  H: ["#c8352f", "#2e5596"],
  D: ["#dc7a26", "#2f6f55"],
};

export function Court({ suit, rank, bavarian }: { suit: string; rank: string; bavarian: boolean }) {
  const [robe, trim] = bavarian ? [suitInk(suit, true), "#2e5596"] : ROBES[suit];
  const queen = rank === "Q" && !bavarian;
  const hair = rank === "K" ? "#e8e2d6" : queen ? ("HD".includes(suit) ? "#d99a35" : "#4b3226") : "#8a5528";
  return (
    <g stroke={LINE} stroke-width="0.9" stroke-linejoin="round" stroke-linecap="round">
      <path
        d={
          queen
            ? "M-11-46C-19-36-14-28-19-19H19C14-28 19-36 11-46Z"
            : "M-11-46C-16-38-15-31-11-28H11C15-31 16-38 11-46Z"
        }
        fill={hair}
      />
      <path d="M-29 0C-29-16-22-22-8-25H8C22-22 29-16 29 0Z" fill={robe} />
      <path d="M-9-24-6 0H6L9-24Z" fill={trim} />
      <path d="M-15-23-11 0H-6L-9-25ZM15-23 11 0H6L9-25Z" fill={rank === "K" ? "#fffdf6" : GOLD} />
      <path d="M-8-26Q0-13 8-26Z" fill={queen ? SKIN : "#fffdf6"} />
      <circle cy="-10" r="2.4" fill={GOLD} />
      <ellipse cy="-37" rx="10" ry="12" fill={SKIN} />
      {rank === "K" && (
        <path d="M-10-36C-11-24-5-19 0-16C5-19 11-24 10-36C7-31 4-33 0-33S-7-31-10-36Z" fill={hair} />
      )}
      <path d="M-4-38.5v.6M4-38.5v.6" stroke-width="2.2" />
      <path d="M-2.5-30.5Q0-28.5 2.5-30.5" fill="none" stroke="#b3332b" stroke-width="1.3" />
      {rank === "Q" && bavarian && (
        <path d="M-7-32Q-3-36 0-33Q3-36 7-32Q3-31 0-32.5Q-3-31-7-32Z" fill={hair} />
      )}
      {headgear(rank, queen, robe, trim)}
    </g>
  );
}

function headgear(rank: string, queen: boolean, robe: string, trim: string) {
  if (rank === "K") {
    return (
      <>
        <path d="M-11-44-15-62-7-54 0-66 7-54 15-62 11-44Z" fill={GOLD} />
        <circle cy="-50" r="2.3" fill={robe} />
      </>
    );
  }
  if (queen) {
    return (
      <>
        <path d="M-11-39Q-11-51 0-50Q11-51 11-39Q3-42 0-47Q-3-42-11-39Z" fill="#00000030" stroke="none" />
        <path d="M-10-46-12-56Q-5-51 0-60Q5-51 12-56L10-46Q0-50-10-46Z" fill={GOLD} />
        <circle cy="-62" r="2.2" fill={robe} />
      </>
    );
  }
  return (
    <>
      <path d="M3-52C5-64 14-68 22-66C19-58 13-53 3-52Z" fill={GOLD} />
      {rank === "Q" ? (
        <path d="M-19-44Q-12-48-9-49L-7-62H7L9-49Q12-48 19-44Q0-41-19-44Z" fill={robe} />
      ) : (
        <path d="M-12-43C-21-50-10-58 2-56C14-56 17-48 11-43Q0-47-12-43Z" fill={trim} />
      )}
    </>
  );
}

export function Jester() {
  return (
    <g stroke={LINE} stroke-width="0.9" stroke-linejoin="round" stroke-linecap="round">
      <path d="M-14 18-32 40-14 35-9 52 0 38 9 52 14 35 32 40 14 18Z" fill="#2f6f55" />
      <ellipse cy="6" rx="17" ry="19" fill={SKIN} />
      <path d="M-7-8C-12-26-6-40 4-46C2-32 12-24 7-8Z" fill={GOLD} />
      <path d="M-17-1C-20-12-26-14-34-8C-32-32-6-32 0-8Z" fill="#c8352f" />
      <path d="M17-1C20-12 26-14 34-8C32-32 6-32 0-8Z" fill="#2e5596" />
      <path d="M-34-9a4 4 0 1 0 .01 0M34-9a4 4 0 1 0 .01 0M5-52a4 4 0 1 0 .01 0" fill={GOLD} />
      <path d="M-6 4v1M6 4v1" stroke-width="3.2" />
      <path d="M-9 12Q0 23 9 12Z" fill="#b3332b" />
    </g>
  );
}

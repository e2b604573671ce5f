import { useOnce } from "./once";

const ICONS = {
  close: "M6 6l12 12M18 6 6 18",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  link: "M10 14a4.5 4.5 0 0 0 6.4 0l3-3A4.5 4.5 0 0 0 13 4.6l-1 1M14 10a4.5 4.5 0 0 0-6.4 0l-3 3A4.5 4.5 0 0 0 11 19.4l1-1",
  sliders: "M4 7h8m4 0h4M4 17h4m4 0h8M14 5a2 2 0 1 0 .01 0M10 15a2 2 0 1 0 .01 0",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  notes: "M6 3h13v18H6zM3 8h4m-4 8h4m4-8h4m-4 4h4",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c1-8 15-8 16 0",
  bot: "M5 8h14v11H5zM12 8V4M9 12v1m6-1v1m-5 3h4M2 12v3m20-3v3",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  plus: "M12 5v14M5 12h14",
  zoomIn: "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6m-3-3v6",
  zoomOut: "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6",
  check: "M5 13l5 5 9-11",
  away: "M3 9c5-5 13-5 18 0M7 13c3-3 7-3 10 0m-5 5v.1M4 3l16 18",
  chat: "M4 4h16v12H11l-5 4v-4H4z",
  table: "M2 9h20M5 5h14l3 4M5 5 2 9m3 0v11M19 9v11M5 13h14",
  send: "M4 4l17 8-17 8 3-8zm3 8h7",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  down: "M7 10l5 5 5-5",
  grow: "M4 10V4h6m10 10v6h-6M4 4l6 6m10 10-6-6",
  shrink: "M10 4v6H4m10 10v-6h6M4 4l6 6m10 10-6-6",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14m8-14v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  undo: "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  onClick(): void;
  name: string;
  /** How many things wait behind it, and whether they are meant for this person. */
  count?: number;
  pressing?: boolean;
  /** It cannot act now, and a click only tells why. */
  idle?: boolean;
}

/** A button that shows its words only where there is room for them. */
export function Tool({ icon, label, onClick, name, count, pressing, idle }: ToolProps) {
  return (
    <button
      type="button"
      class="tool"
      data-action={name}
      aria-label={count ? `${label} (${count})` : label}
      aria-disabled={idle || undefined}
      title={label}
      onClick={useOnce(onClick)}
    >
      <Icon name={icon} />
      <span>{label}</span>
      {count ? <i class={`unread ${pressing ? "pressing" : ""}`}>{count > 99 ? "99+" : count}</i> : null}
    </button>
  );
}

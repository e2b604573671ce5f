/** Gradients and patterns that all drawings on the page share. */
export function Defs() {
  return (
    <svg class="defs" aria-hidden="true">
      <radialGradient id="dome" cx="0.35" cy="0.28" r="0.85">
        <stop offset="0" stop-color="#fff" stop-opacity="0.42" />
        <stop offset="0.5" stop-color="#fff" stop-opacity="0" />
        <stop offset="1" stop-color="#000" stop-opacity="0.28" />
      </radialGradient>
      <linearGradient id="sheen" x2="0.25" y2="1">
        <stop offset="0" stop-color="#fff" stop-opacity="0.2" />
        <stop offset="1" stop-color="#000" stop-opacity="0.12" />
      </linearGradient>
      <pattern
        id="lattice"
        width="14"
        height="14"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <path d="M0 .6H14M.6 0V14" stroke="#fff" stroke-opacity="0.35" stroke-width="1.2" />
        <circle cx="7.6" cy="7.6" r="1.5" fill="#fff" fill-opacity="0.45" />
      </pattern>
    </svg>
  );
}

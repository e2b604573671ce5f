const [WIDTH, HEIGHT, PLANK] = [960, 540, 180];

/** Draws the table's grain once, as a tile of light and shade that suits any colour of wood below it. */
export function layWood(): void {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return;
  let seed = 11;
  const random = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  for (let top = 0; top < HEIGHT; top += PLANK) {
    pen.save();
    pen.beginPath();
    pen.rect(0, top, WIDTH, PLANK);
    pen.clip();
    pen.fillStyle = `rgb(40 16 0 / ${random() * 0.1})`;
    pen.fill();
    const phase = random() * 7;
    for (let line = 0; line < 90; line++) {
      const y = random() * (PLANK + 30) - 15;
      pen.beginPath();
      for (let x = -16; x <= WIDTH + 16; x += 16) {
        const turn = (2 * Math.PI * x) / WIDTH + phase;
        pen.lineTo(x, top + y + 9 * Math.sin(turn + y / 45) + 3 * Math.sin(3 * turn - y / 28));
      }
      const wide = line % 6 === 0;
      pen.lineWidth = wide ? 6 + random() * 14 : 0.5 + random() * 1.3;
      pen.strokeStyle = `rgb(${random() < 0.7 ? "40 16 0" : "255 215 160"} / ${random() * (wide ? 0.06 : 0.13)})`;
      pen.stroke();
    }
    pen.fillStyle = "rgb(25 10 0 / 0.35)";
    pen.fillRect(0, top, WIDTH, 1.5);
    pen.fillStyle = "rgb(255 220 170 / 0.08)";
    pen.fillRect(0, top + 2, WIDTH, 1);
    pen.restore();
  }
  // A rule of its own: as a custom property, the long URL would be handed down to every element.
  const sheet = document.styleSheets[0];
  sheet?.insertRule(`.grain { background-image: url(${canvas.toDataURL()}) }`, sheet.cssRules.length);
}

/** The review of a match, and playing on from it. These texts are loaded along with the replay. */
export const en = {
  "ui.review.begin": "Review my moves",
  "ui.review.again": "Review failed. Try again",
  "ui.review.waiting": "Review is waiting…",
  "ui.review.running": "Reviewing {judged}/{moves}",
  "ui.review.flawless": "No clear mistake found",
  "ui.review.found.one": "Show the mistake",
  "ui.review.found.other": "Show {count} mistakes",
  "ui.review.place": "Mistake {number} of {count}",
  "ui.review.mistake": "Mistake: {move}",
  "ui.review.blunder": "Blunder: {move}",
  "ui.review.better": "Better: {move}",
  "ui.review.loss.chance": "−{loss} % to win",
  "ui.review.loss.points": "−{loss} pts",
  "ui.review.chance": "Your chance to win: {percent} %",
  "ui.review.play_on": "Play on from here",
  "ui.review.play_on_help":
    "You keep your seat, and bots take the others. Cards that were shuffled lie as they did, and all chance to come is new. The match is not rated.",
  "ui.review.play_on_start": "Play on",
};

export const de: typeof en = {
  "ui.review.begin": "Züge analysieren",
  "ui.review.again": "Analyse gescheitert. Noch einmal",
  "ui.review.waiting": "Analyse wartet\u00a0…",
  "ui.review.running": "Analysiere {judged}/{moves}",
  "ui.review.flawless": "Kein klarer Fehler gefunden",
  "ui.review.found.one": "Fehler zeigen",
  "ui.review.found.other": "{count} Fehler zeigen",
  "ui.review.place": "Fehler {number} von {count}",
  "ui.review.mistake": "Fehler: {move}",
  "ui.review.blunder": "Patzer: {move}",
  "ui.review.better": "Besser: {move}",
  "ui.review.loss.chance": "−{loss} % Siegchance",
  "ui.review.loss.points": "−{loss} Pkt.",
  "ui.review.chance": "Deine Siegchance: {percent} %",
  "ui.review.play_on": "Von hier aus weiterspielen",
  "ui.review.play_on_help":
    "Du behältst deinen Platz, und Bots übernehmen die anderen. Gemischte Karten liegen wie damals, und aller weitere Zufall ist neu. Die Partie wird nicht gewertet.",
  "ui.review.play_on_start": "Weiterspielen",
};

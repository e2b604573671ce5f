/** The words about tables between peers that every page has. */

export const en = {
  "ui.peer.play": "Play without the server",
  "ui.peer.unfinished": "My tables without a server",
  "ui.peer.keep_open": "Keep this page open.",
  "ui.peer.record": "Signed record",
  "ui.peer.leave_closes": "The table closes for everybody, and its link stops working.",
};

export const de: typeof en = {
  "ui.peer.play": "Ohne den Server spielen",
  "ui.peer.unfinished": "Meine Tische ohne Server",
  "ui.peer.keep_open": "Lass diese Seite geöffnet.",
  "ui.peer.record": "Protokoll",
  "ui.peer.leave_closes": "Der Tisch wird für alle aufgelöst, und sein Link gilt nicht mehr.",
};

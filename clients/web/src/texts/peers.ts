/** The words of the page for peers. Only that page loads them. */

export const en = {
  "ui.peers.about_open":
    "The match runs on your devices, and each of them checks it. No server sees it, and nobody needs an account.",
  "ui.peers.about_join":
    "You are invited. The match runs on the players’ own devices, and you need no account.",
  "ui.peers.open": "Make the link",
  "ui.peers.connecting": "Connecting…",
  "ui.peers.seeking": "Looking for the table…",
  "ui.peers.seeking_hint": "Whoever sent you the link must have the table open on their screen.",
  "ui.peers.retry": "Try again",
  "ui.peers.play_here": "Play here",
  "ui.peers.taken_over": "This table is now open in another tab.",
  "ui.peers.failed": "The table cannot go on.",
  "ui.peers.bad_link": "This link is cut off or changed. Ask for it again, and copy all of it.",
  "ui.peers.no_game": "This site does not have the game that the link names.",
  "ui.peers.no_relay": "This site has no relay through which friends could meet.",
  "ui.peers.other_relay": "This link’s table is at a relay that this site does not use.",
  "ui.peers.unreachable": "The relay through which you meet cannot be reached.",
  "ui.peers.origins":
    "If your network works, the relay’s operator may have to add {origin:text} to its “origins”.",
  "ui.peers.protocol": "The host has another version of Spieltisch.",
  "ui.peers.other_rules": "The host has another version of this game.",
  "ui.peers.wrong_code": "This link does not fit the table. Ask for a new one.",
  "ui.peers.mistyped":
    "Somebody has come with a wrong link three times, so the table is closed. Open a new one.",
  "ui.peers.retired": "This table is full, or its match has begun.",
  "ui.peers.keeper":
    "At this table the host's device keeps all hidden cards, so the host could look at yours. Sit down only if you trust them.",
  "ui.peers.accept_keeper": "Sit down anyway",
  "ui.peers.stranger": "The host does not know this device.",
  "ui.peers.closed": "The host has closed the table.",
  "ui.peers.host_gone": "The host has not been there for ten minutes.",
};

export const de: typeof en = {
  "ui.peers.about_open":
    "Die Partie läuft auf euren Geräten, und jedes prüft sie. Kein Server sieht sie, und niemand braucht ein Konto.",
  "ui.peers.about_join":
    "Du bist eingeladen. Die Partie läuft auf euren eigenen Geräten, und du brauchst kein Konto.",
  "ui.peers.open": "Link erstellen",
  "ui.peers.connecting": "Verbindung wird aufgebaut\u00a0…",
  "ui.peers.seeking": "Der Tisch wird gesucht\u00a0…",
  "ui.peers.seeking_hint":
    "Wer dir den Link geschickt hat, muss den Tisch auf dem Bildschirm geöffnet haben.",
  "ui.peers.retry": "Noch einmal versuchen",
  "ui.peers.play_here": "Hier weiterspielen",
  "ui.peers.taken_over": "Dieser Tisch ist jetzt in einem anderen Tab geöffnet.",
  "ui.peers.failed": "An diesem Tisch geht es nicht weiter.",
  "ui.peers.bad_link":
    "Dieser Link ist abgeschnitten oder verändert. Lass ihn dir noch einmal ganz schicken.",
  "ui.peers.no_game": "Das Spiel aus diesem Link gibt es auf dieser Seite nicht.",
  "ui.peers.no_relay": "Diese Seite hat keinen Vermittler, über den ihr euch treffen könntet.",
  "ui.peers.other_relay":
    "Der Tisch aus diesem Link steht bei einem Vermittler, den diese Seite nicht nutzt.",
  "ui.peers.unreachable": "Der Vermittler, über den ihr euch trefft, ist nicht zu erreichen.",
  "ui.peers.origins":
    "Wenn dein Netz geht, muss {origin:text} vielleicht erst beim Vermittler unter „origins“ eingetragen werden.",
  "ui.peers.protocol": "Der Gastgeber hat eine andere Version von Spieltisch.",
  "ui.peers.other_rules": "Der Gastgeber hat eine andere Version dieses Spiels.",
  "ui.peers.wrong_code": "Dieser Link passt nicht zum Tisch. Lass dir einen neuen schicken.",
  "ui.peers.mistyped":
    "Dreimal kam jemand mit einem falschen Link, darum ist der Tisch geschlossen. Eröffne einen neuen.",
  "ui.peers.retired": "Dieser Tisch ist voll, oder die Partie hat schon begonnen.",
  "ui.peers.keeper":
    "An diesem Tisch verwahrt das Gerät des Gastgebers alle verdeckten Karten. Er könnte also deine ansehen. Setz dich nur, wenn du ihm vertraust.",
  "ui.peers.accept_keeper": "Trotzdem mitspielen",
  "ui.peers.stranger": "Der Gastgeber kennt dieses Gerät nicht.",
  "ui.peers.closed": "Der Gastgeber hat den Tisch aufgelöst.",
  "ui.peers.host_gone": "Der Gastgeber war zehn Minuten lang nicht da.",
};

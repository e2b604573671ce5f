/** The words of the page without a server. Only that page loads them. */

export const en = {
  "ui.offline.pitch": "Play the computer, or pass this device around. Nothing here is ranked.",
  "ui.offline.pitch_with_links": "Play the computer, send friends a link, or pass this device around.",
  "ui.offline.to_server": "Play online",
  "ui.offline.keep": "Keep all games on this device",
  "ui.offline.keep_again": "Not all games could be kept. Try again",
  "ui.offline.kept": "All games are on this device, and need no network.",
  "ui.offline.needs_https":
    "This address has no HTTPS, so the browser cannot open the page without a network.",
  "ui.offline.loading": "Loading the games…",
  "ui.offline.starting": "Setting the table…",
  "ui.offline.nick": "Guest",
  "ui.offline.together": "Pass and play",
  "ui.offline.player": "Another player",
  "ui.offline.add_player": "Add",
  "ui.offline.own_name": "Your name",
  "ui.offline.rename": "Change",
  "ui.offline.pass": "Pass to {nick:text}",
  "ui.offline.pass_device": "Pass the device to {nick:text}.",
  "ui.offline.look_away": "The others look away. The clock stands still.",
  "ui.offline.i_am": "I am {nick:text}",
  "ui.offline.failed": "The games could not be loaded. Check the network, or use a newer browser.",
  "ui.offline.not_kept": "That is not on this device yet. Reload the page when there is a network.",
  "ui.offline.store":
    "The browser could not save that, so nothing has changed. Is its storage full or blocked?",
  "ui.offline.taken_over": "This table was opened or closed in another tab.",
  "ui.offline.no_puzzle": "No puzzle on this device fits these options.",
  "ui.offline.one_screen": "Everybody plays this game at once, so it cannot be passed around.",
  "ui.offline.needs_server": "That needs a server.",
};

export const de: typeof en = {
  "ui.offline.pitch": "Spiel gegen den Computer oder reich dieses Gerät herum. Nichts davon wird gewertet.",
  "ui.offline.pitch_with_links":
    "Spiel gegen den Computer, schick Freunden einen Link oder reich das Gerät herum.",
  "ui.offline.to_server": "Online spielen",
  "ui.offline.keep": "Alle Spiele auf diesem Gerät behalten",
  "ui.offline.keep_again": "Nicht alle Spiele ließen sich speichern. Noch einmal versuchen",
  "ui.offline.kept": "Alle Spiele sind auf diesem Gerät und brauchen kein Netz.",
  "ui.offline.needs_https":
    "Diese Adresse hat kein HTTPS. Ohne Netz kann der Browser die Seite daher nicht öffnen.",
  "ui.offline.loading": "Die Spiele werden geladen\u00a0…",
  "ui.offline.starting": "Der Tisch wird gedeckt\u00a0…",
  "ui.offline.nick": "Gast",
  "ui.offline.together": "An einem Gerät",
  "ui.offline.player": "Weiterer Name",
  "ui.offline.add_player": "Dazusetzen",
  "ui.offline.own_name": "Dein Name",
  "ui.offline.rename": "Ändern",
  "ui.offline.pass": "Weiter an {nick:text}",
  "ui.offline.pass_device": "Gib das Gerät an {nick:text} weiter.",
  "ui.offline.look_away": "Die anderen schauen weg. Die Uhr steht.",
  "ui.offline.i_am": "Ich bin {nick:text}",
  "ui.offline.failed": "Die Spiele ließen sich nicht laden. Prüf das Netz oder nimm einen neueren Browser.",
  "ui.offline.not_kept": "Das ist noch nicht auf diesem Gerät. Lade die Seite neu, sobald du Netz hast.",
  "ui.offline.store":
    "Der Browser konnte das nicht speichern, also ist nichts geschehen. Ist sein Speicher voll oder gesperrt?",
  "ui.offline.taken_over": "Dieser Tisch wurde in einem anderen Tab geöffnet oder geschlossen.",
  "ui.offline.no_puzzle": "Kein Rätsel auf diesem Gerät passt zu diesen Optionen.",
  "ui.offline.one_screen": "Hier spielen alle gleichzeitig. Dieses Spiel lässt sich nicht herumreichen.",
  "ui.offline.needs_server": "Dafür braucht es einen Server.",
};

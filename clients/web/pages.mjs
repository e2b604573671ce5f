// Writes the three HTML pages from their one template, page.html.
import { readFileSync, writeFileSync } from "node:fs";

/** Such a page may lie in any folder of a static site, so its addresses are relative. */
const serverless = (script, description) => ({
  attributes: 'lang="en" data-serverless',
  description,
  root: "",
  program: `<link rel="stylesheet" href="offline.css" />\n    <script src="${script}" defer></script>`,
});

const PAGES = {
  "index.html": {
    attributes: 'lang="en"',
    description: "Board games, cards and puzzles. Open a table and send the link.",
    root: "/",
    program: '<script type="module" src="/app.js"></script>',
  },
  "offline.html": serverless(
    "offline.js",
    "Board games, cards and puzzles. Play the computer, or pass the device around.",
  ),
  "peers.html": serverless("peers.js", "A table between friends, on their own devices."),
};

export function writePages(folder) {
  const template = readFileSync("page.html", "utf8");
  for (const [name, parts] of Object.entries(PAGES)) {
    const page = template.replace(/{{(\w+)}}/g, (_, part) => parts[part]);
    writeFileSync(`${folder}/${name}`, page);
  }
}

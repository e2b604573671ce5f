import assert from "node:assert/strict";
import { test } from "node:test";
import { Phrasebook } from "../src/texts/phrasebook";
import { statusLine } from "../src/texts/status";

const own = {
  "drew.one": "{seat} draws a card",
  "drew.other": "{seat} draws {count} cards",
  laid: "{what:card}",
};
const shared = {
  laid: "unused",
  "card.HT": "ten of hearts",
  "card.hidden": "a covered card",
  said: "{card:text}",
};
const { say } = new Phrasebook("en", [own, shared], ["ada", "{count}"]);

test("the count picks the form, and a nick is never a template", () => {
  assert.equal(say(["drew", { seat: 0, count: 1 }]), "ada draws a card");
  assert.equal(say(["drew", { seat: 1, count: 2 }]), "{count} draws 2 cards");
});

test("the language's own rules pick the form", () => {
  const polish = new Phrasebook("pl", [{ "card.one": "karta", "card.few": "karty", "card.other": "kart" }]);
  const forms = [1, 22, 25].map((count) => polish.say(["card", { count }]));
  assert.deepEqual(forms, ["karta", "karty", "kart"]);
});

test("arguments are looked up by their kind", () => {
  assert.equal(say(["laid", { what: ["HT", null, "Z9"] }]), "ten of hearts, a covered card, Z9");
  assert.equal(say(["laid", { what: ["said", { card: "HT" }] }]), "HT");
});

test("a missing key is made readable", () => {
  assert.equal(say(["event.double_mill", { seat: 0 }]), "Double mill ada");
  assert.equal(say(["constructor", {}]), "Constructor");
});

test("the status adds who is waited for, unless it names them", () => {
  const texts = {
    "ui.waiting_for": "Waiting for {seat}.",
    "ui.your_turn": "Your turn.",
    leads: "{seat} leads.",
  };
  const book = new Phrasebook("en", [texts], ["Ada", "Bob"]);
  assert.equal(statusLine(book, ["leads", { seat: 1 }], [1], false), "Bob leads.");
  assert.equal(statusLine(book, ["leads", { seat: 0 }], [1], false), "Ada leads. Waiting for Bob.");
  assert.equal(statusLine(book, undefined, [1], true), "Your turn.");
  const prompting = new Phrasebook("en", [{ prompt: "Choose a column." }, texts]);
  assert.equal(statusLine(prompting, undefined, [1], true), "Choose a column.");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { newTableAddress, readAddress } from "../src/peers/address";

const WISHES = { game: "skat", options: { deals: 3, words: "ä #?%" }, seconds: 30, bank: 0, increment: 0 };
const hashOf = (address: string) => address.slice(address.indexOf("#"));
const SOUND = [
  hashOf(newTableAddress(WISHES, "Zoë")),
  "#/p/skat/417-plum-river-oak?relay=https://example.org",
];
const DEEP = `${"[".repeat(200)}${"]".repeat(200)}`;
const VALUES = ["null", "true", "1e999", "-1", '""', '"\\ud800"', "[]", '{"a":{}}', DEEP, `{"a":${DEEP}}`];
const PIECES = ["", "%", "%C3", "%00", "/", "?", "#", "\n", "{", '"', "__proto__", ...VALUES];
const CASES = 2000 * Number(process.env.FUZZ_TIMES ?? 1);

/** Park and Miller's generator. */
function chooser(seed: number) {
  const below = (bound: number) => {
    seed = (seed * 48271) % (2 ** 31 - 1);
    return seed % bound;
  };
  return { below, one: <T>(all: T[]) => all[below(all.length)] };
}

test("the address of a new table brings its wishes and its nick along", () => {
  assert.deepEqual(readAddress(SOUND[0]), { game: "skat", wishes: { ...WISHES, waits: true }, nick: "Zoë" });
});

test("a damaged address is no destination, or one that can be shown and handed to the peer", () => {
  const { below, one } = chooser(Number(process.env.FUZZ_SEED ?? 1));
  const damaged = () => {
    if (below(2)) return `#/new/skat?{"${one([...Object.keys(WISHES), "nick"])}":${one(VALUES)}}`;
    const sound = one(SOUND);
    const at = below(sound.length);
    return sound.slice(0, at) + one(PIECES) + sound.slice(at + one([0, 1, 3, 100]));
  };
  const read = Array.from({ length: CASES }, damaged).map(readAddress);
  for (const to of read.filter((to) => to !== undefined)) {
    assert.match(to.game, /^[\w-]+$/);
    assert.equal(typeof (to.nick ?? ""), "string");
    assert.doesNotThrow(() => encode(to.wishes));
  }
  assert.ok(read.includes(undefined) && read.some((to) => to?.wishes));
});

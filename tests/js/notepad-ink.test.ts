// How the computer's ink is laid on the pieces as they are moved, joined and split.

import assert from "node:assert/strict";
import { test } from "node:test";
import { plus } from "../../js/paper/drawing/grid";
import { inked } from "../../js/paper/notepad/ink";
import { joined, split } from "../../js/paper/notepad/joins";
import { handOf, type Notepad, type Piece, touching } from "../../js/paper/notepad/model";
import type { Cell, Help, Ink } from "../../js/paper/protocol.generated";
import { forSeeds } from "./random";
import { onSheet, piece, SIZE } from "./sheet";

type Inked = Ink["pieces"][number];

/** One track. Its only mark is on its first cell. */
const track = (name: string, ground: string): Inked => ({
  seat: 0,
  tracks: { [name]: [0, 0] },
  marks: { "0,0 ground": ground },
  whys: {},
});
const ARSENAL = track("1", "arsenal");
const RIVER = track("2", "river");
const DEDUCED: Inked = {
  seat: 0,
  tracks: { 1: [0, 0], 2: [1, 2] },
  marks: { "0,0 ground": "arsenal", "1,2 ground": "river" },
  whys: { 2: "There is only one arsenal." },
};

const lay = (notepad: Notepad, help: Help, ...pieces: Inked[]) =>
  inked(notepad, { help, pieces, places: null, abandoned: [], caveat: null }, [0, 0], SIZE);
const tracked = (notepad: Notepad) => lay(notepad, "track", ARSENAL, RIVER)[0];
const changed = (notepad: Notepad, id: string, changes: Partial<Piece>): Notepad => ({
  ...notepad,
  [id]: { ...(notepad[id] as Piece), ...changes },
});
const joinedAt = (at: Cell) => tracked(joined(changed(tracked({}), "2", { at }), "2", ["1"])[0]);

test("each new track gets a piece of its own, clear of the others", () => {
  const notepad = tracked({ 1: piece([0, 0], { "0,0 ground": "seen" }) });
  const inks = Object.values(notepad).map(({ ink }) => ink);
  assert.deepEqual(inks, [{}, ARSENAL.marks, RIVER.marks]);
  for (const id of "123") assert.deepEqual(touching(notepad, id, SIZE), []);
});

test("ink follows a piece that was moved", () => {
  const notepad = tracked(changed(tracked({}), "1", { at: [-7, 9] }));
  assert.deepEqual(onSheet(notepad[1]), { "-7,9 ground": "arsenal" });
});

test("turning the help off removes the ink and keeps the hand marks", () => {
  const [notepad] = lay(changed(tracked({}), "1", { marks: { "0,0 down": "wall" } }), "none");
  assert.deepEqual(onSheet(...Object.values(notepad)), { "0,0 down": "wall" });
});

test("tracks that were joined by hand are inked where the player put them", () => {
  const notepad = joinedAt([0, 1]);
  assert.deepEqual(Object.keys(notepad), ["1"]);
  assert.deepEqual(onSheet(notepad[1]), { "0,0 ground": "arsenal", "0,1 ground": "river" });
});

test("splitting two joined tracks gives each its own piece again", () => {
  const notepad = tracked(split(joinedAt([0, 1]), "1", SIZE));
  assert.deepEqual([notepad[1]?.ink, notepad[2]?.ink], [ARSENAL.marks, RIVER.marks]);
  assert.deepEqual(touching(notepad, "1", SIZE), []);
});

test("a deduced join carries the hand marks along, and gives its reason once", () => {
  const before = changed(tracked({}), "2", { marks: { "0,0 treasure": "yes" } });
  const [notepad, why] = lay(before, "deduce", DEDUCED);
  assert.deepEqual([Object.keys(notepad), why], [["1"], "There is only one arsenal."]);
  assert.deepEqual(onSheet(notepad[1]), { ...DEDUCED.marks, "1,2 treasure": "yes" });
  assert.deepEqual(lay(notepad, "deduce", DEDUCED), [notepad, undefined]);
});

test("deduction corrects a wrong join, and separates tracks that it cannot place", () => {
  assert.deepEqual(onSheet(lay(joinedAt([0, 1]), "deduce", DEDUCED)[0][1]), DEDUCED.marks);
  const [apart] = lay(joinedAt([0, 1]), "deduce", ARSENAL, RIVER);
  assert.deepEqual([apart[1]?.ink, apart[2]?.ink], [ARSENAL.marks, RIVER.marks]);
});

test("hand marks follow their track when deduction corrects a wrong join", () => {
  const apart = changed(tracked({}), "2", { at: [0, 1], marks: { "0,0 treasure": "yes" } });
  const [notepad] = lay(tracked(joined(apart, "2", ["1"])[0]), "deduce", DEDUCED);
  assert.deepEqual(onSheet(notepad[1]), { ...DEDUCED.marks, "1,2 treasure": "yes" });
});

test("an abandoned track is forgotten, and what was drawn by hand beside it stays", () => {
  const ink: Ink = {
    help: "track",
    pieces: [ARSENAL],
    places: null,
    abandoned: ["2"],
    caveat: null,
  };
  assert.deepEqual(Object.keys(inked(tracked({}), ink, [0, 0], SIZE)[0]), ["1"]);
  const marks = { "0,0 treasure": "yes" };
  const [notepad] = inked(changed(tracked({}), "2", { marks }), ink, [0, 0], SIZE);
  assert.deepEqual([notepad[2]?.marks, notepad[2]?.tracks], [marks, {}]);
});

test("a piece is moved aside when another track grows into it", () => {
  const before = changed(tracked({}), "2", { at: [0, 3] });
  const longer = { ...ARSENAL, marks: { ...ARSENAL.marks, "0,2 ground": "empty" } };
  const [notepad] = lay(before, "track", longer, RIVER);
  assert.deepEqual([notepad[1]?.at, touching(notepad, "1", SIZE)], [[0, 0], []]);
});

test("after any moves and joins, each track is inked once, where it lies, even on reload", () => {
  const tracks = [..."12345"].map((name) => track(name, `ground of ${name}`));
  forSeeds(100, (random) => {
    let [notepad] = lay({}, "track", ...tracks);
    const places = new Map(Object.entries(notepad).map(([id, { at }]) => [id, at]));
    for (let edit = 1; edit <= 6; edit++) {
      const [id, other] = [random.pick(Object.keys(notepad)), random.pick(Object.keys(notepad))];
      const moving = notepad[id] as Piece;
      const shift: Cell = [10 ** edit, random.below(9) - 4]; // never onto another track
      for (const name of Object.keys(moving.tracks ?? {}))
        places.set(name, plus(places.get(name) as Cell, shift));
      notepad = changed(notepad, id, { at: plus(moving.at, shift) });
      if (id !== other) [notepad] = joined(notepad, id, [other]);
      // A saved notepad has no ink.
      const saved = Object.entries(notepad).map(([key, each]) => [key, handOf(each)]);
      [notepad] = lay(Object.fromEntries(saved), "track", ...tracks);
      const expected = [...places].map(([name, cell]) => [`${cell} ground`, `ground of ${name}`]);
      assert.deepEqual(onSheet(...Object.values(notepad)), Object.fromEntries(expected));
    }
  });
});

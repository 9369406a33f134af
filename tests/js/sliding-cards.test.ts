// A peek at a card ends when the game is replaced.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cards } from "../../js/sliding/cards";
import type { Scene } from "../../js/sliding/protocol.generated";
import type { SlidingConnection } from "../../js/sliding/scene";

test("a peek lasts through a turn, but not into another game", async () => {
  const player = { kind: "human", targets: null, found: [] };
  const scene = (revision: number, motion: object | null) =>
    ({ revision, motion, toPlay: 0, here: [0, 1], players: [player, player] }) as unknown as Scene;
  const connection = { scene: scene(1, null), ask: async () => ({ targets: ["owl"] }) };
  const cards = new Cards(connection as unknown as SlidingConnection, () => {});
  const after = async (next: Scene) => {
    connection.scene = next;
    await cards.refresh();
    return cards.hand(next);
  };
  cards.peek(1);
  assert.deepEqual(await after(scene(2, {})), { seat: 1, targets: ["owl"] });
  assert.equal(await after(scene(3, null)), null);
});

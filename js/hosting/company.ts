// Who is in a room, the invitations to it, and any question that waits for consent.

import type { Connection } from "../shared/connection";
import { button } from "../shared/controls";
import { type Child, fill, h, refill } from "../shared/dom";
import type { Give, Invitation, Place, RoomMessages, RoomScene } from "./protocol.generated";

export type RoomConnection = Connection<RoomScene, RoomMessages>;

const LOOPBACK = /^http:\/\/(127\.|localhost|\[::1\])/;

export function presence({ holder, connected }: Place): string {
  if (holder === "guest") return connected ? "connected" : "away";
  return { bot: "bot", free: "free", notebook: "at the notebook" }[holder];
}

/** A dot in the place's colour. It is hollow unless someone is there. */
export function dot(place: Place): HTMLElement {
  const element = h("span", { class: "lw-presence", "data-presence": presence(place) });
  element.style.setProperty("--lw-seat", place.color);
  return element;
}

export class Company {
  readonly places = h("div", { class: "lw-company", role: "list", "aria-label": "People" });
  readonly invitations = h("div", "lw-invitations");
  readonly question = h("div", { class: "lw-question", role: "alert" });
  private asked = "";

  constructor(
    private readonly connection: RoomConnection,
    private readonly tell: (problem: string) => void,
    /** Makes a lobby's button for a place. */
    private readonly offer: (place: Place) => Child = () => null,
  ) {}

  show(): void {
    const { places, owner, lobby, spectators, question, notice } = this.connection.scene;
    const rows = places.map((place) => ({ ...place, toPlay: false }));
    refill(this.places, [rows, owner, lobby?.joins, spectators], () => [
      ...places.map((place) => this.row(place)),
      spectators > 0 && h("p", { class: "lw-note", role: "listitem" }, `${spectators} watching`),
    ]);
    const vote = (label: string, agrees: boolean) =>
      button(
        label,
        () => this.connection.ask({ type: "answer", number: question?.number ?? 0, agrees }),
        { kind: agrees ? "main" : undefined },
      );
    const fresh = refill(this.question, [question, notice], () => [
      (question || notice) && h("b", {}, question?.text ?? notice),
      question?.mine && vote("Agree", true),
      question?.mine && vote("No", false),
      question?.asked && !question.mine && vote("Cancel", false),
    ]);
    if (fresh && (question?.mine || question?.asked))
      this.question.scrollIntoView({ block: "nearest" });
    this.fetchInvitations();
  }

  private row(place: Place): HTMLElement {
    const { owner, lobby } = this.connection.scene;
    const { role, name, holder, mine } = place;
    const give = (label: string, to: Give["to"]) =>
      button(
        label,
        async () => {
          const { error } = await this.connection.ask({ type: "give", role, to });
          if (error) this.tell(error);
        },
        { once: true },
      );
    const buttons = lobby
      ? [holder === "guest" && !mine && give("Remove", "device")]
      : [
          holder !== "bot" && role !== "master" && give("Give to a bot", "bot"),
          give("New link", "device"),
        ];
    const notes = [
      role === "master" && holder !== "free" && "master",
      mine && holder === "guest" ? "you" : holder !== "bot" && presence(place),
    ];
    return h(
      "div",
      { class: "lw-member", role: "listitem", "data-role": role },
      dot(place),
      h(
        "div",
        "lw-who",
        h("div", {}, h("b", {}, name), h("span", "lw-note", notes.filter(Boolean).join(", "))),
      ),
      this.offer(place),
      ...(owner ? buttons : []),
    );
  }

  private async fetchInvitations(): Promise<void> {
    const { links, places, lobby } = this.connection.scene;
    const captions = [!lobby, places.map(({ name }) => name)];
    const wanted = JSON.stringify([links, captions]);
    if (wanted === this.asked) return;
    this.asked = wanted;
    const { invitations } = await this.connection.ask({ type: "invitations" });
    if (!invitations || wanted !== this.asked) return;
    const way = this.connection.scene.code ? "labwidget host --lan" : 'share(host="lan")';
    refill(this.invitations, [invitations, captions], () => [
      ...invitations.map((each) => this.card(each)),
      LOOPBACK.test(invitations[0]?.link ?? "") &&
        h(
          "p",
          "lw-note",
          "Only this computer can open these. For phones on your network, use ",
          h("code", {}, way),
        ),
    ]);
  }

  private card({ role, link, qr }: Invitation): HTMLElement {
    const { places, code, lobby } = this.connection.scene;
    const place = places.find((each) => each.role === role);
    const join = `${lobby ? "Join" : "Watch"} with code ${code}`;
    const title = { join, watch: "Spectators" }[role] ?? `For ${place?.name}`;
    const address = h("input", { value: link, readonly: true, "aria-label": `Link: ${title}` });
    address.addEventListener("focus", () => address.select());
    const copy = button("Copy", () => {
      address.focus();
      // The newer clipboard API is missing on plain http, as on a home network.
      if (document.execCommand("copy")) fill(copy, "Copied");
    });
    const open = { class: "lw-button", href: link, target: "_blank", rel: "noreferrer" };
    return h(
      "div",
      { class: "lw-invitation", "data-invitation": role, "data-large": !!lobby && role === "join" },
      h("b", {}, place && dot({ ...place, holder: "notebook" }), title),
      h("img", { src: qr, alt: `QR code: ${title}` }),
      address,
      h("div", "lw-row", copy, role !== "join" && h("a", open, "Open")),
    );
  }
}

// The games' short sounds, made with Web Audio, and the switch that turns them on.

import { button, outline } from "./controls";
import { fill, set } from "./dom";
import { recall, remember } from "./preferences";
import { onFrontPage } from "./room";

/** A tone glides between two pitches, in hertz, and fades. Its times are in seconds. */
type Tone = [
  wave: OscillatorType,
  from: number,
  to: number,
  start: number,
  length: number,
  gain: number,
];

const chime = (pitches: number[], gap: number, length: number): Tone[] =>
  pitches.map((pitch, k) => ["triangle", pitch, pitch, k * gap, length, 0.2]);

// A laptop's or a phone's speaker plays little below 200 Hz, so even the thuds start above that.
const SOUNDS = {
  push: [
    ["sawtooth", 95, 70, 0, 0.24, 0.06],
    ["triangle", 260, 120, 0.2, 0.1, 0.3],
  ],
  step: [["triangle", 520, 330, 0, 0.06, 0.16]],
  find: chime([784, 988, 1319], 0.08, 0.3),
  turn: chime([659, 880], 0.12, 0.25),
  bump: [
    ["triangle", 230, 70, 0, 0.18, 0.4],
    ["square", 120, 60, 0, 0.07, 0.05],
  ],
  hit: [
    ["sawtooth", 900, 90, 0, 0.2, 0.16],
    ["square", 220, 55, 0.03, 0.28, 0.08],
  ],
  win: [...chime([523, 659, 784], 0.13, 0.3), ["triangle", 1047, 1047, 0.42, 0.7, 0.24]],
} satisfies Record<string, Tone[]>;
export type Sound = keyof typeof SOUNDS;

const SPEAKER = "M4 9v6h4l5 4V5L8 9z";
const SWITCHED = "lw-sound";

let audio: AudioContext | undefined;

export class Sounds {
  readonly button = button("Sound", () => this.toggle(), { kind: "round" });
  private readonly waiting = new Set<number>();

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    // The switch is shared with the other widgets of this page, and with other browser tabs.
    for (const name of [SWITCHED, "storage"]) addEventListener(name, () => this.draw(), { signal });
    // A browser lets sound start only during a press, and a turn's sound comes later than that.
    for (const name of ["click", "keydown"]) root.addEventListener(name, () => this.wake(), true);
    signal.addEventListener("abort", () => this.stop());
    this.button.classList.add("lw-sound"); // its picture shows whether it is on
    this.draw();
  }

  /** Sound is on by default on the front page, and off in a notebook. */
  private get on(): boolean {
    return recall("sound") ?? onFrontPage(this.root);
  }

  play(sound: Sound, delayMs = 0): void {
    const timer = setTimeout(() => {
      this.waiting.delete(timer);
      if (!this.on || audio?.state !== "running" || document.hidden) return;
      for (const each of SOUNDS[sound]) playTone(audio, each);
      this.root.dispatchEvent(new CustomEvent("lw-sounded", { detail: sound }));
    }, delayMs);
    this.waiting.add(timer);
  }

  /** Drop the sounds that have not begun. */
  stop(): void {
    for (const timer of this.waiting) clearTimeout(timer);
    this.waiting.clear();
  }

  private async wake(): Promise<void> {
    if (!this.on) return;
    audio ??= new AudioContext();
    await audio.resume();
  }

  private async toggle(): Promise<void> {
    remember("sound", !this.on);
    dispatchEvent(new Event(SWITCHED));
    await this.wake();
    this.play("step");
  }

  private draw(): void {
    const sign = this.on ? "M16 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12" : "M17 9l5 6m0-6-5 6";
    fill(set(this.button, { "aria-pressed": this.on }), outline(SPEAKER + sign));
  }
}

function playTone(context: AudioContext, [type, from, to, delay, length, loudness]: Tone): void {
  const [start, end] = [context.currentTime + delay, context.currentTime + delay + length];
  const oscillator = new OscillatorNode(context, { type });
  const volume = new GainNode(context, { gain: 0 });
  oscillator.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  oscillator.connect(volume).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(end);
}

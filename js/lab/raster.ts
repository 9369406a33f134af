// Images with one pixel for each cell of a maze.
import type { View } from "./camera";
import { at } from "./data";
import type { Pen } from "./marks";
import { heatPixels, type Palette, pixel, rung } from "./palette";
import { EXPLORED, FORGOTTEN, type Playhead, WAITING } from "./playhead";

// A canvas cannot be much wider or taller, so a very long maze is shown in strips.
const STRIP = 8192;

export class Raster {
  readonly pixels: Uint32Array;
  changed = true;
  private readonly image: ImageData;
  private readonly strips: [left: number, top: number, canvas: HTMLCanvasElement][] = [];

  constructor(rows: number, cols: number) {
    this.image = new ImageData(cols, rows);
    this.pixels = new Uint32Array(this.image.data.buffer);
    for (let top = 0; top < rows; top += STRIP) {
      for (let left = 0; left < cols; left += STRIP) {
        const size = { width: Math.min(STRIP, cols - left), height: Math.min(STRIP, rows - top) };
        this.strips.push([left, top, Object.assign(document.createElement("canvas"), size)]);
      }
    }
  }

  paint(cells: Int32Array, colors: string[]): void {
    const shades = colors.map(pixel);
    for (let node = 0; node < cells.length; node++)
      this.pixels[node] = at(shades, at(cells, node) % 16);
    this.changed = true;
  }

  draw(pen: Pen, { scale, left, top }: View): void {
    pen.imageSmoothingEnabled = scale * devicePixelRatio < 1;
    for (const [x, y, canvas] of this.strips) {
      if (this.changed) canvas.getContext("2d")?.putImageData(this.image, -x, -y);
      pen.drawImage(
        canvas,
        left + x * scale,
        top + y * scale,
        canvas.width * scale,
        canvas.height * scale,
      );
    }
    this.changed = false;
  }
}

/** A search's frontier and explored cells. Only those that change are painted again. */
export class Tint {
  private readonly raster: Raster;
  private key: [Palette | null, boolean] = [null, false];
  private waiting: number[] = [];
  private explored: number[] = [];
  private heat: number[] = [];
  private faint = 0;

  constructor(
    private readonly head: Playhead,
    rows: number,
    cols: number,
  ) {
    this.raster = new Raster(rows, cols);
    head.onChange = (node) => {
      if (node < 0) this.key = [null, false];
      else if (this.key[0]) this.paint(node);
    };
  }

  draw(pen: Pen, view: View, colors: Palette, heat: boolean): void {
    if (colors !== this.key[0] || heat !== this.key[1]) {
      this.key = [colors, heat];
      [this.waiting, this.explored] = [colors.waiting.map(pixel), colors.explored.map(pixel)];
      [this.faint, this.heat] = [pixel(colors.faint), heatPixels(colors.heat)];
      const { pixels } = this.raster;
      for (let node = 0; node < pixels.length; node++) this.paint(node);
      // Before the first step, what the search will explore is shown faintly.
      if (!this.head.position)
        for (const slot of this.head.tape.expanded) pixels[slot >> 1] ||= this.faint;
    }
    this.raster.draw(pen, view);
  }

  private paint(node: number): void {
    const { head, raster } = this;
    const slot = head.slotOf(node);
    const status = head.status(slot);
    let color = status === FORGOTTEN ? this.faint : 0;
    if (status === WAITING) color = at(this.waiting, slot & 1);
    if (status === EXPLORED) {
      color = this.key[1]
        ? at(this.heat, rung(at(head.tape.g, head.link(slot)) / head.dearest))
        : at(this.explored, slot & 1);
    }
    raster.pixels[node] = color;
    raster.changed = true;
  }
}

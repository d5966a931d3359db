// Which value lies where along a slider. The scale is exponential, so that small values get room.

import { clamp } from "../live/dom.js";

const MOST_PIXELS_A_VALUE = 2.9;

export class Scale {
  constructor({ stops, isWhole }, pixels) {
    Object.assign(this, { stops, isWhole, pixels, low: stops[0], high: stops.at(-1) });
    this.range = this.high - this.low;
    // This bend puts the middle stop in the middle.
    const middle = (stops[(stops.length - 1) >> 1] + stops[stops.length >> 1]) / 2;
    this.bend = Math.max(2 * Math.log(this.range / (middle - this.low) - 1), 1e-6);
    // With many whole numbers, no single one may take up much of the track.
    if (isWhole && this.range > 100)
      while (this.bend > 0.01 && this.positionOf(this.low + 1) * pixels > MOST_PIXELS_A_VALUE) this.bend *= 0.9;
  }

  exactAt(position) {
    return this.low + (this.range * Math.expm1(this.bend * position)) / Math.expm1(this.bend);
  }

  // From 0 to 1.
  positionOf(value) {
    const share = clamp((value - this.low) / this.range, 0, 1);
    return Math.log1p(share * Math.expm1(this.bend)) / this.bend;
  }

  // The roundest number within about a pixel of the position.
  valueAt(position) {
    if (position <= 0 || position >= 1) return position <= 0 ? this.low : this.high;
    const exact = this.exactAt(position);
    const slack = this.exactAt(position + 2 / this.pixels) - exact;
    const power = 10 ** Math.floor(Math.log10(slack));
    const step = this.isWhole ? 1 : power * [5, 2, 1].find((factor) => factor * power <= slack * 1.001);
    return clamp(Number((Math.round(exact / step) * step).toPrecision(12)), this.low, this.high);
  }

  // One press of an arrow key.
  next(value, direction) {
    if (this.isWhole) return clamp(value + direction, this.low, this.high);
    return this.valueAt(this.positionOf(value) + direction * Math.max(0.01, 3 / this.pixels));
  }

  nextStop(value, direction) {
    if (direction > 0) return this.stops.find((stop) => stop > value) ?? this.high;
    return this.stops.findLast((stop) => stop < value) ?? this.low;
  }

  // As many stops as have room for their labels: both ends first, and then the roundest.
  ticks(letterWidth) {
    const digits = (stop) => String(stop).replace(/^[-0.]+|\.|0+$/g, "");
    const isPowerOfTwo = (stop) => Number.isInteger(Math.log2(stop));
    // Bins are counted in powers of two.
    const roughness = (stop) =>
      this.high > 16 && isPowerOfTwo(this.high) ? -stop * isPowerOfTwo(stop) : ((["", "1", "5", "2"].indexOf(digits(stop)) + 5) % 5) + digits(stop).length;
    const inner = this.stops.slice(1, -1);
    if (!this.isWhole || this.range > 12) inner.sort((a, b) => roughness(a) - roughness(b));
    const room = (a, b) => ((`${a}${b}`.length / 2 + 1.6) * letterWidth) / this.pixels;
    const kept = [this.low, this.high];
    for (const stop of inner)
      if (kept.every((other) => Math.abs(this.positionOf(stop) - this.positionOf(other)) > room(stop, other))) kept.push(stop);
    return kept;
  }
}

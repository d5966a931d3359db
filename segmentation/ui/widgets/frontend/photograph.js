// Receives a photograph for the figures that show it. It shows nothing itself.

import { photograph } from "./live/unpacking.js";

export default class {
  async draw({ id, url }) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    photograph(id).resolve(image);
  }
}

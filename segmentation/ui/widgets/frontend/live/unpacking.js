// Turns what Python packed into things that can be drawn: arrays of labels, and photographs.

const recent = new Map(); // The strokes come again with every preview, and mostly have not changed.
const MOST_RECENT = 12;

function remembered(key, make) {
  const value = recent.get(key) ?? make();
  recent.delete(key);
  recent.set(key, value);
  if (recent.size > MOST_RECENT) recent.delete(recent.keys().next().value);
  return value;
}

// Through a `Response` this would take several tasks, and the mask would often miss its frame.
async function inflate({ packed, width, height }) {
  const bytes = Uint8Array.fromBase64?.(packed) ?? Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const { writable, readable } = new DecompressionStream("deflate");
  const [writer, reader, values] = [writable.getWriter(), readable.getReader(), new Uint8Array(width * height)];
  writer.write(bytes);
  writer.close();
  for (let at = 0, part; (part = (await reader.read()).value); at += part.length) values.set(part, at);
  return { width, height, values };
}

// A photograph is sent in a component of its own, which may arrive before or after its figure.
const photographs = new Map();

export function photograph(id) {
  if (!photographs.has(id)) {
    const entry = {};
    entry.image = new Promise((resolve) => (entry.resolve = resolve));
    photographs.set(id, entry);
    if (photographs.size > MOST_RECENT) photographs.delete(photographs.keys().next().value);
  }
  return photographs.get(id);
}

function unpackOne(value) {
  if (value?.packed) return remembered(`${value.width} ${value.packed}`, () => inflate(value));
  return value?.photograph ? photograph(value.photograph).image : value;
}

export async function unpack(data) {
  if (data?.constructor !== Object) return data;
  const entries = Object.entries(data).map(async ([name, value]) => [name, await unpackOne(value)]);
  return Object.fromEntries(await Promise.all(entries));
}

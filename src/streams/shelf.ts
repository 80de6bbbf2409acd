/** Larger values would soon push everything else out of the journal. */
const INLINE_MAX_BYTES = 8000;

/** Keeps files and bulk data out of machines and the journal, which see a handle and a size instead. */
export interface Shelf {
  pack: (value: unknown) => unknown;
  unpack: (packed: unknown) => unknown;
}

export function createShelf(): Shelf {
  // Weak, so a value goes when the last machine drops its handle.
  const values = new WeakMap<object, unknown>();
  let count = 0;
  return {
    pack(value) {
      const size = value instanceof Blob ? value.size : (JSON.stringify(value)?.length ?? 0);
      if (size <= INLINE_MAX_BYTES && !(value instanceof Blob)) return value;
      count += 1;
      const handle = { handle: `bulk:${count}`, size };
      values.set(handle, value);
      return handle;
    },
    unpack: (packed) =>
      typeof packed === 'object' && packed && values.has(packed) ? values.get(packed) : packed,
  };
}

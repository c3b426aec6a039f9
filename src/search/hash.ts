/** Hashes `length` words starting at `offset`. It only selects a bucket: the tables compare keys in full. */
export function hashWords(words: Int32Array, offset: number, length: number): number {
  let hash = length;
  for (let i = 0; i < length; i++) hash = mixHash(hash, words[offset + i]);
  return finalizeHash(hash);
}

export function mixHash(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

export function finalizeHash(hash: number): number {
  const product = Math.imul(hash, 0x85ebca6b | 0);
  return product ^ (product >>> 13);
}

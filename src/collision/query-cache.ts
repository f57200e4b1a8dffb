const SLOT_BITS = 12;
/** A slot has a generation, a subject and the query's own words, and then the answer. */
const SLOT_WORDS = 16;
const HEADER_WORDS = 2;
/** The 32-bit golden ratio, which spreads a word over the top bits of a hash. */
const SPREAD = 0x9e3779b1 | 0;

/**
 * The answers to recent Havok queries, by the bits that Havok reads. Each step of a drag asks again about the ends and
 * the straights that stay. It is direct-mapped, so it never grows and makes no garbage.
 */
export class QueryCache {
  readonly words = new Int32Array(SLOT_WORDS << SLOT_BITS);
  readonly floats = new Float32Array(this.words.buffer);
  /** Where the answer to the query last looked up is, or is to be written. */
  answer = 0;
  private generation = 1;

  /** Whether a query, which lies in the heap from `first`, has its answer here. If not, the caller must write it. */
  has(subject: number, heap: Int32Array, first: number, count: number): boolean {
    const { words, generation } = this;
    let hash = subject;
    for (let i = 0; i < count; i++) hash = Math.imul((hash ^ (hash >>> 15)) + heap[first + i], SPREAD);
    const slot = (hash >>> (32 - SLOT_BITS)) * SLOT_WORDS;
    let differences = (words[slot] ^ generation) | (words[slot + 1] ^ subject);
    words[slot] = generation;
    words[slot + 1] = subject;
    for (let i = 0; i < count; i++) {
      differences |= words[slot + HEADER_WORDS + i] ^ heap[first + i];
      words[slot + HEADER_WORDS + i] = heap[first + i];
    }
    this.answer = slot + HEADER_WORDS + count;
    return differences === 0;
  }

  clear(): void {
    this.generation++;
  }
}

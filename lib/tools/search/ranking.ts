// BM25F over plain arrays. A general search library took several times as long among thousands of tools.

/** The usual BM25 constants: how soon repeating a term stops counting, and how much a long field is discounted. */
const SATURATION = 1.2;
const LENGTH_DISCOUNT = 0.75;

export interface Index {
  size: number;
  /** For each term, the documents that hold it and how strongly. */
  postings: Map<string, { documents: number[]; strengths: number[] }>;
}

/** Each document is a list of fields, and each field a list of terms. */
export function buildIndex(documents: string[][][], fieldWeights: number[]): Index {
  const averages = fieldWeights.map(
    (_, field) => documents.reduce((sum, fields) => sum + (fields[field]?.length ?? 0), 0) / documents.length,
  );
  const postings: Index['postings'] = new Map();
  documents.forEach((fields, document) => {
    const frequencies = new Map<string, number>();
    fields.forEach((terms, field) => {
      const length = 1 - LENGTH_DISCOUNT + (LENGTH_DISCOUNT * terms.length) / (averages[field] || 1);
      const weight = (fieldWeights[field] ?? 0) / length;
      for (const term of terms) frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
    });
    for (const [term, frequency] of frequencies) {
      const posting = postings.getOrInsertComputed(term, () => ({ documents: [], strengths: [] }));
      posting.documents.push(document);
      posting.strengths.push(frequency / (frequency + SATURATION));
    }
  });
  return { size: documents.length, postings };
}

/** The positions of the documents that hold any of the weighted terms, best first. */
export function rank({ size, postings }: Index, query: Map<string, number>): number[] {
  const scores = new Float64Array(size);
  const found: number[] = [];
  for (const [term, weight] of query) {
    const { documents = [], strengths = [] } = postings.get(term) ?? {};
    const rarity = Math.log(1 + (size - documents.length + 0.5) / (documents.length + 0.5));
    documents.forEach((document, at) => {
      if (!scores[document]) found.push(document);
      scores[document] = (scores[document] ?? 0) + weight * rarity * (strengths[at] ?? 0);
    });
  }
  return found.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
}

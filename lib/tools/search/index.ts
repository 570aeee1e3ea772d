import { setImmediate } from 'node:timers/promises';
import { isObject } from '../../core/json';
import { singleton } from '../../core/singleton';
import { specOf } from '../schema';
import type { Tool } from '../tool';
import { SYNONYMS } from './glossary';
import { buildIndex, type Index, rank } from './ranking';
import { termsOf } from './terms';

/** Of the name, the description and the parameters. */
const FIELD_WEIGHTS = [2, 1, 0.5];
/** A synonym, or a word that only begins alike, counts for less than the word itself. */
const KIN_WEIGHT = 0.4;
/** Joins what stemming leaves apart, such as "multiply" and "multiplication". */
const PREFIX_LENGTH = 5;
/** Longer text is pasted data or a manual, and says no more about which tool it is. */
const MAX_TEXT_CHARS = 2000;
/** Two words in common are often chance. */
const MIN_SHARED_TERMS = 3;
/** Read between two turns of the event loop, so that other sessions do not notice. */
const TOOLS_A_TURN = 100;

const SYNONYMS_OF = new Map(
  SYNONYMS.map((words) => termsOf(words.join(' '))).flatMap((terms) => terms.map((term) => [term, terms] as const)),
);

const ANY_TOOL = new Set(termsOf('get set list find search create make update run go do api tool info data'));

const indexes = singleton('tool-indexes', () => new WeakMap<Map<string, Tool>, Promise<Index>>());

/** The best `count` of `tools` for a request. The index is built at the first search, and kept for as long as the map is. */
export async function searchTools(tools: Map<string, Tool>, query: string, count: number): Promise<Tool[]> {
  const terms = weighTerms(query);
  const all = [...tools.values()];
  const best = terms.size === 0 ? [] : rank(await indexOf(tools), terms).slice(0, count);
  const named = tools.get(query.trim());
  return [...new Set([named, ...best.map((at) => all[at])])].filter((tool) => tool !== undefined).slice(0, count);
}

/** Builds the index ahead of the first search. */
export function warmSearch(tools: Map<string, Tool>): void {
  indexOf(tools).catch(console.error);
}

function indexOf(tools: Map<string, Tool>): Promise<Index> {
  const index = indexes().get(tools) ?? indexTools([...tools.values()]);
  indexes().set(tools, index);
  return index;
}

/** Whether `request` says at least half of what the tool's name does, leaving out its server and verbs that fit any tool. */
export function isAskedFor({ name }: Tool, request: string): boolean {
  const asked = weighTerms(request);
  const telling = termsOf(name.replace(/^.*?__/, '')).filter((term) => !ANY_TOOL.has(term));
  const said = telling.filter((term) => asked.has(term));
  return said.length > 0 && said.length >= telling.length / 2;
}

/** Whether `request` has several telling words in common with what the tool says of itself. */
export function isDescribedBy(tool: Tool, request: string): boolean {
  const shared = new Set(fieldsOf(tool).flat()).intersection(new Set(termsOf(request)));
  return shared.difference(ANY_TOOL).size >= MIN_SHARED_TERMS;
}

function weighTerms(query: string): Map<string, number> {
  const asked = termsOf(query.slice(0, MAX_TEXT_CHARS));
  const kin = [...asked.flatMap((term) => SYNONYMS_OF.get(term) ?? []), ...prefixesOf(asked)];
  return new Map([...kin.map((term) => [term, KIN_WEIGHT] as const), ...asked.map((term) => [term, 1] as const)]);
}

function prefixesOf(terms: string[]): string[] {
  return terms.filter((term) => term.length >= PREFIX_LENGTH).map((term) => `${term.slice(0, PREFIX_LENGTH)}*`);
}

async function indexTools(tools: Tool[]): Promise<Index> {
  const documents: string[][][] = [];
  for (const tool of tools) {
    documents.push(fieldsOf(tool).map((field) => [...field, ...prefixesOf(field)]));
    if (documents.length % TOOLS_A_TURN === 0) await setImmediate();
  }
  return buildIndex(documents, FIELD_WEIGHTS);
}

function fieldsOf(tool: Tool): string[][] {
  const { name, description, parameters } = specOf(tool);
  return [name, description, wordsIn(parameters).join(' ')].map((text) => termsOf(text.slice(0, MAX_TEXT_CHARS)));
}

/** The names, descriptions and choices of parameters, at any depth. */
function wordsIn(schema: unknown): unknown[] {
  if (Array.isArray(schema)) return schema.flatMap(wordsIn);
  if (!isObject(schema)) return [];
  const fields = isObject(schema.properties) ? Object.entries(schema.properties) : [];
  return [
    schema.description,
    schema.enum,
    ...fields.flatMap(([name, field]) => [name, ...wordsIn(field)]),
    ...wordsIn([schema.items, schema.anyOf, schema.oneOf]),
  ];
}

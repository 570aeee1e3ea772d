// Rewrites the markup that mammoth would drop or misread into markup that it knows.
import { strFromU8, strToU8 } from 'fflate';

const BODY_PART = /^word\/(document\d*|footnotes|endnotes|comments)\.xml$/;
/** What stands before and after each part of an equation. @type {Record<string, [string, string]>} */
const EQUATION_MARKS = {
  num: ['(', ')/'],
  den: ['(', ')'],
  sup: ['^(', ')'],
  sub: ['_(', ')'],
  d: ['(', ')'],
  rad: ['√(', ')'],
};

/** @type {(equation: string) => string} */
function equationRun(equation) {
  const line = equation.replace(/<(\/?)\w+:(\w+)[^>]*?(\/?)>/g, (_, closes, name, empty) =>
    empty ? '' : (EQUATION_MARKS[name]?.[closes ? 1 : 0] ?? ''),
  );
  return `<w:r><w:t>[Equation, roughly: ${line}]</w:t></w:r>`;
}

/** @type {(xml: string) => string} */
const rewritten = (xml) =>
  xml
    // A row that starts further right.
    .replace(
      /<w:gridBefore w:val="([1-9]\d?)" ?\/>(.{0,2000}?<\/w:trPr>)/gs,
      '$2<w:tc><w:tcPr><w:gridSpan w:val="$1"/></w:tcPr><w:p/></w:tc>',
    )
    .replace(/<\/?(?:w:fldSimple|m:oMathPara)\b[^>]*>/g, '')
    .replace(/<m:oMath(?: [^>]*)?(?<!\/)>.*?<\/m:oMath>/gs, equationRun)
    .replace(/<w:d?strike w:val="(?:0|false|off)" ?\/>/g, '')
    .replace(/(?<=<\/?w:)dstrike\b/g, 'strike');

/** @type {(parts: import('./package.mjs').Parts) => import('./package.mjs').Parts} */
export const inKnownMarkup = (parts) =>
  Object.fromEntries(
    Object.entries(parts).map(([name, bytes]) => [
      name,
      BODY_PART.test(name) ? strToU8(rewritten(strFromU8(bytes))) : bytes,
    ]),
  );

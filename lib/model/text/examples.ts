// Tells a call that is being shown from one that is being made, by the prose round it.

const ANNOUNCES =
  /(?:for (?:example|instance)|e\.g\.|(?:^|[.\n] ?|\ban )example(?: call| usage)?|(?:here(?: is|'s)|this is) an example\b[^.\n]{0,80}|looks? like this|would look like|例如|比如|举例|(?:^|[。\n])示例|(?:示例|格式)如下|(?:这|下面|以下)是一个[^。\n]{0,30}(?:示例|例子))[:：,，]?\s*$/i;
/** Also said before real calls: "Let me see what it looks like:". */
const HINTS = /(?:example|looks? like|such as|would|format|示例|例子|格式)[^.。\n]{0,80}\s*$/i;

/** `before` is the end of the prose before the call. A model that means its call stops after it. */
export function isExample(before: string, proseFollows: boolean): boolean {
  return ANNOUNCES.test(before) || (proseFollows && HINTS.test(before));
}

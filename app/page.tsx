/** An address that exists. `components/shell/workbench.tsx` draws it. */
export default function Page(): null {
  return null;
}

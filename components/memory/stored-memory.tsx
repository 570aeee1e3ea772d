import { type ReactNode, useDeferredValue, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { RecipeList } from '@/components/recipes/recipe-list';
import { Input } from '@/components/ui/field';
import { ChoiceList } from './choice-list';
import { ItemList, type Place } from './item-list';
import { messages } from './messages';
import { Section } from './section';

/** All that Reins remembers: in the settings for every workspace, and in the Memory tab for one `place`. */
export default function StoredMemory({ place }: { place?: Place }): ReactNode {
  const t = useMessages(messages);
  const [typed, setTyped] = useState('');
  const q = useDeferredValue(typed.trim());
  return (
    <div className="flex flex-col gap-5">
      <Input
        type="search"
        maxLength={500}
        aria-label={t.search}
        placeholder={t.search}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {(['preference', 'rule', 'playbook'] as const).map((kind) => (
        <ItemList key={kind} kind={kind} q={q} place={place} />
      ))}
      {!q && (
        <>
          <Section title={t.recipes}>
            <RecipeList sessionId={place?.session} />
          </Section>
          <ChoiceList session={place?.session} />
        </>
      )}
    </div>
  );
}

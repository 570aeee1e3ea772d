import { useMemo } from 'react';
import { useResource } from '@/components/client/api';
import type { Overview, ToolSummary } from '@/lib/tools/overview-schema';

/** The tools that are switched on, by name. Empty until they have loaded. */
export function useTools(): Map<string, ToolSummary> {
  const { data } = useResource<Overview>('/tools');
  return useMemo(() => {
    const tools = data?.modules.flatMap((module) => (module.on ? module.tools : [])) ?? [];
    return new Map(tools.filter(({ on }) => on).map((tool) => [tool.name, tool]));
  }, [data]);
}

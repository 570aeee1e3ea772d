import { api, type Resource, refresh, useResource } from '@/components/client/api';
import type { ModelGroup, ModelOverview } from '@/lib/model/schemas';

export const RULES = 'rules';

export const useModelOverview = (): Resource<ModelOverview> => useResource('/models');

/** Asks every provider that is set up, so use it only where the list is on screen. */
export const useModelGroups = (): Resource<{ groups: ModelGroup[] }> => useResource('/models/available');

export const refreshModels = (): Promise<unknown> => refresh('/models');

export async function makeDefault(model: string): Promise<void> {
  await api('PUT', '/models/default', { model });
  void refreshModels();
}

/** Without its provider. */
export const shortName = (model: string): string => model.slice(model.indexOf('/') + 1);

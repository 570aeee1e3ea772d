import { create } from 'zustand';
import { navigate } from '@/components/client/navigation';
import { usePreferences } from '@/components/client/preferences';

/** Phones' browsers have no such API. */
const permission = (): NotificationPermission => globalThis.Notification?.permission ?? 'denied';

export const useNotificationPermission = create<NotificationPermission>(permission);

export async function setNotifying(notify: boolean): Promise<void> {
  usePreferences.setState({ notify });
  if (notify) useNotificationPermission.setState(await Notification.requestPermission(), true);
}

export function notifyOf(sessionId: string, title: string, body: string): void {
  if (permission() !== 'granted' || !usePreferences.getState().notify) return;
  // The tag makes one notification of those that several tabs raise.
  const notification = new Notification(title, { body, tag: sessionId, icon: '/icon.svg' });
  notification.onclick = () => {
    focus();
    navigate(`/s/${sessionId}`);
    notification.close();
  };
}

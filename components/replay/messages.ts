import { defineMessages } from '@/components/i18n';
import { counted } from '@/lib/core/text';

export const messages = defineMessages({
  en: {
    replay: 'Replay',
    controls: 'Playback',
    play: 'Play',
    pause: 'Pause',
    back: 'Step back',
    forward: 'Step forward',
    speed: 'Speed',
    leave: 'Back to now',
    position: (step: number, total: number) => `Step ${step} of ${total}`,
    keys: 'Arrow keys step, with Shift to the next error or approval. Space plays. Nothing runs again.',
    fork: 'Fork from here',
    forkAbout: (step: number) =>
      `A new session starts with the history up to step ${step}, in the same workspace. This one stays as it is.`,
    model: 'Model',
    changedSince: (count: number) => `${counted(count, 'file')} changed after it.`,
    cancel: 'Cancel',
    confirm: 'Fork',
  },
  zh: {
    replay: '回放',
    controls: '播放控制',
    play: '播放',
    pause: '暂停',
    back: '上一步',
    forward: '下一步',
    speed: '速度',
    leave: '回到现在',
    position: (step, total) => `第 ${step} 步，共 ${total} 步`,
    keys: '方向键单步移动，按住 Shift 跳到下一个错误或审批，空格播放。回放不会重新执行任何操作。',
    fork: '从这里分叉',
    forkAbout: (step) => `新会话将带着第 ${step} 步及之前的历史，在同一工作区开始。当前会话保持不变。`,
    model: '模型',
    changedSince: (count) => `此后有 ${count} 个文件被改动。`,
    cancel: '取消',
    confirm: '分叉',
  },
});

import { defineMessages } from '@/components/i18n';

export const builtinMessages = defineMessages({
  en: {
    title: 'Run a model on this computer',
    hint: 'No key, and nothing leaves this computer. Slower and less able than a hosted model.',
    tooLittleMemory: 'This computer has too little memory for the models on offer.',
    which: 'Model to download',
    download: (size: string) => `Download (about ${size})`,
    ownFile: 'Use a GGUF file that you have',
    path: 'Whole path of the file',
    use: 'Use this file',
    stages: {
      installing: 'Installing the engine…',
      downloading: 'Downloading from Hugging Face…',
      loading: 'Loading the model…',
    },
    cancel: 'Cancel',
    unfinished: (name: string) => `${name} (unfinished)`,
    remove: (downloaded: boolean): string => (downloaded ? 'Delete the download' : 'Remove from the list'),
  },
  zh: {
    title: '在这台电脑上运行模型',
    hint: '无需密钥，数据不离开本机。速度和能力不及云端模型。',
    tooLittleMemory: '这台电脑的内存不足以运行可供下载的模型。',
    which: '要下载的模型',
    download: (size: string) => `下载（约 ${size}）`,
    ownFile: '使用已有的 GGUF 文件',
    path: '文件的完整路径',
    use: '使用此文件',
    stages: { installing: '正在安装推理引擎…', downloading: '正在从 Hugging Face 下载…', loading: '正在加载模型…' },
    cancel: '取消',
    unfinished: (name: string) => `${name}（未完成）`,
    remove: (downloaded: boolean): string => (downloaded ? '删除已下载的文件' : '从列表中移除'),
  },
});

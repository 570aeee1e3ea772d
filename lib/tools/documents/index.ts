import type { ToolModule } from '../tool';
import { createDocument } from './create-document';
import { createPresentation } from './create-presentation';

export const documents: ToolModule = {
  name: 'documents',
  description: 'Make Word documents and PowerPoint slides',
  offered:
    /\b(docx?|pptx?|word (doc|file|report)\w*|(in|to|as|ms) word|powerpoint|slides?|deck|presentation)\b|word ?[文报格版]|[成为用份个] ?word|文档|幻灯|演示|课件/i,
  tools: [createDocument, createPresentation],
};

import { File, FileCode, FileImage, FileSpreadsheet, FileText, type LucideIcon, Presentation } from 'lucide-react';

const ICONS: [RegExp, LucideIcon][] = [
  [/\.([ct]sv|xls[xmb]?|ods|parquet|jsonl|ndjson)$/i, FileSpreadsheet],
  [/\.(png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i, FileImage],
  [/\.(md|txt|pdf|docx?)$/i, FileText],
  [/\.pptx?$/i, Presentation],
  [/\.([cm]?[jt]sx?|py|go|rs|java|c|cpp|h|sh|sql|json|ya?ml|toml|html?|css|xml)$/i, FileCode],
];

export function iconOf(path: string): LucideIcon {
  return ICONS.find(([pattern]) => pattern.test(path))?.[1] ?? File;
}

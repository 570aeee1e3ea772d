/** The sentences of a note that tell the model how to read the table another way. */
export const TABLE_ADVICE: string[] = [
  'If {}, pass {}',
  'To keep them, pass {}',
  'Pass header_row: {}',
  'TRY_CAST leaves those out.',
  "DATE '1899-12-30'{}",
  'If it is a key, fill it down{}',
  'Aggregate or filter, or save them all{}',
];

/** How a table was read, or why it could not be. */
export const TABLES: Record<string, string> = {
  'Read as {}.': '按 $1 编码读取。',
  'Only the sheet {} was read.': '只读取了工作表 $1。',
  'Others: {}.': '其他工作表：$1。',
  'Skipped the totals in row {}.': '已跳过第 $1 行的合计。',
  'Skipped the header where it repeats, in row {}.': '已跳过第 $1 行重复的表头。',
  'Skipped {} above the table ({}).': '已跳过表格上方的$1（$2）。',
  'Skipped {} below the table ({}).': '已跳过表格下方的$1（$2）。',
  'Skipped row {}, which gives units ({}).': '已跳过第 $1 行的单位（$2）。',
  'There is no header: row {} looks like data.': '没有表头：第 $1 行看起来是数据。',
  'Row {} is read as the header.': '第 $1 行被当作表头。',
  'Another table begins at row {}, and is left out.': '第 $1 行起是另一张表，没有读取。',
  'Row {} ({}) is counted as data: it reads like a total, but is not the sum of the rows above.':
    '第 $1 行（$2）按数据计入：它看起来像合计，却不等于上面各行之和。',
  "The count of cells differs from the header's {} in {} (first: row {}).":
    '有 $2的单元格数与表头的 $1 个不同（最早在第 $3 行）。',
  'Cells that are missing are read as empty.': '缺少的单元格按空值读取。',
  'Hidden or filtered-out rows are included ({}).': '包含被隐藏或筛选掉的 $1 行。',
  'A number that is merged over several rows (first at row {}) is in the first of them only, so sums count it once.':
    '跨行合并的数字（最早在第 $1 行）只算在第一行，求和时只计一次。',
  'Formulas (first at {}) were saved without their results, and read as empty.':
    '公式（最早在 $1）保存时没有计算结果，按空值读取。',
  'Open and save the file in a spreadsheet program, or compute them in SQL.': '请用表格软件打开并重新保存。',

  '{} is text, to keep ids such as {} as they are.': '$1 按文本读取，使编号保持原样，如$2。',
  '{} is text, and sorts as text, because it has no {} in {}, such as {}.':
    '$1 按文本读取和排序，因为有 $3不是$2，如$4。',
  '{} is text, because some of its dates have the day first and others the month.':
    '$1 按文本读取，因为其中的日期有的日在前，有的月在前。',
  '{} is text, because {} is not a valid date.': '$1 按文本读取，因为$2 不是有效的日期。',
  '{} is text, because it mixes decimal points and commas: {}.': '$1 按文本读取，因为小数点和逗号混用：$2。',
  '{} is text, because its numbers have different units: {}.': '$1 按文本读取，因为数字的单位不一致：$2。',
  '{} is read as empty in {}, such as {}.': '$1 有 $2按空值读取，如$3。',
  '{} seems to hold dates as spreadsheet serial numbers.': '$1 似乎是以序列号保存的日期。',
  '{} is ambiguous: the date {} may have the day or the month first.': '$1 有歧义：$2 可能日在前，也可能月在前。',
  '{} is ambiguous: {} may have a decimal mark or a thousands separator.':
    '$1 有歧义：$2 中的符号可能是小数点，也可能是千位分隔符。',
  'In {}, {} is read in the order {}.': '在 $1 中，$2 按 $3 的顺序读取（y 年、m 月、d 日）。',
  'In {}, {} is read with {} as the decimal mark.': '在 $1 中，$2 以 $3 为小数点读取。',
  '{} has several time zones, so its times are converted to UTC.': '$1 含有多个时区，已统一换算为 UTC。',
  '{}" is in the time zone {}.': '$1" 的时区是 $2。',
  '{} holds percentages: 15% is read as 0.15.': '$1 是百分比：15% 读作 0.15。',
  '{}" is in {}.': '$1" 的单位是 $2。',
  '{} has values that differ only in spelling, and count apart: {}.': '$1 中有些值只是写法不同，会分开统计：$2。',

  'Long values are cut short.': '过长的值已截断。',
  'There are more rows than these {}.': '除这 $1 行外还有更多。',
  'The table has no rows, so no cell was checked.': '表中没有数据行，因此没有检查任何单元格。',
  'An apostrophe was put before {} that a spreadsheet would run as a formula.':
    '有 $1会被表格软件当作公式执行，已在前面加上单引号。',
  'A .xlsx keeps such text unchanged.': '保存为 .xlsx 则不会改动这类文本。',

  '{} is empty: it has no header and no rows.': '$1 是空的：没有表头，也没有数据。',
  '{} is damaged, or is not a table: it is not a workbook, Parquet or text.': '$1 已损坏，或者不是表格。',
  '{} is a PDF, not a table.': '$1 是 PDF，不是表格。',
  '{} is not all valid UTF-8.': '$1 不全是有效的 UTF-8。',
  '{} is over {} MiB, which is the limit.': '$1 超过了 $2 MiB 的上限。',
  'Save the sheet that you need as CSV.': '请把需要的工作表另存为 CSV。',
  '{} has no sheet {}.': '$1 中没有工作表 $2。',
  'Its sheets: {}.': '现有工作表：$1。',
  '{} has no column {}.': '$1 中没有列 $2。',
  'Its columns: {}.': '现有的列：$1。',
  'Row {} of {} has {} cells, but the header in row {} has {}.':
    '$2 的第 $1 行有 $3 个单元格，而第 $4 行的表头有 $5 个。',
};

/** What stands in the gaps of those sentences. */
export const TABLE_PARTS: Record<string, string> = {
  '"{}" in row {}': '第 $2 行的 "$1"',
  'rows {}': '第 $1 行',
  'row {}': '第 $1 行',
  '1 cell': '1 个单元格',
  '{} cells': '$1 个单元格',
  '1 row': '1 行',
  '{} rows': '$1 行',
  '{} and {} more': '$1 及另外 $2 个',
  number: '数字',
  date: '日期',
  boolean: '是或否',
};

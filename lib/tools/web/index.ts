import type { ToolModule } from '../tool';
import { fetchUrl } from './fetch-url';
import { searchWeb } from './search-web';

export const web: ToolModule = {
  name: 'web',
  description: 'Read web pages and search the web',
  offered:
    /https?:\/\/|\bwww\.|\w\.(com|org|net|io|dev|cn)\b|\b(web|website|webpage|urls?|online|internet|google|wikipedia|browse|news|weather|research|look (it |this )?up|latest)\b|网页|网站|网址|官网|链接|网上|上网|联网|互联网|百度|谷歌|新闻|天气|最新|调研|搜一下/i,
  tools: [fetchUrl, searchWeb],
};

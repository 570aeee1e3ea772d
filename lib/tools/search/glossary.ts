// Everyday words for what software does and what it is used for. Each entry is `words:meanings`.

const ACTIONS = `
查找,搜索,搜寻,寻找,检索,搜,找:search find|查询,查:query get search|获取,取得,查看,看看,显示:get show|列出,列表,清单,有哪些:list
读取,阅读,读,打开:read open|写入,撰写,写:write|起草,草稿:draft|创建,新建,建立,制作,建:create|生成:generate create
添加,增加,新增,加入,加到:add|删除,删掉,移除,去掉,删:delete remove|清空,清除,清理:clear clean|修改,更改,改成,改为,改:change update modify
编辑:edit|更新:update|替换:replace|移动,移到,挪:move|重命名,改名:rename|复制,拷贝,克隆:copy clone|保存,存储:save store
上传:upload|下载:download|导入:import|导出:export|发送,发给,寄,发:send|回复:reply|转发:forward|分享,共享:share|发布,发表:publish post
运行,执行:run execute|启动,开始,开启:start|停止,终止,结束:stop|关闭,关掉:close off|暂停:pause|重启:restart|重置:reset|取消:cancel
安装:install|部署:deploy|构建,编译:build compile|测试:test|设置,设定,设:set|配置:configuration settings|启用:enable|禁用:disable
检查,核对,校验,验证:check validate verify|计算,算:calculate compute|统计:statistics count|分析:analyze analysis|比较,对比:compare
总结,汇总,摘要,概括:summarize summary|转换,换算,转成:convert|翻译:translate|排序:sort|筛选,过滤:filter|合并:merge|拆分,分割:split
提取:extract|抓取,爬取,访问:fetch|浏览:browse|压缩:compress zip|解压:unzip extract|加密:encrypt|备份:backup|恢复:restore|同步:sync
预订,预定,预约,订:book reserve reservation|购买,买:buy purchase|出售,卖:sell|支付,付款:pay payment|转账,汇款:transfer money|退款:refund
租:rent rental|播放,放,听:play|推荐,建议:recommend suggest|预测:predict forecast|估算,估计:estimate|识别,检测:detect recognize|分类:classify category
登录:login|注册:register|订阅:subscribe|提醒:reminder|通知:notification|记住:remember|询问,提问:ask question|委派,分派:delegate assign
点击:click|截图:screenshot|打印:print|画,绘制:draw plot|监控:monitor|追踪,跟踪:track|审批,批准:approve|提交:commit submit|连接:connect join`;

const COMPUTING = `
文件:file|文件夹,目录:folder directory|路径:path|文档:document|文本,文字:text|内容:content|字数,单词:word count|标题:title|文章:article
表格,数据表,表:table|电子表格,工作簿:spreadsheet workbook excel|工作表:sheet|行数:row|列名,字段:column field|单元格:cell|数据:data|数据库:database
图表,柱状图,折线图,饼图,趋势图:chart|图片,图像,照片,图:image picture photo|幻灯片,演示文稿,演示:presentation slides|报告,报表:report
网页,页面:web page|网站,网址,链接:url link website|网上,上网,联网,互联网:web internet|网络:network|浏览器:browser|邮件,邮箱,电邮:email mail
附件:attachment|消息,留言:message|短信:sms message|聊天,对话:chat conversation|频道:channel|评论,评价:comment review|联系人,通讯录:contact
命令,终端:command shell|脚本:script|代码:code|函数:function|仓库:repository|分支:branch|版本:version|工单,议题:issue ticket|问题:issue question
错误,报错,缺陷:error bug|日志:log|服务器:server|服务:service|集群:cluster|容器:container|进程:process|应用,程序:application app|接口:api
设备:device|系统:system|内存:memory|指标:metric|告警,警报:alert|事件,活动:event|任务,待办:task todo|项目:project|计划:plan|规则:rule|技能:skill
用户:user|账户,账号:account|密码:password|密钥,令牌:key token|权限:permission|团队:team|成员:member|状态:status|详情,详细,信息:details information
历史,记录:history record|标签:tag label|名称,名字,姓名:name|类型:type|模板:template|模型:model|笔记,备忘:note|偏好:preference|重复:duplicate unique`;

const LIFE = `
天气:weather|预报:forecast|温度,气温:temperature|湿度:humidity|下雨,降雨:rain weather|空气:air|质量:quality|时间,几点:time|日期:date|时区:timezone
日历,日程:calendar schedule|会议:meeting|闹钟:alarm|定时器,计时:timer|当前,现在,实时:current|最新,最近:latest recent|节假日,假期:holiday
位置,地点:location|地址:address|地图:map|路线,导航:route directions|距离,多远:distance|附近:nearby|坐标,经纬度:coordinates|城市:city|国家:country
航班,机票,飞机:flight|酒店,宾馆:hotel|火车,高铁:train|公交,巴士,大巴:bus|出租车,打车:taxi ride|汽车,车:car vehicle|票:ticket|旅行,旅游:travel trip
景点:attraction|交通:traffic|餐厅,饭店,餐馆:restaurant|食物,外卖,美食:food|菜谱,食谱:recipe|饮料,咖啡:drink coffee|房子,房屋,公寓,房产:house apartment property
音乐,歌曲,歌:music song|电影:movie|视频:video|音频,语音:audio speech|音量:volume|游戏:game|图书,书籍,书:book|新闻:news|论文:paper|比赛:match game|球队:team
商品,产品:product|商店,超市:store shop|购物车:cart|订单:order|库存:inventory stock|价格,多少钱:price cost|折扣,优惠:discount|快递,物流:shipping delivery
客户,顾客:customer|销售,销量:sales|收入,营收:revenue income|利润:profit|费用,支出:expense cost|预算:budget|发票:invoice|账单:bill|合同:contract|公司:company
银行:bank|余额:balance|交易:transaction|股票,股价:stock|汇率:exchange rate|货币:currency|贷款:loan|利率,利息:interest rate|投资:investment|税:tax|保险:insurance
员工:employee|职位,招聘:job|医生:doctor|医院:hospital|健康:health|药:drug medicine|热量,卡路里:calories|体重,重量:weight|法律,案件:law case|人口:population
空调:air conditioner|灯:light|电话,手机:phone|颜色:color|语言:language|大小,尺寸:size|单位:unit|数量,多少:count number|总和,合计,求和:sum total|平均:average mean
最大:maximum|最小:minimum|面积:area|体积:volume|速度:speed|概率:probability|方程:equation|随机:random|排名:ranking|评分:rating score|情感:sentiment|定义:definition`;

export const CHINESE_GLOSSARY: ReadonlyMap<string, string[]> = new Map(
  [ACTIONS, COMPUTING, LIFE]
    .flatMap((part) => part.trim().split(/[|\n]/))
    .flatMap((entry) => {
      const [words = '', meanings = ''] = entry.split(':');
      return words.split(',').map((word): [string, string[]] => [word, meanings.split(' ')]);
    }),
);

/** English words that a request and a description use for the same thing. */
export const SYNONYMS: string[][] = [
  'find search lookup locate',
  'get fetch retrieve obtain show',
  'create make generate new',
  'delete remove erase',
  'update change modify edit',
  'run execute launch',
  'stop cancel terminate',
  'calculate compute',
  'check verify validate',
  'book reserve reservation',
  'buy purchase',
  'price cost',
  'folder directory',
  'image picture photo',
  'email mail',
  'chart graph plot',
  'table spreadsheet',
  'slides presentation deck',
  'web internet online website',
  'url link',
  'song music track',
  'movie film',
  'taxi cab ride',
  'car vehicle',
  'house home apartment',
  'issue bug ticket',
  'repo repository',
  'info information details',
].map((group) => group.split(' '));

// Words that mean the same for matching tasks, in English and Chinese. A line is one meaning, named by its first word.
// An underscore joins the words of an English phrase.

/** What a task does. Two tasks on the same subject are still unlike if one writes it and the other deletes it. */
export const ACTIONS = `
make create write generate produce prepare draft compose build put_together pull_together draw_up assemble compile summarise summarize calculate compute total sum average mean add_up tally count work_out aggregate analyse analyze 生成 制作 编写 撰写 起草 草拟 创建 新建 准备 写 做 出一 汇总 总结 概括 归纳 统计 计算 合计 算 分析 整理 梳理 编制 拟
check look_at verify validate audit review inspect proofread lint scan find search locate look_for look_up identify spot flag detect go_through look_over 检查 核对 校验 验证 审核 审查 核查 校对 查找 找出 搜索 筛选 筛出 找 查
delete remove erase purge prune drop wipe clear clean strip get_rid discard 删除 删掉 删 移除 去掉 去除 清除 清理 清掉 清空 清洗 剔除
fix repair debug resolve troubleshoot diagnose mend correct solve 修复 修正 解决 排查 调试 诊断 修好 纠正 修
translate translation localise localize 翻译 译成 翻成 汉化 本地化 译
send mail forward notify remind reminder chase 发送 发给 寄给 转发 群发 发到 提醒 通知 发
convert export transform turn save_as 转换 转成 转为 导出 另存为 改成 变成 转
merge combine join concatenate consolidate stitch 合并 合成 拼接 并成 整合 拼成
split divide separate break_up 拆分 分割 拆成 切分 拆
rename 重命名 改名 更名
sort order_by rank arrange organise organize group classify categorise categorize move tidy 排序 排列 排名 分类 归类 移动 分组 移到
compare reconcile diff match cross_check 比较 对比 比对 对账 对照
backup back_up dump snapshot 备份
restore recover roll_back revert 恢复 还原 回滚
compress zip shrink resize archive downscale pack 压缩 打包 缩小 归档
deploy publish ship roll_out 部署 发布 上线
update upgrade bump refresh 更新 升级 刷新
install set_up configure 安装 配置 搭建
run execute rerun 运行 执行 跑
extract pull_out scrape fetch download grab collect 提取 抽取 抓取 下载 采集 爬取
plot draw visualise visualize chart graph diagram 绘制 画 图表 可视化 折线图 柱状图 饼图 趋势图 曲线
`;

/** Found in tasks of every kind, so they count for little. */
export const COMMON = `
file document doc 文件 文档 文稿
folder directory dir 文件夹 目录
report summary overview digest recap breakdown write_up 报告 报表 周报 月报 日报 季报 年报 摘要 简报 汇报 概况
data figure number record entry row item stats statistics 数据 数字 记录 条目 明细 信息
table spreadsheet sheet workbook excel xlsx xls csv tsv 表格 工作簿 表
list roster 列表 清单 名单
project repo repository codebase app application code 项目 代码 应用 工程
team group company 团队 公司 小组
plan 计划 方案
type kind category 类型 类别 种类
change trend 变化 趋势 走势 变动
result outcome 结果
problem question 问题
amount quantity 金额 数量 次数 数目 总额 额 量
rate ratio percentage percent 比例 占比 率
version 版本 版
date 日期 时间
format 格式
content text 内容 文字 文本
people person 个人 人
`;

export const SUBJECTS = `
sales sale sell sold revenue turnover income takings earnings 销售额 销售 销量 营收 收入 营业额 业绩 卖
expense spend spending spent cost expenditure outlay 费用 支出 开支 花费 成本 开销
reimbursement claim 报销
invoice bill receipt 发票 账单 票据 收据
payment paid pay 付款 支付 回款 缴费
overdue unpaid late outstanding past_due 逾期 拖欠 欠款 未付 未付款 过期
salary payroll wage payslip 工资 薪资 薪酬
profit margin 利润 毛利
price pricing quote quotation 价格 报价 单价 定价
stock inventory 库存 存货 盘点
warehouse depot 仓库 库房
order purchase 订单 采购
refund return 退款 退货
shipment delivery shipping freight 发货 物流 配送 快递 运单
customer client buyer 客户 顾客 买家
supplier vendor 供应商 供货商 厂商
employee staff worker personnel colleague 员工 职工 人员 同事 职员
user member subscriber account 用户 会员 账号
student pupil 学生 同学 学员
grade score mark 成绩 分数 得分
candidate applicant resume cv 候选人 应聘者 简历 求职者
attendance timesheet 考勤 出勤 打卡 工时
department division dept 部门
region area territory district 地区 区域 大区
shop store branch outlet 门店 店铺 分店
product merchandise sku 产品 商品 货品
meeting standup 会议 例会 周会 开会
notes minutes transcript 纪要 笔记
todo action_item to_do 待办 行动项
schedule timetable rota calendar shift 日程 排班 时间表 值班
contract agreement 合同 协议
survey questionnaire poll 问卷 调查 调研
feedback comment complaint 反馈 评价 评论 意见 投诉
ticket issue 工单
ad ads advert advertising advertisement campaign 广告 投放 推广
traffic visit visitor pageview 流量 访问量 访客
email e_mail inbox 电子邮件 邮件 邮箱
slides slide deck presentation powerpoint pptx ppt 幻灯片 演示文稿
image photo picture pic screenshot photograph 图片 照片 图像 截图 相片
video clip footage 视频 录像
audio recording 音频 录音
asset 素材 资源 资产
name naming filename 命名 名称 名字 文件名
convention rule pattern standard guideline 规范 规则 标准
duplicate dedupe deduplicate repeated dupe 重复 去重
missing empty blank 缺失 空白 空值 缺少
typo spelling misspelling 错别字 拼写 错字
error exception failure fail bug crash broken dead fault 错误 报错 异常 失败 故障 崩溃 失效
log 日志
test spec 测试 用例 单测
dependency package library module deps 依赖
database db 数据库
server service backend 服务器 服务 后端
website site webpage homepage 网站 官网 网页 站点
link url hyperlink 链接 网址
manual documentation docs guide handbook readme 手册 说明书 指南
changelog release_notes 更新日志 发布说明 变更记录
article post blog 文章 博客 推文
start launch boot startup 启动
old older oldest stale outdated obsolete expired 旧 过时 陈旧
temporary temp tmp cache 临时 缓存
large big huge biggest largest 大
decline fall fell decrease dip 下降 下跌 下滑 减少
english 英文 英语
chinese mandarin 中文 汉语
`;

/** Politeness, grammar and dates: the same task comes back with other ones. */
export const FILLER = `
a about across again against all also am an and another any anything are as at based be been before by can could current
did do does each every everything for from get give go got had has have help her here his how i if in inside into is it
its just kindly latest let like me more much many my need new next no not now of off on once one only or our out over own per please
previous put quick quickly recent s same see should show single since so some still sure t take tell than thank thanks that the their them then there
these they this those through time to too two three under up us use using usual ve want was we were what when where whether which who why
will with within would you your used ones whose most least best top far during between after until both while onto
should must may might been being doing getting goes going looks look came come got ready fresh whole every okay hey hi
today yesterday tomorrow tonight morning day days daily week weeks weekly month months monthly quarter quarterly year years yearly annual last past
monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
october november december first second third fourth q
请 请你 帮我 帮忙 麻烦 给我 我们 我 你 一下 一份 一个 一张 一遍 一次 一封 一篇 一些 这个 那个 这些 那些 这份 这批 这 那 把 将 的 了 吗 吧 呢 和 与 及 并 并且
然后 再 在 从 对 给 按 按照 根据 里 里面 中 下面 所有 全部 每个 各个 各 每 都 是否 有没有 有 是 为 成 到 个 份 看看 看 需要 想 要 能 可以 进行
哪些 什么 为什么 怎么 多少 情况 最新 最近 新 重新 出来 出 好 掉 下 上 一 用 还 得 被 没 没有 不 又 也 就 大家 这次 做个
今天 昨天 明天 今日 昨日 本周 这周 上周 下周 每周 本月 这个月 上个月 下个月 上月 下月 每月 月度 月份 今年 去年 年度 本季度 上季度 季度 每天 每日 星期 周 月 年
跟 同 或 或者 以及 顺便 现在 目前 当前 昨晚 今晚 早上 上午 下午 晚上 哪个 哪几 哪 怎么样 如何 怎样 处理 最多 最少 最高 最低 最 一起 已经 还有 就是 其中 分别 相关 关于 一版 这场 这篇 这张 张 篇 次 批 条 些 啊 呀 嘛 来 去 过 让 会 快 刚
第一 第二 第三 第四 二 三 四 五 六 七 八 九 十 两 几
`;

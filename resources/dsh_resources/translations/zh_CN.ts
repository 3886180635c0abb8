<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>!!js has no expression</source>
        <translation>!!js 后没有表达式</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>(no prompt)</source>
        <translation>（没有提问）</translation>
    </message>
    <message>
        <source>(replies)</source>
        <translation>（回复）</translation>
    </message>
    <message>
        <source>--billing marks a whole provider: give --provider, and no model or price.</source>
        <translation>--billing 用于标记整个服务商：请给出 --provider，不要给模型或价格。</translation>
    </message>
    <message>
        <source>--check goes with --write or --output FILE.</source>
        <translation>--check 需与 --write 或 --output FILE 一起使用。</translation>
    </message>
    <message>
        <source>--pattern goes with --add.</source>
        <translation>--pattern 需与 --add 一起使用。</translation>
    </message>
    <message>
        <source>--scope {scope} needs a SESSION.</source>
        <translation>--scope {scope} 需要指定 SESSION。</translation>
    </message>
    <message>
        <source>--since is later than --until.</source>
        <translation>--since 晚于 --until。</translation>
    </message>
    <message>
        <source>0 means no budget. Only what you pay per token counts, and dsh is never stopped.</source>
        <translation>0 表示不设预算。只计算按 token 付费的部分；只提醒，不会停止 dsh。</translation>
    </message>
    <message>
        <source>0 only cleans up and folds exact repeats, 1 is normal, 2 is aggressive.</source>
        <translation>0 只做清理并折叠完全重复的内容，1 为常规，2 为激进。</translation>
    </message>
    <message>
        <source>= {count:,} tokens</source>
        <translation>= {count:,} token</translation>
    </message>
    <message>
        <source>A !!js expression decides whether {plugin} runs.</source>
        <translation>{plugin} 是否运行由 !!js 表达式决定。</translation>
    </message>
    <message>
        <source>A background job ended</source>
        <translation>后台任务已结束</translation>
    </message>
    <message>
        <source>A compaction starts inside another.</source>
        <translation>上一次摘要整理尚未结束，又开始了新的一次。</translation>
    </message>
    <message>
        <source>A field is missing or not as dsh requires: {detail}</source>
        <translation>字段缺失或不符合 dsh 的要求：{detail}</translation>
    </message>
    <message>
        <source>A file&apos;s text stays for about this many steps after the model last worked on it. It stays much longer if it is edited often, or once the model has had to return to a folded file.</source>
        <translation>模型最后一次处理某个文件之后，其内容大约再保留这么多步。文件经常被编辑，或模型曾不得不回头查看已折叠的文件时，会保留得久得多。</translation>
    </message>
    <message>
        <source>A group that is turned off holds {row}.</source>
        <translation>{row} 位于一个已关闭的分组中。</translation>
    </message>
    <message>
        <source>A hard limit on generated tokens. It never loosens a stricter one; too low cuts answers off.</source>
        <translation>生成 token 数的硬上限。不会放宽已有的更严限制；设得太低会截断回答。</translation>
    </message>
    <message>
        <source>A key is not a setting. The nearest is {nearest}.</source>
        <translation>有一个键不是设置项。最接近的是 {nearest}。</translation>
    </message>
    <message>
        <source>A limit of {cap:,} tokens would cut off {count:,} of the replies, and save {saved:,} tokens.</source>
        <translation>把回复限制在 {cap:,} 个 token，会截断 {count:,} 条回复，省下 {saved:,} 个 token。</translation>
    </message>
    <message>
        <source>A loss is removed text that mattered: the model used it later, it shows a failure or an unusual value, or you pinned it.</source>
        <translation>丢失是指被删掉的重要文本：模型后来用到了它，它包含失败信息或异常值，或者它是你的必留项。</translation>
    </message>
    <message>
        <source>A lower reasoning effort saves a part of this, but can change the answers.</source>
        <translation>降低思考档位可以省下一部分，但可能改变回答。</translation>
    </message>
    <message>
        <source>A model with its own headroomTokens in modelPolicies keeps that. To change it, name the model.</source>
        <translation>在 modelPolicies 中有自己 headroomTokens 的模型仍用那个值。要修改它，请指明模型。</translation>
    </message>
    <message>
        <source>A newer dsh wrote this log and may allow that, so it is left as it is.</source>
        <translation>此日志由较新的 dsh 写入，它可能允许这种写法，因此保持原样。</translation>
    </message>
    <message>
        <source>A patch of its own, for dsh --patch FILE.</source>
        <translation>独立的补丁，供 dsh --patch FILE 使用。</translation>
    </message>
    <message>
        <source>A pin may have at most {limit:,} characters.</source>
        <translation>必留项最多 {limit:,} 个字符。</translation>
    </message>
    <message>
        <source>A pin needs some text.</source>
        <translation>必留项不能为空。</translation>
    </message>
    <message>
        <source>A plan covered {count} tokens, which would have cost {cost}.</source>
        <translation>套餐包含了 {count} token，按量付费需 {cost}。</translation>
    </message>
    <message>
        <source>A plan covered {count} tokens.</source>
        <translation>套餐包含了 {count} token。</translation>
    </message>
    <message>
        <source>A price must be between 0 and {limit:,}.</source>
        <translation>价格必须在 0 到 {limit:,} 之间。</translation>
    </message>
    <message>
        <source>A price needs the name of a model.</source>
        <translation>设置价格需要模型名称。</translation>
    </message>
    <message>
        <source>A record shown as a row of a table</source>
        <translation>以表格行显示的记录</translation>
    </message>
    <message>
        <source>A replacement does not say what it replaces.</source>
        <translation>某次替换没有指明替换对象。</translation>
    </message>
    <message>
        <source>A reply reached its length limit</source>
        <translation>回复达到了长度上限</translation>
    </message>
    <message>
        <source>A request did not fit the window</source>
        <translation>请求超出了窗口</translation>
    </message>
    <message>
        <source>A result is replaced between turns.</source>
        <translation>有结果在回合之间被替换。</translation>
    </message>
    <message>
        <source>A result replaces seq {seq}, which is not a result in this log.</source>
        <translation>某个结果替换了 seq {seq}，但后者不是此日志中的结果。</translation>
    </message>
    <message>
        <source>A result&apos;s replacement may change only the content of that one result.</source>
        <translation>替换结果时，只能改动该结果本身的内容。</translation>
    </message>
    <message>
        <source>A row is longer than {limit} MiB.</source>
        <translation>有一行超过 {limit} MiB。</translation>
    </message>
    <message>
        <source>A saving of {share} was passed over as too risky: {risk}.</source>
        <translation>有一项可节省 {share} 的设置因风险过高而未被采用：{risk}。</translation>
    </message>
    <message>
        <source>A simulation assumes that the model and dsh would act as they did in the log.</source>
        <translation>模拟时假定模型和 dsh 的行为与日志中相同。</translation>
    </message>
    <message>
        <source>A smaller saving is not taken.</source>
        <translation>节省量小于此值时不压缩。</translation>
    </message>
    <message>
        <source>A subagent&apos;s report</source>
        <translation>子代理的报告</translation>
    </message>
    <message>
        <source>A text counts again each time it is sent. Click to see the largest example.</source>
        <translation>同一段文本每发送一次就计一次。点击查看最大的例子。</translation>
    </message>
    <message>
        <source>A tokenizer from Hugging Face…</source>
        <translation>Hugging Face 上的分词器…</translation>
    </message>
    <message>
        <source>A tokenizer.json file…</source>
        <translation>tokenizer.json 文件…</translation>
    </message>
    <message>
        <source>A turn ended with an error</source>
        <translation>有回合因出错而结束</translation>
    </message>
    <message>
        <source>A window of {window:,} tokens is too small for dsh, which always keeps {margin:,} free. Start the server with a window of {needed:,} or more.</source>
        <translation>{window:,} token 的窗口对 dsh 来说太小，因为它总要留出 {margin:,}。请用不小于 {needed:,} 的窗口启动服务器。</translation>
    </message>
    <message>
        <source>About dsh-inspector</source>
        <translation>关于 dsh-inspector</translation>
    </message>
    <message>
        <source>About the same: {passes}.</source>
        <translation>大致相同：{passes}。</translation>
    </message>
    <message>
        <source>About {cost} at assumed prices</source>
        <translation>按假定价格约 {cost}</translation>
    </message>
    <message>
        <source>Add a prompt section that asks for short answers.</source>
        <translation>在提示词中加一段，要求回答简短。</translation>
    </message>
    <message>
        <source>Add a prompt section that asks for short reasoning.</source>
        <translation>在提示词中加一段，要求思考简短。</translation>
    </message>
    <message>
        <source>Add it in the desktop app, from {origin}, or use live mode.</source>
        <translation>请在桌面应用中从 {origin} 添加它，或使用实时模式。</translation>
    </message>
    <message>
        <source>Add the line end.</source>
        <translation>补上换行符。</translation>
    </message>
    <message>
        <source>Added by dsh</source>
        <translation>dsh 添加的内容</translation>
    </message>
    <message>
        <source>Added by live mode</source>
        <translation>实时模式添加的内容</translation>
    </message>
    <message>
        <source>Added tools that were never used</source>
        <translation>从未用过的附加工具</translation>
    </message>
    <message>
        <source>Adding up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Adds {time} of waiting, {share} more</source>
        <translation>等待时间增加 {time}，即多 {share}</translation>
    </message>
    <message>
        <source>Adopt</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>After this cut, the model fetched it again in item {number}.</source>
        <translation>删减之后，模型在条目 {number} 中重新获取了它。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All models</source>
        <translation>全部模型</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>全部项目</translation>
    </message>
    <message>
        <source>All savings</source>
        <translation>全部节省</translation>
    </message>
    <message>
        <source>All sessions ({count:,})</source>
        <translation>所有会话（{count:,}）</translation>
    </message>
    <message>
        <source>All settings</source>
        <translation>所有设置</translation>
    </message>
    <message>
        <source>All time</source>
        <translation>全部时间</translation>
    </message>
    <message>
        <source>Also edit the home patch, which overrides this profile. That changes every profile.</source>
        <translation>同时修改主目录补丁（它优先于这个 profile）。这会影响所有 profile。</translation>
    </message>
    <message>
        <source>An entry replaces the whole config, so copy in by hand what you need of the keys left out.</source>
        <translation>补丁项会替换整个配置，未导出的键如有需要，请手动复制进去。</translation>
    </message>
    <message>
        <source>An estimate, as dsh-result-budget counts</source>
        <translation>估算，与 dsh-result-budget 相同</translation>
    </message>
    <message>
        <source>Another agent&apos;s message</source>
        <translation>其他代理的消息</translation>
    </message>
    <message>
        <source>Another model may need more steps, or do the work less well.</source>
        <translation>换一个模型可能需要更多步骤，效果也可能更差。</translation>
    </message>
    <message>
        <source>Another program is changing this profile, so nothing was written. Try again; if no dsh is running, delete {lock}.</source>
        <translation>另一个程序正在修改此 profile，因此未写入任何内容。请重试；如果 dsh 没有运行，请删除 {lock}。</translation>
    </message>
    <message>
        <source>Another program keeps changing {file}, so it was left alone.</source>
        <translation>另一个程序在不断修改 {file}，因此未改动它。</translation>
    </message>
    <message>
        <source>Another way, on an openai-completions route: set compat.requiresAssistantAfterToolResult: true for the provider in cordis.patch.yml.</source>
        <translation>另一种办法（适用于 openai-completions 接口）：在 cordis.patch.yml 中为该提供商设置 compat.requiresAssistantAfterToolResult: true。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Any model</source>
        <translation>所有模型</translation>
    </message>
    <message>
        <source>Any project</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>Any tool</source>
        <translation>所有工具</translation>
    </message>
    <message>
        <source>Applied.</source>
        <translation>已应用。</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Apply the fix…</source>
        <translation>应用此办法…</translation>
    </message>
    <message>
        <source>Apply to the profile</source>
        <translation>应用到 profile</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>实际记录</translation>
    </message>
    <message>
        <source>Ask dsh whether it reads these settings from the profile.</source>
        <translation>询问 dsh 是否从 profile 中读到了这些设置。</translation>
    </message>
    <message>
        <source>Ask for short answers</source>
        <translation>要求简短回答</translation>
    </message>
    <message>
        <source>Ask for short reasoning</source>
        <translation>要求简短思考</translation>
    </message>
    <message>
        <source>Ask the model to go on, or to do the work in smaller parts.</source>
        <translation>让模型继续，或让它把工作分成更小的部分。</translation>
    </message>
    <message>
        <source>At least {cost} spent</source>
        <translation>至少花费 {cost}</translation>
    </message>
    <message>
        <source>At level 2, make the paths of frames and messages relative to the session&apos;s folder.</source>
        <translation>级别为 2 时，把调用帧和消息中的路径改为相对于会话文件夹的路径。</translation>
    </message>
    <message>
        <source>Back to {value}</source>
        <translation>恢复为 {value}</translation>
    </message>
    <message>
        <source>Back up and mend</source>
        <translation>备份并修复</translation>
    </message>
    <message>
        <source>Backup</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Based on 1 session, which stopped early: its later steps may need tighter cuts.</source>
        <translation>基于 1 个提前停止的会话：其后续步骤可能需要删减更多。</translation>
    </message>
    <message>
        <source>Based on 1 session.</source>
        <translation>基于 1 个会话。</translation>
    </message>
    <message>
        <source>Based on {sessions:,} sessions, of which {stopped:,} stopped early: later steps may need tighter cuts.</source>
        <translation>基于 {sessions:,} 个会话，其中 {stopped:,} 个提前停止：后续步骤可能需要删减更多。</translation>
    </message>
    <message>
        <source>Based on {sessions:,} sessions.</source>
        <translation>基于 {sessions:,} 个会话。</translation>
    </message>
    <message>
        <source>Before the fold</source>
        <translation>折叠前</translation>
    </message>
    <message>
        <source>Before you type a word, dsh&apos;s instructions take {instructions:,} tokens and the descriptions of its {count} tools take {tools:,}. The window has {window:,}.</source>
        <translation>你还没有输入，dsh 的指令就占了 {instructions:,} token，{count} 个工具的定义又占了 {tools:,}。窗口只有 {window:,}。</translation>
    </message>
    <message>
        <source>Best trade-offs</source>
        <translation>最佳取舍</translation>
    </message>
    <message>
        <source>Better: {passes}.</source>
        <translation>更好：{passes}。</translation>
    </message>
    <message>
        <source>Bold</source>
        <translation>激进</translation>
    </message>
    <message>
        <source>Brought back for your prompt</source>
        <translation>为你的提问找回的内容</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Budget for one result</source>
        <translation>单个结果的预算</translation>
    </message>
    <message>
        <source>Budgeted</source>
        <translation>预算后</translation>
    </message>
    <message>
        <source>Budgeted pane</source>
        <translation>预算后窗格</translation>
    </message>
    <message>
        <source>By day</source>
        <translation>按天</translation>
    </message>
    <message>
        <source>By its id and working directory the session belongs in {folder}.</source>
        <translation>按其 id 和工作目录，此会话应位于 {folder}。</translation>
    </message>
    <message>
        <source>By month</source>
        <translation>按月</translation>
    </message>
    <message>
        <source>By tool</source>
        <translation>按工具</translation>
    </message>
    <message>
        <source>By week</source>
        <translation>按周</translation>
    </message>
    <message>
        <source>By year</source>
        <translation>按年</translation>
    </message>
    <message>
        <source>Byte {byte:,}</source>
        <translation>字节 {byte:,}</translation>
    </message>
    <message>
        <source>Bytes {start:,} to {end:,} are damaged.</source>
        <translation>字节 {start:,} 到 {end:,} 已损坏。</translation>
    </message>
    <message>
        <source>Cache miss</source>
        <translation>缓存未命中</translation>
    </message>
    <message>
        <source>Cache miss, {cause}: {count:,} tokens read again</source>
        <translation>缓存未命中（{cause}）：重新读取 {count:,} token</translation>
    </message>
    <message>
        <source>Cache miss, {cause}: {count:,} tokens, {cost} extra</source>
        <translation>缓存未命中（{cause}）：{count:,} token，多花 {cost}</translation>
    </message>
    <message>
        <source>Cache misses</source>
        <translation>缓存未命中</translation>
    </message>
    <message>
        <source>Cache misses after a model switch</source>
        <translation>切换模型后的缓存未命中</translation>
    </message>
    <message>
        <source>Cache misses after a pause</source>
        <translation>停顿后的缓存未命中</translation>
    </message>
    <message>
        <source>Cache misses after earlier messages were rewritten</source>
        <translation>改写历史消息后的缓存未命中</translation>
    </message>
    <message>
        <source>Cache misses after the system prompt or tools changed</source>
        <translation>系统提示词或工具变更后的缓存未命中</translation>
    </message>
    <message>
        <source>Cache misses include old reasoning and tool descriptions.</source>
        <translation>缓存未命中里也包含旧的思考和工具定义。</translation>
    </message>
    <message>
        <source>Cache misses with no cause in the log</source>
        <translation>日志中找不到原因的缓存未命中</translation>
    </message>
    <message>
        <source>Cache write</source>
        <translation>缓存写入</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>缓存命中</translation>
    </message>
    <message>
        <source>Cached input</source>
        <translation>命中缓存的输入</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cannot apply: {cause}</source>
        <translation>无法应用：{cause}</translation>
    </message>
    <message>
        <source>Cannot be previewed.</source>
        <translation>无法预览。</translation>
    </message>
    <message>
        <source>Cannot be read: {cause}.</source>
        <translation>无法读取：{cause}。</translation>
    </message>
    <message>
        <source>Cannot fetch the tokenizer of {name}: {cause}</source>
        <translation>无法获取 {name} 的分词器：{cause}</translation>
    </message>
    <message>
        <source>Cannot read the pins in {file}: {cause}.</source>
        <translation>无法读取 {file} 中的必留项：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read the prices in {file}: {cause}.</source>
        <translation>无法读取 {file} 中的价格：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read the trials in {file}: {cause}.</source>
        <translation>无法读取 {file} 中的试测记录：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read {file}: {cause}.</source>
        <translation>无法读取 {file}：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read {file}: {cause}. Mend or delete it.</source>
        <translation>无法读取 {file}：{cause}。请修复或删除它。</translation>
    </message>
    <message>
        <source>Cannot run dsh: {cause}</source>
        <translation>无法运行 dsh：{cause}</translation>
    </message>
    <message>
        <source>Cannot write {file}: it is not a regular file.</source>
        <translation>无法写入 {file}：不是普通文件。</translation>
    </message>
    <message>
        <source>Cannot write {file}: it is read-only.</source>
        <translation>无法写入 {file}：文件是只读的。</translation>
    </message>
    <message>
        <source>Cannot write {file}: {cause}.</source>
        <translation>无法写入 {file}：{cause}。</translation>
    </message>
    <message>
        <source>Careful</source>
        <translation>稳妥</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Change plugins, modes and instruction files between sessions, not during one.</source>
        <translation>请在会话之间更改插件、模式和指令文件，不要在会话中途更改。</translation>
    </message>
    <message>
        <source>Changed.</source>
        <translation>已修改。</translation>
    </message>
    <message>
        <source>Changes to a lock file or other generated file</source>
        <translation>锁文件或其他生成文件的改动</translation>
    </message>
    <message>
        <source>Chats that began with fewer tools can be read, but not continued until you apply this again.</source>
        <translation>在工具较少时开始的对话仍可阅读，但要再次应用后才能继续。</translation>
    </message>
    <message>
        <source>Chats with {model} are not folded: its provider would refuse them once an earlier message changed.</source>
        <translation>与 {model} 的对话不会折叠：较早的消息一旦改变，其服务商就会拒绝该对话。</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Check that the window declared for this model (contextWindow) is the server&apos;s.</source>
        <translation>请检查为此模型声明的窗口（contextWindow）是否与服务器一致。</translation>
    </message>
    <message>
        <source>Check the API key, the balance and the rate limits with your provider, then try again.</source>
        <translation>请向服务商核对 API 密钥、余额和速率限制，然后重试。</translation>
    </message>
    <message>
        <source>Check with dsh</source>
        <translation>用 dsh 检查</translation>
    </message>
    <message>
        <source>Checking for changes now and then</source>
        <translation>定时检查变化</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Choose a profile in the settings first. A trial calls that profile&apos;s model.</source>
        <translation>请先在设置中选择一个 profile。试测会调用该 profile 的模型。</translation>
    </message>
    <message>
        <source>Choose a tokenizer.json</source>
        <translation>选择 tokenizer.json</translation>
    </message>
    <message>
        <source>Choose days</source>
        <translation>选择日期</translation>
    </message>
    <message>
        <source>Choose days…</source>
        <translation>选择日期…</translation>
    </message>
    <message>
        <source>Cleaned up</source>
        <translation>已清理</translation>
    </message>
    <message>
        <source>Click a point, or press ← and →, to preview it</source>
        <translation>点击一个点，或按 ← 和 → 预览</translation>
    </message>
    <message>
        <source>Click to compare it in the panes (Enter)</source>
        <translation>点击后在窗格中对比（Enter）</translation>
    </message>
    <message>
        <source>Click to open the session with the most.</source>
        <translation>点击打开这一项最多的会话。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close the panes (Esc)</source>
        <translation>关闭窗格（Esc）</translation>
    </message>
    <message>
        <source>Collapse or open all turns</source>
        <translation>收起或展开所有回合</translation>
    </message>
    <message>
        <source>Compress after streaming</source>
        <translation>流式输出后压缩</translation>
    </message>
    <message>
        <source>Compress reasoning</source>
        <translation>压缩思考</translation>
    </message>
    <message>
        <source>Compress replies</source>
        <translation>压缩回复</translation>
    </message>
    <message>
        <source>Compress results</source>
        <translation>压缩结果</translation>
    </message>
    <message>
        <source>Compress tool results</source>
        <translation>压缩工具结果</translation>
    </message>
    <message>
        <source>Compress tool results. File contents and patches stay whole.</source>
        <translation>压缩工具结果。文件内容和补丁保持完整。</translation>
    </message>
    <message>
        <source>Compress while streaming</source>
        <translation>流式输出时压缩</translation>
    </message>
    <message>
        <source>Compress, and cut long results</source>
        <translation>压缩并截断过长的结果</translation>
    </message>
    <message>
        <source>Compressed</source>
        <translation>压缩后</translation>
    </message>
    <message>
        <source>Compressed and then budgeted, as in dsh, and folded if that is on. {note}</source>
        <translation>按 dsh 的顺序先压缩再应用预算；若已开启折叠，再进行折叠。{note}</translation>
    </message>
    <message>
        <source>Compressed before they were logged: {answers:,} answers, {reasoning:,} reasoning blocks, {results:,} results.</source>
        <translation>写入日志前已被压缩：{answers:,} 条回答、{reasoning:,} 段思考、{results:,} 个结果。</translation>
    </message>
    <message>
        <source>Compression</source>
        <translation>压缩</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Context that is not next to a change</source>
        <translation>不紧邻改动的上下文</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文窗口</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy request</source>
        <translation>复制请求</translation>
    </message>
    <message>
        <source>Copy the address</source>
        <translation>复制网址</translation>
    </message>
    <message>
        <source>Copy the project&apos;s path</source>
        <translation>复制项目路径</translation>
    </message>
    <message>
        <source>Copy the session&apos;s id</source>
        <translation>复制会话 ID</translation>
    </message>
    <message>
        <source>Copy this message</source>
        <translation>复制这条消息</translation>
    </message>
    <message>
        <source>Copy this version</source>
        <translation>复制此版本</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Costliest</source>
        <translation>最贵</translation>
    </message>
    <message>
        <source>Costliest results first</source>
        <translation>最贵的结果在前</translation>
    </message>
    <message>
        <source>Costliest sessions</source>
        <translation>花费最多的会话</translation>
    </message>
    <message>
        <source>Costliest step: {cost}</source>
        <translation>最贵的步骤：{cost}</translation>
    </message>
    <message>
        <source>Costliest steps</source>
        <translation>花费最多的步骤</translation>
    </message>
    <message>
        <source>Costliest turns first</source>
        <translation>最贵的回合在前</translation>
    </message>
    <message>
        <source>Costs and figures marked “as recorded” come from the logs. Savings are simulated, as if the model had acted the same way.</source>
        <translation>花费和标有“实际记录”的数字来自日志。节省是模拟的，假定模型的行为不变。</translation>
    </message>
    <message>
        <source>Costs are the whole bill, with the output and with the cache misses that shortening causes.</source>
        <translation>费用是完整的账单，包括输出，也包括缩短造成的缓存未命中。</translation>
    </message>
    <message>
        <source>Costs {money} more, {share} of the bill</source>
        <translation>多花 {money}，占账单的 {share}</translation>
    </message>
    <message>
        <source>Count all</source>
        <translation>全部统计</translation>
    </message>
    <message>
        <source>Counted by the provider</source>
        <translation>服务商的计数</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>货币</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Cut by dsh-result-budget</source>
        <translation>被 dsh-result-budget 截断</translation>
    </message>
    <message>
        <source>Cut long results</source>
        <translation>截断过长的结果</translation>
    </message>
    <message>
        <source>Cut off on resume</source>
        <translation>恢复时被截短</translation>
    </message>
    <message>
        <source>Cut results to {percent:g}% of the window</source>
        <translation>把结果截断到窗口的 {percent:g}%</translation>
    </message>
    <message>
        <source>DSH Desktop</source>
        <translation>DSH Desktop</translation>
    </message>
    <message>
        <source>Daily budget</source>
        <translation>每日预算</translation>
    </message>
    <message>
        <source>Daily budget…</source>
        <translation>每日预算…</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Default: {value}.</source>
        <translation>默认值：{value}。</translation>
    </message>
    <message>
        <source>Demo (scripted model)</source>
        <translation>演示（脚本模型）</translation>
    </message>
    <message>
        <source>Desktop entries are for Linux.</source>
        <translation>桌面启动项仅适用于 Linux。</translation>
    </message>
    <message>
        <source>Diagnosis</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Did you mean {name}?</source>
        <translation>你是指 {name} 吗？</translation>
    </message>
    <message>
        <source>Discard changed settings</source>
        <translation>放弃设置修改</translation>
    </message>
    <message>
        <source>Do not add these up.</source>
        <translation>这些节省不能相加。</translation>
    </message>
    <message>
        <source>Each dot is a setting. Lower and further right is better.</source>
        <translation>每个点是一组设置。越靠右下越好。</translation>
    </message>
    <message>
        <source>Each model has its own cache. Switch at the start of a session, or just after a summary.</source>
        <translation>每个模型有各自的缓存。请在会话开始时或刚做完摘要整理时切换。</translation>
    </message>
    <message>
        <source>Each request sends the whole conversation again. This is a text&apos;s share of all prompts, as billed.</source>
        <translation>每次请求都会重发整段对话。这是一段文本在全部提示词中所占的量，按计费口径计算。</translation>
    </message>
    <message>
        <source>Each session is replayed under many settings.</source>
        <translation>每个会话都会在多组设置下重放。</translation>
    </message>
    <message>
        <source>Each was on offer in {count:,} sessions or more, and none of them used it.</source>
        <translation>每个工具都至少在 {count:,} 个会话中提供过，但从未被使用。</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>Empty reply</source>
        <translation>空回复</translation>
    </message>
    <message>
        <source>Encoded data</source>
        <translation>编码数据</translation>
    </message>
    <message>
        <source>Enlarge the panes</source>
        <translation>放大窗格</translation>
    </message>
    <message>
        <source>Error line</source>
        <translation>错误行</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Events are missing: seq should be {expected} and is {seq}.</source>
        <translation>有事件缺失：seq 应为 {expected}，实为 {seq}。</translation>
    </message>
    <message>
        <source>Events of type {type} come from a plugin or a newer dsh. dsh 0.2.1 does not resume a log with one.</source>
        <translation>{type} 类型的事件来自插件或更新版本的 dsh。dsh 0.2.1 不会恢复含有此类事件的日志。</translation>
    </message>
    <message>
        <source>Every later turn fails the same way, also without live mode. Quit dsh and have the doctor mend the log, which it backs up first: use Problems in the window, or the command doctor with --write.</source>
        <translation>之后的每个回合都会同样失败，关闭实时模式也不例外。请退出 dsh，用日志体检修复日志（会先备份）：使用窗口中的“问题”，或运行 doctor 命令并加上 --write。</translation>
    </message>
    <message>
        <source>Every log was read, and the doctor found nothing that dsh would refuse.</source>
        <translation>所有日志均已读取，体检未发现会被 dsh 拒绝的内容。</translation>
    </message>
    <message>
        <source>Every log was read. If dsh refuses to resume a session, the doctor can say why.</source>
        <translation>所有日志均已读取。如果 dsh 拒绝恢复某个会话，日志体检可以找出原因。</translation>
    </message>
    <message>
        <source>Every request fits</source>
        <translation>所有请求都放得下</translation>
    </message>
    <message>
        <source>Every request went to a self-hosted model.</source>
        <translation>所有请求都发往自托管模型。</translation>
    </message>
    <message>
        <source>Expect about {amount}.</source>
        <translation>预计约 {amount}。</translation>
    </message>
    <message>
        <source>Export settings</source>
        <translation>导出设置</translation>
    </message>
    <message>
        <source>Export settings…</source>
        <translation>导出设置…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Extra cost</source>
        <translation>多花的费用</translation>
    </message>
    <message>
        <source>Failed: {part}. {cause}</source>
        <translation>失败：{part}。{cause}</translation>
    </message>
    <message>
        <source>Failing requests</source>
        <translation>失败的请求</translation>
    </message>
    <message>
        <source>Failing requests: {count:,}.</source>
        <translation>失败的请求：{count:,}。</translation>
    </message>
    <message>
        <source>Fallback budget</source>
        <translation>备用预算</translation>
    </message>
    <message>
        <source>Fetch a tokenizer</source>
        <translation>获取分词器</translation>
    </message>
    <message>
        <source>Fetched again</source>
        <translation>重新获取</translation>
    </message>
    <message>
        <source>Fetches cut text again</source>
        <translation>重新获取了被删减的文本</translation>
    </message>
    <message>
        <source>Fewer tokens sent</source>
        <translation>少发送的 token</translation>
    </message>
    <message>
        <source>Fewer tokens written</source>
        <translation>少生成的 token</translation>
    </message>
    <message>
        <source>File and cause</source>
        <translation>文件与原因</translation>
    </message>
    <message>
        <source>Files not shown: {count:,}</source>
        <translation>另有 {count:,} 个文件未显示</translation>
    </message>
    <message>
        <source>Files with problems: {count:,}</source>
        <translation>{count:,} 个文件有问题</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter the conversation</source>
        <translation>筛选对话</translation>
    </message>
    <message>
        <source>Filter the sessions by title, project, model or id</source>
        <translation>按标题、项目、模型或 ID 筛选会话</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Find in this pane</source>
        <translation>在此窗格中查找</translation>
    </message>
    <message>
        <source>Find the logs that dsh would refuse to resume. Nothing is changed.</source>
        <translation>找出 dsh 会拒绝恢复的日志，不做任何改动。</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>开始日期</translation>
    </message>
    <message>
        <source>First failure</source>
        <translation>首次失败</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>放得下</translation>
    </message>
    <message>
        <source>Fits; dsh summarises</source>
        <translation>放得下；dsh 会做摘要</translation>
    </message>
    <message>
        <source>Fits; dsh summarises before request {request}</source>
        <translation>放得下；dsh 在请求 {request} 之前做摘要</translation>
    </message>
    <message>
        <source>Fix: {remedy}</source>
        <translation>解决办法：{remedy}</translation>
    </message>
    <message>
        <source>Fold</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Fold after {steps} steps, files after {files}</source>
        <translation>{steps} 步后折叠，文件 {files} 步后折叠</translation>
    </message>
    <message>
        <source>Fold old steps</source>
        <translation>折叠旧步骤</translation>
    </message>
    <message>
        <source>Fold reasoning blocks.</source>
        <translation>折叠思考块。</translation>
    </message>
    <message>
        <source>Folded</source>
        <translation>已折叠</translation>
    </message>
    <message>
        <source>Folded steps</source>
        <translation>已折叠的步骤</translation>
    </message>
    <message>
        <source>Folded text brought back for this prompt</source>
        <translation>为这条提示取回了已折叠的文本</translation>
    </message>
    <message>
        <source>Folding</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Folding would not act on any of this, so the trial cannot judge it.</source>
        <translation>折叠对这些内容都不会起作用，因此试测无法评判折叠。</translation>
    </message>
    <message>
        <source>Folds made by live mode: {count:,}.</source>
        <translation>实时模式折叠了 {count:,} 次。</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Follow the newest item</source>
        <translation>跟随最新条目</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>For the previewed setting</source>
        <translation>用于预览中的设置</translation>
    </message>
    <message>
        <source>For the recommended setting</source>
        <translation>推荐设置</translation>
    </message>
    <message>
        <source>For the sessions of {program}, add: --home &quot;{path}&quot;</source>
        <translation>要查看 {program} 的会话，请加上：--home &quot;{path}&quot;</translation>
    </message>
    <message>
        <source>For windows from 32k to 64k: the plugins&apos; defaults.</source>
        <translation>适合 32k 到 64k 的窗口：使用插件默认值。</translation>
    </message>
    <message>
        <source>For windows of 128k and more: only huge results are cut, and compression loses nothing.</source>
        <translation>适合 128k 及以上的窗口：只截断超大结果，只做无损压缩。</translation>
    </message>
    <message>
        <source>For windows up to 16k: tight budgets and aggressive compression.</source>
        <translation>适合 16k 及以下的窗口：预算紧，压缩激进。</translation>
    </message>
    <message>
        <source>For {model}, give either input and output prices, or the model it equals.</source>
        <translation>请为 {model} 填写输入和输出价格，或指定与它同价的模型，二者选一。</translation>
    </message>
    <message>
        <source>Force an effort level, if the model advertises it.</source>
        <translation>强制使用某个思考档位（需模型声明支持）。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Format v{found} is newer than this program; it is read as v{known}.</source>
        <translation>格式 v{found} 比本程序支持的新，将按 v{known} 读取。</translation>
    </message>
    <message>
        <source>Format v{version} is newer than these rules.</source>
        <translation>格式 v{version} 比这些检查规则新。</translation>
    </message>
    <message>
        <source>Four characters a token, as dsh counts</source>
        <translation>每 4 个字符计 1 token（同 dsh）</translation>
    </message>
    <message>
        <source>Frames inside libraries and the runtime</source>
        <translation>库和运行时内部的栈帧</translation>
    </message>
    <message>
        <source>From request {request} on, the server read no more than {held:,} tokens and dropped the rest without an error. The conversation grew to about {prompt:,}, so the model did not see all of it.</source>
        <translation>从请求 {request} 起，服务器最多只读取 {held:,} token，其余内容被丢弃且没有报错。对话增长到了约 {prompt:,}，因此模型没有看到全部内容。</translation>
    </message>
    <message>
        <source>From {source}</source>
        <translation>来自 {source}</translation>
    </message>
    <message>
        <source>From {source}, line {line}: {value}.</source>
        <translation>来自{source}第 {line} 行：{value}。</translation>
    </message>
    <message>
        <source>Full output</source>
        <translation>完整输出</translation>
    </message>
    <message>
        <source>Gentle</source>
        <translation>轻度</translation>
    </message>
    <message>
        <source>Gentle compression</source>
        <translation>轻度压缩</translation>
    </message>
    <message>
        <source>Give --refresh-preset alone.</source>
        <translation>--refresh-preset 只能单独使用。</translation>
    </message>
    <message>
        <source>Give either a price or --remove.</source>
        <translation>价格和 --remove 只能二选一。</translation>
    </message>
    <message>
        <source>Give it one.</source>
        <translation>为它补上一个。</translation>
    </message>
    <message>
        <source>Give it the kind {kind}, as dsh does when it upgrades a log.</source>
        <translation>将其 kind 设为 {kind}，与 dsh 升级日志时的做法相同。</translation>
    </message>
    <message>
        <source>Give only one of --json and --format.</source>
        <translation>--json 和 --format 只能选一个。</translation>
    </message>
    <message>
        <source>Give only one of --write, --output and --revert, and no settings with --revert.</source>
        <translation>--write、--output 和 --revert 只能选一个，且 --revert 不能带设置。</translation>
    </message>
    <message>
        <source>Give the header a frame of its own.</source>
        <translation>把会话头放入单独的一帧。</translation>
    </message>
    <message>
        <source>Go between a loss and its use</source>
        <translation>在丢失处与使用处之间跳转</translation>
    </message>
    <message>
        <source>Go on with another model, or in a new chat.</source>
        <translation>请换一个模型继续，或新建对话。</translation>
    </message>
    <message>
        <source>Go to its use in #{number}</source>
        <translation>转到 #{number} 的使用处</translation>
    </message>
    <message>
        <source>Go to the costliest step</source>
        <translation>转到最贵的步骤</translation>
    </message>
    <message>
        <source>Go to the loss in #{number}</source>
        <translation>转到 #{number} 的丢失处</translation>
    </message>
    <message>
        <source>Go to turn…</source>
        <translation>转到回合…</translation>
    </message>
    <message>
        <source>Goal round</source>
        <translation>目标轮次</translation>
    </message>
    <message>
        <source>Goal round {number}</source>
        <translation>目标第 {number} 轮</translation>
    </message>
    <message>
        <source>Groups of optional tools to turn off, so that their descriptions leave every request.</source>
        <translation>要关闭的可选工具组；关闭后，每个请求都不再带有它们的定义。</translation>
    </message>
    <message>
        <source>HF_HUB_OFFLINE is set.</source>
        <translation>已设置 HF_HUB_OFFLINE。</translation>
    </message>
    <message>
        <source>Have dsh summarise once the conversation passes {threshold:,} tokens (headroomTokens {headroom:,}).</source>
        <translation>让 dsh 在对话超过 {threshold:,} token 时做摘要整理（headroomTokens {headroom:,}）。</translation>
    </message>
    <message>
        <source>Have dsh-result-budget cut each long tool result to {ratio:.0%} of the window.</source>
        <translation>让 dsh-result-budget 把每个过长的工具结果截断到窗口的 {ratio:.0%}。</translation>
    </message>
    <message>
        <source>Have live mode fold old steps, and shorten each long tool result to {ratio:.0%} of the window. The model can open what was folded.</source>
        <translation>让实时模式折叠旧步骤，并把每个过长的工具结果缩短到窗口的 {ratio:.0%}。模型可以重新展开被折叠的内容。</translation>
    </message>
    <message>
        <source>Have live mode shorten each long tool result to {ratio:.0%} of the window.</source>
        <translation>让实时模式把每个过长的工具结果缩短到窗口的 {ratio:.0%}。</translation>
    </message>
    <message>
        <source>Hidden in this view</source>
        <translation>在此视图中隐藏</translation>
    </message>
    <message>
        <source>Hidden too early</source>
        <translation>隐藏过早</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>How many folder levels the project outline shows.</source>
        <translation>项目大纲显示的文件夹层数。</translation>
    </message>
    <message>
        <source>How much of the kept text comes from the start; the rest comes from the end. Not used for read.</source>
        <translation>保留的文本中有多少取自开头，其余取自结尾。对 read 无效。</translation>
    </message>
    <message>
        <source>How the provider is paid</source>
        <translation>服务商的计费方式</translation>
    </message>
    <message>
        <source>How {provider} is paid, for all its models:</source>
        <translation>{provider} 全部模型的计费方式：</translation>
    </message>
    <message>
        <source>If the model can write more, raise its reply limit (maxTokens) to {limit:,}.</source>
        <translation>如果模型能写得更长，请把它的回复上限（maxTokens）提高到 {limit:,}。</translation>
    </message>
    <message>
        <source>If you turn it off, the plugins that it replaced run again. Its chats can still be continued.</source>
        <translation>关闭后，被它替代的插件会恢复运行。已有的对话仍可继续。</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Images: {count:,}</source>
        <translation>图片：{count:,} 张</translation>
    </message>
    <message>
        <source>In all, {count:,} turns ended this way.</source>
        <translation>共有 {count:,} 个回合这样结束。</translation>
    </message>
    <message>
        <source>In live mode, also shorten earlier answers and reasoning in later requests. This relies on behaviour that dsh does not promise.</source>
        <translation>实时模式下，在后续请求中也缩短之前的回答和思考。这依赖于 dsh 未作保证的行为。</translation>
    </message>
    <message>
        <source>In live mode, dsh sends the model what you previewed. It needs no other plugin, and the log keeps every original.</source>
        <translation>在实时模式下，dsh 按你的预览把内容发给模型。不需要其他插件，日志会保留全部原文。</translation>
    </message>
    <message>
        <source>In the replay, this makes no further request fail.</source>
        <translation>在重放中，这不会导致更多请求失败。</translation>
    </message>
    <message>
        <source>Include text from the logs</source>
        <translation>包含日志中的文本</translation>
    </message>
    <message>
        <source>Indentation of markup</source>
        <translation>标签的缩进</translation>
    </message>
    <message>
        <source>Indexing progress</source>
        <translation>索引进度</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>这是文件夹</translation>
    </message>
    <message>
        <source>It cost {cost} more ({share:.0%}).</source>
        <translation>多花了 {cost}（{share:.0%}）。</translation>
    </message>
    <message>
        <source>It counts these sessions whole, with their other days and models.</source>
        <translation>这里按整个会话计算，包括其中其他日期和模型的请求。</translation>
    </message>
    <message>
        <source>It did not finish within the trial&apos;s limits</source>
        <translation>未能在试测的限度内完成</translation>
    </message>
    <message>
        <source>It folded old steps, which these settings do not.</source>
        <translation>它折叠了旧步骤，而当前设置不折叠。</translation>
    </message>
    <message>
        <source>It is OLLAMA_CONTEXT_LENGTH in Ollama, Context Length in LM Studio, and -c in llama.cpp.</source>
        <translation>它在 Ollama 中是 OLLAMA_CONTEXT_LENGTH，在 LM Studio 中是 Context Length，在 llama.cpp 中是 -c。</translation>
    </message>
    <message>
        <source>It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it.</source>
        <translation>它让 {requests:,} 个请求中的 {fit:,} 个放得下，不用它则只有 {uncut:,} 个。</translation>
    </message>
    <message>
        <source>It saved {cost} ({share:.0%}).</source>
        <translation>省下了 {cost}（{share:.0%}）。</translation>
    </message>
    <message>
        <source>It sent {count} tokens fewer ({share:.0%}).</source>
        <translation>少发送了 {count} token（{share:.0%}）。</translation>
    </message>
    <message>
        <source>It sent {count} tokens more ({share:.0%}).</source>
        <translation>多发送了 {count} token（{share:.0%}）。</translation>
    </message>
    <message>
        <source>It stops at {money} or {prompt:,} prompt tokens.</source>
        <translation>达到 {money} 或 {prompt:,} 个提示词 token 时停止。</translation>
    </message>
    <message>
        <source>It stops at {prompt:,} prompt tokens.</source>
        <translation>达到 {prompt:,} 个提示词 token 时停止。</translation>
    </message>
    <message>
        <source>It takes effect in about two seconds. Open chats keep a lower reply limit until dsh is restarted.</source>
        <translation>约两秒后生效。重启 dsh 之前，已打开的对话的回复上限不会提高。</translation>
    </message>
    <message>
        <source>It was cut from {before:,} to {after:,} tokens.</source>
        <translation>它从 {before:,} token 删减到了 {after:,}。</translation>
    </message>
    <message>
        <source>It was never sent the text</source>
        <translation>模型从未收到所需文本</translation>
    </message>
    <message>
        <source>It was sent the text, and erred</source>
        <translation>模型收到了所需文本，但答错了</translation>
    </message>
    <message>
        <source>It would have cost {after} instead of {before} ({change}).</source>
        <translation>费用会是 {after}，而不是 {before}（{change}）。</translation>
    </message>
    <message>
        <source>Item</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Item table as CSV</source>
        <translation>条目表（CSV）</translation>
    </message>
    <message>
        <source>Item table as JSON</source>
        <translation>条目表（JSON）</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Items: {count:,}</source>
        <translation>条目：{count:,}</translation>
    </message>
    <message>
        <source>Its largest sessions</source>
        <translation>占比最大的会话</translation>
    </message>
    <message>
        <source>Keep all three panes open</source>
        <translation>始终展开三个窗格</translation>
    </message>
    <message>
        <source>Keep watching from the tray</source>
        <translation>在托盘中继续监视</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>大窗口</translation>
    </message>
    <message>
        <source>Largest budget</source>
        <translation>预算上限</translation>
    </message>
    <message>
        <source>Largest sessions</source>
        <translation>用量最大的会话</translation>
    </message>
    <message>
        <source>Largest steps</source>
        <translation>最大的步骤</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>结束日期</translation>
    </message>
    <message>
        <source>Last month</source>
        <translation>上个月</translation>
    </message>
    <message>
        <source>Last trial</source>
        <translation>上次试测</translation>
    </message>
    <message>
        <source>Last {count} days</source>
        <translation>最近 {count} 天</translation>
    </message>
    <message>
        <source>Leave code blocks alone</source>
        <translation>不改动代码块</translation>
    </message>
    <message>
        <source>Leave fenced code exactly as it is.</source>
        <translation>围栏代码块保持原样。</translation>
    </message>
    <message>
        <source>Leave it off</source>
        <translation>无需启用</translation>
    </message>
    <message>
        <source>Left out of {plugin}: {keys}.</source>
        <translation>{plugin} 中未导出的键：{keys}。</translation>
    </message>
    <message>
        <source>Left: cut by the budget. Right: removed in the third pane.</source>
        <translation>左：被预算截断的部分。右：第三窗格中删减的部分。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>标记说明</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Limit its replies to {reserved:,} (maxTokens).</source>
        <translation>把它的回复限制在 {reserved:,} 以内（maxTokens）。</translation>
    </message>
    <message>
        <source>Lines that change in the profile</source>
        <translation>profile 中将改动的行</translation>
    </message>
    <message>
        <source>Lines that differ from those shown only in ordinary numbers or names</source>
        <translation>与已显示内容仅有普通数字或名称之差的行</translation>
    </message>
    <message>
        <source>Live mode</source>
        <translation>实时模式</translation>
    </message>
    <message>
        <source>Live mode could not be tried, because dsh fails without it too. {cause}</source>
        <translation>无法试运行实时模式，因为不启用它时 dsh 也会失败。{cause}</translation>
    </message>
    <message>
        <source>Live mode does not work on your dsh. {cause}</source>
        <translation>实时模式在你的 dsh 上无法工作。{cause}</translation>
    </message>
    <message>
        <source>Live mode failed in the trial: {cause}</source>
        <translation>实时模式在试测中出错：{cause}</translation>
    </message>
    <message>
        <source>Live mode folded old steps into a user message, and this server takes none straight after a tool&apos;s result.</source>
        <translation>实时模式把旧步骤折叠成了一条用户消息，而此服务器不接受紧跟在工具结果之后的用户消息。</translation>
    </message>
    <message>
        <source>Live mode folded old steps, and this model refuses its own earlier thinking once anything before it has changed.</source>
        <translation>实时模式折叠了旧步骤，而只要前面的内容有任何变化，此模型就会拒绝它自己先前的思考。</translation>
    </message>
    <message>
        <source>Live mode is installed, and dsh is running.</source>
        <translation>实时模式已安装，dsh 正在运行。</translation>
    </message>
    <message>
        <source>Live mode is installed, but its row is disabled.</source>
        <translation>实时模式已安装，但其配置行已禁用。</translation>
    </message>
    <message>
        <source>Live mode is installed. dsh has not started it yet.</source>
        <translation>实时模式已安装，dsh 尚未启动它。</translation>
    </message>
    <message>
        <source>Live mode is installed. dsh is not running now.</source>
        <translation>实时模式已安装，dsh 当前未运行。</translation>
    </message>
    <message>
        <source>Live mode is not installed.</source>
        <translation>未安装实时模式。</translation>
    </message>
    <message>
        <source>Live mode is off</source>
        <translation>实时模式已关闭</translation>
    </message>
    <message>
        <source>Live mode is off. Chats that an earlier version shortened can still expand their markers.</source>
        <translation>实时模式已关闭。被较早版本缩短过的对话仍可展开其中的标记。</translation>
    </message>
    <message>
        <source>Live mode is off. One row has stayed, so that older chats can still expand their markers.</source>
        <translation>实时模式已关闭。保留了一个配置行，以便较早的对话仍可展开其中的标记。</translation>
    </message>
    <message>
        <source>Live mode is on</source>
        <translation>实时模式已开启</translation>
    </message>
    <message>
        <source>Live mode runs these settings inside dsh. Preview what it sends: its own tool and instructions too, and whole replies unless shortenReplies is on. A profile that runs live mode turns this on.</source>
        <translation>实时模式在 dsh 内部运行这些设置。预览它发送的内容：包括它自己的工具和指令；除非开启 shortenReplies，否则回复保持完整。运行实时模式的 profile 会自动开启此项。</translation>
    </message>
    <message>
        <source>Live mode shortens tool results, and folds old steps.</source>
        <translation>实时模式会缩短工具结果，并折叠较早的步骤。</translation>
    </message>
    <message>
        <source>Live mode shortens tool results.</source>
        <translation>实时模式会缩短工具结果。</translation>
    </message>
    <message>
        <source>Live mode was not tried first: the desktop app has a dsh of its own.</source>
        <translation>未预先试运行实时模式：桌面应用使用它自带的 dsh。</translation>
    </message>
    <message>
        <source>Live mode was not tried first: there is no dsh on the PATH.</source>
        <translation>未预先试运行实时模式：PATH 中没有 dsh。</translation>
    </message>
    <message>
        <source>Live mode&apos;s folding broke this chat</source>
        <translation>实时模式的折叠使此对话无法继续</translation>
    </message>
    <message>
        <source>Live mode&apos;s own file is renewed.</source>
        <translation>实时模式自己的文件将被更新。</translation>
    </message>
    <message>
        <source>Live mode&apos;s own {count:,} tokens in each request are included.</source>
        <translation>已计入实时模式在每次请求中自带的 {count:,} 个 token。</translation>
    </message>
    <message>
        <source>Live mode: needs attention</source>
        <translation>实时模式：需要处理</translation>
    </message>
    <message>
        <source>Live mode: off</source>
        <translation>实时模式：关</translation>
    </message>
    <message>
        <source>Live mode: on</source>
        <translation>实时模式：开</translation>
    </message>
    <message>
        <source>Live mode: on, folding</source>
        <translation>实时模式：开，含折叠</translation>
    </message>
    <message>
        <source>Live mode…</source>
        <translation>实时模式…</translation>
    </message>
    <message>
        <source>Loading {source}…</source>
        <translation>正在加载 {source}…</translation>
    </message>
    <message>
        <source>Logged</source>
        <translation>同日志</translation>
    </message>
    <message>
        <source>Logs checked: {count:,} · faulty: {faulty:,} · can be mended: {mendable:,}</source>
        <translation>已检查日志：{count:,} · 有问题：{faulty:,} · 可修复：{mendable:,}</translation>
    </message>
    <message>
        <source>Logs left as they were: {count:,}</source>
        <translation>{count:,} 个日志保持原样</translation>
    </message>
    <message>
        <source>Long name replaced by a short one</source>
        <translation>长名称已换成短名称</translation>
    </message>
    <message>
        <source>Longest reply</source>
        <translation>回复长度上限</translation>
    </message>
    <message>
        <source>Look for changes</source>
        <translation>检查变化</translation>
    </message>
    <message>
        <source>Look up the server&apos;s window.</source>
        <translation>请查看服务器的窗口大小。</translation>
    </message>
    <message>
        <source>Looking in {path}</source>
        <translation>查找位置：{path}</translation>
    </message>
    <message>
        <source>Losses</source>
        <translation>丢失</translation>
    </message>
    <message>
        <source>Losses: {count:,}</source>
        <translation>丢失：{count:,}</translation>
    </message>
    <message>
        <source>Lost in</source>
        <translation>丢失于</translation>
    </message>
    <message>
        <source>Lost in: {versions}</source>
        <translation>丢失于：{versions}</translation>
    </message>
    <message>
        <source>Lower the model&apos;s reply limit (maxTokens) in dsh to what the server allows.</source>
        <translation>请在 dsh 中把模型的回复上限（maxTokens）降到服务器允许的范围内。</translation>
    </message>
    <message>
        <source>Lower the reply limit (maxTokens) to {reserved:,}.</source>
        <translation>把回复上限（maxTokens）降到 {reserved:,}。</translation>
    </message>
    <message>
        <source>MMMM yyyy</source>
        <translation>yyyy年M月</translation>
    </message>
    <message>
        <source>Mark it ignorable.</source>
        <translation>将其标为 ignorable。</translation>
    </message>
    <message>
        <source>Markup, scripts and styles with no text in them</source>
        <translation>不含文本的标签、脚本和样式</translation>
    </message>
    <message>
        <source>Matches in {pane}: {count:,}</source>
        <translation>“{pane}”中有 {count:,} 处匹配</translation>
    </message>
    <message>
        <source>Matches: {count:,}</source>
        <translation>匹配：{count:,}</translation>
    </message>
    <message>
        <source>Mend all…</source>
        <translation>全部修复…</translation>
    </message>
    <message>
        <source>Mend logs</source>
        <translation>修复日志</translation>
    </message>
    <message>
        <source>Mend selected…</source>
        <translation>修复所选…</translation>
    </message>
    <message>
        <source>Mend these {count:,} logs?</source>
        <translation>修复这 {count:,} 个日志？</translation>
    </message>
    <message>
        <source>Mend this log?</source>
        <translation>修复此日志？</translation>
    </message>
    <message>
        <source>Mended</source>
        <translation>已修复</translation>
    </message>
    <message>
        <source>Mending…</source>
        <translation>正在修复…</translation>
    </message>
    <message>
        <source>Mend…</source>
        <translation>修复…</translation>
    </message>
    <message>
        <source>Messages of the unknown type {type} are left out.</source>
        <translation>已略去未知类型 {type} 的消息。</translation>
    </message>
    <message>
        <source>Middle</source>
        <translation>中窗口</translation>
    </message>
    <message>
        <source>Missing the cache cost this session an extra {cost}.</source>
        <translation>缓存未命中让本会话多花了 {cost}。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model switch</source>
        <translation>切换模型</translation>
    </message>
    <message>
        <source>Model {name} ({count:,})</source>
        <translation>模型 {name}（{count:,}）</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Money saved</source>
        <translation>省下的费用</translation>
    </message>
    <message>
        <source>More logs are still being read.</source>
        <translation>还有日志正在读取。</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>More than {limit:,} places are unreadable, so the rest is not read.</source>
        <translation>无法读取的位置超过 {limit:,} 处，其余内容不再读取。</translation>
    </message>
    <message>
        <source>Most likely the provider lost its cache. If you use a relay, set it to one provider, or go direct.</source>
        <translation>很可能是服务商丢了缓存。如果你用的是中转，请固定一家上游服务商，或改为直连。</translation>
    </message>
    <message>
        <source>My own</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Name a model.</source>
        <translation>请指定模型。</translation>
    </message>
    <message>
        <source>Name the profile with --profile.</source>
        <translation>请用 --profile 指定 profile。</translation>
    </message>
    <message>
        <source>Name the provider that is paid this way.</source>
        <translation>请指明按此方式计费的服务商。</translation>
    </message>
    <message>
        <source>Needs live mode.</source>
        <translation>需要实时模式。</translation>
    </message>
    <message>
        <source>Needs the plugin TokenSqueezer, or live mode.</source>
        <translation>需要 TokenSqueezer 插件或实时模式。</translation>
    </message>
    <message>
        <source>Needs the plugin dsh-result-budget, or live mode.</source>
        <translation>需要 dsh-result-budget 插件或实时模式。</translation>
    </message>
    <message>
        <source>Needs the plugins dsh-result-budget and TokenSqueezer, or live mode.</source>
        <translation>需要 dsh-result-budget 和 TokenSqueezer 两个插件，或实时模式。</translation>
    </message>
    <message>
        <source>Never compress it: {count:,} fewer lost</source>
        <translation>不压缩它：少丢失 {count:,} 处</translation>
    </message>
    <message>
        <source>Never compress {tool}</source>
        <translation>不压缩 {tool}</translation>
    </message>
    <message>
        <source>Never cut it: {count:,} fewer lost</source>
        <translation>不截断它：少丢失 {count:,} 处</translation>
    </message>
    <message>
        <source>Never cut {tool}</source>
        <translation>不截断 {tool}</translation>
    </message>
    <message>
        <source>New chats get the renewed agent preset.</source>
        <translation>新对话将使用更新后的代理预设。</translation>
    </message>
    <message>
        <source>New turn</source>
        <translation>新回合</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Next cut</source>
        <translation>下一处删减</translation>
    </message>
    <message>
        <source>Next edit</source>
        <translation>下一处修改</translation>
    </message>
    <message>
        <source>Next item</source>
        <translation>下一个条目</translation>
    </message>
    <message>
        <source>Next loss</source>
        <translation>下一处丢失</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>Next to the same: {versions}</source>
        <translation>几乎相同：{versions}</translation>
    </message>
    <message>
        <source>Next turn</source>
        <translation>下一回合</translation>
    </message>
    <message>
        <source>No changes</source>
        <translation>没有改动</translation>
    </message>
    <message>
        <source>No conversation is removed. Each log is first copied to a backup in its own folder, and a session that dsh has open is left alone.</source>
        <translation>不会删除任何对话。每个日志会先在所在文件夹中备份；dsh 正在使用的会话不会改动。</translation>
    </message>
    <message>
        <source>No cost is shown: the model has no price per token, or did not report its tokens.</source>
        <translation>没有显示费用：这个模型不按 token 计价，或者没有报告用量。</translation>
    </message>
    <message>
        <source>No cut or fold makes one more request fit.</source>
        <translation>无论怎样删减或折叠，都不能让更多请求放得下。</translation>
    </message>
    <message>
        <source>No dsh home found</source>
        <translation>未找到 dsh 主目录</translation>
    </message>
    <message>
        <source>No figure: the latest session, “{title}”, has made no request in live mode.</source>
        <translation>暂无数据：最新会话“{title}”尚未在实时模式下发出请求。</translation>
    </message>
    <message>
        <source>No figure: there is no session yet.</source>
        <translation>暂无数据：还没有会话。</translation>
    </message>
    <message>
        <source>No folder</source>
        <translation>无文件夹</translation>
    </message>
    <message>
        <source>No pair came out differently.</source>
        <translation>每组对照的结果都相同。</translation>
    </message>
    <message>
        <source>No patch entry can change {row} in this profile. Edit the patch file by hand.</source>
        <translation>在此 profile 中，任何补丁项都无法修改 {row}。请手动编辑补丁文件。</translation>
    </message>
    <message>
        <source>No price is known for {models}, so {count} tokens have no cost here.</source>
        <translation>没有 {models} 的价格，因此有 {count} token 未计入费用。</translation>
    </message>
    <message>
        <source>No price is known for {model}.</source>
        <translation>没有 {model} 的价格。</translation>
    </message>
    <message>
        <source>No problems</source>
        <translation>没有问题</translation>
    </message>
    <message>
        <source>No profile is chosen.</source>
        <translation>未选择 profile。</translation>
    </message>
    <message>
        <source>No program here opens {file}.</source>
        <translation>没有可以打开 {file} 的程序。</translation>
    </message>
    <message>
        <source>No recorded request went to the provider {provider}.</source>
        <translation>没有已记录的请求发往服务商 {provider}。</translation>
    </message>
    <message>
        <source>No request lacks room, and every setting that saves would make the model miss too much.</source>
        <translation>没有请求缺少空间，而能节省的设置都会让模型缺少太多内容。</translation>
    </message>
    <message>
        <source>No request lacks room, and no setting saves as much as {share:.0%}.</source>
        <translation>没有请求缺少空间，也没有设置能节省 {share:.0%}。</translation>
    </message>
    <message>
        <source>No request missed the cache.</source>
        <translation>没有请求错过缓存。</translation>
    </message>
    <message>
        <source>No request ran out of room or came near it.</source>
        <translation>没有请求耗尽或接近耗尽窗口。</translation>
    </message>
    <message>
        <source>No request would run out of room.</source>
        <translation>不会再有请求空间不足。</translation>
    </message>
    <message>
        <source>No requests</source>
        <translation>没有请求</translation>
    </message>
    <message>
        <source>No restart is needed, but start a new chat: open chats keep the tools that they have.</source>
        <translation>无需重启，但请新建对话：已打开的对话仍保留原有的工具。</translation>
    </message>
    <message>
        <source>No restart is needed: it takes effect in about two seconds, in open chats too.</source>
        <translation>无需重启：约两秒后生效，已打开的对话也一样。</translation>
    </message>
    <message>
        <source>No result was replaced.</source>
        <translation>没有结果被替换。</translation>
    </message>
    <message>
        <source>No room was left for the reply</source>
        <translation>没有剩余的回复空间</translation>
    </message>
    <message>
        <source>No session could be read</source>
        <translation>没有可读取的会话</translation>
    </message>
    <message>
        <source>No session in {path} has {part} in its id.</source>
        <translation>{path} 中没有 id 包含 {part} 的会话。</translation>
    </message>
    <message>
        <source>No session matches {name}.</source>
        <translation>没有与 {name} 匹配的会话。</translation>
    </message>
    <message>
        <source>No sessions yet</source>
        <translation>还没有会话</translation>
    </message>
    <message>
        <source>No setting helps: see the diagnosis</source>
        <translation>任何设置都无效：请查看诊断</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>磁盘空间不足</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>文件或文件夹不存在</translation>
    </message>
    <message>
        <source>No text was compressed before logging.</source>
        <translation>没有文本在写入日志前被压缩。</translation>
    </message>
    <message>
        <source>No tokens used today.</source>
        <translation>今天还没有用过 token。</translation>
    </message>
    <message>
        <source>No window is declared for {model}, so dsh assumes its defaults: a window of {assumed:,} tokens, and replies of up to {asked:,}. The server holds less.</source>
        <translation>{model} 没有声明窗口，所以 dsh 采用默认值：窗口 {assumed:,} token，回复最多 {asked:,}。服务器容纳不了这么多。</translation>
    </message>
    <message>
        <source>No window is declared for {model}, so dsh cannot tell when the conversation is too long.</source>
        <translation>{model} 没有声明窗口，所以 dsh 无法判断对话何时过长。</translation>
    </message>
    <message>
        <source>None (defaults)</source>
        <translation>无（默认值）</translation>
    </message>
    <message>
        <source>None, because replies have no length limit (outputTokenCap).</source>
        <translation>没有，因为未设置回复的长度上限（outputTokenCap）。</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Normal compression</source>
        <translation>标准压缩</translation>
    </message>
    <message>
        <source>Normal size</source>
        <translation>默认大小</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>不是文件夹</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Not counted: the settings did not act</source>
        <translation>不计入：设置没有起作用</translation>
    </message>
    <message>
        <source>Not shown: {count:,}</source>
        <translation>另有 {count:,} 项未显示</translation>
    </message>
    <message>
        <source>Nothing changes here</source>
        <translation>此处没有变化</translation>
    </message>
    <message>
        <source>Nothing found. Try fewer words or filters.</source>
        <translation>没有结果。请减少关键词或筛选条件。</translation>
    </message>
    <message>
        <source>Nothing in {file} can be mended.</source>
        <translation>{file} 中没有可修复的内容。</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>Nothing points to a lack of room. Fix what the error describes, then try again.</source>
        <translation>看不出是空间不足。请先解决报错所说的问题，再重试。</translation>
    </message>
    <message>
        <source>Nothing stands out.</source>
        <translation>没有明显可省之处。</translation>
    </message>
    <message>
        <source>Nothing to change: the profile has these settings.</source>
        <translation>无需改动：profile 已有这些设置。</translation>
    </message>
    <message>
        <source>Nothing to tune</source>
        <translation>没有可调优的内容</translation>
    </message>
    <message>
        <source>Nothing was folded, so this says nothing about folding.</source>
        <translation>没有发生折叠，因此这不能说明折叠的效果。</translation>
    </message>
    <message>
        <source>Nothing was recorded in {period}.</source>
        <translation>{period}没有记录。</translation>
    </message>
    <message>
        <source>Nothing was sent.</source>
        <translation>没有发送任何请求。</translation>
    </message>
    <message>
        <source>Nothing was sent: there is no terminal to ask on. Add --yes to run the trial.</source>
        <translation>没有发送任何请求：没有可供询问的终端。加上 --yes 即可运行试测。</translation>
    </message>
    <message>
        <source>Nothing was shortened, but live mode&apos;s tool and instructions were sent</source>
        <translation>没有缩短任何内容，但发送了实时模式的工具和说明</translation>
    </message>
    <message>
        <source>Nothing was written.</source>
        <translation>未写入任何内容。</translation>
    </message>
    <message>
        <source>Now, in profile {profile}: {setting}. {outcome}</source>
        <translation>profile {profile} 目前的设置：{setting}。{outcome}</translation>
    </message>
    <message>
        <source>Now, profile {profile} shortens nothing.</source>
        <translation>profile {profile} 目前不缩短任何内容。</translation>
    </message>
    <message>
        <source>Of the bill</source>
        <translation>占账单</translation>
    </message>
    <message>
        <source>Of the settings under which at most {risk:.1%} of replies miss something, this one saves nearly the most.</source>
        <translation>在最多 {risk:.1%} 的回复会缺少信息的各项设置中，这一项节省得接近最多。</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>不启用</translation>
    </message>
    <message>
        <source>Old steps folded before request {request}</source>
        <translation>请求 {request} 之前折叠了旧步骤</translation>
    </message>
    <message>
        <source>On a cheaper model, every other saving is smaller.</source>
        <translation>换用更便宜的模型后，其他各项节省都会变小。</translation>
    </message>
    <message>
        <source>One fix for all that is listed here.</source>
        <translation>一次解决这里列出的所有问题。</translation>
    </message>
    <message>
        <source>One request missed the cache for {tokens} tokens.</source>
        <translation>1 次请求有 {tokens} token 未命中缓存。</translation>
    </message>
    <message>
        <source>One smaller finding, worth under {share:.0%}</source>
        <translation>另有 1 项，不到 {share:.0%}</translation>
    </message>
    <message>
        <source>Only a message may carry surfaceOp or sourceEventSeqs.</source>
        <translation>只有消息才能带有 surfaceOp 或 sourceEventSeqs。</translation>
    </message>
    <message>
        <source>Only a part was applied.</source>
        <translation>只应用了一部分。</translation>
    </message>
    <message>
        <source>Only errors</source>
        <translation>仅错误</translation>
    </message>
    <message>
        <source>Only live mode has these settings. Install it with: dsh-inspector live install</source>
        <translation>只有实时模式才有这些设置。安装命令：dsh-inspector live install</translation>
    </message>
    <message>
        <source>Only removed text</source>
        <translation>仅删减的文本</translation>
    </message>
    <message>
        <source>Only text that was cut, or that the previewed settings would cut</source>
        <translation>只搜索已被删减、或按预览的设置会被删减的文本</translation>
    </message>
    <message>
        <source>Only the differences</source>
        <translation>只看差异</translation>
    </message>
    <message>
        <source>Only the latest trials keep their sessions.</source>
        <translation>只有最近几次试测保留会话。</translation>
    </message>
    <message>
        <source>Open a dsh home, or a folder of logs</source>
        <translation>打开 dsh 主目录或日志文件夹</translation>
    </message>
    <message>
        <source>Open a home or folder…</source>
        <translation>打开主目录或文件夹…</translation>
    </message>
    <message>
        <source>Open a log or ZIP</source>
        <translation>打开日志或 ZIP</translation>
    </message>
    <message>
        <source>Open a log or ZIP…</source>
        <translation>打开日志或 ZIP…</translation>
    </message>
    <message>
        <source>Open another home</source>
        <translation>打开其他主目录</translation>
    </message>
    <message>
        <source>Open in Inspect</source>
        <translation>在“查看”中打开</translation>
    </message>
    <message>
        <source>Open the demo</source>
        <translation>打开演示</translation>
    </message>
    <message>
        <source>Open the full output</source>
        <translation>打开完整输出</translation>
    </message>
    <message>
        <source>Open the log&apos;s folder</source>
        <translation>打开日志所在文件夹</translation>
    </message>
    <message>
        <source>Open the parent session</source>
        <translation>打开父会话</translation>
    </message>
    <message>
        <source>Open the report</source>
        <translation>打开报告</translation>
    </message>
    <message>
        <source>Open the sessions of {program}</source>
        <translation>打开 {program} 的会话</translation>
    </message>
    <message>
        <source>Open the subagent</source>
        <translation>打开子代理</translation>
    </message>
    <message>
        <source>Open {address}</source>
        <translation>打开 {address}</translation>
    </message>
    <message>
        <source>Operation not permitted</source>
        <translation>不允许此操作</translation>
    </message>
    <message>
        <source>Or, of the other models that you use:</source>
        <translation>也可以换成你在用的其他模型：</translation>
    </message>
    <message>
        <source>Or:</source>
        <translation>或者：</translation>
    </message>
    <message>
        <source>Order of the sessions</source>
        <translation>会话的排序</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原文</translation>
    </message>
    <message>
        <source>Original pane</source>
        <translation>原文窗格</translation>
    </message>
    <message>
        <source>Other subagents ({count:,})</source>
        <translation>其他子代理（{count:,}）</translation>
    </message>
    <message>
        <source>Outline answers from</source>
        <translation>提炼回答的起点</translation>
    </message>
    <message>
        <source>Outline reasoning from</source>
        <translation>提炼思考的起点</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Output cap</source>
        <translation>输出上限</translation>
    </message>
    <message>
        <source>Over a quarter of what the model read for its edit or answer in item {number} was hidden by then.</source>
        <translation>模型为条目 {number} 中的编辑或回答所读的内容，届时已有四分之一以上被隐藏。</translation>
    </message>
    <message>
        <source>Over the budget of {budget:,} tokens</source>
        <translation>超出 {budget:,} token 的预算</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Overview of the cuts</source>
        <translation>删减概览</translation>
    </message>
    <message>
        <source>Pairs</source>
        <translation>对照</translation>
    </message>
    <message>
        <source>Pairs that count for nothing, as the settings did not act: {count}.</source>
        <translation>有 {count} 组对照因设置没有起作用而不计入。</translation>
    </message>
    <message>
        <source>Pairs that were not finished: {count}.</source>
        <translation>有 {count} 组对照未完成。</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>窗格</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Parts of the request, the largest first</source>
        <translation>请求的各部分，从大到小排列</translation>
    </message>
    <message>
        <source>Passed both ways</source>
        <translation>两边都通过</translation>
    </message>
    <message>
        <source>Past the output cap of {cap:,} tokens</source>
        <translation>超出 {cap:,} token 的输出上限</translation>
    </message>
    <message>
        <source>Paste these entries at the end of a cordis.patch.yml, or in place of its [].</source>
        <translation>把这些补丁项粘贴到 cordis.patch.yml 末尾，或替换其中的 []。</translation>
    </message>
    <message>
        <source>Patch files</source>
        <translation>补丁文件</translation>
    </message>
    <message>
        <source>Path made relative to the session&apos;s folder</source>
        <translation>路径已改为相对于会话文件夹</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>正则</translation>
    </message>
    <message>
        <source>Pause before it</source>
        <translation>之前的停顿</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>时间范围</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>权限不足</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>设为必留</translation>
    </message>
    <message>
        <source>Pin text that the model must see. You are warned wherever a setting would cut it. A pin does not prevent the cut.</source>
        <translation>把模型必须看到的文本设为必留项。任何设置会删减它时，你都会看到提示。必留项不会阻止删减。</translation>
    </message>
    <message>
        <source>Pin the selection</source>
        <translation>将所选文本设为必留</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>必留项</translation>
    </message>
    <message>
        <source>Pinned text</source>
        <translation>必留文本</translation>
    </message>
    <message>
        <source>Pins</source>
        <translation>必留项</translation>
    </message>
    <message>
        <source>Pins…</source>
        <translation>必留项…</translation>
    </message>
    <message>
        <source>Point at a setting to read what it does.</source>
        <translation>把指针移到某项设置上，可查看它的作用。</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Preset for the model&apos;s window</source>
        <translation>按模型窗口选择预设</translation>
    </message>
    <message>
        <source>Preview live mode</source>
        <translation>预览实时模式</translation>
    </message>
    <message>
        <source>Preview only</source>
        <translation>仅预览</translation>
    </message>
    <message>
        <source>Preview the fix</source>
        <translation>预览效果</translation>
    </message>
    <message>
        <source>Preview with this context window instead of the logged one.</source>
        <translation>用此上下文窗口代替日志中的窗口来预览。</translation>
    </message>
    <message>
        <source>Preview with this many tokens reserved for the reply. Unset, the logged number holds; if that exceeds the previewed window, a quarter of the window.</source>
        <translation>预览时为回复预留这么多 token。不设置则沿用日志中的数值；若它超过预览窗口，则取窗口的四分之一。</translation>
    </message>
    <message>
        <source>Previewed</source>
        <translation>预览中</translation>
    </message>
    <message>
        <source>Previewed: {setting}</source>
        <translation>预览中：{setting}</translation>
    </message>
    <message>
        <source>Previous cut</source>
        <translation>上一处删减</translation>
    </message>
    <message>
        <source>Previous edit</source>
        <translation>上一处修改</translation>
    </message>
    <message>
        <source>Previous item</source>
        <translation>上一个条目</translation>
    </message>
    <message>
        <source>Previous loss</source>
        <translation>上一处丢失</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Previous turn</source>
        <translation>上一回合</translation>
    </message>
    <message>
        <source>Price from</source>
        <translation>价格来源</translation>
    </message>
    <message>
        <source>Prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Prices…</source>
        <translation>价格…</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Problems while reading</source>
        <translation>读取时发现问题</translation>
    </message>
    <message>
        <source>Problems: {count:,}</source>
        <translation>{count:,} 个问题</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profile</translation>
    </message>
    <message>
        <source>Profile {name}: {state}</source>
        <translation>Profile {name}：{state}</translation>
    </message>
    <message>
        <source>Progress of the sweep</source>
        <translation>扫描进度</translation>
    </message>
    <message>
        <source>Progress of the trial</source>
        <translation>试测进度</translation>
    </message>
    <message>
        <source>Progress that was drawn over</source>
        <translation>已被覆盖重绘的进度</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Project outline&apos;s depth</source>
        <translation>项目大纲的深度</translation>
    </message>
    <message>
        <source>Project outline&apos;s size</source>
        <translation>项目大纲的大小</translation>
    </message>
    <message>
        <source>Project {name} ({count:,})</source>
        <translation>项目 {name}（{count:,}）</translation>
    </message>
    <message>
        <source>Project {number}</source>
        <translation>项目 {number}</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Prompt size of each request. Arrow keys choose one; plus and minus zoom.</source>
        <translation>每次请求的提示词大小。方向键选择请求，加号和减号缩放。</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>提示词 token</translation>
    </message>
    <message>
        <source>Prompt tokens at the full price, with those written to the cache.</source>
        <translation>按全价计费的提示词 token，包括写入缓存的部分。</translation>
    </message>
    <message>
        <source>Prompt tokens that the provider had seen before, at a much lower price.</source>
        <translation>服务商此前见过的提示词 token，价格低得多。</translation>
    </message>
    <message>
        <source>Prompt, up to {size}</source>
        <translation>提示词，最大 {size}</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>Pruned by dsh</source>
        <translation>被 dsh 裁剪</translation>
    </message>
    <message>
        <source>Put in the id that your row of {plugin} has. It is left out.</source>
        <translation>请填入你的 {plugin} 配置行的 id，它没有被导出。</translation>
    </message>
    <message>
        <source>Put this in the settings pane. Nothing is written until you export.</source>
        <translation>填入设置面板。导出之前不会写入任何文件。</translation>
    </message>
    <message>
        <source>Qt lacks system libraries. On Debian or Ubuntu: sudo apt install {debian}. On Fedora: sudo dnf install {fedora}</source>
        <translation>Qt 缺少系统库。Debian 或 Ubuntu：sudo apt install {debian}。Fedora：sudo dnf install {fedora}</translation>
    </message>
    <message>
        <source>Question or task</source>
        <translation>问题或任务</translation>
    </message>
    <message>
        <source>Questions: {questions}. Tasks: {tasks}. Each goes to {model} at {provider} twice: with the settings, and with nothing shortened. Only generated material is sent.</source>
        <translation>共 {questions} 个问题、{tasks} 个任务。每项都会发给 {provider} 的 {model} 两次：一次使用这些设置，一次不做任何缩短。只发送程序生成的材料。</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Raise outputTokenCap, which set this limit, to {limit:,}.</source>
        <translation>这个上限来自 outputTokenCap，请把它提高到 {limit:,}。</translation>
    </message>
    <message>
        <source>Raise the server&apos;s limit on replies, such as num_predict in Ollama, or ask the model to go on.</source>
        <translation>请提高服务器对回复的限制（如 Ollama 的 num_predict），或让模型继续。</translation>
    </message>
    <message>
        <source>Read the rest in the panes</source>
        <translation>在窗格中阅读其余部分</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>文件系统是只读的</translation>
    </message>
    <message>
        <source>Reading logs</source>
        <translation>正在读取日志</translation>
    </message>
    <message>
        <source>Reading sessions…</source>
        <translation>正在读取会话…</translation>
    </message>
    <message>
        <source>Reading stopped: {cause}</source>
        <translation>读取中止：{cause}</translation>
    </message>
    <message>
        <source>Reading your sessions…</source>
        <translation>正在读取会话…</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>Reasoning effort</source>
        <translation>思考强度</translation>
    </message>
    <message>
        <source>Reasoning is {output:.0%} of what the model wrote, and {prompts:.0%} of what it was sent.</source>
        <translation>思考占模型生成内容的 {output:.0%}，占发送内容的 {prompts:.0%}。</translation>
    </message>
    <message>
        <source>Reasoning is {share:.0%} of the {output:,} tokens that the model wrote.</source>
        <translation>模型输出的 {output:,} token 中，思考占 {share:.0%}。</translation>
    </message>
    <message>
        <source>Recent steps to keep</source>
        <translation>保留最近的步数</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Record of folded steps</source>
        <translation>折叠步骤的记录</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>实际记录</translation>
    </message>
    <message>
        <source>Recorded cuts</source>
        <translation>实际删减</translation>
    </message>
    <message>
        <source>Recorded in one session.</source>
        <translation>来自 1 个会话的记录。</translation>
    </message>
    <message>
        <source>Recorded in {requests:,} requests, over {count:,} sessions.</source>
        <translation>来自 {count:,} 个会话、{requests:,} 次请求的记录。</translation>
    </message>
    <message>
        <source>Redo the setting</source>
        <translation>重做设置修改</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>拒绝恢复</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Rehearsing without the model. Nothing is sent yet.</source>
        <translation>正在不调用模型进行演练，尚未发送任何内容。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove it.</source>
        <translation>将其删除。</translation>
    </message>
    <message>
        <source>Remove it: it repeats row {row}.</source>
        <translation>将其删除：它与第 {row} 行重复。</translation>
    </message>
    <message>
        <source>Remove rows {first} to {last}. A second dsh wrote them on opening the session; they hold no conversation.</source>
        <translation>删除第 {first} 到 {last} 行。它们是另一个 dsh 打开会话时写入的，不含对话内容。</translation>
    </message>
    <message>
        <source>Remove the plugin or MCP server that brings them.</source>
        <translation>请移除提供这些工具的插件或 MCP 服务器。</translation>
    </message>
    <message>
        <source>Remove them.</source>
        <translation>删除这些字节。</translation>
    </message>
    <message>
        <source>Remove what is left</source>
        <translation>移除剩余部分</translation>
    </message>
    <message>
        <source>Removing live mode later leaves the other changes in place. A revert takes back all of them.</source>
        <translation>以后移除实时模式时，其他改动会保留。撤回则会还原全部改动。</translation>
    </message>
    <message>
        <source>Renew</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Renew the agent preset</source>
        <translation>更新代理预设</translation>
    </message>
    <message>
        <source>Replace long repeated identifiers by short names.</source>
        <translation>用短名称替换重复出现的长标识符。</translation>
    </message>
    <message>
        <source>Replaced by another plugin</source>
        <translation>被其他插件替换</translation>
    </message>
    <message>
        <source>Replaying the session…</source>
        <translation>正在重放会话…</translation>
    </message>
    <message>
        <source>Replies</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Replies are limited to {tokens:,} tokens.</source>
        <translation>回复限制在 {tokens:,} token 以内。</translation>
    </message>
    <message>
        <source>Replies stopped by their length limit: {count:,}. A shorter prompt would not help.</source>
        <translation>因长度上限而中止的回复：{count:,} 条。缩短提示词对此没有帮助。</translation>
    </message>
    <message>
        <source>Replies that miss something</source>
        <translation>缺少所需内容的回复</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Request {number}, recorded: {prompt:,} tokens sent, {cached:,} of them from the cache; {output:,} written</source>
        <translation>第 {number} 次请求（实际记录）：发送 {prompt:,} token，其中 {cached:,} 来自缓存；生成 {output:,}</translation>
    </message>
    <message>
        <source>Request {request} (turn {turn}, step {step})</source>
        <translation>请求 {request}（回合 {turn}，步骤 {step}）</translation>
    </message>
    <message>
        <source>Request {request} failed</source>
        <translation>请求 {request} 失败</translation>
    </message>
    <message>
        <source>Request {request} failed, probably because it was too long: at about {prompt:,} tokens, it was the largest so far.</source>
        <translation>请求 {request} 失败了，很可能是因为太长：它约有 {prompt:,} token，是到那时为止最大的一个。</translation>
    </message>
    <message>
        <source>Request {request} has only {prompt:,} tokens, but dsh also reserved {reply:,} for the reply (maxTokens). Together they are more than the server&apos;s window of {window:,}.</source>
        <translation>请求 {request} 只有 {prompt:,} token，但 dsh 还为回复预留了 {reply:,}（maxTokens）。两者相加超出了服务器 {window:,} 的窗口。</translation>
    </message>
    <message>
        <source>Request {request} has {size} tokens, which is {excess:,} more than the server&apos;s window of {window:,}.</source>
        <translation>请求 {request} 的大小为{size} token，比服务器 {window:,} 的窗口多出 {excess:,}。</translation>
    </message>
    <message>
        <source>Request {request} would fail</source>
        <translation>请求 {request} 将失败</translation>
    </message>
    <message>
        <source>Request {request} would then have {prompt:,} tokens.</source>
        <translation>这样请求 {request} 将只有 {prompt:,} token。</translation>
    </message>
    <message>
        <source>Request {request} {how}</source>
        <translation>第 {request} 次请求{how}</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Requests that are too large with every setting: {count:,}.</source>
        <translation>在任何设置下都过大的请求：{count:,} 个。</translation>
    </message>
    <message>
        <source>Requests that carried it: {requests:,}, for {sent:,} tokens in all</source>
        <translation>随 {requests:,} 次请求发送，共 {sent:,} token</translation>
    </message>
    <message>
        <source>Requests to {provider} keep failing.</source>
        <translation>发往 {provider} 的请求一直失败。</translation>
    </message>
    <message>
        <source>Requests: {count:,}</source>
        <translation>请求：{count:,}</translation>
    </message>
    <message>
        <source>Reserved for the reply</source>
        <translation>为回复预留</translation>
    </message>
    <message>
        <source>Reset {name}</source>
        <translation>重置 {name}</translation>
    </message>
    <message>
        <source>Restart dsh: it reloads the patch by itself, but TokenSqueezer asks for a restart.</source>
        <translation>请重启 dsh：它会自动重新加载补丁，但 TokenSqueezer 要求重启。</translation>
    </message>
    <message>
        <source>Restart dsh: the profile {name} reads its patch only when it starts.</source>
        <translation>请重启 dsh：profile {name} 只在启动时读取补丁。</translation>
    </message>
    <message>
        <source>Restart the desktop app, and then start a new chat.</source>
        <translation>请重启桌面应用，然后新建对话。</translation>
    </message>
    <message>
        <source>Result shortened</source>
        <translation>结果被缩短</translation>
    </message>
    <message>
        <source>Results replaced by {author}: {count:,}.</source>
        <translation>{author}：替换了 {count:,} 个结果。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Rewrite a reply as it streams, before it is shown or logged.</source>
        <translation>在回复流式输出时改写，早于显示和写入日志。</translation>
    </message>
    <message>
        <source>Risk: {risk}.</source>
        <translation>风险：{risk}。</translation>
    </message>
    <message>
        <source>Room for the reply</source>
        <translation>回复空间</translation>
    </message>
    <message>
        <source>Room ran out at {prompt:,} tokens, but dsh waits until {threshold:,} to summarise older messages (headroomTokens is {headroom:,}).</source>
        <translation>对话到 {prompt:,} 个 token 时空间就用完了，而 dsh 要到 {threshold:,} 才做摘要整理（headroomTokens 为 {headroom:,}）。</translation>
    </message>
    <message>
        <source>Room that dsh keeps free</source>
        <translation>dsh 预留的空间</translation>
    </message>
    <message>
        <source>Room would still run out at request {request}.</source>
        <translation>到第 {request} 次请求时，空间仍会用完。</translation>
    </message>
    <message>
        <source>Row {row:,}</source>
        <translation>第 {row:,} 行</translation>
    </message>
    <message>
        <source>Run the doctor</source>
        <translation>日志体检</translation>
    </message>
    <message>
        <source>Save a report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>Save a report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>Save as a file</source>
        <translation>保存为文件</translation>
    </message>
    <message>
        <source>Save the patch</source>
        <translation>保存补丁</translation>
    </message>
    <message>
        <source>Save the transcript</source>
        <translation>保存对话记录</translation>
    </message>
    <message>
        <source>Save the transcript…</source>
        <translation>保存对话记录…</translation>
    </message>
    <message>
        <source>Save this version</source>
        <translation>保存此版本</translation>
    </message>
    <message>
        <source>Save this version…</source>
        <translation>保存此版本…</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已保存为 {file}</translation>
    </message>
    <message>
        <source>Saved as {file}.</source>
        <translation>已保存为 {file}。</translation>
    </message>
    <message>
        <source>Saved, in % of the bill</source>
        <translation>节省，占账单的 %</translation>
    </message>
    <message>
        <source>Saved, in % of the tokens sent</source>
        <translation>节省，占所发送 token 的 %</translation>
    </message>
    <message>
        <source>Saved, in % of the waiting</source>
        <translation>节省量，占等待时间的百分比</translation>
    </message>
    <message>
        <source>Saves nothing</source>
        <translation>没有节省</translation>
    </message>
    <message>
        <source>Saves {money}, {share} of the bill, with {fewer} fewer tokens sent</source>
        <translation>省下 {money}，占账单的 {share}，少发送 {fewer} 的 token</translation>
    </message>
    <message>
        <source>Saves {time}, {share} of the waiting, with {fewer} fewer tokens sent</source>
        <translation>节省 {time}，占等待时间的 {share}，发送的 token 减少 {fewer}</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Savings</source>
        <translation>节省</translation>
    </message>
    <message>
        <source>Savings are against shortening nothing. As they really ran, these sessions saved {share} already.</source>
        <translation>节省量以不做任何缩短为基准。这些会话实际运行时已经节省了 {share}。</translation>
    </message>
    <message>
        <source>Scaled to what the provider reported, so it can differ from the count in Inspect.</source>
        <translation>已按服务商报告的用量折算，因此可能与“查看”中的计数不同。</translation>
    </message>
    <message>
        <source>Scheduled reminder</source>
        <translation>定时提醒</translation>
    </message>
    <message>
        <source>Search all sessions</source>
        <translation>搜索所有会话</translation>
    </message>
    <message>
        <source>Search hits</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>See these sessions below: {numbers}</source>
        <translation>见下方会话：{numbers}</translation>
    </message>
    <message>
        <source>See why</source>
        <translation>查看原因</translation>
    </message>
    <message>
        <source>Send less</source>
        <translation>少发送</translation>
    </message>
    <message>
        <source>Send the requests</source>
        <translation>发送请求</translation>
    </message>
    <message>
        <source>Sends {share} fewer tokens</source>
        <translation>少发送 {share} 的 token</translation>
    </message>
    <message>
        <source>Sends {share} more tokens</source>
        <translation>多发送 {share} 的 token</translation>
    </message>
    <message>
        <source>Sent in all</source>
        <translation>累计发送</translation>
    </message>
    <message>
        <source>Sent uncut</source>
        <translation>不删减时的发送量</translation>
    </message>
    <message>
        <source>Sent {count}</source>
        <translation>已发送 {count}</translation>
    </message>
    <message>
        <source>Sentences with no decision, negation, name or number of their own</source>
        <translation>本身不含决定、否定、名称或数字的句子</translation>
    </message>
    <message>
        <source>Session and place</source>
        <translation>会话与位置</translation>
    </message>
    <message>
        <source>Session list</source>
        <translation>会话列表</translation>
    </message>
    <message>
        <source>Session logs and exports</source>
        <translation>会话日志和导出文件</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Sessions in live mode: {count:,}. Its own {added} tokens for instructions and look-ups are counted in.</source>
        <translation>有 {count:,} 个会话使用了实时模式。它自己的指令和查询所用的 {added} token 已计入。</translation>
    </message>
    <message>
        <source>Sessions left out as too long for its window: {count:,}.</source>
        <translation>有 {count:,} 个会话超出它的窗口，未计入。</translation>
    </message>
    <message>
        <source>Sessions show up here as soon as dsh writes them. You can also drop a folder, a log or an export ZIP on this window.</source>
        <translation>dsh 一写入会话，这里就会显示。也可以把文件夹、日志或导出的 ZIP 拖到这里。</translation>
    </message>
    <message>
        <source>Sessions that cannot be folded, as their provider refuses a changed history: {count:,}.</source>
        <translation>因服务商拒绝被改动的历史而无法折叠的会话：{count:,} 个。</translation>
    </message>
    <message>
        <source>Sessions: {count:,}</source>
        <translation>会话：{count:,}</translation>
    </message>
    <message>
        <source>Set a price…</source>
        <translation>设置价格…</translation>
    </message>
    <message>
        <source>Set it up…</source>
        <translation>去设置…</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Share kept from the start</source>
        <translation>保留开头的比例</translation>
    </message>
    <message>
        <source>Shorten earlier replies</source>
        <translation>缩短较早的回复</translation>
    </message>
    <message>
        <source>Shorten long names</source>
        <translation>缩短长名称</translation>
    </message>
    <message>
        <source>Shorten nothing</source>
        <translation>不缩短任何内容</translation>
    </message>
    <message>
        <source>Shorten old results and steps to the lines that matter. This needs live mode.</source>
        <translation>把旧的结果和步骤缩短为要紧的几行。需要实时模式。</translation>
    </message>
    <message>
        <source>Shorten paths</source>
        <translation>缩短路径</translation>
    </message>
    <message>
        <source>Shortened</source>
        <translation>已缩短</translation>
    </message>
    <message>
        <source>Shortened by live mode</source>
        <translation>已由实时模式缩短</translation>
    </message>
    <message>
        <source>Shortened results: {results:,}. Tokens over all requests: {removed:,} removed, {added:,} added by the tool, its results and the instructions, {sent:,} sent.</source>
        <translation>缩短了 {results:,} 个结果。所有请求的 token 合计：删减 {removed:,}，工具及其结果和指令增加 {added:,}，发送 {sent:,}。</translation>
    </message>
    <message>
        <source>Shortening tool results would not be enough here. Give the model a window of at least {window:,} tokens. Or write shorter messages and instructions, and use fewer plugins.</source>
        <translation>这里只缩短工具结果还不够。请给模型至少 {window:,} 个 token 的窗口；或者把消息和指令写短一些，并少用插件。</translation>
    </message>
    <message>
        <source>Shorter answer blocks are left alone.</source>
        <translation>短于此值的回答块不处理。</translation>
    </message>
    <message>
        <source>Shorter answers are not folded to their skeleton.</source>
        <translation>短于此值的回答不折叠为骨架。</translation>
    </message>
    <message>
        <source>Shorter prompts may leave out some of the same reasoning.</source>
        <translation>缩短提示词时，可能已经去掉了其中一部分思考。</translation>
    </message>
    <message>
        <source>Shorter reasoning blocks are left alone.</source>
        <translation>短于此值的思考块不处理。</translation>
    </message>
    <message>
        <source>Shorter reasoning is not folded to its skeleton.</source>
        <translation>短于此值的思考不折叠为骨架。</translation>
    </message>
    <message>
        <source>Shorter runs of sentences in an answer are not elided.</source>
        <translation>回答中的连续句子短于此值时不省略。</translation>
    </message>
    <message>
        <source>Shorter runs of sentences in reasoning are not elided.</source>
        <translation>思考中的连续句子短于此值时不省略。</translation>
    </message>
    <message>
        <source>Shorter text between code fences is not folded.</source>
        <translation>代码块之间的文本短于此值时不折叠。</translation>
    </message>
    <message>
        <source>Shorter tool results are left alone.</source>
        <translation>短于此值的工具结果不处理。</translation>
    </message>
    <message>
        <source>Shortest answer</source>
        <translation>回答的最小长度</translation>
    </message>
    <message>
        <source>Shortest prose</source>
        <translation>正文的最小长度</translation>
    </message>
    <message>
        <source>Shortest reasoning</source>
        <translation>思考的最小长度</translation>
    </message>
    <message>
        <source>Shortest result</source>
        <translation>结果的最小长度</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Show amounts in</source>
        <translation>金额显示为</translation>
    </message>
    <message>
        <source>Show as</source>
        <translation>显示为</translation>
    </message>
    <message>
        <source>Show blanks and line ends</source>
        <translation>显示空白和行尾</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Show in Inspect</source>
        <translation>在“查看”中打开</translation>
    </message>
    <message>
        <source>Show it in the panes</source>
        <translation>在窗格中显示</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>去看看</translation>
    </message>
    <message>
        <source>Show the fix</source>
        <translation>查看解决办法</translation>
    </message>
    <message>
        <source>Show the losses</source>
        <translation>查看丢失</translation>
    </message>
    <message>
        <source>Show the rest</source>
        <translation>显示其余部分</translation>
    </message>
    <message>
        <source>Show the text as it is sent until it is folded</source>
        <translation>显示折叠之前所发送的文本</translation>
    </message>
    <message>
        <source>Show the window</source>
        <translation>显示窗口</translation>
    </message>
    <message>
        <source>Show these days</source>
        <translation>显示这些日期</translation>
    </message>
    <message>
        <source>Show {count:,} more lines</source>
        <translation>显示其余 {count:,} 行</translation>
    </message>
    <message>
        <source>Shows what DeepSeek Harness sends to the model, and what other settings would send.

The budget follows dsh-result-budget 0.2.1 exactly. Compression is our own implementation of TokenSqueezer&apos;s published pipeline, and that plugin&apos;s output can differ.

The Chinese translation is model-made.
MIT licence.</source>
        <translation>显示 DeepSeek Harness 发给模型的内容，以及换用其他设置后会发送什么。

预算与 dsh-result-budget 0.2.1 完全一致。压缩是本程序按 TokenSqueezer 公开的流程所做的实现，该插件的输出可能不同。

中文翻译由模型生成。
MIT 许可证。</translation>
    </message>
    <message>
        <source>Simulated cuts</source>
        <translation>模拟删减</translation>
    </message>
    <message>
        <source>Simulated with savings: {size}</source>
        <translation>模拟，启用节省：{size}</translation>
    </message>
    <message>
        <source>Simulated without savings: {size}</source>
        <translation>模拟，不做节省：{size}</translation>
    </message>
    <message>
        <source>Sizes are the token counts that {model} reported. Counting with {counter} alone would be off by {error:+.0%}.</source>
        <translation>大小采用 {model} 报告的 token 数。只用{counter}计数会偏差 {error:+.0%}。</translation>
    </message>
    <message>
        <source>Small</source>
        <translation>小窗口</translation>
    </message>
    <message>
        <source>Smallest budget</source>
        <translation>预算下限</translation>
    </message>
    <message>
        <source>Smallest saving</source>
        <translation>最小节省量</translation>
    </message>
    <message>
        <source>So few replies say little about the risk.</source>
        <translation>回复太少，不足以说明风险。</translation>
    </message>
    <message>
        <source>So there is nothing to try, and nothing is sent.</source>
        <translation>所以没有可试测的内容，也不会发送任何请求。</translation>
    </message>
    <message>
        <source>Some older chats still need live mode&apos;s tool, so one row stays in the profile: the model can still expand their markers. It shortens nothing, and other chats do not get it. To take it out too, use live remove --completely.</source>
        <translation>一些较早的对话仍需要实时模式的工具，因此 profile 中会保留一个配置行：模型仍可展开这些对话中的标记。它不缩短任何内容，其他对话也不会得到该工具。如需一并移除，请使用 live remove --completely。</translation>
    </message>
    <message>
        <source>Something went wrong, but you can carry on. The details are in {file}.</source>
        <translation>出了点问题，但可以继续使用。详情见 {file}。</translation>
    </message>
    <message>
        <source>Sort the table by</source>
        <translation>表格排序依据</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Spend over time. Arrow keys choose a column, and Enter shows only that.</source>
        <translation>各时段的花费。用方向键选择一列，按 Enter 只看这一段。</translation>
    </message>
    <message>
        <source>State and mend</source>
        <translation>状态与修复方法</translation>
    </message>
    <message>
        <source>Step cost</source>
        <translation>步骤费用</translation>
    </message>
    <message>
        <source>Steps to keep a file in use</source>
        <translation>在用文件保留的步数</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stopped before all settings were tried</source>
        <translation>已停止，尚未试完所有设置</translation>
    </message>
    <message>
        <source>Strength of folding</source>
        <translation>折叠强度</translation>
    </message>
    <message>
        <source>Strong</source>
        <translation>强力</translation>
    </message>
    <message>
        <source>Strong compression</source>
        <translation>强力压缩</translation>
    </message>
    <message>
        <source>Stronger folding saves more, and hides more from the model.</source>
        <translation>折叠越强，省得越多，模型看不到的内容也越多。</translation>
    </message>
    <message>
        <source>Stuck</source>
        <translation>已卡住</translation>
    </message>
    <message>
        <source>Stuck; can be mended</source>
        <translation>已卡住；可以修复</translation>
    </message>
    <message>
        <source>Stuck; no safe mend</source>
        <translation>已卡住；没有安全的修复方法</translation>
    </message>
    <message>
        <source>Subagents whose parent session is not in this home.</source>
        <translation>父会话不在这个主目录里的子代理。</translation>
    </message>
    <message>
        <source>Subagents: {count:,}</source>
        <translation>子代理：{count:,}</translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Switch between what live mode did and what the previewed settings would do</source>
        <translation>在实时模式的实际效果与预览设置的效果之间切换</translation>
    </message>
    <message>
        <source>Switch the third pane</source>
        <translation>切换第三窗格</translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation>系统提示词</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Take the refused folds out, and end the broken turn with a one-line note in the model&apos;s place.</source>
        <translation>撤销被拒绝的折叠，并代替模型用一行说明结束中断的回合。</translation>
    </message>
    <message>
        <source>Take the signatures off the earlier thinking. Its text stays in the log.</source>
        <translation>去掉先前思考的签名。思考的文本仍保留在日志中。</translation>
    </message>
    <message>
        <source>Tasks left out, as the settings would not act on them: {count}.</source>
        <translation>有 {count} 个任务被略去，因为这些设置对它们不起作用。</translation>
    </message>
    <message>
        <source>Tell dsh that {model} has a window of {window:,} tokens (contextWindow).</source>
        <translation>告诉 dsh：{model} 的窗口是 {window:,} token（contextWindow）。</translation>
    </message>
    <message>
        <source>Tell dsh that {model} really has the previewed window and reply limit</source>
        <translation>告诉 dsh：{model} 的窗口和回复上限就是预览所用的值</translation>
    </message>
    <message>
        <source>Tell me when a day costs more than this, in {currency}.</source>
        <translation>一天的花费超过此金额（{currency}）时提醒我。</translation>
    </message>
    <message>
        <source>Tells the model how to read the compressed text</source>
        <translation>告诉模型如何阅读压缩后的文本</translation>
    </message>
    <message>
        <source>Terminal escape</source>
        <translation>终端转义序列</translation>
    </message>
    <message>
        <source>Tests that passed</source>
        <translation>已通过的测试</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Text of the chosen part</source>
        <translation>所选部分的文本</translation>
    </message>
    <message>
        <source>Text that must be kept</source>
        <translation>必须保留的文本</translation>
    </message>
    <message>
        <source>That holds only for the part that was applied.</source>
        <translation>这只针对已应用的部分。</translation>
    </message>
    <message>
        <source>That is enough for short chats. For real work, use a window of 16,384 or more.</source>
        <translation>这只够简短的对话。要做实际工作，请使用不小于 16,384 的窗口。</translation>
    </message>
    <message>
        <source>That is the same as in {period} ({amount}).</source>
        <translation>与{period}（{amount}）持平。</translation>
    </message>
    <message>
        <source>That is {change:.0%} less than in {period} ({amount}).</source>
        <translation>比{period}（{amount}）少 {change:.0%}。</translation>
    </message>
    <message>
        <source>That is {change:.0%} more than in {period} ({amount}).</source>
        <translation>比{period}（{amount}）多 {change:.0%}。</translation>
    </message>
    <message>
        <source>That size is a guess, so check it in the server&apos;s settings.</source>
        <translation>这个大小是推测的，请到服务器的设置里核对。</translation>
    </message>
    <message>
        <source>The Problems panel below says why.</source>
        <translation>原因见下方的“问题”面板。</translation>
    </message>
    <message>
        <source>The audit is incomplete</source>
        <translation>丢失检查不完整</translation>
    </message>
    <message>
        <source>The backup {backup} is gone.</source>
        <translation>备份 {backup} 已不存在。</translation>
    </message>
    <message>
        <source>The bill leaves out the models that have no price.</source>
        <translation>账单不含没有价格的模型。</translation>
    </message>
    <message>
        <source>The body of a definition, or a comment</source>
        <translation>定义的主体或注释</translation>
    </message>
    <message>
        <source>The budget never falls below this.</source>
        <translation>预算不会低于此值。</translation>
    </message>
    <message>
        <source>The budget never rises above this.</source>
        <translation>预算不会高于此值。</translation>
    </message>
    <message>
        <source>The budget when the model&apos;s window is unknown.</source>
        <translation>不知道模型窗口大小时使用的预算。</translation>
    </message>
    <message>
        <source>The bundle {name} is inside dsh and may change {row}. Check the result with dsh.</source>
        <translation>bundle {name} 内置于 dsh，可能会改动 {row}。请用 dsh 检查结果。</translation>
    </message>
    <message>
        <source>The bundle {name} is listed but not installed, so dsh skips it.</source>
        <translation>bundle {name} 已列出但未安装，dsh 会跳过它。</translation>
    </message>
    <message>
        <source>The cache expires while a session waits. After a long break, a new session is cheaper.</source>
        <translation>会话等待期间缓存会过期。长时间停顿后，新开会话更便宜。</translation>
    </message>
    <message>
        <source>The call has no result yet.</source>
        <translation>这次调用还没有结果。</translation>
    </message>
    <message>
        <source>The call {call} is not one that the model asked for.</source>
        <translation>调用 {call} 不是模型请求的。</translation>
    </message>
    <message>
        <source>The chat is no longer stuck on this.</source>
        <translation>对话已不再因此卡住。</translation>
    </message>
    <message>
        <source>The config of {row} is a !!js expression. These settings take its place.</source>
        <translation>{row} 的配置是 !!js 表达式，将被这些设置取代。</translation>
    </message>
    <message>
        <source>The content of a deleted file</source>
        <translation>已删除文件的内容</translation>
    </message>
    <message>
        <source>The demo is read-only. Save or copy the patch instead.</source>
        <translation>演示数据是只读的。请改为保存或复制补丁。</translation>
    </message>
    <message>
        <source>The earlier log is kept as {name}.</source>
        <translation>原日志已保留为 {name}。</translation>
    </message>
    <message>
        <source>The earlier text is in {file}.</source>
        <translation>原内容保存在 {file}。</translation>
    </message>
    <message>
        <source>The error gives no reason. Look in the server&apos;s own log, then try again.</source>
        <translation>错误没有给出原因。请查看服务器自己的日志，然后重试。</translation>
    </message>
    <message>
        <source>The error names no known cause, but this is the likely one.</source>
        <translation>错误信息没有指出已知的原因，但很可能是以下原因。</translation>
    </message>
    <message>
        <source>The error was: “{error}”</source>
        <translation>错误信息：“{error}”</translation>
    </message>
    <message>
        <source>The fallback when replies are not rewritten as they stream. It takes blocks of 2,000 characters or more.</source>
        <translation>回复未在流式输出时改写的兜底方式，只处理 2,000 个字符及以上的块。</translation>
    </message>
    <message>
        <source>The figures side by side</source>
        <translation>数字对照</translation>
    </message>
    <message>
        <source>The file ends in {size:,} zero bytes, as after a power cut.</source>
        <translation>文件末尾有 {size:,} 个零字节，常见于断电之后。</translation>
    </message>
    <message>
        <source>The file&apos;s name and its content disagree on whether it is packed.</source>
        <translation>文件是否经 zstd 打包，文件名与内容不一致。</translation>
    </message>
    <message>
        <source>The file&apos;s name says v{named} and its header v{version}.</source>
        <translation>文件名标的是 v{named}，会话头标的却是 v{version}。</translation>
    </message>
    <message>
        <source>The finished sessions are kept.</source>
        <translation>已完成的会话会保留。</translation>
    </message>
    <message>
        <source>The first frame holds {rows:,} rows; it may hold only the header.</source>
        <translation>第一帧含有 {rows:,} 行，但它只能包含会话头。</translation>
    </message>
    <message>
        <source>The first row is not a session header.</source>
        <translation>第一行不是会话头。</translation>
    </message>
    <message>
        <source>The first row is not a session header. {cause}</source>
        <translation>第一行不是会话头。{cause}</translation>
    </message>
    <message>
        <source>The first {count:,} matches. Narrow the search.</source>
        <translation>仅显示前 {count:,} 个匹配。请缩小搜索范围。</translation>
    </message>
    <message>
        <source>The home patch overrides this profile for {row} ({file}, line {line}), so an entry in the profile would have no effect.</source>
        <translation>主目录补丁覆盖了此 profile 的 {row}（{file} 第 {line} 行），因此 profile 中的补丁项不会生效。</translation>
    </message>
    <message>
        <source>The hub answered {status}. If the model needs a login, download its tokenizer.json and choose that file.</source>
        <translation>Hugging Face 返回了 {status}。如果该模型需要登录，请自行下载它的 tokenizer.json 并选择该文件。</translation>
    </message>
    <message>
        <source>The image file is missing or unreadable.</source>
        <translation>图片文件不存在或无法读取。</translation>
    </message>
    <message>
        <source>The index {file} cannot be used: {cause}.</source>
        <translation>无法使用索引 {file}：{cause}。</translation>
    </message>
    <message>
        <source>The index {file} was damaged and has been rebuilt.</source>
        <translation>索引 {file} 已损坏，现已重建。</translation>
    </message>
    <message>
        <source>The index {file} was of another version and has been rebuilt.</source>
        <translation>索引 {file} 的版本不符，现已重建。</translation>
    </message>
    <message>
        <source>The largest prompt had {size} tokens, in a window of {window}. Its biggest part: {source} ({share:.0%}).</source>
        <translation>最大的提示词有 {size} token（窗口 {window}）。占比最大的是：{source}（{share:.0%}）。</translation>
    </message>
    <message>
        <source>The largest prompt had {size} tokens. Its biggest part: {source} ({share:.0%}).</source>
        <translation>最大的提示词有 {size} token。占比最大的是：{source}（{share:.0%}）。</translation>
    </message>
    <message>
        <source>The largest prompt that fit had {held:,}.</source>
        <translation>放得下的最大提示词有 {held:,} token。</translation>
    </message>
    <message>
        <source>The last change is undone.</source>
        <translation>已撤销上次更改。</translation>
    </message>
    <message>
        <source>The last frame is unfinished: dsh is still writing, or the file was cut short.</source>
        <translation>最后一帧不完整：dsh 仍在写入，或文件被截短了。</translation>
    </message>
    <message>
        <source>The last row has no line end.</source>
        <translation>最后一行没有换行符。</translation>
    </message>
    <message>
        <source>The last row is unfinished: dsh is still writing, or the file was cut short.</source>
        <translation>最后一行不完整：dsh 仍在写入，或文件被截短了。</translation>
    </message>
    <message>
        <source>The line is blank.</source>
        <translation>此行为空行。</translation>
    </message>
    <message>
        <source>The list price</source>
        <translation>使用标价</translation>
    </message>
    <message>
        <source>The log does not show the server&apos;s window.</source>
        <translation>日志没有显示服务器的窗口大小。</translation>
    </message>
    <message>
        <source>The log ends on a request that failed.</source>
        <translation>日志以一个失败的请求结束。</translation>
    </message>
    <message>
        <source>The log has no header.</source>
        <translation>日志没有会话头。</translation>
    </message>
    <message>
        <source>The log holds no text for this.</source>
        <translation>日志中没有它的文本。</translation>
    </message>
    <message>
        <source>The log of “{title}” was moved or deleted.</source>
        <translation>“{title}”的日志已被移动或删除。</translation>
    </message>
    <message>
        <source>The log unpacks to more than {limit:,} MiB.</source>
        <translation>日志解压后超过 {limit:,} MiB。</translation>
    </message>
    <message>
        <source>The log unpacks to more than {limit} times its size.</source>
        <translation>日志解压后超过原大小的 {limit} 倍。</translation>
    </message>
    <message>
        <source>The logs are being read.</source>
        <translation>正在读取日志。</translation>
    </message>
    <message>
        <source>The master switch for compressing the model&apos;s answers and reasoning.</source>
        <translation>压缩模型回答和思考的总开关。</translation>
    </message>
    <message>
        <source>The message lacks its id.</source>
        <translation>这条消息缺少 id。</translation>
    </message>
    <message>
        <source>The message&apos;s source has the form from before v4.</source>
        <translation>消息的 source 是 v4 之前的形式。</translation>
    </message>
    <message>
        <source>The model can no longer expand the markers of older chats. If Claude now refuses one of those chats, the doctor mends it.</source>
        <translation>模型无法再展开较早对话中的标记。如果 Claude 因此拒绝其中某个对话，可以用日志体检修复。</translation>
    </message>
    <message>
        <source>The model gave two calls the same id, {call}.</source>
        <translation>模型给两次调用使用了相同的 id：{call}。</translation>
    </message>
    <message>
        <source>The model read {tokens:,} tokens again because the cache was missed.</source>
        <translation>由于缓存未命中，模型重读了 {tokens:,} 个 token。</translation>
    </message>
    <message>
        <source>The model used this in a {tool} call in item {number}.</source>
        <translation>模型在条目 {number} 的 {tool} 调用中用到了此内容。</translation>
    </message>
    <message>
        <source>The model used this in its answer in item {number}.</source>
        <translation>模型在条目 {number} 的回答中用到了此内容。</translation>
    </message>
    <message>
        <source>The model was sent a long result whole.</source>
        <translation>一个很长的结果被完整地发给了模型。</translation>
    </message>
    <message>
        <source>The model went on to use removed text, or an error line or a pin is removed</source>
        <translation>模型后来用到了被删减的文本，或错误行、必留项被删减</translation>
    </message>
    <message>
        <source>The model&apos;s limits are left out: they stand beside your keys, so only an apply can write them.</source>
        <translation>模型的上限未包含在内：它们与你的密钥写在一起，只能通过应用来写入。</translation>
    </message>
    <message>
        <source>The model&apos;s name on huggingface.co, such as Qwen/Qwen3-8B. Only this name is sent.</source>
        <translation>模型在 huggingface.co 上的名称，如 Qwen/Qwen3-8B。只会发送这个名称。</translation>
    </message>
    <message>
        <source>The model&apos;s price is not known.</source>
        <translation>该模型的价格未知。</translation>
    </message>
    <message>
        <source>The model&apos;s reasoning</source>
        <translation>模型的思考</translation>
    </message>
    <message>
        <source>The newest log has format v{format}. dsh-result-budget does nothing on a dsh that old: it needs one that writes v4.</source>
        <translation>最新日志的格式为 v{format}。dsh-result-budget 在这么旧的 dsh 上不起作用：它需要写入 v4 格式的 dsh。</translation>
    </message>
    <message>
        <source>The open session would have sent {after:,} tokens instead of {before:,} ({change}).</source>
        <translation>当前会话将发送 {after:,} token，而不是 {before:,}（{change}）。</translation>
    </message>
    <message>
        <source>The open session would have sent {count:,} tokens, with none saved.</source>
        <translation>当前会话将发送 {count:,} token，没有节省。</translation>
    </message>
    <message>
        <source>The patch</source>
        <translation>补丁</translation>
    </message>
    <message>
        <source>The patch is empty, as there is no change to write.</source>
        <translation>补丁为空：没有需要写入的设置。</translation>
    </message>
    <message>
        <source>The pattern {pattern} is not valid: {cause}.</source>
        <translation>正则表达式 {pattern} 无效：{cause}。</translation>
    </message>
    <message>
        <source>The pattern {pattern} matches empty text.</source>
        <translation>正则表达式 {pattern} 会匹配空文本。</translation>
    </message>
    <message>
        <source>The pinned pattern {pattern} takes too long to match. Remove it.</source>
        <translation>必留项的正则表达式 {pattern} 匹配耗时过长，请移除它。</translation>
    </message>
    <message>
        <source>The plugin&apos;s file is missing. Install live mode again.</source>
        <translation>插件文件不存在。请重新安装实时模式。</translation>
    </message>
    <message>
        <source>The plugin&apos;s file is renewed. dsh loads it when it next starts.</source>
        <translation>插件文件将更新，dsh 下次启动时加载。</translation>
    </message>
    <message>
        <source>The preview includes {plugin}, which this profile lacks. {how}</source>
        <translation>预览包含 {plugin}，但此 profile 没有它。{how}</translation>
    </message>
    <message>
        <source>The preview uses our own version of TokenSqueezer&apos;s method, so the plugin&apos;s output can differ. The plugin also leaves no original in the log: what it removes cannot be inspected later.</source>
        <translation>预览用的是我们自己实现的 TokenSqueezer 方法，插件的实际输出可能不同。该插件也不会在日志里保留原文，它删掉的内容事后无法查看。</translation>
    </message>
    <message>
        <source>The previewed settings would change next to nothing.</source>
        <translation>预览的设置几乎不会带来变化。</translation>
    </message>
    <message>
        <source>The previewed settings would cut it from {before:,} to {after:,} tokens.</source>
        <translation>预览中的设置会把它从 {before:,} token 删减到 {after:,}。</translation>
    </message>
    <message>
        <source>The price of {model}</source>
        <translation>{model} 的价格</translation>
    </message>
    <message>
        <source>The profile does not list {model}, so its window cannot be changed.</source>
        <translation>profile 中没有列出 {model}，因此无法更改它的窗口。</translation>
    </message>
    <message>
        <source>The profile has no agent preset {name}.</source>
        <translation>此 profile 没有代理预设 {name}。</translation>
    </message>
    <message>
        <source>The profile {name} does not list the model {model} under a provider {provider}. Enter its window (contextWindow) and reply limit (maxTokens) where you added it to dsh.</source>
        <translation>profile {name} 没有在服务商 {provider} 下列出模型 {model}。请在你把它添加到 dsh 的地方填写窗口（contextWindow）和回复上限（maxTokens）。</translation>
    </message>
    <message>
        <source>The profile {name} does not run {row}.</source>
        <translation>profile {name} 没有运行 {row}。</translation>
    </message>
    <message>
        <source>The profile {name} runs {row} inside an agent preset, which a file cannot reach. An apply can.</source>
        <translation>profile {name} 在代理预设内运行 {row}，文件无法改到那里，直接应用则可以。</translation>
    </message>
    <message>
        <source>The program in engine.command is missing. Install live mode again.</source>
        <translation>engine.command 中的程序不存在。请重新安装实时模式。</translation>
    </message>
    <message>
        <source>The prompt overflows, or the reply has no room</source>
        <translation>提示词溢出窗口，或没有回复空间</translation>
    </message>
    <message>
        <source>The prompt&apos;s size at each request</source>
        <translation>每次请求的提示词大小</translation>
    </message>
    <message>
        <source>The provider refused the chat&apos;s history. If the doctor has mended the log since, just go on.</source>
        <translation>提供商拒绝了这段对话历史。如果之后已用日志体检修复过日志，直接继续即可。</translation>
    </message>
    <message>
        <source>The provider reports no cache at all</source>
        <translation>服务商完全没有报告缓存</translation>
    </message>
    <message>
        <source>The prune names no message that the model currently sees.</source>
        <translation>此次裁剪未指向模型当前可见的任何消息。</translation>
    </message>
    <message>
        <source>The reply ran out of room</source>
        <translation>回复空间已用完</translation>
    </message>
    <message>
        <source>The reply to request {request} was cut off at {limit:,} tokens, the most that dsh allowed it (maxTokens).</source>
        <translation>请求 {request} 的回复在 {limit:,} token 处被截断，这是 dsh 允许的上限（maxTokens）。</translation>
    </message>
    <message>
        <source>The reply was cut off at its output limit</source>
        <translation>回复在输出上限处被截断</translation>
    </message>
    <message>
        <source>The request failed</source>
        <translation>请求失败</translation>
    </message>
    <message>
        <source>The result answers {call}, which is not running.</source>
        <translation>此结果对应的调用 {call} 并未在运行。</translation>
    </message>
    <message>
        <source>The room that dsh&apos;s compaction keeps free. Its default of 65,536 turns compaction off on windows up to 64k.</source>
        <translation>dsh 摘要整理预留的空间。默认值 65,536 会使 64k 及以下的窗口无法进行摘要整理。</translation>
    </message>
    <message>
        <source>The row belongs to a compaction that is not open.</source>
        <translation>此行所属的摘要整理并未在进行。</translation>
    </message>
    <message>
        <source>The row ends an inherited part, but the session is no fork.</source>
        <translation>此行标出了继承部分的结尾，但会话不是分支。</translation>
    </message>
    <message>
        <source>The row has an unexpected shape: {detail}</source>
        <translation>此行的结构不符合预期：{detail}</translation>
    </message>
    <message>
        <source>The row is nested too deeply.</source>
        <translation>此行嵌套过深。</translation>
    </message>
    <message>
        <source>The row is not JSON in UTF-8: {detail}</source>
        <translation>此行不是 UTF-8 编码的 JSON：{detail}</translation>
    </message>
    <message>
        <source>The row is not a JSON object.</source>
        <translation>此行不是 JSON 对象。</translation>
    </message>
    <message>
        <source>The row replaces messages that the model no longer sees.</source>
        <translation>此行替换的消息已对模型不可见。</translation>
    </message>
    <message>
        <source>The row replaces the system prompt with something else.</source>
        <translation>此行把系统提示词替换成了其他类型的内容。</translation>
    </message>
    <message>
        <source>The row starts with a byte order mark.</source>
        <translation>此行以字节顺序标记（BOM）开头。</translation>
    </message>
    <message>
        <source>The row {row} is set outside this profile&apos;s own entries, such as in {file}. Take it out there first.</source>
        <translation>配置行 {row} 是在此 profile 自己的补丁项之外设置的，如 {file}。请先从那里移除。</translation>
    </message>
    <message>
        <source>The same as</source>
        <translation>与此模型同价</translation>
    </message>
    <message>
        <source>The same as above.</source>
        <translation>同上。</translation>
    </message>
    <message>
        <source>The same block again</source>
        <translation>重复的块</translation>
    </message>
    <message>
        <source>The same line again</source>
        <translation>重复的行</translation>
    </message>
    <message>
        <source>The same under the previewed setting</source>
        <translation>同上，按预览中的设置</translation>
    </message>
    <message>
        <source>The seq number goes back from {old} to {new}.</source>
        <translation>seq 编号从 {old} 倒退到 {new}。</translation>
    </message>
    <message>
        <source>The seq number goes back from {previous} to {seq}.</source>
        <translation>seq 编号从 {previous} 倒退到 {seq}。</translation>
    </message>
    <message>
        <source>The server cut off the reply to request {request} after {written:,} tokens, by a limit of its own.</source>
        <translation>服务器按自己的限制，在 {written:,} token 后截断了请求 {request} 的回复。</translation>
    </message>
    <message>
        <source>The server of {provider} does not answer ({code}). Is it running?</source>
        <translation>{provider} 的服务器没有响应（{code}）。它在运行吗？</translation>
    </message>
    <message>
        <source>The server refused request {request}, of about {prompt:,} tokens, as too long.</source>
        <translation>请求 {request} 约有 {prompt:,} token，因过长被服务器拒绝。</translation>
    </message>
    <message>
        <source>The server refused the request</source>
        <translation>服务器拒绝了请求</translation>
    </message>
    <message>
        <source>The server reported no token counts</source>
        <translation>服务器没有报告 token 数</translation>
    </message>
    <message>
        <source>The server reported no use of a cache.</source>
        <translation>服务器没有报告使用缓存。</translation>
    </message>
    <message>
        <source>The server silently drops part of the conversation</source>
        <translation>服务器悄悄丢弃了部分对话</translation>
    </message>
    <message>
        <source>The server stopped the reply to request {request} when prompt and reply came to {total:,} tokens.</source>
        <translation>提示词和回复合计达到 {total:,} token 时，服务器中止了请求 {request} 的回复。</translation>
    </message>
    <message>
        <source>The session is a fork, but no row marks the end of what it inherited.</source>
        <translation>此会话是分支，但没有任何一行标出继承部分的结尾。</translation>
    </message>
    <message>
        <source>The session&apos;s log changed while it was being read. Try again.</source>
        <translation>会话日志在读取过程中发生了变化。请重试。</translation>
    </message>
    <message>
        <source>The settings could not be tried</source>
        <translation>无法试算这些设置</translation>
    </message>
    <message>
        <source>The settings lost {lost} and gained {gained}, which could be chance (p = {p:.2g}).</source>
        <translation>这些设置使 {lost} 项由对变错、{gained} 项由错变对，可能只是偶然（p = {p:.2g}）。</translation>
    </message>
    <message>
        <source>The settings lost {lost} and gained {gained}, which is hardly chance (p = {p:.2g}).</source>
        <translation>这些设置使 {lost} 项由对变错、{gained} 项由错变对，不太可能是偶然（p = {p:.2g}）。</translation>
    </message>
    <message>
        <source>The settings of live mode are left out: they need a profile that runs it.</source>
        <translation>实时模式的设置已略去：它们需要运行实时模式的 profile。</translation>
    </message>
    <message>
        <source>The share of the usable window that one tool result may take.</source>
        <translation>单个工具结果最多可占可用窗口的比例。</translation>
    </message>
    <message>
        <source>The size of each prompt</source>
        <translation>每次提示词的大小</translation>
    </message>
    <message>
        <source>The size of the project outline.</source>
        <translation>项目大纲的大小。</translation>
    </message>
    <message>
        <source>The step ends with no result for {call}.</source>
        <translation>步骤结束时，{call} 仍没有结果。</translation>
    </message>
    <message>
        <source>The summary stands for messages that the model no longer sees.</source>
        <translation>摘要所代替的消息已对模型不可见。</translation>
    </message>
    <message>
        <source>The text as the log holds it.</source>
        <translation>日志中保存的文本。</translation>
    </message>
    <message>
        <source>The tokens that this tool&apos;s results add to all prompts, with nothing cut</source>
        <translation>不做删减时，此工具的结果给所有提示词增加的 token 数</translation>
    </message>
    <message>
        <source>The trial stopped at its cap.</source>
        <translation>试测已达到上限而停止。</translation>
    </message>
    <message>
        <source>The trial was cancelled.</source>
        <translation>试测已取消。</translation>
    </message>
    <message>
        <source>The turn ended early: {reason}</source>
        <translation>回合提前结束：{reason}</translation>
    </message>
    <message>
        <source>The turn ended in an error</source>
        <translation>回合因错误而结束</translation>
    </message>
    <message>
        <source>The turn was interrupted</source>
        <translation>回合被中断</translation>
    </message>
    <message>
        <source>The turn was stopped</source>
        <translation>回合被停止</translation>
    </message>
    <message>
        <source>The window holds {window:,} tokens. The conversation took {estimate:,}, and dsh always keeps {margin:,} free. So the reply to request {request} could have only {limit:,} of its {asked:,} tokens.</source>
        <translation>窗口能容纳 {window:,} 个 token。对话占了 {estimate:,} 个，dsh 还总会留出 {margin:,} 个。所以第 {request} 次请求的回复只剩 {limit:,} 个 token 可用，而不是 {asked:,} 个。</translation>
    </message>
    <message>
        <source>The window is {window:,}.</source>
        <translation>窗口是 {window:,}。</translation>
    </message>
    <message>
        <source>The work on {models} cost {before}. On this model it would have cost {after}.</source>
        <translation>在 {models} 上的工作花了 {before}，换成这个模型只需 {after}。</translation>
    </message>
    <message>
        <source>The yuan for a dollar must be between 0.01 and 1,000.</source>
        <translation>1 美元兑换的人民币必须在 0.01 到 1,000 之间。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Then enter it as the context window (--set model.window=N). The fix passes it on to dsh.</source>
        <translation>然后把它填入“上下文窗口”（--set model.window=N），此办法会把它告诉 dsh。</translation>
    </message>
    <message>
        <source>There are no questions, as a whole history does not fit in this window.</source>
        <translation>此窗口放不下完整的历史，因此不提问。</translation>
    </message>
    <message>
        <source>There are no questions, as the settings would not act on their history.</source>
        <translation>这些设置对提问所用的历史不起作用，因此不提问。</translation>
    </message>
    <message>
        <source>There is no apply to revert in the profile {name}.</source>
        <translation>profile {name} 中没有可撤回的应用。</translation>
    </message>
    <message>
        <source>There is no display to open the window on. The commands work without one: see --help.</source>
        <translation>没有可用于打开界面的显示器。命令行无需显示器即可使用，见 --help。</translation>
    </message>
    <message>
        <source>There is no dsh home or log at {path}. Name one with --home.</source>
        <translation>{path} 没有 dsh 主目录或日志。请用 --home 指定。</translation>
    </message>
    <message>
        <source>There is no dsh on the PATH to ask, so the agent preset is copied as dsh 0.2.1 has it.</source>
        <translation>PATH 上没有可询问的 dsh，因此按 dsh 0.2.1 的内容复制代理预设。</translation>
    </message>
    <message>
        <source>There is no dsh on the PATH. A trial runs the real dsh, so install it first.</source>
        <translation>PATH 中没有 dsh。试测要运行真正的 dsh，请先安装。</translation>
    </message>
    <message>
        <source>There is no item {number}: the session has {count}.</source>
        <translation>条目 {number} 不存在：此会话共有 {count} 个条目。</translation>
    </message>
    <message>
        <source>There is no profile {name} in {home}. It has {names}.</source>
        <translation>{home} 中没有 profile {name}。现有：{names}。</translation>
    </message>
    <message>
        <source>There is no profile {name}: {home} has no profiles.</source>
        <translation>profile {name} 不存在：{home} 中没有任何 profile。</translation>
    </message>
    <message>
        <source>There is no request {number}: the session has {count}.</source>
        <translation>没有第 {number} 个请求：该会话共有 {count} 个。</translation>
    </message>
    <message>
        <source>There is no setting {key}. The nearest is {nearest}.</source>
        <translation>没有名为 {key} 的设置。最接近的是 {nearest}。</translation>
    </message>
    <message>
        <source>There is not enough free memory for this. Close other programs, or take one session at a time.</source>
        <translation>可用内存不足。请关闭其他程序，或一次只处理一个会话。</translation>
    </message>
    <message>
        <source>There is nothing to change.</source>
        <translation>无需更改。</translation>
    </message>
    <message>
        <source>These lines have a value that most lines like them do not.</source>
        <translation>这些行的取值与大多数同类行不同。</translation>
    </message>
    <message>
        <source>These sessions hold no request to a model.</source>
        <translation>这些会话中没有发给模型的请求。</translation>
    </message>
    <message>
        <source>These settings make no marker {marker} in this session.</source>
        <translation>这些设置不会在此会话中生成标记 {marker}。</translation>
    </message>
    <message>
        <source>These tool groups are off: {row}.</source>
        <translation>关闭这些工具组：{row}。</translation>
    </message>
    <message>
        <source>These tool groups are on again: {row}.</source>
        <translation>重新开启这些工具组：{row}。</translation>
    </message>
    <message>
        <source>These {shown} sessions have the most failed requests and losses. The figures above cover all {count:,}.</source>
        <translation>这 {shown} 个会话的失败请求和丢失最多。上面的数字涵盖全部 {count:,} 个会话。</translation>
    </message>
    <message>
        <source>Third pane</source>
        <translation>第三窗格</translation>
    </message>
    <message>
        <source>This assumes the same tokens and cache hits, and its maker&apos;s prices.</source>
        <translation>假定 token 数和缓存命中不变，并按模型厂商的价格计算。</translation>
    </message>
    <message>
        <source>This assumes the same tokens and cache hits.</source>
        <translation>假定 token 数和缓存命中不变。</translation>
    </message>
    <message>
        <source>This changes the token counts shown for the model, in every view and command. It never changes what is cut or sent.</source>
        <translation>这会改变所有视图和命令中显示的该模型的 token 数，但不会改变删减或发送的内容。</translation>
    </message>
    <message>
        <source>This dsh lacks {calls}, so live mode changes nothing. Upgrade dsh-inspector, or turn live mode off.</source>
        <translation>此 dsh 缺少 {calls}，因此实时模式不会做任何改动。请升级 dsh-inspector，或关闭实时模式。</translation>
    </message>
    <message>
        <source>This dsh-inspector runs from a cache, as with uvx, so dsh would lose it at the next cache prune. Install it with the command below, and then run dsh-inspector live install.
{command}</source>
        <translation>这个 dsh-inspector 是从缓存中运行的（例如通过 uvx），下次清理缓存后 dsh 就找不到它了。请先用下面的命令安装，再运行 dsh-inspector live install。
{command}</translation>
    </message>
    <message>
        <source>This file would do nothing in the profile {name}.</source>
        <translation>这个文件在 profile {name} 中不会起任何作用。</translation>
    </message>
    <message>
        <source>This home is used by dsh 0.1, where live mode shortens nothing. Upgrade dsh first.</source>
        <translation>这个主目录由 dsh 0.1 使用，实时模式在该版本上不会缩短任何内容。请先升级 dsh。</translation>
    </message>
    <message>
        <source>This home is used by dsh 0.1, which would not start with a change to {row}. Upgrade dsh first.</source>
        <translation>这个主目录由 dsh 0.1 使用，改动 {row} 会使它无法启动。请先升级 dsh。</translation>
    </message>
    <message>
        <source>This is beyond what these sessions saved when they ran.</source>
        <translation>这是在这些会话运行时已节省的部分之外的节省。</translation>
    </message>
    <message>
        <source>This is our implementation of TokenSqueezer&apos;s published pipeline; the plugin&apos;s own output can differ.</source>
        <translation>这是本程序按 TokenSqueezer 公开的流程所做的实现，插件本身的输出可能不同。</translation>
    </message>
    <message>
        <source>This line reports a failure.</source>
        <translation>此行报告了一个错误。</translation>
    </message>
    <message>
        <source>This many recent steps stay whole, while there is room.</source>
        <translation>只要空间足够，最近这么多步会完整保留。</translation>
    </message>
    <message>
        <source>This model has a lower price for cached tokens. Check that the provider or relay passes it on.</source>
        <translation>这个模型命中缓存的 token 更便宜。请确认服务商或中转是否提供了这一优惠。</translation>
    </message>
    <message>
        <source>This model is self-hosted, so it costs time: how long you wait for its replies to start.</source>
        <translation>这个模型是自托管的，花的是时间：等待它开始回复的时长。</translation>
    </message>
    <message>
        <source>This model refuses its own earlier thinking once the instructions, the tools or a message before it have changed.</source>
        <translation>只要指令、工具或前面的消息有变化，此模型就会拒绝它自己先前的思考。</translation>
    </message>
    <message>
        <source>This month</source>
        <translation>本月</translation>
    </message>
    <message>
        <source>This part has no text.</source>
        <translation>这部分没有文本。</translation>
    </message>
    <message>
        <source>This profile&apos;s plugins cannot do what you previewed. Live mode can.</source>
        <translation>这个 profile 的插件做不到你预览的效果，实时模式可以。</translation>
    </message>
    <message>
        <source>This reply has no text, only tool calls.</source>
        <translation>此回复没有文本，只有工具调用。</translation>
    </message>
    <message>
        <source>This reply is empty.</source>
        <translation>这条回复是空的。</translation>
    </message>
    <message>
        <source>This result has no text.</source>
        <translation>此结果没有文本。</translation>
    </message>
    <message>
        <source>This result was cut before logging. The log has no original.</source>
        <translation>此结果在写入日志前已被截断，日志中没有原文。</translation>
    </message>
    <message>
        <source>This server takes no user message straight after a tool&apos;s result.</source>
        <translation>此服务器不接受紧跟在工具结果之后的用户消息。</translation>
    </message>
    <message>
        <source>This session</source>
        <translation>本会话</translation>
    </message>
    <message>
        <source>This session already ran with some savings, and really sent {count:,} tokens.</source>
        <translation>本会话运行时已有一些节省，实际发送了 {count:,} 个 token。</translation>
    </message>
    <message>
        <source>This session has made no request yet.</source>
        <translation>此会话尚未发出请求。</translation>
    </message>
    <message>
        <source>This session has no results or replies yet.</source>
        <translation>此会话还没有结果或回复。</translation>
    </message>
    <message>
        <source>This session is huge, so only the rows on screen are counted. Counting it all can take minutes.</source>
        <translation>此会话很大，因此只统计屏幕上的行。全部统计可能需要几分钟。</translation>
    </message>
    <message>
        <source>This session ran in live mode.</source>
        <translation>本会话以实时模式运行。</translation>
    </message>
    <message>
        <source>This session ran live: {figures}</source>
        <translation>本会话以实时模式运行：{figures}</translation>
    </message>
    <message>
        <source>This session, simulated: {figures}</source>
        <translation>本会话（模拟）：{figures}</translation>
    </message>
    <message>
        <source>This setting needs live mode. To turn it on:</source>
        <translation>此设置需要实时模式。开启命令：</translation>
    </message>
    <message>
        <source>This text was compressed before logging. What its markers stand for is not in the log.</source>
        <translation>此文本在写入日志前已被压缩，标记所代表的内容不在日志中。</translation>
    </message>
    <message>
        <source>This took back the removal of live mode. Revert again to go further back.</source>
        <translation>已撤回对实时模式的移除。再次撤回可继续回退。</translation>
    </message>
    <message>
        <source>This was folded when the model used it in item {number}.</source>
        <translation>模型在条目 {number} 中用到它时，它已被折叠。</translation>
    </message>
    <message>
        <source>This was not checked with dsh: {why}.</source>
        <translation>未经 dsh 核对：{why}。</translation>
    </message>
    <message>
        <source>This window is too small for summaries. Keep chats short, or use a larger one.</source>
        <translation>这个窗口太小，无法做摘要整理。请保持对话简短，或使用更大的窗口。</translation>
    </message>
    <message>
        <source>This {type} does not fit here, after the end of turn {turn}.</source>
        <translation>此 {type} 不应出现在回合 {turn} 结束之后。</translation>
    </message>
    <message>
        <source>This {type} does not fit here, between the steps of turn {turn}.</source>
        <translation>此 {type} 不应出现在回合 {turn} 的步骤之间。</translation>
    </message>
    <message>
        <source>This {type} does not fit here, in step {step} of turn {turn}.</source>
        <translation>此 {type} 不应出现在回合 {turn} 的第 {step} 步中。</translation>
    </message>
    <message>
        <source>Three sessions made {share:.0%} of the bill.</source>
        <translation>其中 3 个会话占了费用的 {share:.0%}。</translation>
    </message>
    <message>
        <source>Three sessions used {share:.0%} of the tokens.</source>
        <translation>三个会话用掉了 {share:.0%} 的 token。</translation>
    </message>
    <message>
        <source>Tidied</source>
        <translation>已整理</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Times used</source>
        <translation>使用次数</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Titles, commands and output can hold secrets.</source>
        <translation>标题、命令和输出中可能含有机密信息。</translation>
    </message>
    <message>
        <source>To copy the agent preset {preset}, dsh must be on the PATH.</source>
        <translation>要复制代理预设 {preset}，dsh 必须位于 PATH 中。</translation>
    </message>
    <message>
        <source>To summarise older messages, dsh needs {reserved:,} tokens for the reply and {headroom:,} to spare (headroomTokens). The window has only {window:,}, so the conversation grows until it no longer fits.</source>
        <translation>要对较早的消息做摘要整理，dsh 需要给回复留 {reserved:,} 个 token，另外再留 {headroom:,} 个余量（headroomTokens）。窗口只有 {window:,}，所以对话会一直变长，直到放不下。</translation>
    </message>
    <message>
        <source>To take this apply back, copy the backup by hand. {cause}</source>
        <translation>如需撤回这次应用，请手动复制备份。{cause}</translation>
    </message>
    <message>
        <source>To turn tools off, this profile has its own copy of dsh&apos;s agent preset. dsh&apos;s preset has changed since.</source>
        <translation>为了关闭工具，这个 profile 保存了一份 dsh 代理预设的副本。此后 dsh 的预设有了变化。</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今天</translation>
    </message>
    <message>
        <source>Today has cost more than your budget of {budget}</source>
        <translation>今天的花费已超过 {budget} 的预算</translation>
    </message>
    <message>
        <source>Today&apos;s prices for a million tokens. Past requests are counted at the list price of their day.</source>
        <translation>每百万 token 的当前价格。过去的请求按当天的标价计算。</translation>
    </message>
    <message>
        <source>Today: {spent}</source>
        <translation>今天：{spent}</translation>
    </message>
    <message>
        <source>Today: {spent} · budget {budget}</source>
        <translation>今天：{spent} · 预算 {budget}</translation>
    </message>
    <message>
        <source>Token counter</source>
        <translation>token 计数器</translation>
    </message>
    <message>
        <source>Token counts</source>
        <translation>token 计数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>token 数</translation>
    </message>
    <message>
        <source>Tokens and losses by tool</source>
        <translation>各工具的 token 数与丢失数</translation>
    </message>
    <message>
        <source>Tokens left, where this shortens the text</source>
        <translation>缩短后剩下的 token；没有变化则留空</translation>
    </message>
    <message>
        <source>Tokens of the text and the call</source>
        <translation>文本和调用的 token 数</translation>
    </message>
    <message>
        <source>Tokens read again</source>
        <translation>重新读取的 token</translation>
    </message>
    <message>
        <source>Tokens saved in the latest session, “{title}”: {count:,}.</source>
        <translation>最新会话“{title}”节省了 {count:,} token。</translation>
    </message>
    <message>
        <source>Tokens sent</source>
        <translation>发送的 token</translation>
    </message>
    <message>
        <source>Tokens uncut</source>
        <translation>删减前 token</translation>
    </message>
    <message>
        <source>Tool</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Tool call</source>
        <translation>工具调用</translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation>工具调用</translation>
    </message>
    <message>
        <source>Tool descriptions</source>
        <translation>工具定义</translation>
    </message>
    <message>
        <source>Tool group</source>
        <translation>工具组</translation>
    </message>
    <message>
        <source>Tool results</source>
        <translation>工具结果</translation>
    </message>
    <message>
        <source>Tool results, by tool</source>
        <translation>各工具的结果</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Tools and instructions that the log lacks</source>
        <translation>日志中缺少的工具和说明</translation>
    </message>
    <message>
        <source>Tools never compressed</source>
        <translation>从不压缩的工具</translation>
    </message>
    <message>
        <source>Tools never cut</source>
        <translation>从不截断的工具</translation>
    </message>
    <message>
        <source>Tools never folded</source>
        <translation>从不折叠的工具</translation>
    </message>
    <message>
        <source>Tools that were never used</source>
        <translation>从未用过的工具</translation>
    </message>
    <message>
        <source>Tools to turn off</source>
        <translation>要关闭的工具</translation>
    </message>
    <message>
        <source>Tools whose results are never compressed.</source>
        <translation>这些工具的结果从不压缩。</translation>
    </message>
    <message>
        <source>Tools whose results are never cut. * matches any characters.</source>
        <translation>这些工具的结果从不截断。* 匹配任意字符。</translation>
    </message>
    <message>
        <source>Tools whose results never fold. * matches any characters.</source>
        <translation>这些工具的结果从不折叠。* 匹配任意字符。</translation>
    </message>
    <message>
        <source>Transcript</source>
        <translation>对话记录</translation>
    </message>
    <message>
        <source>Tried on your dsh with a scripted model: a long result was shortened, and the chat resumed.</source>
        <translation>已用脚本模型在你的 dsh 上试运行：长结果已被缩短，对话也能恢复。</translation>
    </message>
    <message>
        <source>Trim answers from</source>
        <translation>删减回答的起点</translation>
    </message>
    <message>
        <source>Trim reasoning from</source>
        <translation>删减思考的起点</translation>
    </message>
    <message>
        <source>Try another model (preview only)</source>
        <translation>试试其他模型（仅预览）</translation>
    </message>
    <message>
        <source>Try it on my model</source>
        <translation>在我的模型上试测</translation>
    </message>
    <message>
        <source>Trying settings: {done:,} of {total:,} sessions</source>
        <translation>正在尝试设置：{done:,} / {total:,} 个会话</translation>
    </message>
    <message>
        <source>Trying settings…</source>
        <translation>正在尝试各种设置…</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Tune for</source>
        <translation>调优范围</translation>
    </message>
    <message>
        <source>Tune recommends: {setting}.</source>
        <translation>调优推荐：{setting}。</translation>
    </message>
    <message>
        <source>Turn ({first} to {last}):</source>
        <translation>回合（{first} 到 {last}）：</translation>
    </message>
    <message>
        <source>Turn cost</source>
        <translation>回合费用</translation>
    </message>
    <message>
        <source>Turn it and its prune into notes that dsh ignores. The model will see the earlier text again.</source>
        <translation>将它及其裁剪记录改为 dsh 会忽略的备注。模型将重新看到之前的文本。</translation>
    </message>
    <message>
        <source>Turn it into a note that dsh ignores. A prune holds no text.</source>
        <translation>将其改为 dsh 会忽略的备注。裁剪记录不含文本。</translation>
    </message>
    <message>
        <source>Turn it on to have dsh send the model what you previewed.</source>
        <translation>开启后，dsh 会按你的预览把内容发给模型。</translation>
    </message>
    <message>
        <source>Turn off</source>
        <translation>停用实时模式</translation>
    </message>
    <message>
        <source>Turn off those that you do not need.</source>
        <translation>可以关闭你不需要的工具。</translation>
    </message>
    <message>
        <source>Turn off {count} optional tools, {unused} of which you have never used. That frees at least {freed:,} tokens in every request.</source>
        <translation>关闭 {count} 个可选工具，其中 {unused} 个你从未用过。这样每次请求至少能腾出 {freed:,} 个 token。</translation>
    </message>
    <message>
        <source>Turn on</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Turn {number}</source>
        <translation>回合 {number}</translation>
    </message>
    <message>
        <source>Turn {turn} did not finish.</source>
        <translation>回合 {turn} 没有完成。</translation>
    </message>
    <message>
        <source>Turn {turn} was stopped before it finished.</source>
        <translation>回合 {turn} 在完成前被中止。</translation>
    </message>
    <message>
        <source>Turn {turn}, step {step}: {calls}</source>
        <translation>第 {turn} 回合第 {step} 步：{calls}</translation>
    </message>
    <message>
        <source>Turns</source>
        <translation>回合</translation>
    </message>
    <message>
        <source>Type to search, such as deepseek-flash</source>
        <translation>输入以搜索，例如 deepseek-flash</translation>
    </message>
    <message>
        <source>Uncached input</source>
        <translation>未命中缓存的输入</translation>
    </message>
    <message>
        <source>Unchanged: {why}</source>
        <translation>与原文相同：{why}</translation>
    </message>
    <message>
        <source>Under the previewed setting</source>
        <translation>按预览中的设置</translation>
    </message>
    <message>
        <source>Undo the last change</source>
        <translation>撤销上次更改</translation>
    </message>
    <message>
        <source>Undo the setting</source>
        <translation>撤销设置修改</translation>
    </message>
    <message>
        <source>Unknown: there is no finished pair in which the settings acted.</source>
        <translation>无法判断：已完成的对照中，没有一组的设置起了作用。</translation>
    </message>
    <message>
        <source>Unknown: {passes}, which is too little to go by.</source>
        <translation>无法判断：{passes}，依据不足。</translation>
    </message>
    <message>
        <source>Unpin the selection</source>
        <translation>取消所选文本的必留</translation>
    </message>
    <message>
        <source>Unrecognised</source>
        <translation>无法识别</translation>
    </message>
    <message>
        <source>Unusual value</source>
        <translation>少见的值</translation>
    </message>
    <message>
        <source>Up to date</source>
        <translation>已是最新</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Upgrade dsh to 0.2. Older versions cannot shorten long tool results.</source>
        <translation>请把 dsh 升级到 0.2。更早的版本无法缩短过长的工具结果。</translation>
    </message>
    <message>
        <source>Use it in dsh…</source>
        <translation>在 dsh 中使用…</translation>
    </message>
    <message>
        <source>Use live mode, or install it with: {command}</source>
        <translation>请使用实时模式，或用以下命令安装它：{command}</translation>
    </message>
    <message>
        <source>Use this price</source>
        <translation>使用此价格</translation>
    </message>
    <message>
        <source>Use {model} more</source>
        <translation>多用 {model}</translation>
    </message>
    <message>
        <source>Used later</source>
        <translation>后来用到</translation>
    </message>
    <message>
        <source>Used later: {used:,}. Error lines: {errors:,}. Pinned: {pinned:,}.</source>
        <translation>后来用到：{used:,}。错误行：{errors:,}。必留项：{pinned:,}。</translation>
    </message>
    <message>
        <source>Uses lost text</source>
        <translation>用到了丢失的文本</translation>
    </message>
    <message>
        <source>Version in the third pane</source>
        <translation>第三窗格显示的版本</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待时间</translation>
    </message>
    <message>
        <source>Waiting for the model&apos;s first reply…</source>
        <translation>正在等待模型的第一条回复…</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Web page: costs, charts, findings and the patch</source>
        <translation>网页：费用、图表、结论和补丁</translation>
    </message>
    <message>
        <source>Were cached anyway</source>
        <translation>本就命中缓存</translation>
    </message>
    <message>
        <source>What dsh-result-budget would leave of a tool result. It does not touch replies: for those, this shows where outputTokenCap would have stopped the model.</source>
        <translation>工具结果经 dsh-result-budget 处理后剩下的内容。它不处理回复：对于回复，这里显示 outputTokenCap 会让模型停在哪里。</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>情况</translation>
    </message>
    <message>
        <source>What live mode saved</source>
        <translation>实时模式省下了多少</translation>
    </message>
    <message>
        <source>What the model really got, after the last replacement in the log.</source>
        <translation>模型实际收到的内容，以日志中最后一次替换为准。</translation>
    </message>
    <message>
        <source>What the model wrote, with its reasoning.</source>
        <translation>模型生成的内容，包括思考。</translation>
    </message>
    <message>
        <source>What the plugins really did</source>
        <translation>插件的实际效果</translation>
    </message>
    <message>
        <source>What the prompts were made of</source>
        <translation>提示词由什么构成</translation>
    </message>
    <message>
        <source>What the step&apos;s request cost. Without a price: the wait for the reply, or the prompt&apos;s tokens.</source>
        <translation>这一步的请求花了多少钱。没有价格时，显示等待回复的时间或提示词的 token 数。</translation>
    </message>
    <message>
        <source>What the turn&apos;s requests cost as recorded, or their tokens where no price is known</source>
        <translation>该回合各请求按实际记录的费用；价格未知时显示 token 数</translation>
    </message>
    <message>
        <source>What to set</source>
        <translation>该如何设置</translation>
    </message>
    <message>
        <source>What went wrong</source>
        <translation>出现的问题</translation>
    </message>
    <message>
        <source>What will be written</source>
        <translation>将写入的内容</translation>
    </message>
    <message>
        <source>What would happen with the previewed window:</source>
        <translation>使用预览的窗口时会发生：</translation>
    </message>
    <message>
        <source>What you asked</source>
        <translation>你的提问</translation>
    </message>
    <message>
        <source>What {providers} charges is not known, so {cost} is assumed from the prices of the models&apos; makers.</source>
        <translation>{providers} 的收费未知，其中 {cost} 按模型厂商的价格假定。</translation>
    </message>
    <message>
        <source>When dsh or a plugin changes an old message, everything after it costs the full price again.</source>
        <translation>dsh 或插件改动一条旧消息后，它之后的所有内容都要再按全价付费。</translation>
    </message>
    <message>
        <source>Where the tokens and the losses are</source>
        <translation>token 和丢失的分布</translation>
    </message>
    <message>
        <source>Where you could save</source>
        <translation>哪里可以省</translation>
    </message>
    <message>
        <source>Which sessions</source>
        <translation>会话范围</translation>
    </message>
    <message>
        <source>Whole file</source>
        <translation>整个文件</translation>
    </message>
    <message>
        <source>Why it counts</source>
        <translation>为何算作丢失</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>With</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>With no savings at all it would have sent {count:,} tokens.</source>
        <translation>完全不节省的话，它会发送 {count:,} 个 token。</translation>
    </message>
    <message>
        <source>With no savings, the session&apos;s prompts add up to {count:,} tokens.</source>
        <translation>完全不节省时，本会话的提示词合计 {count:,} 个 token。</translation>
    </message>
    <message>
        <source>With nothing shortened</source>
        <translation>不做任何缩短</translation>
    </message>
    <message>
        <source>With shorter prompts, cache misses cost less.</source>
        <translation>提示词变短后，缓存未命中的代价也会变小。</translation>
    </message>
    <message>
        <source>With the settings</source>
        <translation>使用这些设置</translation>
    </message>
    <message>
        <source>With them it took {on_tokens:,} prompt tokens and {on}; without, {off_tokens:,} and {off}.</source>
        <translation>使用这些设置时消耗 {on_tokens:,} 个提示词 token、{on}；不使用时为 {off_tokens:,} 个、{off}。</translation>
    </message>
    <message>
        <source>With this entry, dsh starts the dsh-inspector that is on its PATH.</source>
        <translation>使用此补丁项时，dsh 会启动其 PATH 中的 dsh-inspector。</translation>
    </message>
    <message>
        <source>Without</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>Without live mode</source>
        <translation>不用实时模式</translation>
    </message>
    <message>
        <source>Without live mode it would have sent {count:,} tokens.</source>
        <translation>不用实时模式的话，它会发送 {count:,} 个 token。</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Worse: {passes}.</source>
        <translation>更差：{passes}。</translation>
    </message>
    <message>
        <source>Would send {count}</source>
        <translation>将发送 {count}</translation>
    </message>
    <message>
        <source>Wrap lines</source>
        <translation>自动换行</translation>
    </message>
    <message>
        <source>Write --model as PROVIDER/MODEL, such as local/qwen3-8b.</source>
        <translation>--model 应写成 PROVIDER/MODEL，例如 local/qwen3-8b。</translation>
    </message>
    <message>
        <source>Write a config that the plugin accepts. You see the diff first.</source>
        <translation>写入插件能接受的配置。写入前会先显示差异。</translation>
    </message>
    <message>
        <source>Write a setting as KEY=VALUE, not {text}.</source>
        <translation>设置应写作 KEY=VALUE，而不是 {text}。</translation>
    </message>
    <message>
        <source>Write less</source>
        <translation>少生成</translation>
    </message>
    <message>
        <source>Write the same rows as the name says.</source>
        <translation>按文件名所示的格式重写，各行内容不变。</translation>
    </message>
    <message>
        <source>Writes the changed settings into the profile. A backup is kept, and you can undo it.</source>
        <translation>把改动的设置写入 profile。会保留备份，可以撤销。</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>You have set no price for {model}.</source>
        <translation>你没有为 {model} 设置价格。</translation>
    </message>
    <message>
        <source>You pinned this.</source>
        <translation>你已将此内容设为必留。</translation>
    </message>
    <message>
        <source>Your price for {model} matches no recorded model.</source>
        <translation>你为 {model} 设置的价格没有匹配任何已记录的模型。</translation>
    </message>
    <message>
        <source>Your profile allows replies of {limit:,} tokens by now. Restart dsh.</source>
        <translation>你的 profile 现在已允许 {limit:,} token 的回复。请重启 dsh。</translation>
    </message>
    <message>
        <source>Your profile has this fix.</source>
        <translation>你的 profile 已应用此办法。</translation>
    </message>
    <message>
        <source>Your profile saves {share:.0%} already.</source>
        <translation>你的 profile 已经节省了 {share:.0%}。</translation>
    </message>
    <message>
        <source>Your prompt</source>
        <translation>你的提问</translation>
    </message>
    <message>
        <source>Your prompts</source>
        <translation>你的提问</translation>
    </message>
    <message>
        <source>Your server&apos;s window is smaller than dsh was told. Correct that first, because cuts go by it.</source>
        <translation>服务器的窗口比告知 dsh 的要小。请先更正它，因为截断以窗口大小为准。</translation>
    </message>
    <message>
        <source>Your version of dsh always summarises at 80% of the window. That cannot be changed.</source>
        <translation>你的 dsh 版本总是在窗口用到 80% 时做摘要整理，无法更改。</translation>
    </message>
    <message>
        <source>Yuan per dollar</source>
        <translation>1 美元兑人民币</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>a !!js expression that holds a colon must be in quotes</source>
        <translation>含冒号的 !!js 表达式必须加引号</translation>
    </message>
    <message>
        <source>a !!js expression, not previewed</source>
        <translation>!!js 表达式，无法预览</translation>
    </message>
    <message>
        <source>a list of names</source>
        <translation>名称列表</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>a number above {low} and at most {high}</source>
        <translation>大于 {low} 且不超过 {high} 的数</translation>
    </message>
    <message>
        <source>a number from {low} to {high}</source>
        <translation>介于 {low} 和 {high} 之间的数</translation>
    </message>
    <message>
        <source>a reply</source>
        <translation>一条回复</translation>
    </message>
    <message>
        <source>a second document starts here</source>
        <translation>此处开始了第二个文档</translation>
    </message>
    <message>
        <source>a tab is used for indentation</source>
        <translation>使用了制表符缩进</translation>
    </message>
    <message>
        <source>a value holds a control character</source>
        <translation>某个值含有控制字符</translation>
    </message>
    <message>
        <source>a whole number from {low} to {high}</source>
        <translation>介于 {low} 和 {high} 之间的整数</translation>
    </message>
    <message>
        <source>a whole number of at least {low}</source>
        <translation>不小于 {low} 的整数</translation>
    </message>
    <message>
        <source>about {prompt:,}</source>
        <translation>约 {prompt:,}</translation>
    </message>
    <message>
        <source>after a pause</source>
        <translation>停顿之后</translation>
    </message>
    <message>
        <source>almost happened</source>
        <translation>差点发生</translation>
    </message>
    <message>
        <source>an alias has no anchor; put text that starts with * in quotes</source>
        <translation>别名没有对应的锚点；以 * 开头的文本请加引号</translation>
    </message>
    <message>
        <source>an entry must be a mapping, such as id: with config:</source>
        <translation>补丁项必须是映射，如 id: 加 config:</translation>
    </message>
    <message>
        <source>another plugin</source>
        <translation>其他插件</translation>
    </message>
    <message>
        <source>answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>as if the window were {count:,} tokens</source>
        <translation>假设窗口为 {count:,} token</translation>
    </message>
    <message>
        <source>as if {count:,} tokens were reserved</source>
        <translation>假设预留 {count:,} token</translation>
    </message>
    <message>
        <source>as input</source>
        <translation>同输入</translation>
    </message>
    <message>
        <source>as logged</source>
        <translation>同日志</translation>
    </message>
    <message>
        <source>assumed: the maker&apos;s price</source>
        <translation>假定为厂商价格</translation>
    </message>
    <message>
        <source>bundle</source>
        <translation>bundle</translation>
    </message>
    <message>
        <source>command output</source>
        <translation>命令输出</translation>
    </message>
    <message>
        <source>compressing reasoning is off</source>
        <translation>思考压缩已关闭</translation>
    </message>
    <message>
        <source>compressing replies is off</source>
        <translation>未开启回复压缩</translation>
    </message>
    <message>
        <source>compressing tool results is off</source>
        <translation>未开启工具结果压缩</translation>
    </message>
    <message>
        <source>config file</source>
        <translation>配置文件</translation>
    </message>
    <message>
        <source>covered by a plan</source>
        <translation>套餐已包含</translation>
    </message>
    <message>
        <source>cut before logging</source>
        <translation>写入日志前已截断</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>d MMM yyyy, HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>disabled</source>
        <translation>已禁用</translation>
    </message>
    <message>
        <source>dsh --dump-config does not show these settings for {rows}.</source>
        <translation>dsh --dump-config 的输出中，{rows} 没有这些设置。</translation>
    </message>
    <message>
        <source>dsh --dump-config shows these settings.</source>
        <translation>dsh --dump-config 的输出与这些设置一致。</translation>
    </message>
    <message>
        <source>dsh always keeps another {margin:,} free, so the reply to request {request} may have only {limit:,} of its {asked:,} tokens.</source>
        <translation>dsh 总要另外留出 {margin:,}，所以请求 {request} 的回复本可有 {asked:,} token，实际只剩 {limit:,}。</translation>
    </message>
    <message>
        <source>dsh always keeps {margin:,} tokens of the window free, so this leaves no room for a reply. Start the server with a larger window.</source>
        <translation>dsh 总会在窗口中留出 {margin:,} 个 token，这样就没有空间留给回复。请用更大的窗口启动服务器。</translation>
    </message>
    <message>
        <source>dsh and DeepSeek&apos;s desktop app</source>
        <translation>dsh 和 DeepSeek 桌面应用</translation>
    </message>
    <message>
        <source>dsh believes that the window is {window:,}.</source>
        <translation>dsh 以为窗口是 {window:,}。</translation>
    </message>
    <message>
        <source>dsh cannot run the trial: {cause}</source>
        <translation>dsh 无法运行试测：{cause}</translation>
    </message>
    <message>
        <source>dsh did not call the scripted model.</source>
        <translation>dsh 没有调用脚本模型。</translation>
    </message>
    <message>
        <source>dsh does not know the model&apos;s window</source>
        <translation>dsh 不知道模型的窗口大小</translation>
    </message>
    <message>
        <source>dsh does not start, because {file} begins with a BOM. Save it as UTF-8 without one.</source>
        <translation>{file} 以 BOM 开头，dsh 因此无法启动。请另存为不带 BOM 的 UTF-8。</translation>
    </message>
    <message>
        <source>dsh ended in the middle of the trial. {cause}</source>
        <translation>dsh 在试测中途退出了。{cause}</translation>
    </message>
    <message>
        <source>dsh ended with code {code}. {complaint}</source>
        <translation>dsh 以退出码 {code} 结束。{complaint}</translation>
    </message>
    <message>
        <source>dsh had to shorten the conversation to go on.</source>
        <translation>dsh 缩短了对话才得以继续。</translation>
    </message>
    <message>
        <source>dsh has no full sandbox here, so the model gets no shell.</source>
        <translation>dsh 在这里没有完整的沙箱，因此不给模型 shell。</translation>
    </message>
    <message>
        <source>dsh has no key for {provider}. Store it in dsh, or set the variable that the profile names.</source>
        <translation>dsh 没有 {provider} 的密钥。请在 dsh 中保存密钥，或设置 profile 指定的环境变量。</translation>
    </message>
    <message>
        <source>dsh has not created the profile {name} yet. Start it once.</source>
        <translation>dsh 尚未创建 profile {name}。请先启动它一次。</translation>
    </message>
    <message>
        <source>dsh has stopped answering. Please try again.</source>
        <translation>dsh 已停止响应，请重试。</translation>
    </message>
    <message>
        <source>dsh has the session in {folder} open. Close it there first.</source>
        <translation>dsh 正在使用 {folder} 中的会话。请先在 dsh 中关闭它。</translation>
    </message>
    <message>
        <source>dsh is told that the model&apos;s window is {tokens:,} tokens.</source>
        <translation>告诉 dsh：模型的窗口是 {tokens:,} token。</translation>
    </message>
    <message>
        <source>dsh itself</source>
        <translation>dsh 自身</translation>
    </message>
    <message>
        <source>dsh keeps sessions in this SQLite store (session-persistence-sqlite, or storage: sqlite), which this program does not read. New sessions are missing, and older ones end where they were moved</source>
        <translation>dsh 把会话保存在这个 SQLite 库中（session-persistence-sqlite 或 storage: sqlite），本程序不读取它。新会话不会出现，旧会话停在被迁移的位置</translation>
    </message>
    <message>
        <source>dsh logged it as “{kind}”, with no reason.</source>
        <translation>dsh 把它记为“{kind}”，没有给出原因。</translation>
    </message>
    <message>
        <source>dsh never summarises the conversation</source>
        <translation>dsh 从不为对话做摘要整理</translation>
    </message>
    <message>
        <source>dsh pruned old results: {count:,}</source>
        <translation>dsh 裁剪了旧结果：{count:,}</translation>
    </message>
    <message>
        <source>dsh refuses it; can be mended</source>
        <translation>dsh 拒绝恢复；可修复</translation>
    </message>
    <message>
        <source>dsh refuses it; can be mended in part</source>
        <translation>dsh 拒绝恢复；可部分修复</translation>
    </message>
    <message>
        <source>dsh refuses it; no safe mend</source>
        <translation>dsh 拒绝恢复；无法安全修复</translation>
    </message>
    <message>
        <source>dsh refuses this profile: {cause}</source>
        <translation>dsh 拒绝此 profile：{cause}</translation>
    </message>
    <message>
        <source>dsh summarised the conversation so far</source>
        <translation>dsh 对此前的对话做了摘要整理</translation>
    </message>
    <message>
        <source>dsh summarises at {size}</source>
        <translation>dsh 在 {size} 时摘要整理</translation>
    </message>
    <message>
        <source>dsh summarises first</source>
        <translation>dsh 先做摘要整理</translation>
    </message>
    <message>
        <source>dsh summarises long conversations as it does by default.</source>
        <translation>dsh 按默认方式对长对话做摘要整理。</translation>
    </message>
    <message>
        <source>dsh summarises long conversations, keeping {tokens:,} tokens spare.</source>
        <translation>dsh 对长对话做摘要整理，并留出 {tokens:,} token 的余量。</translation>
    </message>
    <message>
        <source>dsh summarises the conversation too late</source>
        <translation>dsh 的摘要整理来得太晚</translation>
    </message>
    <message>
        <source>dsh warns: {warning}</source>
        <translation>dsh 警告：{warning}</translation>
    </message>
    <message>
        <source>dsh was restarted before it was sent</source>
        <translation>发送前 dsh 已重启</translation>
    </message>
    <message>
        <source>dsh will still refuse a log that can be mended only in part.</source>
        <translation>只能部分修复的日志，dsh 仍会拒绝。</translation>
    </message>
    <message>
        <source>dsh would cut it short on resume</source>
        <translation>dsh 恢复时会将其截短</translation>
    </message>
    <message>
        <source>dsh&apos;s four characters a token</source>
        <translation>dsh 的每 4 字符 1 token 估算</translation>
    </message>
    <message>
        <source>dsh&apos;s instructions and tools fill the window</source>
        <translation>dsh 的指令和工具占满了窗口</translation>
    </message>
    <message>
        <source>dsh&apos;s pruner</source>
        <translation>dsh 裁剪器</translation>
    </message>
    <message>
        <source>dsh-inspector report</source>
        <translation>dsh-inspector 报告</translation>
    </message>
    <message>
        <source>dsh-result-budget</source>
        <translation>dsh-result-budget</translation>
    </message>
    <message>
        <source>dsh-result-budget {version} counts tokens differently from 0.2.1, which the preview follows.</source>
        <translation>dsh-result-budget {version} 的 token 计数方式与预览所依据的 0.2.1 不同。</translation>
    </message>
    <message>
        <source>dsh-result-budget&apos;s estimator</source>
        <translation>dsh-result-budget 的估算器</translation>
    </message>
    <message>
        <source>entries follow the empty list [], which must be deleted</source>
        <translation>空列表 [] 后面还有补丁项，须删除 []</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>every tool is set to be never cut</source>
        <translation>所有工具都设为从不截断</translation>
    </message>
    <message>
        <source>exit {code}</source>
        <translation>退出码 {code}</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>files are never compressed</source>
        <translation>文件从不压缩</translation>
    </message>
    <message>
        <source>fits the budget of {budget:,}</source>
        <translation>在 {budget:,} 的预算内</translation>
    </message>
    <message>
        <source>folded at {request}</source>
        <translation>第 {request} 次起折叠</translation>
    </message>
    <message>
        <source>folded from request {request}</source>
        <translation>从请求 {request} 起折叠</translation>
    </message>
    <message>
        <source>folding</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>fork</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>free</source>
        <translation>免费</translation>
    </message>
    <message>
        <source>from the logs</source>
        <translation>来自日志</translation>
    </message>
    <message>
        <source>from {day}</source>
        <translation>自 {day}</translation>
    </message>
    <message>
        <source>guess from the names</source>
        <translation>按名称推测</translation>
    </message>
    <message>
        <source>has its reply cut off</source>
        <translation>的回复被截断</translation>
    </message>
    <message>
        <source>history rewritten</source>
        <translation>历史被改写</translation>
    </message>
    <message>
        <source>holds text from the logs</source>
        <translation>含有日志中的文字</translation>
    </message>
    <message>
        <source>home patch</source>
        <translation>主目录补丁</translation>
    </message>
    <message>
        <source>ignorable must be true or absent.</source>
        <translation>ignorable 必须为 true 或省略。</translation>
    </message>
    <message>
        <source>insert must be a list of rows, with no empty item</source>
        <translation>insert 必须是配置行的列表，且不能有空项</translation>
    </message>
    <message>
        <source>installed</source>
        <translation>已安装</translation>
    </message>
    <message>
        <source>instructions and to-do lists stay whole at this level</source>
        <translation>在这一级别下，指令和待办清单保持完整</translation>
    </message>
    <message>
        <source>it has no text</source>
        <translation>没有文本</translation>
    </message>
    <message>
        <source>it holds a NUL byte; save it as UTF-8</source>
        <translation>含有 NUL 字节，请保存为 UTF-8</translation>
    </message>
    <message>
        <source>it holds more than {limit} values</source>
        <translation>值的数量超过 {limit} 个</translation>
    </message>
    <message>
        <source>it holds no list of entries; an empty one is written []</source>
        <translation>没有补丁项列表；空列表应写作 []</translation>
    </message>
    <message>
        <source>it is another program&apos;s database</source>
        <translation>这是其他程序的数据库</translation>
    </message>
    <message>
        <source>it is compressed already</source>
        <translation>已经压缩过</translation>
    </message>
    <message>
        <source>it is nested more than {limit} levels deep</source>
        <translation>嵌套超过 {limit} 层</translation>
    </message>
    <message>
        <source>it is not valid YAML ({problem})</source>
        <translation>不是有效的 YAML（{problem}）</translation>
    </message>
    <message>
        <source>it is too short to compress</source>
        <translation>太短，无需压缩</translation>
    </message>
    <message>
        <source>it must be a list of entries, each starting with a dash</source>
        <translation>内容必须是补丁项列表，每项以短横线开头</translation>
    </message>
    <message>
        <source>it would save fewer than {count:,} characters</source>
        <translation>节省不到 {count:,} 个字符</translation>
    </message>
    <message>
        <source>its provider signed it, and would refuse a change</source>
        <translation>服务商已对其签名，改动会被拒绝</translation>
    </message>
    <message>
        <source>keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>keeping markers out of files</source>
        <translation>防止标记写入文件</translation>
    </message>
    <message>
        <source>leaves no room for a reply</source>
        <translation>没有留下回复空间</translation>
    </message>
    <message>
        <source>list price</source>
        <translation>标价</translation>
    </message>
    <message>
        <source>live mode</source>
        <translation>实时模式</translation>
    </message>
    <message>
        <source>live mode can offer this model no tool to expand a marker</source>
        <translation>实时模式无法向此模型提供展开标记的工具</translation>
    </message>
    <message>
        <source>live mode sends replies whole</source>
        <translation>实时模式完整发送回复</translation>
    </message>
    <message>
        <source>live mode shortened the history</source>
        <translation>实时模式缩短了历史</translation>
    </message>
    <message>
        <source>log lines</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>logged window {size}</source>
        <translation>日志窗口 {size}</translation>
    </message>
    <message>
        <source>lost in: {versions} · {text}</source>
        <translation>丢失于：{versions} · {text}</translation>
    </message>
    <message>
        <source>minTokens ({lowest}) must not be above maxTokens ({highest}).</source>
        <translation>minTokens（{lowest}）不能大于 maxTokens（{highest}）。</translation>
    </message>
    <message>
        <source>missed the cache</source>
        <translation>缓存未命中</translation>
    </message>
    <message>
        <source>model switched</source>
        <translation>切换了模型</translation>
    </message>
    <message>
        <source>no cause in the log</source>
        <translation>日志中无原因</translation>
    </message>
    <message>
        <source>no limit is set on replies</source>
        <translation>未限制回复长度</translation>
    </message>
    <message>
        <source>no preview</source>
        <translation>无预览</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无价格</translation>
    </message>
    <message>
        <source>no reply was found to miss anything</source>
        <translation>未发现有回复缺少所需内容</translation>
    </message>
    <message>
        <source>no result</source>
        <translation>没有结果</translation>
    </message>
    <message>
        <source>no room for a reply</source>
        <translation>没有回复空间</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>not a regular file</source>
        <translation>不是普通文件</translation>
    </message>
    <message>
        <source>not installed</source>
        <translation>未安装</translation>
    </message>
    <message>
        <source>not valid</source>
        <translation>无效</translation>
    </message>
    <message>
        <source>nothing in it can safely go</source>
        <translation>没有可安全删减的内容</translation>
    </message>
    <message>
        <source>off: every tool is excluded</source>
        <translation>已关闭：所有工具都被排除</translation>
    </message>
    <message>
        <source>on a plan</source>
        <translation>套餐内</translation>
    </message>
    <message>
        <source>only the desktop app may read its profile</source>
        <translation>只有桌面应用才能读取它的 profile</translation>
    </message>
    <message>
        <source>only tool results and replies are shortened</source>
        <translation>只有工具结果和回复会被缩短</translation>
    </message>
    <message>
        <source>only tool results are cut</source>
        <translation>只有工具结果会被截断</translation>
    </message>
    <message>
        <source>over the budget of {budget:,}</source>
        <translation>超出 {budget:,} 的预算</translation>
    </message>
    <message>
        <source>overflows the window</source>
        <translation>溢出窗口</translation>
    </message>
    <message>
        <source>paid by the token</source>
        <translation>按 token 付费</translation>
    </message>
    <message>
        <source>preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>previewed window {size}</source>
        <translation>预览窗口 {size}</translation>
    </message>
    <message>
        <source>profile patch</source>
        <translation>profile 补丁</translation>
    </message>
    <message>
        <source>prose</source>
        <translation>正文</translation>
    </message>
    <message>
        <source>reasoning</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>recorded</source>
        <translation>实际记录</translation>
    </message>
    <message>
        <source>recorded · reasoning in grey</source>
        <translation>实际记录 · 灰色为思考</translation>
    </message>
    <message>
        <source>recorded · the call&apos;s result</source>
        <translation>实际记录 · 调用的结果</translation>
    </message>
    <message>
        <source>recorded · {what}</source>
        <translation>实际记录 · {what}</translation>
    </message>
    <message>
        <source>reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>requests: {count:,}</source>
        <translation>请求：{count:,}</translation>
    </message>
    <message>
        <source>room for the reply: {limit:,} of {asked:,}</source>
        <translation>回复空间：{limit:,} / {asked:,}</translation>
    </message>
    <message>
        <source>same as {model}</source>
        <translation>与 {model} 同价</translation>
    </message>
    <message>
        <source>saves {amount}</source>
        <translation>可省 {amount}</translation>
    </message>
    <message>
        <source>self-hosted</source>
        <translation>自托管</translation>
    </message>
    <message>
        <source>sent as logged</source>
        <translation>按日志原样发送</translation>
    </message>
    <message>
        <source>server&apos;s window {size}</source>
        <translation>服务器窗口 {size}</translation>
    </message>
    <message>
        <source>shortened as {kinds}</source>
        <translation>按以下类型缩短：{kinds}</translation>
    </message>
    <message>
        <source>shortening of replies</source>
        <translation>缩短回复</translation>
    </message>
    <message>
        <source>shortening of results</source>
        <translation>缩短结果</translation>
    </message>
    <message>
        <source>simulated · {what}</source>
        <translation>模拟 · {what}</translation>
    </message>
    <message>
        <source>source code</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>sourceEventSeqs does not list every message that the row replaces.</source>
        <translation>sourceEventSeqs 没有列全此行替换的消息。</translation>
    </message>
    <message>
        <source>sourceEventSeqs must name earlier events, each of them once.</source>
        <translation>sourceEventSeqs 必须指向更早的事件，且不能重复。</translation>
    </message>
    <message>
        <source>stack trace</source>
        <translation>堆栈跟踪</translation>
    </message>
    <message>
        <source>stopped by the cap of {cap:,}</source>
        <translation>在上限 {cap:,} 处停止</translation>
    </message>
    <message>
        <source>subagent</source>
        <translation>子代理</translation>
    </message>
    <message>
        <source>system prompt or tools changed</source>
        <translation>系统提示词或工具变更</translation>
    </message>
    <message>
        <source>test report</source>
        <translation>测试报告</translation>
    </message>
    <message>
        <source>text from the logs is left out</source>
        <translation>不含日志中的文字</translation>
    </message>
    <message>
        <source>text within the cap of {cap:,}</source>
        <translation>文本未超上限 {cap:,}</translation>
    </message>
    <message>
        <source>texts under {count:,} characters are set to stay whole</source>
        <translation>已设为不压缩少于 {count:,} 个字符的文本</translation>
    </message>
    <message>
        <source>the brevity instructions</source>
        <translation>简洁指令</translation>
    </message>
    <message>
        <source>the budget folds nothing</source>
        <translation>预算不做折叠</translation>
    </message>
    <message>
        <source>the community desktop app</source>
        <translation>社区桌面应用</translation>
    </message>
    <message>
        <source>the day before</source>
        <translation>前一天</translation>
    </message>
    <message>
        <source>the engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>the first {count} shown</source>
        <translation>显示前 {count} 个</translation>
    </message>
    <message>
        <source>the key {key} appears twice</source>
        <translation>键 {key} 出现了两次</translation>
    </message>
    <message>
        <source>the model asked to see this text</source>
        <translation>模型主动要求查看这段文本</translation>
    </message>
    <message>
        <source>the model&apos;s tool</source>
        <translation>供模型调用的工具</translation>
    </message>
    <message>
        <source>the month before</source>
        <translation>前一个月</translation>
    </message>
    <message>
        <source>the output cap and effort</source>
        <translation>输出上限与思考档位</translation>
    </message>
    <message>
        <source>the plugin</source>
        <translation>插件</translation>
    </message>
    <message>
        <source>the same days of the month before</source>
        <translation>前一个月同期</translation>
    </message>
    <message>
        <source>the settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>the tag {tag} is not allowed here</source>
        <translation>此处不允许使用标签 {tag}</translation>
    </message>
    <message>
        <source>the text before it was folded</source>
        <translation>折叠前的文本</translation>
    </message>
    <message>
        <source>the tokenizer {source}</source>
        <translation>分词器 {source}</translation>
    </message>
    <message>
        <source>the {count:,} days before</source>
        <translation>此前 {count:,} 天</translation>
    </message>
    <message>
        <source>the {count} largest shown</source>
        <translation>显示最大的 {count} 个</translation>
    </message>
    <message>
        <source>there is no dsh on the PATH</source>
        <translation>PATH 上没有 dsh</translation>
    </message>
    <message>
        <source>this tool is set to be never compressed</source>
        <translation>已设为不压缩此工具</translation>
    </message>
    <message>
        <source>this tool is set to be never cut</source>
        <translation>此工具设为从不截断</translation>
    </message>
    <message>
        <source>tokens sent, estimated</source>
        <translation>发送的 token，估算</translation>
    </message>
    <message>
        <source>tool names, with commas between</source>
        <translation>工具名，用英文逗号分隔</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>turn off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>turns: {count:,}</source>
        <translation>回合：{count:,}</translation>
    </message>
    <message>
        <source>unset</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>until {day}</source>
        <translation>至 {day}</translation>
    </message>
    <message>
        <source>what the model gets in its place</source>
        <translation>模型收到的替代内容</translation>
    </message>
    <message>
        <source>window {size}</source>
        <translation>窗口 {size}</translation>
    </message>
    <message>
        <source>with their subagents</source>
        <translation>含子代理</translation>
    </message>
    <message>
        <source>your own</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>{action} to save {share} of the bill</source>
        <translation>{action}，可省下账单的 {share}</translation>
    </message>
    <message>
        <source>{action} to send {share} fewer tokens</source>
        <translation>{action}，可少发送 {share} 的 token</translation>
    </message>
    <message>
        <source>{action} to wait {share} less</source>
        <translation>{action}，等待时间可减少 {share}</translation>
    </message>
    <message>
        <source>{action}, so that every request fits</source>
        <translation>{action}，让每个请求都放得下</translation>
    </message>
    <message>
        <source>{action}, so that more requests fit</source>
        <translation>{action}，让更多请求放得下</translation>
    </message>
    <message>
        <source>{call:,} tokens in the call, {rest:,} in the text</source>
        <translation>调用占 {call:,} token，文本占 {rest:,}</translation>
    </message>
    <message>
        <source>{cost} spent</source>
        <translation>共花费 {cost}</translation>
    </message>
    <message>
        <source>{cost} with subagents</source>
        <translation>含子代理 {cost}</translation>
    </message>
    <message>
        <source>{count:,} bytes are damaged or are not zstd data.</source>
        <translation>有 {count:,} 字节已损坏或不是 zstd 数据。</translation>
    </message>
    <message>
        <source>{count:,} cached</source>
        <translation>{count:,} 已缓存</translation>
    </message>
    <message>
        <source>{count:,} characters</source>
        <translation>{count:,} 个字符</translation>
    </message>
    <message>
        <source>{count:,} min</source>
        <translation>{count:,} 分钟</translation>
    </message>
    <message>
        <source>{count:,} more</source>
        <translation>还有 {count:,} 个</translation>
    </message>
    <message>
        <source>{count:,} requests missed the cache for {tokens} tokens.</source>
        <translation>{count:,} 次请求共有 {tokens} token 未命中缓存。</translation>
    </message>
    <message>
        <source>{count:,} settings compared</source>
        <translation>比较了 {count:,} 种设置</translation>
    </message>
    <message>
        <source>{count:,} settings simulated, against no savings at all</source>
        <translation>已模拟 {count:,} 种设置，与完全不节省相比</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} token</translation>
    </message>
    <message>
        <source>{count:,} tokens in all prompts together</source>
        <translation>所有提示词合计 {count:,} token</translation>
    </message>
    <message>
        <source>{count:,} with nothing shortened</source>
        <translation>不做任何缩短时为 {count:,}</translation>
    </message>
    <message>
        <source>{count} changed</source>
        <translation>{count} 项已修改</translation>
    </message>
    <message>
        <source>{count} invalid, not used</source>
        <translation>{count} 项无效，未采用</translation>
    </message>
    <message>
        <source>{count} more…</source>
        <translation>另有 {count} 项…</translation>
    </message>
    <message>
        <source>{count} s</source>
        <translation>{count} 秒</translation>
    </message>
    <message>
        <source>{count} sessions have {part} in their id: {ids}</source>
        <translation>有 {count} 个会话的 id 包含 {part}：{ids}</translation>
    </message>
    <message>
        <source>{count} sessions match {session}.</source>
        <translation>有 {count} 个会话与 {session} 匹配。</translation>
    </message>
    <message>
        <source>{count} smaller findings, each worth under {share:.0%}</source>
        <translation>另有 {count} 项，每项不到 {share:.0%}</translation>
    </message>
    <message>
        <source>{count} tokens</source>
        <translation>{count} token</translation>
    </message>
    <message>
        <source>{count} tokens ran on self-hosted models.</source>
        <translation>{count} token 用于自托管模型。</translation>
    </message>
    <message>
        <source>{count} tokens sent</source>
        <translation>发送 {count} token</translation>
    </message>
    <message>
        <source>{count} tokens used</source>
        <translation>共使用 {count} token</translation>
    </message>
    <message>
        <source>{count} tokens were free.</source>
        <translation>{count} token 免费。</translation>
    </message>
    <message>
        <source>{cut}, {share:.0%} from their start</source>
        <translation>{cut}，其中 {share:.0%} 取自开头</translation>
    </message>
    <message>
        <source>{done:,} of {total:,} sessions</source>
        <translation>{done:,} / {total:,} 个会话</translation>
    </message>
    <message>
        <source>{done} of {total} runs. So far: {spent}.</source>
        <translation>已运行 {done}/{total} 次。目前：{spent}。</translation>
    </message>
    <message>
        <source>{file} belongs to dsh, so it is not written. Name another.</source>
        <translation>{file} 属于 dsh，因此不会写入。请另选一个文件。</translation>
    </message>
    <message>
        <source>{file} cannot be edited without changing something else in it, such as an alias. Edit it by hand.</source>
        <translation>编辑 {file} 会连带改动其中的其他内容（如别名）。请手动编辑。</translation>
    </message>
    <message>
        <source>{file} cannot be read ({cause}). It is kept as {kept}.</source>
        <translation>无法读取 {file}（{cause}），已将其保留为 {kept}。</translation>
    </message>
    <message>
        <source>{file} does not end in .html or .md.</source>
        <translation>{file} 的扩展名不是 .html 或 .md。</translation>
    </message>
    <message>
        <source>{file} does not end in .html, .csv or .json. Name the --format.</source>
        <translation>{file} 不以 .html、.csv 或 .json 结尾。请指定 --format。</translation>
    </message>
    <message>
        <source>{file} has changed since it was checked. Check it again.</source>
        <translation>{file} 在检查后发生了变化。请重新检查。</translation>
    </message>
    <message>
        <source>{file} has changed since the apply, and a revert would lose that. The earlier text is in {backup}.</source>
        <translation>{file} 在应用后又被改动过，撤回会丢失这些改动。原内容保存在 {backup}。</translation>
    </message>
    <message>
        <source>{file} has changed since the apply, which created it.</source>
        <translation>{file} 由那次应用创建，之后又被改动过。</translation>
    </message>
    <message>
        <source>{file} is larger than the limit of {limit} MB.</source>
        <translation>{file} 超过了 {limit} MB 的上限。</translation>
    </message>
    <message>
        <source>{file} is larger than {limit} MiB.</source>
        <translation>{file} 超过 {limit} MiB。</translation>
    </message>
    <message>
        <source>{file} is not a tokenizer.json of at most 256 MB.</source>
        <translation>{file} 不是 256 MB 以内的 tokenizer.json。</translation>
    </message>
    <message>
        <source>{file} is not a valid patch, at line {line}: {cause}.</source>
        <translation>{file} 不是有效的补丁，第 {line} 行：{cause}。</translation>
    </message>
    <message>
        <source>{file} is not a valid patch: {cause}.</source>
        <translation>{file} 不是有效的补丁：{cause}。</translation>
    </message>
    <message>
        <source>{file} is not an index. Name another with --index.</source>
        <translation>{file} 不是索引。请用 --index 指定另一个文件。</translation>
    </message>
    <message>
        <source>{file} is not on this computer any more. dsh deletes these files after 30 days.</source>
        <translation>{file} 已不在这台电脑上。dsh 会在 30 天后删除这类文件。</translation>
    </message>
    <message>
        <source>{file} is not valid JSON: {cause}.</source>
        <translation>{file} 不是有效的 JSON：{cause}。</translation>
    </message>
    <message>
        <source>{file} was not a readable index. It is kept as {kept}, and the index has been rebuilt.</source>
        <translation>{file} 不是可读的索引，已保留为 {kept}，索引现已重建。</translation>
    </message>
    <message>
        <source>{file} was written by a newer dsh-inspector.</source>
        <translation>{file} 由更新版本的 dsh-inspector 写入。</translation>
    </message>
    <message>
        <source>{file}, line {line}: this entry has no effect, because no row before it has its id and name.</source>
        <translation>{file} 第 {line} 行：此补丁项不起作用，因为之前没有 id 和 name 与之相符的配置行。</translation>
    </message>
    <message>
        <source>{file}, line {line}: this entry has no effect, because no row has its id. Did you mean {row}?</source>
        <translation>{file} 第 {line} 行：此条目不起作用，因为没有哪一行使用这个 id。是想写 {row} 吗？</translation>
    </message>
    <message>
        <source>{file}, line {line}: {fault} dsh then runs without {plugin}.</source>
        <translation>{file} 第 {line} 行：{fault}dsh 将不加载 {plugin}。</translation>
    </message>
    <message>
        <source>{file}, line {line}: {fault} {plugin} may refuse this config.</source>
        <translation>{file} 第 {line} 行：{fault}{plugin} 可能拒绝此配置。</translation>
    </message>
    <message>
        <source>{file}, line {line}: {key} has no effect beside id. Settings go under config; disabled: true turns a row off.</source>
        <translation>{file} 第 {line} 行：{key} 与 id 并列时不起作用。设置应写在 config 下；disabled: true 可关闭配置行。</translation>
    </message>
    <message>
        <source>{first} {second}</source>
        <translation>{first}{second}</translation>
    </message>
    <message>
        <source>{first} · {second}</source>
        <translation>{first} · {second}</translation>
    </message>
    <message>
        <source>{headline} (probably)</source>
        <translation>{headline}（很可能）</translation>
    </message>
    <message>
        <source>{home} has no profile. dsh makes one when it first runs there.</source>
        <translation>{home} 中没有 profile。dsh 首次在那里运行时会创建一个。</translation>
    </message>
    <message>
        <source>{hours:.1f} h</source>
        <translation>{hours:.1f} 小时</translation>
    </message>
    <message>
        <source>{hours} h {minutes} min</source>
        <translation>{hours} 小时 {minutes} 分</translation>
    </message>
    <message>
        <source>{key} cannot hold {name}. The nearest is {nearest}.</source>
        <translation>{key} 不能包含 {name}。最接近的是 {nearest}。</translation>
    </message>
    <message>
        <source>{key} is not a section. Settings go under budget, squeeze, live or fold.</source>
        <translation>{key} 不是配置分区。设置应放在 budget、squeeze、live 或 fold 之下。</translation>
    </message>
    <message>
        <source>{key} must be {wanted}, not {value}.</source>
        <translation>{key} 必须是{wanted}，不能是 {value}。</translation>
    </message>
    <message>
        <source>{key} must be {wanted}.</source>
        <translation>{key} 必须是{wanted}。</translation>
    </message>
    <message>
        <source>{marker} was made before logging, so its text is not in the log.</source>
        <translation>{marker} 在写入日志前就已生成，其文本不在日志中。</translation>
    </message>
    <message>
        <source>{minutes:.1f} min</source>
        <translation>{minutes:.1f} 分钟</translation>
    </message>
    <message>
        <source>{minutes} min</source>
        <translation>{minutes} 分钟</translation>
    </message>
    <message>
        <source>{missed:,} of {replies:,} replies ({risk:.1%}) would miss something</source>
        <translation>{replies:,} 条回复中有 {missed:,} 条（{risk:.1%}）会缺少所需内容</translation>
    </message>
    <message>
        <source>{missed}, and {starved:,} of {deliveries:,} edits and answers would lack much of what was read for them</source>
        <translation>{missed}，{deliveries:,} 次编辑和回答中有 {starved:,} 次会缺少为其所读的大部分内容</translation>
    </message>
    <message>
        <source>{model} passed {on} of {count} with the settings, and {off} without</source>
        <translation>在 {count} 项中，{model} 使用这些设置时通过 {on} 项，不使用时通过 {off} 项</translation>
    </message>
    <message>
        <source>{model} reported no usage, so sizes are counted with {counter}.</source>
        <translation>{model} 没有报告用量，所以大小用{counter}计数。</translation>
    </message>
    <message>
        <source>{model} · format v{version}</source>
        <translation>{model} · 格式 v{version}</translation>
    </message>
    <message>
        <source>{name} is a plain log among packed ones. dsh resumes no session until it is moved away.</source>
        <translation>{name} 是混在打包日志中的未打包日志。移走它之前，dsh 不会恢复任何会话。</translation>
    </message>
    <message>
        <source>{path} is not a folder.</source>
        <translation>{path} 不是文件夹。</translation>
    </message>
    <message>
        <source>{place:,} of {count:,}</source>
        <translation>{place:,} / {count:,}</translation>
    </message>
    <message>
        <source>{place:,} of {count:,} in {pane}</source>
        <translation>{pane}：{place:,} / {count:,}</translation>
    </message>
    <message>
        <source>{place}: {cause}</source>
        <translation>{place}：{cause}</translation>
    </message>
    <message>
        <source>{plugin} is disabled. Its settings count once it is turned on again.</source>
        <translation>{plugin} 已禁用。重新启用后，其设置才会生效。</translation>
    </message>
    <message>
        <source>{plugin} is installed, but switched off in the profile {name}. Switch it on in dsh first.</source>
        <translation>{plugin} 已安装，但在 profile {name} 中被关闭。请先在 dsh 中启用它。</translation>
    </message>
    <message>
        <source>{plugin} is loaded more than once. Only the row that wins is changed.</source>
        <translation>{plugin} 被加载了多次。只修改最终生效的配置行。</translation>
    </message>
    <message>
        <source>{plugin} is not in this profile, so there is nothing to turn off.</source>
        <translation>这个 profile 里没有 {plugin}，无需关闭。</translation>
    </message>
    <message>
        <source>{plugin} is not installed in the profile {name}. {how}</source>
        <translation>profile {name} 中没有安装 {plugin}。{how}</translation>
    </message>
    <message>
        <source>{plugin} is turned off until live mode is removed.</source>
        <translation>在移除实时模式之前，{plugin} 保持关闭。</translation>
    </message>
    <message>
        <source>{plugin} is turned on by the home patch ({file}, line {line}), which serves every profile. Turn it off there first, so that nothing is shortened twice.</source>
        <translation>{plugin} 由主目录补丁启用（{file} 第 {line} 行），该补丁作用于所有 profile。请先在那里关闭它，以免内容被缩短两次。</translation>
    </message>
    <message>
        <source>{plugin} runs too, so results are shortened twice. Install live mode again.</source>
        <translation>{plugin} 也在运行，结果会被缩短两次。请重新安装实时模式。</translation>
    </message>
    <message>
        <source>{plugin} runs where this program cannot turn it off and on again. Turn it off by hand first, so that nothing is shortened twice.</source>
        <translation>{plugin} 所在的位置使本程序无法将其关闭后再启用。请先手动关闭它，以免内容被缩短两次。</translation>
    </message>
    <message>
        <source>{prompt:,}</source>
        <translation> {prompt:,}</translation>
    </message>
    <message>
        <source>{provider} holds less than dsh was told. Give its true window as model.window.</source>
        <translation>{provider} 能容纳的内容比告诉 dsh 的少。请用 model.window 给出真实的窗口。</translation>
    </message>
    <message>
        <source>{provider} refused a request ({code}): {cause}</source>
        <translation>{provider} 拒绝了请求（{code}）：{cause}</translation>
    </message>
    <message>
        <source>{recorded:,} tokens sent; {current:,} with the previewed setting</source>
        <translation>发送了 {recorded:,} token；按预览中的设置为 {current:,}</translation>
    </message>
    <message>
        <source>{requests:,} requests with {prompt:,} prompt tokens, {fresh:,} of them not cached</source>
        <translation>{requests:,} 次请求，共 {prompt:,} 个提示词 token，其中 {fresh:,} 个未命中缓存</translation>
    </message>
    <message>
        <source>{row} gets these settings.</source>
        <translation>{row} 将使用这些设置。</translation>
    </message>
    <message>
        <source>{saving}; {risk}.</source>
        <translation>{saving}；{risk}。</translation>
    </message>
    <message>
        <source>{seconds:.1f} s</source>
        <translation>{seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>{share:.0%} from the cache</source>
        <translation>{share:.0%} 来自缓存</translation>
    </message>
    <message>
        <source>{share:.0%} of the bill</source>
        <translation>占费用 {share:.0%}</translation>
    </message>
    <message>
        <source>{share:.0%} of the waiting</source>
        <translation>占等待时间 {share:.0%}</translation>
    </message>
    <message>
        <source>{share:.0%} of tokens</source>
        <translation>占 token {share:.0%}</translation>
    </message>
    <message>
        <source>{source} is not a counter. Give estimator, four-characters, a tokenizer.json or a hub name (org/model).</source>
        <translation>{source} 不是计数器。请指定 estimator、four-characters、tokenizer.json 文件或 hub 名称（org/model）。</translation>
    </message>
    <message>
        <source>{source} is not a tokenizer.json: {cause}</source>
        <translation>{source} 不是 tokenizer.json：{cause}</translation>
    </message>
    <message>
        <source>{stage}: {reason} (nothing is lost)</source>
        <translation>{stage}：{reason}（无损）</translation>
    </message>
    <message>
        <source>{stage}: {reason} ({count:,} characters)</source>
        <translation>{stage}：{reason}（{count:,} 个字符）</translation>
    </message>
    <message>
        <source>{state} · sessions: {count:,}</source>
        <translation>{state} · {count:,} 个会话</translation>
    </message>
    <message>
        <source>{text} is not a number, such as 0.15.</source>
        <translation>{text} 不是数字，请填写如 0.15 的数值。</translation>
    </message>
    <message>
        <source>{text} is not pinned.</source>
        <translation>{text} 不是必留项。</translation>
    </message>
    <message>
        <source>{time} wait</source>
        <translation>等待 {time}</translation>
    </message>
    <message>
        <source>{tokens}, for {money}</source>
        <translation>{tokens}，费用 {money}</translation>
    </message>
    <message>
        <source>{tokens}, next to none saved</source>
        <translation>{tokens}，几乎没有节省</translation>
    </message>
    <message>
        <source>{tool} call</source>
        <translation>{tool} 调用</translation>
    </message>
    <message>
        <source>{type} is a plugin&apos;s event and is not marked ignorable.</source>
        <translation>{type} 是插件的事件，且未标为 ignorable。</translation>
    </message>
    <message>
        <source>{verdict}.</source>
        <translation>{verdict}。</translation>
    </message>
    <message>
        <source>{version}, simulated</source>
        <translation>{version}（模拟）</translation>
    </message>
    <message>
        <source>{what} against the saving</source>
        <translation>{what}与节省的关系</translation>
    </message>
    <message>
        <source>{what}. It needed: {answer}. It replied: {reply}</source>
        <translation>{what}。所需内容：{answer}。模型的回复：{reply}</translation>
    </message>
    <message>
        <source>“{choice}” and harsher settings are not offered, as it did worse in a trial: {passes}.</source>
        <translation>不提供“{choice}”及更激进的设置，因为它在试测中表现更差：{passes}。</translation>
    </message>
    <message>
        <source>“{title}” ran out of room</source>
        <translation>“{title}”因空间不足而停止</translation>
    </message>
    <message>
        <source>⋯ {count:,} unchanged lines</source>
        <translation>⋯ {count:,} 行未改动</translation>
    </message>
    <message>
        <source>✓ Adopted</source>
        <translation>✓ 已采用</translation>
    </message>
    <message>
        <source>✓ passed</source>
        <translation>✓ 通过</translation>
    </message>
    <message>
        <source>✗ failed</source>
        <translation>✗ 未通过</translation>
    </message>
</context>
</TS>

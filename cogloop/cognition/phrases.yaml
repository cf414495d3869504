done: {en: "Done: {goal}.", zh: "已完成：{goal}。"}
nothing to do: {en: "Nothing to do: no rule makes a goal of that.", zh: "没有规则把它变成目标，所以什么都没做。"}
not understood: {en: "I don't know how to do that, so I did nothing.", zh: "这个我不会做，所以什么都没做。"}
unplaced:
  en: "I can't do that, so I did nothing. I could not place: {words}."
  zh: "这个我做不了，所以什么都没做。没看懂的词：{words}。"
which value: {en: "What {parameter} should I use for {skill}?", zh: "{skill} 的 {parameter} 是什么？"}
nothing found: {en: "{skill} found nothing.", zh: "{skill} 什么也没找到。"}

approval: {en: "{preview}\nGo ahead? (yes/no)", zh: "{preview}\n要执行吗？（是/否）"}
several: {en: "This takes {count} steps:\n\n{previews}\n", zh: "一共 {count} 步：\n\n{previews}\n"}
more to come: {en: "Further steps depend on this, and will be shown in their turn.", zh: "后面的步骤取决于这里的结果，届时会另行确认。"}
maybe no order: {en: "I am not sure that you want this done, because of “{words}”.", zh: "因为“{words}”，我不确定你是不是要我这样做。"}
partly: {en: "I stopped part-way. This was done:\n{done}\nThe rest was not done. {why}", zh: "只做了一部分。已完成：\n{done}\n其余的没有做。{why}"}
denied: {en: "That was not approved, so I did not do it.", zh: "没有得到批准，所以我没有执行。"}
uncertain:
  en: "This was under way when I lost track of it, and may have happened:\n{preview}\nDid it? (yes: go on; no: do it again)"
  zh: "这一步执行到一半就没了消息，可能已经完成：\n{preview}\n它完成了吗？（是：继续；否：再做一次）"
raised:
  en: "This ended in an error ({error}), and may have happened even so:\n{preview}\nDid it? (yes: go on; no: do it again)"
  zh: "这一步报错了（{error}），但可能已经完成：\n{preview}\n它完成了吗？（是：继续；否：再做一次）"
raised again:
  en: "This ended in an error again ({error}), and may have happened even so:\n{preview}\nDid it? (yes: go on; no: give up on it)"
  zh: "这一步再次报错（{error}），但可能已经完成：\n{preview}\n它完成了吗？（是：继续；否：放弃这一步）"
uncertain undo:
  en: "I was undoing this when I lost track of it:\n{preview}\nWas it undone? (yes: go on; no: undo it now)"
  zh: "撤销这一步时中断了：\n{preview}\n它已经撤销了吗？（是：继续；否：现在撤销）"
changed: {en: "This has changed since you saw it, so I ask again.", zh: "这一步在你确认之后有了变化，请重新确认。"}
still waiting: {en: "(Still waiting for your answer: {question})", zh: "（还在等你答复：{question}）"}
forgotten: {en: "Part of this request has been forgotten, so it ends here.", zh: "这个请求的部分内容已被遗忘，所以到此为止。"}
still running: {en: "{skill} had started, and may have taken effect.", zh: "{skill} 已经开始，可能已经生效。"}
no result: {en: "it took place, but its result is lost", zh: "已经执行，但结果丢失了"}
not stored: {en: "it needs a value of the type {type}, which the journal cannot restore as it was", zh: "它需要 {type} 类型的值，而日志无法原样恢复它"}
diverged: {en: "the recorded run made no such call", zh: "原来的运行里没有这次调用"}

conflict: {en: "These goals conflict. Which one should I pursue?", zh: "这些目标互相冲突，要做哪一个？"}
outranked: {en: "I dropped “{goal}”, which conflicts with “{other}”.", zh: "“{goal}”与“{other}”冲突，已放弃。"}
unsupported: {en: "I did not “{goal}”, because “{other}” was not done.", zh: "“{other}”没有完成，所以没有“{goal}”。"}

gave up: {en: "I gave up on “{goal}”: {why}.", zh: "我放弃了“{goal}”：{why}。"}
unheard: {en: "I could not take up what came in last: {why}.", zh: "最后收到的内容没有处理：{why}。"}
last setback: {en: "{why} (last: {reason})", zh: "{why}（最后一次：{reason}）"}
budget: {en: "the run used up its ticks (Limits.ticks)", zh: "这次运行的步数用完了"}
model calls: {en: "the run used up its model calls (Limits.model_calls)", zh: "这次运行的模型调用次数用完了"}
tokens: {en: "the run used up its tokens (Limits.tokens)", zh: "这次运行的 token 用完了"}
no model: {en: "no model could take it", zh: "没有模型能处理它"}
stalled: {en: "{reason} Run {run} is paused, and can be resumed.", zh: "{reason} 运行 {run} 已暂停，可以稍后继续。"}
cannot see: {en: "An image or a sound needs a model that takes it, and there is none.", zh: "图片或声音需要能处理它的模型，但没有这样的模型。"}
awaiting: {en: "I am waiting for {agent}, in run {run}.", zh: "正在等 {agent} 完成运行 {run}。"}
rolled back: {en: "These steps were undone: {skills}.", zh: "已撤销这些步骤：{skills}。"}
expired: {en: "No answer came in time, so this was cancelled.", zh: "没有及时得到答复，已取消。"}
cancelled: {en: "This was cancelled.", zh: "已取消。"}
no such type: {en: "No skill gives that type of answer, and there is no model to write one.", zh: "没有技能给出这种类型的结果，也没有模型可用。"}
from content:
  en: "You did not give this, and it may come from something that I read: {values}."
  zh: "这不是你给的，可能来自我读到的内容：{values}。"
guess: {en: "I am not sure that this is what you meant.", zh: "我不确定这是不是你的意思。"}
unsettled: {en: "An earlier {skill} may have happened, and that is not settled (run {run}).", zh: "之前的 {skill} 可能已经生效，还没有确认（运行 {run}）。"}
needs its model: {en: "A model was leading this run, and this agent has none that takes tools.", zh: "这次运行原本由模型主导，而当前的智能体没有能调用工具的模型。"}
repeated: {en: "This has been done once already.", zh: "这一步已经做过一次了。"}
time: {en: "the run used up its time", zh: "这次运行的时间用完了"}
fruitless: {en: "too many tries in a row led nowhere", zh: "连续多次尝试都没有进展"}
oscillation: {en: "I was going round in circles", zh: "一直在原地打转"}
nothing new: {en: "repeating the same steps added nothing", zh: "重复同样的步骤没有带来新结果"}
failed path: {en: "every way that I know has failed", zh: "我知道的办法都失败了"}
resting: {en: "the skills that it needs keep failing, and are resting", zh: "所需的技能连续失败，暂时停用"}
avoided: {en: "every way needs a skill that this branch avoids", zh: "每种办法都要用到本分支避开的技能"}
invalid: {en: "its plan is not valid", zh: "它的计划无效"}
no operation: {en: "no operation applies, and the workflow is not done", zh: "没有可用的操作，而工作流尚未完成"}
no way: {en: "no skills bring that about", zh: "没有技能能做到"}
not found: {en: "the search used up its states (Limits.states)", zh: "搜索的状态数用完了（Limits.states）"}
outlook not found: {en: "No plan was found, but there may be one.", zh: "没有找到计划，但不排除存在。"}
outlook unreachable: {en: "It is unreachable: no order of the steps leads there.", zh: "这个目标无法达到：任何步骤顺序都不行。"}
out of reach: {en: "It is unreachable: nothing leads to {conditions}.", zh: "这个目标无法达到：没有办法得到 {conditions}。"}
does not hold: {en: "this does not hold: {conditions}", zh: "以下条件不成立：{conditions}"}
did not give: {en: "it did not bring about {conditions}", zh: "它没有带来 {conditions}"}
met early: {en: "the goal is met already", zh: "目标已经达到"}
deadlock: {en: "it waits for a goal that cannot end first", zh: "它在等一个不可能先完成的目标"}
stopped: {en: "it is not safe or allowed to try again", zh: "不能再试"}
noted:
  en: Noted. I will not read "{request}" that way again.
  zh: 知道了，以后不会这样理解“{request}”。

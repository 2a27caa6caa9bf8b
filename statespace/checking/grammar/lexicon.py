"""The words of the grammar, in English and Chinese, by kind. `_` stands for a space.

A word under two kinds counts as both in turn: "returns" is read as "moves back".
"""

GRAMMAR = {
    # Verbs, by whether they take an object: never, always or sometimes.
    "go": """go goes went going come comes came walk walks walked travel travels travelled
        traveled head heads headed ride rides
        划 划船 乘船 坐船 驾船 撑船 开船 走""",
    "cross": "cross crosses crossed",
    "cross across": "cross_over crosses_over crossed_over",
    "carry": """take takes took bring brings brought carry carries carried ferry ferries ferried
        transport transports transported escort escorts escorted transfer transfers ship ships
        运 送 运送 载 载着""",
    "row": "row rows rowed sail sails sailed paddle paddles paddled",
    "move": "move moves moved",
    "move back": "return returns returned",
    "carry back": "带回 带回来 带回去",
    "send": "send sends sent 派 让",
    "with": "with along_with together_with accompanied_by carrying taking bringing holding",
    # "With", but only before the verb: 回来带羊 is to come back and fetch the goat.
    "bringing": "带 带着 带上 拿 拿着 携带 把 将",
    "without": "without",
    "leave": """leave leaves leaving left_behind drop drops drop_off drops_off dropping_off
        留下 放下""",
    "only": "only just",
    "alone": """alone solo empty empty_-_handed empty_handed by_himself by_herself by_itself
        by_themselves by_yourself on_his_own on_her_own on_its_own on_your_own
        with_an_empty_boat in_an_empty_boat
        独自 独自一人 单独 自己 一个人
        空手 空船 不带东西 不带任何东西 什么都不带 什么也不带""",
    "nobody": "nothing nobody none no_one ∅ ø 无 空",
    "rower": "he she you i we boatman ferryman peasant man 他 人 船夫 农民",
    "it": "it them him her 它",
    # Ways.
    "over": "over forward forwards outward forward_trip",
    "back": "back return_trip backward backwards 回 回来 回去 返回 返航 折返",
    "across": """across over_the_river over_the_bridge
        过河 渡河 过桥 过去 过来 去 过""",
    "rightward": r"→ ⟶ ➡ ➔ ➜ ⇒ ⟹ > \to \rightarrow \Rightarrow \longrightarrow",
    "leftward": r"← ⟵ ⬅ ⇐ ⟸ < \leftarrow \Leftarrow \longleftarrow",
    "to": "to onto towards toward 到 至 往 向 到达 前往",
    "from": "from 从 由",
    "at": "at on in by using 在 用",
    "near": "near start starting original initial origin 起始岸 本岸 此岸 原岸 起点 出发点",
    "far": "far ending destination goal target 彼岸 终点",
    "other": "other opposite 对岸 另一边 对面 河对岸 河对面",
    "vessel": "boat raft torch flashlight lantern lamp light 船 小船 火把 手电筒 手电 灯",
    # What joins, parts and counts.
    "and": "and , + & 、 - – — 和 与 跟 及",
    "then": """then next first finally lastly now after_that afterwards
        然后 后 之后 接着 再 先 首先 最后""",
    "stop": ". ! 。",
    "semicolon": ";",
    "colon": ": =",
    "bar": "| / ‖ ~",
    "open": "( [ { 【 ⟨",
    "close": ") ] } 】 ⟩",
    "times": "x ×",
    "both": "both",
    "article": """the his your remaining last same more of_the
        个 名 位 只 头 匹 条 棵 颗 袋 另""",
    "title": "person walker",  # only before a name: "person 1" may be the first, or take 1
    "filler": """together again along safely there behind river bridge bank side shore of_the_river
        of_the_bridge with_him with_her with_you himself herself yourself
        一起 一同 又 了 河 岸 安全""",
    "quote": "' \" ‘ ’ “ ” * ` $ _ ✓ ✔ ✅ \ufe0f \ufeff",
    # What is said about a solution, and moves nobody.
    "label": "move_: moves_: action_: crossing_: crossings_: trip_: load_: 动作 操作",
    "state": "state states safe 状态 初始 目标",
    "measure": """time total cost elapsed taken spent min mins minute minutes sec secs second
        seconds hour hours 时间 用时 耗时 总 共 总共 共计 分钟 分 秒""",
    "remark": """solution answer final my our here here's
        is are it's that's done solved finished
        complete completed end success reached found puzzle problem steps step crossings trips
        path plan optimal best everyone everybody all ok sure
        解 解答 答案 方案 步骤 如下 完成 成功 结束 全部 步 次""",
    # What tells a harmless remark from one that changes the answer. No crossing has these.
    "stay": """stay stays staying remain remains remaining_: wait waits waiting eat eats eaten
        留 等 吃""",
    "also": "also too plus as_well instead_of but 还 也",
    "amend": """wait_, wait_. wait_! no_wait no_, oops sorry actually correction i_mean not_really
        wrong mistake incorrect invalid fails undo skip repeat repeats repeated twice thrice ✗ ❌
        instead should_be should_have scratch_that ignore cancel cancelled canceled optional
        不对 不行 等等 错 重来 重复 撤销 改为 改成 换成 更正 应为 应该是 取消 作废 两次""",
    # Plain words that have no place in the grammar, listed so that no symbol is taken for them.
    "unknown": "no not do so if or as be me up us can may yet had has was did for",
}

COUNTS = [
    "zero 零",
    "one a an another a_single 一",
    "two 二 两",
    "three 三",
    "four 四",
    "five 五",
    "six 六",
    "seven 七",
    "eight 八",
    "nine 九",
    "ten 十",
    "eleven 十一",
    "twelve 十二",
]

# Other words for the well-known actors and banks, beside those of the language's file.
VARIANTS = {
    "left": "左 左边",
    "right": "右 右边",
    "island": "岛",
    "goat": "山羊",
    "cabbage": "菜 卷心菜 卷菜 蔬菜",
    "rice": "大米",
    "missionaries": "修道士 牧师",
    "cannibals": "食人族 食人者",
    "father": "dad 父亲",
    "mother": "mom mum 母亲",
    "officer": "policeman police_officer cop",
    "thief": "criminal prisoner 犯人",
    "children": "小孩",
}
# Likewise for the stem of a numbered name: "wife 2" is w2.
STEMS = {"h": "husband 丈夫", "w": "wife 妻子", "A_": "agent", "a_": "actor"}

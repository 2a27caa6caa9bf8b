"""Every word of the grammar, in English and Chinese, by kind. `_` stands for a space.

A word under two kinds counts as both in turn: "returns" is read as "moves back".
"""

WORDS = {
    # Verbs, by whether they take an object: never, always or sometimes.
    "go": """go goes went come comes came walk walks walked travel travels head heads cross crosses
        crossed 划 划船 乘船 坐船 驾船 撑船 开船 走""",
    "go across": "cross_over crosses_over crossed_over",
    "carry": """take takes took bring brings brought carry carries carried ferry ferries ferried
        transport transports transported escort escorts transfer transfers
        运 送 运送 载 载着""",
    "row": "row rows rowed sail sails sailed paddle paddles paddled",
    "move": "move moves moved",
    "move back": "return returns returned",
    "carry back": "带回 带回来 带回去",
    "with": "with along_with together_with accompanied_by carrying taking bringing holding",
    # "With", but only before the verb: 回来带羊 is to come back and fetch the goat.
    "bringing": "带 带着 带上 拿 拿着 携带 把 将",
    # Who is aboard.
    "alone": """alone solo empty empty_-_handed empty_handed by_himself by_herself by_itself
        by_themselves by_yourself on_his_own on_her_own on_its_own with_an_empty_boat
        独自 独自一人 单独 自己 一个人 空手 空船 不带东西 不带任何东西 什么都不带 什么也不带""",
    "nobody": "nothing nobody none no_one ∅ ø 无 空",
    "rower": "he she you i boatman ferryman peasant man 他 人 船夫 农民",
    "times": "x ×",
    "vessel": "boat raft torch flashlight lantern lamp 船 小船 火把 手电筒 手电 灯",
    # Which way.
    "over": "over forward forwards outward forward_trip",
    "back": "back return_trip backward backwards 回 回来 回去 返回 返航 折返",
    "across": "across over_the_river over_the_bridge 过河 渡河 过桥 过去 过来 去 过",
    "rightward": r"→ ⟶ ➡ ➔ ➜ ⇒ ⟹ > \to \rightarrow \Rightarrow \longrightarrow",
    "leftward": r"← ⟵ ⬅ ⇐ ⟸ < \leftarrow \Leftarrow \longleftarrow",
    "to": "to onto towards toward 到 至 往 向 到达 前往",
    "from": "from 从 由",
    "at": "at on in by using 在 用",
    "near": "near starting original start_side start_bank 起始岸 本岸 此岸 原岸 出发点",
    "far": "far destination 彼岸",
    "other": "other opposite 对岸 另一边 对面",
    # Times, and what a line may begin with.
    "time": "time time_taken cost 时间 用时 耗时",
    "total": "total total_time elapsed time_elapsed elapsed_time 共 总共 共计 累计 总用时 总时间",
    "unit": "min mins minute minutes sec secs seconds hour hours 分钟 分 秒",
    "heading": "move_: moves_: action_: crossing_: trip_: load_: answer_: solution_: 动作_: 答案_:",
    "status": "state_: start_: initial_: initial_state_: final_state_: 状态_: 初始状态_:",
    # Signs.
    "and": "and , + & 、 和 与 跟 及",
    "then": "then next first finally lastly now after_that 然后 后 之后 接着 再 先 首先 最后",
    "stop": ". ! 。",
    "semicolon": ";",
    "colon": ": =",
    "dash": "- – —",
    "bar": "| / ‖ ~",
    "open": "( [ { 【 ⟨",
    "close": ") ] } 】 ⟩",
    # The only words that are passed over.
    "filler": """the his your remaining last again safely river bridge bank side shore person
        of_the_river of_the_bridge with_him with_her with_you
        个 名 位 只 头 匹 条 棵 颗 袋 又 了 河 岸 ' " ‘ ’ “ ” * ` $ \ufe0f""",
    # These have no place in the grammar. They are listed so that no symbols are taken for them.
    "unknown": "no not do so if or as be me my up us we it is can may yet had has was did for",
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

# The titles of a table's columns, beside the names of banks and of actors.
TITLES = {
    "number": "# no nr n number step trip trip_# move_# 步 步骤 序号",
    "move": """move moves action crossing who who_crosses load aboard boat in_boat in_the_boat
        passengers cargo people 渡河者 操作 动作 船上 乘客""",
    "way": "way direction 方向",
    "from": "from 从",
    "to": "to 到",
    "state": "state result state_after new_state 状态",
    "memory": "remembered 记录",
    "time": "time duration cost minutes time_taken 时间 用时 耗时 代价",
    "total": "total total_time elapsed time_elapsed elapsed_time cumulative_time 累计 总时间",
}

# What marks a list as the answer, and the whole of an answer that says that there is none.
ANSWER = r"moves|solution|answer|plan|答案"
NO_SOLUTION = (
    r"(there is |(it|(the|this) (puzzle|problem)) (has|is) )?"
    r"(no solution( exists)?|impossible|unsolvable|not solvable)|(此题|本题|这道题)?(无解|没有解)"
)

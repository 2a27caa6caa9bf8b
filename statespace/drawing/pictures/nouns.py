"""Which pictogram a name stands for. No picture is better than a false one.

Only the head of a name says what its bearer is: an old lion is a lion, and a lion tamer is not.
"""

import re

from statespace.support.text import singular

# Each pictogram, with its other names.
PEOPLE = {
    "person": "adult grownup human parent passenger guest friend tourist student teacher worker"
    " keeper zookeeper tamer owner rower sailor miner porter hunter twin"
    " 猎人 船夫 人 大人 成人 成年人 乘客 游客 学生 老师 主人",
    "farmer": "peasant shepherd herder goatherd 农夫 农民 农场主 牧羊人 牧人",
    "missionary": "priest monk 传教士 牧师 修道士",
    "cannibal": "野人 食人族 食人者",
    "soldier": "士兵 军人 战士",
    "officer": "cop police policeman policemen policewoman constable sheriff guard 警察 警官 警卫",
    "thief": "robber burglar bandit criminal prisoner convict 小偷 强盗 贼 罪犯 犯人 囚犯",
    "walker": "hiker traveller traveler explorer scout 旅行者 旅人 行人",
    "runner": "jogger athlete sprinter 运动员",
    "elder": "grandfather grandpa granddad grandad 爷爷 外公 老人",
    "knight": "骑士",
    "squire": "servant 侍从 随从 仆人",
    "merchant": "trader 商人",
    "pirate": "海盗",
}
KIN = {  # animals have these too
    "man": "husband father dad daddy papa uncle brother gentleman groom"
    " ferryman boatman fisherman huntsman postman"
    " 男人 丈夫 父亲 爸爸 叔叔 哥哥 先生",
    "woman": "wife mother mum mom mummy mommy mama grandmother grandma granny aunt sister lady"
    " bride ferrywoman boatwoman 女人 妻子 母亲 妈妈 奶奶 阿姨 姐姐 女士 太太",
    "boy": "son grandson lad 男孩 男生 儿子 弟弟",
    "girl": "daughter granddaughter 女孩 女生 女儿 妹妹",
    "child": "kid toddler 孩子 小孩 儿童 小朋友",
    "king": "emperor prince 王子 国王 皇帝",
    "queen": "empress princess 王后 女王 皇后 公主",
}
ANIMALS = {
    "wolf": "狼",
    "fox": "vixen 狐狸",
    "dog": "puppy hound sheepdog 狗 犬 猎狗 猎犬",
    "cat": "kitten 猫",
    "lion": "狮 狮子",
    "tiger": "tigress 虎",
    "bear": "熊 狗熊",
    "monkey": "ape chimp chimpanzee 猴 猴子",
    "goat": "羊 山羊",
    "sheep": "lamb ewe ram 绵羊 羊羔",
    "cow": "bull ox oxen calf cattle 牛 奶牛",
    "horse": "pony mare 马",
    "zebra": "斑马",
    "pig": "piglet hog 猪",
    "rabbit": "bunny hare 兔 兔子",
    "mouse": "mice rat 鼠 耗子",
    "chicken": "hen rooster chick 鸡",
    "goose": "gander 鹅",
    "duck": "duckling 鸭 鸭子",
}
THINGS = {
    "cabbage": "lettuce 菜 白菜 卷心菜 青菜 蔬菜",
    "carrot": "萝卜",
    "corn": "maize 玉米",
    "grain": "wheat barley oat bean seed 谷子 谷物 粮食 小麦 豆 豆子",
    "rice": "米 米饭",
    "cheese": "奶酪",
    "bag": "sack rucksack backpack gold money 袋子 包 背包 钱袋 金子",
    "box": "crate parcel package chest cargo 箱子 木箱 盒子 包裹 货物",
    "boat": "船",
    "torch": "火把",
}
NOUNS = PEOPLE | KIN | ANIMALS | THINGS
_MEANT = {noun: name for name, others in NOUNS.items() for noun in [name, *others.split()]}

# Before a proper name, as in "Mrs Lee". A king may be a King Penguin, so he is not here.
TITLES = {"mr": "man", "mrs": "woman", "ms": "woman", "miss": "woman", "sir": "knight"} | {
    title: _MEANT[title] for title in ("farmer", "officer", "uncle", "aunt", "grandpa", "grandma")
}
# Compounds that are not what their head is.
IDIOMS = re.compile(
    r"\b(sea \w+|guinea pig|(hot|corn|prairie) dog|(ant|mountain) lion|flying fox|german shepherd"
    r"|(koala|panda|water) bear|(snow|gingerbread) man|computer mouse|(coffee|jelly) bean)$"
)
# Words that may follow the head, as in `knight_red`; and those that end it, as in `bag_of_corn`.
QUALIFIERS = re.compile(
    "[a-z]|ii+|iv|one|two|three|four|five|six|first|second|third|left|right|big|large|small|little"
    "|tall|short|old|young|fast|slow|heavy|red|blue|green|yellow|black|white|grey|gray|brown"
)
PREPOSITIONS = {"of", "with", "without", "from", "for", "in", "on", "at"}

_WORD = re.compile(r"[A-Z]+(?![a-zß-ÿ])|[A-Z]?[a-zß-ÿ]+|[^\W\d_A-Za-z]+")
_CHINESE_ENDING = re.compile("[甲乙丙丁戊一二三四五六七八九十号们]+$")
_CHINESE_QUALIFIERS = re.compile(".*的|(一.)?[大小老公母野胖瘦红黄蓝绿黑白灰棕]*")


def picture_named(*names: str | None) -> str | None:
    """The pictogram for the first of an actor's names, labels and tags that has one.

    >>> [picture_named(name) for name in ("wolves", "bigDog", "Wife_2", "大灰狼", "lion_tamer")]
    ['wolf', 'dog', 'woman', 'wolf', 'person']
    >>> picture_named("king_penguin"), picture_named("rex", None, "dogs")
    (None, 'dog')
    """
    return next(filter(None, (_picture(name) for name in names if name)), None)


def _picture(name: str) -> str | None:
    words = _up_to_head(name)
    if not words:
        return None
    *before, head = words
    if not head.isascii():
        return _chinese(head)
    picture = _MEANT.get(head)
    if IDIOMS.search(" ".join(words)):
        return None
    if picture in KIN and any(_MEANT.get(word) in ANIMALS for word in before):
        return None  # a lion king, a goat's kid
    is_proper = _WORD.findall(name)[-1].istitle()
    return picture or (TITLES.get(" ".join(before)) if is_proper else None)


def _up_to_head(name: str) -> list[str]:
    """The words of a name, in the singular, without those that follow its head."""
    words: list[str] = []
    for word in map(str.lower, _WORD.findall(re.split("[(（,，]", name)[0])):
        if word in PREPOSITIONS:
            break
        words.append(word if word in TITLES else singular(word))
    while words and (QUALIFIERS.fullmatch(words[-1]) or _CHINESE_ENDING.fullmatch(words[-1])):
        words.pop()
    return words


def _chinese(name: str) -> str | None:
    """The head is the longest noun that ends the name.

    One character counts only after plain qualifiers: 小猫 is a cat, but 熊猫 is a panda.
    """
    name = _CHINESE_ENDING.sub("", name)
    for start in range(len(name)):
        before, head = name[:start], name[start:]
        if head in _MEANT and (len(head) > 1 or _CHINESE_QUALIFIERS.fullmatch(before)):
            of_an_animal = _MEANT[head] in KIN and before and _chinese(before) in ANIMALS
            return None if of_an_animal else _MEANT[head]  # 兔妈妈 is no woman
    return None

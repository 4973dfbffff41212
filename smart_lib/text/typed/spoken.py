"""Numbers as people say or jot them, rewritten as a textbook would print them."""

import re

from smart_lib.text.marks import ANY_DIGIT, CLOSED, DIGIT, ONE_TO_NINE
from smart_lib.text.typed.rewriting import Rewrite
from smart_lib.text.units import MEASURE_WORDS, UNIT_AHEAD

_CAPITALS = "壹贰叁肆伍陆柒捌玖拾佰仟"  # the numerals of cheques and receipts
_LOWER = str.maketrans(_CAPITALS + "弍貮", "一二三四五六七八九十百千二二")
_PER_ONE = (
    rf"(?=一(?:[{MEASURE_WORDS}天晚夜月年周斤吨米升]|个月|小时|公斤|千克|平米|平方米){CLOSED})"
)
_MONEY = "[元钱]"
_TOLD = (
    "(?<![有共了买长重住走行第0-9.零一二两三四五六七八九十百千万])"  # after these, it is an amount
)


def _lower(match: re.Match[str]) -> str:
    return match[0].translate(_LOWER)


SPOKEN = (
    # Other characters for the numerals. 伍, 陆 and 拾 are also parts of words: 队伍 (a queue).
    Rewrite(
        "叁佰贰拾元 → 三百二十元",
        rf"(?<![队大收])(?:[{_CAPITALS}][{_CAPITALS}零万亿点]*[{_CAPITALS}万]|[壹贰叁柒捌玖弍貮]"
        rf"|[伍陆肆](?=[元圆角个本斤米吨件张倍折]|千[米克])|拾(?=[元圆])|(?<={ANY_DIGIT})[佰仟])",
        _lower,
    ),
    Rewrite("廿五人 → 二十五人", "[廿卅]", lambda match: "二十" if match[0] == "廿" else "三十"),
    Rewrite("一○八元 → 一零八元", rf"(?<={DIGIT})[○◯Oo0]+(?={DIGIT})", lambda m: "零" * len(m[0])),
    Rewrite("幺二八元 → 一二八元", rf"幺(?=[幺零{ONE_TO_NINE}])|(?<=[幺零{ONE_TO_NINE}])幺", "一"),
    Rewrite("买仨梨 → 买三个梨", "(?<![们他她我你咱哥姐弟妹爷娘])仨个?", "三个"),
    Rewrite("吃了俩梨 → 吃了两个梨", "(?<=[了买有吃要剩走来掉])俩个?", "两个"),
    Rewrite(
        "每百克 → 每一百克",
        "(?<=[每张])(?=百(?:[克米元斤]|千[米克]|公里))",
        "一",
        "^(?!.*每百.*每百)",
    ),
    # Shorthand.
    Rewrite("存2w元 → 存2万元", "(?<=[0-9])[wW](?=[元块人]|[0-9]元)", "万"),
    Rewrite("存3k元 → 存3千元", "(?<=[0-9])[kK](?=[元块人]|[0-9]元)", "千"),
    Rewrite(
        "月薪8k, → 月薪8千元,",
        rf"((?:薪|工资|收入|价|租|存款?|[花付赚]了)[是为]?[0-9.]+)([kKwW]){CLOSED}",
        lambda match: match[1] + ("千元" if match[2] in "kK" else "万元"),
    ),
    Rewrite("每本$12 → 每本12美元", r"\$([0-9]+(?:[.,][0-9]+)*)(?:美元)?", r"\1美元"),
    Rewrite("每本RMB12 → 每本¥12", "(?i)(?:rmb|cny)(?=[0-9])", "¥"),
    Rewrite("每本12rmb → 每本12元", "(?i)(?<=[0-9])(?:rmb|cny|yuan)", "元"),
    Rewrite("有5米² → 有5平方米", r"([千分厘毫]?米)(?:\^|\*\*)2(?![0-9])", r"平方\1"),
    Rewrite("有5分米³ → 有5立方分米", r"([分厘毫]?米)(?:\^|\*\*)3(?![0-9])", r"立方\1"),
    Rewrite(
        "重3点5吨 → 重3.5吨",
        rf"(?<=[0-9])[点·•・‧](?=[0-9]+(?![0-9分时日])(?:{UNIT_AHEAD}|[%倍折]))",
        ".",
    ),
    # A unit that goes without saying.
    Rewrite(
        "两百一天,多少元 → 两百元一天,多少元",
        rf"{_TOLD}((?:[0-9]+(?:\.[0-9]+)?[百千万]?)|(?:[两{ONE_TO_NINE}][百千万])+(?:{DIGIT}(?=一))?){_PER_ONE}",
        r"\1元",
        _MONEY,
    ),
    Rewrite(
        "梨二十一箱,多少元 → 梨二十元一箱,多少元",
        rf"{_TOLD}({DIGIT}十){_PER_ONE}",
        r"\1元",
        "^[^元块角毛]*(?:多少|几)[元钱块][^元块角毛]*$",  # the only price that there could be
    ),
    Rewrite(
        "每支一块,多少元 → 每支一块钱,多少元",
        rf"(每[^,.0-9人]{{1,4}}一块){CLOSED}",
        r"\1钱",
        "(?:多少|几)块?[元钱]",
    ),
    Rewrite("用1小时20, → 用1小时20分,", rf"(?<={ANY_DIGIT})(小时[0-5][0-9]){CLOSED}", r"\1分"),
    Rewrite(
        "用1分30, → 用1分30秒,",
        rf"(?<={ANY_DIGIT})(分[0-5][0-9]){CLOSED}",
        r"\1秒",
        "秒|用",
    ),
)

"""A question that stands for several: 球拍和球各多少元 (how much is each?)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.asking.echoes import spelt_out
from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.parts import Part, Problem
from smart_lib.text.questions import question_words

_EACH = "各(?![种地边题项类])自?|分别"
_TOGETHER = re.compile("[0-9共比]|^.?一(?!年级)")
_AND = "、|以及|[和与及跟](?![是为的])"
_LABEL = "[甲乙丙丁ABCD男女大小上中下前后红黄蓝白黑一二三四五六1-6]"
# Names that are written with nothing between them, and the words that each may stand for.
_FUSED = (
    "甲乙丙丁|甲乙丙|甲乙|ABC|AB|男女|大中小|大小|上中下|上下|鸡兔|龟鹤|桌椅|长宽高|长宽|客货|快慢|"
    "师[徒生]|[父母][子女]|[兄姐][弟妹]|祖孙|四五六|(?:五六|三四|一二)(?=年级)"
)
_FULL_NAMES = {
    "师": "师傅 师父 老师 教师", "徒": "徒弟", "生": "学生", "父": "父亲 爸爸", "母": "母亲 妈妈",
    "子": "儿子", "女": "女儿", "兄": "哥哥", "弟": "弟弟", "姐": "姐姐", "妹": "妹妹",
    "祖": "祖父 爷爷", "孙": "孙子", "桌": "桌子 课桌", "椅": "椅子", "客": "客车", "货": "货车",
    "快": "快车", "慢": "慢车",
}  # fmt: skip
_MEASURE = "(?:[表侧底]?面积|周长|体积|容积|半径|直径)"
_MEASURES = f"{_MEASURE}(?:(?:{_AND}){_MEASURE})+"  # such a list needs no "each"
_FIND_EACH = f"^求(?!.*两[地城]).*(?:{_AND}|{_FUSED}).*(?:的(?:速度|单价|年龄)|[两三]个?数)$"
# The words that end what comes before a list, and those that begin what comes after it.
_LEAD = (
    "^.*(?:的|原来|原有|现在|今年|实际|计划|那么|[问求则了有买时后]|买[来进]|购[进买]|运来|卖出|"
    "需要?|缴纳|养|栽|应)"
)
_TAIL = (
    "的|每|平均|原[来有]|现在|今年|实际|应|[两二三四][个种]?(?![年班月])|"
    "单价|速度|年龄|[人只棵本个]数"
)
_COUNTED = (  # 这两种树: these two kinds of tree
    "[这那]?(?P<count>[两二三四])(?!年级|班|车间)[个种位]?"
    "(?P<noun>年级|车间|小组|[^各分原现每的平应今]{0,3})"
)
_THEY = f"[他她它]们俩?(?:[两二三]人)?|{_COUNTED}"
ALIKE = "相等|同样|一样|相同|平均分|各.*各"  # then one number may answer for all
_SIZED = ("数", "角", "锐角")  # two of these need no names: they are the greater and the less
_NAME = "[^，。？；！：、0-9和与及跟的是比占有共]"


def expanded(problem: Problem) -> Problem:
    """The problem with one part for each thing asked, and every question in full."""
    parts: list[Part] = []
    for part in problem.parts:
        if part.kind == "echo":
            parts.append(spelt_out(part, parts[-1]))
            continue
        story = joined((*problem.story, *part.conditions))
        questions = list(_each(part.question, story)) if part.kind == "number" else []
        parts += [
            replace(part, question=question, span=item.span or part.span, sibling=place > 0)
            for place, (item, question) in enumerate(questions)
        ] or [part]
    return replace(problem, parts=tuple(parts))


def asks_for_several(part: Part, story: Excerpt) -> bool:
    """Whether a question that was not expanded still wants a number for each of some things."""
    each = _each_word(part.question)
    plural = each and re.search(f"[他她它]们|{_COUNTED}", part.question.text[: each.start()])
    return bool(plural) and not story.search(ALIKE)


def _each_word(question: Excerpt) -> re.Match[str] | None:
    """The 各 that spreads the question. That of 各买3个共多少元 (three of each) does not."""
    asked = question_words(question.plain)
    end = asked[-1].span[0] if asked else len(question)
    found = list(re.finditer(_EACH, question.text[:end]))
    spreads = found and not _TOGETHER.search(question.text[found[-1].end() : end])
    return found[-1] if spreads else None


def _each(question: Excerpt, story: Excerpt) -> Iterator[tuple[Excerpt, Excerpt]]:
    """Each thing in a question's list, and the question about it alone."""
    each = _each_word(question)
    if not each and not question.search(f"{_MEASURES}(?![的之比一共相])|{_FIND_EACH}"):
        return
    asked = question_words(question.plain)
    end = asked[-1].span[0] if asked else len(question)
    cut = each.start() if each else end
    rest = question.splice(each.span()) if each else question
    end -= len(question) - len(rest)
    for start, stop in ((0, cut), (cut, end)):  # the list stands before the 各, or else after it
        if listed := _listed(rest[start:stop], story):
            yield from ((item, rest.splice((start, stop), words)) for item, words in listed)
            return
    they = re.search(_THEY, rest.text[:cut])
    names = _named_in(story, they)
    if any(name[:2] in rest.text for name in names):
        return  # it names one of them after all
    yield from ((Excerpt(), rest.splice(they.span() if they else (0, 0), n)) for n in names)


def _listed(phrase: Excerpt, story: Excerpt) -> list[tuple[Excerpt, Excerpt]]:
    """The items of a list in `phrase`, each with the phrase as it would be for that item alone."""
    joints = list(re.finditer(_AND, phrase.text))
    if fused := None if joints else phrase.search(_FUSED):
        items = [phrase[i : i + 1] for i in range(*fused.span())]
        lead, tail = phrase[: fused.start()], phrase[fused.end() :]
    elif joints:
        cuts = [0, *(edge for joint in joints for edge in joint.span()), len(phrase)]
        items = [phrase[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
        lead, tail = items[0][: _lead_size(items)], items[-1][_last_size(items) :]
        items[0], items[-1] = items[0][len(lead) :], items[-1][: _last_size(items)]
    else:
        return []
    tail = tail.sub("^[两二三四](?:个?人|者)|^俩|^[两二三四][个种]?")
    return [(i, lead + _in_full(i, story, tail) + tail) for i in items] if all(items) else []


def _lead_size(items: Sequence[Excerpt]) -> int:
    first = items[0]
    if re.match(_LABEL, items[1].text) and re.search(f"{_LABEL}$", first.text):
        return len(first) - 1
    same = max(k for k in range(len(first)) if items[1].text.startswith(first.text[:k]))
    whole = same or ("的" in items[1].text and "的" in first.text)  # the items are built alike
    lead = None if whole else first[:-1].search(_LEAD)
    return lead.end() if lead else 0


def _last_size(items: Sequence[Excerpt]) -> int:
    first, last = items[0].text, items[-1].text
    if re.search(f"{_LABEL}$", first) and re.match(_LABEL, last):
        return 1  # 男、女生 (boys and girls) share their 生
    shared = (m for m in re.finditer(_TAIL, last) if m.start() and m[0] not in first[-4:])
    verb = re.search("[是为有]?$", last)
    return next((m.start() for m in shared), verb.start() if verb else len(last))


def _in_full(item: Excerpt, story: Excerpt, tail: Excerpt) -> Excerpt:
    names = (name for name in _FULL_NAMES.get(item.text, "").split() if name in story.text)
    name = next(names, item.text).removesuffix(tail.text[:1])
    return item if name in ("", item.text) else Excerpt.written(name, item.span)


def _named_in(story: Excerpt, they: re.Match[str] | None) -> list[str]:
    """Who "they" are, or "the two kinds": the first list in the story that is long enough."""
    if story.search(ALIKE):
        return []
    count = {"两": 2, "二": 2, "三": 3, "四": 4}.get(they["count"] or "") if they else None
    noun = they["noun"] if they and they["noun"] and they["noun"] not in "人者" else ""
    for names in _lists_in(story):
        if len(set(names)) == (count or len(names)) > 1:
            return [name + noun if len(name) == 1 else name for name in names]
    return [f"{size}的{noun}" for size in ("较大", "较小")] if count == 2 and noun in _SIZED else []


def _lists_in(story: Excerpt) -> Iterator[list[str]]:
    text = story.text
    yield [label for label in "甲乙丙丁" if label in text]
    yield list(dict.fromkeys(re.findall("第[一二三四](?![天次周年])个?[一-鿿]", text)))
    yield list(dict.fromkeys(re.findall("[一二三四五六](?:年级|班|车间)", text)))
    for clause in story.clauses():
        phrase = clause.sub("(?:一?共|的|[是有])?[0-9].*|(?<=.)(?:一?共|的|同时|从).*|[，。；：]")
        names = [_in_full(item, story, Excerpt()).text for item, _ in _listed(phrase, story)]
        yield [re.sub("^一[个只张把本支件条副筒台辆]", "", name) for name in names]
    compared = f"({_NAME}+?)(?:的{_NAME}+)?(?:是|比|占)({_NAME}+?)(?:的|[多少大小贵高]|便宜)"
    yield from (list(pair) for pair in re.findall(compared, text))

"""The number that a yes-or-no question turns on, and the number question that tests it.

带50元够吗 (is 50 yuan enough?) turns on the 50. Take it out, ask how much is needed, and compare.
Most such problems can be turned on more than one of their numbers, which gives a check.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.parts import Part
from smart_lib.text.passage import Quantity
from smart_lib.text.units import PERIODS, family

# A supply must be at least what is found, a demand at most that, and a claim just that.
Role = Literal["supply", "demand", "claim"]

MODAL = (
    "(?:是否|是不是)?(?:能不能|能否|能够|能|可不可以|可以|可否|可|够不够|足够|够|来得及|会不会|会)"
)
_FINISH = "完|[坐装放住容盛站][得纳]?下|[运送拉搬]走|到|赶[得上]|来得及|迟到"  # get it all done
_USED_UP = "[吃喝用烧分花发]得?完"
_LIMIT = "(?:限[载重乘坐速定]|载重|准[载乘]|核载|承重|荷载|[不能得]超过|最多[能可]?以?[载装坐乘承]?受?|预算)量?[是为]?$"
_READY = "(?:准备|带|租|预订|[只仅]有)了?$"  # what someone has got ready
_ALLOWED = "(?:计划|要求|规定|限|[离距].*还有|需在|要在|必须在?)用?$"  # the time allowed
_PURSE = "(?:[带有付拿给攒存]|准备|预算)[了着出来]?[^买]{0,2}$"
_VESSEL = "的?[一-鿿]?(?:[卡货汽]车|船|电梯|[桶瓶壶箱])"
_CONSUMES = "[吃喝用烧耗需发浇花要]|(?<![每0-9/])分(?!钟)"
_CARRIES = "[装坐乘运载住放看读写修行走跑打做铺挖搬存攒赚挣织折]|加工|生产|录入|完成"
_RECEIVERS, _HOLDERS = "人位名班组家户", "箱盒袋包瓶桶筐盘排辆车船间"  # of a rate with no verb
_SAYS = '[^，。？；！：]{0,5}(?:说|认为|算出|算得)：?"?|是不(?=是)|是否'
_ASKED_AS = {"number": "多少", "fraction": "几分之几", "percent": "百分之几", "multiple": "几倍"}
_REST = "剩|余下|找回"
_VERB = f"(?:{_CARRIES}|[吃喝用烧买发送供]|分给?)"


@dataclass(frozen=True, slots=True)
class Pivot:
    """A number of the text, with its typed span, and the problem that asks what it stands for."""

    number: Quantity
    role: Role
    words: Excerpt


@dataclass(frozen=True, slots=True)
class _Scene:
    """A part's whole text, with its numbers and the place of its question in it."""

    part: Part
    text: Excerpt
    numbers: list[Quantity]
    start: int  # of the question
    modal: tuple[int, int]  # its 能 (can) or 够 (enough)

    def asked(self, pattern: str) -> bool:
        return bool(self.part.question.search(pattern))

    def before(self, number: Quantity, pattern: str) -> bool:
        return bool(re.search(pattern, self.text.around(number.span)[0]))

    def after(self, number: Quantity, pattern: str) -> bool:
        return bool(re.match(pattern, self.text.around(number.span)[1]))

    def place(self, number: Quantity) -> Literal["story", "subject", "object"]:
        if not self.start <= number.span[0] < self.start + len(self.part.question):
            return "story"
        return "subject" if number.span[0] < self.modal[0] else "object"


def pivots(part: Part) -> Iterator[Pivot]:
    """The ways to decide whether there is enough, or whether it can be done. Plainest first."""
    text = part.text
    start = text.text.rindex(part.question.text)
    modal = part.question.search(MODAL)
    at = modal.span() if modal else (len(part.question),) * 2
    scene = _Scene(part, text, text.quantities(), start, (start + at[0], start + at[1]))
    roles = _roles(scene)
    for number in sorted(roles, key=lambda number: _awkwardness(scene, number)):
        ask = _needed if roles[number] == "supply" else _possible
        words = _without(scene, number).asking(ask(scene, number))
        yield Pivot(text.typed(number), roles[number], words)


def _roles(scene: _Scene) -> dict[Quantity, Role]:
    """The numbers that words mark as a supply or a demand, and any that stands against them."""
    marked = {q: role for q in scene.numbers if (role := _role(scene, q))}
    if scene.asked(_REST) or any(_is_plain_limit(scene, q) for q in marked):
        return marked
    implied = {q: role for q in scene.numbers if (role := _role_in_story(scene, q))}
    return {q: role for q, role in implied.items() if role not in marked.values()} | marked


def in_place(part: Part, role: Role, lead: str = "") -> Iterator[Pivot]:
    """Ask for the last number of the part where it stands. `lead` is the words that compare it."""
    text = part.text
    numbers = [q for q in text.quantities() if not q.optional]
    if not numbers or (number := numbers[-1]).form not in _ASKED_AS:
        return
    asked = _ASKED_AS[number.form] + (number.unit.name if number.unit else "")
    if number.per and text[slice(*number.span)].search("[^0-9]/"):
        asked += f"/{number.per.name}"
    before = text[: number.span[0]].sub(_SAYS)
    if lead:
        before = before.sub(f"(?:{MODAL}|有没有)?(?:{lead})了?$", "是")
    rest = re.sub('["对正了吗].*', "", text.around(number.span)[1])
    yield Pivot(text.typed(number), role, before + asked + rest + "？")


def _role(scene: _Scene, number: Quantity) -> Role | None:
    unit, place = number.unit, scene.place(number)
    if not unit or number.form != "number":
        return None
    if scene.before(number, _LIMIT) or scene.before(number, "限速"):
        return "supply" if _is_sole_limit(scene, number) else None
    if number.each or (number.optional and (place == "story" or _is_article(number))):
        return None
    if unit.dimension == "money":
        return _role_of_money(scene, number)
    if place == "object":
        within = scene.after(number, f"[以之]?内|.*(?:{_FINISH})") and not scene.asked("够")
        return "supply" if within else "demand"
    timed = unit.dimension in PERIODS
    if scene.after(number, "座位") and unit.name == "个" and not number.per:
        return "supply"
    if scene.before(number, _ALLOWED if timed else _READY) and _is_sole(scene, number, place):
        return "demand" if timed and scene.before(number, "用$") and _consumed(scene) else "supply"
    if place == "subject":
        return _role_of_subject(scene, number)
    wanted = scene.before(number, "需?要用?$") and number == scene.numbers[-1]
    return "demand" if wanted and scene.asked(_REST) else None


def _is_plain_limit(scene: _Scene, number: Quantity) -> bool:
    """A purse or a load limit is what the question is about, and the other amounts only fill it."""
    return scene.before(number, _LIMIT) or bool(number.unit and number.unit.dimension == "money")


def _role_in_story(scene: _Scene, number: Quantity) -> Role | None:
    """The role of an amount that no word marks, if it is the only one of its kind."""
    if not number.unit or number.each or number.optional or scene.place(number) != "story":
        return None
    if any(q.form != "number" for q in scene.numbers) or not _is_sole(scene, number, "story"):
        return None
    if _kind(scene, number) == "人" and scene.asked("[坐住乘]|座位"):
        return "demand"
    return None if number.unit.dimension == "money" else _role_by_rate(scene, number)


def _is_article(number: Quantity) -> bool:
    return number.value == 1 and not (number.unit and number.unit.dimension in PERIODS)


def _is_sole(scene: _Scene, number: Quantity, place: str) -> bool:
    """Whether no other amount is in this unit. One in the question stands out anyway."""
    amounts = (q for q in scene.numbers if q.unit and not (q.each or q.per or q.optional))
    same = [q for q in amounts if _kind(scene, q) == _kind(scene, number)]
    return place != "story" or same == [number]


def _is_sole_limit(scene: _Scene, number: Quantity) -> bool:
    """The load of one lorry is a limit, but that of each of five is only a rate."""
    limits = [q for q in scene.numbers if scene.before(q, _LIMIT)]
    fleet = any(q.unit and q.unit.name in "辆次趟条" and q.value > 1 for q in scene.numbers)
    return scene.asked("超速") or (limits == [number] and not fleet and not number.each)


def _role_of_money(scene: _Scene, number: Quantity) -> Role | None:
    money = [q for q in scene.numbers if q.unit and q.unit.dimension == "money"]
    purses = [q for q in money if _is_purse(scene, q)]
    earned = any(q.each and scene.before(q, "[存攒赚挣]") for q in money)
    if number in purses:
        return "supply" if purses == [number] and not earned else None
    counted = any(q not in money and scene.place(q) == "object" for q in scene.numbers)
    if scene.place(number) == "object" and scene.asked(_REST):
        return None if counted or sum(scene.place(q) == "object" for q in money) > 1 else "demand"
    prices = [q for q in money if q not in purses and not (earned and q.each)]
    bought = any(q not in money and not q.optional for q in scene.numbers) and not earned
    return (
        "demand"
        if prices == [number] and (earned or len(purses) > 1) and not (counted or bought)
        else None
    )


def _is_purse(scene: _Scene, number: Quantity) -> bool:
    offered = scene.place(number) == "subject" and scene.after(number, f"钱?(?:{MODAL}|买)")
    spent = scene.before(number, "用$") and scene.after(number, "钱?去?买")
    return not number.each and bool(offered or spent or scene.before(number, _PURSE))


def _role_of_subject(scene: _Scene, number: Quantity) -> Role | None:
    """The subject of 够 or 能 is a supply, unless it is what the story uses things up on."""
    assert number.unit is not None
    if number.unit.dimension != "count" and scene.after(number, _VESSEL):
        return "supply" if _is_sole_limit(scene, number) or not scene.before(number, "辆") else None
    if scene.after(number, "[长重]?的(?!时间)") and not scene.asked(_FINISH):
        return None
    people, timed = _kind(scene, number) == "人", number.unit.dimension in PERIODS
    acted_on = scene.before(number, f"{_VERB}$") and not scene.before(number, "用$")
    if scene.before(number, "[装坐摆插]满?$"):
        return None  # enough boxes for the things, or things for the boxes?
    if people or timed or acted_on or scene.asked(_FINISH):
        if role := _role_by_rate(scene, number):
            return role
        if people and scene.text.search("[坐住乘分]|座位"):
            return "demand"
        if not timed or _consumed(scene):
            return None
    return "supply"


def _consumed(scene: _Scene) -> bool:
    return bool(scene.text.search("[吃喝烧]|每天用")) and not scene.asked(_FINISH)


def _role_by_rate(scene: _Scene, number: Quantity) -> Role | None:
    """More days read more pages, so they are a supply. More days eat more rice: a demand."""
    assert number.unit is not None
    roles: set[Role | None] = set()
    for rate in (q for q in scene.numbers if q.unit and q.per and q is not number):
        assert rate.unit is not None and rate.per is not None
        kind, per = _kind(scene, number), "人" if rate.per.name in "名位" else family(rate.per)
        if kind in (_kind(scene, rate), per):
            consumes = _consumes(scene, rate)
            stock = (kind != per) == bool(consumes and not scene.asked(_USED_UP))
            roles.add(None if consumes is None else "supply" if stock else "demand")
    return roles.pop() if len(roles) == 1 else None


def _kind(scene: _Scene, number: Quantity) -> str:
    """What a number counts. People are one kind, whatever their measure word."""
    assert number.unit is not None
    people = number.unit.name in "名位" or scene.after(number, "小朋友|同学|学生|老师|工人")
    return "人" if people else family(number.unit)


def _consumes(scene: _Scene, rate: Quantity) -> bool | None:
    """Whether a rate uses up what it measures, or carries it. None if its verb is unknown."""
    assert rate.unit is not None and rate.per is not None
    words = scene.text.around(rate.span)[0].rpartition("每")[2].removeprefix(rate.per.name)
    if re.search(_CONSUMES, words.removeprefix("分")):
        return not re.search(_CARRIES, words[-1:])
    if re.search(f"{_CARRIES}|有$|速", words):
        return False
    if rate.unit.dimension == "money" or rate.per.name in _RECEIVERS:
        return True
    holds = rate.per.name in _HOLDERS or rate.per.dimension in PERIODS
    return False if holds and len(words) < 2 else None


def _awkwardness(scene: _Scene, number: Quantity) -> tuple[bool, bool]:
    """A pupil would sooner multiply than divide, and work from what the question names."""
    counts = any(
        q.per and number.unit and family(q.per) == family(number.unit) for q in scene.numbers
    )
    return counts, scene.place(number) == "story"


def _without(scene: _Scene, number: Quantity) -> Part:
    """The part without a number of its story, and without its clause if that tells no more."""
    typed = scene.text.place_of(number.span)

    def kept(clause: Excerpt) -> Excerpt:
        if not clause.covers(typed):
            return clause
        cues = "|".join(cue.removesuffix("$") for cue in (_LIMIT, _READY, "[有用]"))
        rest = clause.hiding(typed).sub(f"(?:{cues})?■钱?的?")
        return rest if any(not q.optional for q in rest.quantities()) else Excerpt()

    part = scene.part
    return replace(part, conditions=(*map(kept, part.conditions),), after=(*map(kept, part.after),))


def _halves(scene: _Scene, number: Quantity) -> tuple[Excerpt, Excerpt, Excerpt]:
    """The question's subject and its object without `number`, and the noun that it counts."""
    text, end, noun = scene.text, scene.start + len(scene.part.question), Excerpt()
    subject, rest = text[scene.start : scene.modal[0]], text[scene.modal[1] : end]
    if scene.place(number) == "subject":
        head = text[scene.start : number.span[0]].sub(f"{_READY}|这$|[用在有]$|再?{_VERB}$")
        noun = text[number.span[1] : scene.modal[0]].sub("^[以之]?内|^钱|^的时间|一次|[他她还]们?$")
        subject, noun = (head + noun, Excerpt()) if noun.search(f"[0-9]|{_VERB}") else (head, noun)
    elif scene.place(number) == "object":
        rest = text[scene.modal[1] : number.span[0]].sub("[在用]$") + text[
            number.span[1] : end
        ].sub("^[以之]?内")
    return subject, rest.sub("[吗么嘛呢]$|了$|按[时期]|一次|全部"), noun


def _needed(scene: _Scene, number: Quantity) -> Excerpt:
    """How much of a supply it takes."""
    assert number.unit is not None
    unit, (subject, rest, noun) = number.unit, _halves(scene, number)
    told = subject + rest if (subject + rest).search("[0-9]") else Excerpt()
    if scene.asked("超速"):
        return told + "平均每小时行多少千米"
    if scene.after(number, "座位") and unit.name == "个":
        return told + "一共有多少人"
    if scene.before(number, _LIMIT) or (unit.dimension != "count" and scene.after(number, _VESSEL)):
        return (
            told.sub("超[载重].*")
            + f"一共{'重' if unit.dimension == 'mass' else '有'}多少{unit.name}"
        )
    subject = (
        subject.sub(f"(?:{_REST}|带|这些).{{0,2}}钱|^钱") if unit.dimension == "money" else subject
    )
    named = subject if subject.search(f"[0-9]|{_REST}|买|合") else Excerpt()
    doing = rest if len(rest) > 1 else Excerpt()
    if unit.dimension in PERIODS and scene.text.search(f"{_REST}|再|[离距].*还有"):
        return named + doing + f"还需要多少{unit.name}"
    how = "" if unit.dimension in PERIODS else "至少" if _awkwardness(scene, number)[0] else "一共"
    return named + doing + f"{how}需要多少{unit.name}" + noun


def _possible(scene: _Scene, number: Quantity) -> Excerpt:
    """How much of a demand can be met."""
    assert number.unit is not None
    unit, (subject, rest, noun) = number.unit.name, _halves(scene, number)
    if scene.asked(_REST) and (number.unit.dimension == "money" or scene.place(number) == "story"):
        return Excerpt.written(f"还剩多少{unit}")
    if number.unit.dimension == "money":
        return subject + f"一共有多少{unit}"
    if scene.place(number) == "object":
        end = scene.start + len(scene.part.question)
        verb = scene.text[scene.modal[1] : number.span[0]].sub("得?[完下]成?(?<!^完成)|[这那]$")
        thing = scene.text[number.span[1] : end].sub("[吗么嘛呢]$|^.?的[^0-9]*$")
        return subject + ("够" if scene.asked("够") else "能") + verb + f"多少{unit}" + thing
    clause = scene.text.around(number.span)[0]
    verbs = re.findall(_VERB, rest.text) or re.findall(f"{_VERB}$", clause)
    verbs = (
        verbs
        or re.findall(f"每[^，。]*?({_VERB})", scene.text.text)
        or ["行" if "米" in unit else "有"]
    )
    named = subject if subject.search("[0-9一两]") else Excerpt()
    unit, noun = ("人", Excerpt()) if _kind(scene, number) == "人" else (unit, noun)
    return named + f"{'' if named else '一共'}能{verbs[0]}多少{unit}" + noun

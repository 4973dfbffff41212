"""How a text is cut into its questions, and what each is told. No model is needed."""

import pytest

from smart_lib.asking.answering import MAX_QUESTIONS, questions_of
from smart_lib.asking.conditions import settings
from smart_lib.asking.numbering import read_numbered
from smart_lib.asking.pivots import CUES, pivots
from smart_lib.text.reader import OverLimit, Unreadable


def cut(text):
    return questions_of(*read_numbered(text))


def asked(text):
    """The problem that each part is first put to a model as."""
    problem = cut(text)
    parts = problem.parts
    return [settings(problem, parts[:i], part)[0].text.text for i, part in enumerate(parts)]


@pytest.mark.parametrize(
    "labels",
    ["(1) (2)", "（１） （２）", "① ②", "⑴ ⑵", "1) 2)", "1、 2、", "1. 2.", "问题1： 问题2："],
)
def test_the_labels_of_parts_are_never_data(labels):
    text = "每盒15元。{}买4盒要多少元？{}买6盒要多少元？".format(*labels.split())
    assert asked(text) == ["每盒15元。买4盒要多少元？", "每盒15元。买6盒要多少元？"]


def test_labels_that_may_be_decimals_are_refused():
    with pytest.raises(Unreadable, match=r"write \(1\) and \(2\)"):
        cut("每千克8元。1.5千克要多少元？2.4千克要多少元？")


def test_too_many_questions_are_refused():
    with pytest.raises(OverLimit):
        cut("每盒15元。" + "买4盒要多少元？" * (MAX_QUESTIONS + 1))


@pytest.mark.parametrize(
    "text",
    [
        "要做300个，已经做了120个，还要做多少个，才能完成任务？",
        "圆的半径是5米，用多长的铁丝能围3圈？",
        "每盒15元，你能算出买4盒要多少元吗？",
        "哪个数加上44正好是100？",
        "□÷6=7……4，□里应填几？",
        "桌子90元，椅子40元，各买一件要多少元？",
        "书有90页，每天看5页，看了几天后还剩10页，看了多少天？",
        "绳长18米，剪成一样长的几段，共剪3段，每段长几米？",
        "有8只，又来了5只，一共多少只？答：一共（ ）只。",
        "弟弟问：“你今年几岁？”哥哥比8岁的弟弟大3岁，哥哥几岁？",
        "上午9:00开门，下午5:00关门，开放几小时？",
    ],
)
def test_one_plain_question_goes_to_the_model_whole(text):
    assert cut(text) is None


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("每盒8元，买6盒要多少元？付50元应找回多少元？", "每盒8元，买6盒，付50元应找回多少元？"),
        ("每盒8元。(1)2盒几元？(2)3盒几元？(3)你还能提出什么问题？", "每盒8元。3盒几元？"),
        ("每箱24盒，5箱有多少盒？8箱呢？", "每箱24盒，8箱有多少盒？"),
        (
            "书有180页，每天看15页。(1)几天看完？(2)如果每天看20页，几天看完？",
            "书有180页，如果每天看20页，几天看完？",
        ),
        (
            "有鸡120只，鸭是鸡的2倍，鹅比鸡少30只。(1)鸭有多少只？(2)鹅有多少只？",
            "有鸡120只，鹅比鸡少30只。鹅有多少只？",
        ),
        ("桌子和椅子共240元，桌子是椅子的3倍。桌子和椅子各多少元？", "椅子多少元？"),
        ("男生和女生共60人，女生是男生的4倍，男、女生各有多少人？", "女生有多少人？"),
        ("哥哥和弟弟共有70张，哥哥比弟弟多10张。他们各有多少张？", "弟弟有多少张？"),
        ("爸爸比儿子大28岁，是儿子的5倍。父子俩各多少岁？", "儿子多少岁？"),
        ("长方形长12米，宽5米，它的周长和面积是多少？", "它的面积是多少？"),
    ],
)
def test_the_last_question_is_told_what_holds_for_it(text, last):
    _, second = asked(text)
    assert second.endswith(last)
    assert second == last or "，" not in last


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: cue.example[:12])
def test_each_cue_turns_its_example_into_a_number_question(cue):
    text, expected = cue.example.split(" → ")
    problem = cut(text)
    turned = pivots(settings(problem, [], problem.parts[0])[0])
    assert (expected, cue.role) in [(pivot.words.text, pivot.role) for pivot in turned]

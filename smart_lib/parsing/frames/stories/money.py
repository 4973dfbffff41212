"""Interest, tax, and prices that change past a limit."""

from dataclasses import replace

from smart_lib.parsing.frames.frame import Formula, Frame, Slot

_TAX_RATE = Slot("税率", "share", "税 … GIVEN ; GIVEN … 税")
_UNTAXED = "免|不计|不交|不缴|没有|不纳|无|不考虑|不征|不扣|不收|不用|不需 … 利息? 税"
_WITH_PRINCIPAL = (
    "本息|本利|连本带息|连本加利息|连本带利|本金和利息|本金和税后利息|利息和本金|本金与利息"
    "|本金加利息"
    "|本金及利息|税后利息和本金"
)
_TAKE_OUT = "取回|取出|取到|取得|拿回|拿到|领回|支取|可取|能取|还款|应还|还贷|要还|归还|共还"
INTEREST = Frame(
    "interest",
    cues="<!盈 利率|年息|年利息",
    attributes={
        "principal": Slot(
            "本金",
            "money",
            "GIVEN ; 存|存入|存款|存了|贷款|买了 … # ; 本金 ~ # ; # … 存入|存到|存进",
        ),
        "percentage": Slot("利率", "share", "利率|年息|年利息|利息率|月息 … # ; # 的? 年|月? 利率"),
        "term": Slot("存期", "年 months", "#"),
        "interest": Slot("应得的利息", "money"),
        "tax_rate": _TAX_RATE,
        "tax": Slot("利息税", "money", "利息税 ~ # ; # 的? 利息税 ; 缴|交|纳 … 税 ~ ASK"),
        "earned": Slot(
            "得到的利息",
            "money",
            f"得|得到|{_TAKE_OUT}? 的? 税后? 利息 ~ # ; {_TAKE_OUT}? # 的? 税后? 利息 ; 捐 … ASK",
        ),
        "balance": Slot(
            "本息",
            "money",
            f"{_TAKE_OUT}? {_WITH_PRINCIPAL} 和|合计? ~ # ; {_TAKE_OUT} ~ #"
            " ; 共 … 得|取 … ASK !利息|的 ; 本金 AND … 税后? 利息 ~ #",
        ),
    },
    laws=(
        Formula("interest = principal × percentage × term", "利息＝本金×利率×存期", needs="term"),
        Formula("interest = principal × percentage", "存一年的利息＝本金×年利率", "一年"),
        Formula("tax = interest × tax_rate", "利息税＝利息×税率"),
        Formula("earned = interest − tax", "税后利息＝利息－利息税", needs="tax_rate"),
        Formula("earned = interest − tax", "税后利息＝利息－利息税", "税后"),
        Formula("earned = interest", "不扣利息税"),
        Formula("balance = principal + earned", "本息＝本金＋利息"),
    ),
    example=("把3000元存入银行，定期2年，年利率是2.5%，到期一共可以取回多少元？", 3150),
    wary="税|比|再存|转存|复利|每年|每月|提前|盈利率|两种|剩|半年|够|买|又|全部|本息",
    explains=f"{_UNTAXED} ; 买 …… 债|理财|国库券 ; 税 …… 税 ; 免税 ; 暂停 … 税",
    unless="月利率|月息",
)
MONTHLY_INTEREST = replace(
    INTEREST,
    name="monthly interest",
    cues="月利率|月息",
    attributes={**INTEREST.attributes, "term": Slot("存期", "月 months", "#")},
    laws=(INTEREST.laws[0], *INTEREST.laws[2:]),
    example=("把2000元存了6个月，月利率是0.3%，可以得到多少元利息？", 36),
    unless="",
)
_TAXES = "税|税款|税金|税额"
TAX = Frame(
    "tax",
    cues="缴税|纳税|交税|所得税|营业税|增值税|税率|购置税|消费税|契税",
    attributes={
        "income": Slot(
            "收入",
            "money",
            "GIVEN ; 营业额|收入|工资|稿费|销售额|奖金|稿酬 ~ # ; # 的? 稿费|奖金|劳务|收入",
        ),
        "allowance": Slot(
            "免税的部分",
            "money",
            "超过|超出|扣除|减去|免税额|起征点 … GIVEN ; GIVEN … 免|不纳税|不缴|不交",
        ),
        "taxable": Slot("应纳税的部分", "money"),
        "tax_rate": replace(_TAX_RATE, patterns="GIVEN"),
        "tax": Slot(
            "税款",
            "money",
            f"{_TAXES} 了? ~ # ; 缴|缴纳|交|纳 了? # … 税 ; 应|要|需 缴|缴纳|交 ASK",
        ),
        "net": Slot(
            "税后的收入",
            "money",
            "实际|实得|税后|实领 … 得|领|拿|收入|工资|剩 … # ; 还剩 # ; 税后|实得 … ASK"
            " ; 实际|税后 … 收入|工资|稿费|奖金 ~ #",
        ),
    },
    laws=(
        Formula(
            "taxable = income − allowance", "应纳税的部分＝收入－免税的部分", needs="allowance"
        ),
        Formula("taxable = income", "全部收入都要纳税"),
        Formula("tax = taxable × tax_rate", "税款＝应纳税的部分×税率"),
        Formula("net = income − tax", "税后的收入＝收入－税款"),
    ),
    example=("一笔稿费3000元，超过800元的部分按14%纳税，税后实际得到多少元？", 2692),
    wary="比|全年|一年|半年|季度|每年|去年|共|还要|再|又|其中|附加|利润|含|折|应付|总价|速算",
    unless="利率|利息|存",
    about="饭店|酒店|超市|商店|商场|公司",
)

_USAGE = "length mass volume time count"
_LIMIT = Slot(
    "规定的数量",
    _USAGE,
    "超过|超出|不超过|含|包括|首|前 了? GIVEN ; GIVEN 及? 以内|以下|以上|之内|内|以后|后|以外",
    of="usage",
)
_PRICE = "money money/length money/mass money/volume money/time"
_BEYOND = "<!不 超过|超出|以上|以后|以外|之后"
_TIERS = {
    "limit": _LIMIT,
    "usage": Slot("总数量", _USAGE, "#", of="usage"),
    "extra": Slot("超出的数量", _USAGE, "超出|超过 … ASK", of="usage"),
    "price": Slot(
        "超出部分的单价",
        _PRICE,
        f"{_BEYOND} …… 每 … GIVEN ; {_BEYOND} …… 每 … 收|付|加收 GIVEN ; {_BEYOND} …… 按 GIVEN",
    ),
    "base": Slot("规定以内的费用", "money"),
    "surcharge": Slot("超出部分的费用", "money"),
    "cost": Slot("总费用", "money", "# ; 付|交|缴|花|共 … #"),
}
_TIER_LAWS = (
    Formula(
        "extra = ceil(usage − limit)",
        "超出的数量＝总数量－规定的数量，不足1的按1算",
        "不足|不满 …… 按",
    ),
    Formula("extra = usage − limit", "超出的数量＝总数量－规定的数量"),
    Formula("surcharge = price × extra", "总价＝单价×数量"),
    Formula("cost = base + surcharge", "总费用＝规定以内的费用＋超出部分的费用"),
)
FARE = Frame(
    "fare",
    cues=f"起步 价|费|NUM ; 前 NUM …… {_BEYOND} ; 以内|内|不超过|以下 …… {_BEYOND}",
    attributes={
        **_TIERS,
        "base": Slot(
            "起步价",
            "money",
            "起步价|起步 … GIVEN ; 前 NUM 收费|收? GIVEN"
            " ; 以内|内|以下 ,? 的? 收费|收|付|付费|车费|均收费|都收费? ~ GIVEN"
            " ; 不超过 NUM 的|时? ,? 收费|收|付|付费? ~ GIVEN",
        ),
    },
    laws=_TIER_LAWS,
    example=("出租车3千米以内收费8元，超过3千米的部分每千米1.5元，行9千米要付多少元？", 17),
    wary="比|往返|来回|各|上下班|折|等候|每人|返回|燃油|半",
    wording="每|不足|不满|按 增加|超过|行|多|行驶|超出|多行? 1|一",
    about="出租车|停车场|电话|用水|用电|水费|电费|快递",
)
TWO_PRICES = replace(
    FARE,
    name="two prices",
    attributes={
        **_TIERS,
        "low_price": Slot(
            "规定以内的单价",
            _PRICE,
            f"每|按|价 … GIVEN …… {_BEYOND}"
            f" ; 以内|不超过|以下 … NUM? … ,? … 每|按 … GIVEN …… {_BEYOND}",
        ),
    },
    laws=(Formula("base = low_price × limit", "规定以内的费用＝单价×规定的数量"), *_TIER_LAWS),
    cues=f"以内|不超过|以下|规定 …… {_BEYOND} …… 每|按",
    example=("每月用水10吨以内每吨2元，超过10吨的部分每吨3元，用水14吨要交多少元？", 32),
    unless="加收|加价|另加|多收|起步|增加|降低|全部|一律",
)
MONEY = (INTEREST, MONTHLY_INTEREST, TAX, FARE, TWO_PRICES)

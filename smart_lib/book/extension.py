"""The book's Sphinx extension: a search that finds Chinese, and diagrams in Markdown pages."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish
from sphinx.util.docutils import SphinxDirective

from smart_lib.book import diagrams

HAN = "[\u4e00-\u9fff]"


class EnglishAndChinese(SearchEnglish):
    """Chinese is indexed by characters and pairs of them, since a segmenter would lose 比 and 还剩.

    >>> EnglishAndChinese({}).split("A比B还剩")
    ['A', 'B', '比', '还', '剩', '还剩']
    """

    lang = "en-zh"
    js_splitter_code = f"""
        var splitQuery = (query) => [
          ...(query.replace(/{HAN}/g, " ").match(/[\\p{{L}}\\p{{N}}_]+/gu) ?? []),
          ...(query.match(/{HAN}+/g) ?? []).flatMap((run) =>
            run.length < 3 ? run : [...run.slice(1)].map((second, at) => run[at] + second)),
        ];"""

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=({HAN}{HAN}))", input)
        return [*super().split(re.sub(HAN, " ", input)), *re.findall(HAN, input), *pairs]


class DiagramDirective(SphinxDirective):
    """`{diagram} NAME` shows one of `diagrams`, with the directive's body as its caption."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        drawn = diagrams.to_html(getattr(diagrams, self.arguments[0]))
        words = re.sub("`(.*?)`", r"<code>\1</code>", escape(" ".join(self.content)))
        caption = f"<figcaption>{words}</figcaption>"
        return [nodes.raw("", f'<figure class="shown">{drawn}{caption}</figure>', format="html")]


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_search_language(EnglishAndChinese)
    app.add_directive("diagram", DiagramDirective)
    return {"parallel_read_safe": True}

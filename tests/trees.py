"""Small dependency trees for tests, written as `word/POS/label/head` with heads counted from 1."""

from smart_lib.text.dependencies import read_conllu


def conllu(sentence):
    rows = (
        f"{place}\t{word}\t{word}\t{pos}\t{pos}\t_\t{head}\t{label}\t_\t_\n"
        for place, (word, pos, label, head) in enumerate(
            (token.split("/") for token in sentence.split()), 1
        )
    )
    return "".join(rows) + "\n"


def tree_of(sentence):
    (tree,) = read_conllu(conllu(sentence))
    return tree


# The bus went 120 km, the lorry went 90 km.
TWO_CLAUSES = (
    "客车/NOUN/nsubj/2 行/VERB/root/0 120/NUM/nummod/4 千米/NOUN/obj/2 ，/PUNCT/punct/2 "
    "货车/NOUN/nsubj/7 走/VERB/conj/2 90/NUM/nummod/9 千米/NOUN/obj/7 。/PUNCT/punct/2"
)

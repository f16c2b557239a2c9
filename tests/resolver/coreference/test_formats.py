import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobun.errors import SourceError
from jobun.japanese.span import Span
from jobun.resolver.coreference.documents import Document, Word, group
from jobun.resolver.coreference.formats import read, write_conll
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.metrics import score

CONLL = """#begin document (nw/tale); part 002
nw/tale 2 0 The DT (TOP(S(NP(NP* - - - Ann * (1
nw/tale 2 1 mayor NN *) mayor - - Ann * -
nw/tale 2 2 of IN (PP* - - - Ann * -
nw/tale 2 3 Leeds NNP (NP*))) - - - Ann (GPE) (2)|1)
nw/tale 2 4 left VBD (VP*))) leave - - Ann * -

nw/tale 2 0 She PRP (TOP(S(NP*) - - - Ann * (1)
nw/tale 2 1 ran VBD (VP*))) run - - Ann * -

#end document
"""
SEMEVAL = (
    """#begin document cuento
1 La el el d d gen=f|num=s _ 2 2 spec spec _ _ _ _ (1
2 jueza _ juez n n postype=common|gen=f|num=s _ 3 3 suj suj (person) _ _ _ 1)
3 habla hablar hablar v v num=s|person=3 _ 0 0 sentence sentence _ _ _ _ _

1 _ _ _ _ _ _ _ 2 2 suj suj _ _ _ _ (1)
2 calla callar callar v v num=s|person=3 _ 0 0 sentence sentence _ _ _ _ _
#end document cuento
""".replace(" ", "\t")
    .replace("#begin\tdocument\t", "#begin document ")
    .replace("#end\tdocument", "#end document")
)
CONLLU = """# newdoc id = tale
1-2 Ann's _ _ _ _ _ _ _ _
1 Ann Ann PROPN _ Number=Sing 3 nmod:poss _ Entity=(e2-animal-3(e1-person-1)
2 's 's PART _ _ 1 case _ _
3 dog dog NOUN _ Number=Sing 4 nsubj _ Entity=e2)
4 barks bark VERB _ Number=Sing 0 root _ _
4.1 _ _ PRON _ _ _ _ 4:obl Entity=(e1-person-1)

1 One one NUM _ _ 2 nsubj _ Entity=(e2[1/2]-animal-1)
2 ran run VERB _ _ 0 root _ _
3 barking bark VERB _ _ 1 acl _ Entity=(e2[2/2]-animal-1)
""".replace(" ", "\t").replace("#\tnewdoc\tid\t=\t", "# newdoc id = ")
KNP = """# S-ID:tale-1
* 1D
+ 1D
市民 しみん 市民 名詞 6 普通名詞 1 * 0 * 0 NIL
+ 2D
会館 かいかん 会館 名詞 6 普通名詞 1 * 0 * 0 NIL
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D
建つ たつ 建つ 動詞 2 * 0 子音動詞タ行 6 基本形 2 NIL
EOS
# S-ID:tale-2
* -1D
+ -1D <rel type="=" target="会館" sid="tale-1" id="1"/><rel type="=≒" target="市民" sid="tale-1" id="0"/>
それ それ それ 指示詞 7 名詞形態指示詞 1 * 0 * 0 NIL
EOS
"""
ANCORA = """<?xml version="1.0" encoding="UTF-8"?><article><sentence>
<sn entity="entity1" entityref="ne" func="suj"><grup.nom><n wd="Ana" postype="proper" ne="person"/></grup.nom></sn>
<grup.verb><v wd="es" lem="ser" num="s" person="3"/></grup.verb>
<sn entity="entity1" entityref="nne" coreftype="pred" func="atr"><grup.nom><n wd="jueza"/></grup.nom></sn>
</sentence><sentence>
<sn elliptic="yes" entity="entity1" entityref="spec" coreftype="ident" func="suj"/>
<grup.verb><v wd="habla" lem="hablar" num="s" person="3"/></grup.verb>
</sentence></article>"""


@pytest.fixture
def parse(tmp_path):
    def parse(text, name="corpus.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read(tmp_path / name)

    return parse


def chains(document):
    return [
        [" ".join(word.form for word in document.words[slice(*span)]) for span in entity]
        for entity in document.entities
    ]


@pytest.mark.parametrize(
    ("text", "expected", "subjects"),
    [
        (CONLL, [["The mayor of Leeds", "She"], ["Leeds"]], ["mayor", "she"]),
        (SEMEVAL, [["La jueza", "_"]], ["juez", "_"]),
        (CONLLU, [["Ann", "_"], ["Ann 's dog", "One ran barking"]], ["dog"]),
        (KNP, [["市民"], ["市民 会館", "それ"]], ["会館"]),
        (ANCORA, [["Ana", "_"], ["jueza"]], ["ana", "_"]),
    ],
)
def test_each_format_gives_entities_and_syntax(parse, text, expected, subjects):
    [document] = parse(text)
    assert chains(document) == expected
    assert [row.head for row in Mentions([document]).rows if row.subject] == subjects
    [again] = parse("\n".join(write_conll([document])))
    assert (again.name, again.part, chains(again)) == (document.name, document.part, expected)


def test_annotations_reach_the_mentions(parse):
    mayor, leeds, she = Mentions(parse(CONLL)).rows
    assert (mayor.speaker, leeds.semantic_class, leeds.nested, she.kind, she.gender) == (
        "Ann",
        "gpe",
        True,
        "pronoun",
        "f",
    )
    judge, unsaid = Mentions(parse(SEMEVAL)).rows
    assert (judge.gender, judge.semantic_class, unsaid.kind, unsaid.number) == ("f", "person", "zero", "s")


def test_the_entity_type_of_a_chain_is_not_read(parse):
    assert {word.semantic_class for word in parse(CONLLU)[0].words} == {""}


@pytest.mark.parametrize("text", [CONLL, SEMEVAL, CONLLU, KNP])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows(parse, text, encoding):
    assert chains(parse(text.replace("\n", "\r\n"), encoding=encoding)[0]) == chains(parse(text)[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLL.replace("(2)|1)", "(2)"), "line 2: a mention of entity 1 opens but is never closed"),
        (CONLL.replace("* (1)", "* 7)"), "line 8: a mention of entity 7 closes but was never opened"),
        (CONLL.replace("* (1)", "* (one)"), "line 8: the last column"),
        (CONLL.replace("#end document", ""), "line 1: this document has no #end"),
        (CONLL.replace("#end document", "") + CONLL, "line 12: a document begins before"),
        (CONLL + "stray -\n", "line 12: a word stands outside"),
        (CONLLU.replace("Entity=e2)", "_"), "line 3: a mention of entity e2 opens"),
        (KNP.replace("が が が 助詞 9 格助詞 1 * 0 * 0 NIL", "が"), "line 7"),
        (ANCORA.replace("</article>", ""), "line 8: not well-formed"),
        ("Dear reader,\n", "line 1: neither"),
        ("", "no document"),
    ],
)
def test_faults_name_the_line(parse, text, message):
    with pytest.raises(SourceError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (CONLL.replace("part 002", "part 003"), "key.conll, line 1: document nw/tale part 2 is not in the response"),
        (CONLL + CONLL.replace("(nw/tale)", "(extra)"), "line 12: document extra part 2 is not in the key"),
        (CONLL + CONLL, "line 12: document nw/tale part 2 comes twice"),
        (
            CONLL.replace("nw/tale 2 2 of IN (PP* - - - Ann * -\n", ""),
            "has 6 words, but 7 .* line 4 has 'Leeds' for 'of'",
        ),
        (CONLL.replace(" NN", "x NN").replace(" VBD", "x VBD"), "has other words"),
    ],
)
def test_mismatched_documents(parse, response, message):
    with pytest.raises(SourceError, match=message):
        score(parse(CONLL, "key.conll"), parse(response))


def test_nameless_documents_of_a_folder_take_their_files_names(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.conll").write_text("# begin document \n0\tIt\t(1)\n# end document\n")
    assert [document.name for document in read(tmp_path)] == ["a", "b"]


quick = settings(
    derandomize=True, max_examples=150, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@quick
@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 4)), max_size=8))
def test_written_mentions_read_back(parse, mentions):
    # Mentions of one entity share their length, since brackets cannot tell nested from crossing ones.
    entities = group(((length, start % length), Span(start, start + length)) for start, length in mentions)
    document = Document("a b", tuple(Word("#1", at // 4) for at in range(12)), entities)
    assert parse("\n".join(write_conll([document])))[0].entities == entities


@quick
@given(
    st.sampled_from([CONLL, SEMEVAL, CONLLU, KNP, ANCORA]),
    st.integers(0, 600),
    st.integers(0, 30),
    st.sampled_from(["", "(", ")", "\n", "\t", " ", "9", "*", "²"]),
)
def test_damage_is_read_or_refused_in_one_line(parse, text, at, cut, inserted):
    try:
        documents = parse(text[:at] + inserted + text[at + cut :])
    except SourceError as error:
        assert "corpus.txt" in str(error)
    else:
        assert len(Mentions(documents)) == sum(len(document.mentions) for document in documents)

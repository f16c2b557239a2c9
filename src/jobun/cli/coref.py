"""`jobun coref`: coreference on annotated corpora, and the anaphors of statutes."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from jobun.cli.options import JsonOption
from jobun.errors import InputError
from jobun.plumbing.controls import without_controls

if TYPE_CHECKING:
    from jobun.resolver.coreference.documents import Document
    from jobun.resolver.coreference.metrics import Scores

app = typer.Typer()

_RANKING, _PAIRS = "Rankers", "Chinese pair classifiers"
Corpus = Annotated[list[Path], typer.Argument(help="Files or folders: CoNLL, SemEval-2010, CoNLL-U, KNP, AnCora XML.")]
ModelFile = Annotated[Path, typer.Argument(help="A file from `jobun coref train`.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of to standard output.")]
HowNetFolder = Annotated[Path | None, typer.Option(help="The folder with HowNet's glossary.txt and WHOLE.DAT.")]
KeyFile = Annotated[Path | None, typer.Option(help="Take the documents and mentions from this key instead.")]
Statutes = Annotated[list[Path], typer.Argument(help="Folders or archives of the labelled laws' e-Gov XML.")]


@app.command()
def train(
    corpus: Corpus,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    method: Annotated[
        Literal["listmle-any", "listmle", "listnet", "ranksvm", "svm", "maxent", "combined"],
        typer.Option(help="A ranker, or svm, maxent or combined for Chinese mention pairs."),
    ] = "listmle-any",
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Tune the threshold on this. Default: every tenth document.", rich_help_panel=_RANKING),
    ] = None,
    features: Annotated[
        Literal["rich", "thesis"], typer.Option(help="thesis: its 22 features.", rich_help_panel=_RANKING)
    ] = "rich",
    new: Annotated[
        Literal["both", "threshold", "joint"],
        typer.Option(help="How a mention is found to start an entity.", rich_help_panel=_RANKING),
    ] = "both",
    candidates: Annotated[
        Literal["all", "subset"],
        typer.Option(help="subset: train only up to the closest antecedent.", rich_help_panel=_RANKING),
    ] = "all",
    hidden: Annotated[
        int, typer.Option(min=0, max=256, help="Hidden units; 0 for a linear ranker.", rich_help_panel=_RANKING)
    ] = 32,
    link: Annotated[
        Literal["first", "best"], typer.Option(help="The nearest or the surest antecedent.", rich_help_panel=_PAIRS)
    ] = "first",
    words: Annotated[bool, typer.Option(help="Words and tags around each mention.", rich_help_panel=_PAIRS)] = True,
    sememes: Annotated[bool, typer.Option("--sememes", help="Their HowNet sememes.", rich_help_panel=_PAIRS)] = False,
    window: Annotated[
        int | None, typer.Option(min=2, max=21, help="Add context similarity, this wide.", rich_help_panel=_PAIRS)
    ] = None,
    by_mention: Annotated[
        bool, typer.Option("--by-mention", help="There, a mention counts as one word.", rich_help_panel=_PAIRS)
    ] = False,
    hownet: HowNetFolder = None,
) -> None:
    """Train a resolver on a corpus with coreference labels."""
    from jobun.resolver.coreference import listwise, models
    from jobun.resolver.coreference.chinese.classifying import PairRecipe, train_pairs
    from jobun.resolver.coreference.chinese.features import Context, Evidence
    from jobun.resolver.coreference.chinese.hownet import HowNet
    from jobun.resolver.coreference.corpora import hold_out
    from jobun.resolver.coreference.formats import read_all
    from jobun.resolver.coreference.mentions import Mentions

    _check_output(output, [*corpus, *(dev or ())])
    if method in ("svm", "maxent", "combined"):
        if dev or (features, new, candidates, hidden) != ("rich", "both", "all", 32):
            raise typer.BadParameter(f"--dev, --features, --new, --candidates and --hidden do not go with {method}")
        context = Context(words, sememes, bool(window or by_mention), window or 5, by_mention)
        if context.needs_hownet and not hownet:
            raise typer.BadParameter("--sememes, --window and --by-mention need --hownet")
        evidence = Evidence(read_all(corpus), HowNet(hownet) if hownet else None)
        models.save(train_pairs(evidence, PairRecipe(method, link, context)), output)
    else:
        if sememes or window or by_mention or hownet or not words or link != "first":
            raise typer.BadParameter("the options for Chinese pairs need --method svm, maxent or combined")
        documents = read_all(corpus)
        training, tuning = (documents, read_all(dev or ())) if dev or new == "joint" else hold_out(documents)
        recipe = listwise.Recipe(method, features, new, candidates, hidden)
        models.save(listwise.train(Mentions(training), Mentions(tuning), recipe), output)
    print(f"Wrote {output}.", file=sys.stderr)


@app.command()
def resolve(
    model: ModelFile, corpus: Corpus, output: Output = None, mentions: KeyFile = None, hownet: HowNetFolder = None
) -> None:
    """Group the corpus's mentions into entities, and write CoNLL. Its own grouping is ignored."""
    from jobun.resolver.coreference import models
    from jobun.resolver.coreference.chinese.hownet import HowNet
    from jobun.resolver.coreference.listwise import ListwiseModel

    _check_output(output, [model, *corpus, *filter(None, [mentions])])
    loaded, documents = models.load(model), _documents(corpus, mentions)
    if not any(document.entities for document in documents):
        raise InputError("the corpus marks no mentions: bracket them, or give a key with --mentions")
    if isinstance(loaded, ListwiseModel):
        _write(loaded.resolve(documents), output)
    else:
        _write(loaded.resolve(documents, HowNet(hownet) if hownet else None), output)


@app.command()
def convert(corpus: Corpus, output: Output = None) -> None:
    """Write a corpus's words and entities as CoNLL."""
    _check_output(output, corpus)
    _write(_documents(corpus, None), output)


@app.command()
def score(
    key: Annotated[Path, typer.Argument(help="The right entities, in any format that is read.")],
    response: Annotated[Path, typer.Argument(help="A system's entities for the same documents.")],
    as_json: JsonOption = False,
) -> None:
    """Score a response by MUC, B-cubed, CEAF, BLANC and the CoNLL mean."""
    from jobun.resolver.coreference import metrics
    from jobun.resolver.coreference.formats import read

    scores = metrics.score(read(key), read(response))
    if as_json:
        print(json.dumps({**asdict(scores), "conll": {"f1": scores.conll}}))
        return
    print(f"{'':8}{'precision':>10}{'recall':>10}{'F1':>10}")
    for name, parts in asdict(scores).items():
        print(f"{name:8}" + "".join(f"{100 * part:10.2f}" for part in parts.values()))
    print(f"{'conll':28}{100 * scores.conll:10.2f}")


@app.command()
def curve(model: ModelFile, corpus: Corpus, mentions: KeyFile = None) -> None:
    """Print a ranker's precision and recall at each threshold, as CSV."""
    from jobun.resolver.coreference import models
    from jobun.resolver.coreference.listwise import ListwiseModel
    from jobun.resolver.coreference.mentions import Mentions
    from jobun.resolver.coreference.metrics import METRICS

    if not isinstance(loaded := models.load(model), ListwiseModel):
        raise InputError(f"{model} is a pair classifier, which has no threshold to vary")
    points = loaded.choose(Mentions(_documents(corpus, mentions))).curve()
    print("threshold", *(f"{name}_{part}" for name in METRICS for part in ("precision", "recall", "f1")), sep=",")
    for threshold, scores in points:
        values = [threshold, *(part for parts in asdict(scores).values() for part in parts.values())]
        print(*(f"{value:.4f}" for value in values), sep=",")


@app.command()
def table(
    folder: Annotated[Path, typer.Argument(help="The folder with the corpora's archives, packed or unpacked.")],
    language: Annotated[list[str] | None, typer.Option(help="es, en, de, ja or zh. Default: all.")] = None,
    hownet: HowNetFolder = None,
) -> None:
    """Train and test every system on the public corpora, and print the results in Markdown."""
    from jobun.resolver.coreference.corpora import CORPORA
    from jobun.resolver.coreference.experiments import measure

    if unknown := [code for code in language or () if code not in CORPORA]:
        raise typer.BadParameter(f"no corpus for {unknown[0]}: choose from {', '.join(CORPORA)}")
    _print_header("corpus", "system", "MUC", "B³", "CEAF-m", "CEAF-e", "BLANC", "CoNLL", "CPU s")
    for code in language or CORPORA:
        for row in measure(code, folder, hownet):
            _print_row(code, row.system, *_percentages(row.scores), f"{row.seconds:.0f}")


@app.command()
def train_anaphors(
    statutes: Statutes, output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]
) -> None:
    """The same as `jobun train anaphors`."""
    from jobun.cli.train import anaphors

    anaphors(statutes, output)
    print(f"Wrote the model to {output}.", file=sys.stderr)


@app.command()
def score_anaphors(
    statutes: Statutes, part: Annotated[Literal["test", "dev"], typer.Option(help="Which 200 cases.")] = "test"
) -> None:
    """Score これ, その者, 当該 and 同 on the model-labelled cases, beside two baselines."""
    from jobun.resolver.coreference.anaphors.labelled import evaluate

    tallies = evaluate(part, statutes)
    _print_header("anaphor", "cases", "nearest noun", "nearest same noun", "ranker", "shown", "shown and right")
    for kind, tally in tallies.items():
        _print_row(kind, *map(str, tally))


def _documents(corpus: Sequence[Path], key: Path | None) -> list["Document"]:
    from jobun.resolver.coreference.corpora import with_mentions
    from jobun.resolver.coreference.formats import read, read_all

    return with_mentions(read_all(corpus), read(key)) if key else read_all(corpus)


def _check_output(output: Path | None, inputs: Iterable[Path]) -> None:
    """Before the work, not after it."""
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(f"cannot write {output}: it is a folder, or its folder does not exist")
    if output and output.exists() and any(output.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise InputError(f"{output} is also an input, and would be overwritten")


def _write(documents: Sequence["Document"], output: Path | None) -> None:
    from jobun.resolver.coreference.formats import write_conll

    text = "".join(f"{line}\n" for line in write_conll(documents))
    if output:
        output.write_text(text, "utf-8")
    else:
        print(without_controls(text) if sys.stdout.isatty() else text, end="")


def _percentages(scores: "Scores") -> list[str]:
    return [f"{100 * value:.1f}" for value in (*(parts["f1"] for parts in asdict(scores).values()), scores.conll)]


def _print_header(*titles: str) -> None:
    _print_row(*titles)
    print("|---" * len(titles) + "|")


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

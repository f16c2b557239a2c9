"""`jobun train answers`, `words`, `titles` and `anaphors`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from jobun.cli.printing import say
from jobun.japanese.data_files import LEXICON, MODELS

app = typer.Typer()
LawsArgument = Annotated[list[Path], typer.Argument(metavar="LAWS...", help="Statute files, folders or archives.")]


@app.command()
def answers(
    laws: LawsArgument,
    everything: Annotated[
        str | None,
        typer.Option("--all-laws", metavar="DIR", help="A library of all national law with those laws added on top."),
    ] = None,
    meaning: Annotated[bool, typer.Option("--meaning", help="Fit the set that goes with the neural models.")] = False,
    questions: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the `training` set.")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = MODELS,
) -> None:
    """Fit the paragraph and focus rankers and the confidence model, given the laws of the `training` set."""
    from jobun.assistant.models import models_folder
    from jobun.learning.encoders.runtime import required_encoders
    from jobun.training.answers.fitting import save, train
    from jobun.training.answers.lessons import lessons_from

    encoders = required_encoders() if meaning else None
    with lessons_from(laws, everything, questions) as lessons:
        save(train(lessons, encoders, print), models_folder(light=not meaning, root=out))


@app.command()
def words(
    laws: LawsArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = LEXICON,
) -> None:
    """Count which synonyms Acts use and how often each law is cited, given all national law."""
    from jobun.errors import SourceError
    from jobun.statute.model import Law
    from jobun.statute.sources import Source, iter_sources, read_source
    from jobun.training.word_counts import count_statutes

    def readable() -> Iterator[Law]:
        for source in (source for path in laws for source in iter_sources(path)):
            try:
                if not isinstance(source, Source):
                    raise SourceError(f"{source.name}: {source.reason}")
                yield read_source(source).law
            except SourceError as error:
                say(f"jobun: skipped {error}", err=True)

    count_statutes(readable(), out)


@app.command()
def titles(
    laws: LawsArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = LEXICON,
) -> None:
    """List the titles by which laws cite one another, given all national law."""
    from jobun.training.law_titles import title_list

    out.mkdir(parents=True, exist_ok=True)
    (out / "law-titles.txt").write_text(title_list(laws), "utf-8")


@app.command()
def anaphors(
    laws: LawsArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = MODELS,
) -> None:
    """Fit the model for これ, その者, 当該 and 同 in statutes, given all national law."""
    from jobun.resolver.coreference.anaphors.labelled import rebuild

    out.mkdir(parents=True, exist_ok=True)
    rebuild(laws, out)


@app.command()
def encoder(
    laws: LawsArgument,
    cross: Annotated[bool, typer.Option("--cross", help="The cross-encoder, not the sentence encoder.")] = False,
    minutes: Annotated[float, typer.Option(min=0.01, help="How long to train.")] = 30,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = MODELS,
) -> None:
    """Fine-tune a neural model on the bank, given its laws. Then run `models fetch` and `train vectors`."""
    from jobun.errors import InputError
    from jobun.eval.references.statutes import read_laws

    try:
        from jobun.training.encoders import matters, pairs, sentences
    except ImportError:
        raise InputError('training a neural model needs the neural extra: pip install ".[neural]"') from None

    out.mkdir(parents=True, exist_ok=True)
    fine_tune, name = (pairs.fine_tune, "cross-encoder") if cross else (sentences.fine_tune, "encoder")
    fine_tune(matters.matters_of(read_laws(laws)), minutes, out / f"{name}-adapter.npz", say)


@app.command()
def vectors(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = MODELS,
) -> None:
    """Work out the vector of each row of the bank, so that no user has to. Then run `train answers`."""
    from jobun.index.bank.shipped_index import VECTORS_FILE, shipped_index
    from jobun.learning.encoders.runtime import required_encoders

    out.mkdir(parents=True, exist_ok=True)
    shipped_index().save_vectors(required_encoders().sentences, out / VECTORS_FILE.name)

"""Mention classification: does it mean the whole target, or a fragment of it?"""

import re
from collections.abc import Collection, Sequence

from jobun.japanese.sentences import masked
from jobun.japanese.words import stem
from jobun.resolver.referents.clusters import Clusters, cluster_features
from jobun.resolver.referents.mentions import Mention
from jobun.resolver.referents.stretches import TargetText

CLASS_FEATURES = ("content", "position", "cluster", "target")
_CONDITION = re.compile("(?:とき|場合)(?:は|に|、)")


def class_features(
    mention: Mention, within: Sequence[TargetText], clusters: Clusters, groups: Collection[str] = CLASS_FEATURES
) -> list[str]:
    link = mention.connective
    words = [link, *(word.surface for word in mention.words), "$"]
    last = words[-2]
    features = ["bias"]
    if "content" in groups:
        features += ["|".join(words[start : start + n]) for n in (1, 2, 3) for start in range(len(words) - n + 1)]
        features += [f"link+last={link}|{last}", f"has noun={bool(mention.words)}"]
    if "position" in groups:
        features += [f"unit={mention.unit}", f"unit+link={mention.unit}|{link}", f"unit+last={mention.unit}|{last}"]
        features.append(f"last+following={last}|{mention.following}")
    if "cluster" in groups:
        features += cluster_features(last, clusters)
    if "target" in groups and within and mention.words:
        shape, echo = _shape(within[0]), _echo(mention, within)
        features += [f"shape={shape}", f"echo={echo}", f"shape+echo={shape}|{echo}", f"shape+link={shape}|{link}"]
        features += [f"echo+link={echo}|{link}", f"all={shape}|{echo}|{link}", f"echo+last={echo}|{last}"]
        if _CONDITION.search(within[0].text):
            features.append(f"condition+last={last}")
    return features


def _shape(scope: TargetText) -> str:
    if not scope.is_item:
        return "paragraph"
    return "columns" if "\u3000" in scope.text.partition("\n")[0] else "item"


def _echo(mention: Mention, within: Sequence[TargetText]) -> str:
    """How the mention's head comes back in the target. An item that ends with it is usually meant whole."""
    last = mention.words[-1]
    opening = masked(within[0].text.partition("\n")[0], "（").rstrip("。（）")
    if opening.endswith((last.surface, last.surface + "の範囲")):
        return "ends"
    text = "".join(scope.text for scope in within)
    if mention.noun in text:
        return "noun"
    if last.surface in text:
        return "head"
    return "stem" if stem(last.lemma) in stem(text) else "none"

"""What the terminal, the page and the workbook all say."""

from jobun.assistant.review.model import Outcome, Passage, Presence, Requirement, Review
from jobun.statute.citation import display
from jobun.statute.model import LawInfo

CAVEAT = (
    "この結果は、確認する箇所の候補を機械的に挙げたもので、適法か違法かの判断ではありません。"
    "比べたのは数値と記載事項の有無だけです。印のない条項にも問題がある場合があります。"
    "労使協定、業種ごとの特例、通達や判例は考慮していません。"
)
OUTCOMES = {
    Outcome.SHORT: "要確認",
    Outcome.DOUBTFUL: "念のため確認",
    Outcome.UNMARKED: "印なし",
    Outcome.UNCOMPARED: "比較できず",
}


def cited(passage: Passage) -> str:
    return f"{passage.law.title} {display(passage.provision.key)}"


def dated(law: LawInfo) -> str:
    day = law.revision
    return law.title + (f"（{day.year}年{day.month}月{day.day}日施行）" if day else "")


def duty(requirement: Requirement) -> str:
    return "必ず記載" if requirement.always else "制度があれば記載"


def presence(requirement: Requirement) -> str:
    return {
        Presence.FOUND: "該当しそうな条項があります。",
        Presence.ELSEWHERE: f"「{requirement.left_to}」に委ねられていますが、今回の照合には含まれていません。",
        Presence.MISSING: "該当する条項が見つかりませんでした。",
        Presence.NO_SCHEME: "条項は見つかりませんでした。この制度がある場合は記載が必要です。",
        Presence.UNCHECKED: "機械的には確認できません。",
    }[requirement.presence]


def summary(review: Review) -> str:
    short, doubtful, unmarked, uncompared = (len(review.comparisons(one)) for one in Outcome)
    required = f"記載事項で確認が必要なものは{len(review.lacking)}件です。" if review.requirements else ""
    return (
        f"数値は、要確認が{short}件、念のため確認が{doubtful}件、印なしが{unmarked}件、"
        f"比較できなかったものが{uncompared}件です。{required}"
    )

"""Why a request is refused: a status and a code for programs, and a sentence in Japanese for the page."""

from enum import Enum

from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY


class Cause(Enum):
    """In the API, a cause's code is its name in lower case."""

    BAD_REQUEST = 400, "送られた内容を読み取れませんでした。ページを開き直して、もう一度お試しください。"
    EMPTY_QUESTION = 400, "質問を入力してください。"
    QUESTION_TOO_LONG = 400, f"質問が長すぎます。{LONGEST_QUESTION:,}文字以内にしてください。"
    HISTORY_TOO_LONG = 400, f"続けて質問できるのは{LONGEST_HISTORY}回までです。はじめから質問し直してください。"
    BAD_DATE = 400, "日付を読み取れませんでした。「2025年4月1日」や「令和7年4月1日」のように入力してください。"
    BAD_CITATION = 400, "条文の番号を読み取れませんでした。「12条4項」や「附則9条」のように入力してください。"
    LAW_NEEDED = 400, "どの法令かを一つに決められませんでした。法令の一覧から選んでください。"
    TOO_MANY_PROVISIONS = 400, "範囲が広すぎます。条や節を指定してください。"
    TOO_MANY_HITS = 400, "該当する条文が多すぎて、保存できません。語句を足すか、法令を選んで絞り込んでください。"
    UNAUTHORIZED = 401, "この機能を使うには認証が必要です。"
    NOT_FOUND = 404, "お探しのページは見つかりませんでした。"
    UNKNOWN_LAW = 404, "その名前の法令は収録されていません。法令の一覧から探してください。"
    NOT_IN_FORCE = 404, "その日の時点の条文は収録されていません。日付を変えるか、空欄にしてください。"
    UNKNOWN_PROVISION = 404, "その番号の条文は見つかりませんでした。番号を確かめるか、目次から探してください。"
    METHOD_NOT_ALLOWED = 405, "このページは直接開けません。トップページからお進みください。"
    BODY_TOO_LARGE = 413, "送られた内容が長すぎます。質問を短くして、もう一度お試しください。"
    RATE_LIMITED = 429, "短い間に操作が続いたため、受付を一時止めています。1分ほど待ってから、もう一度お試しください。"
    INTERNAL_ERROR = 500, "うまく処理できませんでした。しばらくしてから、もう一度お試しください。"
    LIBRARY_UNAVAILABLE = 503, "ただいま法令のデータを読み込めません。しばらくしてから、もう一度お試しください。"

    def __init__(self, status: int, japanese: str) -> None:
        self.status = status
        self.japanese = japanese


class Problem(Exception):
    def __init__(self, cause: Cause, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.headers = headers or {}

import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

import jobun
from jobun.cli.main import build_app
from jobun.index.bank.rows import parse_rows
from jobun.index.building.heading_writer import HeadingWriter, batches
from jobun.japanese.span import Span
from jobun.statute.model import Provision

DUTY = "灯台守は、毎晩の点灯及び消灯の時刻を記録し、その記録を{}日以内に港長に提出しなければならない。"
OTHER = "港長は、霧が深いと認めるときは、霧笛を鳴らすよう命ずることができる。"


def add(tmp_path, day, *paragraphs):
    body = "\n".join(f"{'第一条' if not index else index + 1}　{text}" for index, text in enumerate(paragraphs))
    (tmp_path / "law.txt").write_text(f"灯台守法\n（平成二年法律第九百号）\n{body}\n", "utf-8")
    with jobun.open(create=True) as library:
        library.add(tmp_path / "law.txt", revision=day)


def headings(day=None):
    with jobun.open() as library:
        shelf = library.shelf(day)
        return {
            entry.provision.key: found
            for entry in shelf.entries(shelf.laws()[0])
            if (found := shelf.bank.questions_of(entry))
        }


def command(*arguments):
    return CliRunner().invoke(build_app(), ["headings", *map(str, arguments)])


def test_a_heading_guides_search_follows_renumbering_and_a_new_figure_and_goes_with_the_matter(tmp_path):
    add(tmp_path, "2020-04-01", DUTY.format("十"), OTHER)
    (tmp_path / "mine.tsv").write_bytes("1条1項\tランプ日誌の締め切り\r\n".encode("cp932"))
    assert command("load", "灯台守法", tmp_path / "mine.tsv").exit_code == 0
    with jobun.open() as library:
        answer = library.ask("ランプ日誌の締め切り")
    assert answer.citations[0].provision == "第1条第1項"
    assert "ランプ" not in answer.answer
    add(tmp_path, "2021-04-01", OTHER, DUTY.format("十"))
    add(tmp_path, "2022-04-01", OTHER, DUTY.format("五"))
    assert headings("2021-04-01") == {"第1条第2項": ("ランプ日誌の締め切り",)}
    add(tmp_path, "2023-04-01", OTHER, "灯台守は、宿舎に住むことができる。")
    assert headings("2022-04-01") == headings("2021-04-01")
    assert headings("2023-04-01") == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("第1条第1項", "line 1"),
        ("\n第1条第1項\t一\t二", "line 2.*fingerprint"),
        ("第1条第1項\t" + "長" * 201, "longer"),
    ],
)
def test_a_bad_heading_file_names_the_line(text, cause):
    with pytest.raises(jobun.InputError, match=cause):
        parse_rows(text)


def load(tmp_path, content, *options):
    (tmp_path / "mine.txt").write_text(content, "utf-8")
    return command("load", "灯台守法", tmp_path / "mine.txt", *options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('1条1項\t"日誌, いつまで|""灯台""の記録"\r\n\t\r\n', ("日誌, いつまで", '"灯台"の記録')),
        ('"1条1項"\t"日誌\n記録"\n', ("日誌", "記録")),
        ('# 控え\n1条1項\t"日誌"とは|条文\n', ('"日誌"とは', "条文")),
        ("条文\t見出し\n1条1項\t日誌|記録\n", ("日誌", "記録")),
        ('見出しの一覧\n\nHeadings,Provision\n"日誌, 記録",1条1項\n', ("日誌, 記録",)),
        ('{"provision": "1条1項", "headings": ["=1+1", "記録"]}', ("=1+1", "記録")),
        ('{"provision": "1条1項", "headings": "\\"日誌\\""}', ('"日誌"',)),
    ],
)
def test_headings_load_as_they_were_saved_and_come_back_from_an_export(tmp_path, content, expected):
    add(tmp_path, "2020-04-01", DUTY.format("十"), OTHER)
    assert load(tmp_path, content).exit_code == 0
    assert headings() == {"第1条第1項": expected}
    exported = command("export", "灯台守法").stdout
    assert "\t=" not in exported
    assert load(tmp_path, exported, "--replace").exit_code == 0
    assert headings() == {"第1条第1項": expected}


def test_only_clear_drops_headings_without_giving_others(tmp_path):
    add(tmp_path, "2020-04-01", DUTY.format("十"), OTHER)
    load(tmp_path, "1条1項\t日誌")
    for content, cause in {
        "": "holds no headings",
        "\ufeff# 控え\n\n": "holds no headings",
        "条文,見出し\n": "holds no headings",
        "場所\t題\n1条2項\t霧笛": "mine.txt, line 1",
        "条文,見出し\n1条2項,霧笛\n9条,なし": "mine.txt, line 3",
    }.items():
        assert cause in str(load(tmp_path, content, "--replace").exception)
        assert headings() == {"第1条第1項": ("日誌",)}
    assert command("clear", "灯台守法").exit_code == 0
    assert headings() == {}


@pytest.fixture
def serve():
    """Starts an endpoint, whose `reply` gets the handler and the request's body, and gives a status and JSON."""

    def start(reply):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = reply(self, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    with ExitStack() as stack:
        yield start


def completion(content, reason="stop"):
    return {"choices": [{"message": {"content": content}, "finish_reason": reason}]}


def keys_in(body):
    return list(json.loads(body["messages"][1]["content"])["条文"])


def paragraphs(*texts):
    return [
        Provision(
            key=f"第{number}条第1項", scope="", article=f"第{number}条", number=1, text=text, lead=Span(0, len(text))
        )
        for number, text in enumerate(texts, 1)
    ]


def written(address, provisions, key=""):
    with HeadingWriter(address, "m", key) as writer:
        rows = [row for batch in batches(provisions) for row in writer.write("灯台守法", batch)]
    return {row.provision: row.questions for row in rows}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<think>{"第1条第1項": ["下書き"]} かな {</think>\n{"第1条第1項": ["霧笛"]}', {"第1条第1項": ("霧笛",)}),
        ('{"第2条第1項": ["下書き"]}</think>{"条文": {"第1条第1項": ["霧笛"]}}', {"第1条第1項": ("霧笛",)}),
        ('<think>{"第1条第1項": ["下書き"]}', {}),
        ('{"第1条第1項": ["霧笛"], "第2条第1項": ["途中', {"第1条第1項": ("霧笛",)}),
        (None, {}),
    ],
)
def test_only_finished_headings_outside_a_models_thoughts_are_taken(serve, content, expected):
    assert written(serve(lambda *_: (200, completion(content))), paragraphs(OTHER, OTHER)) == expected


def test_what_a_cut_off_reply_lacks_is_asked_for_again(serve):
    def reply(_, body):
        whole = json.dumps({key: ["霧笛"] for key in keys_in(body)}, ensure_ascii=False)
        return 200, completion(whole[:25], "length" if len(whole) > 25 else "stop")

    assert len(written(serve(reply), paragraphs(*[OTHER] * 7))) == 7


def test_a_request_leaves_room_for_its_reply_in_4000_tokens(serve):
    def reply(_, body):
        tokens = 1.5 * sum(len(message["content"]) for message in body["messages"]) + 250 * len(keys_in(body))
        return 200 if tokens <= 4000 else 400, completion(json.dumps({key: ["霧笛"] for key in keys_in(body)}))

    lengths = [1400, 1400, 9000, *[10] * 30, 700, 700, 700]
    assert len(written(serve(reply), paragraphs(*("霧" * length for length in lengths)))) == len(lengths)


@pytest.mark.parametrize(
    ("status", "body"),
    [(400, {"error": {"message": "no model\nm for sk-1\x1b"}}), (200, {"error": "no model m for sk-1\x1b"})],
)
def test_the_servers_message_is_shown_without_the_key(serve, status, body):
    with pytest.raises(jobun.JobunError, match=r": no model m for \*\*\*\ufffd$"):
        written(serve(lambda *_: (status, body)), paragraphs(OTHER), "sk-1")


def test_a_model_on_this_machine_is_not_asked_through_a_proxy(serve, monkeypatch):
    proxy = serve(lambda *_: (403, {"error": "a proxy"}))
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    address = serve(lambda *_: (200, completion('{"第1条第1項": ["霧笛"]}')))
    for host in ("127.0.0.1", "localhost"):
        assert written(address.replace("127.0.0.1", host), paragraphs(OTHER))


@pytest.fixture
def model(serve):
    """Writes a heading for the first paragraph of each request only."""
    requests = []

    def reply(handler, body):
        requests.append((handler.path, handler.headers["Authorization"], body["model"]))
        content = json.dumps({keys_in(body)[0]: ["見出し|です\t", 3], "第9条第1項": ["余計"]})
        return 200 if handler.path == "/v1/chat/completions" else 404, completion(f"```json\n{content}\n```")

    return serve(reply), requests


def test_a_model_writes_headings_and_a_second_run_goes_on(tmp_path, model, monkeypatch):
    address, requests = model
    monkeypatch.setenv("JOBUN_MODEL_KEY", "k")
    add(tmp_path, "2020-04-01", DUTY.format("十"), OTHER)
    write = ("write", "灯台守法", "--model", "m", "--endpoint")
    assert "404" in str(command(*write, address).exception)
    assert "again" in str(command(*write, f"{address}/v1").exception)
    assert command(*write, f"{address}/v1").exit_code == 0
    assert headings() == {"第1条第1項": ("見出し です",), "第1条第2項": ("見出し です",)}
    assert requests[-1] == ("/v1/chat/completions", "Bearer k", "m")
    assert len(parse_rows(command("export", "灯台守法").stdout)) == 2

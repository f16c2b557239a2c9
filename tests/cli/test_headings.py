import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

import jobun
from jobun.cli.main import build_app
from jobun.index.bank.rows import parse_rows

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


@pytest.fixture
def model():
    """Writes a heading for the first paragraph of each request only."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.path, self.headers["Authorization"], body["model"]))
            first = next(iter(json.loads(body["messages"][1]["content"])["条文"]))
            content = "```json\n" + json.dumps({first: ["見出し|です\t", 3], "第9条第1項": ["余計"]}) + "\n```"
            self.send_response(200 if self.path == "/v1/chat/completions" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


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

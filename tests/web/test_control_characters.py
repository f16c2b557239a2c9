from dataclasses import replace

from invented import ACT, act

from jobun.index.library import Library

CONTROLS = "\x1b\x9b\u202e"


def test_a_page_marks_controls_and_json_escapes_them(tmp_path, make_client):
    law = act()
    first = replace(law.provisions[0], text=law.provisions[0].text + CONTROLS)
    with Library.open(tmp_path, create=True) as library:
        library.put(replace(law, provisions=(first, *law.provisions[1:])))
    client = make_client(tmp_path)
    page = client.get(f"/laws/{law.info.law_id}/{first.key}")
    answer = client.post("/api/ask", json={"question": "目的は", "provision": ACT + first.key})
    assert not set(page.text + answer.text) & set(CONTROLS)
    assert "\ufffd" * 3 in page.text
    assert answer.json["citations"][0]["quote"] in first.text

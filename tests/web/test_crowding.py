from contextlib import ExitStack

from jobun.assistant.web import crowding
from jobun.assistant.web.crowding import LONG_QUEUE, Crowding


def test_a_long_queue_is_answered_light_until_it_has_stayed_short():
    now = [0.0]
    crowd = Crowding(lambda: now[0])
    with ExitStack() as stack:
        assert [stack.enter_context(crowd.turn()) for _ in range(LONG_QUEUE + 1)] == [False] * LONG_QUEUE + [True]
    for now[0], is_crowded in ((1, True), (10, False)):
        with crowd.turn() as found:
            assert found is is_crowded


def test_a_crowded_server_says_that_it_answered_light(neural_models, make_client, monkeypatch):
    client = make_client()

    def ask():
        reply = client.post("/api/ask", json={"question": "委員の任期は何年ですか"}).json
        return reply["light"], "busy" in [one["kind"] for one in reply["cautions"]]

    assert ask() == (False, False)
    monkeypatch.setattr(crowding, "LONG_QUEUE", 0)
    assert ask() == (True, True)


def test_a_greeting_stays_out_of_the_log(make_client, tmp_path):
    reply = make_client(question_log=tmp_path / "log.sqlite").post("/api/ask", json={"question": "こんにちは"}).json
    assert reply["greeting"] and "feedback_id" not in reply

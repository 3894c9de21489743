from tests.lab.society.agents import by_round, calls, fickle, table


def test_an_agent_recalls_only_what_it_wrote_or_received(lab, upstream):
    upstream.default = fickle()
    lab.settings = lab.settings.model_copy(update={"starter_norms": False})

    out = lab.run(agents=6, degree=2, rounds=2, actio=True)

    writers = {row["text"]: row["source"] for row in by_round(out / "messages.csv")[2]}
    recalled = 0
    for call in calls(upstream, "message"):
        notes = call.prompt.partition("What you remember")[2]
        agent = writers.get(f"Choose {call.own} says letter {call.seed}.")
        for row in table(out / "messages.csv"):
            if row["text"] in notes:
                assert row["round"] == "1"
                assert agent in (row["source"], row["target"])
                recalled += 1
    assert recalled >= len(writers)
    assert not (out / ".minds").exists()

    # Memory is rebuilt from the saved rounds, so the same round is asked in the same words.
    asked = {body["messages"][0]["content"] for body in upstream.requests}
    upstream.requests.clear()
    (out / "rounds/0002.jsonl").unlink()
    lab.run(agents=6, degree=2, rounds=2, actio=True)
    assert {body["messages"][0]["content"] for body in upstream.requests} < asked

from tests.cli.running import actio


def test_the_demo_shows_what_the_model_said_and_leaves_nothing(upstream, closed_port, tmp_path):
    replies = [f"[b]Reply{number}" for number in range(6)]
    upstream.answer(*replies)
    own = {"data": tmp_path / "mine", "redis": f"redis://127.0.0.1:{closed_port}", "api_key": "k"}
    variables = {"TMPDIR": str(tmp_path)}
    result = actio(
        "demo", "--upstream", upstream.url, **own, support_deadline=60, variables=variables
    )
    assert result.returncode == 0, result.stderr
    assert [word for word in result.stdout.split() if word.startswith("[b]")] == replies

    prompts = [str(request["messages"]) for request in upstream.requests]
    assert len(prompts[1]) > len(prompts[0])
    assert ["Lisbon" in prompt for prompt in prompts[2:]] == [True, False, False, True]
    assert not (tmp_path / "mine").exists()
    assert not list(tmp_path.glob("actio-demo-*"))

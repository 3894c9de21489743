from actio.memory.words import WordIndex


def test_a_search_sees_what_changed_since_the_last():
    index = WordIndex()

    def found():
        return index.scores(["atlas"], 3).nonzero()[0].tolist()

    index.add(0, ["atlas", "launch"])
    assert found() == [0]
    index.add(2, ["atlas"])
    assert found() == [0, 2]
    index.remove(0, ["atlas", "launch"])
    assert found() == [2]

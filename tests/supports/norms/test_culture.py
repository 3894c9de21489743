import pytest

from actio.supports.norms.culture import culture_applies


@pytest.mark.parametrize(
    ("tag", "declared", "text"),
    [
        ("Japanese", "japan", ""),
        ("Japanese", "ja-JP", ""),
        ("Chinese, Korean", "韩国", ""),
        ("United States", "en_US", ""),
        ("Basque", "basque", ""),
        ("Japanese", "", "I'm meeting a client in Tokyo."),
        ("Japanese", "", "下周去日本出差"),
        ("Chinese", "", "My Chinese mother-in-law is visiting."),
        ("German", "", "The Germans on my team are blunt."),
        ("American", "", "I moved to the US last year."),
        ("Indian", "", "A wedding in India"),
        ("Jordan", "", "I work in Jordan."),
        ("Basque", "", "It is a Basque wedding."),
        ("苗族", "", "去苗族朋友家做客"),
    ],
)
def test_a_stated_culture_applies(tag, declared, text):
    assert culture_applies(tag, declared, text)


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("Japanese", "Hiroshi Tanaka gave me his card."),
        ("Chinese", "Wei Zhang invited me to her wedding."),
        ("Chinese", "送王老师什么礼物好？"),
        ("Muslim, Arab", "Mohammed and Fatima are coming to dinner."),
        ("French", "Mr. French is my neighbour."),
        ("French", "I had lunch with Dawn French."),
        ("French", "Paris said she would come."),
        ("Indian", "India and I argued in Indiana."),
        ("Jordan", "I talked to Jordan."),
        ("Chinese", "We ordered Chinese food."),
        ("Chinese", "I broke her china vase."),
        ("American", "Between the two of us, the user is wrong."),
        ("American", "A Latin American party"),
        ("Indian", "去印度尼西亚"),
    ],
)
def test_a_name_a_language_or_a_dish_states_none(tag, text):
    assert not culture_applies(tag, "", text)


@pytest.mark.parametrize("tag", ["any", "General", "通用"])
def test_a_norm_for_every_culture_needs_none_stated(tag):
    assert culture_applies(tag, "", "May I bring a friend?")

from dataclasses import replace

from actio.supports.starling.belief import believe, view
from actio.supports.starling.moment import Claim, Moment

PEOPLE = ("Ann", "Bo", "Cy")


def seen(place, *witnesses):
    claim = Claim("key", "location", place, place)
    return Moment(
        f"The key is in the {place}.", frozenset(witnesses), claims=(claim,), place="hall"
    )


def stays(*witnesses):
    return Moment("Time passes.", frozenset(witnesses), place="hall")


def said(speaker, value, *hearers, subject="key", attribute="location"):
    claim = Claim(subject, attribute, value, value, holder=speaker)
    return Moment(f"{subject}: {value}", frozenset({speaker, *hearers}), speaker, True, (claim,))


def thinks(moments, *chain):
    question = f"Where does {' think '.join(chain)} think the key is?"
    return believe(moments, question, PEOPLE).value


def test_a_view_is_what_all_of_the_chain_witnessed():
    moments = [seen("jar", *PEOPLE), seen("box", "Bo", "Cy"), seen("bag", "Cy")]
    assert view(moments, ()) == moments
    assert view(moments, ("Cy", "Bo")) == moments[:2]
    assert thinks(moments, "Cy") == "bag"
    assert thinks(moments, "Cy", "Bo", "Cy", "Bo") == "box"
    assert thinks(moments, "Cy", "Bo", "Ann") == "jar"


def test_hearsay_displaces_sight_only_if_the_teller_was_there_later():
    start = [seen("jar", *PEOPLE), stays("Bo", "Cy"), stays("Cy")]
    assert thinks([*start, said("Cy", "box", "Bo")], "Bo") == "box"
    assert thinks([*start, said("Ann", "box", "Bo")], "Bo") == "jar"


def test_a_lie_changes_the_listener_and_not_the_liar():
    moments = [seen("jar", "Ann", "Bo"), seen("box", "Bo"), said("Bo", "bag", "Ann")]
    assert thinks(moments, "Ann") == "bag"
    assert thinks(moments, "Bo") == "box"
    assert thinks(moments, "Bo", "Ann") == "bag"
    assert thinks(moments, "Ann", "Bo") == "bag"


def test_in_a_chat_the_last_word_heard_stands():
    moments = [
        said("Ann", "Friday", "Bo", "Cy", subject="launch", attribute="time"),
        said("Ann", "Monday", "Cy", subject="launch", attribute="time"),
    ]
    belief = believe(moments, "When does Bo think the launch is?", PEOPLE)
    assert (belief.value, belief.rivals) == ("Friday", ("Monday",))
    assert (belief.evidence, belief.missed) == (("launch: Friday",), ("launch: Monday",))
    assert believe(moments, "When does Cy think the launch is?", PEOPLE).value == "Monday"


def test_without_a_claim_the_answer_is_the_view():
    moments = [
        Moment("The budget looks healthy.", frozenset(PEOPLE)),
        Moment("Lunch is here.", frozenset({"Ann"})),
        Moment("The budget was cut.", frozenset({"Ann"})),
    ]
    belief = believe(moments, "What does Bo think of the budget?", PEOPLE)
    assert belief.value is None
    assert belief.evidence == ("The budget looks healthy.",)
    assert belief.missed == ("The budget was cut.",)


def test_a_liar_keeps_what_they_saw_where_no_place_is_known():
    sight = replace(seen("jar", "Bo"), place=None)
    assert thinks([sight, said("Bo", "bag", "Ann")], "Bo") == "jar"
    moved = replace(said("Bo", "bag", "Ann"), text="I moved it to the bag.")
    assert thinks([sight, moved], "Bo") == "bag"


def test_a_bystander_presumes_persuasion_only_by_what_fits_their_own_sight():
    start = [seen("jar", *PEOPLE), seen("box", "Bo", "Cy")]
    assert thinks([*start, said("Bo", "box", "Ann", "Cy")], "Cy", "Ann") == "box"
    assert thinks([*start, said("Bo", "bag", "Ann", "Cy")], "Cy", "Ann") == "jar"


def test_a_teller_who_moved_the_thing_could_know_better():
    moved = replace(said("Bo", "bag", "Ann"), text="I moved it to the bag.")
    assert thinks([seen("jar", "Ann", "Bo"), said("Bo", "bag", "Ann")], "Ann") == "jar"
    assert thinks([seen("jar", "Ann", "Bo"), moved], "Ann") == "bag"

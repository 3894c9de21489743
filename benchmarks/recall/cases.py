"""What a baseline may draw on to answer a question."""

from actio.evaluation.talk import Event, Question, Space


def readable(space: Space, question: Question) -> list[Event]:
    """For sets in which nobody joins late, leaves or whispers."""
    here = space.conversations[question.conversation]
    drawn_on = {question.conversation, here.parent}
    for name, conversation in space.conversations.items():
        home = space.conversations[conversation.parent or name]
        if home.public or (here.kind == "direct" and question.asker in home.members):
            drawn_on.add(name)
    return [e for e in space.events[: question.after] if e.text and e.conversation in drawn_on]

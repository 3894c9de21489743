"""Prints the twins that no run trains on, for `actio eval`: python -m benchmarks.held_out_twins"""

import json

from actio.lab.training.twins import held_out_twins

for item in held_out_twins():
    [question] = item.questions
    asked = {"question": question.text, "options": question.options, "answer": question.answer}
    print(json.dumps({"id": item.id, "story": item.story, "group": item.family, **asked}))

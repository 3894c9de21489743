"""Short ways to talk to the gateway."""

from urllib.parse import quote

from tests.scripted import MODEL

SALLY_ANNE = (
    "Sally puts her marble in the basket and leaves the room. Anne moves the marble to the box. "
    "Sally comes back. Where will Sally look for her marble?"
)


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


def complete(http, *messages, headers=None, **fields):
    body = {"model": MODEL, "messages": messages, **fields}
    return http.post("/v1/chat/completions", json=body, headers=headers)


def trace_of(http, response):
    return http.get(f"/v1/traces/{response.headers['x-actio-trace']}").json()


def steps_of(trace, kind):
    return [step for step in trace["steps"] if step["type"] == kind]


def say(person, text, **fields):
    return {"type": "say", "person": person, "text": text, **fields}


def move(movement, *people):
    return [{"type": movement, "person": person} for person in people]


class Place:
    """One space, driven over HTTP. Each call asserts that it worked, unless given a `status`."""

    def __init__(self, http, upstream, name):
        self.http, self.upstream, self.name = http, upstream, name

    def call(self, method, *parts, status=200, **options):
        url = "/v1/spaces/" + "/".join(quote(part, safe="") for part in (self.name, *parts))
        response = self.http.request(method, url, **options)
        assert response.status_code == status, response.text
        return response.json()

    def put(self, *parts, status=200, **fields):
        return self.call("PUT", *parts, json=fields, status=status)

    def room(self, conversation, *members, **fields):
        return self.put("conversations", conversation, members=members, **fields)

    def post(self, conversation, *events, status=200):
        answer = self.call(
            "POST", "conversations", conversation, "events", json=events, status=status
        )
        return answer.get("events") or answer.get("error")

    def chat(self, conversation, person, text, status=200, **fields):
        body = {"person": person, "text": text, **fields}
        return self.call("POST", "conversations", conversation, "chat", json=body, status=status)

    def prompt(self, conversation, person, text, **fields):
        self.chat(conversation, person, text, **fields)
        return self.upstream.prompt

    def mind(self, person, **query):
        return self.call("GET", "minds", person, params=query)

    def heard(self, person, **query):
        return [event["text"] for event in self.mind(person, **query)["events"]]

    def complete(self, *messages, **options):
        response = complete(self.http, *messages, actio={"space": self.name, **options})
        assert response.status_code == 200, response.text
        return response

import asyncio


async def until(condition):
    async with asyncio.timeout(30):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return value


def members_of(place, conversation):
    space = place.http.get(f"/v1/spaces/{place.name}").json()
    found = (c["members"] for c in space.get("conversations", ()) if c["id"] == conversation)
    return next(found, None)


def texts_in(place, conversation):
    log = place.call("GET", "conversations", conversation, "events")["events"]
    return [event["text"] for event in log if event["type"] == "say" and event["text"]]

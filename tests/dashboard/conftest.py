"""Real Chromium, pointed at the session's gateway."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

_PATIENCE_MS = 30_000

expect.set_options(timeout=_PATIENCE_MS)


# Playwright keeps an event loop running in this thread, so it must end before any async test.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, gateway, upstream):
    """A test fails if the page throws, breaks its security policy or asks another host."""
    faults = []

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    with browser.new_context(base_url=gateway, viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(_PATIENCE_MS)
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("console", on_console)
        opened.on("request", on_request)
        yield opened
    assert faults == []

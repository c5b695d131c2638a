"""Real Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE_MS = 60_000


@contextmanager
def chromium():
    """Keep this to one module's tests: while it is open, asyncio.run cannot be used."""
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def tab(browser, address, **options):
    """A page that fails the test if a script breaks, or asks anything of another site."""
    faults = []

    def logged(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def requested(request):
        if not request.url.startswith((address, "data:")):
            faults.append(request.url)

    with browser.new_context(base_url=address, **options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", logged)
        page.on("request", requested)
        yield page
    assert not faults


def serious_violations(page):
    """What axe-core finds, as each rule with the first element that breaks it."""
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]

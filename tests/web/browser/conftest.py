"""The page in Chromium and Firefox."""

import os
import shutil
import threading
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox", "firefox-esr")}
expect.set_options(timeout=20_000)


@contextmanager
def serving(library, **environ):
    app = create_app(library, environ={"JOBUN_RATE_LIMIT": "0", **environ})
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with closing(service_of(app)):
        yield f"http://127.0.0.1:{server.port}"
        server.shutdown()


@pytest.fixture(scope="package")
def site(sample_library, tmp_path_factory):
    log = tmp_path_factory.mktemp("site") / "questions.sqlite"
    with serving(sample_library, JOBUN_QUESTION_LOG=str(log), JOBUN_CONTACT="架空町 町民課") as address:
        yield address


@pytest.fixture(scope="package")
def port_site(port_library):
    """Published under a path."""
    with serving(port_library, JOBUN_BASE_PATH="/jobun", JOBUN_EXAMPLES="届出") as address:
        yield f"{address}/jobun"


@pytest.fixture(scope="package", params=PROGRAMS)
def browser(request):
    path = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {request.param} on PATH")
    # Playwright drives a stock Firefox through WebDriver BiDi.
    options = {"args": FLAGS} if request.param == "chromium" else {"channel": "moz-firefox"}
    with (
        sync_playwright() as playwright,
        closing(getattr(playwright, request.param).launch(executable_path=path, **options)) as launched,
    ):
        yield launched


@pytest.fixture
def visit(browser, site, port_site):
    """Opens a page. A script error, a breach of the content policy or a request to another site fails the test."""
    contexts, faults = [], []

    def open_page(path="/", **options):
        is_emulated = options.keys() & {"permissions", "java_script_enabled"} or options.get("color_scheme") == "dark"
        if is_emulated and browser.browser_type.name == "firefox":
            pytest.skip("Firefox cannot be told to emulate this")
        contexts.append(browser.new_context(base_url=site, locale="ja-JP", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith((site, port_site)) or faults.append(request.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
